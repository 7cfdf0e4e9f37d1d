from kmeans_edu.course.exercise import Choice

kind_of_task = Choice(
    name="kind_of_task",
    title="Name the task",
    question="""
    An app learns from photographs that people have tagged. It then marks each new photograph with
    whichever of *beach*, *dog*, *sunset* and *food* it shows. What kind of task is that?

    - **a.** Binary classification
    - **b.** Multi-class classification
    - **c.** Multi-label classification
    - **d.** Clustering
    """,
    right="c",
    explanations={
        "a": "Each tag alone is a yes or a no, but a binary task has just one such question.",
        "b": "Multi-class picks exactly one of several classes. How many can one photograph get?",
        "c": "The tags are known, there are examples, and one photograph can have several.",
        "d": "The tags are named in advance and learned from examples, so this is supervised.",
    },
    hints=[
        "First ask whether the answers are supplied. Then ask how many one photograph can have.",
        "Think of a photograph of a dog on a beach at sunset.",
    ],
    explanation="""
    **Why.** It learns from tagged examples, so it is classification, and a dog on a beach gets two
    tags. k-means could not give such an answer even in principle, since a partition puts each
    photograph in one group.
    """,
)
