"""Lessons 17 and 18: their data, and what their text promises."""

import re

import matplotlib.pyplot as plt
import numpy as np
import pytest

import kmeans_edu as km
from tests.course.course_files import sources


def test_the_grocer_has_the_published_households():
    baskets, homes = km.datasets.grocer_baskets(), km.datasets.grocer_households()
    assert len(homes) == 801
    assert set(homes.household) <= set(baskets.household)
    assert (baskets.date.dt.year == 2017).all()
    assert (baskets.fresh <= baskets.spend).all()


def test_lesson_17_uses_km_only_to_load():
    code = "\n".join(sources("notebooks", "17_real_customers"))
    assert set(re.findall(r"\bkm\.(\w+)", code)) == {"datasets"}


@pytest.fixture
def lesson_17(monkeypatch):
    """The names that the explorer needs, from the lesson's own cells."""
    monkeypatch.setattr(plt, "show", lambda: None)
    names = {}
    with plt.rc_context({"backend": "agg"}):
        for cell in sources("notebooks", "17_real_customers"):
            if re.search(r"^(baskets|early|everyone|X|Z) =|^def (segmenter|explore)", cell, re.M):
                exec(cell, names)
        yield names
    plt.close("all")


def test_the_silhouette_stays_near_a_fifth_and_five_slices_part_offers_from_fresh(lesson_17):
    for k in (2, 5, 8):
        lesson_17["explore"](k)
        assert float(plt.gca().get_title().split()[-1]) == pytest.approx(0.2, abs=0.025)
    X = lesson_17["X"]
    for k, together in [(4, True), (5, False)]:
        medians = X.groupby(lesson_17["segmenter"](k).fit_predict(X)).median()
        assert (medians.fresh.idxmax() == medians.offers.idxmax()) == together


def test_twenty_clusters_of_emoji_set_one_keyword_apart():
    labels = km.kmeans(km.datasets.emoji_embeddings(), 20).labels
    tagged = km.datasets.emoji().words.str.contains("accessibility")
    [cluster] = set(labels[tagged])
    assert tagged[labels == cluster].mean() > 0.5


def test_things_to_try_with_the_index():
    widget = km.widgets.cell_search()
    assert "Missed" in widget.scene.status
    widget.set(cells=16)
    assert widget.scene.status.endswith("Missed: woman astronaut.")
    widget.set(cells=44)
    assert widget.scene.status == "In 44 cells, 100% of the rows, it finds 10 of the 10 nearest."
    widget.set(cells=1)
    widget.set(example="flag: Peru")
    assert re.search("finds [0-4] of", widget.scene.status)
    found = []
    for row in range(0, 1923, 60):
        widget.set(query=row)
        found.append(int(re.search(r"finds (\d+)", widget.scene.status)[1]))
    assert max(found) == 10


def test_the_lines_that_embed_text_find_what_the_lesson_says(capsys):
    """It needs the real model: uv run --group test --with sentence-transformers pytest -k embed"""
    pytest.importorskip("sentence_transformers")
    prose = "\n".join(sources("notebooks", "18_embeddings_and_search", "markdown"))
    X, emoji = km.datasets.emoji_embeddings(), km.datasets.emoji()
    names = {"X": X, "emoji": emoji, "nearest": lambda X, query: np.argsort(-X @ query)}
    exec(re.search(r"```python\n(.*?)```", prose, re.S)[1], names)
    assert capsys.readouterr().out == "['tooth', 'astronaut']\n"
    assert names["model"].encode(f"{emoji.label[7]}: {emoji.words[7]}") @ X[7] > 0.999
