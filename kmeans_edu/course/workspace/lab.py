"""JupyterLab, set up for the course."""

import os
import secrets
import sysconfig
from collections.abc import Callable, Sequence
from pathlib import Path

from jupyterlab.labapp import LabApp

from kmeans_edu.course.workspace.originals import WELCOME


def serve(
    folder: Path,
    announce: Callable[[str], None],
    page: str = f"/lab/tree/{WELCOME}",
    *,
    port: int | None = None,
    browser: bool = True,
    jupyter_options: Sequence[str] = (),
) -> None:
    """Serve `folder` until stopped. `announce` gets the address once the server is listening."""
    # So that `!kmeans-edu progress` works in a notebook, however this command was reached.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    # Given on the command line, these outrank a personal Jupyter setup that listens more widely.
    options = [
        "--ServerApp.ip=127.0.0.1",
        f"--IdentityProvider.token=t{secrets.token_hex(24)}",
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--ServerApp.open_browser={browser}",
        f"--LabApp.open_browser={browser}",
        f"--LabApp.default_url={page}",
        "--MappingKernelManager.transport_encryption=auto",
        "--ServerApp.allow_root=True",
        "--ContentsManager.pre_save_hook=kmeans_edu.course.workspace.save_hook.pre_save_hook",
        f"--LabApp.app_settings_dir={Path(__file__).with_name('lab_settings')}",
        "--ServerApp.log_level=ERROR",
    ]
    if port is not None:
        options += [f"--ServerApp.port={port}", "--ServerApp.port_retries=0"]
    server = LabApp.initialize_server(argv=[*options, *jupyter_options])
    address = f"http://127.0.0.1:{server.port}{page}?token={server.identity_provider.token}"
    server.io_loop.add_callback(announce, address)
    server.start()
