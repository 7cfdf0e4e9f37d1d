from kmeans_edu.course.exercise import Written

delivery_stops = Written(
    name="delivery_stops",
    title="Two jobs for a courier",
    question="""
    A courier has the map positions of 20,000 deliveries, in a dense city and the thinly settled
    country round it. They want (1) sites for 6 depots, so that every address has one nearby, and
    (2) to find the busy shopping streets. Choose k-means or DBSCAN for each job, give your reasons,
    and name one thing that could go wrong.
    """,
    rubric=[
        "Chooses k-means for the depots: k is given, centres are wanted, or all must be served.",
        "Chooses DBSCAN for the streets: they are long and thin, their number is unknown, or most "
        "addresses belong to none.",
        "Names a real risk, such as one eps for both city and country, or remote addresses "
        "pulling a centre.",
    ],
    hints=[
        "For each job: is the number of groups known? May a point belong to none? Is a centre "
        "needed?",
        "What did the lesson's tight and loose clusters do to DBSCAN?",
    ],
    answer="""
    For the depots I would use k-means. The number is given, every address must be served, and the
    centres are the sites, so it does not matter whether the addresses form natural groups. For the
    streets I would use DBSCAN. They are long and bent, we do not know how many there are, and most
    addresses are on none of them and should be noise. The risk is that one eps cannot suit both
    places: a radius that separates city streets will miss a village high street, so I would run
    the city and the country separately, with a k-distance plot for each.
    """,
)
