"""Read code as top-level statements, each with the names that it binds, reads and may change."""

import ast
import re
import symtable
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from kmeans_edu.course.running.magics import as_python

Names = frozenset[str]

UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
LONGEST_REPAIR = 40  # Pieces of a broken cell that are joined in search of one whole statement.
PIECE = re.compile(r"^(?=[^\s#)\]}])(?!(?:else|elif|except|finally)\b)", re.M)
DEFINED = re.compile(r"^(?:def\s+(\w+)|(\w+)\s*=)", re.M)
WORD = re.compile(r"\b[^\W\d]\w*")
AWAIT = re.compile(r"\b(await|async) ")  # A kernel allows these outside a function.
ONLY_SHOWS = {"print", "display", "check", "hint", "km", "plt", "sns", "fig", "ax", "axes"}
SETTINGS = {"seed", "setrecursionlimit"}
CHANGING = {"pop", "setdefault", "fit", "fit_predict", "fit_transform"}
# What these do to the names of a notebook cannot be read from the text.
OPEN_ENDED = re.compile(
    r"import \*|__future__|\bexec\(|\b(globals|locals|vars)\(\)[\[.]|\bsys\.path\b|\bwrite_text\("
)


@dataclass(frozen=True)
class Statement:
    source: str
    binds: Names = frozenset()
    reads: Names = frozenset()
    changes: Names = frozenset()  # As in `table[0] = 1`. For a definition: when it is called.
    handles: Names = frozenset()  # As in `shuffle(rows)`, which may or may not change `rows`.
    shows: bool = False  # An expression, whose value a kernel keeps if it ends a cell.
    defines: bool = False  # An import, a function or a class.
    open_ended: bool = False
    blank: bool = False  # The stub that an exercise starts as.
    checks: tuple[str, str] | None = None  # The two arguments of a call to `check`.
    error: str = ""  # Why it is not Python.
    unparsed: bool = False


@lru_cache(maxsize=2048)  # Most cells are the same in every student's notebook.
def statements(cell: str) -> tuple[Statement, ...]:
    with warnings.catch_warnings(action="ignore"):
        try:
            return tuple(_whole(cell))
        except UNPARSABLE:
            return tuple(_salvaged(cell))


def unparsed(code: str, error: str = "") -> Statement:
    """Code taken as one statement, with the names that it seems to bind and read."""
    binds = frozenset(name[1] or name[2] for name in DEFINED.finditer(code))
    return Statement(code, binds, frozenset(WORD.findall(code)), error=error, unparsed=True)


def _whole(code: str) -> list[Statement]:
    try:
        tree = ast.parse(code)
    except SyntaxError:
        tree = as_python(code)
    return [_statement(part) for node in tree.body for part in _separately(node)]


def _salvaged(cell: str) -> Iterator[Statement]:
    """A syntax error spoils the statement that it is in, and no other."""
    pieces, start = PIECE.split(cell), 0
    while start < len(pieces):
        problems = []
        for stop in range(start + 1, min(start + LONGEST_REPAIR, len(pieces)) + 1):
            try:
                yield from _whole("".join(pieces[start:stop]))
                start = stop
                break
            except UNPARSABLE as error:
                problems.append(getattr(error, "msg", "it is nested too deeply"))
                unfinished = re.search("never closed|unterminated triple", problems[-1])
                if not unfinished and not pieces[stop - 1].startswith("@"):
                    stop = -1
                    break
        if start != stop:
            if DEFINED.match(pieces[start]):
                yield unparsed(pieces[start], problems[0])
            start += 1


def _separately(node: ast.stmt) -> list[ast.stmt]:
    """One import for each name, so that a missing package takes no other with it."""
    if isinstance(node, ast.Import):
        return [ast.Import([name]) for name in node.names]
    if isinstance(node, ast.ImportFrom):
        return [ast.ImportFrom(node.module, [name], node.level) for name in node.names]
    return [node]


def _statement(node: ast.stmt) -> Statement:
    source = ast.unparse(node)
    top = symtable.symtable(AWAIT.sub("", source), "<cell>", "exec")
    binds = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    reads = {s.get_name() for s in top.get_symbols() if s.is_referenced()}
    inner = [symbol for symbol in _inner_symbols(top) if symbol.is_global()]
    reads |= {symbol.get_name() for symbol in inner}
    changes, handles = _effects(node)
    defines = isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)
    if isinstance(node, ast.For) and (changes | handles) & binds:
        handles |= reads  # As in `for row in table: row.sort()`.
    return Statement(
        source,
        frozenset(binds),
        frozenset(reads),
        frozenset(changes & reads | {s.get_name() for s in inner if s.is_assigned()}),
        frozenset(handles & reads),
        isinstance(node, ast.Expr),
        defines,
        open_ended=not isinstance(node, ast.FunctionDef) and bool(OPEN_ENDED.search(source)),
        blank=_is_blank(node),
        checks=None if defines else _checked(node),
    )


def _inner_symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    for child in table.get_children():
        yield from child.get_symbols()
        yield from _inner_symbols(child)


def _effects(statement: ast.stmt) -> tuple[set[str], set[str]]:
    changes, handles = set(), set()
    for node in ast.walk(statement):
        match node:
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                changes.add(_root(node))
            case ast.Attribute(attr=method) if method in SETTINGS:
                changes.add(_root(node))
            case ast.Attribute(attr=method) if method in CHANGING:
                handles.add(_root(node))
            case ast.Name(id=name) if "rng" in name:  # Every draw moves a generator on.
                handles.add(name)
            case ast.Expr(ast.Call() as call) if not _only_shows(call):
                given = [*call.args, *(keyword.value for keyword in call.keywords)]
                handles |= {_root(part) for part in [call.func, *given]}
    return changes, handles


def _only_shows(call: ast.Call) -> bool:
    return _root(call) in ONLY_SHOWS or bool(re.search(r"\.(plot|hist)\b", ast.unparse(call.func)))


def _root(node: ast.AST) -> str:
    """The `a` of `a.b[0].c()`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _is_blank(node: ast.stmt) -> bool:
    match node:
        case ast.Assign(value=ast.Constant(value)):
            return value is ... or (isinstance(value, str) and value.strip() == "...")
        case ast.FunctionDef(body=body):
            lines = [line for line in body if not isinstance(line, ast.Expr)]
            return len(lines) == 1 and ast.unparse(lines[0]).startswith("raise NotImplementedError")
    return False


def _checked(statement: ast.stmt) -> tuple[str, str] | None:
    for node in ast.walk(statement):
        match node:
            case ast.Call(
                ast.Name("check") | ast.Attribute(attr="check"), [ast.Constant(str(name)), answer]
            ):
                return name, ast.unparse(answer)
    return None
