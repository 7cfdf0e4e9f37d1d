import pytest

from kmeans_edu.classroom.assigning.wheel import wheel_name
from kmeans_edu.classroom.grading.command import grade
from tests.classroom.students import SET_UP, assigned, edit, notebook, write

OWN = '''
from pathlib import Path
import numpy as np
from kmeans_edu.course.exercise import Case, Value, function_exercise

def cases(rng):
    for n in (2, 5, 9):
        yield Case(X=rng.normal(size=(n, 2)))

@function_exercise(cases=cases, hints=[], may_use=["scipy"])
def weighed(X):
    """Use `zscore`, and multiply by the weights in weights.csv."""
    from scipy.stats import zscore
    return zscore(X) * np.loadtxt(WEIGHTS)

@weighed.mistake("Use the weights.", share=0.5)
def unweighted(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)

@function_exercise(cases=cases, hints=[])
def largest(X):
    """The largest of `weighed(X)`."""
    return weighed(X).max()

count = Value(name="count", question="How many?", answer=np.loadtxt(SECRET), hints=[])
'''
WEIGHED = "from scipy.stats import zscore\ndef weighed(X): return zscore(X)"
REST = ["def largest(X): return weighed(X).max()", "count = 7"]


def own(tmp_path, place='"{}"'):
    source = OWN.replace("WEIGHTS", place.format("weights.csv"))
    files = {"weights.csv": "2\n3\n", "data/secret.txt": "7"}
    files["mine.py"] = source.replace("SECRET", place.format("data/secret.txt"))
    return write(tmp_path / "drafts", files) / "mine.py"


@pytest.mark.parametrize("place", ['"{}"', 'Path(__file__).parent / "{}"'])
def test_a_solution_reads_data_beside_it_and_calls_an_earlier_one(tmp_path, place):
    hw = assigned(tmp_path / "hw", [str(own(tmp_path, place))], shares=True)
    (tmp_path / "drafts").rename(tmp_path / "gone")
    handed_out = {path.name for path in (hw / "handout").iterdir()}
    assert handed_out == {"mine.ipynb", "checks_mine.py", "weights.csv", wheel_name()}
    files = {
        "right.ipynb": notebook([SET_UP, f"{WEIGHED} * np.loadtxt('weights.csv')", *REST]),
        "slip.ipynb": notebook([SET_UP, WEIGHED, *REST]),
    }

    def scores():
        done = grade(hw, write(tmp_path / "class", files), hw / "results", sandbox=False, workers=1)
        return [each.score for each in done.grades]

    assert scores() == [7, 5.5]
    edit(hw / "assignment.toml", "unweighted = 0.5", "unweighted = 0.25")
    assert scores() == [7, 4.75]
    edit(hw / "assignment.toml", "unweighted =", "unweighed =")
    with pytest.raises(ValueError, match="`unweighed`, which is not one of unweighted"):
        scores()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (', may_use=["scipy"]', "", r'Allow it with may_use=\["scipy"\]'),
        ("answer=np.loadtxt(", "judge=lambda *_: 1 / 0, answer=np.loadtxt(", "cannot be checked"),
    ],
)
def test_a_model_answer_that_would_lose_marks_is_refused(tmp_path, old, new, message):
    edit(path := own(tmp_path), old, new)
    with pytest.raises(ValueError, match=message):
        assigned(tmp_path / "hw", [str(path)])
    assert not (tmp_path / "hw").exists()
