"""A quiz as QTI 1.2, in the dialect that Canvas exports: a question group for each pool."""

import math
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from kmeans_edu.classroom.assigning.wheel import zipped
from kmeans_edu.classroom.quizzes.elements import document, tag
from kmeans_edu.classroom.quizzes.item import Item, decimal
from kmeans_edu.classroom.quizzes.quiz import Pool, Quiz

NEXT = "In Canvas, choose Settings, Import Course Content, QTI .zip file, and give it {}."
QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
RESPONSE = "response1"
MOST_PLACES = 6

Parts = tuple[str, list[Element], list[Element]]  # An item's type, its inputs and its conditions.


def files(quiz: Quiz) -> dict[str, bytes]:
    name = f"quiz{quiz.fingerprint}"  # Canvas takes an identifier that it has met for an update.
    groups = [_group(pool, f"{name}_{number}") for number, pool in enumerate(quiz.pools, 1)]
    root = tag("section", *groups, ident="root_section")
    test = tag("questestinterop", tag("assessment", root, ident=name, title=quiz.title), xmlns=QTI)
    items = (item for pool in quiz.pools for item in pool.items)
    images = {f"images/{file}": png for item in items for file, png in item.files.items()}
    path = f"{name}/{name}.xml"
    resources = [tag("resource", tag("file", href=path), identifier=name, type="imsqti_xmlv1p2")]
    for i, image in enumerate(images):
        about = {"identifier": f"{name}_image{i}", "type": "webcontent", "href": image}
        resources.append(tag("resource", tag("file", href=image), **about))
    manifest = tag(
        "manifest",
        tag("metadata", tag("schema", "IMS Content"), tag("schemaversion", "1.1.3")),
        tag("organizations"),
        tag("resources", *resources),
        identifier=f"{name}_manifest",
        xmlns=PACKAGE,
    )
    contents = {"imsmanifest.xml": document(manifest), path: document(test), **images}
    return {"canvas-qti.zip": zipped(contents)}


def spellings(number: float, margin: float) -> list[str]:
    """Canvas matches a blank's text, so list the number rounded each way, to each length."""
    found = [decimal(number)]
    for places in range(MOST_PLACES + 1):
        for rounded in (math.floor, math.ceil):
            near = rounded(round(number * 10**places, 6)) / 10**places
            found += [f"{near:.{places}f}"] * (abs(near - number) <= margin + 1e-12)
    found += [text.replace("0.", ".", 1) for text in found if text.lstrip("-").startswith("0.")]
    found += [text.replace("-", "−") for text in found]
    return list(dict.fromkeys(found))


def _group(pool: Pool, name: str) -> Element:
    pick = tag("selection_ordering", tag("selection", tag("selection_number", "1")))
    items = [_item(item, f"{name}_{version}") for version, item in enumerate(pool.items, 1)]
    return tag("section", pick, *items, ident=name, title=pool.question.title)


def _item(item: Item, name: str) -> Element:
    text = item.on_screen("%24IMS-CC-FILEBASE%24/images")
    feedback = {"general_fb": item.working}
    if item.form == "choice":
        kind, inputs, conditions = _choice(item)
        feedback |= {f"{_id(i)}_fb": x.feedback for i, x in enumerate(item.options) if x.feedback}
    else:
        kind, inputs, conditions = _number(item) if item.form == "number" else _blanks(item)
        # Canvas gives full marks to every number that an item lists, so no mistake can be listed.
        feedback |= {"general_incorrect_fb": item.diagnoses} if item.diagnoses else {}
    if item.form == "numbers":
        text += item.boxes([f"[{blank}]" for blank in _blank_names(item)])
    conditions.insert(0, _shows(tag("other"), "general_fb"))
    if "general_incorrect_fb" in feedback and item.form == "number":
        conditions.append(_shows(tag("other"), "general_incorrect_fb"))
    fields = [
        tag("qtimetadatafield", tag("fieldlabel", label), tag("fieldentry", entry))
        for label, entry in {"question_type": kind, "points_possible": "1"}.items()
    ]
    score = tag("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    return tag(
        "item",
        tag("itemmetadata", tag("qtimetadata", *fields)),
        tag("presentation", _material(text), *inputs),
        tag("resprocessing", tag("outcomes", score), *conditions),
        *(tag("itemfeedback", tag("flow_mat", _material(x)), ident=i) for i, x in feedback.items()),
        ident=name,
        title=item.drawn.exercise.title,
    )


def _choice(item: Item) -> Parts:
    options = {_id(i): option for i, option in enumerate(item.options)}
    right = [key for key, option in options.items() if option.is_right]
    labels = [  # Canvas shows no letters, and the working speaks of them.
        tag("response_label", _material(f"{option.letter}. {option.text}"), ident=key)
        for key, option in options.items()
    ]
    kind, count, test = "multiple_choice_question", "Single", _equals(right[0])
    if len(right) > 1:
        each = (_equals(key) if key in right else tag("not", _equals(key)) for key in options)
        kind, count, test = "multiple_answers_question", "Multiple", tag("and", *each)
    response = tag(
        "response_lid", tag("render_choice", *labels), ident=RESPONSE, rcardinality=count
    )
    shown = [_shows(_equals(key), f"{key}_fb") for key, x in options.items() if x.feedback]
    return kind, [response], [*shown, _earns(test)]  # The last word on an option sets its score.


def _number(item: Item) -> Parts:
    [number] = item.numbers
    low = tag("vargte", decimal(number - item.margin(number)), respident=RESPONSE)
    high = tag("varlte", decimal(number + item.margin(number)), respident=RESPONSE)
    box = tag("render_fib", tag("response_label", ident="answer1"), fibtype="Decimal")
    response = tag("response_str", box, ident=RESPONSE, rcardinality="Single")
    test = tag("or", _equals(decimal(number)), tag("and", low, high))
    return "numerical_question", [response], [_earns(test)]


def _blanks(item: Item) -> Parts:
    inputs, conditions, count = [], [], 0
    for blank, number in zip(_blank_names(item), item.numbers):
        texts = dict(enumerate(spellings(number, item.margin(number)), count))
        labels = [
            tag("response_label", _material(x, "plain"), ident=_id(i)) for i, x in texts.items()
        ]
        name = f"response_{blank}"
        choices = tag("render_choice", *labels)
        inputs.append(tag("response_lid", _material(blank, "plain"), choices, ident=name))
        share = tag("setvar", f"{100 / len(item.numbers):.2f}", varname="SCORE", action="Add")
        test = tag("conditionvar", _equals(_id(count), name))
        conditions.append(tag("respcondition", test, share, continue_="Yes"))
        count += len(texts)
    return "fill_in_multiple_blanks_question", inputs, conditions


def _blank_names(item: Item) -> Iterator[str]:
    return (f"blank{i}" for i in range(1, len(item.numbers) + 1))


def _id(index: int) -> str:
    return str(1001 + index)


def _material(text: str, kind: str = "html") -> Element:
    return tag("material", tag("mattext", text, texttype=f"text/{kind}"))


def _equals(value: str, response: str = RESPONSE) -> Element:
    return tag("varequal", value, respident=response)


def _earns(test: Element) -> Element:
    score = tag("setvar", "100", action="Set", varname="SCORE")
    return tag("respcondition", tag("conditionvar", test), score, continue_="No")


def _shows(test: Element, feedback: str) -> Element:
    show = tag("displayfeedback", feedbacktype="Response", linkrefid=feedback)
    return tag("respcondition", tag("conditionvar", test), show, continue_="Yes")
