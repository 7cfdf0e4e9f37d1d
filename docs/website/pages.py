"""Turn the course's notebooks into the site's: the same cells, marked for the page's scripts.

A page's scripts get a *sheet*, which is a notebook of the cells that are live there. Each such cell
is tagged `live`, and scripts/book.js puts an editor in its place.
"""

import ast
import json
import re
from copy import deepcopy
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from kmeans_edu.course.catalog import exercises_of
from kmeans_edu.course.cells import METADATA
from kmeans_edu.course.workspace.copying import predicted

LIVE = re.compile(r"\bkm\.(widgets\.\w+|toolkit|practice)\(")
SUGGESTED = re.compile(r"Change the cell to `([^`]+)`")
OWN_FILE = re.compile(r"\b(read_table|pd\.)")  # Reading one takes pandas, which the page lacks.
IMPORTS = "import numpy as np\n\nimport kmeans_edu as km"
PREDICTION = {
    "code_prompt_show": "Make your guess, then show the result",
    "code_prompt_hide": "Hide the result",
}
PRACTISE = (
    "# Practice\n\nQuestions with fresh numbers, from the lessons whose exercises you have begun. "
    "Those that you get wrong come back."
)
MIX = "import kmeans_edu as km\n\nkm.practice()"
WELCOME = (
    "**On this site** the lessons' cells have been run for you, and the widgets and exercises are "
    "live. Your work stays in this browser, and the route below shows how far you have got. "
    "[Install the course](../docs/install.md) to run every cell yourself."
)
TOOLBAR = '<div class="km-toolbar-place"></div>'
IN_JUPYTER = re.compile(r"^(.+\n)*.*`hint\(.*(\n.+)*", re.M)  # The paragraph on running a check.
HOW_TO = (
    "Write your answer in its box, and press **Check** or Shift+Enter. If you are stuck, press "
    "**Hint**. In a box of code Tab indents; Escape and then Tab moves on."
)
# What a lesson says that holds only in Jupyter, and what its page says in its place.
REWORDED = {
    r"To run a cell, click in it.*": (
        "On this site the cells have been run for you. Those with a **Run** button are live: "
        "change one, and run it again."
    ),
    r" Run it like any other\.": "",
    r"\*\*Read a lesson, and run it as you go\.\*\*.*": (
        "**Read a lesson, and play with its widgets.** Where it says **Predict**, make your guess "
        "before you show the result."
    ),
    r"(?s)This folder is your own copy.*": (
        "Your answers are kept in this browser as you type. For a copy that lasts, press "
        "**Download notebook** on a page of exercises. **Upload** brings it back, on any computer."
    ),
    r"Then save that notebook, come back, and run": "Then come back, and run",
    r"\(This cell needs a running notebook\.\)": (
        "(This cell, and the things to try with it, need the "
        "[installed course](../docs/install.md).)"
    ),
}


def has_slides(name: str) -> bool:
    return name[:2].isdigit() and name[:2] != "00"


def lesson_page(name: str, notebook: NotebookNode) -> None:
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            for in_jupyter, here in REWORDED.items():
                cell.source = re.sub(in_jupyter, here, cell.source)
    if has_slides(name):
        link = f'<p><a href="../slides/{name}.html">Slides for this lesson</a></p>'
        notebook.cells[0].source = notebook.cells[0].source.replace("\n", f"\n\n{link}\n", 1)
    if name.startswith("00"):
        notebook.cells[0].source = notebook.cells[0].source.replace(
            "\n## ", f"\n{WELCOME}\n\n## ", 1
        )
    sheet = live_sheet(name, notebook.cells)
    for cell in list(predicted(notebook)):
        if cell.outputs and "live" not in cell.metadata.get("tags", ()):
            # In a cell of its own, because the code may be folded too, under other words.
            fold = {"tags": ["remove-input", "hide-output"], "mystnb": PREDICTION}
            result = new_code_cell(cell.source, outputs=cell.outputs, metadata=fold)
            notebook.cells.insert(notebook.cells.index(cell) + 1, result)
            cell.outputs = []
    if sheet:
        notebook.cells.append(new_markdown_cell(sheet_html(sheet)))


def exercises_page(name: str, notebook: NotebookNode) -> None:
    needs = {each.name: each.needs for each in exercises_of(name) if each.needs}
    sheet = {"name": name, "notebook": deepcopy(notebook), "needs": needs}
    for i, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown" and cell.source.startswith("**Your answer to `"):
            cell = notebook.cells[i] = new_code_cell("# Your answer, in words.")
        if cell.cell_type == "code":
            cell.metadata.tags = ["live"]
    opening = notebook.cells[0]
    opening.source = f"{IN_JUPYTER.sub('', opening.source)}\n\n{HOW_TO}\n\n{TOOLBAR}"
    notebook.cells.append(new_markdown_cell(f"{TOOLBAR}\n\n{sheet_html(sheet)}"))


def solutions_page(name: str, notebook: NotebookNode) -> None:
    notebook.cells[0].source = notebook.cells[0].source.replace("# Exercises", "# Solutions")


def practice_page() -> NotebookNode:
    notebook = new_notebook(cells=[new_markdown_cell(PRACTISE), new_code_cell(MIX, id="mix")])
    notebook.metadata.update(METADATA)
    lesson_page("practice", notebook)
    return notebook


def live_sheet(name: str, cells: list[NotebookNode]) -> dict[str, Any] | None:
    """Tag a lesson's live cells, and return their sheet, with each widget's first frame."""
    code = [cell for cell in cells if cell.cell_type == "code"]
    live = [cell for cell in code if LIVE.search(cell.source)]
    if not live:
        return None
    for cell in live:
        if OWN_FILE.search("\n".join(_needed(code, [cell]))):
            cell.source = f"{LIVE.search(cell.source)[0]})  # Here, on the course's own data."
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    suggested = [new_code_cell(source) for source in SUGGESTED.findall(prose)]
    set_up = "\n".join([IMPORTS, *_needed(code + suggested, live + suggested)])
    namespace: dict[str, Any] = {}
    exec(set_up, namespace)
    frames, copies = {}, [new_code_cell(set_up, id="set-up")]
    for cell in live:
        *start, end = ast.parse(cell.source).body
        exec(ast.unparse(start), namespace)
        if "km.widgets." in ast.unparse(end):
            frames[cell.id] = eval(ast.unparse(end), namespace).frame
        copies.append(new_code_cell(cell.source, id=cell.id, metadata=deepcopy(cell.metadata)))
        cell.metadata.tags = [*cell.metadata.get("tags", ()), "live"]
    return {"name": name, "notebook": new_notebook(cells=copies), "frames": frames}


def sheet_html(sheet: dict[str, Any]) -> str:
    text = json.dumps(sheet, separators=(",", ":")).replace("<", r"\u003c")
    return f'<script type="application/json" id="km-sheet">{text}</script>'


def _needed(code: list[NotebookNode], live: list[NotebookNode]) -> list[str]:
    """The statements of the other cells that give the live ones their names."""

    def names(node: ast.AST, use: type) -> set[str]:
        found = {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}
        if use is ast.Store and isinstance(node, ast.FunctionDef | ast.ClassDef):
            return {node.name}
        if use is ast.Store and isinstance(node, ast.Import | ast.ImportFrom):
            return {alias.asname or alias.name for alias in node.names}
        return found - {"np", "km"}

    wanted: set[str] = set()
    kept = []
    for cell in reversed(code[: code.index(live[-1]) + 1]):
        for statement in reversed(ast.parse(cell.source).body if wanted or cell in live else []):
            binds = names(statement, ast.Store)
            if cell in live or binds & wanted:
                wanted = wanted - binds | names(statement, ast.Load)
                kept += [ast.unparse(statement)] * (cell not in live)
    return kept[::-1]
