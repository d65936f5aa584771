"""Old, cut, damaged and hostile files."""

import itertools
import struct
import subprocess
import sys
import zlib

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

import fireteam as ft
from fireteam.recording import blocks, streams
from fireteam.recording.archive import Archive
from fireteam.recording.records import Printed
from fireteam.recording.writer import Writer


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("files") / "changed.ftrec"


def blocks_of(path):
    with path.open("rb") as file:
        return list(blocks.scan(file, blocks.OPENING.size))


def read_all(path):
    recording = ft.Recording(path)
    return Archive(path).level, [recording.table(name) for name in recording.tables]


def raw_block(kind, packed, unpacked, start=0.0, end=0.0):
    header = struct.pack("<4sddIII", kind, start, end, len(packed), unpacked, zlib.crc32(packed))
    return header + struct.pack("<I", zlib.crc32(header)) + packed


def test_the_sample_of_version_1_opens(sample):
    recording, archive = ft.Recording(sample), Archive(sample)
    assert recording.teams == {"red": "posh", "blue": "raid.shop"}
    assert (recording.seconds, recording.settings["map"], len(recording.players)) == (30, "yard", 4)
    deaths = sum(player["deaths"] for player in recording.result["players"])
    assert len(recording.table("kills")["time"]) == deaths > 0
    assert [name for name in recording.tables if not recording.table(name)["time"]] == [
        "points",
        *("player_scores", "markers", "announcements", "published"),
        "point_events",
        "log",
        *("calls", "notes", "navigation", "taboos", "drawings"),
    ]
    moment = archive.moment(1.1)
    assert moment.frame.time == 1
    assert moment.minds[1].tasks == ("(!go-to blue-1 enemy-base)", "(!go-to blue-1 our-base)")
    assert archive.replan("blue", 1.1).tree[0].task == "(win)"
    assert moment.traces[0][0].steps[0].text == '(role "" ==)'
    assert archive.level.bases["red"][:2] == (0, -1500)


def test_reading_needs_neither_the_game_nor_numpy(sample):
    code = "import sys, fireteam as ft; ft.Recording(sys.argv[1]).table('decisions'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code, sample], capture_output=True, text=True, check=True)
    unwanted = {"numba", "numpy", "pickle", "fireteam.game", "fireteam.posh", "fireteam.htn"}
    assert unwanted & set(loaded.stdout.split()) == set()


@given(share=st.floats(0, 1, exclude_max=True), zeros=st.booleans())
def test_a_cut_file_opens_up_to_the_cut(sample, scratch, share, zeros):
    data, layout = sample.read_bytes(), blocks_of(sample)
    whole = [block for block in layout if block.next_offset <= int(share * len(data))]
    on_a_border = zeros and whole
    scratch.write_bytes(
        data[: whole[-1].next_offset] + bytes(500) if on_a_border else data[: int(share * len(data))]
    )
    if len(whole) < 2:
        with pytest.raises(ft.InputError, match=r"cut off before the match began|not a Fireteam recording"):
            ft.Recording(scratch)
        return
    cut, full = ft.Recording(scratch), ft.Recording(sample)
    ends = [block.end for block in whole if block.kind == b"FRAM"]
    assert (cut.seconds, cut.result) == (max(ends, default=0), None)
    for name in ("positions", "shots", "paths", "contacts", "replans") if ends else ():
        end = cut.seconds - 0.001 * (name == "shots")  # a shot at a frame's very time follows that frame
        assert cut.table(name, end=end) == full.table(name, end=end)


@given(data=st.data(), flip=st.integers(1, 255))
def test_any_changed_byte_is_reported_on_opening(sample, scratch, data, flip):
    content = bytearray(sample.read_bytes())
    in_headers = [
        block.offset - back for block in blocks_of(sample) for back in range(1, blocks.HEADER_BYTES + 1)
    ]
    content[data.draw(st.integers(0, len(content) - 1) | st.sampled_from(in_headers))] ^= flip
    scratch.write_bytes(content)
    with pytest.raises(ft.InputError, match=r"changed\.ftrec: .*(damaged|not a Fireteam|of version)"):
        ft.Recording(scratch)


@given(data=st.data())
def test_nonsense_under_good_checksums_reads_or_is_reported(sample, scratch, data):
    layout = blocks_of(sample)
    victim = data.draw(st.sampled_from(list({block.kind: block for block in layout}.values())))
    with sample.open("rb") as file:
        contents = {block: blocks.unpack(file, block) for block in [*layout[:2], victim]}
    changed = bytearray(contents[victim])
    changed[data.draw(st.integers(0, len(changed) - 1))] ^= data.draw(st.integers(1, 255))
    contents[victim] = bytes(changed)
    opening = sample.read_bytes()[: blocks.OPENING.size]
    scratch.write_bytes(
        opening + b"".join(blocks.pack(b.kind, c, b.start, b.end) for b, c in contents.items())
    )
    try:
        _, tables = read_all(scratch)
    except ft.InputError as error:
        assert "damaged" in str(error)
    else:
        assert all(len(set(map(len, table.values()))) == 1 for table in tables)


@pytest.mark.parametrize(
    ("stated", "message"),
    [(30_000_000, "would unpack to more"), (15_000_000, "would unpack to more"), (900, "does not unpack to")],
)
def test_a_bomb_is_refused(sample, file, stated, message):
    file.write_bytes(sample.read_bytes() + raw_block(b"FRAM", zlib.compress(bytes(30_000_000)), stated))
    with pytest.raises(ft.InputError, match=message):
        read_all(file)


@pytest.mark.parametrize("radius", [float("inf"), float("nan"), 1e308, -1.0])
def test_an_impossible_body_is_refused(sample, file, radius):
    head = Archive(sample).head
    head = structs.replace(head, rules=structs.replace(head.rules, radius=radius))
    packed = [blocks.pack(kind, msgspec.msgpack.encode(head)) for kind in (streams.HEAD, streams.LEVEL)]
    file.write_bytes(sample.read_bytes()[: blocks.OPENING.size] + b"".join(packed))
    with pytest.raises(ft.InputError, match="damaged"):
        Archive(file)


def test_a_trace_of_a_plan_before_the_first_is_refused(sample, file):
    trace = structs.replace(next(Archive(sample).read(streams.TRACES)), plan=-9)
    content = msgspec.msgpack.encode(streams.TRACES.shape([trace]))
    file.write_bytes(sample.read_bytes() + blocks.pack(streams.TRACES.kind, content))
    with pytest.raises(ft.InputError, match="damaged"):
        list(Archive(file).read(streams.TRACES))


def test_deep_nesting_is_refused(sample, file):
    nested = b"\x81\xa6result\x81\xa1a" + b"\x91" * 200_000 + b"\x00"
    file.write_bytes(sample.read_bytes()[: blocks_of(sample)[1].next_offset] + blocks.pack(b"ENDS", nested))
    with pytest.raises(ft.InputError, match="damaged"):
        ft.Recording(file)


def test_the_writer_keeps_within_the_readers_limits(sample, file, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_UNPACKED", 100_000)
    old = Archive(sample)
    lines = [Printed(float(second), 0, "a" * 1_000) for second in range(500)]
    writer = Writer(file, old.head, old.level)
    writer.write({streams.LOG: lines.copy()})
    writer.close(old.ending)
    assert list(Archive(file).read(streams.LOG)) == lines


def test_a_newer_version_is_refused(sample, file):
    file.write_bytes(blocks.SIGNATURE + struct.pack("<I", 2) + sample.read_bytes()[blocks.OPENING.size :])
    with pytest.raises(ft.InputError, match=r"of version 2, and this Fireteam reads version 1\. Upgrade"):
        ft.Recording(file)


def test_blocks_and_fields_that_a_later_release_adds_are_passed_over(sample, file):
    line = msgspec.msgpack.encode([[3.0, 0, "hello", "a new field"]])
    file.write_bytes(sample.read_bytes() + blocks.pack(b"NEWS", b"?") + blocks.pack(b"PRNT", line, 3, 3))
    assert ft.Recording(file).table("log") == {"time": [3], "player": ["red-1"], "text": ["hello"]}


def test_what_is_no_recording_is_named(file, tmp_path):
    with pytest.raises(ft.InputError, match="cannot read the file"):
        ft.Recording(file)
    with pytest.raises(ft.InputError, match="cannot read the file"):
        ft.Recording(tmp_path)
    file.write_text("red,blue\n")
    with pytest.raises(ft.InputError, match="not a Fireteam recording"):
        ft.Recording(file)


@given(cuts=st.lists(st.floats(0.3, 1), max_size=6))
def test_a_file_that_grows_by_any_steps_reads_like_the_whole(sample, scratch, cuts):
    data = sample.read_bytes()
    sizes = [int(share * len(data)) for share in [0.3, *sorted(cuts), 1]]
    scratch.write_bytes(data[: sizes[0]])
    growing = ft.Recording(scratch)
    for start, end in itertools.pairwise(sizes):
        with scratch.open("ab") as file:
            file.write(data[start:end])
        growing.refresh()
    assert not growing.refresh()
    whole = ft.Recording(sample)
    assert (growing.result, growing.table("shots")) == (whole.result, whole.table("shots"))


def test_a_follower_notices_that_the_file_was_replaced(sample, file):
    file.write_bytes(sample.read_bytes())
    recording = ft.Recording(file)
    file.write_bytes(sample.read_bytes()[:20_000])
    with pytest.raises(ft.InputError, match="has been replaced"):
        recording.refresh()
