import numpy as np

from kmeans_edu.course.exercise import Case, function_exercise


def segments(rng):
    for size, n in [(2, 4), (3, 6), (4, 9), (20, 150)]:
        members = rng.choice(40, size, replace=False) + 1
        spend = 1.0 * rng.integers(1, 60, n)
        for trait, cards in [
            ("", members),
            ("a member who never came back", members[1:]),
            ("trips by other households", np.append(members, 77)),
        ]:
            household = rng.permutation(np.append(cards, rng.choice(cards, n - len(cards))))
            yield Case(trait, members=members, household=household, spend=spend)


@function_exercise(
    title="Find the bug",
    cases=segments,
    hints=[
        "Try it on a segment of two, of whom only one comes back.",
        "Whom does the average run over? It should be every member, with a trip or without.",
    ],
    explanation="""
    **What was wrong.** It averaged over the members who appear in the later trips, so those whom
    the shop had lost were left out. This is *survivorship bias*: the more customers a segment
    loses, the more it is flattered. In pandas the cure is `reindex(members, fill_value=0)`.
    """,
)
def later_spend(members, household, spend):
    """
    `members` holds the numbers of one segment's households. `household` and `spend` have an entry
    for every later trip to the shop, by anyone. `later_spend` should return how much the average
    member went on to spend in all. This version makes failing segments look healthy. Mend it.

    For example, `later_spend(np.array([3, 7]), np.array([7, 5, 7]), np.array([10, 99, 30]))` is
    `20`.
    """
    totals = [spend[household == h].sum() for h in members]
    return np.mean(totals)


@later_spend.given
def survivors_only(members, household, spend):
    totals = [spend[household == h].sum() for h in np.unique(household) if h in members]
    return np.mean(totals)


@later_spend.mistake("This is the average trip. Add up each member's trips first.", share=0.25)
def average_trip(members, household, spend):
    return spend[np.isin(household, members)].mean()


@later_spend.mistake("It counts trips by households that are not in the segment.", share=0.25)
def everyones_trips(members, household, spend):
    return spend.sum() / len(members)


@later_spend.mistake(
    "This is the whole segment's total. Divide by the number of members.", share=0.5
)
def total(members, household, spend):
    return spend[np.isin(household, members)].sum()
