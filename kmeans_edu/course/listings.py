"""The code that a learner sees for an exercise, cut from the source of its definition."""

import ast
import inspect
import re
import textwrap
from typing import Any

import numpy as np

from kmeans_edu.course import catalog
from kmeans_edu.course.exercise import Choice, Code, Exercise, Function, Value, Written
from kmeans_edu.course.question import Question
from kmeans_edu.course.running.prose import answer_cell


def stub(exercise: Exercise) -> str:
    """What the answer's cell holds to begin with. For a written answer it is Markdown."""
    name = exercise.name
    if isinstance(exercise, Written):
        return answer_cell(name)
    if not isinstance(exercise, Function):
        return f"{name} = ...  # Replace the dots with your answer."
    if exercise.starter:
        return _definition(name, exercise.starter, _body(exercise.starter))
    body = "raise NotImplementedError  # Replace this line with your code."
    return _definition(name, exercise.reference, body)


def solution(exercise: Exercise) -> str:
    """What the answer's cell holds in the solutions."""
    name = exercise.name
    match exercise := exercise.posed():
        case Function():
            return _definition(name, exercise.reference, _body(exercise.reference))
        case Value(solution=None, answer=answer):
            return f"{name} = {literal(answer() if callable(answer) else answer)}"
        case Value(solution=working) if working:
            return re.sub(r"^return\b", f"{name} =", _body(working), flags=re.M)
        case Choice():
            return f'{name} = "{exercise.right}"'
        case Written():
            return answer_cell(name, inspect.cleandoc(exercise.answer).strip())
    raise ValueError(f"{name!r} has no solution.")


def setup(exercise: Exercise) -> str:
    """The cell that makes an exercise's data, or "" if it needs none."""
    if isinstance(exercise, Question):
        return _given_with(exercise)
    if not exercise.setup:
        return ""
    return re.split(r"^return\b", _body(exercise.setup), flags=re.M)[0].strip()


def names_used(exercise: Exercise) -> set[str]:
    """Every name that the solution reads, among which are the exercises that it calls."""
    nodes = [] if isinstance(exercise, Written) else ast.walk(ast.parse(solution(exercise)))
    return {node.id for node in nodes if isinstance(node, ast.Name)} - {exercise.name}


def literal(value: Any) -> str:
    with np.printoptions(legacy="1.25"):  # Numbers as themselves, and not as np.float64(...).
        return repr(value.tolist() if isinstance(value, np.ndarray) else value)


def _given_with(question: Question) -> str:
    """Its data and its figure. An instructor's file stays private, so its data is written out."""
    drawn, call = question.draw(), f'km.question("{question.name}")'
    if not catalog.holds(question):
        return "\n".join(f"{name} = np.array({literal(data)})" for name, data in drawn.data.items())
    lines = [f'{name} = {call}.data["{name}"]' for name in drawn.data]
    return "\n".join(lines + [f"{call}.picture"] * bool(drawn.figure))


def _definition(name: str, function: Code, body: str) -> str:
    parameters = inspect.signature(function).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    return f"def {name}{bare}:\n{textwrap.indent(body, '    ')}"


def _body(function: Code) -> str:
    """Its lines and comments, without the docstring."""
    source = textwrap.dedent(inspect.getsource(function))
    definition, lines = ast.parse(source).body[0], source.splitlines()
    if not isinstance(definition, ast.FunctionDef):
        raise ValueError(f"Write this with `def`, so that learners can be shown it:\n{source}")
    first = definition.body[ast.get_docstring(definition) is not None]
    start = min(node.lineno for node in [first, *getattr(first, "decorator_list", [])]) - 1
    lines[start] = " " * first.col_offset + lines[start][first.col_offset :]  # `def f(): return 1`
    while lines[start - 1].strip().startswith("#"):
        start -= 1
    return textwrap.dedent("\n".join(lines[start:]))
