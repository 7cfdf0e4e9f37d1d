import json
import subprocess
import sys

import numpy as np
import pytest
from typer.testing import CliRunner

import kmeans_edu as km
from kmeans_edu.cli import app
from kmeans_edu.course import catalog
from kmeans_edu.course.comparing import numbers_in
from kmeans_edu.course.drill.record import Record, begun
from kmeans_edu.course.drill.session import Turn
from kmeans_edu.course.workspace.copying import copy_course
from kmeans_edu.course.workspace.originals import ROOT


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    (tmp_path / "exercises").mkdir()
    monkeypatch.chdir(tmp_path / "exercises")
    return tmp_path


def asking(name, seed=1):
    session = km.practice(catalog.lesson_of(name))
    session.turn = Turn(name, seed, km.question(name, seed), False)
    return session


def do(session, action, value=""):
    frame = json.loads(session.handle(action, str(value)))
    assert not frame["trouble"]
    return frame


@pytest.mark.parametrize("name", km.questions())
def test_every_question_can_be_answered_by_typing(name):
    session = asking(name)
    drawn, frame = session.turn.drawn, json.loads(session.frame)
    assert not frame["prose"]["working"] and bool(frame["figure"]) == bool(drawn.figure)
    exec(frame["code"], own := {})
    for key, values in drawn.data.items():
        np.testing.assert_array_equal(own[key], values)
    for mistake in getattr(drawn.exercise, "mistakes", ()):
        assert do(session, "answer", mistake.answer)["prose"]["reply"] == mistake.diagnosis
    assert do(session, "answer", drawn.answer)["status"] == "right"
    assert do(session, "working")["prose"]["working"] == drawn.worked


@pytest.mark.parametrize(
    "text", ["[[1, -2], [0.5, 4]]", "(1,−2) and (1/2, 4)", "1 -2; .5 4.", " 1, -2, 1 / 2, 4e0,"]
)
def test_numbers_are_read_as_people_type_them(text):
    assert numbers_in(text, (2, 2)) == [[1, -2], [0.5, 4]]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("cost_of_moving", "", "Type your answer"),
        ("cost_of_moving", "1,250", "no comma"),
        ("first_round", "(1, 2, 3) (4)", "2 number(s) in each"),
        ("cost_of_moving", "1/0", "not a number"),
        ("cost_of_moving", "five", "not a number"),
        ("first_round", "1 2 3", "has 4 numbers, and you gave 3"),
    ],
)
def test_a_slip_of_the_fingers_costs_no_try(course, name, text, cause):
    frame = do(asking(name), "answer", text)
    assert frame["status"] == "unread" and cause in frame["prose"]["reply"]
    assert Record(course).tries() == {}


def test_only_the_first_try_counts_and_progress_shows_it(course):
    session = asking("cost_of_moving")
    assert "take a hint" in do(session, "answer", -77)["prose"]["reply"]
    assert do(session, "answer", session.turn.drawn.answer)["score"].startswith("0 of 1")
    session = asking("first_round")
    do(session, "answer", session.turn.drawn.answer)
    do(session, "working")
    output = CliRunner().invoke(app, ["progress", str(course)]).output
    assert "practice: 1 of 2 right at the first try; to come back: cost_of_moving\n" in output


def test_a_missed_question_comes_back_until_it_is_right(course):
    do(asking("first_round"), "working")
    for _ in range(5):
        session = km.practice()
        assert session.turn.name == "first_round" and "missed this one" in session.frame
    names = []
    for _ in range(6):
        do(session, "another")
        names.append(session.turn.name)
        do(session, "answer", session.turn.drawn.answer)
    assert names.index("first_round") == 2
    assert Record(course).missed() == []


def test_a_mix_has_every_question_of_the_lessons_reached_and_no_other(course):
    copy_course(course)
    assert begun(course) == set()
    run, typed, broken = (course / "exercises" / f"{x}.ipynb" for x in catalog.lesson_names()[1:4])
    run.write_bytes((ROOT / "solutions" / run.name).read_bytes())
    typed.write_bytes(typed.read_bytes().replace(b"first_round = ...", b"first_round = 3"))
    broken.write_text("{")
    expected, session, names = km.questions("02") + km.questions("03"), km.practice(), []
    for _ in expected:
        names.append(session.turn.name)
        do(session, "another")
    assert sorted(names) == sorted(expected)


@pytest.mark.parametrize("lesson", catalog.lesson_names())
def test_each_exercise_notebook_offers_practice_that_works(course, lesson):
    cells = json.loads((ROOT / "exercises" / f"{lesson}.ipynb").read_bytes())["cells"]
    last = [cell for cell in cells if cell["cell_type"] == "code"][-1]
    assert last["source"][-1] == f'km.practice("{lesson[:2]}")'
    assert km.practice(lesson[:2]).turn.name in (km.questions(lesson) or km.questions())
    assert not Record(course).path.exists()


def test_a_record_that_cannot_be_written_is_said_and_practice_goes_on(course):
    Record(course).path.mkdir()
    session = asking("first_round")
    assert "could not be added" in json.loads(session.handle("working"))["trouble"]
    assert session.record.missed() == ["first_round"]


def test_it_needs_only_numpy():
    absent = "matplotlib pandas scipy sklearn numba anywidget IPython nbformat markdown_it psutil"
    code = f"""
import sys
sys.modules.update(dict.fromkeys({absent.split()}))
import kmeans_edu as km
session = km.practice("03")
for action in ["hint", "working", "another"] * 4:
    assert '"trouble": ""' in session.handle(action)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
