"""What comes back from running an answer. It travels as JSON, and is not trusted on arrival."""

import json
from base64 import b64decode, b64encode
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any

import numpy as np

from kmeans_edu.course.checker.habits import Habits
from kmeans_edu.course.checker.trial import Failure, Outcome, Trial

MOST_BYTES = 32 * 2**20


@dataclass
class Report:
    found: bool = False
    value: Any = None
    trial: Trial | None = None
    errors: dict[int, str] = field(default_factory=dict)  # By statement, the kind of exception.


RECORDS = {record.__name__: record for record in (Report, Trial, Outcome, Failure, Habits)}


def encoded(value: Any) -> str:
    return json.dumps(_tagged(value), separators=(",", ":"))


def decoded(text: str | bytes) -> Any:
    return json.loads(text, object_hook=_untagged)


def read_report(log: bytes, cases: int) -> Report | int:
    """The report that ends a log. Failing that, the statement that was running, or -1."""
    try:
        last = decoded(log.rstrip().rpartition(b"\n")[2])
        return last if type(last) is int or _is_sound(last, cases) else -1
    except Exception:  # The code that was run can write anything at all here.
        return -1


def _is_sound(report: Report, cases: int) -> bool:
    def all_are(kind: type | tuple[type, ...], *items: Any) -> bool:
        return all(isinstance(item, kind) for item in items)

    if not (all_are(int, *report.errors) and all_are(str, *report.errors.values())):
        return False
    if not (trial := report.trial):
        return isinstance(report, Report)
    failures = [outcome.failure for outcome in trial.outcomes if outcome.failure]
    names = trial.borrowed + trial.habits.ignored + trial.habits.outside + trial.habits.helpers
    return (
        (len(trial.outcomes) == cases or (len(trial.outcomes) < cases and bool(failures)))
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
