from tests.classroom.students import ESSAY, by_student, notebook


def work(letter, essay=ESSAY):
    return notebook([f"same_clustering = {letter!r}", f"trusting_code = {essay!r}"])


CLASS = {
    "right_11_1_a.ipynb": work("c"),
    "tardy_LATE_12_2_a.ipynb": work("c", "..."),
    "damaged_13_3_a.ipynb": b'{"cells": [',
    "wrong_14_4_a.ipynb": work("a", "Too short."),
}


def scores(tmp_path):
    return {student: row["score"] for student, row in by_student(tmp_path / "out").items()}


def page(tmp_path, student):
    return (tmp_path / f"out/feedback/{student}.html").read_text(encoding="utf-8")
