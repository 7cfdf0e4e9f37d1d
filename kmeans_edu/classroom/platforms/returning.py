"""The zips that give every student on Canvas or Moodle their feedback in one upload."""

from collections.abc import Sequence

from kmeans_edu.classroom.assigning.wheel import zipped
from kmeans_edu.classroom.grading.submissions import Submission
from kmeans_edu.classroom.platforms import canvas, moodle
from kmeans_edu.data.writing import encodable

NAMERS = {canvas.NAME: canvas.feedback_name, moodle.NAME: moodle.feedback_name}


def feedback_zips(pages: Sequence[tuple[Submission, str]]) -> tuple[dict[str, bytes], list[str]]:
    """Each zip by its name, and the students whose page a platform would not know whom to give."""
    zips: dict[str, dict[str, bytes]] = {}
    left_out = []
    for who, page in pages:
        if who.platform and (name := NAMERS[who.platform](who)):
            zips.setdefault(f"{who.platform}-feedback.zip", {})[name] = encodable(page).encode()
        else:
            left_out.append(who.student)
    on_a_platform = any(who.platform for who, _ in pages)
    return {name: zipped(files) for name, files in zips.items()}, left_out * on_a_platform
