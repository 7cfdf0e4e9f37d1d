"""The top of a handout: how to run it wherever a student is, and the cell that makes that so."""

import json
from collections.abc import Sequence

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from kmeans_edu.classroom.assigning.wheel import wheel_name
from kmeans_edu.course.wording import in_backticks

WAYS = """\
**How to run this.** It comes with {files}. Choose one way:

- **In your browser, with nothing to install.** On {site}, choose *Open a handout*, and pick this \
notebook{others}. Download it from there to hand it in.{limit}
- **In Colab.** Choose *File*, *Upload notebook*. Then upload {them} under the folder icon on the \
left, and again whenever Colab has reset.
- **On a JupyterHub, or in your own Jupyter.** Put this notebook and {them} in one folder.
- **In VS Code.** Open such a folder, with the Jupyter extension. Under *Select Kernel*, create \
a Python environment (3.11 or newer), or choose one.

Then run the cells from the top."""
# It is plain Python, and does nothing without the wheel: so on the website, and when it is graded.
INSTALL = """\
# Run this first. It takes the course from the .whl file, and installs any library that is missing.
import importlib.util, os, runpy

wheel = "{wheel}"
if os.path.exists(wheel):
    libraries = {{"needs": {needs}}}
    runpy.run_path(wheel + "/kmeans_edu/course/workspace/from_wheel", libraries, "__main__")
elif not importlib.util.find_spec("kmeans_edu"):
    raise FileNotFoundError(f"Put {{wheel}} in {{os.getcwd()}}, and run this cell again.")"""
ALWAYS = ("numpy", "matplotlib", "scipy", "tqdm")
# What else a notebook needs, by a word that its code or an exercise's `needs` then holds.
LIBRARIES = {
    "pandas": ("pandas", "chardet", "jinja2"),  # For `read_table` and `report` too.
    "sklearn": ("scikit-learn",),
    "km.widgets.": ("anywidget",),
}


def opening(
    cells: Sequence[NotebookNode], needs: Sequence[str], beside: Sequence[str], site: str
) -> list[NotebookNode]:
    """`needs` are those of its exercises, and `beside` names its files other than the wheel."""
    text = "\n".join([*needs, *(cell.source for cell in cells if cell.cell_type == "code")])
    used = [name for word, names in LIBRARIES.items() if word in text for name in names]
    libraries = list(dict.fromkeys([*ALWAYS, *needs, *used]))
    ways = WAYS.format(
        files=in_backticks([wheel_name(), *beside]),
        site=f"[the course's website](<{site}>)" if site else "the course's website",
        others=f" together with {in_backticks(beside)}" if beside else "",
        limit=f" What uses {' or '.join(needs)} needs one of the other ways." if needs else "",
        them="those files" if beside else "that file",
    )
    install = INSTALL.format(wheel=wheel_name(), needs=json.dumps(libraries))
    return [
        new_markdown_cell(ways, metadata={"tags": ["how-to-run"]}),
        new_code_cell(install, metadata={"tags": ["install"]}),
    ]
