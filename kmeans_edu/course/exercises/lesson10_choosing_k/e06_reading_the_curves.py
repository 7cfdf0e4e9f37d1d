from kmeans_edu.course.exercise import Choice

reading_the_curves = Choice(
    name="reading_the_curves",
    title="Read the curves",
    question="""
    On a table of measurements, the SSE curve has an elbow at 2, the silhouette peaks at 2 with a
    score of 0.45, and the stability at 2 is 0.95. The gap is zero or below at every k from 1 to 10.
    What is the best reading?

    - **a.** There are two natural groups, since three of the four measures say so.
    - **b.** There are ten or more groups, since the SSE is still falling at 10.
    - **c.** There are two natural groups, since only a real boundary could be that stable.
    - **d.** There is no sign of separate groups, and it may be one long cloud.

    Give a letter in quotes, like `"z"`.
    """,
    right="d",
    explanations={
        "a": "Noise has an elbow too, and the silhouette must peak somewhere. Neither is able to "
        "vote for one cluster, so their agreement cannot rule it out.",
        "b": "SSE falls with every extra centre, on any data, so its lowest value is always at "
        "the end of the range.",
        "c": "One oval cloud is cut across its length in the same place every time. A cut can be "
        "stable without there being any space between its two sides.",
        "d": "Only the gap asks whether there are clusters at all, and at no k do these points "
        "beat noise. You may still cut them up for a purpose, as with sizes of shirt.",
    },
    hints=[
        "What would each of these measures show for one oval cloud of points?",
        "Which of them is able to answer k = 1?",
    ],
    explanation="""
    **Why.** Here is one oval cloud, with no groups in it, that gives much the same readings.

    ```{code-cell}
    oval = np.random.default_rng(0).normal(size=(300, 2)) * (2.5, 1)
    halves = km.kmeans(oval, 2).labels
    print(f"silhouette {km.silhouette(oval, halves):.2f}, stability {km.stability(oval, 2):.2f}")
    print(f"gap {km.gap_statistic(oval, 2).gap:.2f}")
    km.plot.clusters(oval, halves, alt="One oval cloud, cut in half across its length.")
    ```
    """,
)
