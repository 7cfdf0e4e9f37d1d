"""What makes the pages live: Python for the browser, and the scripts that talk to it."""

import gzip
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from io import BytesIO
from pathlib import Path

HERE = Path(__file__).parent
TOP = HERE.parents[1]
MODULES = HERE / "node_modules"
PYODIDE = MODULES / "pyodide"
# These two go with the version of Pyodide in package.json.
NUMPY = ["numpy==2.6.0", "--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
PACKAGES = "/lib/python3.14/site-packages"
MOST_BYTES = 15_000_000


def install_modules() -> None:
    """package.json pins what we import, and the project's date pins what that imports in turn."""
    npm = shutil.which("npm") or sys.exit("The website needs npm.")
    settings = tomllib.loads((TOP / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["uv"]
    before = [f"--before={settings['exclude-newer']}"] if "exclude-newer" in settings else []
    quietly = ["--loglevel=error", "--no-audit", "--no-fund", "--no-package-lock"]
    _run(npm, "install", "--prefer-offline", "--include=dev", *quietly, *before)


def add_runtime(static: Path, course: dict[str, list[str]]) -> None:
    """`course` has the names of each notebook's exercises."""
    install_modules()
    folder = static / "python"
    folder.mkdir(parents=True)
    shutil.copy(MODULES / "mathjax/es5/tex-svg.js", static)
    (static / "licences.txt").write_text(_licences(), encoding="utf-8")
    files = {}
    for role, content in (_interpreter() | {"course": _course()}).items():
        # Named by its content, a file can be kept for ever, and is never taken for a newer one.
        files[role] = f"{role}-{hashlib.sha256(content).hexdigest()[:10]}.pack"
        (folder / files[role]).write_bytes(content)
    if (size := sum(path.stat().st_size for path in folder.iterdir())) > MOST_BYTES:
        sys.exit(f"Python for the browser weighs {size:,} bytes. The most is {MOST_BYTES:,}.")
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    _bundle(static, RUNTIME={"files": files, "lock": lock, "packages": PACKAGES}, COURSE=course)


def _licences() -> str:
    """Of the npm packages that the site serves. NumPy's is inside its pack."""
    listing = [shutil.which("npm"), "ls", "--all", "--omit=dev", "--parseable"]
    folders = subprocess.run(listing, cwd=HERE, capture_output=True, text=True).stdout.splitlines()
    parts = []
    for folder in map(Path, folders[1:]):
        about = json.loads((folder / "package.json").read_bytes())
        parts.append(f"## {about['name']} {about['version']} ({about.get('license')})")
        parts += [path.read_text(encoding="utf-8") for path in sorted(folder.glob("LICENSE*"))]
    return "\n\n".join(parts)


def _interpreter() -> dict[str, bytes]:
    """Pyodide and NumPy. They take a while to compile, and are kept until a version changes."""
    recipe = f"{NUMPY}{(PYODIDE / 'package.json').read_text()}{(HERE / 'compile.js').read_text()}"
    kept = MODULES / ".cache" / hashlib.sha256(recipe.encode()).hexdigest()[:10]
    if not kept.exists():
        packs = {
            "wasm": gzip.compress((PYODIDE / "pyodide.asm.wasm").read_bytes(), mtime=0),
            "glue": gzip.compress((PYODIDE / "pyodide.asm.mjs").read_bytes(), mtime=0),
            "loader": gzip.compress((PYODIDE / "pyodide.mjs").read_bytes(), mtime=0),
            "stdlib": _stdlib(),
            "numpy": _numpy(),
        }
        kept.mkdir(parents=True)
        for role, content in packs.items():
            (kept / role).write_bytes(content)
    return {path.name: path.read_bytes() for path in sorted(kept.iterdir())}


def _stdlib() -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        shutil.unpack_archive(PYODIDE / "python_stdlib.zip", folder)
        return _pack(Path(folder), "/lib/python")


def _numpy() -> bytes:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name) / "packages"
        pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
        _run(*pip, "download", "--no-deps", "--only-binary=:all:", "--dest", name, *NUMPY)
        shutil.unpack_archive(next(Path(name).glob("*.whl")), folder, "zip")
        for unused in ("tests", "f2py", "include", "_examples", "_pyinstaller"):
            for path in list(folder.rglob(unused)):
                shutil.rmtree(path, ignore_errors=True)
        for path in [*folder.rglob("*.pyi"), *folder.rglob("*.a"), *folder.rglob("*.pxd")]:
            path.unlink()
        return _pack(folder, PACKAGES)


def _course() -> bytes:
    """The package as it is. The source stays, for `show_source` and the exercises' solutions."""
    with tempfile.TemporaryDirectory() as name:
        unused = shutil.ignore_patterns("__pycache__", "cli", "classroom")
        shutil.copytree(TOP / "kmeans_edu", Path(name) / "kmeans_edu", ignore=unused)
        shutil.copytree(HERE / "browser", Path(name) / "browser", ignore=unused)
        return _pack(Path(name), PACKAGES, "--keep-source")


def _pack(folder: Path, place: str, *options: str) -> bytes:
    """A plain zip inside gzip, which the browser undoes much sooner than its Python could."""
    _run("node", "compile.js", folder, place, *options)
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            undated = zipfile.ZipInfo(path.relative_to(folder).as_posix())
            archive.writestr(undated, path.read_bytes())
    return gzip.compress(file.getvalue(), mtime=0)


def _bundle(static: Path, **constants: object) -> None:
    _run(
        shutil.which("esbuild", path=MODULES / ".bin"),
        *("scripts/course.js", "scripts/live.js", "scripts/slides.js", "scripts/worker.js"),
        *("--bundle", "--minify", "--format=esm", "--log-level=warning", f"--outdir={static}"),
        *(f"--define:{name}={json.dumps(value)}" for name, value in constants.items()),
    )


def _run(*command: object) -> None:
    subprocess.run(list(map(str, command)), cwd=HERE, check=True, stdout=sys.stderr)
