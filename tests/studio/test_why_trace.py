"""A decision trace from a host that is not a shooter: saving it, reading it and showing it."""

import math
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.paths import DOCS, SAMPLES

from fireteam import posh
from fireteam.studio.why import saved_trace
from fireteam.studio.why.saved_trace import open_trace

expect = pytest.importorskip("playwright.sync_api").expect

SAMPLE = SAMPLES / "trace-v1.jsonl"
PLAN = """( vars($target=20) (DC thermostat (drives
  ((cold (trigger ((temperature $target <) (not (window)))) heat($power=2))) ((rest DoNothing)))))"""


@posh.sense
def temperature(room):
    return room["degrees"]


@posh.sense
def window(room):
    return room["window"]


@posh.action
def heat(room, power=1):
    room["degrees"] += power


def compiled(plan):
    return posh.compile_plan(plan, posh.Registry().add(temperature, window, heat))


def save(path, programs, ticks=8, **room):
    room = {"degrees": 15, "window": False, "seconds": 0} | room
    with posh.TraceFile(path, programs) as trace:
        engine = posh.Engine(programs, room, clock=lambda: room["seconds"], trace=trace)
        for _ in range(ticks):
            engine.tick()
            room["degrees"] -= 0.5
            room["seconds"] += 60
    return path


def test_the_sample_of_version_1_is_shown_and_follows_its_timeline(page, studio):
    page.goto(studio.link_to(Path(shutil.copy(SAMPLE, studio.folder.root))))
    cold, rest = (page.locator(f'[data-path="{name}"]') for name in ("cold", "rest"))
    expect(cold).to_have_class(re.compile(r"\blit\b"))
    expect(cold.locator(".holds .why-value")).to_have_text(["15", "false"])
    expect(cold).to_contain_text("$target(20)")
    expect(page.locator(".why-ticks span")).to_have_text(list("01234567"))

    rest.get_by_label("Breakpoint").click()
    page.get_by_label("Play or pause").click()
    expect(page.locator(".why-position")).to_have_text("Tick 4240 s")  # 15 degrees, and 1.5 more a tick
    expect(cold.locator(".fails .why-value")).to_have_text("21")
    expect(cold.get_by_title("Refused: its trigger does not hold")).to_be_visible()
    cold.get_by_label("Jump to the next time this fires").click()
    expect(page.locator(".why-position strong")).to_have_text("Tick 7")
    page.get_by_label("Tick", exact=True).fill("1")
    expect(cold.locator(".why-value").first).to_have_text("16.5")


def test_another_file_gives_a_message(page, studio):
    (studio.folder.root / "other.json").write_text('{"ticks": []}')
    page.goto(studio.link("why", file="other.json"))
    expect(page.locator(".empty")).to_contain_text("other.json: this is not a decision trace")


@pytest.mark.parametrize("origin", ["file", "text", "changed file"])
def test_each_step_points_into_the_saved_text(tmp_path, origin):
    (file := tmp_path / "plan.lap").write_text(PLAN)
    plan = posh.parse_plan(PLAN) if origin == "text" else posh.load_plan(file)
    if origin == "changed file":
        file.write_text(PLAN.replace("20", "30"))
    trace = open_trace(save(tmp_path / "a.jsonl", compiled(plan)))
    text = trace.plans[0].text
    assert posh.parse_plan(text) == plan and (origin != "file" or text == PLAN)
    steps = {step[:5] for tick in range(8) for step in trace.decisions(tick)[0].steps}
    starts = [text.splitlines()[line - 1][column - 1 :].lstrip("(") for _, _, line, column, _ in steps]
    words = {re.match(r"\w+", start)[0] for start in starts}
    assert words == {"cold", "temperature", "window", "heat", "DoNothing"}


def test_plans_of_one_name_are_told_apart(tmp_path):
    programs = [
        compiled(posh.parse_plan(PLAN)),
        compiled(posh.parse_plan("((DC b (drives ((b DoNothing)))))")),
    ]
    trace = open_trace(save(tmp_path / "a.jsonl", programs, ticks=3))
    assert [[line.plan for line in trace.decisions(tick)] for tick in range(len(trace.ticks))] == [[0, 1]] * 3


@pytest.mark.parametrize(
    ("value", "kept"), [(math.inf, "inf"), (10**400, "<int>"), ("\ud800", "?"), ([1], "[1]"), (None, None)]
)
def test_any_value_of_a_sense_is_kept(tmp_path, value, kept):
    trace = open_trace(save(tmp_path / "a.jsonl", compiled(posh.parse_plan(PLAN)), window=value))
    assert trace.decisions(0)[0].steps[1][-1] == kept


def test_a_trace_ends_at_its_limit_and_still_opens(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("fireteam.posh.run.trace_file.MAX_BYTES", 1500)
    path = save(tmp_path / "a.jsonl", compiled(posh.parse_plan(PLAN)), ticks=50)
    assert path.stat().st_size <= 1500 and len(caplog.records) == 1
    assert 0 < len(open_trace(path).ticks) < 50
    monkeypatch.setattr(saved_trace, "MAX_BYTES", 100)
    with pytest.raises(posh.InputError, match="over the limit"):
        open_trace(path.rename(tmp_path / "b.jsonl"))


@given(st.integers(0, SAMPLE.stat().st_size))
def test_a_cut_trace_opens_up_to_the_cut(tmp_path_factory, size):
    data = SAMPLE.read_bytes()[:size]
    (path := tmp_path_factory.mktemp("cut") / "a.jsonl").write_bytes(data)
    lines = SAMPLE.read_bytes()[: size + 1].count(b"\n")
    if lines:
        assert len(open_trace(path).ticks) == lines - 1
    else:
        with pytest.raises(posh.InputError, match="not a decision trace"):
            open_trace(path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version":1', '"version":2', "version 2.*Upgrade"),
        ('"tick":1,"plan":0', '"tick":1,"plan":5', ":3: the trace is damaged"),
        ('"tick":1,', '"tick":1,"x":' + "[" * 100_000, ":3: the trace is damaged"),
    ],
    ids=["newer", "no such plan", "deep"],
)
def test_a_newer_or_damaged_trace_is_refused(tmp_path, old, new, message):
    (path := tmp_path / "a.jsonl").write_text(SAMPLE.read_text().replace(old, new))
    with pytest.raises(posh.InputError, match=message):
        open_trace(path)


def test_a_trace_reads_the_same_as_windows_saves_it(tmp_path):
    (path := tmp_path / "a.jsonl").write_text(SAMPLE.read_text() + "\n", "utf-8-sig", newline="\r\n")
    assert open_trace(path).ticks == open_trace(SAMPLE).ticks


def test_the_manuals_example_saves_a_trace(tmp_path, monkeypatch):
    manual = (DOCS / "reference/posh-library.md").read_text()
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"### Saving a trace\s+```python\n(.*?)```", manual, re.DOTALL)[1], {})
    assert len(open_trace(tmp_path / "run.jsonl").ticks) == 100
