import json

import pytest

from kmeans_edu.course.running.prose import BETWEEN, ELSEWHERE, answer_cell, prose

SAID = "One far point decides it, whatever all the other points do."
STUB = 'why = """\n...\n"""'
QUESTION = "## 2. Why\n\nWhy is the radius a poor measure of spread?"


def book(*cells):
    """A cell that starts with a bar is Markdown."""
    typed = [("markdown", c[1:]) if c[0] == "|" else ("code", c) for c in cells]
    return json.dumps({"cells": [{"cell_type": t, "source": s} for t, s in typed]}).encode()


def whole(*cells, question=QUESTION, first=(), last=()):
    before = ["|## 1. How far", "far = 7.5  # Replace the dots.", *first, 'check("far", far)']
    return book(*before, f"|{question}", *cells, "|## 3. Which", "which = 'b'", *last)


HANDOUTS = [whole(STUB, 'check("why", why)'), whole(f"|{answer_cell('why')}")]


def read(*cells, **more):
    return prose(whole(*cells, **more), "why", ["far", "why", "which"], HANDOUTS)


@pytest.mark.parametrize(
    "cells",
    [
        [f"|**Your answer to `why`**\n\n{SAID}"],
        [f"|{answer_cell('why')}", f"|{SAID}"],
        [f"|{SAID}"],
        [STUB, f"|{SAID}", 'check("why", why)'],
        [STUB, 'check("why", why)', f"|{SAID}"],
        [f"{STUB}\n# {SAID}"],
        [f'"""{SAID}"""'],
        [f'print("{SAID}")'],
        [SAID],
        [f"why = {SAID}"],
        [f'why = """\n{SAID}'],
        [f'why: str = """{SAID}""".strip()'],
        [f'why = ("{SAID[:9]}"\n "{SAID[9:]}")'],
        [f'mine = "{SAID}"', "why = mine"],
        [STUB, f'check("why", "{SAID}")'],
        [f'%%time\nwhy = """{SAID}"""\ncheck("why", why)', "plot(X)  # A quick look."],
    ],
)
def test_prose_is_found_wherever_it_stands_under_its_question(cells):
    assert read(*cells) == SAID


@pytest.mark.parametrize(
    "text",
    [
        r"It is $\frac{1}{n} \times \underline{x} \neq \nu \beta \rho \alpha \xi$.",
        'They call it "the radius"',
        "Max's radius is 50% off: see C:\\Users",
    ],
)
@pytest.mark.parametrize("prefix", ["", "r"])
def test_it_arrives_as_it_was_typed(text, prefix):
    assert read(f'why = {prefix}"""{text}"""') == text


def test_python_escapes_still_mean_what_they_did():
    text = 'Two\nlines,\t"quoted", it\'s a \\ \ud800'
    assert read(f"why = {text!r}") == text


def test_a_draft_and_a_better_answer_both_arrive():
    better = f'why = """{SAID}"""'
    assert read('why = "Draft."', 'check("why", why)', better) == f"Draft.{BETWEEN}{SAID}"
    assert read('why = "Draft."', last=[better]) == f"Draft.{BETWEEN}{SAID}"
    assert SAID in read('why = "Draft."', f"|## My answer\n\n{SAID}")


def test_prose_typed_into_the_question_or_out_of_place_reaches_the_marker():
    assert read(STUB, question=f"{QUESTION}\n\n{SAID}") == SAID
    assert read(STUB, last=[f"|{SAID}"]) == f"{ELSEWHERE}{BETWEEN}{SAID}"
    assert read('why = "Mine."', first=[f"|{SAID}"]) == "Mine."


def test_our_own_words_are_no_answer():
    for handout in HANDOUTS:
        assert prose(handout, "why", ["far", "which"], HANDOUTS) == prose(handout, "why") == ""
