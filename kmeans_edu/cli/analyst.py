"""Commands for clustering one's own file."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from kmeans_edu.cli.errors import plain_errors

commands = typer.Typer()


def _names(description: str) -> Any:
    return Option(metavar="NAMES", help=f"{description} Put commas between, or repeat the option.")


@commands.command()
def cluster(
    file: Annotated[Path, Argument(metavar="FILE", help="A CSV, TSV, .xlsx, .xls or .ods file.")],
    out: Annotated[Path, Option(metavar="DIR", help="Where to write the two files.")],
    k: Annotated[int | None, Option("--k", help="How many clusters. Chosen if not given.")] = None,
    columns: Annotated[list[str] | None, _names("Use only these columns.")] = None,
    ignore: Annotated[list[str] | None, _names("Leave these columns out.")] = None,
    treat: Annotated[
        list[str] | None,
        Option(metavar="NAME=HOW", help="Treat a column as number, log or category."),
    ] = None,
    scale: Annotated[str, Option(help="standard, minmax or robust.")] = "standard",
    drop_outliers: Annotated[
        bool, Option("--drop-outliers", help="Set far-out rows aside, as cluster -1.")
    ] = False,
    seed: Annotated[int, Option(min=0, help="Another seed gives another random start.")] = 0,
    sheet: Annotated[str | None, Option(help="The sheet that holds the table.")] = None,
    header: Annotated[int | None, Option(help="The row of column names, counted from 1.")] = None,
    no_header: Annotated[bool, Option("--no-header", help="No row names the columns.")] = False,
    last_row: Annotated[int | None, Option(help="The last row of data.")] = None,
    separator: Annotated[str | None, Option(help='Between cells, such as ";" or tab.')] = None,
    encoding: Annotated[str | None, Option(help="Such as utf-8 or cp1250.")] = None,
    decimal: Annotated[str | None, Option(help='The decimal mark, "." or ",".')] = None,
    dates: Annotated[str | None, Option(help="day-first or month-first.")] = None,
    missing: Annotated[
        list[str] | None, Option(help="A cell that counts as a gap. Repeat for more.")
    ] = None,
    text: Annotated[list[str] | None, _names("Read these columns as text.")] = None,
) -> None:
    """Cluster a spreadsheet's rows. Writes clusters.csv and report.html."""
    with plain_errors():
        _check_outputs(file, out)
        if no_header and header is not None:
            raise ValueError("--header and --no-header contradict each other. Give one of them.")
        from kmeans_edu.views.report import report

        result = report(
            file,
            k,
            columns=columns or None,
            ignore=ignore or (),
            treat=dict(map(_name_and_treatment, treat or ())),
            scale=scale,
            drop_outliers=drop_outliers,
            seed=seed,
            sheet=sheet,
            header=False if no_header else header,
            last_row=last_row,
            separator=separator,
            encoding=encoding,
            decimal=decimal,
            dates=dates,
            missing=missing or (),
            text=text or (),
        )
        # The rows first: a spreadsheet may hold that file open, and then neither should change.
        result.analysis.save(out / "clusters.csv")
        result.save(out / "report.html")
    summary = f"{result}\nWrote {out / 'clusters.csv'} and {out / 'report.html'}"
    terminal = sys.stdout.encoding or "utf-8"
    typer.echo(summary.encode(terminal, "replace").decode(terminal))


def _name_and_treatment(pair: str) -> tuple[str, str]:
    name, equals, treatment = pair.rpartition("=")
    if not equals:
        raise ValueError(f"--treat is {pair!r}. Give a column and a treatment, as in fare=log.")
    return name, treatment


def _check_outputs(file: Path, out: Path) -> None:
    from kmeans_edu.data.writing import refuse_overwriting

    if out.exists() and not out.is_dir():
        raise ValueError(f"--out is {out}, which is a file. Name a folder for the results.")
    for name in "clusters.csv", "report.html":
        refuse_overwriting(out / name, file)
