"""Work is never lost, and leaves as the notebook that the commands read."""

import csv
import json
import subprocess
import sys

from playwright.sync_api import expect
from reader import ASSIGN, TOP, answer, assert_sound, choose, download, editor, press

PAGE = "exercises/04_build_it.html"


def command(*words, folder):
    line = [sys.executable, "-m", "kmeans_edu", *words]
    done = subprocess.run(line, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_typing_survives_a_reload_and_a_second_tab(page):
    other = page.context.new_page()
    page.goto(PAGE)
    other.goto(PAGE)
    editor(page, "assign").press_sequentially("# here")
    editor(other, "update").press_sequentially("# there")
    for tab in (page, other):
        for _ in range(2):
            expect(editor(tab, "assign")).to_contain_text("# here")
            expect(editor(tab, "update")).to_contain_text("# there")
            tab.reload()


def test_a_new_version_brings_its_wording_and_keeps_the_work(page, tmp_path):
    page.goto(PAGE)
    editor(page, "assign").fill("# my assign")
    editor(page, "update").fill("# my update")

    def new_version(route):
        text = route.fetch().text().replace("update", "renamed").replace('"id":"', '"id":"new')
        route.fulfill(body=text, content_type="text/html")

    page.route(f"**/{PAGE}", new_version)
    page.reload()
    expect(editor(page, "assign")).to_have_text("# my assign")
    expect(editor(page, "renamed")).to_contain_text("NotImplementedError")
    sources = [cell["source"] for cell in download(page, tmp_path / "04_build_it.ipynb")["cells"]]
    assert "# my assign" in sources and "# my update" in sources


def test_a_browser_that_keeps_nothing_says_so(page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    page.goto(PAGE)
    assert "is right" in answer(page, "assign", ASSIGN)
    expect(page.get_by_text("not keeping your work")).to_be_visible()


def test_python_is_downloaded_once(page):
    page.goto(PAGE)
    press(page, "assign")
    page.context.route("**/python/*.pack", lambda route: route.abort())
    page.reload()
    assert "is right" in answer(page, "assign", ASSIGN)


def test_download_progress_and_upload(page, tmp_path):
    page.goto(PAGE)
    page.get_by_role("button", name="Add a cell").first.click()
    page.keyboard.insert_text("def squared(x):\n    return x**2")
    assert "is right" in answer(
        page,
        "assign",
        ASSIGN.replace("(X[:, None] - centers) ** 2", "squared(X[:, None] - centers)"),
    )
    path = tmp_path / "exercises/04_build_it.ipynb"
    saved = download(page, path)
    [row] = [
        line for line in command("progress", ".", folder=tmp_path).splitlines() if "04" in line
    ][:1]
    assert "✓" in row
    page.goto("notebooks/00_welcome.html")
    expect(page.locator("article a[href*='exercises/04']")).to_contain_text("1/")

    page.goto(PAGE)
    editor(page, "assign").fill("# second thoughts")
    choose(page, "Upload", TOP / "exercises/03_the_algorithm.ipynb")
    expect(page.get_by_text("none of this page's exercises")).to_be_visible()
    choose(page, "Upload", TOP / "README.md")
    expect(page.get_by_text("is not a Jupyter notebook")).to_be_visible()
    choose(page, "Upload", path)
    expect(page.locator(".km-count").first).to_contain_text("1 of")
    assert [c["source"] for c in download(page, path)["cells"]] == [
        c["source"] for c in saved["cells"]
    ]
    page.get_by_role("link", name="What was here before").click()
    expect(page.get_by_text("# second thoughts")).to_be_visible()


def test_a_handout_is_opened_done_and_graded(page, tmp_path):
    command("assign", "assign", "update", "--out", "hw", folder=tmp_path)
    [handout] = (tmp_path / "hw/handout").glob("*.ipynb")
    notebook = json.loads(handout.read_bytes())
    notebook["cells"][0]["source"] = (
        r"# Homework $\frac{1}{2}$ <img src='data:,' alt='a' onerror='oops()'>"
    )
    handout.write_text(json.dumps(notebook))
    page.goto("handout.html")
    choose(page, "Open a handout", handout)
    expect(page.locator("h1 mjx-container")).to_be_visible()
    assert "is right" in answer(page, "assign", ASSIGN)
    assert "Hint 1" in press(page, "update", "Hint").inner_text()
    assert_sound(page)

    page.get_by_role("link", name="All your notebooks").click()
    choose(page, "Open a handout", handout)  # The blank one again must not wipe the answers.
    expect(editor(page, "assign")).to_contain_text("argmin")
    download(page, tmp_path / "in/ada" / handout.name)
    command("grade", "hw", "in", "--out", "out", folder=tmp_path)
    [ada] = csv.DictReader((tmp_path / "out/grades.csv").open(encoding="utf-8-sig"))
    assert float(ada["assign"]) > 0 == float(ada["update"])


def test_what_the_first_release_wrote_opens(page):
    stored = TOP / "tests/released/stored"
    page.goto("handout.html")
    choose(page, "Open a handout", stored / "hw1/handout/radius.ipynb")
    expect(editor(page, "radius")).to_be_visible()
    with page.expect_event("framenavigated"):
        choose(page, "Add files", stored / "hw1/handout/checks_radius.py")
    assert "Find the mean" in press(page, "radius", "Hint").inner_text()
    squared = "def radius(X):\n    return ((X - X.mean(axis=0)) ** 2).sum(axis=1).max()"
    assert "Take its root" in answer(page, "radius", squared)

    page.goto(PAGE)
    choose(page, "Upload", stored / "learner/exercises/04_build_it.ipynb")
    expect(page.locator("[data-checks=assign]")).to_contain_text("is right")
