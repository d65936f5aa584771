"""Recordings, traces, models and team files."""

import contextlib
import re

import msgspec
import numpy as np
from support.map_making import RULES
from support.paths import SAMPLES

from fireteam.bots.combat.choosers import model_for
from fireteam.bots.combat.model_file import read_model, scales_of
from fireteam.bots.combat.model_inputs import INPUTS
from fireteam.isolation.namespace import Namespace
from fireteam.lab.grading.rubric import read_rubric
from fireteam.loading.lineup import identify, load_team
from fireteam.neural.network import Panel
from fireteam.recording import blocks
from fireteam.recording.archive import Archive
from fireteam.recording.tables import RECIPES, build_table
from fireteam.studio.watch import excerpts
from fireteam.studio.why.firings import find_firings
from fireteam.studio.why.moments import log_of, moment_of
from fireteam.studio.why.saved_trace import open_trace


def recording_seeds():
    """The sample's head, and some of each stream in turn."""
    with (SAMPLES / "recording-v1.ftrec").open("rb") as file:
        found = list(blocks.scan(file, blocks.OPENING.size))[::-1]
        parts = {it.kind.decode(): _few(msgspec.msgpack.decode(blocks.unpack(file, it))) for it in found}
    parts["TRAC"][1] = [[*each[:4], [0], [None]] for each in parts["TRAC"][1]]
    needed = {kind: parts.pop(kind) for kind in ("HEAD", "LEVL", "FRAM")}
    return [msgspec.msgpack.encode(needed | {kind: content}) for kind, content in parts.items()]


def _few(value):
    if isinstance(value, dict):
        return {key: _few(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_few(each) for each in (value[:2] if all(isinstance(it, list) for it in value) else value)]
    return value


def use_blocks(path):
    """Changed bytes would fail a checksum, so an input is the blocks unpacked, and is packed here."""
    try:
        parts = msgspec.msgpack.decode(path.read_bytes(), type=dict[str, msgspec.Raw])
    except (msgspec.DecodeError, ValueError, RecursionError):
        return
    packed = [blocks.pack(kind.encode(), bytes(content), 0.0, 2.0) for kind, content in parts.items()]
    path.write_bytes(blocks.OPENING.pack(blocks.SIGNATURE, blocks.VERSION) + b"".join(packed))
    use_recording(path)


def use_recording(path):
    archive = Archive(path)
    for name in RECIPES:
        build_table(archive, name, 0.0, 9.0)
    views = [archive.level, excerpts.progress(archive, 0.0), excerpts.span(archive, 0.1, 1.0)]
    views += [excerpts.heat(archive, None), moment_of(archive, 0, 0.0), log_of(archive, None, 9.0)]
    msgspec.json.encode([*views, find_firings(archive, 0, [], 9.0)])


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


def use_team(path):
    mode = "dom" if b"commander" in path.read_bytes() else "ctf"
    with contextlib.closing(Namespace()) as namespace:
        load_team(identify(path, mode), {}, namespace, mode)
