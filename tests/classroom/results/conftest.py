import pytest

from kmeans_edu.classroom.grading.command import grade
from tests.classroom.results.essays import CLASS
from tests.classroom.students import assigned, write


@pytest.fixture
def run(tmp_path):
    """Grades a choice worth 1 and an essay worth 3, from tmp_path/`source` into tmp_path/out."""
    hw = assigned(tmp_path / "hw", ["same_clustering", "trusting_code"])

    def run(files=CLASS, source="class", **options):
        folder = write(tmp_path / source, files)
        return grade(hw, folder, tmp_path / "out", sandbox=False, workers=1, **options)

    return run
