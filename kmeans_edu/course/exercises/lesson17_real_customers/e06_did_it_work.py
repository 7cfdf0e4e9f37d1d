from kmeans_edu.course.exercise import Choice

did_it_work = Choice(
    name="did_it_work",
    title="Did the coupon work?",
    question="""
    A shop picks the segment that spent least from January to June, and sends all of it a coupon.
    From July to December its spend rises by 30%, while that of the other segments falls a little.
    What can the shop conclude?

    - **a.** The coupon raised the segment's spend by about 30%.
    - **b.** The coupon did even more than that, since the others fell.
    - **c.** Little: the lowest spenders of one period tend to rise in the next, coupon or not.
    - **d.** The segment was not a real cluster, since it changed.

    Give a letter in quotes, like `"z"`.
    """,
    right="c",
    explanations={
        "a": "That supposes that they would have stood still. Were those six months typical?",
        "b": "The other segments are no fair comparison: they were picked for being different.",
        "c": "Some were in it for an unusually quiet six months, and those drift back.",
        "d": "A change in spend does not show whether there is a gap round the segment.",
    },
    hints=[
        "Look at the lesson's table of moves. Where did the 'now and then' households go?",
        "What would you need to compare them with, to know what the coupon did?",
    ],
    explanation="""
    **Why.** Pick any group for being extreme, and you pick its luck along with its habits. The luck
    does not repeat, so it moves back towards the average. This is *regression to the mean*. Send
    the coupon to a random half of the segment, and the other half shows what would have happened.
    """,
)
