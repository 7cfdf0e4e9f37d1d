"""Run students' code inside bubblewrap, where it sees Python, its packages and nothing else.

Starting Python and NumPy costs more than most answers do. So each sandbox holds one supervisor,
which forks for each job and wipes every trace of it afterwards.
"""

import pickle
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from kmeans_edu.course.running.fingerprints import PACKAGE
from kmeans_edu.course.running.job_log import MOST_BYTES
from kmeans_edu.course.running.jobs import Job, Limits
from kmeans_edu.course.running.worker import ENVIRONMENT, STOPPED, tasks_elsewhere

ANSWERS = (PACKAGE / "course" / "exercises", PACKAGE / "course" / "notebooks_in_wheel")
SYSTEM = ("/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives")
SCRATCH = "/scratch"
SCRATCH_BYTES = 256 * 2**20
READY = b"ready"
KILLED_FROM_OUTSIDE = "killed"
WAYS_FORWARD = """\
Students' code is run only in a sandbox, and there is none here: {cause}
You can:
  - install bubblewrap on Linux (`sudo apt install bubblewrap`), and allow it user namespaces;
  - on Ubuntu 24.04 or later, which forbids those by default, add the AppArmor profile that is
    under "Safety" in docs/grading.md;
  - on Windows, run this in WSL, with bubblewrap installed there;
  - let Gradescope run it: `kmeans-edu export ASSIGNMENT --to gradescope`;
  - or, only for work that you trust with your files, pass --no-sandbox."""


class Sandbox:
    """It starts with the first job. `private` folders stay unseen even if Python's hold them."""

    def __init__(self, limits: Limits, private: Sequence[Path] = ()) -> None:
        self.limits, self.private = limits, private
        self.process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        if not (bwrap := shutil.which("bwrap")):
            raise ValueError(WAYS_FORWARD.format(cause="bubblewrap is not installed."))
        self.line, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs:
            self.process = subprocess.Popen(
                _command(bwrap, self.private),
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env={},
                start_new_session=True,
            )
        with suppress(OSError):
            self.line.send(pickle.dumps((self.limits, tasks_elsewhere())))
        self.fresh = True

    def wait_until_ready(self) -> None:
        if not self.process:
            self.start()
        assert self.process and self.process.stderr
        if self.fresh and self._hear() != READY:
            cause = self.process.stderr.read().decode(errors="replace").strip()
            self.close()
            raise ValueError(WAYS_FORWARD.format(cause=cause))
        self.fresh = False

    def run(self, job: Job) -> tuple[bytes, str]:
        self.wait_until_ready()
        # The job and its log pass as nameless files, so no student's work enters the supervisor.
        with tempfile.TemporaryFile() as order, tempfile.TemporaryFile() as log:
            pickle.dump(job, order)
            order.seek(0)
            with suppress(OSError):
                socket.send_fds(self.line, [b"job"], [order.fileno(), log.fileno()])
            ending = self._hear()
            if self._hear() != READY:  # The job left a mark that could not be wiped.
                self.close()
            if ending.decode() in ("", f"ended:{KILLED_FROM_OUTSIDE}"):
                raise OSError(STOPPED)
            log.seek(0)
            return log.read(MOST_BYTES), ending.decode().removeprefix("ended:")

    def reset(self) -> None:
        """There is nothing to forget."""

    def close(self) -> None:
        process, self.process = self.process, None
        if process:
            with process, self.line:
                with suppress(OSError, subprocess.TimeoutExpired):
                    self.line.shutdown(socket.SHUT_RDWR)  # An idle supervisor takes the hint.
                    process.wait(0.2)
                process.kill()

    def _hear(self) -> bytes:
        try:
            return self.line.recv(100)
        except OSError:
            return b""


def _command(bwrap: str, private: Sequence[Path]) -> list[str]:
    python = Path(sys.executable).resolve()
    packages = [Path(entry).resolve() for entry in sys.path if entry.endswith("-packages")]
    homes = [Path(sys.base_prefix), Path(sys.base_prefix).resolve()]
    libraries = [home / name for home in homes for name in ("lib", "lib64")]
    shown = [*map(Path, SYSTEM), *libraries, python, *packages, PACKAGE]
    hidden = [
        path.resolve()
        for path in (*ANSWERS, *private)
        if path.is_dir() and any(top in path.resolve().parents for top in shown)
    ]
    environment = ENVIRONMENT | {
        "HOME": SCRATCH,
        "TMPDIR": SCRATCH,
        "PYTHONHOME": sys.base_prefix,
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONPATH": ":".join(map(str, [PACKAGE.parent, *packages])),
    }
    options: list[Sequence[object]] = [
        ["--unshare-all", "--unshare-user", "--uid", 65534, "--gid", 65534, "--cap-drop", "ALL"],
        ["--hostname", "sandbox", "--as-pid-1", "--die-with-parent", "--new-session"],
        ["--disable-userns"] * _offers(bwrap, "--disable-userns"),
        *(["--ro-bind-try", path, path] for path in dict.fromkeys(shown)),
        *(["--tmpfs", path] for path in hidden),
        ["--proc", "/proc", "--dev", "/dev"],
        ["--size", SCRATCH_BYTES] * _offers(bwrap, "--size"),
        ["--tmpfs", SCRATCH, "--chdir", SCRATCH],
        *(["--remount-ro", path] for path in (*hidden, "/proc", "/dev", "/")),
        *(["--setenv", name, value] for name, value in environment.items()),
        [python, "-s", "-P", "-m", "kmeans_edu.classroom.sandbox.supervisor"],
    ]
    return [bwrap, *(str(word) for option in options for word in option)]


@cache
def _offers(bwrap: str, option: str) -> bool:
    """Ubuntu 22.04's bubblewrap lacks two options, for which the supervisor's limits stand in."""
    usage = subprocess.run([bwrap, "--help"], capture_output=True, check=False)
    return f"{option} ".encode() in usage.stdout
