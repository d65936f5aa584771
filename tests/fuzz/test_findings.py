"""Each kind of input that once got past a reader, and the limits that no test beside their reader tries."""

import math
import re
import shutil
import warnings

import msgspec
import pytest
from fuzz import folders, records
from fuzz.examples import example_of
from fuzz.targets import TARGETS
from support.paths import SAMPLES

from fireteam.common.errors import InputError
from fireteam.htn.hddl import problems
from fireteam.lab.grading import submissions
from fireteam.lab.tournament import store
from fireteam.levels.mesh import obj
from fireteam.match.result import CommanderResult
from fireteam.studio import kept

CLEAR_SCREEN = "\x1b[2J"


def changed(name, old, new):
    seed = TARGETS[name].seeds()[-1]
    assert old.encode() in seed
    return seed.replace(old.encode(), new.encode(), 1)


def many(form, count):
    return "".join(form.format(number) for number in range(count))


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        ("row", '{"a.txt":"0"}', "[]", "results are damaged"),
        ("row", '{"a.txt":"0"}', "{", "results are damaged"),
        ("row", '{"a.txt":"0"}', r'"\ud800"', "results are damaged"),
        ("row", '"score":{"red"', '"score":{"green"', "lacks a side"),
        ("row", '"accounts":{"red"', '"accounts":{"green"', "lacks a side"),
        ("row", '"captured":1.0', '"captured":-9', "negative count"),
        ("row", '"frags":2', '"frags":' + "9" * 30, "results are damaged"),
        ("row", '"blamed":null', '"blamed":"green"', "impossible value"),
        ("row", '"score_times":[', '"score_times":[1,', "lacks figures"),
        ("row", "7.0,121,121", "0,121,121", "results are damaged"),
        ("row", "7.0,121,121", "7.0,121,12", "more than the limit of 1,452 bytes"),
        ("row", '"heat":{"red":["eJw', '"heat":{"red":["AAA', "results are damaged"),
        ("rules", "version = 1", "Version = 2\nfuture = 1", "is of version 2"),
        ("links", "version = 1", "version = 2\nfuture = 1", "is of version 2"),
        ("team", "version = 1", "version = 2\nfuture = 1", "is of version 2"),
        ("nav-points", '"version": 1', '"version": "1"', "got `str` - at `$.version`"),
        ("nav-points", '"navpoints": [', '"navpoints": [' + many('["P{}",0,0,0],', 2000), "limit of 2,000"),
        ("nav-points", '"links": [', '"links": [' + '["a","b"],' * 50_000, "limit of 50,000"),
        ("mesh-scale", "50.0", "50" + " " * 1000, "limit of 1,000 bytes"),
        ("mesh-scale", "10 -20 30", "10,5 30", "must hold 3 numbers"),
        ("hddl", "(:types", "(:types" + many(" t{}", 1000), "limit of 1,000 types"),
        ("sense", '"inputs": [', '"inputs": [' + '{"sense":"lead","low":0,"high":1},' * 62, "length <= 64"),
        ("marks", '"winch"', f'"{"x" * 65}"', "length <= 64"),
        ("marks", "stage = 2, health", f"stage = {2**63}, health", "<= 100000"),
        ("rubric", "seeds = 2", "seeds = 101", "<= 100"),
        ("rubric", "[[items]]", many('[[items]]\nname = "{}"\n', 99) + "[[items]]", "length <= 100"),
    ],
    ids=lambda value: value[:20],
)
def test_a_changed_seed_is_refused_with_its_cause(tmp_path, name, old, new, complaint):
    with pytest.raises(InputError, match=re.escape(complaint)):
        TARGETS[name].run(changed(name, old, new), tmp_path)


@pytest.mark.parametrize(
    ("name", "module", "limit"),
    [
        ("row", store, "MAX_ROW"),
        ("submissions", submissions, "MAX_STUDENTS"),
        ("hddl", problems, "MAX_TYPED"),
        ("mesh", obj, "MAX_VERTICES"),
        ("mesh", obj, "MAX_BYTES"),
    ],
)
def test_a_lowered_limit_refuses_a_seed(tmp_path, monkeypatch, name, module, limit):
    monkeypatch.setattr(module, limit, 3)
    with pytest.raises(InputError, match=r"(limit of|more than) 3\b"):
        TARGETS[name].run(TARGETS[name].seeds()[-1] + b"\n", tmp_path)  # so that it is not in the cache


def test_the_studio_reads_only_so_many_kept_files_of_such_a_size(tmp_path, monkeypatch):
    monkeypatch.setattr(kept, "MAX_KEPT", 2)
    (home := tmp_path / kept.HOME / "breakpoints").mkdir(parents=True)
    for name in "abc":
        shutil.copy(SAMPLES / "breakpoint-v1.json", home / f"{name}.json")
    assert len(folders.kept_in(tmp_path, "breakpoints")) == 2
    monkeypatch.setattr(kept, "MAX_BODY", 9)
    assert folders.kept_in(tmp_path, "breakpoints") == []


def test_a_column_of_the_wrong_type_is_damage(tmp_path):
    with store.Store(shutil.copytree(SAMPLES / "results-v2", tmp_path / "out")) as results:
        results._db.execute("UPDATE results SET recording = x'00', row = 7")
        with pytest.raises(InputError, match="results are damaged"):
            results.status_of(results.keys()[0], str, True)
        with pytest.raises(InputError, match="results are damaged"):
            results.row(results.keys()[0])


def test_a_row_that_claims_gigabytes_is_damage(tmp_path):
    data = bytearray((SAMPLES / "results-v2-accounts" / store.FILE).read_bytes())
    data[2853:2857] = b"\xff" * 4  # within the length of a row
    # Which of the two depends on whether SQLite checks the length before it asks for the memory.
    with pytest.raises(InputError, match=r"results are damaged|memory to spare, the file is damaged"):
        TARGETS["results"].run(data, tmp_path)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("decide", ["Answer", [0, 1, 1, 0, *[0.0] * 8, 2e9, *[0] * 9, 1, 0, 0]]),  # a move out of range
        ("field", ["Answer", {"has_commander": False, "warnings": [CLEAR_SCREEN]}]),
        ("_summary", ["Answer", example_of(CommanderResult) | {"last_trouble": CLEAR_SCREEN}]),
        ("load", [CLEAR_SCREEN]),
    ],
)
def test_a_forged_message_neither_voids_the_match_nor_reaches_the_terminal(tmp_path, call, message):
    TARGETS["pipe"].run(msgspec.msgpack.encode({call: [[message]]}), tmp_path)


def test_a_picture_shows_any_heat_and_refuses_a_yaw_that_is_no_angle(tmp_path):
    parts = msgspec.msgpack.decode(records.later_block_seeds()[0])
    parts["DRAW"][0][4:6] = [[0, 0, 0]] * 2, [-1e308, 1e308]
    with warnings.catch_warnings(action="error"):
        TARGETS["picture"].run(msgspec.msgpack.encode(parts), tmp_path)
    parts["FRAM"][0][1][0][3] = math.inf
    with pytest.raises(InputError, match="the recording is damaged"):
        TARGETS["picture"].run(msgspec.msgpack.encode(parts), tmp_path)


def test_a_picture_leaves_out_a_kill_that_no_frame_has_reached(tmp_path):
    parts = msgspec.msgpack.decode(records.later_block_seeds()[1])
    parts["FRAM"] = [[-3.0, *parts["FRAM"][0][1:]]]
    TARGETS["picture"].run(msgspec.msgpack.encode(parts), tmp_path)


@pytest.mark.parametrize("setting", ["tick", "minutes"])
def test_a_recording_whose_times_are_not_numbers_is_damaged(tmp_path, setting):
    parts = msgspec.msgpack.decode(records.recording_seeds()[0])
    parts["HEAD"]["settings"][setting] = "long"
    with pytest.raises(InputError, match="the recording is damaged"):
        TARGETS["recording"].run(msgspec.msgpack.encode(parts), tmp_path)


def test_a_checkpoint_with_a_figure_too_large_to_draw_is_damaged(tmp_path):
    checkpoint = msgspec.msgpack.decode(TARGETS["checkpoint"].seeds()[0])
    checkpoint["points"][0]["reward"] = 1e308
    with pytest.raises(InputError, match="the checkpoint is damaged"):
        TARGETS["checkpoint"].run(msgspec.msgpack.encode(checkpoint), tmp_path)
