"""The marking widget, and the notebook that shows it. Its script only draws, and reports keys."""

import os
from pathlib import Path
from typing import Any

import anywidget
import nbformat
import traitlets
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from kmeans_edu.classroom.marking.notebooks import notebook_html, unsigned
from kmeans_edu.classroom.marking.pile import Overtaken, Pile
from kmeans_edu.classroom.results.grades import Mark
from kmeans_edu.classroom.spreadsheets import figure, number_in
from kmeans_edu.course.cells import METADATA
from kmeans_edu.data.writing import write_atomically
from kmeans_edu.views.safe_markdown import rendered

OPENING = "**To begin marking, press ▶ or Shift+Enter twice.** Each mark is saved as you give it."
OVERTAKEN = "Someone else has just marked this one. Their mark is shown. Change it, or skip on."


def desk_notebook(folder: Path, out: Path) -> Path:
    Pile(folder, out)  # Any trouble is told in the terminal.
    path, home = out / "mark.ipynb", os.path.relpath(folder.resolve(), out.resolve())
    code = f"from kmeans_edu.classroom.marking.desk import Desk\n\nDesk({home!r})"
    if not path.exists():
        cells = [new_markdown_cell(OPENING), new_code_cell(code)]
        write_atomically(path, nbformat.writes(new_notebook(cells=cells, metadata=METADATA)))
    return path


class Desk(anywidget.AnyWidget):
    _esm = Path(__file__).with_suffix(".js")
    _css = Path(__file__).with_suffix(".css")
    view = traitlets.Dict().tag(sync=True)

    def __init__(self, folder: str, out: str = ".") -> None:
        super().__init__()
        self.pile, self.part = Pile(Path(folder), Path(out)), "0/1"
        self.on_msg(lambda _, order, __: self.obey(order))
        self._show()

    def obey(self, order: dict[str, Any]) -> None:
        try:
            if "move" in order:
                self.pile.move(order["move"])
            elif "part" in order:
                self.pile.take(*map(int, order["part"].split("/")))
                self.part = order["part"]
            else:
                self.pile.give(self._mark(order))
        except Overtaken:
            self._show(OVERTAKEN)
        except (ValueError, OSError) as error:  # What was ticked and typed stays in view.
            self.send({"trouble": f"Not saved. {error}"})
        else:
            self._show()

    def _mark(self, order: dict[str, Any]) -> Mark:
        task = self.pile.answers[self.pile.place].task
        points = number_in(order["points"])
        if points is None or not 0 <= points <= round(task.points, 4):
            raise ValueError(f"Give a mark from 0 to {figure(task.points)}.")
        share = min(points / task.points, 1) if task.points else 0
        return Mark(share, order["comment"].strip(), tuple(order["missed"]))

    def _show(self, notice: str = "") -> None:
        pile, answer = self.pile, self.pile.answer
        view: dict[str, Any] = {
            "turn": self.view.get("turn", 0) + 1,  # So that even the same view is sent again.
            "part": self.part,
            "place": pile.place + 1,
            "total": len(pile.answers),
            "left": len(pile.unmarked),
            "notice": notice,
        }
        if answer:
            task, mark = answer.task, pile.sheet.of(answer)
            view |= {
                "name": task.name,
                "question": rendered(task.question),
                "rubric": [rendered(line) for line in task.rubric],
                "outOf": task.points,
                "answer": rendered(unsigned(answer.text, answer.submission)),
                "notebook": notebook_html(pile.out, answer),
                "points": "" if mark.share is None else figure(mark.share * task.points),
                "missed": list(mark.missed),
                "comment": mark.comment,
                "comments": pile.comments(answer),
            }
        self.view = view
