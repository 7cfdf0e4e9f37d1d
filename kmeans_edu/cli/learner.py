"""Commands for taking the course."""

from pathlib import Path
from typing import Annotated

import typer

from kmeans_edu.cli.errors import plain_errors

commands = typer.Typer()

Folder = Annotated[Path, typer.Argument(metavar="[DIR]", help="Your copy of the course.")]
JupyterOptions = Annotated[
    list[str] | None, typer.Argument(metavar="[-- JUPYTER OPTIONS]", help="Passed on as given.")
]
Browser = Annotated[bool, typer.Option(help="Open it in your browser.")]
Port = Annotated[int | None, typer.Option(min=1, max=65535, help="Default: any free.")]
DEFAULT_FOLDER = Path("kmeans-course")


@commands.command()
def start(
    folder: Folder = DEFAULT_FOLDER,
    jupyter_options: JupyterOptions = None,
    browser: Browser = True,
    port: Port = None,
) -> None:
    """Copy the course to a folder of your own, and open it in JupyterLab."""
    from kmeans_edu.course.workspace.copying import copy_course
    from kmeans_edu.course.workspace.lab import serve

    def announce(address: str) -> None:
        typer.echo(f"The course is open at\n\n    {address}\n\nPress Ctrl+C twice to stop.")

    with plain_errors():
        added, updated, behind = copy_course(folder)
        counts = f"{len(added)} notebook(s) added, {len(updated)} brought up to date"
        typer.echo(f"Your course is in {folder.resolve()} ({counts}).")
        if behind:
            typer.echo("There is a newer version of each of these, but you have changed yours:")
            typer.echo("\n".join(f"    {path.relative_to(folder)}" for path in behind))
            typer.echo("They are left as they are. To get one, rename yours and start again.")
        serve(folder, announce, port=port, browser=browser, jupyter_options=jupyter_options or ())


@commands.command()
def progress(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="Your copy of the course.")
    ] = None,
) -> None:
    """Show what is solved and what is next, going by your saved exercise notebooks."""
    import sys

    from kmeans_edu.course.checker.verdict import LOOKS
    from kmeans_edu.course.drill.record import Record
    from kmeans_edu.course.workspace import progress as course

    def say(line: str) -> None:  # Some consoles and pipes have no tick or cross.
        encoding = sys.stdout.encoding or "ascii"
        if line.encode(encoding, "replace").decode(encoding) != line:
            line = line.translate(str.maketrans("✓✎✗○", "+~x."))
        typer.echo(line.encode(encoding, "replace").decode(encoding))

    nearby = [DEFAULT_FOLDER, Path(), Path("..")]
    folder = folder or next((f for f in nearby if (f / "exercises").is_dir()), DEFAULT_FOLDER)
    standings, solved, total = [], 0, 0
    with plain_errors():
        record = Record(folder)
        for lesson in course.progress(folder):
            standings.append(lesson)
            count, done = len(lesson.verdicts), len(lesson.verdicts) - len(lesson.unsolved)
            solved, total = solved + done, total + count
            symbols = " ".join(LOOKS[verdict.status][0] for verdict in lesson.verdicts)
            say(f"{lesson.path.stem:<26}{done:>2} of {count:<3} {symbols}")
            if lesson.trouble:
                say(f"    This notebook {lesson.trouble}.")
            elif any(verdict.status != "not attempted" for verdict in lesson.verdicts):
                for status, (symbol, *_) in LOOKS.items():
                    if names := [v.name for v in lesson.verdicts if v.status == status]:
                        say(f"    {symbol} {status}: {', '.join(names)}")
            if practised := record.summary(lesson.path.stem):
                say(f"    {practised}")
    say(f"\n{solved} of {total} solved. Only saved notebooks count.")
    if following := course.up_next(standings):
        path, verdict = following
        say(f"Next: {verdict.name}, in {path}")
        if verdict.status == "wrong" and verdict.diagnosis:
            say(verdict.diagnosis)
    else:
        say("That is the whole course. Well done.")
