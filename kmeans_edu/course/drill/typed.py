"""Read the numbers that a learner has typed into a box."""

import re
from typing import Any

import numpy as np

NUMBER = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,2})?"
BETWEEN = re.compile(r"(?:[\s,;()\[\]]|\band\b)+")
LONGEST = 500


def numbers_in(text: str, shape: tuple[int, ...]) -> Any:
    """The numbers, in this shape if there are as many as it holds. Brackets are optional."""
    if len(text) > LONGEST:
        raise ValueError(f"No answer is longer than {LONGEST} characters.")
    text = re.sub(r"\s*/\s*", "/", text.lower().replace("−", "-"))
    values = [_number(word) for word in BETWEEN.split(text) if word]
    if not values:
        raise ValueError("Type your answer in the box first.")
    if shape == () and len(values) > 1:
        raise ValueError("Give one number, written like 1250.5, with no comma or space in it.")
    return np.reshape(values, shape).tolist() if len(values) == np.prod(shape) else values


def _number(word: str) -> float:
    parts = re.fullmatch(rf"({NUMBER})(?:/({NUMBER}))?", word)
    if not parts or float(parts[2] or 1) == 0:
        raise ValueError(f"`{word}` is not a number. Write numbers like 2.5, -3 or 1/3.")
    value = float(parts[1]) / float(parts[2] or 1)
    return int(value) if value.is_integer() and abs(value) < 2**31 else value
