"""What passes in a real kernel, run from the top, passes here: on notebooks drawn at random."""

import random

import nbformat
from nbclient import NotebookClient

from kmeans_edu.course.exercise import Value
from kmeans_edu.course.running.answers import Work, examine
from kmeans_edu.course.running.notebook import read_notebook
from kmeans_edu.course.running.worker import Worker
from tests.classroom.students import notebook

START = """import numpy as np
from kmeans_edu import check
a, b, n = [1, 2, 3], np.arange(3.0), 1
box = {"a": a, "b": b}
np.random.seed(7)
gen = np.random.default_rng(7)
def move(centers, by=1):
    centers += by
    return len(centers)"""
# Each changes `a`, `b` or `n`, few of them in a way that the text shows.
STEPS = [
    "counts = a\nfor j in range(3):\n    counts[j] += {k}",
    "[a.append(i) for i in range({k})]",
    "size = move(b, {k})",
    "print(move(b[1:]))",
    "view = b[:2]\nview *= {k}",
    "box['a'].insert(0, {k})",
    "done = np.add(b, {k}, out=b)",
    "n += int(np.random.randint(9)) + int(gen.integers(9))",
    "skipped = np.random.rand({k}), gen.random()",
    "push = a.append\nnothing = push({k})",
    "print(n := n + {k})",
    "def bump(rows=a):\n    rows[-1] += {k}\nresult = bump()",
    "class Tally:\n    rows = a\nTally.rows[0] = {k}",
    "it = iter(range({k}, 99))\nfirst = next(it)\nn += next(it)",
    "%%time\nb[0] -= {k}",
    "vars()['n'] = {k}",
    "try:\n    import not_installed\nexcept ImportError:\n    n *= {k}",
    "a = a[::-1]",
    "del n\nn = {k}",
    "import pickle\ndef twice(x): return 2 * x\nn = pickle.loads(pickle.dumps(twice))(n)",
    "np.save('kept.npy', b + {k})\nb[:] = np.load('kept.npy')",
    "import asyncio\nn += await asyncio.sleep(0, {k})",
    "display(a.pop(), a.append({k}))",
]
ANSWER = "total = float(np.dot(a, range(1, len(a) + 1)) + b @ [1, 10, 100] + 1000 * n)"


def drawn(seed):
    rng = random.Random(seed)
    steps = [step.replace("{k}", str(rng.randint(2, 5))) for step in rng.choices(STEPS, k=9)]
    return [START, *steps[:7], ANSWER, 'check("total", total)', *steps[7:], "total = None"]


def test_generated_notebooks_give_the_values_that_a_kernel_gives(tmp_path):
    books = [drawn(seed) for seed in range(40)]
    shown = [cell.replace('check("total", total)', "total") for book in books for cell in book]
    whole = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in shown])
    NotebookClient(
        whole, kernel_name="python3", resources={"metadata": {"path": tmp_path}}
    ).execute()
    totals = [float(c.outputs[0].data["text/plain"]) for c in whole.cells if c.source == "total"]
    assert len(set(totals)) == len(books)
    with Worker() as worker:
        for book, total in zip(books, totals):
            exercise = Value(name="total", answer=total, hints=[])
            found = examine([exercise], Work(read_notebook(notebook(book))), worker)
            assert found["total"].verdict.passed, book
