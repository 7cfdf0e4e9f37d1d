"""Drives a real JupyterLab in Chromium, for the browser tests and the widget benchmark."""

import json
import re
import shutil
import socket
import subprocess
import sys
from ast import literal_eval
from contextlib import contextmanager

import nbformat
from playwright.sync_api import sync_playwright

from kmeans_edu.views.canvas.encoding import UNIT

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
PATIENCE = 60_000  # Milliseconds. Only a failure waits this long.

RUN = """async (code) => {
  const panel = jupyterapp.shell.currentWidget, model = panel.content.model.sharedModel;
  panel.content.activeCellIndex = 0;
  model.cells[0].setSource(code);
  await jupyterapp.commands.execute("notebook:run-cell");
  return model.cells[0].getOutputs().filter((output) => output.output_type === "error");
}"""
EVALUATE = """async (value) => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  const request = { code: "", silent: true, user_expressions: { value } };
  return (await kernel.requestExecute(request).done).content.user_expressions.value;
}"""
PLACE = """(root, [panel, u, v]) => {
  const { left, top } = root.querySelector("canvas").getBoundingClientRect();
  const { x, y, w, h } = root.kmeans.boxes[panel];
  return [left + x + u * w, top + y + (1 - v) * h];
}"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


@contextmanager
def course_server(folder, command="start"):
    """The address of `kmeans-edu start`, with Jupyter's own settings kept inside the folder."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    start = [command, str(folder), "--no-browser", "--port", str(port)]
    jupyter = [
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        f"--LabApp.user_settings_dir={folder / '.settings'}",
        f"--LabApp.workspaces_dir={folder / '.workspaces'}",
    ]
    command = [sys.executable, "-u", "-m", "kmeans_edu", *start, "--", *jupyter]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield next(found[0] for line in server.stdout if (found := re.search(r"http\S+", line)))
        finally:
            server.terminate()


@contextmanager
def open_lab(browser, folder, density=1):
    """A Lab whose scratch notebook has imported `km` and `np`."""
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()], metadata=kernel)
    nbformat.write(notebook, folder / "scratch.ipynb")
    with course_server(folder) as address:
        size = {"width": 1350, "height": 1300}
        page = browser.new_page(viewport=size, device_scale_factor=density)
        page.set_default_timeout(PATIENCE)
        page.goto(re.sub(r"/tree/[^?]*", "/tree/scratch.ipynb", address))
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
            "?.connectionStatus === 'connected'"
        )
        lab = Lab(page, folder)
        lab.run("import numpy as np, kmeans_edu as km")
        yield lab
        page.close()


class Lab:
    def __init__(self, page, folder):
        self.page, self.folder, self.errors = page, folder, []
        self.view = page.locator(".km-view")
        self.canvas = self.view.locator("canvas")
        page.on("pageerror", self._note)

    def _note(self, error):
        # The widget manager itself trips now and then over a notebook that has just been closed.
        if "reading 'kernel'" not in error.message or "@jupyter-widgets" not in error.stack:
            self.errors.append(error.stack)

    def run(self, code):
        """Put the code in the notebook's one cell, and run it."""
        errors = self.page.evaluate(RUN, code)
        assert not errors, [(error["ename"], error["evalue"]) for error in errors]

    def show(self, code):
        """Display the widget that the code gives, which the kernel then knows as `w`."""
        self.run(f"w = {code}\nw")
        self.page.wait_for_function("document.querySelector('.km-view')?.kmeans")

    def value(self, expression):
        """What the expression comes to in the kernel, by way of JSON."""
        dumped = f"__import__('json').dumps({expression}, default=lambda a: a.tolist())"
        reply = self.page.evaluate(EVALUATE, dumped)
        assert reply["status"] == "ok", reply
        return json.loads(literal_eval(reply["data"]["text/plain"]))

    def command(self, name, **args):
        self.page.evaluate("async (c) => { await jupyterapp.commands.execute(...c) }", [name, args])

    def frame(self):
        return self.view.evaluate("root => root.kmeans.frame")

    def pixels(self):
        return self.canvas.evaluate("canvas => canvas.toDataURL()")

    def settle(self):
        """Wait until Python has answered all that the canvas has sent."""
        self.page.wait_for_function("document.querySelector('.km-view').ariaBusy === 'false'")

    @contextmanager
    def new_frame(self):
        serial = self.frame()["serial"]
        yield
        self.page.wait_for_function(
            "old => document.querySelector('.km-view').kmeans.frame.serial > old", arg=serial
        )
        self.settle()

    def place(self, u, v, panel=0):
        """Where on the page a place in a panel is, given as shares of its width and height."""
        return self.view.evaluate(PLACE, [panel, u, v])

    def handle(self, index=0):
        """Where on the page a point that can be dragged is."""
        for panel, content in enumerate(self.frame()["panels"]):
            for mark in content["marks"]:
                if mark.get("drag"):
                    u, v = mark["place"][2 * index : 2 * index + 2]
                    return self.place(u / UNIT, v / UNIT, panel)
        return None

    def drag(self, start, end, steps=5):
        with self.new_frame():
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=steps)
            self.page.mouse.up()

    def press(self, *keys):
        with self.new_frame():
            for key in keys:
                self.page.keyboard.press(key)

    def main_input(self):
        """Focus what the widget is mainly driven by. Gives the keys that go forth and back."""
        frame = self.frame()
        marks = [mark for panel in frame["panels"] for mark in panel["marks"]]
        paints = frame["tool"] != "move" and any(panel["paint"] for panel in frame["panels"])
        if paints or any(mark.get("drag") or mark.get("pick") for mark in marks):
            self.canvas.focus()
            return ("Space", "Space") if paints else ("Shift+ArrowRight", "Shift+ArrowLeft")
        if "stepper" in frame:
            self.canvas.focus()
            return (
                ("n", "b") if frame["stepper"]["index"] < frame["stepper"]["last"] else ("b", "n")
            )
        controls = self.page.locator(".km-controls")
        if (sliders := controls.get_by_role("slider")).count():
            sliders.first.focus()
            at_the_end = sliders.first.evaluate("slider => slider.value === slider.max")
            return ("ArrowLeft", "ArrowRight") if at_the_end else ("ArrowRight", "ArrowLeft")
        first = controls.locator("select, input, button:not([aria-pressed=true])").first
        first.focus()
        if first.evaluate("control => control.tagName") == "SELECT":
            down = first.evaluate("menu => menu.selectedIndex < menu.length - 1")
            return ("ArrowDown", "ArrowUp") if down else ("ArrowUp", "ArrowDown")
        return "Space", "Space"
