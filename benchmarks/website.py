"""From opening an exercise's page to its first verdict, beside JupyterLite; and a drag on the site.

Build the site, then run from the repository's root: python -m benchmarks.website [ROUNDS]

JupyterLite gets the same Pyodide, NumPy and package, all from the same local server, and its
lighter, one-notebook interface. Each side is given the answer to `assign`, and checks it.
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from statistics import median, quantiles

import nbformat
from playwright.sync_api import Page

from benchmarks.harness import print_table
from docs.website.runtime import NUMPY, PYODIDE, TOP
from docs.website.visits.reader import ASSIGN, DESKTOP, SITE, TARGET, answer, served, settle
from tests.browser.lab import chromium

MOVES = 40
LESSON = "04_build_it"
# The clock stops at the first screen refresh after the canvas is drawn.
STOPWATCH = """() => {
  let moved;
  addEventListener("pointermove", (event) => (moved = event.timeStamp), true);
  const stop = () => window.finish?.(performance.now() - moved);
  addEventListener("km-frame", () => requestAnimationFrame(stop));
}"""


def distribution(folder: Path) -> None:
    """Pyodide with the packages that JupyterLite's kernel loads, at the versions that it lists."""
    shutil.copytree(PYODIDE, folder)
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    listed, wanted = lock["packages"], ["micropip", "ipython", "jedi", "comm"]
    plain = listed["numpy"] | {"depends": []}
    listed["comm"] = plain | {"name": "comm", "imports": ["comm"], "version": version("comm")}
    for name in wanted:  # It grows as it goes.
        wanted += sorted({each.replace("_", "-") for each in listed[name]["depends"]} - {*wanted})
    pins = [f"{name}=={listed[name]['version']}" for name in wanted]
    pip = [sys.executable, "-m", "pip", "-q", "download", "--no-deps", "--only-binary=:all:"]
    subprocess.run([*pip, "--dest", folder, *pins, *NUMPY], check=True)
    with zipfile.ZipFile(
        folder / "kmeans_edu-0-py3-none-any.whl", "w", zipfile.ZIP_DEFLATED
    ) as ours:
        ours.writestr("kmeans_edu-0.dist-info/METADATA", "Name: kmeans-edu\nVersion: 0\n")
        for path in (TOP / "kmeans_edu").rglob("*.*"):
            if "__pycache__" not in path.parts:
                ours.write(path, path.relative_to(TOP))
    listed["kmeans-edu"] = plain | {"name": "kmeans-edu", "imports": ["kmeans_edu"]}
    lock["packages"] = {}
    for wheel in folder.glob("*.whl"):
        name, release, *_ = wheel.name.lower().split("-")
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        found = {"file_name": wheel.name, "version": release, "sha256": digest}
        lock["packages"][name.replace("_", "-")] = listed[name.replace("_", "-")] | found
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))


def build_jupyterlite(folder: Path) -> Path:
    distribution(folder / "static" / "pyodide")
    notebook = nbformat.read(TOP / "exercises" / f"{LESSON}.ipynb", as_version=4)
    next(cell for cell in notebook.cells if cell.source.startswith("def assign(")).source = ASSIGN
    notebook.metadata.kernelspec.name = "python"
    (folder / "files").mkdir()
    nbformat.write(notebook, folder / "files" / f"{LESSON}.ipynb")
    offline = {"@jupyterlite/pyodide-kernel-extension:kernel": {"disablePyPIFallback": True}}
    settings = {"jupyter-config-data": {"exposeAppInBrowser": True, "litePluginSettings": offline}}
    (folder / "jupyter-lite.json").write_text(json.dumps(settings))
    build = ["build", "--output-dir=lite", "--no-sourcemaps"]
    # Its kernel, and none of the other extensions that are installed here and would slow it.
    kernel = Path(sys.prefix, "share/jupyter/labextensions/@jupyterlite/pyodide-kernel-extension")
    build += ["--ignore-sys-prefix", f"--LiteBuildConfig.federated_extensions={kernel}"]
    command = [sys.executable, "-m", "jupyterlite_core", *build]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return folder / "lite"


def on_the_site(page: Page, home: str) -> None:
    page.goto(f"{home}exercises/{LESSON}.html", wait_until="commit")
    assert "is right" in answer(page, "assign", ASSIGN)


def in_jupyterlite(page: Page, home: str) -> None:
    page.goto(f"{home}notebooks/index.html?path={LESSON}.ipynb", wait_until="commit")
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    )
    page.evaluate("""() => {
      const notebook = jupyterapp.shell.currentWidget.content;
      const isCheck = (cell) => cell.model.sharedModel.getSource().startsWith("check(");
      notebook.activeCellIndex = notebook.widgets.findIndex(isCheck) + 1;
      jupyterapp.commands.execute("notebook:run-all-above");
    }""")
    page.wait_for_function("""jupyterapp.shell.currentWidget.content.widgets.some(
      (cell) => JSON.stringify(cell.model.outputs?.toJSON() ?? "").includes("is right"))""")


def seconds(visit: Callable[[Page, str], None], page: Page, home: str) -> float:
    start = time.perf_counter()
    visit(page, home)
    return time.perf_counter() - start


def drag(page: Page, home: str, code: str) -> dict[str, object]:
    page.goto(f"{home}notebooks/{LESSON}.html")
    cell = page.locator(".km-cell", has_text="km.widgets.")
    cell.locator(".cm-content").fill(code)
    cell.locator(".cm-content").press("Shift+Enter")
    settle(page)
    cell.locator("canvas").scroll_into_view_if_needed()
    page.wait_for_timeout(1000)
    page.evaluate(STOPWATCH)
    x, y = cell.locator(".km-view").evaluate(TARGET)
    page.mouse.move(x, y)
    page.mouse.down()
    times = []
    for i in range(MOVES + 5):
        page.evaluate("() => { window.lap = new Promise((done) => (window.finish = done)) }")
        page.mouse.move(x + 1 + i, y + i % 2)
        times.append(page.evaluate("window.lap"))
        page.wait_for_timeout(50 + i % 17)  # Out of step with the screen's refreshes.
    page.mouse.up()
    return {"widget": code, "median": median(times[5:]), "90%": quantiles(times[5:], n=10)[-1]}


def main(rounds: int = 5) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        served(build_jupyterlite(Path(folder))) as lite,
        served(SITE) as site,
        chromium() as browser,
    ):
        times: dict[str, dict[str, list[float]]] = {"first": {}, "later": {}}
        for _ in range(rounds):
            for side, visit, home in ("site", on_the_site, site), ("lite", in_jupyterlite, lite):
                with browser.new_context(viewport=DESKTOP) as newcomer:
                    newcomer.set_default_timeout(300_000)
                    for laps in times.values():
                        with newcomer.new_page() as page:
                            laps.setdefault(side, []).append(seconds(visit, page, home))
        rows = [
            (visit, median(laps["site"]), median(laps["lite"])) for visit, laps in times.items()
        ]
        print_table(
            f"Seconds to the first verdict, at a load of {os.getloadavg()[0]:.1f}",
            (
                {"visit": v, "site": s, "JupyterLite": j, "times as quick": j / s}
                for v, s, j in rows
            ),
        )
        page = browser.new_page(viewport=DESKTOP)
        page.set_default_timeout(300_000)
        widgets = ["km.widgets.playground()", "km.widgets.playground(km.datasets.blobs(1000)[0])"]
        print_table("Milliseconds to answer a drag", (drag(page, site, code) for code in widgets))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
