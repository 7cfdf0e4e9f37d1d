"""A quiz to print, and its key."""

from pathlib import Path

from kmeans_edu.classroom.quizzes.quiz import Quiz
from kmeans_edu.views.templates import templates_in

NEXT = "Print {} from a browser, on one side of the paper. The answers and working are in {}."


def files(quiz: Quiz) -> dict[str, bytes]:
    templates = templates_in(Path(__file__).with_name("templates"))
    return {
        name: templates.get_template(name).render(quiz=quiz).encode()
        for name in ("quiz.html", "key.html")
    }
