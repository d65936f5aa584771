"""Recordings, traces, models and team files."""

import contextlib
import re
from typing import get_args

import msgspec
import numpy as np
from fuzz.examples import example_of
from support.map_making import RULES
from support.paths import SAMPLES

from fireteam.bots.combat.choosers import model_for
from fireteam.bots.combat.model_file import read_model, scales_of
from fireteam.bots.combat.model_inputs import INPUTS
from fireteam.isolation.namespace import Namespace
from fireteam.lab.grading.rubric import read_rubric
from fireteam.lab.tournament.file import read_tournament
from fireteam.lab.tournament.schedule import Schedule
from fireteam.loading.lineup import identify, load_team
from fireteam.neural.network import Panel
from fireteam.recording import blocks, records
from fireteam.recording.archive import Archive
from fireteam.recording.tables import RECIPES, build_table
from fireteam.studio.share import answers
from fireteam.studio.share.export import LEAST_WIDTH, ExportOptions, render
from fireteam.studio.share.paths import PathRemover
from fireteam.studio.watch import excerpts
from fireteam.studio.why.firings import find_firings
from fireteam.studio.why.moments import log_of, moment_of
from fireteam.studio.why.saved_trace import open_trace


def recording_seeds():
    """The sample's head, and some of each stream in turn."""
    parts = _blocks_of("recording-v1.ftrec")
    parts["TRAC"][1] = [[*each[:4], [0], [None]] for each in parts["TRAC"][1]]
    needed = {kind: parts.pop(kind) for kind in ("HEAD", "LEVL", "FRAM")}
    return [msgspec.msgpack.encode(needed | {kind: content}) for kind, content in parts.items()]


def later_block_seeds():
    """What modes and bots' code add, with every field filled."""
    parts = _blocks_of("recording-v1-mode.ftrec")
    needed = {kind: parts[kind] for kind in ("HEAD", "LEVL")}
    frames = [[time, *example_of(records.Frame)[1:]] for time in (0.0, 1.0)]
    legs, taboo, way = map(example_of, (records.Legs, records.Taboo, records.Way))
    later = {
        "ANNC": [example_of(records.Announcement)],
        "PUBL": [example_of(records.Published)],
        "CALL": [[way], [[0.0, 0, [[0, "order", "a", 1.5, ""]], 0, legs, [taboo]]]],
        "NAVI": [example_of(records.Navigation)],
        "DRAW": [
            example_of(records.Drawing),
            [0.0, 0, 2.0, "line", [[0, 0, 0]] * 2, [], "a", "#102030", 0.0],
        ],
    }
    drawn = {"MIND": [example_of(records.Mind)], "EVNT": list(map(example_of, get_args(records.Event)))}
    return [msgspec.msgpack.encode(needed | {"FRAM": frames} | each) for each in (later, drawn)]


def _blocks_of(sample):
    with (SAMPLES / sample).open("rb") as file:
        found = list(blocks.scan(file, blocks.OPENING.size))[::-1]
        return {it.kind.decode(): _few(msgspec.msgpack.decode(blocks.unpack(file, it))) for it in found}


def _few(value):
    if isinstance(value, dict):
        return {key: _few(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_few(each) for each in (value[:2] if all(isinstance(it, list) for it in value) else value)]
    return value


def blocks_user(use):
    """Changed bytes would fail a checksum, so an input is the blocks unpacked, and is packed here."""

    def use_blocks(path):
        try:
            parts = msgspec.msgpack.decode(path.read_bytes(), type=dict[str, msgspec.Raw])
        except (msgspec.DecodeError, ValueError, RecursionError):
            return
        packed = [blocks.pack(kind.encode(), bytes(content), 0.0, 2.0) for kind, content in parts.items()]
        opening = blocks.OPENING.pack(blocks.SIGNATURE, blocks.VERSION)
        (recording := path.with_name("match.ftrec")).write_bytes(opening + b"".join(packed))
        use(recording)

    return use_blocks


def read_recording(path):
    """As the tables, the studio and an exported page do."""
    archive = Archive(path)
    for name in RECIPES:
        build_table(archive, name, 0.0, 9.0)
    views = [excerpts.span(archive, 0.1, 1.0), moment_of(archive, 0, 0.0), log_of(archive, None, 9.0)]
    views += answers.for_watching(archive, 0.0, 2.0, plans=True)
    views += answers.for_asking_why(archive, 0.0, 2.0, lambda *_: None)
    PathRemover(archive)(msgspec.json.encode([*views, find_firings(archive, 0, [], 9.0)]))


def draw_recording(path):
    archive = Archive(path)
    bot = next((seat.name for seat in archive.roster), None)
    render(archive, ".png", ExportOptions(end=0.1, bot=bot, width=LEAST_WIDTH))


def use_trace(path):
    trace = open_trace(path)
    msgspec.json.encode([trace.plans, trace.actions, *map(trace.decisions, range(len(trace.ticks)))])


def use_model(path):
    model = model_for(RULES, {path: read_model(path)})
    panel = Panel([model.network(entry) for entry in model.networks], scales_of(model.inputs), len(INPUTS))
    assert all(np.isfinite(panel(model.usual_situation())))


def at_home(use):
    """These files name others, and a changed name must not lead out of the scratch folder."""
    return lambda path: None if re.search(rb"[/\\](?!u0000)|\.\.", path.read_bytes()) else use(path)


def use_rubric(path):
    path.with_name("rubric-v1.py").touch()  # which the sample names
    read_rubric(path)


def use_tournament(path):
    path.with_name("rules-v1.toml").write_text("version = 1")  # likewise
    next(iter(Schedule(read_tournament(path))))


def use_team(path):
    for mode in ("ctf", "dom")[b"[commander]" in path.read_bytes() :]:
        with contextlib.closing(Namespace()) as namespace:
            load_team(identify(path, mode), {}, namespace, mode)
