"""The widgets in a real JupyterLab. All these tests share one server, page and kernel."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

import kmeans_edu as km
from tests.browser.lab import PATIENCE

expect.set_options(timeout=PATIENCE)

SIX = "km.widgets.playground(km.datasets.six_points(), centers=[[2, 4], [7, 6]]{})"
KIT = """
import time
from kmeans_edu.views.controls import Stepper, slider
from kmeans_edu.views.scene import Panel, Scene
from kmeans_edu.views.widget import Widget

drawn = []

def scene(state):
    drawn.append(state.step)
    time.sleep(state.delay)
    panel = Panel(xlim=(0, 10), ylim=(0, 10)).points([[2, 2], [8, 8]], pick="chosen")
    panel.centers(state.spot, drag="spot", legend="<i>spot</i>")
    return Scene(panel, status=f"<b>{state.chosen}</b> {1 / (state.divisor - 1)}")

def toy(delay=0.0):
    step = Stepper("Step", over="steps", seconds=0.01)
    divisor = slider("divisor", range(30))
    plain = dict(delay=delay, spot=[[5, 5]], chosen=0, steps=range(4))
    return Widget(scene, alt="A toy", step=step, divisor=divisor, **plain)
"""


def test_dragging_a_centre_changes_the_picture_and_python(lab):
    lab.show(SIX.format(""))
    before = lab.pixels()
    lab.drag(lab.handle(0), lab.place(0.25, 0.75))
    wanted = lab.value("w.scene.panels[0].view().values(np.array([0.25, 0.75]))")
    assert np.allclose(lab.value("w.state.centers"), [wanted, [7, 6]], atol=0.05)
    assert lab.pixels() != before
    assert "nearest centre" in lab.view.get_by_role("status").inner_text()


def test_the_keyboard_selects_moves_and_steps(lab):
    lab.show(SIX.format(""))
    lab.view.get_by_role("slider", name="Step").focus()
    lab.page.keyboard.press("Tab")
    lab.press("Enter", "ArrowUp", "ArrowUp")
    first, second = lab.value("w.state.centers")
    assert first == [2, 4] and second[0] == pytest.approx(7) and second[1] > 6
    assert "centre 1" in lab.view.inner_text()
    lab.press("n", "n", "b")
    assert lab.value("w.state.step") == 2
    assert lab.page.locator(".jp-Cell").count() == 1  # In JupyterLab, B would add a cell.


def test_after_a_click_the_widget_has_plain_keys_and_the_notebook_has_the_rest(lab):
    lab.show(SIX.format(""))
    for name in ("Paint", "New start", "Step ›"):
        with lab.new_frame():
            lab.view.get_by_role("button", name=name).click()
        lab.press("n", "n", "b", "a", "d", "d")
        assert lab.page.locator(".jp-Cell").count() == 1
    assert lab.value("w.state.step") == 3
    lab.page.keyboard.press("Control+s")
    lab.page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")


def test_after_shift_enter_the_picture_is_reached_as_its_help_says(lab):
    lab.show(SIX.format(""))
    old = lab.value("id(w)")
    lab.page.locator(".jp-Cell .cm-content").click()
    lab.page.keyboard.press("Shift+Enter")
    assert lab.value("id(w)") != old
    expect(lab.view).to_contain_text("Shift+Tab")
    lab.page.keyboard.press("Escape")
    lab.page.keyboard.press("Shift+Tab")
    expect(lab.canvas).to_be_focused()
    lab.press("ArrowUp")
    assert lab.value("w.state.centers")[0][1] > 4
    lab.page.evaluate("jupyterapp.shell.currentWidget.content.model.sharedModel.deleteCell(1)")


def test_the_chosen_shape_can_be_chosen_again_and_a_readout_is_clear_of_its_slider(lab):
    lab.show("km.widgets.paint_shapes()")
    lab.drag(lab.place(0.1, 0.9), lab.place(0.2, 0.9))
    assert lab.value("len(w.state.X)") > 300
    with lab.new_frame():
        lab.view.get_by_role("button", name="Moons").click()
    assert lab.value("len(w.state.X)") == 300
    slider = lab.view.get_by_role("slider", name="eps")
    slider.focus()
    lab.press("End")
    track, readout = slider.bounding_box(), lab.view.get_by_text("0.4", exact=True).bounding_box()
    assert readout["x"] > track["x"] + track["width"]


def test_play_runs_to_the_end_and_back_goes_back(lab):
    lab.show(SIX.format(""))
    lab.view.get_by_role("button", name="Play").click()
    expect(lab.view.get_by_role("status")).to_contain_text("SSE 15.98. Round 2, update")
    expect(lab.view.get_by_role("button", name="Play")).to_be_visible()
    with lab.new_frame():
        lab.view.get_by_role("button", name="Back").click()
    assert lab.value("w.state.step") == 3


def test_painting_and_erasing(lab):
    lab.show(SIX.format(""))
    counts = []
    for tool in ("Paint", "Erase"):
        with lab.new_frame():
            lab.page.get_by_role("button", name=tool).click()
        lab.drag(lab.place(0.6, 0.2), lab.place(0.9, 0.2))
        counts.append(lab.value("len(w.state.X)"))
    assert counts[0] > 30 and 6 <= counts[1] < 16


def test_a_learners_endless_loop_is_reported_and_the_kernel_lives(lab):
    lab.run(
        "import kmeans_edu.course.checker.watched_run as story; story.SECONDS = 0.2\n"
        "def update(X, labels, k):\n    while True: pass"
    )
    lab.show(SIX.format(", update=update"))
    lab.drag(lab.handle(0), lab.place(0.25, 0.75), steps=1)
    assert "line 3, in update:\nwhile True: pass" in lab.view.get_by_role("alert").inner_text()
    assert lab.value("w.state.step") == 1


def test_picking_errors_and_text(lab):
    lab.run(KIT)
    lab.show("toy()")
    with lab.new_frame():
        lab.page.mouse.click(*lab.place(0.79, 0.81))
    assert lab.view.get_by_role("status").inner_text() == "<b>1</b> -1.0"
    assert lab.view.locator("b, i").count() == 0
    lab.value("w.set(chosen=0)")
    expect(lab.view.get_by_role("status")).to_contain_text("<b>0</b>")
    lab.press("ArrowRight")
    assert lab.value("w.state.chosen") == 1
    lab.view.get_by_role("slider", name="divisor").focus()
    lab.press("ArrowRight")
    assert "ZeroDivisionError" in lab.view.get_by_role("alert").inner_text()
    lab.press("ArrowRight")
    assert lab.view.locator(".km-problem").inner_text() == ""


def test_a_slow_widget_skips_frames_and_loses_no_input(lab):
    lab.run(KIT)
    lab.show("toy(delay=0.25)")
    lab.canvas.focus()
    lab.page.keyboard.press("Enter")
    # All in one go, so that the count of frames does not depend on the machine's speed.
    burst = """(node, times) => { while (times--) node.dispatchEvent(
        new KeyboardEvent("keydown", { key: "ArrowRight", keyCode: 39, bubbles: true })) }"""
    with lab.new_frame():
        lab.canvas.evaluate(burst, 20)
    assert lab.value("w.state.spot") == [[pytest.approx(9), 5]]
    assert lab.value("len(drawn)") == 3  # The opening frame, the first press, and all the rest.

    lab.view.get_by_role("slider", name="divisor").evaluate(
        "node => { while (node.value < 20) node.stepUp(), node.dispatchEvent(new Event('input')) }"
    )
    expect(lab.view.get_by_role("status")).to_contain_text(str(1 / 19))
    assert lab.value("len(drawn)") == 5

    lab.run("drawn.clear()\nw")
    lab.view.get_by_role("button", name="Play").click()
    expect(lab.view).to_contain_text("Step 3 of 3")
    assert lab.value("drawn") == [1, 2, 3]


@pytest.mark.parametrize("name", km.widgets.__all__)
def test_every_widget_answers(lab, name):
    lab.show(f"km.widgets.{name}()")
    forth, _ = lab.main_input()
    before, scene = lab.pixels(), lab.frame()["panels"]
    for _ in range(3):  # One step may leave the picture as it was: a round that changes nothing.
        lab.press(forth)
        if lab.frame()["panels"] != scene:
            break
    assert lab.frame()["panels"] != scene and lab.pixels() != before
    assert "error" not in lab.frame()
    assert lab.canvas.get_attribute("aria-label") == lab.value("w.alt")


def test_a_figure_shows_once_with_its_alt_text(lab):
    lab.run("""km.plot.points([[0, 0], [1, 2]], alt='Two "<b>" points')""")
    image = lab.page.locator(".jp-OutputArea img")
    expect(image).to_have_attribute("alt", 'Two "<b>" points')
    assert image.evaluate("async (img) => (await img.decode(), img.naturalWidth / img.width)") > 1.9


def test_a_saved_and_reopened_notebook_shows_pictures(lab):
    lab.show(SIX.format(", alt='Six points'"))
    lab.command("docmanager:save")
    saved = json.loads((lab.folder / "scratch.ipynb").read_text(encoding="utf-8"))
    # A copy has no kernel that knows the widget, and as it differs, Jupyter does not trust it.
    saved["cells"][0]["source"] = "w"
    saved["metadata"].pop("kernelspec")
    (lab.folder / "copy.ipynb").write_text(json.dumps(saved), encoding="utf-8")
    lab.command("docmanager:open", path="copy.ipynb", kernelPreference={"shouldStart": False})
    image = lab.page.get_by_alt_text("Six points")
    expect(image).to_be_visible()
    assert image.evaluate("async (img) => (await img.decode(), img.naturalWidth)") > 500
    assert "model not found" not in lab.page.inner_text("body")
    lab.command("application:close")
