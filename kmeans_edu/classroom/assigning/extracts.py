"""Take one function out of a file of exercises, with only what it needs."""

import ast
from dataclasses import replace

from kmeans_edu.course.running.notebook import Program, needed
from kmeans_edu.course.running.statements import statements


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
