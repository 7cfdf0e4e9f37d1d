"""Write a quiz into a folder, and lose nothing that is there."""

import re
import secrets
from collections.abc import Sequence
from pathlib import Path

from kmeans_edu.api.progress import tracked
from kmeans_edu.classroom.quizzes import canvas, moodle, paper
from kmeans_edu.classroom.quizzes.quiz import Quiz, chosen, pool
from kmeans_edu.data.writing import refuse_overwriting, save_result, write_atomically

FORMATS = {"paper": paper, "canvas": canvas, "moodle": moodle}
SEED = "quiz-seed.txt"


def write_quiz(choices: Sequence[str], versions: int, to: str, out: Path) -> list[str]:
    """Returns what to tell the user."""
    if out.exists() and not out.is_dir():
        raise ValueError(f"{out} is a file. Name a folder for the quiz.")
    questions, remarks = chosen(choices, for_platform=to != "paper")
    seed = _seed(out / SEED)
    quiz = Quiz(out.resolve().name, seed, [pool(each, seed, versions) for each in questions])
    for item in tracked([item for each in quiz.pools for item in each.items], "Drawing figures"):
        _ = item.png  # The slow part, which each item then keeps.
    files = {out / name: content for name, content in FORMATS[to].files(quiz).items()}
    for path, content in files.items():
        refuse_overwriting(path, None, content)
    write_atomically(out / SEED, f"{seed}\n")
    for path, content in files.items():
        save_result(path, content, None)
    for each in quiz.pools:
        name, first = each.question.name, each.items[0]
        if each.variety < versions:
            remarks.append(f"{name} has only {each.variety} different version(s), so some repeat.")
        if to != "paper" and first.is_recast:
            remarks.append(f"{name} is multiple choice here, as {to.title()} cannot judge it.")
    names = ", ".join(each.name for each in questions)
    return [
        f"{versions} version(s) of {len(questions)} question(s): {names}.",
        *remarks,
        FORMATS[to].NEXT.format(*files),
        f"Keep {out / SEED} to yourself: with it, the same command writes the same quiz.",
    ]


def _seed(path: Path) -> str:
    """Secret, or a student could print the key. Kept, so that a key always fits its papers."""
    if not path.exists():
        return secrets.token_hex(8)
    seed = path.read_text(encoding="utf-8-sig", errors="replace").strip()
    if not re.fullmatch(r"[0-9a-f]{16}", seed):
        raise ValueError(f"{path} does not hold a quiz's seed. Move it, or choose another folder.")
    return seed
