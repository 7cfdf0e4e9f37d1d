import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.course.wording import listed


def numbers(dice):
    x = sorted(dice.sample(range(25), 7))
    return {"clusters": [x[:2], x[2:5], x[5:]], "point": dice.pick([x[2], x[4]])}


def score(a, b):
    return (b - a) / max(a, b)


@question_exercise(
    title="A silhouette by hand",
    numbers=numbers,
    usual={"clusters": [[-2, 0], [8, 10, 12], [15, 19]], "point": 12},
    hints=[
        "a is the mean of two distances, from the point to each of its cluster-mates.",
        "Find its mean distance to the points of A, and then to those of C. b is the smaller.",
    ],
)
def silhouette_by_hand(clusters, point):
    to_a, own, to_c = (np.abs(np.subtract(cluster, point)) for cluster in clusters)
    mates, (near, far) = own[own > 0], sorted([to_a, to_c], key=np.mean)
    a, b = mates.mean(), near.mean()
    require(a % 1 == b % 1 == 0 and near.min() < far.min())
    first, second, third = ("{" + ", ".join(map(str, cluster)) + "}" for cluster in clusters)
    return Problem(
        text=f"""
        Seven points on a line are in three clusters: A is {first}, B is {second} and C is {third}.
        With a pencil, find the silhouette of the point at {point}, to two decimal places.
        """,
        answer=score(a, b),
        tolerance=0.006,
        worked=f"""
        1. Its cluster-mates are {listed(mates)} away, so a = {words(a)}.
        2. Its mean distance to A is ({to_a[0]} + {to_a[1]}) / 2 = {words(to_a.mean())}, and to C
           is ({to_c[0]} + {to_c[1]}) / 2 = {words(to_c.mean())}. Only the nearer rival matters, so
           b = {words(b)}.
        3. Then s = ({words(b)} − {words(a)}) / {words(max(a, b))} = **{words(score(a, b))}**.
        """,
        mistakes=[
            Mistake(
                "counted in its own a",
                score(own.mean(), b),
                "Your a is too small. It is the mean distance to the other points of the cluster: "
                "the point itself does not count, and neither does the centre.",
            ),
            Mistake(
                "b from all other points",
                score(a, (b + far.mean()) / 2),
                "Your b mixes both of the other clusters. Find a mean for each, and keep the "
                "smaller.",
            ),
            Mistake(
                "b from the farthest cluster",
                score(a, far.mean()),
                "b comes from the nearest other cluster.",
            ),
            Mistake(
                "b from one point",
                score(a, near.min()),
                "b is the mean distance to a whole cluster, not one point.",
            ),
            Mistake(
                "squared distances",
                score((mates**2).mean(), (near**2).mean()),
                "The silhouette uses plain distances, not squares.",
            ),
            Mistake("wrong sign", score(b, a), "The top of the fraction is b − a."),
            Mistake("not divided", b - a, "That is b − a. Divide it by the larger of the two."),
        ],
    )
