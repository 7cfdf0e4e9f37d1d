from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.comparing import numbers, same
from kmeans_edu.course.exercise import Mistake, value_exercise
from kmeans_edu.course.vocabulary import Labels

from .e03_lloyd import lloyd


def penguin_sizes(columns: list[str], max_iter: int = 300) -> Labels:
    X = km.datasets.points("penguins", columns)
    return km.lloyd(X, X[[100, 200, 300]], max_iter=max_iter).sizes


def same_sizes(got: Any, expected: Labels) -> None:
    same(np.sort(numbers(got, (3,), "Your answer")), np.sort(expected), "Your answer")


BILL = ["bill_length_mm", "bill_depth_mm"]


def penguin_bills():
    bills = km.datasets.points("penguins", ["bill_length_mm", "bill_depth_mm"])
    return bills


@value_exercise(
    title="Your code on real birds",
    setup=penguin_bills,
    judge=same_sizes,
    mistakes=[
        Mistake(
            "stopped after one round",
            lambda: penguin_sizes(BILL, max_iter=1),
            "These are the sizes after one round. Let the loop run until the centres rest.",
        ),
        Mistake(
            "the lesson's columns",
            lambda: penguin_sizes(["bill_length_mm", "flipper_length_mm"]),
            "These come from the lesson's two columns. Cluster `bills` instead.",
        ),
    ],
    hints=[
        "`bills[[100, 200, 300]]` picks the three starting rows.",
        "Your `lloyd` returns centres and labels. `np.bincount(labels)` counts each label.",
    ],
    explanation="""
    ```{code-cell}
    km.plot.clusters(
        bills,
        labels,
        update(bills, labels, 3),
        xlabel="bill length (mm)",
        ylabel="bill depth (mm)",
        alt="Penguin bills cut into three bands by length: short, middling and long.",
    )
    ```

    **What to see.** The boundaries are nearly upright. Bill length varies far more than bill depth,
    so it decides most of each distance, and depth barely gets a vote. Lesson 08 gives it one.
    """,
)
def bill_sizes(bills):
    """
    `bills` holds the length and depth of each penguin's bill. Cluster it with your `lloyd`,
    starting from rows 100, 200 and 300. How many penguins does each cluster get? Give the three
    sizes, in any order.
    """
    _, labels = lloyd(bills, bills[[100, 200, 300]])
    return np.bincount(labels)
