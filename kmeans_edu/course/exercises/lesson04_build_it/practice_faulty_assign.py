import kmeans_edu as km
from kmeans_edu.course.bug_hunt import known, name_the_bug
from kmeans_edu.course.question import question_exercise, require, words
from kmeans_edu.course.wording import listed, table

from .e01_assign import assign

FAULTS = {
    "none": "It has no fault that shows here.",
    "farthest centre": "It uses `argmax` where it should use `argmin`.",
    "manhattan": "It adds the sizes of the differences, and does not square them.",
    "summed before squaring": "It adds a point's two differences, and squares the total.",
    "signed differences": "It adds the differences (point minus centre) with their signs.",
}


def numbers(dice):
    spots, suspects = dice.points(6), dice.shuffled(FAULTS)
    return {"X": spots[2:], "centers": spots[:2], "suspects": suspects, "bug": dice.pick(suspects)}


@question_exercise(
    title="What is wrong with this assign?",
    numbers=numbers,
    hints=[
        "Work out the right labels first. Which points did the program get wrong?",
        "Write down such a point's differences from each centre, and try each fault on them.",
    ],
)
def faulty_assign(X, centers, suspects, bug):
    labels = {}
    for name in suspects:
        program = km.plain.assign if name == "none" else known(assign, name)
        labels[name] = tuple(program(X, centers).tolist())
        require((program(X, centers[::-1]) != labels[name]).all())  # No tie decides a label.
    require(len(set(labels.values())) == len(suspects))
    return name_the_bug(
        text=[
            f"Someone tests their `assign`, with centre 0 at {words(centers[0])} and centre 1 at "
            f"{words(centers[1])}. This is what it returns.",
            table(["Point", *map(words, X)], [["Label", *labels[bug]]]),
            "Which of these describes the program?",
        ],
        faults=FAULTS,
        outcomes={name: f"give the labels {list(labels[name])}" for name in suspects},
        culprit=bug,
        reasoning=[
            "Every suspect starts from the differences, point minus centre.",
            table(
                ["Point", "From centre 0", "From centre 1", "Squared distances"],
                [
                    [words(x), *map(words, x - centers), listed(((x - centers) ** 2).sum(axis=1))]
                    for x in X
                ],
            ),
            "Now do with them what each suspect would do.",
        ],
    )
