"""Each thing to try in a lesson, done as a learner does it, with the result that the text states.

A test is tied to its bullet by the bullet's opening words.
"""

import json
import re
from functools import cache
from itertools import pairwise, takewhile
from unittest.mock import patch

import numpy as np
import pytest

import kmeans_edu as km
from kmeans_edu.course.catalog import find
from kmeans_edu.course.workspace.originals import ROOT
from kmeans_edu.views.stories.valley import walks
from tests.views.driving import drag, paint, play, send, step, use

HOUSES, VILLAGE = km.datasets.villages()
MIDDLES = km.update(HOUSES, VILLAGE, 4)  # North-west, north-east, south-west and south-east.
TRIED = set()


def tries(lesson, opening):
    TRIED.add((lesson, opening))
    return lambda test: test


def figures(text):
    numbers = re.findall(r"-?\d[\d,]*(?:\.\d+)?", text.replace("−", "-"))
    return [float(number.replace(",", "")) for number in numbers]


def marks(widget, panel=0, kind="points"):
    return [mark for mark in widget.scene.panels[panel].marks if mark.kind == kind]


def sizes(labels):
    return sorted(np.unique(labels, return_counts=True)[1].tolist())


def bullets(path):
    """Those of the first list in the text that follows each widget."""
    cells = ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]
    for code, text in pairwise(cells):
        if re.search(r"^km\.widgets\.", code, re.MULTILINE):
            lines = text[re.search(r"^- ", text, re.MULTILINE).start() :].splitlines()
            yield from (line[2:] for line in takewhile(lambda line: line[:2] == "- ", lines))


@pytest.mark.parametrize("lesson", range(1, 17))
def test_every_thing_to_try_is_tried(lesson):
    [path] = (ROOT / "notebooks").glob(f"{lesson:02}_*.ipynb")
    openings, things = [words for n, words in TRIED if n == lesson], list(bullets(path))
    assert [thing for thing in things if not thing.startswith(tuple(openings))] == []
    assert len(things) == len(openings) > 0


# 01


def placed_as_kmeans(k):
    widget = km.widgets.preachers()
    use(widget, "Preachers", k)
    use(widget, "Show where k-means puts them")
    stars = marks(widget)[-1].place
    for i, star in enumerate(stars):
        drag(widget, i, star)
    return widget, stars


@tries(1, "With four preachers")
def test_four_preachers_beat_kmeans_by_a_few_metres_at_most():
    widget, spots = placed_as_kmeans(4)
    for _ in range(200):  # Weiszfeld's steps, towards each village's shortest walk.
        labels, pull = km.assign(HOUSES, spots), 1 / walks(HOUSES, spots).clip(1e-9)
        spots = np.array([np.average(HOUSES, 0, pull * (labels == j)) for j in range(4)])
    yours, theirs = figures([drag(widget, i, spot) for i, spot in enumerate(spots)][-1])
    assert 0 < theirs - yours < 0.005


@tries(1, "Go down to three")
@pytest.mark.parametrize("stop", [(7.5, 6.6), (7.2, 7), (7.7, 7), (7.4, 7.4)])
def test_three_preachers_win_on_the_way_to_the_bigger_village(stop):
    widget, stars = placed_as_kmeans(3)
    assert "Can you beat it?" in widget.scene.status
    shared = int(stars[:, 0].argmax())
    assert (VILLAGE == 1).sum() > (VILLAGE == 3).sum() and MIDDLES[1, 1] > MIDDLES[3, 1]
    assert "You have beaten it" in drag(widget, shared, stop)
    assert "Can you beat it?" in drag(widget, shared, MIDDLES[1])


@tries(1, "Go up to five")
def test_more_preachers_shorten_the_walk_and_the_others_stay():
    widget, stars = placed_as_kmeans(4)
    yours, theirs = np.transpose([figures(use(widget, "Preachers", k)) for k in (4, 5, 6)])
    assert (np.diff(yours) < 0).all() and (np.diff(theirs) < 0).all()
    assert np.allclose(widget.state.spots[:4], stars)


# 02


def neighbours(status):
    return re.findall(r": (\w)\.", status)


@tries(2, "Before you move anything")
def test_each_measure_starts_with_its_own_neighbour_and_circle():
    widget, ringed, rims = km.widgets.nearest_neighbour(), set(), set()
    for measure in ("Euclidean", "Manhattan", "Cosine"):
        assert neighbours(use(widget, "Measure", measure)) == ["B", "D", "C"]
        ringed.add(marks(widget)[1].place.tobytes())
        rims.add(marks(widget, kind="paths")[0].place[0].tobytes())
    assert len(ringed) == len(rims) == 3


@tries(2, "Choose cosine")
def test_cosine_keeps_its_neighbour_on_the_way_to_the_origin():
    widget = km.widgets.nearest_neighbour()
    [star] = widget.state.star
    assert [neighbours(drag(widget, 0, star * s))[2] for s in (0.7, 0.3, 0.05)] == ["C"] * 3


@tries(2, "Find a place where all three agree")
def test_all_three_agree_close_to_a_point():
    widget = km.widgets.nearest_neighbour()
    for name, point in zip("ABCDE", marks(widget)[0].place):
        assert neighbours(drag(widget, 0, point * 1.03)) == [name] * 3


# 03 and 04


def errors(widget):
    return [figures(status)[0] for status in play(widget)[1:]]


def finds_the_groups(widget):
    return errors(widget)[-1] == pytest.approx(km.kmeans(widget.state.X, 3).sse, abs=1)


def with_solutions(**own):
    solutions = {name: find(name).reference for name in ("assign", "update")}
    return km.widgets.playground(**solutions | own)


@tries(3, "Go forward one half-step")
@tries(4, "Press play")
@pytest.mark.parametrize("build", [km.widgets.playground, with_solutions])
def test_colours_and_centres_take_turns_and_the_sse_never_rises(build):
    widget = build()
    assert np.diff(errors(widget)).max() <= 0 and widget.scene.problem == ""
    for before, now in pairwise(widget.state.moments[1:]):
        still = "labels" if now.kind == "update" else "centers"
        assert np.array_equal(getattr(before, still), getattr(now, still))


@tries(3, "Drag all three centres into one group")
@pytest.mark.parametrize("group", [(0, 0), (8, 1), (4, 6.5)])
def test_centres_find_their_way_out_of_one_group(group):
    widget = km.widgets.playground()
    for i, nudge in enumerate([(-0.5, -0.3), (0.5, -0.2), (0, 0.5)]):
        drag(widget, i, np.add(group, nudge))
    assert finds_the_groups(widget)


@tries(3, "Paint a small group")
def test_a_small_far_group_makes_the_start_matter():
    widget, ends = km.widgets.playground(), set()
    paint(widget, *[widget.scene.panels[0].view().values(np.array([0.93, 0.9]))] * 6)
    for _ in range(6):
        use(widget, "New start")
        ends.add(figures(step(widget, 1000))[0])
    assert len(ends) > 1


@tries(4, "Drag all the centres into one corner")
@pytest.mark.parametrize("corner", [(0.04, 0.04), (0.96, 0.04), (0.04, 0.96), (0.96, 0.96)])
def test_right_code_finds_the_groups_from_a_corner(corner):
    widget = with_solutions()
    for i, nudge in enumerate([(0, 0), (0.03, 0), (0, 0.03)]):
        send(widget, type="move", name="centers", panel=0, index=i, at=np.add(corner, nudge))
    assert finds_the_groups(widget) and widget.scene.problem == ""


@tries(4, "Break it on purpose")
def test_the_playground_names_a_broken_update():
    problem = with_solutions(update=lambda X, labels, k: X[:k]).scene.problem
    assert "your update(), in half-step 2" in problem and "The SSE rose" in problem


# 05


@tries(5, "Drag the star to the left")
def test_the_run_switches_valley_once_along_the_top():
    widget = km.widgets.landscape()
    deep = ["global optimum" in drag(widget, 0, (x, 17.4)) for x in np.linspace(14, -1, 31)]
    assert deep == sorted(deep) and deep[-1] and not deep[0]


@tries(5, "The map is its own mirror image")
def test_crossing_the_diagonal_swaps_the_colours():
    widget, ends = km.widgets.landscape(), []
    for start in (3, 12), (12, 3):
        drag(widget, 0, start)
        ends.append(widget.state.rounds[-1])
    assert ends[0].sse == ends[1].sse and (ends[0].colors == 1 - ends[1].colors).all()


@tries(5, 'Choose "Two groups"')
def test_no_start_fails_on_two_groups():
    widget, places = km.widgets.landscape(), np.linspace(-1.3, 18.3, 8)
    use(widget, "Points", "Two groups")
    assert all("global optimum" in drag(widget, 0, (a, b)) for a in places for b in places)


# 06


@cache
def _seeding():
    with patch("kmeans_edu.views.widgets.seeding.STARTS", 12):
        return km.widgets.seeding()


def seeding(rule="k-means++", strays=False):
    _seeding().set(seed=0)
    use(_seeding(), "Rule", rule)
    use(_seeding(), "Strays", strays)
    step(_seeding(), -1000)
    return _seeding()


GROUP = km.datasets.blobs(320, k=8)[1]


def group_of(widget, centers):
    return GROUP[km.assign(centers, marks(widget)[0].place[:320])].tolist()


@tries(6, "Step through k-means++")
def test_a_groups_discs_shrink_when_it_gets_a_centre():
    widget = seeding()
    groups = group_of(widget, widget.state.start)
    for i, group in enumerate(groups[:6]):
        before = marks(widget)[0].look["size"][group == GROUP].mean()
        step(widget)
        after = marks(widget)[0].look["size"][group == GROUP].mean()
        assert after < 0.6 * before or group in groups[:i]


@tries(6, "Go to the last step")
def test_a_bad_run_comes_soon_and_had_two_centres_in_one_group():
    widget = seeding()
    step(widget, 1000)
    assert any("where the best known" in use(widget, "New start") for _ in range(5))
    assert len(set(group_of(widget, widget.state.start))) < 8


@tries(6, "Turn on the strays")
def test_the_strays_chance_depends_on_the_rule():
    def chances(rule):
        return [figures(status)[-1] for status in play(seeding(rule, True))[1:8]]

    assert max(chances("Random")) < 1 and 100 in chances("Farthest-first")
    assert chances("k-means++")[-1] > 3 * chances("k-means++")[0]


# 07


def stranded(repair, centre_2=None):
    widget = km.widgets.stranded()
    use(widget, "Repair", repair)
    if centre_2:
        drag(widget, 2, centre_2)
    return widget


def villages_of(centers):
    return km.assign(centers, MIDDLES).tolist()


@tries(7, "Step through the run with the mean")
def test_the_mean_lands_between_the_villages_and_walks_to_one():
    widget = stranded("Mean of the others")
    assert "Centre 3 has none" in widget.scene.status
    assert "centre 3 moves to the mean of the other centres" in step(widget)
    repaired, end = widget.state.moments[2].centers[3], widget.state.moments[-1].centers[3]
    assert walks(repaired[None], MIDDLES) > 2 and walks(end[None], MIDDLES) < 0.1


@tries(7, "Drag centre 2 to the bottom right")
def test_two_empty_centres_are_both_named_and_repaired():
    farthest, mean, drop = (
        stranded(repair, (14, -1)) for repair in ("Farthest point", "Mean of the others", "Drop")
    )
    assert "Centres 2 and 3 have none" in farthest.scene.status
    assert len(set(villages_of(farthest.state.moments[2].centers[2:]))) == 2
    assert len(play(mean)) > len(play(farthest))
    assert "centre 2 is dropped, then centre 3 is dropped" in step(drop)


def test_dropping_a_centre_recolours_nothing():
    widget = stranded("Drop")
    drag(widget, 0, (-1, -1.9))
    drag(widget, 3, (2, 7))
    before = marks(widget)[0].look["color"]
    assert "centre 0 is dropped" in step(widget)
    assert np.array_equal(marks(widget)[0].look["color"], before)


@tries(7, "Put centre 2 in the middle")
def test_the_farthest_point_stands_in_when_the_mean_attracts_nothing():
    assert "the farthest point stood in" in step(stranded("Mean of the others", (5, 5)))


# 08


def units():
    widget = km.widgets.units()
    for name in widget.controls["unit"].options:
        use(widget, "Flipper unit", name)
        yield name, widget


@tries(8, "Slide from 0.1 mm")
def test_the_cuts_go_across_the_streak():
    seen = {name: (widget.state.X, widget.state.labels) for name, widget in units()}
    for name, long in ("0.1 mm", 1), ("1 m", 0):
        X, labels = seen[name]
        assert X[:, long].std() > 10 * X[:, 1 - long].std()
        assert np.count_nonzero(np.diff(labels[X[:, long].argsort()])) <= 4


@tries(8, "Find the units")
def test_the_species_are_found_where_the_shares_are_near_equal():
    species = km.datasets.penguins().dropna(subset="bill_length_mm").species
    found = [
        figures(widget.scene.status)[0]
        for _, widget in units()
        if km.adjusted_rand(species, widget.state.labels) > 0.85
    ]
    assert found and 30 < min(found) <= max(found) < 80


@tries(8, "Tick Standardise")
def test_once_standardised_the_unit_changes_nothing():
    seen = set()
    for _, widget in units():
        seen.add((use(widget, "Standardise", True), widget.state.labels.tobytes()))
    [(status, _)] = seen
    assert "bill 50.0%" in status


# 09


def picks(example):
    """For each point: its cluster, the nearest other, a, b and s."""
    widget = km.widgets.silhouette()
    opening = figures(widget.scene.status)[-1]
    use(widget, "Clusters", example)
    rows = [figures(send(widget, type="choose", name="chosen", index=i))[1:] for i in range(60)]
    return opening, *np.transpose(rows), marks(widget)[0].place


@tries(9, "The point chosen at the start")
def test_a_high_silhouette_has_one_circle_five_times_the_other():
    opening, _, _, a, b, s, _ = picks("Blobs, k = 3")
    assert opening == s.min() and s.max() > 0.8 and (b > 5 * a)[s > 0.8].all()


@tries(9, "Switch to k = 4")
def test_b_comes_from_the_other_half_of_a_cut_blob():
    blob, (_, own, other, *_) = picks("Blobs, k = 3")[1], picks("Blobs, k = 4")
    cut = blob == np.bincount(blob[own == 3].astype(int)).argmax()
    assert np.isin(other[cut], np.unique(own[cut])).mean() > 0.85


@tries(9, "Switch to the true moons")
def test_negative_silhouettes_lie_at_the_inner_tips():
    _, _, _, a, b, s, X = picks("True moons")
    assert (s < 0).any() and (a >= b)[s < 0].all()
    assert np.linalg.norm(X[s < 0] - (0.5, 0.25), axis=1).max() < 0.85


# 10


def curves_of(widget):
    return {panel.ylabel: dict(panel.marks[-2].place) for panel in widget.scene.panels[1:]}


@tries(10, "Slide to the silhouette's peak")
def test_the_peaks_are_the_families_and_the_groups():
    widget = km.widgets.k_slider()
    for name, expected in {"silhouette": [60, 90], "variance ratio": [30] * 5}.items():
        curve = curves_of(widget)[name]
        widget.set(k=int(max(curve, key=curve.get)))
        assert sizes(marks(widget)[0].look["color"]) == expected


@tries(10, "Find the two values of k")
def test_two_and_five_are_stable():
    stability = curves_of(km.widgets.k_slider())["stability"]
    assert [k for k, value in stability.items() if value > 0.95] == [1, 2, 5]


@tries(10, "Change the cell")
def test_noise_leaves_one_group_at_every_k():
    curves = curves_of(km.widgets.k_slider(km.datasets.uniform_noise()[0]))
    assert set(curves["groups left"].values()) == {1}


# 11


def palette_of(widget):
    [image] = marks(widget, kind="image")
    return np.unique(image.look["pixels"][::3, ::3].reshape(-1, 3), axis=0).astype(int)


@tries(11, "Slide k up from 1")
def test_the_roofs_turn_orange_only_once_the_sky_has_several_shades():
    widget = km.widgets.palette()
    for k in (1, 2, 3, 4, 6, 8, 12, 16):
        use(widget, "k", k)
        red, green, blue = palette_of(widget).T
        if ((red > green + 30) & (green > blue + 15) & (red > 140)).any():
            break
    assert 4 < k < 16 and (blue > 200).sum() >= 2


@tries(11, "Go from 2 colours to 4")
def test_the_second_bit_buys_more_than_the_sixth():
    widget = km.widgets.palette()
    bits, _, sse = np.transpose([figures(use(widget, "k", k)) for k in (2, 4, 32, 64)])
    assert bits.tolist() == [1, 2, 5, 6] and sse[0] - sse[1] > 10 * (sse[2] - sse[3]) > 0


@tries(11, "Switch between the photographs")
def test_the_flower_has_two_clumps_and_the_temple_one_smear():
    widget, in_between = km.widgets.palette(), {}
    for name in ("Flower", "Temple"):
        use(widget, "Photograph", name)
        red = marks(widget, 1)[0].place[:, 0]
        in_between[name] = ((red > 80) & (red < 150)).mean()
    assert in_between["Flower"] < 0.05 and in_between["Temple"] > 0.15


# 12

FEATURES = ["Class", "Age", "Family aboard", "Fare", "Sex"]


@tries(12, "With k = 2, switch off")
def test_sex_alone_raises_the_score():
    widget = km.widgets.passenger_groups()
    before = figures(widget.scene.status)[0]
    assert before < [figures(use(widget, label))[0] for label in FEATURES[:4]][-1] == 0.780


@tries(12, "Switch on **Lifeboat**")
def test_the_leak_alone_nearly_gives_the_answer():
    widget = km.widgets.passenger_groups()
    assert [figures(use(widget, x))[0] for x in ["Lifeboat (the leak)", *FEATURES]][-1] == 0.976


@tries(12, "With the first five features")
def test_the_third_group_is_of_large_families_and_takes_a_new_colour():
    widget, table = km.widgets.passenger_groups(), km.datasets.titanic()
    use(widget, "k", 3)
    family = (table.sibsp + table.parch).groupby(widget.state.labels).median()
    assert family[2] >= 3 and max(family[0], family[1]) <= 1


# 13


@tries(13, "On the moons, slide")
def test_the_moons_go_from_dust_to_one_lump():
    widget = km.widgets.paint_shapes()
    found = [figures(use(widget, "eps", eps))[1:] for eps in widget.controls["eps"].options]
    clusters, noise = np.transpose(found)
    assert noise[0] > 0.8 * len(widget.state.X)
    assert clusters.max() > 8 and 2 in clusters[clusters.argmax() :] and clusters[-1] == 1


@tries(13, "Put `eps` back")
@pytest.mark.parametrize("x", [-0.5, 0.5])
def test_a_bridge_changes_dbscans_mind_and_not_that_of_kmeans(x):
    widget = km.widgets.paint_shapes()
    n, changed = len(widget.state.X), []
    for y in np.linspace(0.2, 0.65, 8):
        before = [marks(widget, panel)[0].look["color"][:n] for panel in (0, 1)]
        paint(widget, (x, -y * np.sign(x)))
        changed.append([(marks(widget, i)[0].look["color"][:n] != before[i]).sum() for i in (0, 1)])
    kmeans, dbscan = np.sum(changed, axis=0)
    assert kmeans < 0.05 * n and dbscan > 0.45 * n and widget.state.crowds.k == 1


def test_choosing_the_same_shape_again_resets_it():
    widget = km.widgets.paint_shapes()
    moons = widget.state.X
    paint(widget, (0, 0))
    use(widget, "Start from", "Moons")
    assert np.array_equal(widget.state.X, moons)


@tries(13, "Start from **Blank**")
def test_no_k_keeps_a_c_whole_and_its_blob_apart():
    widget = km.widgets.paint_shapes()
    use(widget, "Start from", "Blank")
    paint(widget, *[(np.cos(a), np.sin(a)) for a in np.linspace(0.8, 2 * np.pi - 0.8, 50)])
    n = len(widget.state.X)
    paint(widget, *[(0, 0)] * 4)
    assert widget.state.crowds.k == 2
    for k in range(2, 9):
        use(widget, "k", k)
        assert len(set(widget.state.cut.labels[:n])) > 1


# 14

CORNER = (20, 14)


@tries(14, "With k-medoids, drag the star")
def test_a_mean_creeps_and_then_jumps_while_the_medoids_stay():
    widget, reach, medoids = km.widgets.relatives(), [], []
    for place in np.linspace((8, 5), CORNER, 12):
        drag(widget, 0, place)
        reach.append(widget.state.plain.centers.sum(axis=1).max())
        medoids.append(widget.state.stages[-1].centers.sum(axis=1).max())
    creep = np.diff(reach)
    assert 0 < creep[1] < 0.2 and creep.max() > 10 and reach[-1] == pytest.approx(sum(CORNER))
    assert np.ptp(medoids) < 1


@tries(14, "Leave it there")
def test_bisecting_gives_the_stray_a_cluster():
    widget = km.widgets.relatives()
    drag(widget, 0, CORNER)
    use(widget, "Beside k-means", "bisecting")
    assert sizes(widget.state.stages[-1].labels) == [1, 15, 30]


@tries(14, "Choose ISODATA")
def test_isodata_works_its_way_down_and_then_goes_round_in_a_circle():
    widget = km.widgets.relatives()
    drag(widget, 0, CORNER)
    use(widget, "Beside k-means", "ISODATA")
    use(widget, "k", 8)
    moves = " ".join(re.findall(r"so (\w+)", " ".join(play(widget))))
    assert moves.startswith("deleted") and "merged" in moves
    assert moves[moves.index("merged") :].count("split deleted") >= 3


# 15


def taken_from_the_crowd(widget, ratio, distance):
    use(widget, "Size ratio", f"{ratio} to 1")
    return figures(use(widget, "Distance apart", distance))[2]


@tries(15, "Raise the ratio")
def test_kmeans_fails_all_at_once():
    widget = km.widgets.size_ratio()
    taken = [taken_from_the_crowd(widget, ratio, 4) for ratio in (1, 2, 5, 10, 20, 25, 50, 100)]
    assert max(taken[:4]) < 30 and min(taken[4:]) > 140


@tries(15, "At 25 to 1")
def test_a_smaller_group_is_found_farther_away_and_still_in_view():
    widget = km.widgets.size_ratio()
    distances = widget.controls["distance"].options.values()
    found_at = [
        next(d for d in distances if taken_from_the_crowd(widget, ratio, d) < 5)
        for ratio in (25, 100)
    ]
    assert 4 < found_at[0] < found_at[1] < max(distances)
    taken_from_the_crowd(widget, 1, max(distances))
    assert widget.state.X[:, 0].max() < widget.scene.panels[0].view().x.high


# 16


@cache
def stand_in():
    return km.cluster_table(km.datasets.customers())


def switches(widget):
    return [control.label for control in widget.controls.values() if control.kind == "toggle"]


def looked_at(widget, column):
    """The column's values in each cluster."""
    use(widget, "Look at", column)
    [strips] = marks(widget, 1)
    return {j: strips.place[strips.look["color"] == j, 1] for j in np.unique(widget.state.labels)}


@tries(16, "Switch off one column")
def test_no_column_holds_up_the_segments_alone():
    widget = km.widgets.explorer(stand_in())
    for label in switches(widget):
        assert figures(use(widget, label))[-1] >= 0.9
        use(widget, label)


@tries(16, "Raise k by one")
def test_one_more_cluster_cuts_the_regulars_by_their_orders():
    widget = km.widgets.explorer(stand_in())
    before, new = widget.state.labels, widget.state.k
    use(widget, "k", new + 1)
    [cut] = np.flatnonzero(np.bincount(before[widget.state.labels == new]) > 5)
    in_shop = km.datasets.columns("customers")["channel"] == "shop"
    assert in_shop[before == cut].mean() > 0.5
    orders = looked_at(widget, "orders")
    few, many = sorted((orders[cut], orders[new]), key=np.median)
    assert np.median(many) > 1.3 * np.median(few) and few.max() >= many.min()


@tries(16, "Leave only `age`")
def test_age_alone_gives_slices_with_no_gap():
    widget = km.widgets.explorer(stand_in())
    for label in set(switches(widget)) - {"age"}:
        use(widget, label)
    slices = sorted(looked_at(widget, "age").values(), key=np.median)
    assert all(0 < older.min() - younger.max() <= 1 for younger, older in pairwise(slices))


@pytest.mark.parametrize("lesson", range(1, 16))  # Lesson 16's is of the learner's own table.
def test_a_reopened_widget_comes_alive_from_its_cell_alone(lesson, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [path] = (ROOT / "notebooks").glob(f"{lesson:02}_*.ipynb")
    cells = ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]
    [cell] = [cell for cell in cells if re.search(r"^km\.widgets\.", cell, re.MULTILINE)]
    *setting, call = cell.splitlines()
    exec("\n".join(setting), kernel := {})
    assert eval(call, kernel).scene.panels
