"""A short match in each mode, told event by event, so that a change of play shows as a diff.

When play is meant to change, write the files again with python tests/playthroughs/test_playthroughs.py
"""

import sys
import tempfile
from pathlib import Path

import pytest

import fireteam as ft

FOLDER = Path(__file__).parent
MATCHES = {
    "ctf": dict(red="posh", blue="stock", mode="ctf", map="ramparts", size=3, minutes=1.5),
    "ctf-ace": dict(red="loners", blue="ace", mode="ctf", map="boilerworks", size=3, minutes=1),
    "dom": dict(red="htn-dynamic", blue="dom-improved", mode="dom", size=3, minutes=1),
    "ddom": dict(red="ace", blue="dom-standard", mode="ddom", size=3, minutes=1),
    "tdm": dict(red="ace", blue="stock", mode="tdm", size=2, minutes=1),
    "dm": dict(red="neural", blue="stock", also=["random-weapon"], mode="dm", minutes=1),
    "lms": dict(red="stock", blue="neural", mode="lms", size=2),
    "assault": dict(red="htn-assault", blue="stock", mode="assault", size=2, minutes=3),
    "tag": dict(mode="tag", size=2, minutes=2),
    "hide-and-seek": dict(mode="hide-and-seek", size=2, minutes=2),
    "collect": dict(mode="collect"),
}
SENTENCES = {
    "pickups": "{player} picks up {item}",
    "kills": "{victim} is killed by {killer} ({cause}) at {x:.0f} {y:.0f} {z:.0f}",
    "flag_events": "the {side} flag is {change} by {player}",
    "point_events": "{player} takes {point}",
    "announcements": "{text}",
}


def tell(name, scratch):
    result = ft.play(**MATCHES[name], seed=1, record=scratch / "match.ftrec")
    recording, events = ft.Recording(scratch / "match.ftrec"), []
    for table, sentence in SENTENCES.items():
        columns = recording.table(table)
        rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
        events += [(row["time"], sentence.format(**row)) for row in rows]
    lines = [f"{' against '.join(result.teams.values())}: {result.mode} on {result.map}", ""]
    lines += [f"{time:6.2f}  {text}" for time, text in sorted(events)]
    lines += ["", "Score: " + ", ".join(f"{side} {points}" for side, points in result.score.items())]
    lines += [f"{each.name}: {each.hits} hits of {each.shots} shots" for each in result.players]
    return "\n".join(lines) + "\n"


@pytest.mark.skipif(sys.platform != "linux", reason="another system's sines differ in the last bit")
@pytest.mark.parametrize("name", MATCHES)
def test_play_is_as_it_was(name, tmp_path):
    assert tell(name, tmp_path) == (FOLDER / f"{name}.txt").read_text(encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name in MATCHES:
            (FOLDER / f"{name}.txt").write_text(tell(name, Path(folder)), encoding="utf-8")
