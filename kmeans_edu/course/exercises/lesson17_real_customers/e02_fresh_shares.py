import numpy as np

from kmeans_edu.course.exercise import Case, function_exercise


def trips(rng):
    for n, homes in [(3, 2), (4, 2), (5, 3), (7, 3), (12, 5), (200, 30)]:
        cards = rng.choice(90, homes, replace=False) + 1
        household = rng.permutation(np.append(cards, rng.choice(cards, n - homes)))
        spend = 10.0 * rng.integers(1, 9, n)
        yield Case(household=household, spend=spend, fresh=1.0 * rng.integers(1, 10, n))
    yield Case(household=np.array([9, 4, 9]), spend=np.array([2.0, 8, 6]), fresh=np.ones(3) / 2)


@function_exercise(
    title="From trips to households",
    cases=trips,
    hints=[
        "`np.unique(household)` lists the households in order, once each.",
        "For one of them, `household == h` is a mask of its trips. Add up both columns under it.",
    ],
    explanation="""
    **Why it works.** This is all that `groupby` does: split the rows by a key, sum each part, and
    put the results in the keys' order. In pandas it is
    `pd.Series(fresh).groupby(household).sum() / pd.Series(spend).groupby(household).sum()`, which
    is far quicker on a large table because it reads the rows only once.
    """,
)
def fresh_shares(household, spend, fresh):
    """
    Write `fresh_shares(household, spend, fresh)`. Each array has an entry for each trip. Return the
    share of each household's money that went on fresh food, from the lowest household number to
    the highest.

    For example, `fresh_shares(np.array([7, 3, 7]), np.array([10, 8, 30]), np.array([10, 4, 0]))`
    gives `[0.5, 0.25]`.
    """
    masks = [household == h for h in np.unique(household)]
    return np.array([fresh[mask].sum() / spend[mask].sum() for mask in masks])


@fresh_shares.mistake("It averages each trip's share. Divide the household's totals.", share=0.5)
def mean_of_shares(household, spend, fresh):
    return [(fresh / spend)[household == h].mean() for h in np.unique(household)]


@fresh_shares.mistake("The households come as they first appear. Sort them by number.", share=0.75)
def order_of_appearance(household, spend, fresh):
    firsts = np.unique(household, return_index=True)[1]
    return fresh_shares(household, spend, fresh)[firsts.argsort()]


@fresh_shares.mistake("It divides by everyone's spend. Use the household's own.", share=0.25)
def share_of_the_shop(household, spend, fresh):
    return [fresh[household == h].sum() / spend.sum() for h in np.unique(household)]


@fresh_shares.mistake(
    "This is a share for each trip. Gather each household's trips first.", share=0.25
)
def not_grouped(household, spend, fresh):
    return fresh / spend
