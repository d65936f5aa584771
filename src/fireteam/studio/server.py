"""Serve the studio on the loopback address, from a thread of its own."""

import os
import socket
import threading
import time
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

import uvicorn
from starlette.applications import Starlette

from fireteam.common.errors import InputError, Place
from fireteam.studio.app import make_app
from fireteam.studio.folder import Folder
from fireteam.studio.web import MAX_BODY

HOST = "127.0.0.1"
USUAL_PORT = 8642  # a browser keeps its layout and bookmarks by port, so the same one is tried first

_VIEWS = {".lap": "edit", ".json": "why", ".jsonl": "why"}  # any other file is taken for a recording
_REPORT = "report.html"
_NOT_OPENED = (".py", ".toml", ".shop", ".hddl", ".csv", ".html", ".md", ".txt")


@dataclass(frozen=True)
class Studio:
    """A studio that is being served."""

    app: Starlette
    folder: Folder
    url: str  # ends in a slash
    thread: threading.Thread

    def link(self, view: str, **parameters: str) -> str:
        return f"{self.url}#/{view}" + (f"?{urlencode(parameters)}" if parameters else "")

    def link_to(self, file: Path) -> str:
        """The address of the view that shows this kind of file."""
        if file.name == _REPORT:
            return self.link("home", report=self.folder.name(file))
        return self.link(_VIEWS.get(file.suffix.lower(), "watch"), file=self.folder.name(file))

    def wait(self) -> None:
        """Until Ctrl-C."""
        while self.thread.is_alive():
            time.sleep(0.5)  # Ctrl-C during a `join` makes Python take the running thread for ended


def open_browser(url: str) -> None:
    # In a thread, because some browsers return only when they are closed.
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def folder_for(target: Path) -> Path:
    """The folder to open for a file or folder that the user names."""
    if os.path.isdir(target):
        return target
    if not os.path.isfile(target):
        raise InputError("there is no such file or folder", Place(str(target)), "Check the path")
    if target.name == _REPORT:  # to play its matches again, the teams' files are needed too
        return (
            Path.cwd() if target.resolve().is_relative_to(Path.cwd().resolve()) else target.resolve().parent
        )
    if target.suffix.lower() in _NOT_OPENED:
        cure = "Name a plan, a recording, a decision trace, a report.html or a folder"
        raise InputError(f"the studio does not open {target.suffix} files", Place(str(target)), cure)
    return target.resolve().parent


@contextmanager
def serving(root: Path, port: int | None = None) -> Iterator[Studio]:
    """Serve the folder `root` in the background. Port 0 is any; None is the usual one, if that is free."""
    with _listen(port) as listener, ExitStack() as cleanup:
        folder = Folder(root)
        app = make_app(folder, cleanup)
        config = uvicorn.Config(
            app,
            log_config=None,
            log_level="error",
            lifespan="off",
            proxy_headers=False,
            ws_max_size=MAX_BODY,
            timeout_graceful_shutdown=2,
        )
        config.load()
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), name="studio", daemon=True)
        url = f"http://{HOST}:{listener.getsockname()[1]}/"
        thread.start()  # the socket already listens, so an early request waits its turn
        try:
            yield Studio(app, folder, url, thread)
        finally:
            server.should_exit = True
            cleanup.close()  # first, so that requests which wait for a match or a process can end
            thread.join(10)


def _listen(port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((HOST, USUAL_PORT if port is None else port))
    except (OSError, OverflowError) as error:
        if port is None:
            return _listen(0)
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        cure = "Choose another, or 0 for any that is free"
        raise InputError(f"cannot listen on port {port} ({reason})", None, cure) from None
    # Connections inherit this. Without it, an answer's body waits 40 ms for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
