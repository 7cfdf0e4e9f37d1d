"""A student's notebook beside their answer: kept with the results, and shown inert."""

import base64
import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any

from kmeans_edu.classroom.assigning.assignment import Assignment, Sheet
from kmeans_edu.classroom.grading.contents import contents
from kmeans_edu.classroom.grading.submissions import Submission
from kmeans_edu.classroom.results.marks import Answer, written_answers
from kmeans_edu.classroom.results.roster import Entry
from kmeans_edu.course.running.prose import source_of
from kmeans_edu.data.writing import encodable, write_atomically

LONGEST_CELL, MOST_CELLS, LARGEST_PICTURE = 20_000, 500, 5_000_000
PICTURES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml")
COLOURS = re.compile(r"\x1b\[[\d;]*m")
SIGNATURE = re.compile(r"^(\W*(?:name|student|author|e-?mail|id)\W*:\**).*$", re.I | re.M)


def keep_notebooks(out: Path, assignment: Assignment, roster: Sequence[Entry], source: str) -> None:
    """So that marking needs only the results, wherever the submissions have got to."""
    for entry in roster:
        who = entry.submission
        written = {answer.task.sheet for answer in written_answers(assignment, who, entry.record)}
        if who.files and (sheets := [s for s in written if entry.sources.get(s.name) == source]):
            works = contents(who.files, assignment.sheets).works
            for sheet in sheets:
                cells = [c for work in works[sheet] for c in json.loads(work.content)["cells"]]
                write_atomically(_place(out, who, sheet), json.dumps(cells))


def notebook_html(out: Path, answer: Answer) -> str:
    from kmeans_edu.views.safe_markdown import rendered

    path, who = _place(out, answer.submission, answer.task.sheet), answer.submission
    parts = []
    try:
        for cell in json.loads(path.read_bytes())[:MOST_CELLS]:
            source = unsigned(_text(cell.get("source", "")), who)
            body = rendered(source) if cell.get("cell_type") == "markdown" else _pre(source)
            here = " here" * _is_part_of(answer, source_of(cell))
            parts.append(f'<div class="cell{here}">{body}{"".join(_outputs(cell, who))}</div>')
    except (OSError, ValueError, TypeError, AttributeError):
        parts.append("<p>The rest of this notebook cannot be shown.</p>")
    return "".join(parts)


def _is_part_of(answer: Answer, source: str) -> bool:
    """A handout's first cell names every question, and is part of none."""
    named = re.search(rf"\b{answer.task.name}\b", source) and "withhold(" not in source
    return bool(named or (source and f"\n{source}\n" in f"\n{answer.text}\n"))


def unsigned(text: str, who: Submission) -> str:
    """Without the name that the student may have put on their work."""
    words = re.findall(r"[^\W\d_]{2,}", who.name)
    if len(words) > 1:  # One word alone, such as Max or Will, could be part of the answer.
        either = "|".join(words)
        text = re.sub(rf"\b({either})[ ,_]+({either})\b", "▒▒▒", text, flags=re.I)
    return SIGNATURE.sub(r"\1 ▒▒▒", text)


def _place(out: Path, who: Submission, sheet: Sheet) -> Path:
    """Not as .ipynb, which Jupyter would offer to run."""
    identity = encodable(repr((who.name, who.id, sheet.name))).encode()
    return out / ".notebooks" / f"{hashlib.sha256(identity).hexdigest()[:16]}.json"


def _outputs(cell: dict[str, Any], who: Submission) -> Iterator[str]:
    """Pictures and plain text only. Within an <img>, not even an SVG can run or fetch."""
    outputs = cell.get("outputs", [])[:MOST_CELLS]
    bundles = [output.get("data") or {"text/plain": _said(output)} for output in outputs]
    for bundle in [*bundles, *cell.get("attachments", {}).values()]:
        kind = next((kind for kind in PICTURES if kind in bundle), None)
        if kind and len(data := "".join(bundle[kind])) < LARGEST_PICTURE:
            data = base64.b64encode(encodable(data).encode()).decode() if "svg" in kind else data
            yield f'<img alt="A figure" src="data:{kind};base64,{escape(data)}">'
        else:
            yield _pre(unsigned(_text(bundle.get("text/plain", "")), who), "output")


def _said(output: dict[str, Any]) -> Any:
    return output.get("text") or f"{output.get('ename', '')}: {output.get('evalue', '')}"


def _text(lines: Any) -> str:
    text = COLOURS.sub("", encodable("".join(lines)))
    return text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]} …"


def _pre(text: str, kind: str = "code") -> str:
    return f'<pre class="{kind}">{escape(text)}</pre>' if text.strip() else ""
