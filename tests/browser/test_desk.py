"""`kmeans-edu mark`, by keyboard alone and by touch alone."""

from contextlib import contextmanager

from playwright.sync_api import expect

from kmeans_edu.classroom.grading.command import grade
from tests.browser.lab import PATIENCE, course_server
from tests.classroom.results.essays import work
from tests.classroom.students import assigned, rows, write

ESSAY = r"Try $\frac{1}{n}$ <img src=x onerror='window.ran = 1'> number "


@contextmanager
def marking(browser, hw, **screen):
    assigned(hw, ["same_clustering", "trusting_code"])
    files = {f"student{i}.ipynb": work("c", f"{ESSAY}{i}") for i in range(3)}
    grade(hw, write(hw.parent / "class", files), hw / "results", sandbox=False)
    with course_server(hw, "mark") as address, browser.new_page(**screen) as page:
        page.set_default_timeout(PATIENCE)
        page.goto(address)
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
            "?.connectionStatus === 'connected'"
        )
        yield page


def test_marking_by_keyboard(browser, tmp_path):
    with marking(browser, hw := tmp_path / "hw") as page:
        for _ in range(2):
            page.keyboard.press("Shift+Enter")
        page.wait_for_selector(".kmeans-desk.ready:focus mfrac")
        assert "student" not in page.inner_text(".kmeans-desk .paper")
        for left, keys in [(2, "\n13cA second test, please.\n"), (1, "2q\n"), (0, "am2,5\n")]:
            page.keyboard.type(keys)
            page.get_by_text(f"{left} left to mark").wait_for()
        page.keyboard.press("ArrowLeft")
        page.get_by_text("Answer 3 of 3").wait_for()
        assert page.input_value(".kmeans-desk .points") == "2.5"
        assert page.evaluate("window.ran") is None
    saved = sorted(rows(hw / "results/marks.csv"), key=lambda row: row["key"])
    assert [(row["mark"], row["missed"], row["comment"]) for row in saved] == [
        ("2", "2", "A second test, please."),
        ("1", "1 3", "A second test, please."),
        ("2.5", "", ""),
    ]


def test_marking_on_a_phone(browser, tmp_path):
    phone = {"viewport": {"width": 390, "height": 600}, "has_touch": True, "is_mobile": True}
    with marking(browser, hw := tmp_path / "hw", **phone) as page:
        for _ in range(2):
            page.locator("[data-command='notebook:run-cell-and-select-next']").first.tap()
        desk = page.locator(".kmeans-desk.ready")
        assert desk.evaluate("el => el.clientWidth > 280 && el.scrollWidth === el.clientWidth")
        desk.get_by_role("button", name="Save").tap()
        expect(desk.get_by_text("Tick the lines")).to_be_in_viewport()
        for name in ("All lines", "Save"):
            desk.get_by_role("button", name=name).tap()
        expect(desk.get_by_text("2 left to mark")).to_be_in_viewport(timeout=PATIENCE)
    assert sorted(row["mark"] for row in rows(hw / "results/marks.csv")) == ["", "", "3"]
