"""Which login a notebook of a personal assignment drew its questions with."""

import ast
import json
from contextlib import suppress
from dataclasses import dataclass, replace

from kmeans_edu.classroom.assigning.assignment import Assignment, Task
from kmeans_edu.course.personal import DRAWN_FOR, as_login, draw_for
from kmeans_edu.course.question import Drawn, Question
from kmeans_edu.course.running.answers import Work
from kmeans_edu.course.running.statements import UNPARSABLE


@dataclass(frozen=True)
class Login:
    name: str = ""
    doubt: str = ""  # Why its author may have been answering other questions.


def login_in(work: Work, key: str) -> Login:
    """It is read from the text, since the questions have to be drawn before anything is run."""
    typed, given, keys = set(), set(), set()
    for line in work.notebook.written:
        if "login" in line.binds or "personal" in line.reads or ".personal(" in line.source:
            with suppress(*UNPARSABLE):
                for node in ast.walk(ast.parse(line.source)):
                    match node:
                        case ast.Assign([ast.Name("login")], ast.Constant(value)):
                            typed.add(as_login(value))
                        case ast.Call(ast.Name("personal") | ast.Attribute(attr="personal"), args):
                            words = [getattr(arg, "value", None) for arg in args]
                            given |= {as_login(w) for w in words[:1] if isinstance(w, str | int)}
                            keys |= set(words[1:2])
    logins = (given or typed) - {""}
    if keys - {key}:
        return Login(doubt="its questions were drawn for another assignment")
    if len(logins) != 1:
        found = f"the logins {' and '.join(sorted(logins))}" if logins else "no login in quotes"
        return Login(doubt=f"the notebook has {found}, so its questions are not known")
    [login] = logins
    outputs = [cell.get("outputs") for cell in json.loads(work.content)["cells"]]
    seen = set(map(as_login, DRAWN_FOR.findall(json.dumps(outputs, ensure_ascii=False))))
    if others := sorted(seen - {login}):
        return Login(login, f"the login is {login}, but it shows questions drawn for {others[0]}")
    return Login(login)


def own_question(assignment: Assignment, task: Task, login: str) -> Drawn | None:
    """What a student was asked, if it was for them alone."""
    if login and isinstance(task.exercise, Question):
        return draw_for(task.exercise, assignment.personal, login)
    return None


def as_drawn(question: Question, key: str, login: str) -> Question:
    """The question, with this login's numbers for its usual ones."""
    return replace(question, usual=draw_for(question, key, login).numbers)
