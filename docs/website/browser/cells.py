"""Run a notebook's cells from the top, as a new kernel would."""

import ast
import linecache
import re
import traceback
import warnings
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from browser.showing import Output, Outputs

# On the way to another cell, these would only cost time.
ONLY_SHOWS = re.compile(r"(km\.)?(check|hint|practice|show_source)\(|km\.(widgets|plot)\.")
JUPYTERS_OWN = re.compile(r"^([ \t]*)(%+[a-z]|![a-z]).*$", re.M)  # Such as %pip and !ls.
# What to call a missing module. `read_table` asks for chardet on its way to pandas.
IN_NOTEBOOKS = {name: name for name in ("pandas", "matplotlib", "scipy", "numba", "IPython")}
IN_NOTEBOOKS |= {"sklearn": "scikit-learn", "PIL": "Pillow", "chardet": "pandas"}


def run_cells(
    cells: Sequence[str], namespace: dict[str, Any], announce: Callable[[int], object] = id
) -> list[list[Output]]:
    """Each cell's outputs. One that fails does not stop the rest."""
    results = []
    for i, source in enumerate(cells):
        announce(i)
        outputs = Outputs()
        namespace.update(__name__="__main__", display=outputs.display, input=_no_input)
        with redirect_stdout(outputs), redirect_stderr(outputs), warnings.catch_warnings():
            try:
                outputs.display(_value(source, namespace, last=i == len(cells) - 1))
            except BaseException as error:
                outputs.items.append(_failure(error))
        results.append(outputs.items)
    return results


def _value(source: str, namespace: dict[str, Any], last: bool) -> Any:
    """Run a cell, and return the value of the expression that ends it, if one does."""
    place = f"<cell {hash(source) % 10**6}>"
    linecache.cache[place] = (len(source), None, source.splitlines(keepends=True), place)
    try:
        tree = ast.parse(source, place)
    except SyntaxError:
        tree = ast.parse(JUPYTERS_OWN.sub(r"\1pass", source), place)
    if not last:
        tree.body = [node for node in tree.body if not _only_shows(node)]
    ending = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, place, "exec"), namespace)
    return ending and eval(compile(ast.Expression(ending.value), place, "eval"), namespace)


def _only_shows(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and bool(ONLY_SHOWS.match(ast.unparse(node)))


def _no_input(prompt: str = "") -> str:
    raise RuntimeError("input() cannot ask for anything here. Put the value in the code.")


def _failure(error: BaseException) -> Output:
    """The error, and the lines of the learner's own that led to it."""
    package = (getattr(error, "name", "") or "").partition(".")[0]
    if isinstance(error, ModuleNotFoundError) and package in IN_NOTEBOOKS:
        return {
            "notice": f"This uses {IN_NOTEBOOKS[package]}, and the browser has only NumPy. "
            "It needs a notebook: download your work, and open it in Jupyter or Colab."
        }
    report = traceback.TracebackException.from_exception(error)
    own = [frame for frame in report.stack if frame.filename.startswith("<cell")]
    lines = [f"Line {frame.lineno}:  {frame.line}\n" for frame in own[-4:]]
    what = re.sub(r' *File "<cell \d+>", line', "Line", "".join(report.format_exception_only()))
    return {"error": "".join([*lines, what[:5000]]).rstrip()}
