import pytest
from playwright.sync_api import expect
from reader import TOP, built, settle

PROJECTOR = {"width": 1280, "height": 720}
SLIDE = """() => {
  const slide = document.querySelector("section.present"), body = slide.querySelector(".km-body");
  const outside = (node) => {
    const { right, bottom } = node.getBoundingClientRect();
    return right > innerWidth || bottom > innerHeight - 30;
  };
  return {
    kind: slide.className.match(/km-(\\w+)-slide/)[1],
    overflows: [...slide.querySelectorAll("*")].some(outside)
      || body.scrollWidth > body.clientWidth,
    zoom: Number(body.style.getPropertyValue("--zoom")),
  };
}"""


@pytest.mark.parametrize("path", built("slides/*.html"))
def test_every_slide_fits_and_every_question_is_answered_next(page, path):
    page.set_viewport_size(PROJECTOR)
    # A widget is first drawn without Python, which would only slow this down.
    page.context.route("**/worker.js*", lambda route: route.fulfill(content_type="text/javascript"))
    page.goto(path.replace("slides/", "notebooks/"), wait_until="commit")
    page.get_by_role("link", name="Slides for this lesson").click()
    page.locator("section.present [style*=zoom]").wait_for()
    kinds = []
    for number in range(1, page.locator("section").count() + 1):
        slide = page.evaluate(SLIDE)
        assert not slide["overflows"], f"Slide {number} overflows."
        # A zoom of 1.35 makes prose 22 pixels high.
        assert slide["zoom"] > 1.35, f"Slide {number} is too small to read."
        kinds.append(slide["kind"])
        page.keyboard.press("PageDown")
    lesson = (TOP / path.replace("slides/", "notebooks/")).with_suffix(".ipynb")
    after_questions = [kinds[i + 1] for i, kind in enumerate(kinds) if kind == "question"]
    assert after_questions == ["answer"] * lesson.read_text("utf-8").count("**Predict.**")
    assert "widget" in kinds and kinds[-1] == "recap"


def test_a_centre_follows_the_mouse_and_the_remote_still_works(page):
    if not built("slides/04*.html"):
        pytest.skip("Lesson 04 was not built.")
    page.set_viewport_size(PROJECTOR)
    page.goto("slides/04_build_it.html")
    page.locator("section.present [style*=zoom]").wait_for()
    while page.evaluate(SLIDE)["kind"] != "widget":
        page.mouse.click(640, 300)
    settle(page)
    view = page.locator(".present .km-view")
    centre = """view => {
      const { frame, boxes: [{ x, y, w, h }] } = view.kmeans;
      const [across, up] = frame.panels[0].marks.find((mark) => mark.drag).place;
      const box = view.querySelector("canvas").getBoundingClientRect();
      const zoom = box.width / view.clientWidth;
      return [box.x + zoom * (x + across / 1e4 * w), box.y + zoom * (y + (1 - up / 1e4) * h)];
    }"""
    x, y = view.evaluate(centre)
    before = view.evaluate("view => view.kmeans.frame.serial")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 30, y + 20)
    page.wait_for_function(
        f"view => view.kmeans.frame.serial > {before}", arg=view.element_handle()
    )
    assert view.evaluate(centre) == pytest.approx([x + 30, y + 20], abs=2)
    page.mouse.up()
    page.keyboard.press("PageDown")
    expect(view).to_have_count(0)
