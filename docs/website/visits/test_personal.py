"""A personal handout draws in the browser what `grade` draws again on another machine."""

import csv

from playwright.sync_api import expect
from reader import answer, assert_sound, choose, download, settle

from kmeans_edu.classroom.assigning.assignment import new_assignment
from kmeans_edu.classroom.assigning.handout import write_assignment
from kmeans_edu.classroom.grading.command import grade
from kmeans_edu.course.personal import draw_for

OWN = """
from kmeans_edu.course.question import Problem, question_exercise
from kmeans_edu.views.scene import Panel

@question_exercise(numbers=lambda dice: {"X": dice.points(4, high=999)}, hints=["Look."])
def highest(X):
    text, figure = "How high is the highest point of `X`?", Panel().clusters(X, [0, 0, 1, 1])
    answer, data = X[:, 1].max(), {"X": X}
    return Problem(text=text, answer=answer, worked="Look.", data=data, figure=figure, alt="Four.")
"""


def log_in(page, assignment, files):
    page.goto("handout.html")
    choose(page, "Open a handout", *files)
    cell = page.locator(".km-cell", has_text="mine = personal(")
    cell.locator(".cm-content").fill(
        f'login = "Ada"\nfrom kmeans_edu import personal\n'
        f'mine = personal(login, "{assignment.personal}")\nmine'
    )
    cell.get_by_role("button", name="Run").click()
    expect(page.locator("em", has_text="Drawn for ada").first).to_be_visible()
    settle(page)


def graded(page, book, top):
    assert_sound(page)
    download(page, top / "in/ada" / book.name)
    grade(top / "hw", top / "in", top / "out", workers=1)
    [ada] = csv.DictReader((top / "out/grades.csv").open(encoding="utf-8-sig"))
    return float(ada["score"])


def test_the_courses_questions(page, tmp_path):
    assignment = new_assignment("hw", ["first_round", "about_to_switch"], personal=True)
    book, wheel = write_assignment(assignment, tmp_path / "hw")
    log_in(page, assignment, [book, wheel])
    assert "shape (2, 2)" in answer(page, "first_round", "first_round = 1")
    for task in assignment.tasks:
        right = draw_for(task.exercise, assignment.personal, "ada").answer
        assert "right form" in answer(page, task.name, f"{task.name} = {right}")
    assert graded(page, book, tmp_path) == 2


def test_an_instructors_question(page, tmp_path):
    (tmp_path / "mine.py").write_text(OWN, encoding="utf-8")
    assignment = new_assignment("hw", [str(tmp_path / "mine.py")], personal=True)
    files = write_assignment(assignment, tmp_path / "hw")
    log_in(page, assignment, files)
    expect(page.locator("article canvas")).to_be_visible()
    assert "right form" in answer(page, "highest", "highest = X[:, 1].max()")
    assert graded(page, files[0], tmp_path) == 1
