"""`fireteam export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fireteam.cli.shared.output import progress_bar


def export(
    recording: Annotated[Path, Argument(metavar="RECORDING", help="A .ftrec file.")],
    out: Annotated[
        Path, Argument(metavar="OUT", help="A .html page, a .mp4 or .gif clip, or a .png picture.")
    ],
    start: Annotated[str, Option(metavar="T", help="The first moment, as 90 or 1:30.")] = "0",
    end: Annotated[
        str | None,
        Option(metavar="T", help="The last moment. [default: a page has the rest, and a clip lasts 20 s]"),
    ] = None,
    bot: Annotated[str | None, Option(metavar="NAME", help="A player to single out, such as red-1.")] = None,
    plans: Annotated[
        bool, Option("--plans", help="Give a page the Why panel, with the text of plans and lines of Python.")
    ] = False,
    width: Annotated[int, Option(metavar="PIXELS", help="The width of a clip or a picture.")] = 960,
    speed: Annotated[float, Option(metavar="X", help="Game seconds to a second of a clip.")] = 1.0,
    force: Annotated[bool, Option("--force", help="Replace OUT if it exists.")] = False,
) -> None:
    """Turn a recording into a page that needs no server, a clip or a picture."""
    from fireteam.studio.share.export import export

    with progress_bar() as on_progress:
        wishes = {"start": start, "end": end, "bot": bot, "plans": plans, "width": width, "speed": speed}
        export(recording, out, **wishes, force=force, on_progress=on_progress)  # type: ignore[arg-type]
    print(f"Wrote {out} ({out.stat().st_size / 1e6:.2f} MB).")
