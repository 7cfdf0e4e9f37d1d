"""Look at how a learner's function is made: what it reads, and whose work it calls."""

import dis
import hashlib
import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

from kmeans_edu.course.exercise import Code

LIBRARIES = ("kmeans_edu", "sklearn", "scipy.cluster")
SCALERS = ("zscore", "zmap", "gzscore")  # In scipy.stats, whose other functions are free to use.
HARNESS = "kmeans_edu.course.checker.trial"


@dataclass
class Habits:
    ignored: list[str] = field(default_factory=list)  # Parameters that it never reads.
    outside: list[str] = field(default_factory=list)  # Notebook variables that it reads.
    helpers: list[str] = field(default_factory=list)  # Notebook functions that it names.
    wording: str = ""  # The same for two copies of one piece of code.


def habits(function: Code) -> Habits:
    if not inspect.isfunction(function):
        return Habits()
    code, notebook = function.__code__, function.__globals__
    loads = [step for step in _instructions(code) if "LOAD" in step.opname]
    local = {name for step in loads if "GLOBAL" not in step.opname for name in _names(step)}
    shared = sorted({step.argval for step in loads if "GLOBAL" in step.opname} & notebook.keys())
    return Habits(
        ignored=[name for name in code.co_varnames[: code.co_argcount] if name not in local],
        outside=[name for name in shared if _is_data(notebook[name])],
        helpers=[name for name in shared if _is_neighbour(notebook[name], notebook)],
        wording=_wording(code, function.__doc__),
    )


@contextmanager
def library_calls(found: list[str], efforts: list[int]) -> Iterator[None]:
    """Add to `found` each clustering library function that the block calls directly, and to
    `efforts` how many calls of any kind it makes.
    """
    efforts.append(0)

    def note(frame: FrameType, event: str, _: Any) -> None:
        module, name = _module(frame), frame.f_code.co_qualname
        efforts[-1] += event.endswith("call")
        scales = name in SCALERS and module.startswith("scipy.stats")
        if event == "call" and (scales or module.startswith(LIBRARIES)) and _is_direct(frame):
            # Our own methods and lookups do no work that a function had not done already.
            ours = module.startswith("kmeans_edu") and module != "kmeans_edu.estimators"
            entry = name if ours else module.partition(".")[0]
            if entry not in found and "." not in entry and not entry.startswith("__"):
                found.append(entry)

    before = sys.getprofile()
    sys.setprofile(note)
    try:
        yield
    finally:
        sys.setprofile(before)


def _is_direct(frame: FrameType) -> bool:
    """Whether only the learner's code stands between this frame and the harness."""
    if _module(frame) in (HARNESS, __name__, "kmeans_edu.course.exercise"):
        return False
    caller = frame.f_back
    while caller and _module(caller) != HARNESS:
        if _module(caller).startswith((*LIBRARIES, "importlib")):
            return False
        caller = caller.f_back
    return True


def _wording(code: CodeType, docstring: str | None) -> str:
    """Its names, numbers and operators. Bytecode would differ between a cell and a module."""
    words = []
    for step in _instructions(code):
        if step.opname.endswith("_OP"):
            words.append(f"{step.opname} {step.arg}")
        elif step.opname.startswith(("LOAD", "STORE")) and step.argval not in (None, docstring):
            words += [str(name) for name in _names(step) if not isinstance(name, CodeType)]
    return hashlib.sha256(" ".join(words).encode(errors="replace")).hexdigest()[:16]


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _names(step: dis.Instruction) -> tuple[Any, ...]:
    return step.argval if isinstance(step.argval, tuple) else (step.argval,)


def _is_neighbour(value: Any, notebook: dict[str, Any]) -> bool:
    """Whether this is a function written in the same notebook, as opposed to an imported one."""
    return inspect.isfunction(value) and value.__globals__ is notebook


def _is_data(value: Any) -> bool:
    return hasattr(type(value), "shape") or isinstance(value, int | float | list)
