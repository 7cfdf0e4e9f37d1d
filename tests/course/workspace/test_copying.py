import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output
from typer.testing import CliRunner

from kmeans_edu.cli import app
from kmeans_edu.course.workspace import copying
from kmeans_edu.course.workspace.copying import copy_course
from kmeans_edu.course.workspace.originals import ROOT, WELCOME
from kmeans_edu.course.workspace.save_hook import LIVE_WIDGET, pre_save_hook

RELEASED = Path(__file__).parents[2] / "released/stored/learner"


def edit(path, change):
    notebook = nbformat.read(path, as_version=4)
    change(notebook)
    nbformat.write(notebook, path)


def run(notebook):
    """What Shift+Enter leaves behind, all the way down."""
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.execution_count, cell.outputs = 7, [new_output("stream", text="ran")]
    notebook.cells.append(new_code_cell())
    notebook.metadata.language_info = {"name": "python", "version": "3.99"}


def type_into(notebook):
    notebook.cells[-1].source += " "


def sources(path):
    return [cell.source for cell in nbformat.read(path, as_version=4).cells]


@pytest.fixture
def originals(tmp_path, monkeypatch):
    (top := tmp_path / "originals/notebooks").mkdir(parents=True)
    for name in "abcde":
        nbformat.write(new_notebook(cells=[new_code_cell(name)]), top / f"{name}.ipynb")
    monkeypatch.setattr(copying, "ROOT", top.parent)
    return top


def test_a_new_version_replaces_only_what_the_learner_has_not_changed(originals, tmp_path):
    folder = tmp_path / "mön cours"
    untouched, ran, changed, broken, lost = copy_course(folder).added
    edit(ran, run)
    edit(changed, type_into)
    broken.write_bytes(b"my work")
    lost.unlink()
    assert copy_course(folder) == ([lost], [], [])
    assert "3.99" in ran.read_text(encoding="utf-8")

    kept = changed.read_bytes()
    for path in originals.iterdir():
        edit(path, lambda notebook: notebook.cells.append(new_code_cell("new")))
    assert copy_course(folder) == ([], [untouched, ran, lost], [changed])
    assert sources(ran) == ["b", "new"]
    assert (changed.read_bytes(), broken.read_bytes()) == (kept, b"my work")

    changed.rename(changed.with_name("mine.ipynb"))
    assert copy_course(folder) == ([changed], [], [])


def test_copies_made_by_the_first_release_are_brought_up_to_date(originals, tmp_path, monkeypatch):
    folder = shutil.copytree(RELEASED, tmp_path / "course")
    for name in (WELCOME, "exercises/04_build_it.ipynb"):
        (originals.parent / name).parent.mkdir(exist_ok=True)
        shutil.copy(originals / "a.ipynb", originals.parent / name)
    edit(folder / WELCOME, run)
    monkeypatch.setattr("kmeans_edu.course.workspace.lab.serve", lambda *_, **__: None)

    said = CliRunner().invoke(app, ["start", str(folder)]).output
    assert "1 brought up to date" in said and sources(folder / WELCOME) == ["a"]
    mine = Path("exercises/04_build_it.ipynb")
    assert str(mine) in said and "rename yours" in said
    assert (folder / mine).read_bytes() == (RELEASED / mine).read_bytes()


def test_only_the_outputs_to_be_predicted_are_left_out_of_the_copy(tmp_path):
    copy_course(tmp_path)
    name = "notebooks/01_groups_without_labels.ipynb"
    original, copy = (nbformat.read(top / name, as_version=4) for top in (ROOT, tmp_path))
    cleared = [new for old, new in zip(original.cells, copy.cells, strict=True) if old != new]
    assert [cell.source.split()[0] for cell in cleared] == ["houses,", "#", "scattered", "#"]
    assert [cell.outputs for cell in cleared] == [[]] * 4


def test_a_file_or_the_originals_cannot_be_the_folder(tmp_path):
    (tmp_path / "notes").touch()
    with pytest.raises(ValueError, match="is a file"):
        copy_course(tmp_path / "notes")
    with pytest.raises(ValueError, match="originals"):
        copy_course(ROOT)


def test_saving_drops_live_widgets_and_keeps_their_pictures():
    output = {"data": {LIVE_WIDGET: {"model_id": "1"}, "image/png": "picture"}}
    notebook = {"metadata": {"widgets": {}}, "cells": [{"outputs": [output]}, {}]}
    pre_save_hook(model={"type": "notebook", "content": notebook}, path="a.ipynb")
    assert (notebook["metadata"], output["data"]) == ({}, {"image/png": "picture"})
