from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Floats, Rng


def gap_cases(rng: Rng) -> Iterator[Case]:
    yield Case(sse=np.array([100.0, 10]), noise_sse=np.array([[100.0, 20], [100, 80]]))
    for sets, count in [(2, 3), (3, 2), (3, 3), (4, 4), (3, 5), (5, 4), (10, 8)]:
        noise = rng.integers(200, 900, (sets, count)) // np.arange(1, count + 1)
        sse = rng.integers(300, 900, count) // np.arange(1, count + 1) ** 2
        yield Case(sse=sse.astype(float), noise_sse=noise.astype(float))
    yield Case("very small values", sse=sse * 1e-12, noise_sse=noise * 1e-12)
    yield Case("data that is looser than noise", sse=sse * 50.0, noise_sse=noise * 1.0)
    yield Case("a single set of noise", sse=sse * 1.0, noise_sse=noise[:1] * 1.0)


@naming_truncation
@function_exercise(
    title="The gap",
    cases=gap_cases,
    hints=[
        "`np.log` works on a whole array. Take the logs first, and average afterwards.",
        "You want one average for each k, so the axis to use up is the one that runs over the "
        "sets of noise.",
    ],
    explanation="""
    **Why it works.** `axis=0` averages down the sets of noise, and leaves a number for each k. A
    difference of logs is the log of a ratio, so the units cancel. In the example the noise does 2
    and 8 times worse than the data, the mean of those logs is the log of 4, and that is 1.386.
    """,
)
def gap_curve(sse, noise_sse):
    """
    Write `gap_curve(sse, noise_sse)`. `sse` has shape (c,), and holds the data's SSE for c values
    of k. `noise_sse` has shape (r, c): each row holds the SSEs of one set of noise, for the same
    values of k. All are above 0. Return the c gaps: for each k, the mean of the logs of the noise's
    SSEs, minus the log of the data's. Use the natural logarithm.

    For example, `gap_curve(np.array([100, 10]), np.array([[100, 20], [100, 80]]))` gives about
    `[0, 1.386]`.
    """
    return np.log(noise_sse).mean(axis=0) - np.log(sse)


@gap_curve.mistake("This is the log of the mean. The gap uses the mean of the logs.", share=0.5)
def log_of_the_mean(sse: Floats, noise_sse: Floats) -> Any:
    return np.log(noise_sse.mean(axis=0) / sse)


@gap_curve.mistake(
    "The signs are reversed. Data that is tighter than noise has a positive gap.", share=0.75
)
def wrong_sign(sse: Floats, noise_sse: Floats) -> Any:
    return -gap_curve(sse, noise_sse)


@gap_curve.mistake(
    "There are no logs, so the gap depends on the units, and shrinks with the SSE.", share=0.25
)
def no_logs(sse: Floats, noise_sse: Floats) -> Any:
    return noise_sse.mean(axis=0) - sse


@gap_curve.mistake("These use logs to base 10. Use the natural logarithm, `np.log`.", share=0.75)
def base_ten(sse: Floats, noise_sse: Floats) -> Any:
    return gap_curve(sse, noise_sse) / np.log(10)


@gap_curve.mistake(
    "This is log(1 + SSE), which depends on the units. Use the plain `np.log`.", share=0.75
)
def log_of_one_more(sse: Floats, noise_sse: Floats) -> Any:
    return gap_curve(sse + 1, noise_sse + 1)


@gap_curve.mistake(
    "The noise is averaged over every k at once. Each k needs its own average.", share=0.5
)
def no_axis(sse: Floats, noise_sse: Floats) -> Any:
    return np.log(noise_sse).mean() - np.log(sse)


@gap_curve.mistake(
    "This averages along each row, over the values of k. Use the other axis.", share=0.25
)
def wrong_axis(sse: Floats, noise_sse: Floats) -> Any:
    return np.log(noise_sse).mean(axis=1) - np.log(sse)
