from kmeans_edu.course.exercise import Written

too_big_to_load = Written(
    name="too_big_to_load",
    title="Too big to load",
    question="""
    You must put 2 billion rows of 50 features into 100 clusters, on a laptop with 16 GB of memory.
    Each number takes 8 bytes. In a few sentences, say what stands in the way, with a figure.
    Describe one exact and one approximate way to do it, and say which you would try first.
    """,
    rubric=[
        "Works out that the data takes about 800 GB, or a round about 10¹³ steps.",
        "Gives an exact way: read chunks, keep sums and counts, and divide once a round.",
        "Gives an approximate way, mini-batches or a random sample, and what it gives up.",
        "Chooses one, with a reason or a way to check the result.",
    ],
    hints=[
        "How many bytes does X take? How many do the centres, the sums and the counts take?",
        "Does a round need all the rows at once? Do good centres need all the rows at all?",
    ],
    answer="""
    The data takes 2 billion x 50 x 8 bytes, which is 800 GB, and one round is 10^13 steps. For an
    exact run I would read the file a chunk at a time, add each chunk into 100 sums and counts, and
    divide at the end of the round. That needs little memory, but reads 800 GB every round.
    Mini-batches, or a random sample of a million rows, read a tiny part of that, at the price of a
    slightly higher SSE and perhaps a missed rare group. I would try the sample first, drawn from
    the whole file in case it is sorted. If a second sample gives a similar SSE with those centres,
    one last pass can label every row.
    """,
)
