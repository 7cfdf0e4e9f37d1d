from typing import Any

import numpy as np

from kmeans_edu.course.exercise import function_exercise
from kmeans_edu.course.vocabulary import Labels

from .shared import groupings


def together(groups: Labels) -> Any:
    """For each pair of different points, whether they share a group."""
    return (groups[:, None] == groups)[np.triu_indices(len(groups), 1)]


@function_exercise(
    title="Find the bug",
    cases=groupings,
    hints=[
        "Try it on two identical labellings, such as `[0, 0, 1]`. It should give 1. Go through "
        "the three pairs by hand: which does it count?",
        "There are two ways for the labellings to agree about a pair. The code knows only one.",
    ],
    explanation="""
    **What was wrong.** It counted the pairs that both labellings put together, and missed those
    that both keep apart. Those are agreements too, and usually most of them, which is why the plain
    index flatters. Here are two unrelated random labellings with ten groups each:

    ```{code-cell}
    one, other = np.random.default_rng(0).integers(10, size=(2, 200))
    print(f"Rand {rand_index(one, other):.2f}, adjusted Rand {km.adjusted_rand(one, other):.2f}")
    ```
    """,
)
def rand_index(truth, labels):
    """
    `rand_index(truth, labels)` should return the plain Rand index: the share of all pairs of points
    on which the two labellings agree. For example,
    `rand_index(np.array([0, 0, 1]), np.array([1, 1, 0]))` should give `1`.

    Something is wrong, because it gives a perfect clustering of the penguins a score of only 0.36.
    Mend it.
    """
    agree = []
    for i in range(len(truth)):
        for j in range(i):
            same_class = truth[i] == truth[j]
            same_cluster = labels[i] == labels[j]
            agree.append(same_class == same_cluster)
    return np.mean(agree)


@rand_index.given
def only_pairs_kept_together(truth, labels):
    agree = []
    for i in range(len(truth)):
        for j in range(i):
            same_class = truth[i] == truth[j]
            same_cluster = labels[i] == labels[j]
            agree.append(same_class and same_cluster)
    return np.mean(agree)


@rand_index.mistake(
    "It counts a pair that either labelling puts together. They agree only when both say the same."
)
def together_in_either(truth: Labels, labels: Labels) -> Any:
    return np.mean(together(truth) | together(labels))


@rand_index.mistake("Now it counts only the pairs that both keep apart. Both kinds are agreements.")
def only_pairs_kept_apart(truth: Labels, labels: Labels) -> Any:
    return np.mean(~together(truth) & ~together(labels))


@rand_index.mistake("This is the share of pairs on which they disagree.", share=0.5)
def disagreements(truth: Labels, labels: Labels) -> Any:
    return 1 - rand_index(truth, labels)


@rand_index.mistake(
    "Each point is also paired with itself, and always agrees. The loops were right as they stood.",
    share=0.75,
)
def paired_with_itself(truth: Labels, labels: Labels) -> Any:
    return np.mean((truth[:, None] == truth) == (labels[:, None] == labels))
