import re

import pytest
from typer.testing import CliRunner

import kmeans_edu as km
from kmeans_edu.classroom.quizzes import paper
from kmeans_edu.classroom.quizzes.quiz import Quiz, chosen, pool
from kmeans_edu.cli import app
from kmeans_edu.course.workspace.originals import ROOT
from tests.classroom.quizzes.importers import canvas_pools, moodle_pools

GUIDE = (ROOT / "docs/exercises.md").read_text(encoding="utf-8")
[OWN] = [code for code in re.findall(r"```python\n(.*?)```", GUIDE, re.S) if "Problem(" in code]


@pytest.fixture(autouse=True)
def out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(OWN)
    return tmp_path / "week 3"


def quiz(words, code=0):
    result = CliRunner().invoke(app, ["quiz", *words.split(), "--out", "week 3"])
    assert result.exit_code == code, result.output
    return " ".join(result.output.split())


def sections(path):
    return re.findall(r"<section.*?</section>", path.read_text(encoding="utf-8"), re.S)


def test_each_paper_has_its_own_numbers_and_the_key_has_its_answer(out):
    quiz("mine.py --versions 12")
    papers, (glance, *keys) = sections(out / "quiz.html"), sections(out / "key.html")
    seen = set()
    for page, key in zip(papers, keys, strict=True):
        code = re.search(r"Version (\d\d-\w{4})", page)[1]
        held = re.search(r"holds (\d+), (\d+) and (\d+)", page)
        mean = sum(map(int, held.groups())) // 3
        assert f"<b>{code}</b> <span><b>1.</b> {mean}</span>" in glance
        assert code in key and f"Answer: {mean}<" in key and "add up to" in key
        assert "add up to" not in page and "middle value" not in page
        seen.add(held[0])
    assert len(seen) == 12


def test_every_question_that_needs_no_python_can_be_printed():
    questions, remarks = chosen([str(n) for n in range(1, 19)], for_platform=False)
    assert {x.name for x in questions} == {x for x in km.questions() if not km.question(x).data}
    assert "Left out start_that_fails: its data needs Python." in remarks
    pools = [pool(each, "seed", 1) for each in questions if not each.draw().figure]
    pages = paper.files(Quiz("All", "seed", pools))
    for [item] in (each.items for each in pools):
        assert item.working.encode() in pages["key.html"]
        assert item.working.encode() not in pages["quiz.html"]
        assert item.statement.encode() in pages["quiz.html"]


def test_lessons_names_and_files_make_pools(out):
    for platform in ("canvas", "Moodle"):
        quiz(f"03 first_round,split_count mine.py mine.py --versions 2 --to {platform}")
    sizes = [2] * (len(km.questions("03")) + 2)
    assert list(map(len, canvas_pools((out / "canvas-qti.zip").read_bytes()))) == sizes
    assert list(map(len, moodle_pools((out / "moodle.xml").read_bytes()))) == sizes


def test_more_versions_leave_the_printed_ones_as_they_are_and_a_new_folder_has_new_ones(out):
    quiz("first_round --versions 2")
    printed = sections(out / "quiz.html")
    quiz("first_round --versions 3")
    assert sections(out / "quiz.html")[:2] == printed
    out.rename("last year")
    quiz("first_round --versions 2")
    assert sections(out / "quiz.html") != printed


@pytest.mark.parametrize("name", ["key.html", "quiz.html", "quiz-seed.txt"])
def test_a_file_of_the_instructors_is_never_replaced(out, name):
    out.mkdir()
    (out / name).write_text("mine")
    assert name in quiz("first_round", code=1)
    assert {path.name: path.read_text() for path in out.iterdir()} == {name: "mine"}


def test_nor_is_one_of_ours_that_has_been_edited(out):
    quiz("first_round --versions 2")
    (out / "quiz.html").write_text(edited := (out / "quiz.html").read_text("utf-8") + "!", "utf-8")
    assert "is kept" in quiz("first_round", code=1)
    assert (out / "quiz.html").read_text("utf-8") == edited


def test_repeats_are_owned_up_to(out):
    (out.parent / "mine.py").write_text(OWN.replace("dice.sample(range(20), 3)", "[1, 2, 9]"))
    assert "one_centre has only 1 different version(s)" in quiz("mine.py --versions 3")


@pytest.mark.parametrize(
    ("words", "edit", "cause"),
    [
        ("44", None, "There is no lesson 44"),
        ("first_rond", None, "Did you mean 'first_round'?"),
        ("lloyd", None, "not a question that can be drawn afresh"),
        ("find_the_leak", None, "its data needs Python"),
        ("absent.py", None, "There is no file"),
        ("03 mine.py", ("one_centre", "first_round"), "Two questions are called"),
        ("mine.py", ("Where", r"$\frac12$"), "raw string"),
        ("mine.py --versions 200", ("/ 3\n", "/ 3 + 0 // (x[0] % 17)\n"), "cannot always be"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(out, words, edit, cause):
    if edit:
        (out.parent / "mine.py").write_text(OWN.replace(*edit))
    assert cause in quiz(words, code=1)
    assert not out.exists()
