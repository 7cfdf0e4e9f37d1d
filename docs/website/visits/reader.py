"""The built site on a local server, and the things that a reader does there."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Locator, Page

TOP = Path(__file__).parents[3]
SITE = TOP / "site"
AXE = TOP / "docs/website/node_modules/axe-core/axe.min.js"
PHONE, DESKTOP = {"width": 390, "height": 800}, {"width": 1440, "height": 900}
PATIENCE = 90_000  # Milliseconds. Nothing waits on the clock, so a busy machine is only slower.
ASSIGN = (
    "def assign(X, centers):\n    return ((X[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)"
)
# Where on the screen a widget has something to drag, pick or paint.
TARGET = """view => {
  const { frame, boxes } = view.kmeans, page = view.querySelector("canvas").getBoundingClientRect();
  for (const [i, { marks, paint }] of frame.panels.entries()) {
    const mark = marks.find((mark) => mark.drag || mark.pick), { x, y, w, h } = boxes[i];
    const place = mark?.place ?? (paint && [5000, 5000]);
    if (place) return [page.x + x + place[0] / 1e4 * w, page.y + y + (1 - place[1] / 1e4) * h];
  }
}"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """The address of a folder. As on GitHub Pages, it is not at the top of its server."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        server.shutdown()


def built(pattern: str) -> list[str]:
    return [path.relative_to(SITE).as_posix() for path in sorted(SITE.glob(pattern))]


def settle(page: Page) -> None:
    """Wait until Python has answered all that it was asked."""
    page.wait_for_function("!document.querySelector('[data-busy], [aria-busy=true]')")


def editor(page: Page, exercise: str) -> Locator:
    return page.locator(f"[data-answers~={exercise}] .cm-content")


def press(page: Page, exercise: str, text: str = "Check") -> Locator:
    """Press one of an exercise's buttons, and return its cell once the answer is there."""
    cell = page.locator(f"[data-checks={exercise}]")
    cell.get_by_role("button", name=text).click()
    settle(page)
    return cell


def answer(page: Page, exercise: str, source: str) -> str:
    """What the page says to this answer."""
    editor(page, exercise).fill(source)
    return press(page, exercise).inner_text()


def download(page: Page, path: Path) -> dict:
    with page.expect_download() as saving:
        page.get_by_role("button", name="Download notebook").first.click()
    assert saving.value.suggested_filename == path.name
    saving.value.save_as(path)
    return json.loads(path.read_text(encoding="utf-8"))


def choose(page: Page, button: str, *paths: Path) -> None:
    with page.expect_file_chooser() as asking:
        page.get_by_role("button", name=button).first.click()
    asking.value.set_files(paths)


def accessibility_faults(page: Page) -> list[str]:
    """What axe-core finds against WCAG 2.2 AA, in the light theme and then in the dark."""
    page.add_script_tag(path=AXE)
    page.add_style_tag(content="* { transition: none !important; animation: none !important; }")
    # Or whichever button lay half under the header would be too small.
    page.evaluate("scrollTo({ top: 0, behavior: 'instant' })")
    standards = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
    faults = []
    for theme, rules in {"light": standards, "dark": ["color-contrast"]}.items():
        page.emulate_media(color_scheme=theme)
        report = page.evaluate(
            "runOnly => axe.run({ runOnly, resultTypes: ['violations'] })"
            ".then(({ violations }) => violations)",
            rules,
        )
        faults += [
            f"{theme}: {fault['id']}: {node['html'][:150]} {node['failureSummary'][:250]}"
            for fault in report
            for node in fault["nodes"][:3]
        ]
    page.emulate_media(color_scheme="light")
    return faults


def assert_sound(page: Page) -> None:
    """What must hold of any page, at any moment."""
    if page.locator(".math").count():
        page.evaluate("MathJax.startup.promise")
        assert (
            page.locator("mjx-container").count() and not page.locator("[data-mjx-error]").count()
        )
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "It is too wide."
    assert not page.locator("article img:not([alt]), article img[alt='']").count()
    faults = accessibility_faults(page)
    assert not faults, "\n".join(faults)
