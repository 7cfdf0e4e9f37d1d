"""A saved notebook's code, as the statements that a kernel would run."""

import json
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from kmeans_edu.course.running.prose import LABELLED, source_of
from kmeans_edu.course.running.statements import UNPARSABLE, Statement, statements, unparsed

Program = tuple[Statement, ...]

# In characters. Code past either is still run, but a cell at a time, and is not parsed here.
LONGEST_PARSED, MOST_PARSED = 50_000, 500_000
EARLIER_OUTPUT = re.compile(r"_|_\d+|Out")
TICK = re.compile(r"✓ `(\w+)` is right")


@dataclass(frozen=True)
class Notebook:
    written: Program  # From top to bottom.
    as_run: Program  # In the order of the cells' execution counts.
    ticked: set[str] = field(default_factory=set, compare=False)  # By `check`, in saved outputs.
    too_new: Program = field(default=(), compare=False)  # Only its own, later Python can read it.
    markdown: str = ""

    @property
    def labelled(self) -> set[str]:
        """The written questions that have a Markdown cell for their answer."""
        return set(LABELLED.findall(self.markdown))

    @property
    def checked(self) -> set[str]:
        return {line.checks[0] for line in self.written if line.checks} | self.labelled

    def is_blank(self, name: str) -> bool:
        """Whether this answer is still the stub that it started as."""
        bindings = [line for line in self.written if name in line.binds | line.changes]
        return bool(bindings) and all(line.blank for line in bindings)


def read_notebook(content: bytes) -> Notebook:
    try:
        whole = json.loads(content)
        cells = [cell for cell in whole["cells"] if cell["cell_type"] == "code"]
        sources = ["".join(cell.get("source", "")) for cell in cells]
        texts = [source_of(cell) for cell in whole["cells"] if cell["cell_type"] != "code"]
        counts = [int(cell.get("execution_count") or 0) for cell in cells]
    except (*UNPARSABLE, TypeError, KeyError, OverflowError):
        raise ValueError("it is cut short, or is not a Jupyter notebook") from None
    parsed, room = [], MOST_PARSED
    for source in sources:
        fits = len(source) <= min(room, LONGEST_PARSED)
        parsed.append(statements(source) if fits else (unparsed(source),))
        room -= len(source) * fits
    if any(map(EARLIER_OUTPUT.fullmatch, _unbound(line for cell in parsed for line in cell))):
        parsed = [_remembering(cell, counts[i] or i + 1) for i, cell in enumerate(parsed)]
    outputs = [str(cell.get("outputs")) for cell in cells]
    ran = [i for i, count in enumerate(counts) if count and "'ename'" not in outputs[i]]
    by_count = sorted(range(len(cells)), key=counts.__getitem__)
    return Notebook(
        tuple(line for cell in parsed for line in cell),
        tuple(line for i in by_count for line in parsed[i]),
        {name for output in outputs for name in TICK.findall(output)},
        tuple(line for i in ran for line in parsed[i] if line.error) * _is_newer(whole),
        "\n".join(texts),
    )


def entangled(lines: Program, troubled: Statement) -> set[str]:
    """The names whose values might be different, had this statement run. It errs towards more.

    Two names may be one object, so whatever data stands in a statement with one of them is another.
    """
    code = {bound for line in lines if line.defines for bound in line.binds}
    data = {bound for line in lines for bound in line.binds | line.changes} - code
    waiting: dict[str, list[Statement]] = {}
    for line in lines:
        for name in () if line.checks or line.blank else line.reads | line.binds:
            waiting.setdefault(name, []).append(line)
    found: set[str] = set()
    reached = [troubled]
    while reached:
        line = reached.pop()
        for name in (line.binds | line.reads & data) - found:
            found.add(name)
            reached += waiting.get(name, [])
    return found


def _unbound(lines: Iterable[Statement]) -> set[str]:
    """The names that are read before anything has bound them."""
    bound: set[str] = set()
    found: set[str] = set()
    for line in lines:
        bound |= line.binds
        found |= line.reads - bound
    return found


def _remembering(cell: Program, count: int) -> Program:
    """The cell, keeping its last value in `_` and `Out` as IPython does."""
    if not cell or not (last := cell[-1]).shows:
        return cell
    source = f"if (_{count} := ({last.source})) is not None: _ = Out[{count}] = _{count}"
    return *cell[:-1], replace(last, source=source, binds=frozenset({"_", f"_{count}", "Out"}))


def _is_newer(notebook: Any) -> bool:
    match notebook:
        case {"metadata": {"language_info": {"version": str(version)}}}:
            minor = re.match(r"3\.(\d{1,3})", version)
            return bool(minor and int(minor[1]) > sys.version_info.minor)
    return False
