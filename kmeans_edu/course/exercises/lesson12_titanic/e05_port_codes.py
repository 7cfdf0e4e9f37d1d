from kmeans_edu.course.exercise import Choice

port_codes = Choice(
    name="port_codes",
    title="Three ports",
    question="""
    You want to keep `embarked` as a feature, with no two ports more alike than any other two. Which
    change to the naive recipe does that?

    - **a.** Give each port a 0-or-1 column, and leave those columns unstandardised.
    - **b.** Keep one column of codes, and standardise it so that their sizes no longer matter.
    - **c.** Number the ports in alphabetical order, so that every run agrees.
    - **d.** Keep the codes, and take the best of many restarts.

    Give a letter in quotes, like `"z"`.
    """,
    right="a",
    explanations={
        "a": "Each passenger has a single 1, so any two ports differ in exactly two columns. No "
        "port lies between the others. Standardising those columns would spoil that, by "
        "stretching the rarest port's column the most.",
        "b": "Standardising shifts and stretches the line. The port in the middle is still in "
        "the middle, half as far from each end as they are from each other.",
        "c": "That makes the result repeatable, but the alphabet knows nothing about passengers. "
        "It would put Queenstown between the other two every time.",
        "d": "Restarts find a lower SSE for the distances that you supplied. They cannot tell "
        "that those distances are made up.",
    },
    hints=[
        "After each change, is one of the three ports still between the other two?",
        "Three points on one line cannot all be equally far apart.",
    ],
    explanation="""
    **Why.** Three points on a line always have one in the middle. One-hot columns put the ports at
    (1, 0, 0), (0, 1, 0) and (0, 0, 1), the corners of a triangle with equal sides. The naive recipe
    standardises every column, and that would stretch the triangle, pushing the rarest port farthest
    from the others. So these three must be left out of that step.

    Option c deserves a second look: it would have made the puzzle's symptoms milder and left the
    fault in place. A repeatable result can be repeatably wrong.
    """,
)
