from itertools import pairwise

import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require
from kmeans_edu.course.wording import listed
from kmeans_edu.views.scene import chart


def numbers(dice):
    return {"x": sorted(dice.sample(range(60), 10)), "k": dice.integer(3, 5)}


def merges(x):
    """Ward's rule on a line, where only neighbours merge: (left leaves, right leaves, height)."""

    def height(pair):
        (a, first), (b, second) = ((len(part), sum(x[i] for i in part)) for part in pair)
        return (2 * (first * b - second * a) ** 2 / (a * b * (a + b))) ** 0.5

    clusters, made = [(i,) for i in range(len(x))], []
    while len(clusters) > 1:
        left, right = pair = min(pairwise(clusters), key=height)
        require(sum(height(p) == height(pair) for p in pairwise(clusters) if {*p} & {*pair}) == 1)
        clusters = sorted({*clusters, left + right} - {left, right})
        made.append((left, right, height(pair)))
    return made


def undone(tree, times, first):
    """The sizes of the clusters, after undoing the merge that `first` ranks highest each time."""
    branches = {left + right: (left, right, height) for left, right, height in tree}
    clusters = [max(branches, key=len)]
    for _ in range(times):
        left, right, _ = max((branches[c] for c in clusters if len(c) > 1), key=first)
        clusters = sorted({*clusters, left, right} - {left + right})
    return [len(cluster) for cluster in clusters]


@question_exercise(
    title="Cut the dendrogram",
    numbers=numbers,
    hints=[
        "Lay a ruler across the top of the tree, and slide it down. Count the branches it crosses.",
        "Stop when it crosses k of them, and count the leaves that hang from each.",
    ],
)
def cut_the_tree(x, k):
    tree = merges(x)
    heights = [height for *_, height in tree][::-1]
    require(heights[k - 2] - heights[k - 1] > 0.07 * heights[0])  # Plain to the eye.
    sizes = undone(tree, k - 1, lambda merge: merge[2])
    leaves = "ABCDEFGHIJ"
    plot = chart(xlabel="point", ylabel="height", xticks=dict(enumerate(leaves)))
    tops = {(i,): (i, 0) for i in range(10)}
    for left, right, height in tree:
        (a, under_a), (b, under_b) = tops[left], tops[right]
        plot.paths([[(a, under_a), (a, height), (b, height), (b, under_b)]], width=2)
        tops[left + right] = ((a + b) / 2, height)

    def spelt(part):
        return "".join(leaves[i] for i in part)

    parts = np.split(np.arange(10), np.cumsum(sizes)[:-1])
    return Problem(
        text=f"""
        Ward's rule has merged ten points, and this is its dendrogram. Cut it into {k} clusters. How
        many points does each have? Give a list of the sizes, from left to right.
        """,
        figure=plot,
        alt="A tree whose leaves are A to J, from left to right. "
        + " ".join(f"{spelt(a)} joins {spelt(b)} at height {h:.1f}." for a, b, h in sorted(tree)),
        answer=sizes,
        worked=f"""
        1. Undoing a merge makes one more cluster, so undo the {k - 1} highest. They are at heights
           {listed(f"{h:.1f}" for h in heights[: k - 1])}.
        2. The next is at {heights[k - 1]:.1f}. A level cut just above it crosses {k} branches.
        3. From them hang {listed(map(spelt, parts))}, so the sizes are **{sizes}**.
        """,
        mistakes=[
            Mistake(
                "largest first",
                undone(tree, k - 1, lambda merge: len(merge[0] + merge[1])),
                "You split whichever branch had the most leaves. A cut is level: go by height.",
            ),
            Mistake(
                "one cut too many",
                undone(tree, k, lambda merge: merge[2]),
                f"That is {k + 1} clusters. There is one already, before any merge is undone.",
            ),
        ],
    )
