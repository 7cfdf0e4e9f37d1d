from kmeans_edu.course.exercise import Written

same_answer_twice = Written(
    name="same_answer_twice",
    title="The same answer twice",
    question="""
    A colleague says: "My clusters used to change every time I ran k-means. I fixed the seed, and
    now they never change, so they are reliable." In a few sentences, say what fixing the seed did
    and did not achieve, what you would do about it, and how you would tell whether that was enough.
    """,
    rubric=[
        "Says that a fixed seed makes a run repeatable, and no better: it may repeat a poor one.",
        "Proposes a remedy, such as restarts from k-means++ or moving centres, chosen by SSE.",
        "Gives a way to judge the result, such as whether other seeds agree on the lowest SSE.",
    ],
    hints=[
        "The lesson's first picture was made with a fixed seed.",
        "What did the changing clusters tell your colleague, before the seed hid it?",
    ],
    answer="""
    Fixing the seed makes the run repeatable, which is worth having, but it only freezes one draw
    from the same lottery. The changing clusters showed that there are several fixed points, and
    this seed may lead to a poor one. I would start from k-means++, use restarts or move centres,
    and keep the lowest SSE. Then I would repeat all of that with a few other seeds. If they agree
    on the SSE and the groups, I would trust it. If quite different groups have nearly the same
    SSE, the data may not have k clear clusters at all.
    """,
)
