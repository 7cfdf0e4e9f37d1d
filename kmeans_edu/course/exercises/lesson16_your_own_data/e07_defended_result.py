import kmeans_edu as km
from kmeans_edu.course.exercise import Written


def wine_table():
    wines = km.datasets.wines()
    return wines


defended_result = Written(
    name="defended_result",
    title="Defend a result",
    question="""
    Cluster a table of your own, and write the result up in one paragraph. Cover your question, what
    you did to the data, why this k, the clusters in their original units, a test that could have
    gone against you, and the limits. "There are no clusters" can earn full marks.

    Add cells here for your working. A file that you put beside the lesson is at
    `"../notebooks/my runs.xlsx"` from this notebook. Put every number that matters in the
    paragraph, so that it can be read without the file.

    If you have no table to hand, use `wines`: 13 chemical measurements of 178 Italian wines. Its
    column `target` says which of three grape varieties each was made from. (The data is by M.
    Forina and colleagues, from the UCI Machine Learning Repository, CC BY 4.0.)
    """,
    setup=wine_table,
    needs="pandas",
    rubric=[
        "Says what a row is, and what the writer wanted to learn.",
        "Says which columns were used and why, and what was dropped, filled, logged or scaled.",
        "Gives the evidence or the purpose behind k, or behind finding no clusters, and "
        "mentions any criterion that disagreed.",
        "Gives each cluster's size and typical values in the original units, or the whole "
        "table's if it has no clusters.",
        "Reports a sensitivity check or a held-out column, whichever way it came out, and does "
        "not take a held-out column as proof that the groups are distinct.",
        "Says what the result does not show.",
    ],
    hints=[
        "Follow the paragraph on the penguins in the lesson, a sentence or two for each point.",
        "`km.report` gives the treatment of the columns, the reason for k and the profiles. For "
        "the test, use your `agreement_without`, or cross the labels with a column you ignored.",
    ],
    answer="""
    Each row is a wine, and I asked whether the wines fall into chemical styles. I used all 13
    measurements, standardised because their units differ, and held out the grape variety. There
    were no gaps, and I dropped no rows. The points thin out between three groups, so I chose k = 3,
    though it is a close call with 2. The silhouette peaks there too, at a modest 0.28. The gap
    jumps at 3, but is higher still at larger k. By their medians, 65 wines are light and pale
    (12.2% alcohol, colour 2.9), 62 are strong and rich in flavanoids (13.7%, flavanoids 3.0), and
    51 are dark and poor in them (colour 7.3, flavanoids 0.7). Leaving out any one measurement kept
    the adjusted Rand index at 0.8 or more. The clusters match the held-out varieties for 97% of the
    wines, which shows that the cut means something, though it does not show that the groups are
    distinct. The styles touch, so a wine near a border could go either way. The wines all come from
    one region, and nothing here says which tastes best.
    """,
    explanation="""
    **Where its figures come from.**

    ```{code-cell}
    cellar = km.cluster_table(wines, ignore=["target"])
    silhouettes = cellar.choice.table.silhouette.loc[2:4]
    print(f"k = {cellar.k}, silhouettes:", silhouettes.round(2).tolist())
    print("gaps from k = 2:", cellar.choice.table.gap.loc[2:].round(2).tolist())
    print("lowest agreement:", round(min(agreement_without(cellar.prepared.X, cellar.k)), 2))
    print("matched with the varieties:", round(km.matched_accuracy(wines.target, cellar.labels), 2))
    cellar.profiles[["rows", "alcohol", "color_intensity", "flavanoids"]].round(1)
    ```
    """,
)
