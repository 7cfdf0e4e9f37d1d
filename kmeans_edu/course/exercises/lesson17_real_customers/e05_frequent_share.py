import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Mistake, value_exercise


def first_half():
    baskets = km.datasets.grocer_baskets()
    early = baskets[baskets.date < "2017-07-01"]
    return early


@value_exercise(
    title="Your own pipeline",
    needs="scikit-learn",
    setup=first_half,
    tolerance=0.01,
    mistakes=[
        Mistake("no logs", 0.07, "That is the share without logs. Take them before scaling."),
        Mistake("everyone", 0.42, "That keeps the households with fewer than six trips."),
        Mistake("not scaled", 0.38, "That is the share with logs alone. Standardise them too."),
    ],
    hints=[
        "`early.groupby('household').spend.agg(['size', 'mean'])` has both features.",
        "Keep the rows with a size of 6 or more. Then chain `FunctionTransformer(np.log)`, "
        "`StandardScaler()` and `KMeans(3, n_init=20)`.",
        "The frequent segment is the one whose centre is largest in the first feature.",
    ],
    explanation="""
    **Why.** Both columns get a log, so no `ColumnTransformer` is needed. This is a different share
    from the lesson's 520 of 2,023. Neither is *the* number of frequent customers: in one crowd,
    the size of a slice depends on how many you cut, and along what.
    """,
)
def frequent_share(early):
    """
    The manager can now run only three campaigns, and cares only about the number of trips and the
    average basket. From `early`, make those two features for the households with at least six
    trips. Take logs, standardise, and fit three clusters with at least 20 starts.

    What share of those households is in the segment that comes most often? Give two places.
    """
    from sklearn.cluster import KMeans
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import FunctionTransformer, StandardScaler

    X = early.groupby("household").spend.agg(["size", "mean"]).query("size >= 6")
    steps = FunctionTransformer(np.log), StandardScaler(), KMeans(3, n_init=20, random_state=0)
    model = make_pipeline(*steps).fit(X)
    frequent = model[-1].cluster_centers_[:, 0].argmax()
    return round(float(np.mean(model.predict(X) == frequent)), 2)
