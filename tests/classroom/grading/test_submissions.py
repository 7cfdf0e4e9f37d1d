import zipfile

import pytest

from kmeans_edu.classroom.assigning.assignment import new_assignment
from kmeans_edu.classroom.grading import files as on_disk
from kmeans_edu.classroom.grading import submissions
from kmeans_edu.classroom.grading.contents import contents
from kmeans_edu.classroom.results.pages import page_names
from tests.classroom.students import notebook, write, write_zip

LESSONS = ["03_the_algorithm", "04_build_it"]
SHEETS = new_assignment("hw", LESSONS).sheets
MOODLE = "Zoë O_Neil_71_assignsubmission_file"

# The files, and for each student: name, id, whether late, and number of files.
LAYOUTS = {
    "flat": (["b.ipynb", "A.ipynb", ".DS_Store"], [("A", "", False, 1), ("b", "", False, 1)]),
    "flat, by lesson": (
        ["ada_03_the_algorithm.ipynb", "ada_04_build_it.ipynb"],
        [("ada", "", False, 2)],
    ),
    "folders": (
        ["ada/hw/a.ipynb", "ada/.ipynb_checkpoints/a.ipynb", "bo/a.ipynb", "__MACOSX/bo/a.ipynb"],
        [("ada", "", False, 1), ("bo", "", False, 1)],
    ),
    "one student": ([f"ada/{name}.ipynb" for name in LESSONS], [("ada", "", False, 2)]),
    "one student, with a subfolder": (["ada/hw1/04_build_it.ipynb"], [("ada", "", False, 1)]),
    "numbered, but not by canvas": (
        [f"hw_7_{n}_x.ipynb" for n in range(11, 17)],
        [(f"hw_7_{n}_x", "", False, 1) for n in range(11, 17)],
    ),
    "enclosed folders": (
        ["all/ada/a.ipynb", "all/bo/a.ipynb"],
        [("ada", "", False, 1), ("bo", "", False, 1)],
    ),
    "canvas": (
        [
            "lovelaceada_LATE_11_901_04_build_it.ipynb",
            "lovelaceada_LATE_11_902_helpers.py",
            "team_1_15_906_10_a.ipynb",
            "liwei_12_903_04_build_it.ipynb",
            "liwei_13_904_2_3_x.ipynb",
            "müllerjo_14_text.html",
            "LATE_anon_aB3x9_905_04_build_it.ipynb",
        ],
        [
            ("anon", "aB3x9", True, 1),
            ("liwei (12)", "12", False, 1),
            ("liwei (13)", "13", False, 1),
            ("lovelaceada", "11", True, 2),
            ("müllerjo", "14", False, 1),
            ("team_1", "15", False, 1),
        ],
    ),
    "moodle's default group": (
        ["Default group_assignsubmission_file/a.ipynb", "Red_7_assignsubmission_file/a.ipynb"],
        [("Default group", "", False, 1), ("Red", "7", False, 1)],
    ),
    "moodle": (
        [f"{MOODLE}/a.ipynb", f"{MOODLE}_/b.ipynb", "Bo_72_assignsubmission_file_04_1_2_a.ipynb"],
        [("Bo", "72", False, 1), ("Zoë O_Neil", "71", False, 2)],
    ),
}


def submissions_in(source, sheets=SHEETS, whose=None):
    return submissions.submissions_in(source, sheets, source.parent, whose=whose)


@pytest.mark.parametrize("store", [write, write_zip])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(tmp_path, layout, store):
    names, expected = LAYOUTS[layout]
    source = store(tmp_path / "in.zip", dict.fromkeys(names, b"{}"))
    with submissions_in(source) as found:
        assert [(s.student, s.id, s.late, len(s.files)) for s in found] == expected
        assert {file.read() for s in found for file in s.files} == {b"{}"}


def test_a_zipped_folder_of_notebooks_is_a_class(tmp_path):
    source = write_zip(tmp_path / "in.zip", {"all/": "", "all/a.ipynb": "", "all/b.ipynb": ""})
    with submissions_in(source) as found:
        assert [s.student for s in found] == ["a", "b"]


@pytest.mark.parametrize(("store", "name"), [(write, "Ada L"), (write_zip, "Ada L.zip")])
def test_the_handouts_under_their_own_names_are_one_students(tmp_path, store, name):
    files = {f"{lesson}.ipynb": "" for lesson in LESSONS} | {"helpers.py": ""}
    with submissions_in(store(tmp_path / name, files)) as found:
        assert [(s.student, len(s.files)) for s in found] == [("Ada L", 3)]


def test_an_empty_folder_is_a_submission(tmp_path):
    folder = write(tmp_path / "in", {"ada/.gitkeep": "", "bo/a.ipynb": ""})
    for source in (folder, write_zip(tmp_path / "in.zip", {"ada/": "", "bo/a.ipynb": ""})):
        with submissions_in(source) as found:
            assert [(s.student, len(s.files)) for s in found] == [("ada", 0), ("bo", 1)]


@pytest.mark.parametrize("name", ["../a.ipynb", "/a.ipynb", "x/../../a", "C:\\a", "..\\a.ipynb"])
def test_an_escaping_path_is_refused(tmp_path, name):
    source = write_zip(tmp_path / "in.zip", {name: "{}"})
    with pytest.raises(ValueError, match="leads out"), submissions_in(source):
        pass


def test_an_absurd_size_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        archive.writestr("a.ipynb", "{}")
        archive.infolist()[0].file_size = 3 * 2**30
    with pytest.raises(ValueError, match=r"3\.0 GB"), submissions_in(tmp_path / "in.zip"):
        pass


def opened(tmp_path, files):
    [sheet] = new_assignment("hw", ["04"]).sheets
    with submissions_in(write(tmp_path / "class", files)) as [submission]:
        found = contents(submission.files, [sheet])
    return found.works[sheet], "; ".join(found.troubles + found.notes)


def test_a_students_own_zip_is_opened_and_a_bad_one_is_only_theirs_to_bear(tmp_path):
    good = write_zip(tmp_path / "a.zip", {"hw/a.ipynb": notebook(), "hw/mine.py": "K = 2"})
    [work], _ = opened(tmp_path / "1", {"ada_1_2_hw.zip": good.read_bytes()})
    assert work.files == {"mine.py": b"K = 2"}
    bad = write_zip(tmp_path / "b.zip", {"../a.ipynb": notebook()})
    works, notes = opened(tmp_path / "2", {"ada_1_2_hw.zip": bad.read_bytes()})
    assert not works and "leads out" in notes


def test_the_latest_upload_counts_unless_it_is_blank(tmp_path):
    answers = {9: '"a"', 10: '"b"', 11: "..."}
    files = {
        f"ada_1_{n}_v{n}.ipynb": notebook([f"same_clustering = {a}"]) for n, a in answers.items()
    }
    [work], notes = opened(tmp_path, files)
    assert work.notebook.written[0].source == "same_clustering = 'b'"
    assert "repeated: 3 notebooks for 04_build_it, and v10.ipynb counts" in notes


def test_the_solutions_in_a_whole_course_folder_do_not_count(tmp_path):
    files = {
        "ada/c/exercises/a.ipynb": notebook(["assign = 1"]),
        "ada/c/solutions/a.ipynb": notebook(),
    }
    [work], _ = opened(tmp_path, files)
    assert [line.source for line in work.notebook.written] == ["assign = 1"]


def test_a_link_is_not_followed(tmp_path):
    write(tmp_path, {"other.ipynb": notebook(), "class/ada/notes.md": ""})
    (tmp_path / "class/ada/a.ipynb").symlink_to(tmp_path / "other.ipynb")
    works, notes = opened(tmp_path, {})
    assert not works and "a link" in notes


def test_a_huge_file_is_not_read(tmp_path, monkeypatch):
    monkeypatch.setattr(on_disk, "MOST_FILE_BYTES", 100)
    works, notes = opened(tmp_path, {"ada.ipynb": notebook()})
    assert not works and "larger than" in notes


@pytest.mark.parametrize(
    "again", ["helpers-1.py", "helpers-0a1b2c3d-1111-2222-3333-444455556666.py", "helpers (2).py"]
)
@pytest.mark.parametrize("first", [{}, {"ada_1_2_helpers.py": "old"}])
def test_a_module_that_was_renamed_on_its_way_is_found(tmp_path, again, first):
    [work], _ = opened(tmp_path, first | {"ada_1_3_a.ipynb": notebook(), f"ada_1_4_{again}": "new"})
    assert work.files["helpers.py"] == b"new"


def test_a_numbered_file_that_the_notebook_names_replaces_no_other(tmp_path):
    book = notebook(["assign = open('data.csv'), open('data-2.csv')"])
    files = {"ada_1_2_data.csv": "1", "ada_1_3_a.ipynb": book, "ada_1_4_data-2.csv": "2"}
    [work], _ = opened(tmp_path, files)
    assert work.files == {"data.csv": b"1", "data-2.csv": b"2"}


def test_pages_get_safe_and_distinct_names():
    names = page_names(["Ada L", "ada_l", "../..", "CON", "Zoë"])
    assert len({name.casefold() for name in names.values()}) == 5
    assert names["Zoë"] == "Zoë.html" and names["CON"] != "CON.html" and "/" not in names["../.."]
