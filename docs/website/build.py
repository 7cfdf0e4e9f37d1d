"""Build the website into site/. It needs npm.

uv run --group site python docs/website/build.py          # every page
uv run --group site python docs/website/build.py 03 04    # only these lessons, for a quick look
"""

import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from pathlib import Path

import nbformat
from pages import exercises_page, has_slides, lesson_page, practice_page, solutions_page
from runtime import HERE, TOP, add_runtime
from slides import write_slides
from sphinx.cmd.build import build_main

from kmeans_edu.course.catalog import lessons

SITE = TOP / "site"
PAGES = {"notebooks": lesson_page, "exercises": exercises_page, "solutions": solutions_page}


def gather(source: Path, chosen: list[str]) -> None:
    """Lay the pages out as they are in the repository, so that their links hold."""
    shutil.copytree(TOP / "docs", source / "docs", ignore=shutil.ignore_patterns("website"))
    nbformat.write(practice_page(), source / "practice.ipynb")
    for folder, make_page in PAGES.items():
        (source / folder).mkdir()
        for path in sorted((TOP / folder).glob("*.ipynb")):
            if not chosen or path.name[:2] in chosen:
                notebook = nbformat.read(path, as_version=4)
                with (
                    tempfile.TemporaryDirectory() as empty,
                    chdir(empty),
                ):  # A cell may write files.
                    make_page(path.stem, notebook)
                nbformat.write(notebook, source / folder / path.name)


def main(chosen: list[str]) -> int:
    course = {name: [each.name for each in members] for name, members in lessons().items()}
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor() as meanwhile:
        scratch = Path(name)
        source, built = scratch / "source", scratch / "html"
        shutil.copytree(HERE / "source", source)
        runtime = meanwhile.submit(add_runtime, source / "static", course)
        gather(source, chosen)
        runtime.result()
        # With pages left out, links to them cannot hold.
        strictness = ["-D", "suppress_warnings=myst,toc"] if chosen else ["-W"]
        trees = ["-d", str(scratch / "trees")]
        status = build_main(["-q", *strictness, *trees, str(source), str(built)])
        for path in sorted((TOP / "notebooks").glob("*.ipynb")):
            if has_slides(path.stem) and (not chosen or path.name[:2] in chosen):
                with chdir(scratch):
                    write_slides(path, built / "slides")
        for path in (TOP / "exercises").glob("*.ipynb"):  # For scripts/saved.js.
            shutil.copy(path, built / "exercises")
        shutil.rmtree(SITE, ignore_errors=True)
        shutil.copytree(built, SITE)
        return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
