import re
import zlib

import pytest
from playwright.sync_api import expect
from reader import ASSIGN, answer, assert_sound, built, editor, press, settle

import kmeans_edu as km
from kmeans_edu.course.catalog import exercises_of, find
from kmeans_edu.course.listings import solution

WRONG_AXIS = ASSIGN.replace("argmin", "argmax")


@pytest.mark.parametrize("path", built("exercises/*.html"))
def test_every_exercise_can_be_solved(page, path):
    lesson = path.removeprefix("exercises/").removesuffix(".html")
    page.goto(path)
    solved = 0
    for exercise in exercises_of(lesson):
        cell = page.locator(f"[data-checks={exercise.name}]")
        assert "Hint 1 of" in press(page, exercise.name, "Hint").inner_text()
        if exercise.needs:
            expect(cell).to_contain_text("needs a notebook")
            continue
        said = answer(page, exercise.name, solution(exercise))
        assert re.search(f"{exercise.name} is (right|written)", said), said
        solved += 1
    expect(page.locator(".km-count").first).to_contain_text(
        f"{solved} of {len(exercises_of(lesson))}"
    )
    for run in page.get_by_role("button", name="Run", exact=True).all():
        run.dispatch_event("click")  # Practice starts as it comes into view, and moves the page.
        settle(page)
    expect(page.locator(".km-practice .km-title")).not_to_be_empty()
    assert page.locator(".km-error").all_inner_texts() == []
    assert_sound(page)


def test_a_wrong_answer_is_told_what_a_notebook_would_tell_it(page):
    page.goto("exercises/04_build_it.html")
    assert "not attempted" in press(page, "assign").inner_text()
    namespace = {}
    exec(WRONG_AXIS, namespace)
    verdict = km.check("assign", namespace["assign"])
    said = answer(page, "assign", WRONG_AXIS)
    assert verdict.diagnosis and verdict.diagnosis.replace("`", "") in said
    assert all(text in said for text in verdict.example.values())
    expect(page.locator("[data-checks=assign] canvas")).to_be_visible()
    assert_sound(page)


def test_errors_and_prints_appear_under_the_answer(page):
    page.goto("exercises/04_build_it.html")
    cell = page.locator("[data-answers=assign]")
    assert "Mend its error first" in answer(page, "assign", "def assign(X, centers)\n    pass")
    expect(cell).to_contain_text("SyntaxError")
    answer(page, "assign", f"{ASSIGN}\nprint('<b>', assign(six, six[:2]))\nimport pandas")
    expect(cell.locator("pre")).to_have_text("<b> [0 1 1 1 1 1]")
    expect(cell).to_contain_text("needs a notebook")
    # What has been deleted is gone, as it will be when the notebook is marked.
    answer(page, "assign", f"helper = 1\n{ASSIGN}")
    assert "NameError" in answer(page, "assign", "def assign(X, centers):\n    return helper")


def test_endless_loops(page):
    page.goto("exercises/04_build_it.html")
    assert "loop" in answer(
        page, "assign", "def assign(X, centers):\n    while True:\n        pass"
    )
    editor(page, "assign").fill("while True:\n    print('again')")
    editor(page, "assign").press("Shift+Enter")
    page.wait_for_selector("[data-checks=assign][data-busy]")
    page.get_by_role("button", name="Stop it").click()
    expect(page.locator("[data-checks=assign]")).to_contain_text("Stopped")
    assert "is right" in answer(page, "update", solution(find("update")))
    page.reload()
    expect(editor(page, "assign")).to_contain_text("print('again')")


def test_practice_remembers_what_went_wrong(page):
    page.goto("practice.html")
    practice = page.locator(".km-practice")
    practice.get_by_role("combobox").select_option("04")
    settle(page)
    practice.get_by_role("button", name="Hint").click()
    expect(practice.locator(".km-hints")).not_to_be_empty()
    practice.get_by_role("button", name="Show the working").click()
    expect(practice.locator(".km-working")).not_to_be_empty()
    assert_sound(page)
    [line] = [key for key in page.evaluate("Object.keys(localStorage)") if key.endswith(" wrong")]

    page.goto("exercises/04_build_it.html")
    page.get_by_role("button", name="Add a cell").first.click()
    page.keyboard.insert_text("km.practice()\nprint(open('.practice.log').read())")
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".km-outputs > pre")).to_contain_text(line.partition(" practice ")[2])


def test_questions_are_drawn_as_the_grader_draws_them(page):
    drawn = "[km.question(name, 2**40 + 7).worked for name in km.questions()]"
    page.goto("exercises/04_build_it.html")
    page.get_by_role("button", name="Add a cell").first.click()
    page.keyboard.insert_text(f"import zlib\nprint(*[zlib.crc32(t.encode()) for t in {drawn}])")
    page.keyboard.press("Shift+Enter")
    there = page.locator(".km-outputs > pre").inner_text().split()
    here = [str(zlib.crc32(text.encode())) for text in eval(drawn)]
    assert dict(zip(km.questions(), there)) == dict(zip(km.questions(), here))
