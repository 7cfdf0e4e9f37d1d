"""`kmeans-edu mark`, by keyboard alone."""

from kmeans_edu.classroom.grading.command import grade
from tests.browser.lab import PATIENCE, course_server
from tests.classroom.results.essays import work
from tests.classroom.students import assigned, rows, write

ESSAY = r"Try $\frac{1}{n}$ <img src=x onerror='window.ran = 1'> number "


def test_marking_by_keyboard(browser, tmp_path):
    hw = assigned(tmp_path / "hw", ["same_clustering", "trusting_code"])
    files = {f"student{i}.ipynb": work("c", f"{ESSAY}{i}") for i in range(3)}
    grade(hw, write(tmp_path / "class", files), hw / "results", sandbox=False)
    with course_server(hw, "mark") as address, browser.new_page() as page:
        page.set_default_timeout(PATIENCE)
        page.goto(address)
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
            "?.connectionStatus === 'connected'"
        )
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
