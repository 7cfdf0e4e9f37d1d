import pytest
from playwright.sync_api import expect
from reader import DESKTOP, SITE, assert_sound, built, settle


@pytest.mark.parametrize("path", built("*.html") + built("docs/*.html") + built("solutions/*.html"))
def test_page(page, path):
    page.goto(path)
    settle(page)
    assert_sound(page)


def test_menu_and_contents_on_a_phone(page):
    page.goto("index.html")
    page.get_by_role("button", name="Menu").tap()
    page.locator(".sidebar-tree").get_by_role("link", name="04. Build it").tap()
    page.get_by_role("button", name="Contents").press("Enter")
    page.locator(".toc-tree").get_by_role("link", name="Your turn").tap()
    expect(page.get_by_role("heading", name="Your turn")).to_be_in_viewport()
    expect(page.locator(".toc-tree")).to_be_hidden()


def test_desktop_has_one_search_box_and_a_dark_theme(page):
    page.set_viewport_size(DESKTOP)
    page.goto("solutions/04_build_it.html")
    expect(page.get_by_role("textbox", name="Search")).to_have_count(1)
    expect(page.locator("header")).to_be_hidden()
    page.get_by_role("button", name="color theme").click()
    expect(page.locator("body")).to_have_attribute("data-theme", "dark")
    assert_sound(page)


def test_search_finds_only_pages_that_have_the_word(page):
    if not built("notebooks/14*.html"):
        pytest.skip("Lesson 14 was not built.")
    page.goto("search.html?q=k-medoids")
    expect(page.locator(".search-summary")).to_contain_text("finished")
    found = page.locator("ul.search li > a").evaluate_all("all => all.map((a) => a.pathname)")
    assert "notebooks/14" in found[0]
    assert all("medoid" in (SITE.parent / path[1:]).read_text("utf-8").lower() for path in found)
    expect(page.locator("ul.search li .context").first).to_contain_text("medoid")
