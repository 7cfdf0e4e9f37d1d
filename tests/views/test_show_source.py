import ast
import json
import re
from pathlib import Path

import pytest

import kmeans_edu as km


def fenced():
    """Holds ``` and <b>."""


def test_source_is_the_code_itself_in_a_fence_that_it_cannot_close():
    source = km.show_source(km.Clustering.sizes, km.Step.sse, fenced)
    assert [node.name for node in ast.parse(repr(source)).body] == ["sizes", "sse", "fenced"]
    assert source._repr_markdown_() == f"````python\n{source!r}\n````"


@pytest.mark.parametrize("thing", ["lloyd", len])
def test_something_with_no_source_is_refused(thing):
    with pytest.raises(ValueError, match="no Python source"):
        km.show_source(thing)


@pytest.mark.parametrize("name", km.plain.__all__)
def test_what_is_shown_holds_no_housekeeping(name):
    shown = repr(km.show_source(getattr(km, name, None) or getattr(km.plain, name)))
    assert f"def {name}(" in shown
    assert not re.search(r"\bas_[a-z]+\(|tracked|progress|kernels", shown)


def test_lessons_use_public_names_only():
    lessons = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
    assert len(lessons) >= 16
    for lesson in lessons:
        cells = json.loads(lesson.read_text(encoding="utf-8"))["cells"]
        code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
        names = re.findall(r"\b(?:km|kmeans_edu)\.(\w+)", code)
        names += (
            ", ".join(re.findall(r"from kmeans_edu import (.*)", code)).replace(",", "").split()
        )
        assert set(names) <= {*km.__all__, "estimators"}, lesson.name
