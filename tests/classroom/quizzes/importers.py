"""Read our files by the rules in Canvas's and Moodle's importers, and mark answers as they would.

Canvas: gems/plugins/qti_exporter/lib/qti/ and app/models/quizzes/quiz_question/.
Moodle: question/format/xml/format.php and question/type/multianswer/questiontype.php.
A student's answer is a list of what they typed in each box, or of the letters that they ticked.
"""

import re
import zipfile
from base64 import b64decode
from dataclasses import dataclass
from decimal import Decimal
from io import BytesIO
from string import ascii_lowercase as LETTERS
from urllib.parse import unquote
from xml.etree.ElementTree import fromstring

CLOZE = re.compile(r"\{\d*:NUMERICAL:=(-?[\d.]+):([\d.]+)\}")
MOODLE_SHARES = {"100", "50", "33.33333", "25", "20", "16.66667", "0", "-100"}


@dataclass
class Marked:
    share: float
    feedback: str


def sources(html):
    return [unquote(source) for source in re.findall(r'<img src="([^"]+)"', html)]


def canvas_pools(content):
    archive = zipfile.ZipFile(BytesIO(content))
    manifest = fromstring(archive.read("imsmanifest.xml"))
    listed = [file.get("href") for file in manifest.iterfind(".//{*}file")]
    assert sorted([*listed, "imsmanifest.xml"]) == sorted(archive.namelist())
    path = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    test = fromstring(re.sub(rb' xmlns="[^"]*"', b"", archive.read(path), count=1))
    groups = test.findall("assessment/section/section")
    assert {group.findtext("selection_ordering/*/selection_number") for group in groups} == {"1"}
    names = [item.get("ident") for item in test.iter("item")]
    assert len(set(names)) == len(names)
    return [[CanvasItem(item, archive) for item in group.iter("item")] for group in groups]


class CanvasItem:
    def __init__(self, node, archive):
        self.node, self.kind = node, node.findtext(".//fieldentry")
        self.text = node.findtext("presentation/material/mattext")
        self.images = [
            archive.read(s.removeprefix("$IMS-CC-FILEBASE$/")) for s in sources(self.text)
        ]
        self.said = {x.get("ident"): x.findtext(".//mattext") for x in node.iter("itemfeedback")}
        assert {x.get("linkrefid") for x in node.iter("displayfeedback")} <= self.said.keys()

    def mark(self, answer):
        keys = ["general_fb"]
        if self.kind == "numerical_question":  # Every range is right, whatever score it is given.
            ranges = [[Decimal(end.text) for end in both] for both in self.node.iter("and")]
            share = any(low <= Decimal(answer[0]) <= high for low, high in ranges)
        elif self.kind == "fill_in_multiple_blanks_question":  # So is every text that is listed.
            blanks = self.node.findall(".//response_lid")
            for blank in blanks:
                assert self.text.count(f"[{blank.get('ident').removeprefix('response_')}]") == 1
            texts = [[x.text for x in blank.iterfind("render_choice//mattext")] for blank in blanks]
            share = sum(typed in each for typed, each in zip(answer, texts)) / len(blanks)
        else:
            ids = dict(zip(LETTERS, (x.get("ident") for x in self.node.iter("response_label"))))
            last = self.node.findall(".//respcondition[setvar]")[-1]
            right = last.findall("conditionvar/varequal") or last.findall("*/and/varequal")
            assert (len(right) > 1) == (self.kind == "multiple_answers_question")
            share = {ids[letter] for letter in answer} == {x.text for x in right}
            keys += [f"{ids[letter]}_fb" for letter in answer]
        keys += ["general_incorrect_fb"] * (share < 1)
        return Marked(share, "".join(self.said.get(key, "") for key in keys))


def moodle_pools(content):
    pools = {}
    for node in fromstring(content):
        if node.get("type") == "category":
            pool = pools.setdefault(node.findtext("category/text"), [])
        else:
            pool.append(MoodleItem(node))
    return list(pools.values())


class MoodleItem:
    def __init__(self, node):
        self.node, self.kind = node, node.get("type")
        self.text = node.findtext("questiontext/text")
        files = {x.get("name"): b64decode(x.text) for x in node.iterfind("questiontext/file")}
        self.images = [files[s.removeprefix("@@PLUGINFILE@@/")] for s in sources(self.text)]
        assert {x.get("fraction") for x in node.iter("answer")} <= MOODLE_SHARES

    def mark(self, answer):
        general, rows = self.node.findtext("generalfeedback/text"), self.node.findall("answer")
        if self.kind == "cloze":
            boxes = CLOZE.findall(self.text)
            return Marked(sum(map(is_near, answer, *zip(*boxes))) / len(boxes), general)
        if self.kind == "numerical":
            near = (
                x for x in rows if is_near(answer[0], x.findtext("text"), x.findtext("tolerance"))
            )
            rows = list(near)[:1]
        else:
            assert self.kind == "multichoice" and self.node.findtext("shuffleanswers") == "false"
            rows = [rows[LETTERS.index(letter)] for letter in answer]
        share = max(0, round(sum(float(row.get("fraction")) for row in rows) / 100, 5))
        return Marked(share, general + "".join(row.findtext("feedback/text") for row in rows))


def is_near(typed, right, tolerance):
    return abs(Decimal(typed) - Decimal(right)) <= Decimal(tolerance)
