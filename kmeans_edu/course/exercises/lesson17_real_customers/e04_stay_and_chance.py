import numpy as np

from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import shuffled_labels


def halves(rng):
    for n, k in [(4, 2), (5, 2), (7, 3), (9, 3), (11, 4), (300, 5)]:
        yield Case(before=shuffled_labels(rng, n, k), after=shuffled_labels(rng, n, k))
    yield Case(before=np.array([0, 0, 0, 1, 2]), after=np.array([1, 1, 0, 1, 2]))
    yield Case(
        "a segment that empties", before=np.array([0, 1, 2, 2]), after=np.array([0, 1, 1, 1])
    )


@function_exercise(
    title="Do they last?",
    cases=halves,
    hints=[
        "`before == after` is True for those who stayed, and its mean is their share.",
        "By chance, a household is in segment j both times with the product of j's two shares.",
    ],
    explanation="""
    **Why it works.** If the second segment has nothing to do with the first, the two chances
    multiply. No matching is needed here, unlike in lesson 09, because the *same* centres gave both
    sets of labels. Fit afresh on the later months, and the numbers would mean nothing again.
    """,
)
def stay_and_chance(before, after):
    """
    One fitted pipeline has labelled the same households in two periods. Write
    `stay_and_chance(before, after)`, and return two numbers: the share that kept their label, and
    the share that would by chance. For the second, multiply each segment's share of the households
    before by its share after, and add those up.

    For example, `stay_and_chance(np.array([0, 0, 0, 1]), np.array([0, 0, 1, 1]))` gives
    `[0.75, 0.5]`.
    """
    chances = [np.mean(before == j) * np.mean(after == j) for j in np.unique(before)]
    return [np.mean(before == after), sum(chances)]


@stay_and_chance.mistake("Chance is 1/k only when the segments are of equal size.", share=0.5)
def one_in_k(before, after):
    return [np.mean(before == after), 1 / len(np.unique(before))]


@stay_and_chance.mistake("It uses the earlier shares twice. The later ones may differ.", share=0.5)
def earlier_shares_twice(before, after):
    return [np.mean(before == after), stay_and_chance(before, before)[1]]


@stay_and_chance.mistake("The first number counts those who stayed. Give their share.", share=0.75)
def count_for_share(before, after):
    return [np.sum(before == after), stay_and_chance(before, after)[1]]
