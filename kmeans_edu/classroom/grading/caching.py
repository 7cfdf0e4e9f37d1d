"""A whole class meets the same inputs, so right and known wrong answers need run only once."""

import copy
import pickle
from dataclasses import replace
from functools import cache, wraps
from typing import Any

import numpy as np

from kmeans_edu.course.exercise import Code, Exercise, Function


@cache
def remembering(exercise: Exercise) -> Exercise:
    if not isinstance(exercise, Function):
        return exercise
    return replace(
        exercise,
        reference=_remembered(exercise.reference),
        starter=_remembered(exercise.starter) if exercise.starter else None,
        mistakes=[replace(each, answer=_remembered(each.answer)) for each in exercise.mistakes],
    )


def _remembered(function: Code) -> Code:
    results: dict[bytes, Any] = {}

    @wraps(function)
    def recall(*args: Any) -> Any:
        if any(isinstance(arg, np.random.Generator) for arg in args):
            return function(*args)  # The call has to move the generator on.
        if (key := pickle.dumps(args)) not in results:
            results[key] = function(*args)
        return copy.deepcopy(results[key])

    return recall
