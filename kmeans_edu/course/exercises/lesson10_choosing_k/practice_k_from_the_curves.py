import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, redrawn, require, words
from kmeans_edu.course.wording import listed
from kmeans_edu.views.scene import Scene, chart

KS = range(1, 9)
SPOTS = [(x, y) for x in (0, 10, 20) for y in (0, 10, 20)]


def curves(X):
    """For each k, the SSE and the labels. Each fit adds the worst-served point to the last one."""
    fits = [km.plain.lloyd(X, X[:1])]
    for _ in KS[1:]:
        worst = km.plain.squared_errors(X, fits[-1].centers, fits[-1].labels).argmax()
        fits.append(km.plain.lloyd(X, np.vstack([fits[-1].centers, X[worst]])))
    return np.array([fit.sse for fit in fits]), [fit.labels for fit in fits]


def scores(X, noise):
    """The gap for every k, from 0 at k = 1, and the silhouette from k = 2."""
    (sse, labellings), (chance, _) = curves(X), curves(noise)
    gaps = np.log(chance / chance[0]) - np.log(sse / sse[0])
    return gaps, np.array([km.plain.silhouette_samples(X, each).mean() for each in labellings[1:]])


def numbers(dice):
    k = dice.integer(1, 6)

    def sample():
        X = dice.uniform(0, 20, (90, 2))
        if k > 1:
            middles = np.array(dice.sample(SPOTS, k)) + dice.uniform(-1, 1, (k, 2))
            X = middles[np.arange(90) % k] + dice.normal((90, 2))
        X = X.round(3)
        noise = (dice.uniform(0, 1, (90, 2)) * np.ptp(X, axis=0)).round(3)
        gaps, silhouettes = scores(X, noise)
        require((np.diff(gaps[:k]) > 0.03).all() and gaps[k:].max() < gaps[k - 1] + 0.1)
        if k == 1:
            require(np.abs(gaps).max() < 0.15)
        else:
            require(gaps[k - 1] > gaps[k - 2] + 0.3 and silhouettes.argmax() == k - 2)
        return {"X": X, "noise": noise}

    return redrawn(sample)


@question_exercise(
    title="What k do the curves support?",
    numbers=numbers,
    hints=[
        "Start with the gap. Does the data ever become much tighter than noise?",
        "If it does, find where the gap stops opening, and see whether the silhouette agrees. If "
        "not, remember what a silhouette can never say.",
    ],
)
def k_from_the_curves(X, noise):
    gaps, silhouettes = scores(X, noise)
    peak = silhouettes.argmax() + 2
    if gaps.max() < 0.15:
        k = 1
        steps = f"""
        1. The gap stays near 0. At no k is the data much tighter than even noise.
        2. The silhouette is highest at {peak}, but it always has a highest point, and does not
           exist for one cluster. Even noise scores about as well.
        3. So there is no evidence of groups, and the answer is **1**.
        """
        slip = Mistake(
            "the silhouette of noise",
            peak,
            "That is where the silhouette is highest, but it must be highest somewhere. What does "
            "the gap say?",
        )
    else:
        k = peak
        steps = f"""
        1. The gap opens until k = {k}, where it is {gaps[k - 1]:.1f}: far tighter than noise.
        2. After that it stops rising, so more centres gain no more than they would in noise.
        3. The silhouette agrees, with its peak of {silhouettes.max():.2f}. So k is **{k}**.
        """
        slip = Mistake(
            "before the last rise",
            k - 1,
            "The gap still opens a good deal after that k, so the next centre finds something.",
        )
    axes = {"xlabel": "k", "xticks": KS, "xlim": (0.5, 8.5)}
    left = chart(ylabel="gap", ylim=(-0.5, max(gaps.max(), 2) + 0.3), **axes)
    right = chart(ylabel="mean silhouette", ylim=(0, 1), **axes)
    return Problem(
        text="""
        Someone has clustered 90 points with every k from 1 to 8, and sends you only these two
        curves. What k do they support? Answer 1 if they give no evidence of groups.
        """,
        figure=Scene(
            left.rule(y=0, color="muted").line(KS, gaps, dots=True),
            right.line(KS[1:], silhouettes, 1, dots=True),
        ),
        alt=f"For k from 1 to 8, the gap is {listed(words(gap, 1) for gap in gaps)}. For k from 2 "
        f"to 8, the mean silhouette is {listed(words(s, 2) for s in silhouettes)}.",
        answer=k,
        worked=steps,
        mistakes=[slip],
    )
