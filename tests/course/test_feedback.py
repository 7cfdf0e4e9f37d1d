"""What a learner is told is true: the examples in the statements, and the diagnoses."""

import re

import numpy as np
import pytest

from kmeans_edu import check
from kmeans_edu.course.catalog import lessons
from kmeans_edu.course.checker.trial import plain
from kmeans_edu.course.checker.truncation import is_truncated
from kmeans_edu.course.comparing import same
from tests.course.course_files import EVERY_FUNCTION, ids, run_all, trial_answers

DIAGNOSED = [row for lesson in lessons() for row in trial_answers(lesson, "DIAGNOSED")]


@pytest.mark.parametrize("lesson, exercise", EVERY_FUNCTION, ids=ids(EVERY_FUNCTION))
def test_an_example_can_be_pasted_and_gives_what_it_says(lesson, exercise):
    variables, _ = run_all("solutions", lesson)
    call = rf"`({exercise.name}\((?:np\.|km\.|four|six|[\[\d])[^`]*)`"
    promise = r"(?: (?:is|(?:should )?gives?) (about )?`(.*?)`)?"
    [(code, about, promised)] = re.findall(call + promise, " ".join(exercise.question.split()))
    got = plain(eval(code, dict(variables)))
    if promised:
        same(got, eval(promised), tolerance=0.005 if about else 0)


@pytest.mark.parametrize("name, answer, words", DIAGNOSED, ids=[row[2] for row in DIAGNOSED])
def test_a_learners_answer_gets_its_diagnosis(name, answer, words):
    verdict = check(name, answer)
    assert words in f"{verdict.headline} {verdict.diagnosis}"


def test_only_integers_cut_from_the_right_values_are_truncated():
    right = np.array([1.7, -0.4, 3.0])
    assert is_truncated([1, 0, 3], right)
    assert is_truncated([1, 0, 2], right)  # 3 may have been worked out as 2.999...
    for other in ([2, 0, 3], [1.0, 0.0, 3.0], [1, 0], [[1], [0, 3]], "text", None):
        assert not is_truncated(other, right)
    assert not is_truncated([1, 2], [1.0, 2.0])
