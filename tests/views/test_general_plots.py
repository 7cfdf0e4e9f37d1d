import subprocess
import sys
from base64 import b64decode
from io import BytesIO

import matplotlib
import numpy as np
import pandas as pd
import pytest
from PIL import Image

import kmeans_edu as km
from kmeans_edu.views import drawing
from kmeans_edu.views.namespace import public_names
from kmeans_edu.views.picture import figure
from kmeans_edu.views.scene import Panel
from kmeans_edu.views.style import PALETTE

SIX = km.datasets.six_points()
FIT = km.lloyd(SIX, SIX[:2])
pytestmark = pytest.mark.filterwarnings("error")


def texts(things):
    return [thing.get_text() for thing in things]


def heights(ax):
    return [path.vertices[:, 1].max() for path in ax.collections[0].get_paths()]


def test_a_picture_is_a_small_sharp_png_with_alt_text_and_true_colours():
    X, labels = km.datasets.blobs()
    before = matplotlib.rcParams.copy()
    picture = km.plot.clusters(X, labels, km.update(X, labels, 3), cells=True, alt='A <b> & "c"')
    data, metadata = picture._repr_mimebundle_()
    png = b64decode(data["image/png"])
    image = Image.open(BytesIO(png))
    assert len(png) <= 36_000 and image.mode == "P"
    assert image.width == pytest.approx(2 * metadata["image/png"]["width"], abs=1)
    assert image.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
    assert metadata["image/png"]["alt"] == 'A <b> & "c"'
    assert 'alt="A &lt;b&gt; &amp; &quot;c&quot;"' in data["text/html"]
    assert data["text/plain"] == '<Figure: A <b> & "c">'
    assert dict.items(matplotlib.rcParams) == dict.items(before)


def test_pyplot_is_never_loaded():
    code = "import sys, kmeans_edu as km; km.plot.points([1]).png; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib.pyplot", "sklearn"} & set(loaded)


def test_scales_are_equal_on_the_page_in_every_panel():
    wide = km.plot.points(SIX * [5, 1], xlabel="$ and $")
    both = km.plot.panels(wide, km.plot.clusters(SIX, FIT.labels, FIT.centers, errors=True))
    assert both.png.width > both.png.height
    for ax in both.figure.axes:
        across, up = np.diff(ax.transData.transform([(0, 0), (1, 1)]), axis=0)[0]
        assert across == pytest.approx(up, rel=0.01)


def test_a_table_and_text_labels_name_the_axes_and_the_legend():
    table = pd.DataFrame(SIX, columns=["bill", "wing"])
    picture = km.plot.clusters(table, pd.Series(list("bbaaba")), new=[2, 1])
    [ax] = picture.figure.axes
    assert texts(ax.get_legend().texts) == ["a", "b", "new point"]
    assert ax.collections[0].get_offsets().tolist() == SIX[[2, 3, 5]].tolist()
    assert picture.alt == "wing against bill"


def test_a_filmstrip_has_a_panel_for_each_step():
    axes = km.plot.filmstrip(km.lloyd_steps(SIX, FIT.centers)).figure.axes
    titles = [ax.get_title() for ax in axes]
    assert titles == ["Round 1, assign: SSE 15.98", "Round 1, update: SSE 15.98"]


def test_bars_histograms_curves_and_matrices_show_their_numbers():
    [ax] = km.plot.bars(["a", "b"], [3, 5]).figure.axes
    assert heights(ax) == [3, 5] and ax.get_ylim()[0] == 0
    assert texts(ax.get_xticklabels()) == ["a", "b"]
    assert heights(km.plot.histogram([0, 1, 1, 4, np.nan], bins=2).figure.axes[0]) == [3, 1]
    assert heights(km.plot.histogram([3, 4, 900], bins=2, logx=True).figure.axes[0]) == [2, 1]
    assert max(heights(km.plot.histogram([0.3, 0.1 + 0.2]).figure.axes[0])) == 2
    [ax] = km.plot.curves([1, 10], {"slow": [1, 100]}, logy=True).figure.axes
    assert ax.get_yscale() == "log" and texts(ax.get_legend().texts) == ["slow"]
    [ax] = km.plot.matrix(pd.DataFrame({"p": [1, 0.12345]}, index=["x", "y"])).figure.axes
    assert texts(ax.texts) == ["1", "0.123"] and texts(ax.get_yticklabels()) == ["x", "y"]


def test_a_custom_figure_keeps_its_data_and_has_the_style():
    @figure
    def rising(ax, values):
        ax.semilogy(values)

    values = np.array([1.0, 1000])
    picture = rising(values, title="Up")
    values[:] = 5
    [ax, _] = km.plot.panels(picture, picture).figure.axes
    assert ax.lines[0].get_ydata().tolist() == [1, 1000] and ax.get_title() == "Up"
    assert ax.lines[0].get_color() == PALETTE[0] and "100" in texts(ax.get_yticklabels())


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: km.plot.points(np.ones((4, 3))), "Choose two columns"),
        (lambda: km.plot.clusters(SIX, [0, 1]), "6 item.* but 2"),
        (lambda: km.plot.clusters(SIX, cells=True), "Cells need centers"),
        (lambda: km.plot.curves([1, 2], [1]), "Make them agree"),
        (lambda: km.plot.bars("ab", [1]), "2 name"),
        (lambda: km.plot.histogram([np.nan]), "no values"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_two_topic_files_cannot_offer_one_name(tmp_path, monkeypatch):
    (tmp_path / "clashing").mkdir()
    for name in ("a", "b"):
        (tmp_path / "clashing" / f"{name}.py").write_text("__all__ = ['f']; f = 1")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(ImportError, match=r"clashing\.a and clashing\.b both offer 'f'"):
        public_names("clashing")


def test_a_photograph_is_not_posterised():
    photo = km.datasets.photograph("china")[::4, ::4]
    image = Image.open(BytesIO(drawing.picture(Panel().image(photo), size=(200, 140)).png.data))
    assert len(image.getcolors()) == 256
