"""`fireteam studio`: serve the browser app."""

import contextlib
import signal
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo


def studio(
    target: Annotated[
        Path,
        Argument(
            metavar="[FILE|DIR]",
            help="A plan, a recording, a decision trace, a report or a folder.",
            show_default=False,
        ),
    ] = Path(),
    port: Annotated[int | None, Option(metavar="P", help="The port; 0 takes any free one.")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Watch matches, see why each bot acts, and edit plans, in the browser."""
    from fireteam.studio.server import folder_for, open_browser, serving

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that matches under way are ended too
    with serving(folder_for(target), port) as served, contextlib.suppress(KeyboardInterrupt):
        url = served.url if target.is_dir() else served.link_to(target)
        print(url, flush=True)
        echo(f"The studio has opened {served.folder.root}. Ctrl-C stops it.", err=True)
        if not no_browser:
            open_browser(url)
        served.wait()
