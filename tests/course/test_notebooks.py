"""What every committed notebook owes its reader. nbval runs them."""

import re

import nbformat
import pytest

from kmeans_edu.course.catalog import lessons
from kmeans_edu.course.workspace.originals import FOLDERS, ROOT
from kmeans_edu.course.workspace.save_hook import LIVE_WIDGET
from tests.course.course_files import read, sources

PATHS = sorted(path for folder in FOLDERS for path in (ROOT / folder).glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", PATHS, ids=lambda p: f"{p.parent.name}/{p.stem}")


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


@each_notebook
def test_it_is_small_and_shows_no_warning_or_dead_widget(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert path.stat().st_size < 1_000_000
    for output in outputs(notebook):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        assert LIVE_WIDGET not in output.get("data", {})


@each_notebook
def test_its_links_lead_somewhere(path):
    text = "\n".join(sources(path.parent.name, path.stem, "markdown"))
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)
    assert links
    assert [link for link in links if not (path.parent / link).exists()] == []


@pytest.mark.parametrize("lesson", lessons())
def test_a_lesson_has_figures_predictions_and_a_widget(lesson):
    notebook = read("notebooks", lesson)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    assert sum("image/png" in output.get("data", {}) for output in outputs(notebook)) >= 5
    assert "\n".join(sources("notebooks", lesson, "markdown")).count("<details>") >= 2
    assert re.search(r"km\.widgets\.|interact\(", "\n".join(sources("notebooks", lesson)))


@pytest.mark.parametrize("lesson", lessons())
def test_every_figure_has_alt_text_and_none_of_it_is_on_show(lesson):
    for cell in read("notebooks", lesson).cells:
        if cell.cell_type == "code":
            assert "alt=" not in cell.source or cell.metadata["jupyter"]["source_hidden"]
            for output in cell.outputs:
                if "image/png" in output.get("data", {}):
                    assert output.metadata["image/png"]["alt"]
