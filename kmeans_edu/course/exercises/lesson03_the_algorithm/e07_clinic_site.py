from kmeans_edu.course.exercise import Written

clinic_site = Written(
    name="clinic_site",
    title="Where does the clinic go?",
    question="""
    Nine homes stand together in a village, and a tenth is 20 km away. A planner uses k-means with
    k = 1 to site a clinic. In a few sentences: where does it go, and is that the right place?
    """,
    rubric=[
        "Says that it goes to the mean, about 2 km from the village towards the far home.",
        "Says that the total travel would be less in the village: k-means minimises squares.",
        "Makes a judgement that depends on the aim: least total travel, or sparing the farthest.",
    ],
    hints=[
        "Put the nine at 0 and the tenth at 20. What is the mean?",
        "Add up the ten journeys for a clinic at the mean, and for one at 0. Who gains, who loses?",
    ],
    answer="""
    It goes to the mean, 2 km out of the village towards the far home. The ten journeys then add
    up to 9 x 2 + 18 = 36 km, where a clinic in the village would need only 20. k-means accepts
    that because it minimises squared distances, and so works hard to shorten the longest one.
    If the aim is the least travel, the village is the right place. If the aim is that nobody
    is too far from help, leaning towards the far home is sensible, and 2 km may not be enough.
    """,
)
