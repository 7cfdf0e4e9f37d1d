"""A quiz to print, and its key."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from kmeans_edu.classroom.quizzes.quiz import Quiz

NEXT = "Print {} from a browser, on one side of the paper. The answers and working are in {}."


def files(quiz: Quiz) -> dict[str, bytes]:
    loader = PackageLoader(__package__)
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    return {
        name: templates.get_template(name).render(quiz=quiz).encode()
        for name in ("quiz.html", "key.html")
    }
