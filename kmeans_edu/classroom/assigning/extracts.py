"""Take one solution out of its exercise, with only what it needs to run."""

import ast
import re
from dataclasses import replace

from kmeans_edu.classroom.assigning.assignment import Sheet
from kmeans_edu.course import catalog, listings
from kmeans_edu.course.exercise import Exercise
from kmeans_edu.course.running.notebook import Program
from kmeans_edu.course.running.statements import Statement, statements


def standalone(sheet: Sheet, exercise: Exercise) -> str:
    """Code that defines the right answer, and runs where the exercise files are hidden."""
    if sheet.own:
        # There, an exercise is its solution, and its data is in the folder where it runs.
        source = re.sub(r"\.reference\b", "", sheet.source)
        code = as_source(extract(source, exercise.name))
        return re.sub(r"\b__file__\b", repr(sheet.key), code)
    solutions = map(listings.solution, with_prerequisites([exercise], sheet))
    notebook = "\n".join([catalog.lesson_module(sheet.name).SETUP, *solutions])
    return as_source(extract(notebook, exercise.name))


def with_prerequisites(chosen: list[Exercise], sheet: Sheet) -> list[Exercise]:
    """These exercises and the earlier ones that their solutions call, in the sheet's order."""
    wanted = {exercise.name for exercise in chosen}
    kept = []
    for exercise in reversed(sheet.exercises):
        if exercise.name in wanted:
            kept.append(exercise)
            wanted |= listings.names_used(exercise)
    return kept[::-1]


def extract(source: str, name: str) -> Program:
    """The function comes without its decorators, and so without its cases, hints and mistakes."""
    lines = list(statements(source))
    for i, line in enumerate(lines):
        match ast.parse(line.source).body if name in line.binds else None:
            case [ast.FunctionDef() as function]:
                function.decorator_list = []
                [lines[i]] = statements(ast.unparse(function))
    alone = [replace(line, open_ended=False, changes=line.changes - {name}) for line in lines]
    return _needed(alone, name)


def _needed(lines: list[Statement], name: str) -> Program:
    """Those of `lines` that can bear on the value of `name`, in their order."""
    code = {bound for line in lines if line.defines for bound in line.binds}
    on_call = {
        bound: line.changes | line.handles for line in lines if line.defines for bound in line.binds
    }
    writers: dict[str, list[int]] = {}
    for i, line in enumerate(lines):
        affected = set(line.binds)
        if not line.defines and not line.checks:
            indirect = {changed for read in line.reads for changed in on_call.get(read, ())}
            affected |= line.changes | (line.handles | indirect) - code
        for each in affected | ({name} if line.open_ended else set()):
            writers.setdefault(each, []).append(i)
    kept, wanted = set(), [name]
    while wanted:
        for i in writers.pop(wanted.pop(), []):
            kept.add(i)
            wanted += lines[i].reads
    return tuple(lines[i] for i in sorted(kept))


def as_source(program: Program) -> str:
    return "\n".join(line.source for line in program)
