import re
from html.parser import HTMLParser

import pandas as pd
import pytest

import kmeans_edu as km

NAME, VALUE = r"<b>cost</b> in $\oops$", '<script>alert("x")</script>'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def all(self, wanted):
        return [attrs for tag, attrs in self.tags if tag == wanted]


@pytest.fixture(scope="module")
def report():
    X, truth = km.datasets.blobs(sizes=[40, 20], centers=[(10, 10), (50, 50)])
    return km.report(
        pd.DataFrame({NAME: X[:, 0], "y": X[:, 1], "kind": [[VALUE, "b"][j] for j in truth]})
    )


def test_it_explains_the_clusters(report):
    page = Page(report._repr_html_())
    for words in ("60 rows fall into 2 clusters", "well separated", "standardised", "Why k = 2"):
        assert words in page.text
    assert report.analysis.choice.reason in page.text
    assert f"high y: median {report.analysis.profiles['y'][1]:.3g}" in page.text
    assert [bool(image["alt"]) for image in page.all("img")] == [True] * 3


def test_users_text_stays_text(report):
    page = Page(report._repr_html_())
    assert NAME in page.text and VALUE in page.text and not page.all("script")


def test_it_styles_nothing_but_itself(report):
    html = report._repr_html_()
    [style] = re.findall("<style>(.*?)</style>", html, re.DOTALL)
    selectors = ",".join(re.findall(r"([^{}]+)\{", style)).split(",")
    assert selectors and all(selector.strip().startswith(".km-report") for selector in selectors)
    assert not Page(html).all("body")


def test_the_saved_page_is_the_same_report_and_needs_no_network(report, tmp_path):
    report.save(tmp_path / "my report.html")
    html = (tmp_path / "my report.html").read_text(encoding="utf-8")
    assert html.startswith("<!doctype html>") and report._repr_html_().strip() in html
    links = [attrs.get("src") or attrs.get("href") for _, attrs in Page(html).tags]
    assert {link[:5] for link in links if link} == {"data:"}


def test_its_plain_text_is_the_same_each_time(report):
    assert repr(report) == repr(km.report(km.cluster_table(report.analysis.given)))
    assert repr(report).startswith("60 rows fall into 2 clusters.")


def test_one_column_of_noise():
    page = Page(km.report({NAME: km.datasets.uniform_noise(80, m=1)[0][:, 0]})._repr_html_())
    assert "No clusters were found" in page.text and "Cluster\xa00" not in page.text


def test_options_come_too_late_for_a_finished_analysis(report):
    with pytest.raises(ValueError, match="already clustered"):
        km.report(report.analysis, k=3)
