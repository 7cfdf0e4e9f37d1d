"""Every question that can be drawn is sound, over many seeds. QUESTION_SEEDS=500 tries more."""

import os
import re
from collections import Counter
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

import kmeans_edu as km
from kmeans_edu.course import catalog
from kmeans_edu.course.exercise import Choice
from tests.course.course_files import trial_answers
from tests.course.pin_questions import PINS, pin

SEEDS = range(int(os.environ.get("QUESTION_SEEDS", "60")))
LUCK = 0.42  # The largest share of draws that an answer given without thought may pass.

each_question = pytest.mark.parametrize("name", km.questions())


@cache
def draws(name):
    return [km.question(name, seed) for seed in [None, *SEEDS]]


@each_question
def test_the_answer_agrees_with_an_independent_computation(name):
    solve = trial_answers(catalog.lesson_of(name), "INDEPENDENT")[name]
    for drawn in draws(name):
        assert drawn.check(drawn.answer).passed, drawn.text
        assert drawn.check(solve(**drawn.numbers)).passed, drawn.text


@each_question
def test_the_working_reaches_the_answer(name):
    """Its result stands in bold, and is near enough to pass."""
    for drawn in draws(name):
        bold = " ".join(re.findall(r"\*\*(.+?)\*\*", drawn.worked, re.S)).replace("−", "-")
        if isinstance(drawn.answer, str):
            parts = drawn.answer if isinstance(drawn.exercise, Choice) else [drawn.answer]
            assert all(re.search(rf"\b{re.escape(part)}\b", bold) for part in parts), drawn.worked
            continue
        found = [float(n.replace(",", "")) for n in re.findall(r"-?\d+(?:,\d{3})*(?:\.\d+)?", bold)]
        for number in np.ravel(drawn.answer):
            assert np.isclose(found, number, atol=drawn.problem.tolerance + 1e-9).any(), (
                drawn.worked
            )


@each_question
def test_each_mistake_gets_its_own_diagnosis(name):
    for drawn in draws(name):
        problem = drawn.problem
        wrong = [(mistake.answer, mistake.diagnosis) for mistake in problem.mistakes]
        if isinstance(drawn.exercise, Choice):
            wrong = [
                row for row in drawn.exercise.explanations.items() if row[0] not in drawn.answer
            ]
        assert wrong
        for answer, diagnosis in wrong:
            verdict = drawn.check(answer)
            assert verdict.status == "wrong"
            assert diagnosis in verdict.message


@each_question
def test_a_neighbours_answer_or_a_constant_guess_seldom_passes(name):
    drawn = draws(name)
    assert np.mean([a.check(b.answer).passed for a, b in pairwise(drawn)]) <= LUCK
    for guess in {repr(each.answer): each.answer for each in drawn[:12]}.values():
        assert np.mean([each.check(guess).passed for each in drawn]) <= LUCK, guess


@each_question
def test_no_option_is_right_so_often_that_it_could_be_learned(name):
    """Shuffling the letters would not hide it."""
    right = Counter(
        text
        for drawn in draws(name)
        for letter, (text, _) in zip("abcdef", drawn.problem.options)
        if letter in drawn.answer
    )
    assert max(right.values(), default=0) <= LUCK * len(draws(name))


@each_question
def test_the_code_in_its_working_finds_the_answer_from_the_data(name):
    for drawn in draws(name)[: len(SEEDS) // 4]:
        blocks = re.findall(r"```python\n(.*?)```", drawn.worked, re.S)
        assert len(blocks) == bool(drawn.data)
        for code in blocks:
            exec(code, variables := {"np": np, "km": km, **drawn.data})
            assert drawn.check(variables["answer"]).passed


@each_question
def test_it_reads_cleanly(name):
    assert 2 <= len(set(catalog.find(name).hints)) <= 3
    for drawn in draws(name):
        diagnoses = [mistake.diagnosis for mistake in drawn.problem.mistakes]
        prose = " ".join([drawn.text, drawn.worked, drawn.problem.alt, *diagnoses])
        assert not re.search(r"np\.(int|float)\d|\d\.\d{8}|\bnan\b", prose), prose
        for paragraph in f"{drawn.text}\n\n{drawn.worked}".split("\n\n"):
            # A line that happens to begin with a number and a full stop would start a list.
            steps = re.findall(r"^ *\d+\.(?=\s|$)", paragraph, re.M)
            assert steps == [f"{i}." for i in range(1, len(steps) + 1)], paragraph
        assert bool(drawn.figure) == bool(drawn.problem.alt)
    if (first := draws(name)[0]).figure:
        assert first.picture.alt == first.problem.alt


@each_question
def test_its_draws_are_those_that_were_pinned(name):
    path = PINS / f"{name}.txt"
    assert path.exists(), "Run: python -m tests.course.pin_questions"
    assert pin(name) == path.read_text(encoding="utf-8")


def test_every_pin_and_practice_file_is_a_questions():
    practice = catalog.every_file().keys() - catalog.files().keys()
    assert {path.stem for path in PINS.iterdir()} | practice <= set(km.questions())
