from kmeans_edu.course.exercise import Written

missing_cluster = Written(
    name="missing_cluster",
    title="Nineteen clusters",
    question="""
    A delivery firm has 20 vans, and asks for its addresses in 20 clusters. Your program returns 19,
    with no error. A few addresses are known to be mistyped, and lie far out at sea. In a few
    sentences, say what probably happened, which repair you would use and why, and what you would
    check afterwards.
    """,
    rubric=[
        "Says that a centre got no points and was dropped, and gives a way that this can arise.",
        "Picks a repair that keeps 20 clusters, because the purpose fixes k.",
        "Notes that the farthest point may be a mistyped address, and says how to guard against "
        "that, such as cleaning the data first or looking at the cluster sizes.",
    ],
    hints=[
        "Which of the three repairs returns fewer clusters, and can this firm accept that?",
        "Which address would the farthest-point repair choose?",
    ],
    answer="""
    One centre was nearest to no address, and the program dropped it. It may have started on a
    repeated address, or been squeezed out by its neighbours during the run. The firm has 20 vans,
    so I need a repair that keeps k, and would move the centre to the farthest point, which always
    works. But the farthest point is likely to be one of the addresses at sea, and a van would be
    given that alone. So I would correct or remove those first, and afterwards look at the sizes of
    the 20 clusters, and at the map for any that are tiny.
    """,
)
