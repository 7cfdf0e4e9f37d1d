import nbformat
import pytest
from playwright.sync_api import expect
from reader import ASSIGN, TARGET, TOP, answer, assert_sound, built, editor, settle

FRAME = "view => view.kmeans.frame"
SCALES = """images => images.filter((image) => image.checkVisibility())
  .map((image) => image.clientWidth / image.getAttribute("width"))"""


def scene(view):
    frame = view.evaluate(FRAME)
    assert not frame.get("error")
    return frame["panels"], frame["status"]


def answered(page, view, action):
    """Do something, and wait for the frame that Python sends back."""
    before = view.evaluate(FRAME)["serial"]
    action()
    page.wait_for_function(
        "([view, before]) => view.kmeans.frame.serial > before", arg=[view.element_handle(), before]
    )
    settle(page)
    return scene(view)


def drag(page, view, finger=False):
    view.locator("canvas").evaluate(
        "canvas => canvas.scrollIntoView({block: 'center', behavior: 'instant'})"
    )
    x, y = view.evaluate(TARGET)
    way = 25 if x < 150 else -25
    if finger:
        screen = page.context.new_cdp_session(page)
        for kind, points in {"Start": [x], "Move": [x + way], "End": []}.items():
            touches = [{"x": at, "y": y} for at in points]
            screen.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches}
            )
    else:
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + way, y, steps=2)
        page.mouse.up()


def use(page, control):
    """Move a control to another value, or press it."""
    if control.evaluate("control => control.type") == "range":
        at_end = control.evaluate("control => control.value === control.max")
        control.press("ArrowLeft" if at_end else "ArrowRight")
    elif control.evaluate("control => control.tagName") == "SELECT":
        control.select_option(index=control.evaluate("c => (c.selectedIndex + 1) % c.length"))
    else:
        control.click()
    settle(page)


def drive(page, view):
    seen = [scene(view)]
    if view.evaluate(TARGET):
        seen.append(answered(page, view, lambda: drag(page, view)))
        seen.append(answered(page, view, lambda: drag(page, view, finger=True)))
        keys = ("ArrowUp", "Space") if view.evaluate(FRAME)["tool"] != "move" else ("ArrowUp",)
        seen.append(answered(page, view, lambda: [view.locator("canvas").press(k) for k in keys]))
        assert seen[-1] != seen[0]
    for control in view.locator("button:not(.km-play), input, select").all():
        if control.is_visible() and control.is_enabled():
            use(page, control)
            seen.append(scene(view))
    assert any(later != seen[0] for later in seen)


@pytest.mark.parametrize("path", built("notebooks/*.html"))
def test_lesson(page, path):
    page.goto(path)
    settle(page)
    expect(page.locator(".km-error, .km-outputs .km-notice")).to_have_count(0, timeout=1)
    widgets = page.locator(".km-cell", has_text="km.widgets.")
    cells = nbformat.read((TOP / path).with_suffix(".ipynb"), as_version=4).cells
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    assert widgets.count() == sum("km.widgets." in source for source in code)
    for cell in widgets.all():
        drive(page, cell.locator(".km-view"))
    for fold in page.locator("article details > summary").all():
        fold.evaluate("summary => (summary.parentElement.open = true)")
    assert all(
        scale > 0.7 for scale in page.locator(".cell_output img[width]").evaluate_all(SCALES)
    )
    assert_sound(page)


def test_a_prediction_is_hidden_until_asked_for(page):
    page.goto("notebooks/04_build_it.html")
    code = page.locator("p:has(strong:text-is('Predict.')) + .cell").first
    fold = code.locator("+ .cell")
    expect(code).to_be_visible()
    expect(code.locator(".cell_output")).to_have_count(0)
    expect(fold.locator(".cell_output")).to_be_hidden()
    fold.get_by_text("Make your guess").tap()
    expect(fold.locator(".cell_output")).to_be_visible()
    expect(page.locator(".tag_hide-input .cell_input").first).to_be_hidden()


@pytest.mark.parametrize("path", built("notebooks/10*.html"))
def test_a_suggested_change_finds_the_lessons_data(page, path):
    page.goto(path)
    settle(page)
    cell = page.locator(".km-cell", has_text="km.widgets.")
    cell.locator(".cm-content").fill("print(noise.shape)\nkm.widgets.k_slider(noise)")
    cell.locator(".cm-content").press("Shift+Enter")
    expect(cell).to_contain_text("(300, 2)")
    expect(cell.locator(".km-view canvas")).to_be_visible()


def test_a_figure_enlarges(page):
    page.goto("notebooks/04_build_it.html")
    page.get_by_role("button", name="Enlarge").first.tap()
    assert page.locator("dialog img").bounding_box()["width"] > 500
    page.get_by_role("button", name="Close").tap()
    expect(page.locator("dialog")).to_have_count(0)


def test_the_playground_runs_the_learners_functions(page):
    page.goto("exercises/04_build_it.html")
    # Right on all that the check tries, and plainly its author's own on the playground's points.
    own = ASSIGN.replace("\n", "\n    assert len(centers) != 13, 'I am mine'\n")
    assert "is right" in answer(page, "assign", own)
    editor(page, "update").fill("def update(X, labels, k):\n    return X[:k]")
    page.locator(".km-cell", has_text="km.widgets.").get_by_role("button", name="Run").click()
    page.get_by_role("button", name="Step ›").click(click_count=2)
    expect(page.locator(".km-problem")).to_contain_text("update")

    page.goto("notebooks/04_build_it.html")
    toolkit = page.locator(".km-cell", has_text="km.toolkit").first
    expect(toolkit).to_contain_text("assign is yours")
    expect(toolkit).to_contain_text("does not pass its check yet")
    code = page.locator(".km-cell", has_text="km.widgets.").locator(".cm-content")
    code.fill("km.widgets.playground(k=13, assign=mine.assign)")
    code.press("Shift+Enter")
    expect(page.locator(".km-problem")).to_contain_text("I am mine")
