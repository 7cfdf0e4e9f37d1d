"""A quiz as Moodle XML: a category for each pool, from which a random question draws."""

from base64 import b64encode
from xml.etree.ElementTree import Element

import numpy as np
from markupsafe import Markup

from kmeans_edu.classroom.quizzes.elements import document, tag
from kmeans_edu.classroom.quizzes.item import Item, decimal, html
from kmeans_edu.classroom.quizzes.quiz import Quiz

NEXT = (
    "In Moodle, import {} into the question bank as Moodle XML. Then add to a quiz one random "
    "question from each of its categories."
)


def files(quiz: Quiz) -> dict[str, bytes]:
    questions = []
    for number, pool in enumerate(quiz.pools, 1):
        title = pool.question.title
        # Moodle adds to a category that it has already, so this quiz's are named apart.
        names = [f"{quiz.title} ({quiz.fingerprint[:4]})", f"{number:02} {title}"]
        path = "/".join(name.replace("/", "//") for name in names)
        questions.append(tag("question", tag("category", tag("text", path)), type="category"))
        questions += [_question(x, f"{title} {i:02}") for i, x in enumerate(pool.items, 1)]
    return {"moodle.xml": document(tag("quiz", *questions))}


def _question(item: Item, name: str) -> Element:
    text, general = item.on_screen("@@PLUGINFILE@@"), item.working
    if item.form == "choice":
        kind, parts = "multichoice", _choice(item)
    elif item.form == "number":
        kind, parts = "numerical", _number(item)
    else:
        # Each box is judged alone, and a mistake shows only in them all together.
        kind, parts, general = "cloze", [], general + item.diagnoses
        marks = [f"{{1:NUMERICAL:={decimal(x)}:{decimal(item.margin(x))}}}" for x in item.numbers]
        text = text.replace("{", Markup("&#123;")) + item.boxes(marks)
    figures = [
        tag("file", b64encode(png).decode(), name=file, path="/", encoding="base64")
        for file, png in item.files.items()
    ]
    return tag(
        "question",
        tag("name", tag("text", name)),
        _html("questiontext", text, *figures),
        _html("generalfeedback", general),
        tag("defaultgrade", "1"),
        *parts,
        type=kind,
    )


def _choice(item: Item) -> list[Element]:
    right = sum(option.is_right for option in item.options)
    # Moodle takes only the shares on its list, to five places. Ticking every box earns nothing.
    shares = {True: decimal(round(100 / right, 5)), False: "0" if right == 1 else "-100"}
    return [
        tag("single", "true" if right == 1 else "false"),
        tag("shuffleanswers", "false"),  # The working speaks of their letters.
        tag("answernumbering", "abc"),
        *(
            _html("answer", x.text, _html("feedback", x.feedback), fraction=shares[x.is_right])
            for x in item.options
        ),
    ]


def _number(item: Item) -> list[Element]:
    """The first answer that matches counts, so the right one leads."""
    rows = [(item.numbers[0], "100", Markup())]
    for mistake in item.drawn.problem.mistakes:
        value = np.ravel(mistake.answer)
        if value.size == 1 and value.dtype.kind in "iuf" and np.isfinite(value[0]):
            rows.append((value.item(), "0", html(mistake.diagnosis)))
    return [
        tag(
            "answer",
            tag("text", decimal(number)),
            _html("feedback", feedback),
            tag("tolerance", decimal(item.margin(number))),
            fraction=share,
        )
        for number, share, feedback in rows
    ]


def _html(element: str, text: str, *children: Element, **attributes: str) -> Element:
    return tag(element, tag("text", text), *children, format="html", **attributes)
