import nbformat
import pytest

from kmeans_edu.course.workspace.copying import copy_course
from kmeans_edu.course.workspace.originals import ROOT, WELCOME
from kmeans_edu.course.workspace.save_hook import LIVE_WIDGET, pre_save_hook


def test_a_second_copy_adds_what_is_missing_and_keeps_the_learners_work(tmp_path):
    folder = tmp_path / "mön cours"
    assert folder / WELCOME in copy_course(folder)
    mine, lost = folder / "exercises/04_build_it.ipynb", folder / "solutions/02_similarity.ipynb"
    mine.write_bytes(b"my work")
    lost.unlink()
    assert copy_course(folder) == [lost]
    assert mine.read_bytes() == b"my work"
    assert lost.read_bytes() == (ROOT / "solutions/02_similarity.ipynb").read_bytes()


def test_only_the_outputs_to_be_predicted_are_left_out_of_the_copy(tmp_path):
    copy_course(tmp_path)
    name = "notebooks/01_groups_without_labels.ipynb"
    original, copy = (nbformat.read(top / name, as_version=4) for top in (ROOT, tmp_path))
    cleared = [new for old, new in zip(original.cells, copy.cells, strict=True) if old != new]
    assert [cell.source.split()[0] for cell in cleared] == ["houses,", "scattered"]
    assert [cell.outputs for cell in cleared] == [[], []]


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
