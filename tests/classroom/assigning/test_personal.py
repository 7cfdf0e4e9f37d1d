"""One handout, in which each student draws their own questions, and `grade` the same again."""

import json
import re
import sys
from contextlib import chdir

import pytest

from kmeans_edu.classroom.assigning.assignment import new_assignment, read_assignment
from kmeans_edu.classroom.assigning.handout import write_assignment
from kmeans_edu.classroom.grading.command import grade
from kmeans_edu.classroom.platforms import gradescope
from kmeans_edu.classroom.platforms.nbgrader import write_source
from kmeans_edu.course import catalog, personal
from kmeans_edu.course.checker import check_and_hint
from kmeans_edu.course.checker.form import form_of
from kmeans_edu.course.personal import as_login, draw_for
from kmeans_edu.course.question import questions
from tests.classroom.students import assigned, edit, needs_sandbox, write

KEY = "0123abcd"
OWN = """
from kmeans_edu.course.question import Problem, question_exercise
from kmeans_edu.views.scene import Panel

@question_exercise(numbers=lambda dice: {"X": dice.points(4, high=999)}, hints=["Look."])
def highest(X):
    return Problem(
        text="How high is the highest point of `X`?",
        answer=X[:, 1].max(),
        worked=f"Secret working: **{X[:, 1].max()}**.",
        data={"X": X},
        figure=Panel().cells(X[:2]).points(X),
        alt="Four points.",
    )
"""
BOOK = "03_the_algorithm_handout.ipynb"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    top = write(tmp_path_factory.mktemp("personal"), {"mine.py": OWN})
    choices = ["first_round", "cost_of_moving", "about_to_switch", str(top / "mine.py")]
    assignment = new_assignment("hw", choices, personal=True)
    object.__setattr__(assignment, "personal", KEY)
    write_assignment(assignment, top / "hw")
    return top / "hw"


@pytest.fixture
def hw(made, tmp_path):
    files = {p.relative_to(made): p.read_bytes() for p in made.rglob("*") if p.is_file()}
    return write(tmp_path / "hw", files)


@pytest.fixture(autouse=True)
def fresh_kernel(monkeypatch):
    monkeypatch.setattr(catalog, "guests", {})
    monkeypatch.setattr(check_and_hint, "_withheld", set())
    yield
    check_and_hint.forms.clear()
    personal.pools.clear()
    sys.modules.pop("checks_mine", None)


def filled(hw, login, answers_of=None, book=BOOK):
    """The handout with a login, and with right answers for that or another."""
    text = (hw / "handout" / book).read_text(encoding="utf-8")
    text = text.replace('login = \\"\\"', json.dumps(f"login = {login!r}")[1:-1])
    for name in ("first_round", "cost_of_moving", "about_to_switch"):
        right = draw_for(catalog.find(name), KEY, as_login(answers_of or login)).answer
        text = text.replace(f"{name} = ...", f"{name} = {right}")
    return text.replace("highest = ...", "highest = X[:, 1].max()")


def run(hw, text, monkeypatch):
    monkeypatch.syspath_prepend(hw / "handout")
    names = {"display": repr}
    with chdir(hw / "handout"):
        for cell in json.loads(text)["cells"]:
            exec("".join(cell["source"]) if cell["cell_type"] == "code" else "", names)
    return names


def graded(hw, files, **options):
    options = {"sandbox": False, "workers": 1} | options
    done = grade(hw, write(hw.parent / "class", files), hw / "results", **options)
    return {each.submission.student: each for each in done.grades}, "\n".join(done.remarks)


def test_the_draws_are_pinned(hw):
    """Handouts that are out there draw these, so `grade` has to for good."""
    tasks = read_assignment(hw).tasks
    assert {task.name: draw_for(task.exercise, KEY, "ada7").answer for task in tasks} == {
        "first_round": [[3, 6], [8.5, 2]],
        "cost_of_moving": 417,
        "about_to_switch": 2,
        "highest": 970,
    }
    assert {as_login(typed) for typed in ("ada7", " Ada7", "ADA7@example.edu", "<ada7>")} == {
        "ada7"
    }
    assert [as_login(typed) for typed in (..., "...", None, 4711)] == ["", "", "", "4711"]


def test_check_tells_the_form_and_no_more(hw, monkeypatch):
    names = run(hw, filled(hw, "ada"), monkeypatch)
    check, right = names["check"], names["first_round"]
    assert names["mine"].first_round.text.startswith(
        draw_for(catalog.find("first_round"), KEY, "ada").text
    )
    assert check("first_round", right) == check("first_round", [[-1, -1], [-1, -1]])
    assert "right form" in check("first_round", right).message
    assert "shape (2, 2)" in check("first_round", [1, 2]).message
    assert "single number" in check("cost_of_moving", "lots").message
    assert check("cost_of_moving", ...).status == "not attempted"


def test_a_right_answer_has_the_right_form():
    for name in questions():
        draws = [catalog.find(name).draw(seed) for seed in range(2)]
        form = form_of([each.exercise for each in draws])
        assert {form.verdict(name, each.answer).status for each in draws} == {"written"}, name


def test_without_a_login_there_is_no_question(hw, monkeypatch):
    with pytest.raises(ValueError, match="Type your login"):
        run(hw, filled(hw, ""), monkeypatch)


def test_an_instructors_question_travels_without_its_answer(hw, monkeypatch):
    names = run(hw, filled(hw, "ada", book="mine.ipynb"), monkeypatch)
    drawn = draw_for(read_assignment(hw).tasks[-1].exercise, KEY, "ada")
    assert names["highest"] == drawn.answer
    assert names["mine"].highest.picture.alt == "Four points."
    assert "single number" in names["check"]("highest", [1, 2]).message
    assert "Secret" not in str([vars(each) for each in personal.pools["highest"][0]])


@needs_sandbox
def test_each_is_graded_on_their_own_numbers_and_data(hw):
    files = {
        f"{who}/{book}": filled(hw, who, "ada", book)
        for who in ("ada", "bob")
        for book in (BOOK, "mine.ipynb")
    }
    grades, remarks = graded(hw, files, sandbox=True)
    assert (grades["ada"].score, remarks) == (4, "")
    results = grades["bob"].record.results
    assert [results[name].status for name in ("first_round", "highest")] == ["wrong", "passed"]
    page = (hw / "results/feedback/bob.html").read_text(encoding="utf-8")
    his, hers = (draw_for(catalog.find("first_round"), KEY, who) for who in ("bob", "ada"))
    points = [re.search(r"are (.*?) and", each.text)[1] for each in (his, hers)]
    assert [each in page for each in points] == [True, False]
    assert "Each centre moves to the mean" in page


@needs_sandbox
def test_a_practice_question_keeps_its_data_in_an_ordinary_assignment(tmp_path):
    hw = assigned(tmp_path / "hw", ["find_the_leak"])
    text = (hw / "handout/12_titanic_handout.ipynb").read_text(encoding="utf-8")
    right = catalog.find("find_the_leak").draw().answer
    answers = {"ada": f"X.shape[1] - 9 + {right}", "bob": "km.question('find_the_leak').answer"}
    files = {f"{who}.ipynb": text.replace("= ...", f"= {code}") for who, code in answers.items()}
    assert [each.score for each in graded(hw, files, sandbox=True)[0].values()] == [1, None]


def test_a_login_in_doubt_goes_to_a_person(hw):
    logins = {"ada": "Ada", "bob": "ada", "cy": "cy", "di": "di", "ed": "zorro", "flo": ""}
    files = {f"{who}/{BOOK}": filled(hw, login) for who, login in logins.items()}
    files[f"gus/{BOOK}"] = filled(hw, "gus").replace(KEY, "last year")
    stale = json.loads(filled(hw, "hal", "hall"))
    stale["cells"][-1]["outputs"] = [{"data": {"text/markdown": ["*Drawn for `hall`.*"]}}]
    files[f"hal/{BOOK}"] = json.dumps(stale)
    grades, remarks = graded(hw, files)
    assert {who: each.score for who, each in grades.items() if each.score is not None} == {
        "ada": 3, "cy": 3, "di": 3
    }  # fmt: skip
    assert "bob used the login ada, as did ada" in remarks
    assert "ed used the login zorro" in remarks
    assert "working" not in (hw / "results/feedback/bob.html").read_text(encoding="utf-8")
    write(hw, {"logins.csv": "Student;Login\nEd;zorro@example.edu\n"})
    assert graded(hw, files)[0]["ed"].score == 3


def test_a_gradebook_shows_whose_a_login_is(hw):
    files = {
        "lovelaceada_11_901_hw.ipynb": filled(hw, "al15"),
        "babbagecharles_12_902_hw.ipynb": filled(hw, "ms80"),
    }
    grades, remarks = graded(hw, files)
    assert [each.score for each in grades.values()] == [3, 3]
    assert "nothing shows whose" in remarks
    rows = ['"Lovelace, Ada",11,al15', '"Babbage, Charles",12,cb91', '"Somerville, Mary",13,ms80']
    write(hw.parent, {"book.csv": "\n".join(["Student,ID,SIS Login ID", *rows])})
    grades, remarks = graded(hw, files, gradebook=hw.parent / "book.csv")
    assert (grades["lovelaceada"].score, grades["babbagecharles"].score) == (3, None)
    assert "which is Somerville, Mary's" in remarks


def test_gradescope_hides_the_verdict_and_knows_the_address(hw, tmp_path):
    record = graded(hw, {f"ada/{BOOK}": filled(hw, "ada")})[0]["ada"].record
    for address, score in {"Ada@example.edu": 3, "bob@example.edu": 0}.items():
        write(tmp_path, {"submission_metadata.json": json.dumps({"users": [{"email": address}]})})
        shown = gradescope.results(read_assignment(hw), gradescope.with_own_login(record, tmp_path))
        assert shown["score"] == score
        assert {test["visibility"] for test in shown["tests"]} == {"after_published"}
        assert ("The working" in shown["tests"][0]["output"]) == bool(score)
        assert ("Could not grade" in shown["output"]) != bool(score)


def test_gradescope_does_not_say_that_one_of_several_guesses_is_right(hw):
    book = json.loads(filled(hw, "ada"))
    book["cells"].append({"cell_type": "code", "source": "check('cost_of_moving', -1)"})
    record = graded(hw, {f"ada/{BOOK}": json.dumps(book)})[0]["ada"].record
    shown = gradescope.results(read_assignment(hw), record)
    assert "more than one answer" in shown["tests"][1]["output"]
    assert shown["output"] == "no notebook for mine"


def test_what_cannot_be_personal_is_refused(hw):
    with pytest.raises(ValueError, match="nbgrader cannot grade a personal"):
        write_source(read_assignment(hw), hw)
    with pytest.raises(ValueError, match="would change nothing"):
        new_assignment("hw", ["lloyd"], personal=True)
    edit(hw / "assignment.toml", f'"{KEY}"', "true")
    with pytest.raises(ValueError, match="`personal` should be"):
        read_assignment(hw)
