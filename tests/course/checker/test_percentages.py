import pytest

from kmeans_edu.course import catalog
from kmeans_edu.course.exercise import Value
from kmeans_edu.course.judging import judge


def verdict(right, given):
    exercise = Value(name="share", hints=[], answer=right, tolerance=0.006)
    return judge(exercise, given)


@pytest.mark.parametrize(
    ("right", "given"),
    [(0.475, 47.5), (1 / 3, 33), ([4, 0.75], [4, 75]), ([0, 0.25, 0.75], [0, 25, 75])],
)
def test_a_percentage_for_a_share_is_named_and_earns_nothing(right, given):
    found = verdict(right, given)
    assert (found.status, found.slips) == ("wrong", ())
    assert "percentage" in found.diagnosis


@pytest.mark.parametrize(
    ("right", "given"),
    [
        (0.475, 60),
        (4, 400),
        (0.004, 0.5),
        ([4, 0.75], [400, 75]),
        ([0.5, 0.5], 50),
        ([0.5, 0.5], [[50], [50, 50]]),
        (0.5, "no idea"),
        pytest.param(0.5, 10**400, id="huge"),
        ("left", "right"),
    ],
)
def test_other_wrong_answers_are_not_called_percentages(right, given):
    found = verdict(right, given)
    assert found.status == "wrong"
    assert "percentage" not in found.diagnosis


@pytest.mark.parametrize(("name", "given"), [("frequent_share", 35), ("line_recall", [3, 50])])
def test_the_lessons_exercises_name_it(name, given):
    assert "percentage" in judge(catalog.find(name), given).diagnosis
