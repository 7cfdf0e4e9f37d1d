import re
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest

import kmeans_edu as km
from kmeans_edu.classroom.quizzes import canvas, moodle
from kmeans_edu.classroom.quizzes.item import inline
from kmeans_edu.classroom.quizzes.quiz import Quiz, chosen, pool
from kmeans_edu.course import catalog
from kmeans_edu.course.comparing import same
from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise
from tests.classroom.quizzes.importers import canvas_pools, moodle_pools

ASKED = {question.name: question for question in chosen(catalog.numbers(), for_platform=True)[0]}


def imported(question, versions=1):
    """Each version as we have it, beside the same as each platform has it."""
    quiz = Quiz("R&D <1/2>", "seed", [pool(question, "seed", versions)])
    [in_canvas] = canvas_pools(*canvas.files(quiz).values())
    [in_moodle] = moodle_pools(*moodle.files(quiz).values())
    ours = quiz.pools[0].items
    return [*zip(ours, in_canvas, strict=True), *zip(ours, in_moodle, strict=True)]


def typed(answer, tolerance):
    places = 2 if tolerance >= 0.005 else 4
    return [f"{number:.{places}f}" for number in np.ravel(answer)]


def words_of(html):
    return " ".join(html.split())


def test_nearly_every_question_that_needs_no_python_can_be_asked():
    by_hand = {name for name in km.questions() if not km.question(name).data}
    assert by_hand - ASKED.keys() <= {name for name in by_hand if km.question(name).problem.judge}
    assert ASKED.keys() <= by_hand


@pytest.mark.parametrize("name", ASKED)
def test_a_platform_marks_as_check_does_and_gives_the_diagnosis(name):
    for item, theirs in imported(ASKED[name], versions=1 if km.question(name).figure else 5):
        drawn, problem = item.drawn, item.drawn.problem
        assert theirs.images == ([drawn.picture.png.data] if drawn.figure else [])
        assert not re.search(r"&lt;/?[a-z]+[ &]|\*\*|\$", item.statement + item.working)
        if item.form == "choice":
            assert len({option.text for option in item.options}) == len(item.options)
            for option in item.options:
                marked = theirs.mark([option.letter])
                ours = drawn.check(option.letter if problem.options else eval(option.text))
                assert (marked.share == 1) == ours.passed
                assert option.feedback in marked.feedback and item.working in marked.feedback
            continue
        marked = theirs.mark(typed(drawn.answer, problem.tolerance))
        assert marked.share == 1 and item.working in marked.feedback
        assert theirs.mark(typed(np.add(drawn.answer, 2 * problem.tolerance + 1), 0)).share == 0
        for mistake in problem.mistakes:
            if np.shape(mistake.answer) == np.shape(drawn.answer):
                marked = theirs.mark([f"{x:.12g}" for x in np.ravel(mistake.answer)])
                assert marked.share < 1
                assert words_of(inline(mistake.diagnosis)) in words_of(marked.feedback)


def fixed(**parts):
    return question_exercise(numbers=lambda dice: {}, hints=[])(
        lambda: Problem(**{"text": "Well?", "worked": "So.", **parts})
    )


def test_a_tolerance_is_the_same_on_both_sides():
    for _, theirs in imported(fixed(answer=-1 / 3, tolerance=0.01)):
        shares = [theirs.mark([x]).share for x in ["-0.32", "-0.324", "-0.343", "-0.35", "0.33"]]
        assert shares == [0, 1, 1, 0, 0]


def test_every_box_has_its_share():
    question = fixed(text="Is {1:NUMERICAL:=9:0} [x]?", answer=[[1, 2], [3, 0.25]])
    for _, theirs in imported(question):
        assert theirs.mark(["1", "2.0", "3", ".25"]).share == 1
        assert theirs.mark(["2", "1", "3", "0.25"]).share == 0.5


def test_several_options_must_all_be_ticked():
    options = [(f"Option {x}", f"Why {x}") for x in "abcd"]
    for _, theirs in imported(fixed(answer="abd", options=options)):
        assert theirs.mark("abd").share == 1
        assert theirs.mark("abcd").share == 0 and "Why c" in theirs.mark("abcd").feedback


def test_maths_is_typeset_and_text_stays_text():
    for _, theirs in imported(fixed(text=r"<script>a</script> & $\frac{1}{2} < x$", answer=1)):
        assert "<mfrac>" in theirs.text and "&lt;script&gt;a&lt;/script&gt; &amp; " in theirs.text


def test_an_answer_that_needs_a_judge_is_picked_from_options_that_do_not_give_it_away():
    answers = {"low": 3, "unrounded": 3.7, "high": 5, "double": 8, "twice": 9}
    said = {name: name.replace("twice", "double") for name in answers}
    mistakes = [Mistake(name, answer, said[name]) for name, answer in answers.items()]
    [(item, _), _] = imported(fixed(answer=4, judge=same, mistakes=mistakes))
    assert sorted(option.text for option in item.options) == ["3", "4", "5", "9"]


def test_a_table_is_ruled():
    for _, theirs in imported(fixed(text="| x |\n|---|\n| 7 |", answer=1)):
        assert fromstring(theirs.text).find("tbody/tr/td[@style]").text == "7"


def test_a_blank_takes_a_number_however_it_is_rounded_within_the_tolerance():
    found = set(canvas.spellings(-2 / 3, 0.006))
    assert {"-0.67", "-.67", "−0.667", "-0.666", "-0.6667"} <= found
    assert not {"-0.66", "-0.7", "-1", "0.67"} & found
    assert set(canvas.spellings(10, 0)) == {"10", *(f"10.{'0' * n}" for n in range(1, 7))}
