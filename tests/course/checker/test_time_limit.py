import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import kmeans_edu as km
from kmeans_edu.course.checker.time_limit import HAS_TIMER, TooSlow, time_limit

ENDLESS = {
    "one line": "while True: pass",
    "a comprehension": "[0 for _ in iter(int, 1) if False]",
    "a bare except": "while True:\n    try:\n        x = 1\n    except:\n        pass",
    "a loop in the handler": "try:\n    while True: pass\nfinally:\n    while True: pass",
    "recursion": "def f(n): return n and f(n - 1) + f(n - 1)\nf(99)",
    "sleep": "while True: time.sleep(0.01)",
    "a library's loop": "km.kmeans(np.arange(40.0)[:, None], 3, n_init=10**9)",
}


@pytest.mark.parametrize("has_timer", sorted({HAS_TIMER, False}))
@pytest.mark.parametrize("name", ENDLESS)
def test_endless_code_is_stopped_with_no_thread(name, has_timer, monkeypatch):
    monkeypatch.setattr("kmeans_edu.course.checker.time_limit.HAS_TIMER", has_timer)
    km.kmeans([[0.0], [1.0]], 2)  # So that no import is cut short.
    monkeypatch.setattr(threading, "Thread", None)
    before = sys.gettrace()
    with pytest.raises(TooSlow), time_limit(0.02):
        exec(ENDLESS[name], {"time": time, "km": km, "np": np})
    assert sys.gettrace() is before
    time.sleep(0.06)  # Nothing goes off afterwards.


def test_it_works_outside_the_main_thread_where_jupyter_may_run_a_widget():
    def endless():
        with time_limit(0.02):
            exec(ENDLESS["a bare except"])

    with ThreadPoolExecutor() as pool:
        assert isinstance(pool.submit(endless).exception(), TooSlow)
