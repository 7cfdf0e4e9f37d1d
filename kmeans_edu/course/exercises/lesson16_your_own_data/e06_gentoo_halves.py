from typing import Any

import kmeans_edu as km
from kmeans_edu.course.exercise import Mistake, value_exercise

BODY = ["Culmen Length (mm)", "Culmen Depth (mm)", "Flipper Length (mm)", "Body Mass (g)"]


def gentoo_score(columns: list[str] | None = BODY, scaled: bool = True, score: Any = None) -> float:
    gentoos, _ = gentoo_bodies()
    X = km.prepare(gentoos, columns=columns).X if scaled else gentoos[columns]
    return (score or km.matched_accuracy)(gentoos.Sex, km.kmeans(X, 2).labels)


def gentoo_bodies():
    raw = km.read_table(km.datasets.penguins_raw_path())
    gentoos = raw[raw.Species.str.startswith("Gentoo")].dropna(subset="Sex")
    body = ["Culmen Length (mm)", "Culmen Depth (mm)", "Flipper Length (mm)", "Body Mass (g)"]
    return gentoos, body


@value_exercise(
    title="Inside a cluster",
    setup=gentoo_bodies,
    needs="pandas",
    tolerance=0.002,
    praise="Now read what `km.cluster_table` says about these birds when you do not give it k.",
    mistakes=[
        Mistake(
            "not standardised",
            lambda: gentoo_score(scaled=False),
            "This comes from the raw units, in which grams drown the rest. Standardise first.",
        ),
        Mistake(
            "sex among the features",
            lambda: gentoo_score([*BODY, "Sex"]),
            "`Sex` helped to make these clusters, so it is no witness. Use only `body`.",
        ),
        Mistake(
            "adjusted Rand",
            lambda: gentoo_score(score=km.adjusted_rand),
            "This is the adjusted Rand index. The question asks for matched accuracy.",
        ),
        Mistake(
            "one cluster",
            61 / 119,
            "This is the score of a single cluster, which is what the data suggests. Ask for two.",
        ),
    ],
    hints=[
        "`km.cluster_table` takes `k=` and `columns=`, and standardises the rows that it is given.",
        "Give `gentoos.Sex` and the result's `labels` to `km.matched_accuracy`.",
    ],
    explanation="""
    ```{code-cell}
    print(gentoo_halves, halves.verdict)
    km.plot.panels(
        km.plot.projection(halves.prepared.X, halves.labels, title="clusters"),
        km.plot.clusters(gentoos[body[2:]], gentoos.Sex, equal=False, title="sex"),
        alt="The Gentoos form one cloud, which k-means cuts in half. Males are mostly the heavier "
        "birds, with longer flippers.",
    )
    ```

    **What to see.** The halves match the sexes for 89% of the birds, where guessing the commoner
    sex gets about half. Yet the verdict is that k-means finds no clusters here. Both are right.
    Males are larger on the whole, but the sizes overlap and leave no gap, so k-means has cut one
    cloud into "larger" and "smaller". A held-out column shows that a cut means something, and no
    more: slices of one cloud differ in any column that is correlated with the features. It takes
    thin ground between the groups to show that they are distinct.
    """,
)
def gentoo_halves(gentoos, body):
    """
    The lesson found that the Gentoos form one body type. Is there anything inside it? `gentoos`
    holds the 119 whose sex was recorded.

    Cluster them into two on the four `body` columns, standardised among these birds alone. Hold out
    `Sex`. What is the matched accuracy of the clusters against `Sex`, to three decimal places? Use
    any `km.` functions.
    """
    halves = km.cluster_table(gentoos, k=2, columns=body)
    return round(km.matched_accuracy(gentoos.Sex, halves.labels), 3)
