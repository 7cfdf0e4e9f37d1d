from playwright.sync_api import expect

from tests.browser.lab import PATIENCE

ASK = """
from kmeans_edu.course.drill.session import Turn
w = km.practice("03")
w.turn = Turn("{0}", 1, km.question("{0}", 1), False)
w
"""


def asking(lab, name):
    expect.set_options(timeout=PATIENCE)
    lab.run(ASK.format(name))
    card = lab.page.locator(".km-practice")
    expect(card.get_by_role("heading")).to_have_text(lab.value("w.turn.drawn.exercise.title"))
    return card


def test_a_question_is_answered_by_keyboard_alone(lab):
    card, keys = asking(lab, "about_to_switch"), lab.page.keyboard
    mistake = lab.value("vars(w.turn.drawn.problem.mistakes[0])")
    expect(card.get_by_role("img")).to_have_accessible_name(lab.value("w.turn.drawn.problem.alt"))
    card.get_by_label("Your answer").focus()
    keys.type(f"{mistake['answer']}\n")
    expect(card.locator(".km-reply")).to_contain_text(mistake["diagnosis"])
    keys.press("ControlOrMeta+a")
    keys.type(f"{lab.value('w.turn.drawn.answer')}\n")
    expect(card.locator(".km-reply")).to_contain_text("That is right")
    for key in ["Tab", "Tab", "Enter", "b", "Tab", "Space"]:
        keys.press(key)
    expect(card.locator(".km-hints")).to_contain_text("Hint 1 of 2")
    expect(card.locator(".km-working")).to_contain_text("An assign step gives")
    expect(card).to_contain_text("0 of 1 right at the first try")
    keys.press("Tab")
    keys.press("Enter")
    expect(card.locator(".km-working")).to_be_hidden()
    expect(card.get_by_role("heading")).to_be_focused()
    assert lab.page.locator(".jp-CodeCell").count() == 1  # B made no new cell.
    assert "about_to_switch 1 wrong" in (lab.folder / ".practice.log").read_text()
