"""What is loaded when, the cache on disk, and threads."""

import multiprocessing
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import kmeans_edu as km
from kmeans_edu.fast import runtime

X = np.random.default_rng(0).normal(size=(30_000, 8))


def python(code, folder=None, **environment):
    env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    command = [sys.executable, "-c", code]
    return subprocess.run(
        command, cwd=folder, env=env | environment, capture_output=True, text=True, check=True
    )


def test_lesson_size_work_loads_nothing_heavy():
    code = """
import sys, numpy as np, kmeans_edu as km
X = np.random.default_rng(0).random((2000, 2))
km.silhouette(X, km.kmeans(X, 3).predict(X))
print(*{"numba", "scipy", "sklearn", "pandas", "matplotlib", "IPython"} & set(sys.modules))
"""
    assert python(code).stdout.strip() == ""


@pytest.fixture
def doubling(tmp_path):
    """Code that calls a kernel whose folder cannot hold a cache, even for an administrator."""
    source = "from kmeans_edu.fast.runtime import kernel\n@kernel\ndef double(x): return 2 * x\n"
    (tmp_path / "doubling.py").write_text(source, encoding="utf-8")
    (tmp_path / "__pycache__").touch()
    return """
import importlib.util, sys
spec = importlib.util.spec_from_file_location("kmeans_edu.fast.doubling", "doubling.py")
module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(module)
print(module.double(21))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME is for Linux")
@pytest.mark.parametrize(("cache", "notices"), [("cache", [1, 0]), ("doubling.py/cache", [1])])
def test_compiling_is_announced_and_needs_no_writable_folder(doubling, tmp_path, cache, notices):
    for expected in notices:
        run = python(doubling, tmp_path, XDG_CACHE_HOME=str(tmp_path / cache))
        assert (run.stdout, run.stderr.count("Compiling")) == ("42\n", expected)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on file size")
def test_a_cache_with_no_room_costs_only_time(doubling, tmp_path):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"
    assert python(full + doubling, tmp_path, NUMBA_CACHE_DIR=str(tmp_path / "c")).stdout == "42\n"


@pytest.mark.parametrize(
    "without", ["sys.modules['numba'] = None", "os.environ['NUMBA_DISABLE_JIT'] = '1'"]
)
def test_everything_works_without_compiling(without):
    work = """
import numpy as np, kmeans_edu as km
from kmeans_edu.fast import choice
choice.MUCH_WORK = 0
X = np.r_[np.arange(150), np.arange(150) + 1000]
fit = km.kmeans(X, 2)
print(fit.sse, round(km.silhouette(X, fit.labels), 2), km.dbscan(X, 2).k, km.kmedoids(X, 2).cost)
"""
    assert python(f"import os, sys; {without}{work}").stdout == "562475.0 0.95 2 11250.0\n"


def sse_of_a_fit(_=None):
    return km.lloyd(X, X[:8], max_iter=5).sse


def test_several_threads_may_fit_at_once():
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(sse_of_a_fit, range(8))) == {sse_of_a_fit()}


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_can_fit():
    expected = sse_of_a_fit()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(sse_of_a_fit).get(timeout=60) == expected


def test_an_interrupt_stops_the_helpers_too(monkeypatch):
    monkeypatch.setattr(runtime, "thread_count", lambda: 2)
    caller, done = threading.current_thread(), []

    def task(piece):
        if threading.current_thread() is caller:
            raise KeyboardInterrupt
        time.sleep(0.01)
        done.append(piece)

    with pytest.raises(KeyboardInterrupt):
        runtime.in_parallel(task, range(1000))
    assert len(done) < 500


def test_omp_num_threads_is_respected(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    assert runtime.thread_count() == 1
