"""Record what each new question draws, so that no later release gives a student other numbers.

python -m tests.course.pin_questions
"""

import hashlib
from pathlib import Path

import numpy as np

import kmeans_edu as km

PINS = Path(__file__).with_name("pins")
SEEDS = [None, *range(10), "ada"]


def rounded(value):
    """Plain data, without the last digits, in which machines may differ."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return [(key, rounded(item)) for key, item in sorted(value.items())]
    if isinstance(value, list | tuple):
        return [rounded(item) for item in value]
    return float(f"{round(value, 9):.6g}") + 0.0 if isinstance(value, int | float) else value


def pin(name):
    """A line for each seed: a digest of the numbers, and the answer. The wording may change."""
    lines = []
    for seed in SEEDS:
        drawn = km.question(name, seed)
        digest = hashlib.sha256(repr(rounded(drawn.numbers)).encode()).hexdigest()[:12]
        lines.append(f"{seed} {digest} {rounded(drawn.answer)}\n")
    return "".join(lines)


if __name__ == "__main__":
    for name in km.questions():
        if not (path := PINS / f"{name}.txt").exists():
            path.write_text(pin(name), encoding="utf-8")
            print(f"Pinned {name}.")
