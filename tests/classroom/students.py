"""Notebooks as students hand them in."""

import csv
import json
import os
import shutil
import subprocess
import zipfile
from functools import cache

import pytest

from kmeans_edu.classroom.assigning.assignment import new_assignment
from kmeans_edu.classroom.assigning.handout import write_assignment

SET_UP = "import numpy as np\nimport kmeans_edu as km\nfrom kmeans_edu import check, hint"
ASSIGN = """def assign(X, centers):
    return ((X[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)"""
UPDATE = """def update(X, labels, k):
    return np.array([X[labels == j].mean(axis=0) for j in range(k)])"""
LLOYD = """def lloyd(X, centers, max_iter=300):
    for _ in range(max_iter):
        old, centers = centers, update(X, assign(X, centers), len(centers))
        if np.array_equal(old, centers):
            break
    return centers, assign(X, centers)"""
MEDIAN = UPDATE.replace("X[labels == j].mean(axis=0)", "np.median(X[labels == j], axis=0)")
NAMES = ["assign", "update", "lloyd"]
ESSAY = "I would try data that needs many rounds, and then the same points held as integers."

OWN = '''
import numpy as np
from kmeans_edu.course.comparing import Wrong, numbers
from kmeans_edu.course.exercise import Case, Choice, Value, Written, function_exercise

def cases(rng):
    for n in (2, 5, 9):
        yield Case(X=rng.normal(size=(n, 3)))

@function_exercise(cases=cases, hints=["Average the rows.", "Give `mean` an axis."])
def middle(X):
    """Write `middle(X)`."""
    return np.einsum("nm->m", X) / len(X)

@middle.mistake("That is the median.")
def median(X):
    return np.median(X, axis=0)

def close(got, expected, X):
    if abs(numbers(got, ()) - expected) > 1e-9:
        raise Wrong("That is not the spread.")

@function_exercise(cases=cases, judge=close, hints=["Use `middle`.", "Square."])
def spread(X):
    """Write `spread(X)`."""
    return np.einsum("nm,nm->", X - middle.reference(X), X - middle.reference(X))

pairs = Value(name="pairs", answer=4950, hints=["Count.", "Halve."])
pick = Choice(name="pick", right="b", explanations={"a": "No.", "b": "Yes."}, hints=["A", "B"])
why = Written(name="why", question="Why square?", rubric=["Names the mean."], hints=["A", "B"])
QUESTIONS = {"pairs": "How many pairs do 100 points make?", "pick": "Pick a or b."}
EXERCISES = [middle, spread, pairs, pick, why]
'''


def cells(assign=ASSIGN, update=UPDATE, lloyd=LLOYD, before=(), after=()):
    """Each answer is a cell, a list of cells or None, and its check follows it."""
    found = [SET_UP, *before]
    for name, answer in zip(NAMES, (assign, update, lloyd)):
        found += [answer] if isinstance(answer, str) else answer or []
        found.append(f'check("{name}", {name})')
    return [*found, *after]


def notebook(sources=None, counts=(), metadata=None):
    sources, counts = cells() if sources is None else sources, dict(enumerate(counts))
    code = [
        {"cell_type": "code", "source": source, "metadata": {}, "outputs": []}
        | {"execution_count": counts.get(i)}
        for i, source in enumerate(sources)
    ]
    whole = {"cells": code, "metadata": metadata or {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(whole).encode()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def assigned(folder, choices=NAMES, seconds=4, shares=False):
    """Without `shares`, an answer earns all of its points or none."""
    write_assignment(new_assignment(folder.name, choices), folder)
    edit(folder / "assignment.toml", "seconds = 4.0", f"seconds = {seconds}")
    if not shares:
        text = (folder / "assignment.toml").read_text(encoding="utf-8")
        edit(folder / "assignment.toml", text[text.index("[shares]") :], "")
    return folder


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def by_student(results):
    return {row["student"]: row for row in rows(results / "grades.csv")}


@cache
def bubblewrap_can(*options):
    command = ["bwrap", "--ro-bind", "/", "/", *options, "true"]
    return (
        bool(shutil.which("bwrap")) and not subprocess.run(command, capture_output=True).returncode
    )


needs_sandbox = pytest.mark.skipif(
    not os.environ.get("CI") and not bubblewrap_can("--unshare-all", "--proc", "/proc"),
    reason="bubblewrap is not installed, or may not make namespaces here",
)
