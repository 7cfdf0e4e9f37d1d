"""Drawing a question, and setting an instructor's own."""

import json
from collections import Counter

import numpy as np
import pytest

import kmeans_edu as km
from kmeans_edu.classroom.assigning.assignment import new_assignment
from kmeans_edu.classroom.assigning.handout import handout
from kmeans_edu.course import catalog
from kmeans_edu.course.cells import exercise_cells
from kmeans_edu.course.dice import Dice
from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.judging import judge
from kmeans_edu.course.question import Problem, question_exercise, words

OWN = """
from kmeans_edu.course.question import Problem, question_exercise
from kmeans_edu.views.scene import Panel

@question_exercise(numbers=lambda dice: {"X": dice.points(4)}, hints=["Look."])
def highest(X):
    return Problem(
        text="How high is the highest point of `X`?",
        answer=X[:, 1].max(),
        worked="Secret working.",
        data={"X": X},
        figure=Panel().points(X),
        alt="Four points.",
    )
"""


def squaring(low, high, **details):
    @question_exercise(numbers=lambda dice: {"x": dice.integer(low, high)}, hints=[], **details)
    def square(x):
        slips = [Mistake("doubled", 2 * x, "Twice."), Mistake("plus three", x + 3, "Added.")]
        return Problem(text=f"{x}²?", answer=x * x, worked="Multiply.", mistakes=slips)

    return square


def test_numbers_are_drawn_again_when_two_answers_collide():
    # For 2, doubling is right. For 3, doubling and adding three are the same mistake.
    assert {squaring(1, 4).draw(seed).numbers["x"] for seed in range(40)} == {1, 4}


def test_a_question_that_cannot_be_asked_says_why():
    with pytest.raises(ValueError, match="draws: the answer for 'doubled' is the right one"):
        squaring(2, 2).draw(1)
    with pytest.raises(
        ValueError, match="`usual` numbers: the answer for 'plus three' is 'doubled'"
    ):
        squaring(1, 9, usual={"x": 3}).draw()


def test_options_are_lettered_and_differ():
    @question_exercise(numbers=lambda dice: {"pair": dice.integer(1, 2, 2)}, hints=[])
    def larger(pair):
        options = [(str(x), "Yes." if x == 2 else "That is the smaller.") for x in pair]
        return Problem(text="Larger?", options=options, answer="ab"[pair.argmax()], worked="Look.")

    for drawn in map(larger.draw, range(10)):
        assert f"- **{drawn.answer}.** 2" in drawn.text
        assert "the smaller" in drawn.check("ab".replace(drawn.answer, "")).message


def test_the_notebook_keeps_its_numbers():
    assert km.question("first_round").answer == [[0, 1], [6, 2]]
    assert km.check("cost_of_moving", 280).passed
    slips = [km.check("cost_of_moving", guess).mistake for guess in (55, 80, 250, 520)]
    assert slips == ["n left out", "not squared", "only the extra", "manhattan"]


def test_a_practice_question_is_in_no_notebook_and_is_assigned_only_by_name():
    assert "about_to_switch" in km.questions(3)
    assert "about_to_switch" not in [task.name for task in new_assignment("hw", ["03"]).tasks]
    tasks = new_assignment("hw", ["about_to_switch", "sse"]).tasks
    assert [task.name for task in tasks] == ["sse", "about_to_switch"]
    with pytest.raises(ValueError, match="cannot be drawn afresh"):
        km.question("sse", 1)


def test_a_notebook_of_the_course_draws_a_figure_by_name():
    _, given, *_ = exercise_cells(catalog.find("about_to_switch"), 1)
    assert eval(given.source).alt.startswith("Centres 0 and 1")


def test_an_instructors_handout_carries_its_figure_and_data_but_no_working(tmp_path):
    (tmp_path / "mine.py").write_text(OWN, encoding="utf-8")
    assignment = new_assignment("hw", [str(tmp_path / "mine.py")])
    book, names = handout(assignment, assignment.sheets[0]), {"np": np}
    *_, statement, data, _, _ = book.cells
    assert 'alt="Four points."' in statement.source
    assert "Secret" not in json.dumps(book)
    exec(data.source, names)
    assert judge(assignment.tasks[0].exercise, names["X"][:, 1].max()).passed


def test_dice_are_fair():
    dice = Dice("fair")
    assert np.bincount(dice.integer(0, 2, 3000)) == pytest.approx([1000] * 3, rel=0.1)
    orders = Counter("".join(dice.shuffled("abc")) for _ in range(3000))
    assert list(orders.values()) == pytest.approx([500] * 6, rel=0.15)
    bell = dice.normal(3000)
    assert (bell.mean(), bell.std()) == pytest.approx((0, 1), abs=0.06)
    assert sorted(dice.points(4, high=1).tolist()) == [[0, 0], [0, 1], [1, 0], [1, 1]]


def test_numbers_are_worded_as_in_a_sentence():
    assert [words(x) for x in (2.0, -1e-9, 2 / 3, 1e7)] == ["2", "0", "0.667", "10000000"]
    assert words(np.array([[0, 1.5], [2, 3], [4, 5]])) == "(0, 1.5), (2, 3) and (4, 5)"


def test_a_mistake_that_would_pass_once_rounded_is_not_asked():
    """0.3349 is too far from the answer to pass, but 0.33 is not."""

    def near(slip):
        mistakes = [Mistake("slip", slip, "No.")]
        return Problem(text="?", answer=0.3285, worked="", tolerance=0.006, mistakes=mistakes)

    def posed(slip):
        return question_exercise(numbers=None, usual={"slip": slip}, hints=[])(near).draw()

    assert posed(0.35).check(0.35).mistake == "slip"
    with pytest.raises(ValueError, match="might pass once it is rounded"):
        posed(0.3349)
