"""Set an answer beside the expected one: its kind first, then its shape, then its values."""

import re
from contextlib import suppress
from typing import Any

import numpy as np

# Loose enough for float32 and for any order of adding, and relative, so that tiny data counts.
RELATIVE = 1e-5
SHARE_OF_LARGEST = 1e-6
NUMBER = r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,2})?"
BETWEEN = re.compile(r"(?:[][(),; ]|\band\b)+")


class Wrong(Exception):
    """What a judge raises. `problem` must not quote the inputs, which may be hidden ones."""

    def __init__(self, problem: str, mistake: str = "") -> None:
        super().__init__(problem)
        self.problem = problem
        self.mistake = mistake  # The name of a known mistake, where the judge can tell.


def same(got: Any, expected: Any, what: str = "The result", tolerance: float = 0.0) -> None:
    """Raise Wrong unless `got` is `expected`, give or take rounding. Tuples go part by part."""
    if isinstance(expected, tuple):
        for i, (part, right) in enumerate(zip(parts(got, len(expected), what), expected), 1):
            same(part, right, f"Part {i} of the result", tolerance)
    elif isinstance(expected, dict):
        if not isinstance(got, dict) or got.keys() != expected.keys():
            raise Wrong(f"{what} should be a dictionary, with the keys that the statement names.")
        for key in expected:
            same(got[key], expected[key], what, tolerance)
    elif isinstance(expected, bool | np.bool_) and not isinstance(got, int):
        raise Wrong(f"{what} should be True or False, but is {kind(got)}.")
    elif np.asarray(expected).dtype.kind in "UO":
        if _listed(got) != _listed(expected):
            raise Wrong(f"{what} is not the expected one.")
    else:
        right = np.asarray(expected, dtype=float)
        values = numbers(got, right.shape, what, finite=bool(np.isfinite(right).all()))
        if (values == right).all():  # The usual case, and far quicker to tell.
            return
        largest = np.abs(right[np.isfinite(right)]).max(initial=0)
        slack = tolerance + (SHARE_OF_LARGEST * largest or 1e-12)
        if not np.allclose(values, right, RELATIVE, slack, equal_nan=True):
            ending = "has the right shape, but wrong values" if right.ndim else "is not right"
            raise Wrong(f"{what} {ending}.")


def parts(got: Any, count: int, what: str = "The result") -> list[Any]:
    """The members of what should be a tuple."""
    if isinstance(got, np.ndarray) and got.shape == (count,):
        return list(got)
    if not isinstance(got, list) or len(got) != count:
        raise Wrong(f"{what} should have {count} parts, as in `return a, b`, but is {kind(got)}.")
    return got


def numbers(
    got: Any, shape: tuple[int, ...] | None, what: str = "The result", finite: bool = True
) -> np.ndarray:
    """`got` as an array of floats, of this shape if one is given."""
    try:
        values = np.asarray(got)
    except ValueError:
        raise Wrong(f"{what} has rows of different lengths.") from None
    wanted = "numbers" if shape is None else _shaped(shape)
    if values.dtype.kind not in "biuf":
        raise Wrong(f"{what} should be {wanted}, but is {kind(got)}.")
    if shape is not None and values.shape != shape:
        raise Wrong(f"{what} should be {wanted}, but is {_shaped(values.shape)}.")
    if finite and not np.isfinite(values).all():
        raise Wrong(
            f"{what} holds NaN or infinity. Those come from dividing by zero, from the mean of "
            "nothing, from the root of a negative number, or from a number too large to hold."
        )
    return values.astype(float)


def whole_numbers(got: Any, n: int, k: int, what: str = "The result") -> np.ndarray:
    """`got` as n integers from 0 to k - 1, such as labels."""
    values = numbers(got, (n,), what)
    if np.asarray(got).dtype.kind == "f":
        if (values == values.round()).all() and 0 <= values.min() <= values.max() < k:
            raise Wrong(
                f"{what} holds floats, which cannot pick rows out of an array. Make them integers.",
                mistake="floats for labels",
            )
        raise Wrong(f"{what} should hold integers, but holds floats.")
    if values.min() < 0 or values.max() >= k:
        raise Wrong(f"{what} should hold integers from 0 to {k - 1}, but goes outside that range.")
    return values.astype(np.intp)


def same_groups(got: Any, expected: Any, what: str = "The result") -> None:
    """Raise Wrong unless two labellings group the points alike, whatever they call the groups."""
    labels, right = numbers(got, np.shape(expected), what), np.asarray(expected)
    if ((labels[:, None] == labels) != (right[:, None] == right)).any():
        raise Wrong(f"{what} does not put the right points together.")


def as_meant(got: Any, expected: Any) -> Any:
    """A learner's "2.33", "7/3" or [280] as the number, or the numbers, that it plainly means."""
    with suppress(ValueError):
        right, values = np.asarray(expected), np.asarray(got)
        if right.dtype.kind not in "iuf" or (
            values.shape == right.shape and values.dtype.kind != "U"
        ):
            return got
        if isinstance(got, str):
            values = np.asarray(numbers_in(got, right.shape))
        elif values.dtype.kind == "U":
            values = np.reshape([numbers_in(word, ()) for word in values.flat], values.shape)
        if values.dtype.kind in "iuf" and values.squeeze().shape == right.squeeze().shape:
            return values.reshape(right.shape).tolist()
    return got


def numbers_in(text: str, shape: tuple[int, ...]) -> Any:
    """Typed numbers, in this shape if there are as many as it holds. Brackets are optional."""
    text = re.sub(" ?/ ?", "/", " ".join(text.lower().replace("−", "-").split()))
    if np.prod(shape) == 1:  # A comma may be a decimal one, but in "1,250" nobody can tell.
        text = re.sub(r"^(-?\d+),(?!\d{3}$)(\d+)$", r"\1.\2", text)
    values = [_number(word) for word in BETWEEN.split(text) if word]
    if shape == () and len(values) != 1:
        raise ValueError("Give one number, written like 1250.5, with no comma or space in it.")
    rows = re.findall(r"[\[(]([^][()]*)[])]", text)
    lengths = {len(BETWEEN.split(row.strip(",; "))) for row in rows}
    if len(rows) > 1 and len(shape) == 2 and lengths != {shape[1]}:
        raise ValueError(f"Give {shape[1]} number(s) in each pair of brackets.")
    return np.reshape(values, shape).tolist() if len(values) == np.prod(shape) else values


def _number(word: str) -> float:
    parts = re.fullmatch(rf"({NUMBER})(?:/({NUMBER}))?", word)
    if not parts or float(parts[2] or 1) == 0:
        raise ValueError(f"`{word[:40]}` is not a number. Write numbers like 2.5, -3 or 1/3.")
    value = float(parts[1]) / float(parts[2] or 1)
    return int(value) if value.is_integer() and abs(value) < 2**31 else value


def kind(value: Any) -> str:
    """A value's sort, in words."""
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        return _shaped(value.shape)
    if isinstance(value, list | np.ndarray):
        return f"a sequence of {len(value)} item(s)"
    if isinstance(value, str):
        return f"a {value[1:-1]}" if value[:1] + value[-1:] == "<>" else "text"
    return {type(None): "None", dict: "a dictionary"}.get(type(value), "a single number")


def _shaped(shape: tuple[int, ...]) -> str:
    return f"an array of shape {shape}" if shape else "a single number"


def _listed(value: Any) -> Any:
    if isinstance(value, list | tuple | np.ndarray):
        return [_listed(item) for item in value]
    return value
