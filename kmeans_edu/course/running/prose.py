"""Whatever a student wrote for a written question: in Markdown, in a string or in a comment.

Nothing is run, and nothing has to be valid Python.
"""

import ast
import io
import json
import re
import tokenize
import warnings
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from kmeans_edu.course.running.statements import UNPARSABLE

LABEL = "**Your answer to `{}`**"
INVITATION = "*Double-click here, and write in place of these words. Markdown and maths both work.*"
LABELLED = re.compile(r"\**Your answer to `?(\w+)`?\**:?")
CHECK = re.compile(r"""^(?:\w+\.)?(?:check|hint)\(\s*["'](\w+)["'].*?\)""", re.M)
BINDING = re.compile(r"^(?:def )?(\w+)\s*(?:\(|\+?=(?!=)|: *str *=)", re.M)
# Group 1 is meant as Python. Any other backslash is LaTeX's, as in \frac, \times and \nu.
BACKSLASH = re.compile(
    r"""(\b[rR]("{3}|'{3}|"|').*?\2|\\(?:[\\'"\n]|u[0-9a-f]{4}|x[0-9a-f]{2}|t(?![a-z])"""
    r"""|n(?!(?:u|e|eq|abla|ot|otin|orm)(?![a-z]))))|\\""",
    re.S,
)
IDLE = re.compile(r"#|import |from \S+ import |[%!]pip ")  # No line of an answer.
BETWEEN = "\n\n---\n\n"
LONGEST_READ = 50_000  # Characters of one cell.
A_SENTENCE = 8  # Words. Less than this, away from the answer, is a note on something else.
ELSEWHERE = "*Nothing stands under this question. This is from elsewhere in the notebook.*"


@dataclass(frozen=True)
class Cell:
    code: bool
    source: str

    @property
    def heading(self) -> str:
        return self.source.partition("\n")[0] if not self.code and self.source[:3] == "## " else ""

    def about(self, names: Collection[str]) -> list[str]:
        """The exercises that this cell answers or checks."""
        if not self.code:
            return LABELLED.findall(self.source)
        return [n for n in BINDING.findall(self.source) if n in names] + CHECK.findall(self.source)


def answer_cell(name: str, words: str = INVITATION) -> str:
    return f"{LABEL.format(name)}\n\n{words}"


def source_of(cell: dict[str, Any]) -> str:
    """With its label back, if this is an answer's cell and the label was typed over."""
    source = "".join(cell.get("source", "")).strip()
    tagged = re.search(r"'answer:(\w+)'", str(cell.get("metadata")))
    if tagged and cell.get("cell_type") != "code" and not LABELLED.search(source):
        return answer_cell(tagged[1], source)
    return source


def prose(
    content: bytes, name: str, names: Collection[str] = (), handouts: Sequence[bytes] = ()
) -> str:
    """`names` are the notebook's exercises. Without the `handouts` that it began as, our words
    cannot be told from the student's, and only the answer's own cells are read.
    """
    names, cells = {name, *names}, cells_in(content)
    given = [cell for handout in handouts for cell in cells_in(handout)]
    ours, owners = _lines(given), list(_owners(cells, names, given))
    found, elsewhere = [], []
    for cell, owner in zip(cells, owners):
        own = name in cell.about(names)
        if not (own or given) or cell in given:
            continue
        if not cell.code:
            text = _less_ours(cell.source, ours)
            named = "_" in name and re.search(rf"\b{name}\b", text)
            if own or owner == name or named:
                found.append(text)
            elif not cell.about(()) and len(text.split()) >= A_SENTENCE * (name in owners):
                elsewhere.append(text)
        elif own or owner == name:
            found += _in_code(cell.source, name, names, ours, cells)
    found = [text.strip() for text in found if text.strip(".… \n")]
    if not found:  # The answer may be a program, or the figure that it draws.
        found = [f"````\n{source}\n````" for source in added(content, name, names, handouts)]
        found += [ELSEWHERE, *elsewhere] * any(map(str.strip, elsewhere))
    return BETWEEN.join(dict.fromkeys(found))


def added(
    content: bytes, name: str, names: Collection[str], handouts: Sequence[bytes]
) -> list[str]:
    """The student's own cells under a question, other than those that give or check its answer."""
    cells, given = cells_in(content), [cell for handout in handouts for cell in cells_in(handout)]
    ours = _lines(given)
    return [
        cell.source[:LONGEST_READ]
        for cell, owner in zip(cells, _owners(cells, names, given))
        if given and owner == name and not cell.about(names)
        if any(not (line in ours or IDLE.match(line)) for line in _lines([cell]))
    ]


def _lines(cells: Sequence[Cell]) -> set[str]:
    return {line.strip() for cell in cells for line in cell.source.splitlines()} - {""}


@lru_cache(maxsize=8)
def cells_in(content: bytes) -> list[Cell]:
    return [
        Cell(cell.get("cell_type") == "code", source_of(cell))
        for cell in json.loads(content)["cells"]
    ]


def _owners(cells: list[Cell], names: Collection[str], given: list[Cell]) -> Iterator[str]:
    """The exercise under which each cell stands."""
    headings: dict[str, str] = {}
    heading = ""
    for cell in given:
        if heading := cell.heading or heading:
            headings[heading] = headings.get(heading) or next(iter(cell.about(names)), "")
    owner = ""
    for cell in cells:
        owner = next(iter(cell.about(names)[-1:]), headings.get(cell.heading, owner))
        yield owner


def _less_ours(markdown: str, ours: set[str]) -> str:
    lines = markdown.splitlines()
    if any(len(line) > 20 and line.strip() in ours for line in lines):
        lines = [line for line in lines if line.strip() not in ours]
    text = LABELLED.sub("", "\n".join(lines))
    return text.replace(INVITATION, "").replace(INVITATION.strip("*"), "")


def _in_code(
    source: str, name: str, names: Collection[str], ours: set[str], cells: list[Cell]
) -> list[str]:
    source = source[:LONGEST_READ]
    source = re.sub(r"^(%%?|!)\w.*$", "", source, flags=re.M)
    if (tree := _parsed(source)) is None:
        opening = rf"""^{name}\s*=\s*[rf]?("{{3}}|'{{3}}|"|')?"""
        text = re.sub(opening, "", CHECK.sub("", source), flags=re.M)
        return [re.sub(r"""("{3}|'{3})\s*$""", "", text)]
    answers, remarks, only_prose = [], [], True
    for statement in tree.body:
        code = ast.unparse(statement)
        bound, value = BINDING.findall(code)[:1], getattr(statement, "value", None)
        if CHECK.match(code):
            if CHECK.findall(code) == [name] and isinstance(value, ast.Call):
                answers += [_words(arg, cells) for arg in value.args[1:] if _is_text(arg)]
                answers += [_words(a, cells) for a in value.args[1:] if _is_alias(a, name)]
        elif bound == [name] and value:
            answers.append(_words(value, cells))
        elif value and _is_text(value) and not set(bound) & set(names):
            remarks.append(_words(value, cells))
        else:
            only_prose = False
    remarks.append("\n".join(_comments(source, ours)))
    wordy = len(" ".join(remarks).split()) >= A_SENTENCE
    return answers + (remarks if only_prose or wordy else [])


def _parsed(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(BACKSLASH.sub(lambda match: match[1] or r"\\", source))
    except UNPARSABLE:
        return None


def _comments(source: str, ours: set[str]) -> list[str]:
    try:
        tokens = list(tokenize.generate_tokens(io.StringIO(source).readline))
    except (tokenize.TokenError, SyntaxError):
        return [source]
    comments = [token.string for token in tokens if token.type == tokenize.COMMENT]
    return [text.lstrip("# ") for text in comments if not any(text in line for line in ours)]


def _is_alias(node: ast.expr, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id != name


def _is_text(node: ast.AST) -> bool:
    match node:
        case ast.Constant(str()) | ast.JoinedStr():
            return True
        case ast.Call(ast.Name("print" | "display" | "Markdown"), args):
            return any(map(_is_text, args))
    return False


def _words(node: ast.AST, cells: Sequence[Cell] = ()) -> str:
    """The text that an expression spells out. A variable is looked for in `cells`."""
    match node:
        case ast.Constant(value):
            return "..." if value is ... else str(value or "")
        case ast.JoinedStr(parts):
            return "".join(map(_words, parts))
        case ast.FormattedValue(value):
            return f"{{{ast.unparse(value)}}}"
        case ast.Name(variable):
            sources = [c.source for c in cells if c.code and c.about([variable]) == [variable]]
            texts = [t for each in sources for t in _in_code(each, variable, (), set(), [])]
            return "\n".join(texts).strip() or f"`{variable}`"
        case ast.BinOp(left, ast.Add(), right):
            return _words(left, cells) + _words(right, cells)
        case ast.Call(ast.Attribute(between, "join"), [ast.List(parts) | ast.Tuple(parts)]):
            return _words(between).join(_words(part, cells) for part in parts)
        case ast.Call(ast.Attribute(text, "strip"), []) | ast.Call(
            ast.Name() | ast.Attribute(_, "dedent" | "cleandoc"), [text]
        ):
            return _words(text, cells)
    return ast.unparse(node)
