"""Lay exercises out as the cells of a notebook, with their answers or without."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from kmeans_edu.course import catalog, listings
from kmeans_edu.course.exercise import Exercise, Function, Written
from kmeans_edu.course.question import Question

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
RUBRIC = (
    "<details><summary>When you have written yours, mark it</summary>\n\n"
    "No program can mark prose. Give yourself a point for each that yours does:\n\n{}\n\n</details>"
)
PRACTICE = """
## More practice

Run this for questions with fresh numbers, as many as you like. Leave out the lesson's number to mix
all the lessons that you have reached. A question that you miss will come back.

```{code-cell}
import kmeans_edu as km

km.practice("NN")
```
"""
CODE_CELL = re.compile(r"^```\{code-cell\}\n(.*?)\n```$", re.M | re.S)


def lesson_notebook(lesson: str, solved: bool = False) -> NotebookNode:
    """What `exercises/` holds for a lesson or, once it has been run, `solutions/`."""
    cells = opening_cells(lesson)
    for number, exercise in enumerate(catalog.exercises_of(lesson), 1):
        cells += exercise_cells(exercise, number, solved)
        cells += [_rubric(exercise)] if isinstance(exercise, Written) else []
        cells += prose_cells(exercise.afterword, f"{exercise.name}-afterword")
    cells += [] if solved else prose_cells(PRACTICE.replace("NN", lesson[:2]), "practice")
    cells += prose_cells(catalog.lesson_module(lesson).CLOSING, "closing")
    return new_notebook(cells=cells, metadata=METADATA)


def opening_cells(lesson: str) -> list[NotebookNode]:
    module = catalog.lesson_module(lesson)
    return [*prose_cells(module.INTRO, "intro"), _cell("code", module.SETUP, "setup")]


def exercise_cells(exercise: Exercise, number: int, solved: bool = False) -> list[NotebookNode]:
    """Each cell's id is the exercise's name and the cell's part, as in "lloyd-answer"."""
    name, posed = exercise.name, exercise.posed()
    text = posed.question
    if isinstance(exercise, Question) and not catalog.holds(exercise):
        text = exercise.draw().illustrated
    statement, *rest = prose_cells(f"## {number}. {exercise.title}\n\n{text}", f"{name}-question")
    is_hunt = isinstance(exercise, Function) and exercise.starter

    def code(part: str, source: str) -> list[NotebookNode]:
        return [_cell("code", source, f"{name}-{part}")] if source else []

    answer = listings.solution(exercise) if solved else listings.stub(exercise)
    if isinstance(exercise, Written):
        answering = [_cell("markdown", answer, f"{name}-answer")]
        answering[0].metadata["tags"] = [f"answer:{name}"]  # The website makes it editable.
    else:
        answering = [*code("answer", answer), *code("check", f'check("{name}", {name})')]
    return [
        statement,
        *code("setup", listings.setup(exercise)),
        *rest,  # Code in the question may use what the setup made.
        *code("given", listings.stub(exercise) if solved and is_hunt else ""),
        *answering,
        *prose_cells(posed.explanation if solved else "", f"{name}-explanation"),
    ]


def prose_cells(markdown: str, label: str) -> list[NotebookNode]:
    pieces = enumerate(CODE_CELL.split(markdown))
    return [
        _cell("code" if i % 2 else "markdown", piece, f"{label}-{i}" if i else label)
        for i, piece in pieces
        if piece.strip()
    ]


def _rubric(exercise: Written) -> NotebookNode:
    lines = "\n".join(f"- {line}" for line in exercise.rubric)
    return _cell("markdown", RUBRIC.format(lines), f"{exercise.name}-rubric")


def _cell(kind: str, source: str, label: str) -> NotebookNode:
    cell = (new_code_cell if kind == "code" else new_markdown_cell)(source.strip())
    cell.id = label
    return cell
