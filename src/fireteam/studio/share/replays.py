"""Find the recording of a result in a report, or else play its match again from its seed."""

from pathlib import Path

from msgspec import Struct
from starlette.applications import Starlette

from fireteam.common.errors import InputError, Place
from fireteam.lab.jobs.digests import fingerprint
from fireteam.lab.jobs.job import is_path
from fireteam.lab.report.results_csv import replay_command
from fireteam.lab.results.rows import Row, variables_of
from fireteam.lab.tournament.reports import find_row
from fireteam.match.command_line import spelt
from fireteam.recording.archive import Archive
from fireteam.running.live.messages import MatchRequest
from fireteam.studio.folder import Folder, Forbidden
from fireteam.studio.run.matches import matches_of

REPLAYS = "replays"  # beside the report

_LEFT_OUT = ("demo", "log_wire")  # settings that write files


class Result(Struct):
    """As a report's link names it."""

    report: str
    red: str
    blue: str
    map: str
    skill: int
    seed: int


class Opened(Struct):
    file: str
    is_replay: bool  # which the studio may still be playing
    digest: str | None = None  # that a replay should have


def open_result(app: Starlette, asked: Result) -> Opened:
    folder: Folder = app.state.folder
    out = folder.file(asked.report).parent
    row, home = find_row(out, asked.red, asked.blue, asked.map, asked.skill, asked.seed)
    if row.recording and folder.path(file := folder.name(out / row.recording)).is_file():
        return Opened(file, False)
    if not (command := replay_command(row)):
        raise InputError(
            "the match was not recorded, and its world cannot repeat it", cure="Set record = true"
        )
    digest = row.result.digest if row.result else None
    path = folder.path(file := folder.name(out / REPLAYS / f"{fingerprint(command)[:16]}.ftrec"))
    started = matches_of(app).find(file)
    if not (started and not started.match.status.over):
        if digest and _digest_of(path) == digest:
            return Opened(file, False)
        matches_of(app).start(_request(folder, row, [home] if home else [out.parent, folder.root], path))
    return Opened(file, True, digest)


def _digest_of(recording: Path) -> object:
    try:
        ending = Archive(recording).ending
    except InputError:
        return None
    return ending and ending.result and ending.result.get("digest")


def _request(folder: Folder, row: Row, homes: list[Path], record: Path) -> MatchRequest:
    """The row's files are relative to one of `homes`. A study keeps its own above its tournaments."""
    left_out = (*_LEFT_OUT, "timeout_seconds") if row.result else _LEFT_OUT
    settings = {key: each for key, each in row.settings.items() if key not in left_out and each is not None}
    files = row.red.source, row.blue.source, *map(settings.get, ("map", "mode", "rules"))
    own = [str(name) for name in files if name and is_path(str(name))]
    home = next((it for it in homes if all((it / name).exists() for name in own)), homes[-1])
    for name in own:
        if not (home / name).resolve().is_relative_to(folder.root):
            cure = "Start the studio in a folder that holds the tournament's files and its results"
            raise Forbidden(
                "the match needs this file, which is outside the studio's folder", Place(name), cure
            )
    return MatchRequest(
        folder=str(home if own or home.is_relative_to(folder.root) else folder.root),
        record=str(record),
        red=row.red.team,
        blue=row.blue.team,
        settings=settings,
        variables={name: spelt(value) for name, value in variables_of(row.red, row.blue).items()},
        speed=0,
    )
