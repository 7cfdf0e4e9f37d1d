import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Mistake, value_exercise

from .e01_elbow_k import elbow_k


def penguin_curve():
    birds = km.prepare(km.datasets.points("penguins", ["bill_length_mm", "flipper_length_mm"])).X
    ks = np.arange(1, 21)
    sse = np.array([km.kmeans(birds, k).sse for k in ks])
    return ks, sse


@value_exercise(
    title="The elbow moves",
    setup=penguin_curve,
    praise="The birds stayed the same, and the elbow moved.",
    mistakes=[
        Mistake(
            "positions",
            [1, 2, 3],
            "These are positions in the array. Each elbow should be the k at that position.",
        ),
        Mistake(
            "one range",
            [4, 4, 4],
            "You used the whole curve each time. Cut both arrays short, so that the chord ends "
            "at the last k of that range.",
        ),
    ],
    hints=[
        "`ks[:6]` and `sse[:6]` are the curve from k = 1 to k = 6.",
        "Call your `elbow_k` three times, on the first 6, 12 and 20 entries of both arrays.",
    ],
    explanation="""
    ```{code-cell}
    km.plot.panels(
        *[km.plot.elbow(ks[:last], sse[:last], title=f"k up to {last}") for last in (6, 12, 20)],
        alt="One SSE curve cut at three lengths. The chord is farthest from it at 2, 3 and 4.",
    )
    ```

    **What to see.** A longer range gives a flatter chord, and the deepest point slides to the
    right. The person who reports 3 has matched the number of species, and was lucky in where they
    stopped. A silhouette or a gap for k = 3 is the same whatever else you try.
    """,
)
def moving_elbow(ks, sse):
    """
    Here is the SSE of the standardised penguins for every k from 1 to 20. Three people look for its
    elbow. One tried k from 1 to 6, one from 1 to 12, and one from 1 to 20. Use your `elbow_k` to
    find what each reports, and give a list of three numbers in that order.
    """
    return [elbow_k(ks[:last], sse[:last]) for last in (6, 12, 20)]
