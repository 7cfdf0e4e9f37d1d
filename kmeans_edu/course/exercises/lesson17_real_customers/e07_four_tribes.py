from kmeans_edu.course.exercise import Written

four_tribes = Written(
    name="four_tribes",
    title="The slide",
    question="""
    A colleague turns the lesson's result into a slide: "Machine learning has discovered four tribes
    of shopper. Big-shop families are our best predictor of future revenue." In a few sentences, say
    what is wrong with it, and what can honestly be claimed.
    """,
    rubric=[
        "Says that the segments are slices of one crowd: the silhouette is about that of a cloud.",
        "Says that big shoppers are no likelier to have children, so 'families' is unsupported.",
        "Says that past spend foretells future spend better than the segments do.",
        "Gives a claim that holds, such as that most stay in their segment for six months.",
    ],
    hints=[
        "The slide makes three claims: tribes, families and prediction. Which test bears on each?",
        "Then look for a test that the segments passed.",
    ],
    answer="""
    No tribes were discovered. The households score about the same silhouette as one shapeless
    cloud, so we chose both the number four and the borders. Nor are big shoppers families: about a
    third have children, as in every segment. And simply sorting by past spend foretells later spend
    better. We can say that the slices describe lasting habits, since over 60% of households stay
    in theirs for six months where chance would keep a quarter, and that big shoppers tend to have
    higher incomes, among those whose income we know.
    """,
)
