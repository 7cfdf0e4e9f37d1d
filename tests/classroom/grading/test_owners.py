"""Two people's work is never put together on a guess, nor one person's kept apart in silence."""

import random

import pytest

from kmeans_edu.classroom.assigning.assignment import new_assignment
from kmeans_edu.classroom.grading.submissions import submissions_in
from tests.classroom.students import edit, notebook, rows, write, write_zip

BOTH = new_assignment("hw", ["03", "04"]).sheets
ONE = BOTH[1:]


def work(path):
    """A notebook for the lesson in its name, which is 04 unless it says 3."""
    name = "first_round" if "3" in path.replace("_31", "") else "same_clustering"
    return notebook([f"{name} = {path!r}"])


def read(tmp_path, paths, sheets=ONE, whose=None, store=write):
    files = paths if isinstance(paths, dict) else {path: work(path) for path in paths}
    with submissions_in(store(tmp_path / "in.zip", files), sheets, tmp_path, whose=whose) as found:
        return {each.student: len(each.files) for each in found}


CLEAR = [
    (ONE, ["ada.ipynb", "late/cy.ipynb", "late/di.ipynb"], {"ada": 1, "cy": 1, "di": 1}),
    (ONE, ["ada.ipynb", "late/cy.ipynb"], {"ada": 1, "cy": 1}),
    (
        ONE,
        [f"{folder}/04_build_it.ipynb" for folder in ("sectionA/ada", "sectionA/bob", "Lab 2/cy")],
        {"ada": 1, "bob": 1, "cy": 1},
    ),
    (ONE, ["tuesday/ada.ipynb", "tuesday/bob.ipynb"], {"ada": 1, "bob": 1}),
    (ONE, ["a/b/ada/hw.ipynb", "a/b/bob/hw.ipynb"], {"ada": 1, "bob": 1}),
    (
        ONE,
        ["cs_101_1_ada.ipynb", "cs_101_1_bob.ipynb"],
        {"cs_101_1_ada": 1, "cs_101_1_bob": 1},
    ),
    (
        ONE,
        ["04_build_it.ipynb", "04_build_it (1).ipynb"],
        {"04_build_it": 1, "04_build_it (1)": 1},
    ),
    (
        ONE,
        [
            "ada/04_build_it.ipynb",
            "ada/04_build_it-Copy1.ipynb",
            "ada/ada_final.ipynb",
            "bo/x.ipynb",
        ],
        {"ada": 3, "bo": 1},
    ),
    (ONE, ["ada/hw_4_2027_x.ipynb", "bo/hw_4_2027_x.ipynb"], {"ada": 1, "bo": 1}),
    (ONE, ["s_04.ipynb", "s_05.ipynb"], {"s_04": 1, "s_05": 1}),
    (BOTH, ["ada_03.ipynb", "ada_04.ipynb", "bob-hw4.ipynb"], {"ada": 2, "bob": 1}),
    (BOTH, ["03 Ada.ipynb", "04 Ada.ipynb"], {"Ada": 2}),
    (BOTH, ["03/ada.ipynb", "04/ada.ipynb", "04/bob.ipynb"], {"ada": 2, "bob": 1}),
    (BOTH, ["ada_03.ipynb", "bob_04.ipynb"], {"ada": 1, "bob": 1}),
    (BOTH, ["ada/Lesson 3.ipynb", "ada/mine.ipynb", "bo/a.ipynb"], {"ada": 2, "bo": 1}),
]
UNCLEAR = [
    (ONE, ["ada.ipynb", "tuesday/cy.ipynb", "tuesday/di.ipynb"]),
    (ONE, ["blue/cy/hw.ipynb", "red/ada/hw.ipynb", "red/bob/hw.ipynb"]),
    (ONE, ["ada.ipynb", "more/1001.ipynb", "more/1002.ipynb"]),
    (ONE, ["ada.ipynb", "more/04_build_it.ipynb", "more/04_build_it (1).ipynb"]),
    (ONE, ["cs_101_1_ada.ipynb", "cs_101_2_bob.ipynb"]),
    (ONE, ["wang_04_build_it.ipynb", "wang_04_build_it (1).ipynb"]),
    (ONE, ["wang.ipynb", "wang/hw.ipynb"]),
    (ONE, ["sectionA/wang.ipynb", "sectionB/wang.ipynb"]),
    (BOTH, ["sectionA/wang_03.ipynb", "sectionB/wang_04.ipynb"]),
    (BOTH, ["ada/04.ipynb", "more/cy_03.ipynb", "more/di_04.ipynb"]),
    (BOTH, ["ada3.ipynb", "ada4.ipynb"]),
    (BOTH, ["ada_04.ipynb", "03_the_algorithm.ipynb"]),
]


@pytest.mark.parametrize("store", [write, write_zip])
@pytest.mark.parametrize(("sheets", "paths", "students"), CLEAR)
def test_a_clear_layout_is_read(tmp_path, sheets, paths, students, store):
    assert read(tmp_path, paths, sheets, store=store) == students


@pytest.mark.parametrize(("sheets", "paths"), UNCLEAR)
def test_an_unclear_one_stops_and_its_draft_keeps_everyone_apart(tmp_path, sheets, paths):
    for _ in range(2):
        with pytest.raises(ValueError, match=r"(?s)not clear whose.*--whose") as stop:
            read(tmp_path, paths, sheets)
    assert paths[-1] in str(stop.value)
    assert sorted(row["file"] for row in rows(tmp_path / "whose.csv")) == sorted(paths)
    assert list(read(tmp_path, paths, sheets, tmp_path / "whose.csv").values()) == [1] * len(paths)


def test_the_instructor_says_otherwise_and_is_asked_only_about_what_is_new(tmp_path):
    whose, paths = tmp_path / "whose.csv", ["ada/x.ipynb", "ada/y.ipynb", "ada/z.ipynb", "bo.ipynb"]
    write(tmp_path, {"whose.csv": "File;Student\nada/x.ipynb;Ada\nada/y.ipynb;Ada\nada/z.ipynb;\n"})
    assert read(tmp_path, paths, whose=whose) == {"Ada": 2, "bo": 1}
    with pytest.raises(ValueError, match=r"ada/w\.ipynb") as stop:
        read(tmp_path, ["ada/w.ipynb"], whose=whose)
    assert "x.ipynb" not in str(stop.value)
    edit(whose, "w.ipynb;ada/w", "w.ipynb;bo")
    assert read(tmp_path, [], whose=whose) == {"Ada": 2, "bo": 2}


@pytest.mark.parametrize(
    "paths",
    [
        ["ada.ipynb", "bob.ipynb"],
        ["ada_11_901_a.ipynb", "bob_12_902_a.ipynb"],
        ["ada_11_assignsubmission_file/a.ipynb", "bob_12_assignsubmission_file/a.ipynb"],
    ],
)
@pytest.mark.parametrize("name", ["submissions.zip", "autumn/CS101.zip"])
def test_a_folder_that_holds_the_zip(tmp_path, paths, name):
    download = write_zip(tmp_path / "a.zip", {path: work(path) for path in paths})
    assert read(tmp_path, {name: download.read_bytes()}) == {"ada": 1, "bob": 1}


def test_no_layout_pools_two_people(tmp_path):
    shapes = ["{}", "{}/hw", "{}_04", "04_build_it_{}", "{}/04_build_it", "cs_7_{n}_{}", "hw1/{}/x"]
    places = ["", "late/", "red/", "sectionA/", "all/red/", "2027/"]
    for seed in range(150):
        rng, people = random.Random(seed), ["ada", "bob", "cy", "wang", "Zoë"]
        shape = rng.choice(shapes)
        files = {
            f"{rng.choice(places)}{shape.format(who, n=rng.randint(1, 999))}.ipynb": work(who)
            for who in rng.sample(people, rng.randint(2, 5))
        }
        folder = tmp_path / str(seed)
        try:
            found = read(folder, files)
        except ValueError:
            found = read(folder, files, whose=folder / "whose.csv")
        assert list(found.values()) == [1] * len(files), list(files)
