"""Change each solution in one small way. Its check must reject every change that matters.

A mutant that behaves just like the solution is listed, with the reason, in its lesson's
EQUIVALENT. `pytest tests/course/test_mutants.py -s` prints the counts.
"""

import ast
import copy

import pytest

from kmeans_edu.course import listings
from kmeans_edu.course.checker.time_limit import TooSlow, time_limit
from kmeans_edu.course.checker.trial import outcome, undisturbed
from kmeans_edu.course.judging import fault
from tests.course.course_files import EVERY_FUNCTION, ids, trial_answers

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
}
PAIRS = "sum mean, min max, argmin argmax, minimum maximum, any all, zeros ones, std var, sqrt abs"
REDUCTIONS = {"median": "mean", "nanmedian": "nanmean"} | {
    a: b for pair in PAIRS.split(", ") for a, b in (pair.split(), pair.split()[::-1])
}


def changes(node):
    """Each (field, new value) that mutates this node."""
    match node:
        case ast.BinOp() | ast.AugAssign() | ast.BoolOp():
            return [("op", op()) for op in OPERATORS.get(type(node.op), [])]
        case ast.Compare(ops=[first, *rest]):
            return [("ops", [op(), *rest]) for op in OPERATORS.get(type(first), [])]
        case ast.Constant(value=bool()):
            return [("value", not node.value)]
        case ast.Constant(value=int() | float()):
            return [("value", node.value + 1), ("value", node.value - 1)]
        case ast.Attribute(attr=name) if name in REDUCTIONS:
            return [("attr", REDUCTIONS[name])]
        case ast.Name(id="min" | "max" | "any" | "all"):
            return [("id", REDUCTIONS[node.id])]
    return []


def mutants(definition):
    """Each mutant's changed line, and its code. Default values belong to the statement, so stay."""
    before = ast.unparse(definition).splitlines()

    def nodes(function):
        return [node for statement in function.body for node in ast.walk(statement)]

    for i, node in enumerate(nodes(definition)):
        for field, value in changes(node):
            mutant = copy.deepcopy(definition)
            setattr(nodes(mutant)[i], field, value)
            code = ast.unparse(mutant)
            yield next(b.strip() for a, b in zip(before, code.splitlines()) if a != b), code


def survives(exercise, cases, function):
    try:
        with undisturbed(), time_limit(1.0):
            return not any(fault(exercise, case, outcome(function, case)) for case in cases)
    except TooSlow:
        return False


@pytest.mark.parametrize("lesson, exercise", EVERY_FUNCTION, ids=ids(EVERY_FUNCTION))
def test_every_mutant_that_matters_is_rejected(lesson, exercise):
    [definition] = ast.parse(listings.solution(exercise)).body
    cases = sorted(exercise.inputs(), key=lambda case: case.draws)  # The quickest first.
    survivors, tried = set(), list(mutants(definition))
    for line, code in tried:
        scope = dict(exercise.reference.__globals__)
        exec(code, scope)
        if survives(exercise, cases, scope[exercise.name]):
            survivors.add(line)
    print(f"{exercise.name}: {len(tried)} mutants, {len(survivors)} equivalent")
    assert survivors == set(trial_answers(lesson, "EQUIVALENT").get(exercise.name, {}))
