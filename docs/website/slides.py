"""A lesson's slides, cut from its notebook: the figures, the questions, the widget and the recap.

A figure comes with the paragraphs that lead to it, and a question with all that its section has
said since the slide before. Formulas stay, and so does whatever defines a term that is asked about.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import takewhile
from pathlib import Path
from string import Template
from typing import Any

import nbformat
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pages import live_sheet, sheet_html
from runtime import HERE

from kmeans_edu.course.workspace.copying import PREDICT

RECAP = "What to keep"
ROOM = 15  # Lines of text on a slide. scripts/slides.js makes the last adjustment.
LINE = 80  # Letters on a line.
LINE_HEIGHT = 38  # In pixels, like the next two.
WIDTH, HEIGHT = 1200, 600
LEGIBLE = 1.1  # A figure is at least this much larger than in the notebook, if a slide allows.
SHORT = 4  # Lines of code that a room can take in beside their result.
# An aside or a whole passage on working the notebook, which the room does not have.
AT_THE_KEYS = re.compile(
    r"\([^()]*Shift\+[^()]*\)|\A.*(Shift\+Enter|run the next cell|Things to try|A cell that).*",
    re.S,
)
DEFINED = re.compile(r"<strong>([\w +-]+)</strong>|def (\w+)\(")
# A list, a table or a formula stays with the paragraph that leads to it, as does its legend.
PASSAGE = re.compile(
    r"<details>.*?</details>|#[^\n]*|\S.*?(?=\n\n(?![-|] |\d\. |\$\$|Here \$)|\Z)", re.S
)
MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, renderer=lambda tex, _: escape(tex))


@dataclass(eq=False)
class Part:
    kind: str  # heading, prose, question, answer, code, result, figure, widget or slot (unseen)
    html: str
    lines: float = 0
    wanted: bool = False


def write_slides(lesson: Path, folder: Path) -> None:
    cells = nbformat.read(lesson, as_version=4).cells
    sheet = live_sheet(lesson.stem, cells)
    title, *rest = (part for cell in cells for part in _parts(cell))
    _mark_wanted(rest)
    page = Template((HERE / "slides.html").read_text(encoding="utf-8")).substitute(
        name=lesson.stem,
        title=title.html,
        slides="\n".join(_deck(title.html, rest)),
        # Under a name of its own, so that a cell changed in the lesson does not reach the lecture.
        sheet=sheet_html(sheet | {"name": f"slides-{lesson.stem}"}) if sheet else "",
    )
    folder.mkdir(exist_ok=True)
    (folder / f"{lesson.stem}.html").write_text(page, encoding="utf-8")


def _mark_wanted(parts: list[Part]) -> None:
    """The lesson's opening, its formulas, and what its questions refer to."""
    for part in takewhile(lambda part: part.kind == "prose", parts):
        part.wanted = True
    for i, part in enumerate(parts):
        asked = " ".join(each.html for each in parts[i + 1 :] if each.kind == "question")
        terms = ["".join(groups) for groups in DEFINED.findall(part.html)]
        part.wanted |= any(re.search(rf"\b{re.escape(term)}(?!\w)", asked) for term in terms)
        part.wanted |= "math block" in part.html
        is_promised = parts[i - 1].wanted and ":</p>\n</div>" in parts[i - 1].html
        part.wanted |= part.kind == "result" and is_promised
        part.wanted |= part.kind == "code" and parts[i + 1].kind == "question"


def _deck(heading: str, parts: list[Part]) -> Iterator[str]:
    unseen: list[Part] = []  # What this section has said since the last slide.
    in_view: list[Part] = []  # The figure on that slide, which the next words are about.
    asking = False

    def kept(chosen: list[Part], repeat: bool = True) -> list[Part]:
        """Those and the wanted ones. The words straight after a figure have it with them again."""
        found = [each for each in unseen if each.wanted or each in chosen]
        if repeat and found and found[0] is unseen[0] and _lines(found[:1] + in_view) <= ROOM + 1:
            found[1:1] = in_view
        return found

    yield _slide(heading, [parts.pop(0)] if parts[1].kind == "prose" else [], "title")
    for i, part in enumerate(parts):
        if part.kind == "heading":
            yield from _pages(heading, kept([]))
            if part.html == RECAP:
                recap = takewhile(lambda each: "../exercises/" not in each.html, parts[i + 1 :])
                yield _slide(RECAP, list(recap), "recap")
                return
            heading, in_view = part.html, []
        elif part.kind == "question":
            run_up = kept([each for each in unseen if each.kind != "code"])
            shown = in_view if "picture" in part.html or not run_up else []
            yield from _pages(heading, [*run_up, part, *shown])
            asking = True
        elif part.kind == "answer" and asking:
            figures = [each for each in unseen if each.kind == "figure"]
            results = [each for each in unseen if each.kind == "result"]
            yield from _pages("Answer", [part, *(figures or results)])
            asking, in_view = False, []
        elif part.kind in ("figure", "widget") and not asking:
            prose = [each for each in unseen if each.kind == "prose"]
            opens = (
                all(e.kind != "result" for e in unseen)
                and parts[i - len(unseen) - 1].kind == "heading"
            )
            yield from _pages(heading, [*kept(prose if opens else prose[-1:], repeat=False), part])
            in_view = [part] if part.kind == "figure" else []
        elif part.kind == "slot":
            yield part.html
            continue
        else:
            unseen.append(part)
            continue
        unseen = []


def _pages(heading: str, parts: list[Part]) -> list[str]:
    """These parts, on as many slides as they need. The last, which they lead up to, is fullest."""
    groups: list[list[Part]] = []  # A figure or a result stays with the words before it.
    for part in parts:
        joins = groups and part.kind in ("figure", "result")
        if joins and _lines([*groups[-1], part]) <= ROOM + 1:
            groups[-1].append(part)
        else:
            groups.append([part])
    pages: list[list[Part]] = []
    for group in reversed(groups):
        figures = sum(part.kind == "figure" for part in group + pages[0]) if pages else 0
        if pages and figures < 2 and _lines(group + pages[0]) <= ROOM:
            pages[0][:0] = group
        else:
            pages.insert(0, group)
    return [_slide(heading, page) for page in pages]


def _lines(parts: list[Part]) -> float:
    return sum(part.lines for part in parts)


def _slide(heading: str, parts: list[Part], kind: str = "") -> str:
    kind = kind or next(
        (p.kind for p in parts if p.kind in ("question", "answer", "widget")), "plain"
    )
    words = "".join(part.html for part in parts if part.kind != "figure")
    figure = "".join(part.html for part in parts if part.kind == "figure")
    body = f'<div class="km-body"><div class="km-words">{words}</div>{figure}</div>'
    return f'<section class="km-{kind}-slide"><h2>{heading}</h2>{body}</section>'


def _parts(cell: NotebookNode) -> Iterator[Part]:
    return _passages(cell.source) if cell.cell_type == "markdown" else _shown(cell)


def _passages(source: str) -> Iterator[Part]:
    for text in PASSAGE.findall(source):
        if text.startswith("#"):
            yield Part("heading", MARKDOWN.renderInline(text.lstrip("# ")))
            continue
        kind = "answer" if "<details>" in text else "question" if PREDICT in text else "prose"
        text = re.sub(r"<summary>.*</summary>|</?details>", "", text)
        if kind == "prose" and not (text := AT_THE_KEYS.sub("", text)):
            continue
        lines = sum(1 + len(line) // LINE for line in text.splitlines() if line) + 0.5
        html = MARKDOWN.render(text)
        html = re.sub(r'href="([^":#]+)\.(ipynb|md)', r'href="../notebooks/\1.html', html)
        yield Part(kind, f'<div class="km-{kind}">{html}</div>', lines)


def _shown(cell: NotebookNode) -> Iterator[Part]:
    """A code cell's code, or what it shows."""
    code = Part("code", _pre(cell.source, "km-source"), _height(cell.source))
    if "live" in cell.metadata.get("tags", ()):
        slot = '<div class="cell tag_live" data-prevent-swipe{}></div>'
        is_widget = any("image/png" in output.get("data", ()) for output in cell.outputs)
        yield (
            Part("widget", slot.format(""), ROOM)
            if is_widget
            else Part("slot", slot.format(" hidden"))
        )
        return
    if "interact(" in cell.source:  # It needs a notebook, as the words before it say.
        yield Part("widget", code.html, code.lines)
        return
    if "def " in cell.source:
        yield code
    printed = []
    for output in cell.outputs:
        data = output.get("data", {"text/plain": output.get("text", "")})
        if "image/png" in data:
            yield _figure(data["image/png"].strip(), output.metadata["image/png"])
        elif "text/markdown" not in data:  # That is the library's source, which is for reading.
            text = data["text/plain"].rstrip()
            printed.append((data.get("text/html", _pre(text)), _height(text)))
    if printed:
        # Bare numbers need their code. Words and tables explain themselves.
        is_bare = not re.search(
            r"[a-z]{3}", re.sub(r"</?pre.*?>|array|True|False", "", printed[0][0])
        )
        if is_bare and cell.source.count("\n") < SHORT:
            printed.insert(0, (code.html, code.lines))
        htmls, heights = zip(*printed, strict=True)
        yield Part("result", "".join(htmls), sum(heights))


def _figure(png: str, about: dict[str, Any]) -> Part:
    width, height = about.get("width", 560), about.get("height", 380)  # Plain matplotlib has none.
    least = min(LEGIBLE * height, WIDTH * height / width, HEIGHT)
    fits_beside = least * width / height < 0.6 * WIDTH
    source, alt = f"data:image/png;base64,{png}", escape(about["alt"])
    html = f'<img src="{source}" alt="{alt}" style="--least: {least:.0f}px">'
    return Part("figure", html, min(least / LINE_HEIGHT, 9 if fits_beside else ROOM))


def _pre(text: str, kind: str = "") -> str:
    """Long lines are sentences, and wrap. Others may be a table's, and must not."""
    wraps = any(len(line) > 100 for line in text.splitlines())
    return f'<pre class="{kind}{" km-wraps" * wraps}">{escape(text)}</pre>'


def _height(text: str) -> float:
    """Code is set smaller than prose."""
    return 0.7 * sum(1 + len(line) // LINE for line in text.splitlines())
