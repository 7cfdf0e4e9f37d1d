from kmeans_edu.course.exercise import Choice

why_random = Choice(
    name="why_random",
    title="A crowd and a stray",
    question="""
    One centre has been chosen. A tight group of 100 points lies about 10 away from it, and a single
    stray lies 30 away. Where does k-means++ put the next centre?

    - **a.** In the group, about 11 times as often as on the stray.
    - **b.** On the stray every time, since it is the farthest point.
    - **c.** On the stray, about 9 times as often as in the group.
    - **d.** In the group, about 100 times as often as on the stray.

    Give a letter in quotes, like `"z"`.
    """,
    right="a",
    explanations={
        "a": "The group's weight is 100 × 10² = 10,000 and the stray's is 30² = 900, so the group "
        "is about 11 times as likely.",
        "b": "That is what farthest-first would do. k-means++ gives every point a chance, and the "
        "chances of a group's points add up.",
        "c": "That compares the stray with one point of the group. There are 100 such points.",
        "d": "That counts the points and ignores their distances, as a plain random start would.",
    },
    hints=[
        "A point's weight is its squared distance to the nearest centre. What is a group's weight?",
        "Compare 100 points at distance 10 with one point at distance 30.",
    ],
    explanation="""
    **Why.** The stray is 9 times as likely as any one point of the group, but the group has 100
    points: 10,000 against 900. k-means++ resists strays, and is not immune to them. At a distance
    of 100 this one would weigh as much as the whole group.
    """,
)
