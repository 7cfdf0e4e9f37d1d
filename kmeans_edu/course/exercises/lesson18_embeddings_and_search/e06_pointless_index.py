from kmeans_edu.course.exercise import Written

pointless_index = Written(
    name="pointless_index",
    title="No clusters, no index?",
    question="""
    A colleague finds that your million embeddings have a silhouette of only 0.05 at k = 1,000, and
    concludes that an index built on those clusters cannot work. In a few sentences: are they right,
    what would you measure, and what would you change if the result were poor?
    """,
    rubric=[
        "Says that an index needs compact cells, and not clusters with gaps between them.",
        "Would measure recall against an exact search, on queries like the real ones.",
        "Would open more cells, and says that this costs more work.",
    ],
    hints=[
        "What does the silhouette ask of a clustering? What does the index ask of it?",
        "The lesson judged its index by two numbers, and had one dial to turn.",
    ],
    answer="""
    No. The silhouette asks whether there are gaps between the clusters, and the index does not need
    any: it needs each row to be near its centre, so that neighbours tend to share a cell or lie in
    the next one. I would take a few hundred real queries, find their nearest rows by measuring
    everything, and see what share of those the index returns. If that recall were too low I would
    open more cells, and pay for it in rows measured for each query.
    """,
)
