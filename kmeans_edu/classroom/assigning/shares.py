"""The share of its points that a known mistake earns, before an instructor has had their say."""

from kmeans_edu.course.checker.likely_cause import AWKWARD
from kmeans_edu.course.exercise import PLUS, Exercise

HELPER = "a wrong helper that has no points"
GENERAL = {
    AWKWARD: 0.75,
    "changes its input": 0.75,
    "floats for labels": 0.75,
    "ignores rng": 0.75,
    HELPER: 0.5,
}


def usual_shares(exercise: Exercise) -> dict[str, float]:
    """For its own known mistakes."""
    mistakes = getattr(exercise.posed(), "mistakes", ())
    return {each.name: each.share for each in mistakes if PLUS not in each.name}
