from kmeans_edu.course.exercise import Written

which_relative = Written(
    name="which_relative",
    title="Choose a relative",
    question="""
    A library has 3,000 recipes, and a table of how different any two are, judged by their
    ingredients. A few recipes are very odd. It wants 12 groups, each with one recipe to print as
    its example. Which method would you use, and why not the others? What would change with 3
    million recipes?
    """,
    rubric=[
        "Chooses k-medoids, because each centre is a real recipe.",
        "Says that k-means, bisecting and ISODATA need means, which a table of distances does "
        "not give.",
        "Says that plain distances give the odd recipes less pull than squared ones do.",
        "Says that the table grows as n squared, and offers a way round, such as fitting a sample.",
    ],
    hints=[
        "What would the mean of two recipes be? What does each method need as its input?",
        "How many numbers are in the table for 3,000 recipes, and for 3 million?",
    ],
    answer="""
    I would use k-medoids. Each medoid is a real recipe, so it can be printed, and the search needs
    only the table that we have. k-means, bisecting and ISODATA all take means, and a table of
    differences gives no coordinates to average. Adding plain distances also gives the odd recipes
    less pull than squares would. For 3,000 recipes the table has 9 million entries, which is easy.
    For 3 million it would have 9 million million, so I would find medoids in a few random samples,
    keep the best set, and give every other recipe to the nearest of those 12.
    """,
)
