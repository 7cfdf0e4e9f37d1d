"""A clustered table, explained: one report for the notebook and for a page of its own."""

from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kmeans_edu.api.wording import counted
from kmeans_edu.data.analysis.cluster_table import Analysis, cluster_table
from kmeans_edu.data.analysis.profiles import traits
from kmeans_edu.data.writing import save_result
from kmeans_edu.views.drawing import picture
from kmeans_edu.views.picture import Picture
from kmeans_edu.views.plot.choosing import criteria
from kmeans_edu.views.plot.general import histogram
from kmeans_edu.views.plot.projection import projection
from kmeans_edu.views.plot.silhouettes import silhouette_panel
from kmeans_edu.views.style import color_of

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Report:
    """It displays itself at the end of a cell, and `save` writes it as one offline page."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis

    def save(self, path: str | PathLike[str]) -> None:
        save_result(Path(path).expanduser(), self._html(page=True), self.analysis.path)

    def __repr__(self) -> str:
        return repr(self.analysis)

    def _repr_html_(self) -> str:
        return self._html(page=False)

    def _html(self, page: bool) -> str:
        analysis = self.analysis
        return TEMPLATES.get_template("report.html").render(
            page=page,
            analysis=analysis,
            name=analysis.path.name if analysis.path else "your table",
            traits=[traits(analysis.contrasts, j, 4) for j in range(analysis.k)],
            figures=self._figures,
            color_of=color_of,
            counted=counted,
        )

    @cached_property
    def _figures(self) -> dict[str, Picture]:
        analysis = self.analysis
        figures = {"projection": _projection(analysis), "criteria": criteria(analysis.choice)}
        if analysis.k > 1:
            scores, labels = analysis.silhouettes, analysis.clustering.labels[analysis.sample]
            alt = f"Each row's silhouette, cluster by cluster. The mean is {scores.mean():.2f}."
            figures["silhouettes"] = picture(silhouette_panel(scores, labels), alt=alt)
        return figures


def report(table: Any, k: int | None = None, **options: Any) -> Report:
    """The report on what `cluster_table` returned, or on whatever `cluster_table` takes."""
    if not isinstance(table, Analysis):
        return Report(cluster_table(table, k, **options))
    if k is not None or options:
        raise ValueError("This table is already clustered. Give the options to km.cluster_table.")
    return Report(table)


def _projection(analysis: Analysis) -> Picture:
    X, labels = analysis.prepared.X[analysis.sample], analysis.clustering.labels[analysis.sample]
    if X.shape[1] == 1:
        by_cluster = {f"cluster {j}": X[labels == j, 0] for j in range(analysis.k)}
        alt = "A histogram of the one feature, coloured by cluster."
        return histogram(by_cluster, xlabel=f"{analysis.prepared.features[0]}, scaled", alt=alt)
    alt = f"The rows as points in a plane, in {counted(analysis.k, 'cluster')}."
    return projection(X, labels, alt=alt, legend=1 < analysis.k <= 16)  # Otherwise it is no help.
