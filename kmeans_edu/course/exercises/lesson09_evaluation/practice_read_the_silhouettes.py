import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require
from kmeans_edu.course.wording import listed
from kmeans_edu.views.scene import chart

SPOTS = [(x, y) for x in (0, 10, 20) for y in (0, 10)]


def numbers(dice):
    """Groups 0 and 1 share a cluster, group 2 is cut in two, and groups 3 and 4 are found."""
    middles = np.array(dice.sample(SPOTS, 5))
    require(np.abs(middles[0] - middles[1]).sum() == 10)
    sizes = [dice.integer(14, 19) for _ in range(2)] + [dice.integer(18, 24)]
    groups = np.repeat(range(5), [*sizes, dice.integer(42, 48), dice.integer(10, 25)])
    offsets = dice.normal((len(groups), 2))
    parts = np.where((groups == 2) & (offsets[:, 0] > 0), 1, np.array([0, 0, 2, 3, 4])[groups])
    labels = np.array(dice.shuffled(range(5)))[parts]
    return {"X": (middles[groups] + offsets).round(2), "labels": labels}


@question_exercise(
    title="Read a silhouette plot",
    numbers=numbers,
    hints=[
        "Long bars mean a cluster that is a whole group. Set those clusters aside.",
        "Short bars come from a large a, or from a small b. Which would you expect in a thick "
        "cluster, and which in two thin ones?",
    ],
)
def read_the_silhouettes(X, labels):
    sizes = np.bincount(labels, minlength=5)
    require(sizes.min() >= 8)
    scores = km.plain.silhouette_samples(X, labels)
    means = np.bincount(labels, scores) / sizes
    poor, good = np.flatnonzero(means < 0.55), np.flatnonzero(means > 0.75)
    require(len(poor) == 3 and len(good) == 2)
    merged = poor[sizes[poor].argmax()]
    low, high = poor[poor != merged]
    feet = np.cumsum([0, *(sizes[:-1] + 4)])
    ticks = {foot + size / 2: str(j) for j, (foot, size) in enumerate(zip(feet, sizes))}
    plot = chart(xlabel="silhouette", ylabel="cluster", yticks=ticks, xlim=(-0.4, 1))
    for j, foot in enumerate(feet):
        bars = np.sort(scores[labels == j])
        plot.bars(foot + np.arange(len(bars)), bars, j, thickness=1, horizontal=True)
    return Problem(
        text="""
        Some data has five round groups, well apart. A poor run with k = 5 put two of the groups in
        one cluster, and cut another group in two. Here is its silhouette plot.

        Give a list of three cluster numbers: the one that holds two groups, and then the two that
        share a group, the smaller number first.
        """,
        figure=plot.rule(x=scores.mean()),
        alt=" ".join(
            f"Cluster {j} has {size} bars, of mean length {mean:.2f}."
            for j, (size, mean) in enumerate(zip(sizes, means))
        ),
        answer=[merged, low, high],
        worked=f"""
        1. Clusters {listed(good)} have long bars. Each is a whole group, whatever its size.
        2. Cluster **{merged}** is thick, and its bars are short. About half of each point's
           cluster-mates are in another group, so its a is large.
        3. Clusters **{low}** and **{high}** are thin, and their bars are short. Each has the other
           right beside it, so its b is small.
        """,
        mistakes=[
            Mistake(
                "the thickest",
                [sizes.argmax(), low, high],
                "Your first cluster is the thickest, but its bars are long: it is one large group. "
                "Two groups in one cluster make a large.",
            ),
            Mistake("wrong order", [low, high, merged], "Give the one with two groups first."),
            Mistake("larger first", [merged, high, low], "Of the last two, put the smaller first."),
        ],
    )
