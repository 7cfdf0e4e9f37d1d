"""Every exercise starts unsolved, can be solved, and tells right from wrong."""

from functools import cache

import pytest

from kmeans_edu import check
from kmeans_edu.course import judging
from kmeans_edu.course.catalog import lessons
from kmeans_edu.course.cells import lesson_notebook
from kmeans_edu.course.checker import likely_cause, trial
from kmeans_edu.course.exercise import Choice, Function, Value, Written
from kmeans_edu.course.judging import judge
from kmeans_edu.course.workspace.originals import ROOT
from tests.course.course_files import (
    EVERY_EXERCISE,
    EVERY_FUNCTION,
    ids,
    read,
    run_all,
    trial_answers,
)

each_lesson = pytest.mark.parametrize("lesson", lessons())
each_exercise = pytest.mark.parametrize("lesson, exercise", EVERY_EXERCISE, ids=ids(EVERY_EXERCISE))
each_function = pytest.mark.parametrize("lesson, exercise", EVERY_FUNCTION, ids=ids(EVERY_FUNCTION))


@pytest.fixture(scope="module", autouse=True)
def remembered():
    """Each exercise is judged many times, so work out its inputs and known results just once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Function, "inputs", cache(Function.inputs))
        patch.setattr(judging, "_expected", cache(judging._expected))
        patch.setattr(likely_cause, "outcome", cache(trial.outcome))
        yield


@pytest.mark.parametrize("folder", ["notebooks", "exercises", "solutions"])
def test_every_notebook_is_in_the_catalog(folder):
    assert {path.stem for path in (ROOT / folder).glob("*.ipynb")} >= set(lessons())
    numbered = {path.stem for path in (ROOT / folder).glob("[0-9]*.ipynb")}
    assert numbered - {"00_welcome"} == set(lessons())


@each_lesson
@pytest.mark.parametrize("folder", ["exercises", "solutions"])
def test_the_generated_notebooks_are_up_to_date(folder, lesson):
    stored, fresh = read(folder, lesson), lesson_notebook(lesson, solved=folder == "solutions")
    stale = f"Run: python -m kmeans_edu.course.build exercises {lesson[:2]}"
    assert [c.source for c in stored.cells] == [c.source for c in fresh.cells], stale


@each_lesson
def test_a_lesson_has_a_range_of_exercises(lesson):
    kinds = [type(exercise) for exercise in lessons()[lesson]]
    assert len(kinds) - kinds.count(Written) >= 5
    assert kinds.count(Function) >= (2 if lesson < "02" else 3)
    assert kinds.count(Written) == 1


def checked(lesson):
    return [exercise.name for exercise in lessons()[lesson] if not isinstance(exercise, Written)]


@each_lesson
def test_every_stub_is_not_attempted(lesson):
    _, verdicts = run_all("exercises", lesson)
    expected = [(name, "not attempted") for name in checked(lesson)]
    assert [(verdict.name, verdict.status) for verdict in verdicts] == expected


@each_lesson
def test_every_solution_passes(lesson):
    _, verdicts = run_all("solutions", lesson)
    assert [verdict.name for verdict in verdicts] == checked(lesson)
    assert [verdict.message for verdict in verdicts if not verdict.passed] == []


@each_exercise
def test_it_has_its_prose(lesson, exercise):
    assert exercise.question
    assert exercise.answer if isinstance(exercise, Written) else exercise.explanation
    assert 2 <= len(set(exercise.hints)) <= 3


@each_exercise
def test_known_mistakes_are_named(lesson, exercise):
    if isinstance(exercise, Choice):
        assert len(exercise.explanations) > max(2, len(exercise.right))
        for letter in set(exercise.explanations) - set(exercise.right):
            verdict = check(exercise.name, letter)
            assert not verdict.passed
            assert exercise.explanations[letter] in verdict.message
    elif isinstance(exercise, Written):
        assert len(exercise.rubric) >= 3
    else:
        assert len(exercise.mistakes) >= (3 if isinstance(exercise, Function) else 1)
        for mistake in exercise.mistakes:
            lazy = isinstance(exercise, Value) and callable(mistake.answer)
            verdict = check(exercise.name, mistake.answer() if lazy else mistake.answer)
            assert (verdict.status, verdict.diagnosis) == ("wrong", mistake.diagnosis), mistake.name


@each_function
def test_other_right_answers_pass_on_any_seed(lesson, exercise):
    solved = run_all("solutions", lesson)[0][exercise.name]
    answers = trial_answers(lesson, "RIGHT").get(exercise.name, [solved])
    for seed, answer in enumerate(answers, 1):
        for verdict in (check(exercise.name, answer), judge(exercise, answer, seed)):
            assert verdict.passed, f"{answer.__name__}: {verdict.message}"


@each_function
def test_other_wrong_answers_fail_on_any_seed(lesson, exercise):
    answers = trial_answers(lesson, "WRONG").get(exercise.name, [])
    for seed, answer in enumerate(answers):
        verdict = judge(exercise, answer, seed)
        assert verdict.status == "wrong", answer.__name__
        assert verdict.mistake != "calls the library", answer.__name__
        if answer is answers[0]:
            assert "not right yet" in verdict._repr_html_()
        elif verdict.picture:
            verdict.picture()  # Drawn, but spared the slow making of a PNG.


@each_lesson
def test_trial_answers_belong_to_its_exercises(lesson):
    for table in ("RIGHT", "WRONG", "EQUIVALENT"):
        assert trial_answers(lesson, table).keys() <= {each.name for each in lessons()[lesson]}
