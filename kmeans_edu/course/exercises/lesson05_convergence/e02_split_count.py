from collections import Counter
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require
from kmeans_edu.course.wording import table

COUNTS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine"}


def patterns(n, k):
    """The sizes that k groups of n points can have, each largest first."""
    return [s for s in combinations_with_replacement(range(n, 0, -1), k) if sum(s) == n]


def choices(sizes):
    """(points left, points to take) for each group of two or more. The rest stand alone."""
    return [(sum(sizes[i:]), size) for i, size in enumerate(sizes) if size > 1]


def in_order(sizes):
    return prod(comb(*choice) for choice in choices(sizes))


def repeats(sizes):
    """How often `in_order` counts each partition: groups of one size can change places."""
    return prod(factorial(count) for size, count in Counter(sizes).items() if size > 1)


def ways(sizes):
    return in_order(sizes) // repeats(sizes)


def numbers(dice):
    n = dice.integer(5, 9)
    k = dice.integer(2, n - 2)
    require(len(patterns(n, k)) <= 4 and sum(map(ways, patterns(n, k))) < 500)
    return {"n": n, "k": k}


@question_exercise(
    title="Count the partitions",
    numbers=numbers,
    usual={"n": 5, "k": 3},
    hints=[
        "Which sizes can the groups have, if they add up to the number of points? Count each case "
        "apart.",
        "Choose the points of the largest group, then of the next. If two of those groups have "
        "the same size, you have counted each partition more than once.",
    ],
)
def split_count(n, k):
    cases = {", ".join(map(str, sizes)): sizes for sizes in patterns(n, k)}
    total = sum(map(ways, cases.values()))
    mistakes = [
        Mistake(
            "every labelling",
            k**n,
            "That is every list of labels. Some leave a group empty, and the rest count each "
            "partition once for every way to number its groups.",
        ),
        Mistake(
            "n to the power k",
            n**k,
            f"That is {n} to the power {k}. It is the points that choose a group.",
        ),
        Mistake(
            "numbered groups",
            total * factorial(k),
            "That counts each partition once for every way to number its groups.",
        ),
        Mistake(
            "empty groups",
            sum(ways(sizes) for fewer in range(1, k + 1) for sizes in patterns(n, fewer)),
            f"That includes partitions into fewer than {COUNTS[k]} groups.",
        ),
    ]
    if (twice := sum(map(in_order, cases.values()))) != total:
        advice = "Nearly. Two groups of the same size can change places, and it is one partition."
        mistakes.append(Mistake("pairs counted twice", twice, advice))
    for name, sizes in cases.items():
        if all(ways(sizes) != mistake.answer for mistake in mistakes):
            advice = f"The groups can have sizes {name}. What else can they have?"
            mistakes.append(Mistake(f"only {name}", ways(sizes), advice))
    return Problem(
        text=f"""
        In how many ways can {COUNTS[n]} points be split into {COUNTS[k]} groups, none of them
        empty? The groups have no names or order, so listing the same groups in another order does
        not make a new partition. Work it out by hand.
        """,
        answer=total,
        worked=[
            "Take each set of sizes in turn. Choose the points of each group that has two or "
            "more, and any that are left stand alone. If chosen groups have the same size, divide "
            "by the number of orders that they could come in.",
            table(
                ["Sizes", "Choose", "Ways to choose", "Divide by", "Partitions"],
                [
                    [
                        name,
                        ", then ".join(f"{size} of {left}" for left, size in choices(sizes)),
                        " × ".join(str(comb(*choice)) for choice in choices(sizes)),
                        repeats(sizes),
                        ways(sizes),
                    ]
                    for name, sizes in cases.items()
                ],
            ),
            f"That makes **{total}**, well under the lesson's rough bound of {k**n:,}. The proof "
            "needed only that the number is finite.",
        ],
        mistakes=mistakes,
    )
