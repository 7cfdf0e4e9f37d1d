"""Commands for teaching the course."""

import shlex
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from kmeans_edu.cli.errors import plain_errors
from kmeans_edu.cli.learner import Browser, JupyterOptions, Port

commands = typer.Typer()


def _folder_of(path: Path) -> Path:
    return path.parent if path.suffix == ".toml" else path


Folder = Annotated[
    Path,
    typer.Argument(
        metavar="ASSIGNMENT", help="The folder that `assign` made.", callback=_folder_of
    ),
]


class Platform(StrEnum):
    gradescope = "gradescope"
    nbgrader = "nbgrader"


class Medium(StrEnum):
    paper = "paper"
    canvas = "canvas"
    moodle = "moodle"


@commands.command()
def assign(
    choices: Annotated[
        list[str],
        typer.Argument(
            metavar="WHAT...",
            help="Lessons (03 04), single exercises (lloyd), or a file of your own (mine.py).",
        ),
    ],
    out: Annotated[Path, typer.Option(help="A folder for the assignment, such as hw1.")],
    personal: Annotated[
        bool, typer.Option(help="Each student draws their own numbers, from their login.")
    ] = False,
    site: Annotated[
        str, typer.Option(help="The address of the course's website, for the handout to link to.")
    ] = "",
) -> None:
    """Make an assignment: notebooks for students, and its points and seed for you."""
    from kmeans_edu.classroom.assigning.assignment import FILE, new_assignment
    from kmeans_edu.classroom.assigning.handout import write_assignment

    with plain_errors():
        assignment = new_assignment(out.resolve().name, choices, personal)
        handouts = write_assignment(assignment, out, site)
    typer.echo(f"{len(assignment.tasks)} exercise(s), for {assignment.max_score:g} point(s).")
    if drawn := [task.name for task in assignment.tasks if assignment.is_personal(task.exercise)]:
        typer.echo(f"Drawn for each student: {', '.join(drawn)}")
    typer.echo("Give to students:\n" + "\n".join(f"  {path}" for path in handouts))
    typer.echo(f"Keep to yourself, and edit the points in:\n  {out / FILE}")


@commands.command()
def grade(
    folder: Folder,
    submissions: Annotated[
        Path,
        typer.Argument(
            help="A notebook, a folder of notebooks or of students' folders, or a zip from Canvas "
            "or Moodle."
        ),
    ],
    out: Annotated[
        Path | None, typer.Option(help="A folder for the results. Default: ASSIGNMENT/results.")
    ] = None,
    gradebook: Annotated[
        Path | None, typer.Option(help="Your Canvas gradebook or Moodle worksheet, to fill in.")
    ] = None,
    column: Annotated[
        str | None, typer.Option(help="The gradebook's column. Default: the assignment's title.")
    ] = None,
    whose: Annotated[
        Path | None,
        typer.Option(help="A table of `file` and `student`, where names leave a doubt."),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="This work replaces what was graded under its names.")
    ] = False,
    written: Annotated[
        bool, typer.Option(help="Turn this off to leave written answers out of the total.")
    ] = True,
    sandbox: Annotated[
        bool, typer.Option(help="Turn this off only for work that you trust with your files.")
    ] = True,
    workers: Annotated[int | None, typer.Option(min=1, help="Default: one for each core.")] = None,
) -> None:
    """Grade submissions, and write the grades, the feedback and a page about the class."""
    from kmeans_edu.classroom.assigning.assignment import ADJUSTMENTS
    from kmeans_edu.classroom.grading import command
    from kmeans_edu.classroom.results.grades import AWAITING, GRADED

    marking = ["mark", str(folder), *(["--out", str(out)] if out else [])]
    out = out or folder / "results"
    with plain_errors(), _resumable():
        done = command.grade(
            folder,
            submissions,
            out,
            gradebook=gradebook,
            column=column,
            written=written,
            sandbox=sandbox,
            workers=workers,
            whose=whose,
            replacing=replace,
        )
    counts = Counter(grade.status for grade in done.grades)
    tally = ", ".join(f"{count} {status}" for status, count in counts.most_common())
    typer.echo(f"{len(done.grades)} submission(s): {tally}.")
    for grade in done.grades:
        if grade.score is None:
            _say(f"  Could not grade {grade.submission.student}: {'; '.join(grade.record.notes)}")
    if any(grade.score is None for grade in done.grades):
        typer.echo(f"  Mend the cause, or give the points yourself in {folder / ADJUSTMENTS}.")
    for remark in done.remarks:
        _say(f"  {remark}")
    typer.echo(f"Grades:    {out / 'grades.csv'}\nFeedback:  {out / 'feedback'}")
    typer.echo(f"The class: {out / 'class.html'}")
    if done.gradebook:
        typer.echo(f"To upload: {done.gradebook}")
        if counts[AWAITING]:
            typer.echo(f"  Not entered, until you mark their written answers: {counts[AWAITING]}")
    elif (out / "gradebook.csv").exists():
        typer.echo(f"{out / 'gradebook.csv'} is from an earlier run. Renew it with --gradebook.")
    for path in done.feedback_zips:
        typer.echo(
            f"To return: {path}" + ", once every score is final" * (counts.keys() != {GRADED})
        )
    if counts[AWAITING]:
        typer.echo(
            f"To mark the written answers, run `kmeans-edu {shlex.join(marking)}` or fill in "
            f"{out / 'marks.csv'}. Then run this command again.\n"
            "To grade without them, add --no-written."
        )


@commands.command()
def mark(
    folder: Folder,
    jupyter_options: JupyterOptions = None,
    out: Annotated[
        Path | None, typer.Option(help="Where `grade` wrote. Default: ASSIGNMENT/results.")
    ] = None,
    browser: Browser = True,
    port: Port = None,
) -> None:
    """Mark the written answers in JupyterLab: one at a time, without names."""
    from kmeans_edu.classroom.marking.desk import desk_notebook
    from kmeans_edu.course.workspace.lab import serve

    def announce(address: str) -> None:
        typer.echo(
            f"The answers are at\n\n    {address}\n\n"
            "When you have finished, press Ctrl+C twice, and run `grade` again."
        )

    with plain_errors():
        path = desk_notebook(folder, out or folder / "results")
        # JupyterLab's simple mode, where no file browser takes up a narrow screen.
        page, options = f"/doc/tree/{path.name}", jupyter_options or ()
        serve(path.parent, announce, page, port=port, browser=browser, jupyter_options=options)


@commands.command()
def export(
    folder: Folder,
    to: Annotated[Platform, typer.Option(case_sensitive=False, help="Where it will be graded.")],
    out: Annotated[Path | None, typer.Option(help="Default: the assignment's folder.")] = None,
) -> None:
    """Write a Gradescope autograder, or nbgrader source notebooks."""
    from kmeans_edu.classroom.assigning.assignment import read_assignment
    from kmeans_edu.classroom.platforms.gradescope import write_autograder
    from kmeans_edu.classroom.platforms.nbgrader import write_source

    with plain_errors():
        assignment = read_assignment(folder)
        write = write_autograder if to is Platform.gradescope else write_source
        typer.echo(write(assignment, out or folder))


@contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        typer.echo("Stopped. Finished work is kept: run the same command to carry on.", err=True)
        raise


def _say(line: str) -> None:
    """Students name their own files, and a name must not be able to steer the terminal."""
    typer.echo("".join(letter if letter.isprintable() else "?" for letter in line))


@commands.command()
def quiz(
    choices: Annotated[
        list[str],
        typer.Argument(
            metavar="WHAT...",
            help="Lessons (03 06), single questions (first_round), or a file of your own.",
        ),
    ],
    out: Annotated[Path, typer.Option(help="A folder for the quiz. Its name is the title.")],
    to: Annotated[Medium, typer.Option(case_sensitive=False)] = Medium.paper,
    versions: Annotated[int, typer.Option(min=1, max=1000, help="Of each question.")] = 30,
) -> None:
    """Write many versions of a quiz, to print or to import. Students need no Python."""
    from kmeans_edu.classroom.quizzes.command import write_quiz

    with plain_errors():
        typer.echo("\n".join(write_quiz(choices, versions, to, out)))
