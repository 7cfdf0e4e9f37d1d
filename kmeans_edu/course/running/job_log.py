"""What comes back from running a notebook. It travels as JSON, and is not trusted on arrival."""

import json
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sized
from contextlib import suppress
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any

import numpy as np

from kmeans_edu.course.checker.habits import Habits
from kmeans_edu.course.checker.trial import Failure, Outcome, Trial

MOST_BYTES = 32 * 2**20
FINISHED = "finished"


@dataclass
class Attempt:
    """An answer that the notebook showed to `check`, or held by its name at the end."""

    name: str
    checked: bool
    value: Any = None
    trial: Trial | None = None  # In place of a value, for a function.
    stood_in: list[str] = field(default_factory=list)  # The stand-ins that had a hand in it.
    pickled: str = ""  # The function itself, in Base64, if the job asked for it.


@dataclass
class Mishap:
    """An exception that stopped a statement. Without a kind, a second try went well."""

    statement: int
    kind: str = ""
    text: str = ""
    circumstantial: bool = False  # On another machine it might not happen.


@dataclass
class Start:
    """A step is about to be taken, which may be the process's last."""

    statement: int
    trying: str = ""  # The answer that is being tried, after that statement.
    crowded: bool = False  # What came before has taken up much of the memory allowed.


@dataclass
class Report:
    attempts: list[Attempt] = field(default_factory=list)
    mishaps: dict[int, Mishap] = field(default_factory=dict)
    last: Start | None = None
    crowded: bool = False
    finished: bool = False


RECORDS = {
    kind.__name__: kind for kind in (Attempt, Mishap, Start, Trial, Outcome, Failure, Habits)
}


def encoded(value: Any) -> str:
    return json.dumps(_tagged(value), separators=(",", ":"))


def decoded(text: str | bytes) -> Any:
    return json.loads(text, object_hook=_untagged)


def read_report(log: bytes, asked: Mapping[str, Sized | None]) -> Report:
    """What a job's log says, as far as it is sound. `asked` has the cases for each function."""
    report = Report()
    with suppress(Exception):  # The code that was run can write anything at all here.
        for line in log.splitlines():
            match entry := decoded(line):
                case Start(int(), str()):
                    report.last = entry
                    report.crowded |= bool(entry.crowded)
                case Mishap(int(), str(), str()):
                    report.mishaps[entry.statement] = entry
                case Attempt() if _is_sound(entry, len(asked[entry.name] or ())):
                    report.attempts.append(entry)
                case _:
                    report.finished = entry == FINISHED
                    break
    return report


def _is_sound(attempt: Attempt, cases: int) -> bool:
    def all_are(kind: type, *items: Any) -> bool:
        return all(isinstance(item, kind) for item in items)

    if not all_are(str, attempt.pickled, *attempt.stood_in):
        return False
    if not (trial := attempt.trial):
        return True
    failures = [outcome.failure for outcome in trial.outcomes if outcome.failure]
    names = trial.borrowed + trial.habits.ignored + trial.habits.outside + trial.habits.helpers
    names.append(trial.habits.wording)
    return (
        (len(trial.outcomes) == cases or (len(trial.outcomes) < cases and bool(failures)))
        and all_are(int, *trial.efforts)
        and all_are(str, *names, *(name for got in trial.outcomes for name in got.changed))
        and all(all_are(str, f.kind, f.text, f.function, f.line) for f in failures)
    )


def _tagged(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return {"array": [value.dtype.str, value.shape, b64encode(value.tobytes()).decode()]}
    if isinstance(value, list):
        return [_tagged(item) for item in value]
    if isinstance(value, dict):
        return {"dict": [_tagged(list(pair)) for pair in value.items()]}
    if is_dataclass(value):
        return {type(value).__name__: [_tagged(getattr(value, f.name)) for f in fields(value)]}
    return value


def _untagged(tagged: dict[str, Any]) -> Any:
    [(tag, parts)] = tagged.items()
    if tag == "array":
        kind, shape, data = parts
        array = np.frombuffer(b64decode(data), np.dtype(str(kind))).reshape(shape)
        if array.dtype.kind not in "biuf" or max(array.shape, default=0) > MOST_BYTES:
            raise ValueError("Only arrays of numbers are plain data.")
        return array.copy()
    return dict(parts) if tag == "dict" else RECORDS[tag](*parts)
