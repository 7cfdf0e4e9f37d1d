"""Take one solution out of its exercise, with only what it needs to run."""

import ast
from dataclasses import replace

from kmeans_edu.classroom.assigning.assignment import Sheet
from kmeans_edu.course import catalog, listings
from kmeans_edu.course.exercise import Exercise
from kmeans_edu.course.running.notebook import Program, needed
from kmeans_edu.course.running.statements import statements


def standalone(sheet: Sheet, exercise: Exercise) -> str:
    """Code that defines the right answer, and runs where the exercise files are hidden."""
    if sheet.own:
        return as_source(extract(sheet.source, exercise.name))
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
    return needed(alone, name)


def as_source(program: Program) -> str:
    return "\n".join(line.source for line in program)
