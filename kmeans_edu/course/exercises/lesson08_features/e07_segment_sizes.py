from functools import cache, partial
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.comparing import Wrong, numbers
from kmeans_edu.course.exercise import Mistake, value_exercise

from .e03_standardize import standardize

SPEND, DAYS = 0, 1


@cache
def customer_sizes(logged: tuple[int, ...] = (SPEND, DAYS), scaled: bool = True) -> Any:
    X = customer_habits().copy()
    X[:, list(logged)] = np.log1p(X[:, list(logged)])
    return np.sort(km.kmeans(standardize(X) if scaled else X, 4).sizes)


def nearly_the_sizes(got: Any, expected: Any) -> None:
    """Taking log(x) for log(1 + x) moves a customer on a border, and a slip moves more."""
    sizes = np.sort(numbers(got, (4,), "Your answer"))
    if np.abs(sizes - np.sort(expected)).max() > 2:
        misses = {slip.name: np.abs(sizes - slip.answer()).max() for slip in segment_sizes.mistakes}
        nearest = min(misses, key=misses.__getitem__)
        raise Wrong("These are not the sizes.", nearest if misses[nearest] <= 5 else "")


def customer_habits():
    columns = ["annual_spend", "days_since_order", "discount_share"]
    habits = km.datasets.points("customers", columns)
    return habits


@value_exercise(
    title="Four kinds of customer",
    setup=customer_habits,
    judge=nearly_the_sizes,
    praise="These customers were generated from four kinds, and your sizes match theirs, give or "
    "take a customer on a border.",
    mistakes=[
        Mistake(
            "raw columns",
            partial(customer_sizes, (), scaled=False),
            "These come from the columns as they are, where spend has nearly all the say. Look at "
            "each column's shape and spread first.",
        ),
        Mistake(
            "no logs",
            partial(customer_sizes, ()),
            "These come from standardising alone, which leaves a long tail as long as it was. "
            "Draw a histogram of each column.",
        ),
        Mistake(
            "not standardised",
            partial(customer_sizes, scaled=False),
            "Close, but these come from logs alone. Compare the three columns' spreads after the "
            "logs: the discount has almost no say.",
        ),
        Mistake(
            "only spend logged",
            partial(customer_sizes, (SPEND,)),
            "These come from taking the log of spend only. Draw a histogram of the days too.",
        ),
        Mistake(
            "only days logged",
            partial(customer_sizes, (DAYS,)),
            "These come from taking the log of the days only. Draw a histogram of spend too.",
        ),
    ],
    hints=[
        "`km.plot.histogram(habits[:, 0])` shows the first column's shape. Look at all three.",
        "Two have long tails. Take their logs first, and then standardise all three columns.",
        "In a copy of `habits`, replace the first two columns with their `np.log1p`. Pass that to "
        "your `standardize`, and the result to `km.kmeans`. A fit has `.sizes`.",
    ],
    explanation="""
    ```{code-cell}
    plain = standardize(habits)
    axes = {"xlabel": "spend (z-score)", "ylabel": "days (z-score)"}
    log_axes = {"xlabel": "log spend (z-score)", "ylabel": "log days (z-score)"}
    km.plot.panels(
        km.plot.clusters(plain[:, :2], km.kmeans(plain, 4).labels, title="standardised", **axes),
        km.plot.clusters(ready[:, :2], km.kmeans(ready, 4).labels, title="log first", **log_axes),
        alt="Without logs the customers form an L, cut into four. With logs they form four clumps.",
    )
    ```

    **What to see.** The pictures show spend and days, which both have long tails. Standardised as
    they are, the customers form an L, with most of them crowded at its corner. After logs there are
    four clumps.

    The discount has no long tail, but it runs only from 0 to 1, so even beside the logs it has
    little say until we standardise. With its help, the sizes are 92, 135, 184 and 189, which are
    those of the four kinds that the customers were generated from. Logs alone put a few customers
    on the wrong side of a border.
    """,
)
def segment_sizes(habits):
    """
    `habits` holds each customer's yearly spend, the days since their last order, and the share of
    their buying that was at a discount. Look at the three columns, and prepare them as the lesson
    advises. Then cluster them with `km.kmeans` and k = 4. Give the four sizes, in any order.
    """
    ready = standardize(np.column_stack([np.log1p(habits[:, :2]), habits[:, 2]]))
    return km.kmeans(ready, 4).sizes
