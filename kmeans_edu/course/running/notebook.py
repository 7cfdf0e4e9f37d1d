"""Pick out of a saved notebook the statements that one answer needs.

Nothing else is ever run, so figures cost no time, and a mishap in a scratch cell costs no marks.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from kmeans_edu.course.running.statements import UNPARSABLE, Statement, statements

Program = tuple[Statement, ...]

MOST_CODE = 500_000  # Characters, in all of a notebook's code cells.


@dataclass(frozen=True)
class Notebook:
    written: Program  # From top to bottom.
    as_run: Program  # In the order of the cells' execution counts.

    @property
    def checked(self) -> set[str]:
        return {line.checks[0] for line in self.written if line.checks}

    def programs(self, name: str) -> list[Program]:
        """The ways in which a kernel may have come by `name`, likeliest first; none for a stub.

        They are what stands above its check, the whole notebook, and the cells as they were run.
        """
        written, as_run = (_usable(lines, name) for lines in (self.written, self.as_run))
        if not any(
            line.open_ended or (name in line.binds | line.changes and not line.blank)
            for line in written
        ):
            return []
        found = [_above_check(written, name), needed(written, name), _above_check(as_run, name)]
        return list(dict.fromkeys(found))


def read_notebook(content: bytes) -> Notebook:
    try:
        cells = [cell for cell in json.loads(content)["cells"] if cell["cell_type"] == "code"]
        sources = ["".join(cell.get("source", "")) for cell in cells]
        counts = [int(cell.get("execution_count") or 0) for cell in cells]
    except (*UNPARSABLE, TypeError, KeyError, OverflowError):
        raise ValueError("it is cut short, or is not a Jupyter notebook") from None
    if sum(map(len, sources)) > MOST_CODE:
        raise ValueError(f"it holds more than {MOST_CODE:,} characters of code")
    parsed = [statements(source) for source in sources]
    by_count = sorted(range(len(cells)), key=counts.__getitem__)
    return Notebook(
        tuple(line for cell in parsed for line in cell),
        tuple(line for i in by_count for line in parsed[i]),
    )


def needed(lines: Sequence[Statement], name: str) -> Program:
    """Those of `lines` that can bear on the value of `name`, in their order."""
    code = {bound for line in lines if line.defines for bound in line.binds}
    on_call = {
        bound: line.changes | line.handles for line in lines if line.defines for bound in line.binds
    }
    writers: dict[str, list[int]] = {}
    for i, line in enumerate(lines):
        affected = set(line.binds)
        if not line.defines and not line.checks:
            indirect = {changed for read in line.reads for changed in on_call.get(read, ())}
            affected |= line.changes | (line.handles | indirect) - code
        for each in affected | ({name} if line.open_ended else set()):
            writers.setdefault(each, []).append(i)
    kept, wanted = set(), [name]
    while wanted:
        for i in writers.pop(wanted.pop(), []):
            kept.add(i)
            wanted += lines[i].reads
    return tuple(lines[i] for i in sorted(kept))


def _usable(lines: Program, name: str) -> Program:
    """Without stubs that are filled in elsewhere, and with an answer checked by another name."""
    filled = {bound for line in lines if not line.blank for bound in line.binds}
    usable: list[Statement] = []
    for line in lines:
        if line.checks and line.checks[0] == name != line.checks[1] and name not in filled:
            usable += statements(f"{name} = {line.checks[1]}")
        if not (line.blank and line.binds & filled):
            usable.append(line)
    return tuple(usable)


def _above_check(lines: Program, name: str) -> Program:
    """From below the last check come only the names that nothing above it binds."""
    checks = [i for i, line in enumerate(lines) if line.checks and line.checks[0] == name]
    stop = checks[-1] + 1 if checks else len(lines)
    above = {bound for line in lines[:stop] for bound in line.binds}
    below = [line for line in lines[stop:] if line.binds and line.binds.isdisjoint(above)]
    return needed([*lines[:stop], *below], name)
