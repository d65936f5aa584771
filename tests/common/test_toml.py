import tomllib
from typing import Literal

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fireteam.common.errors import InputError
from fireteam.common.toml import MAX_BYTES, TomlFile
from fireteam.common.toml_places import find_places


class Player(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    side: Literal["red", "blue"] | None = None


class Roster(msgspec.Struct, forbid_unknown_fields=True):
    players: list[Player] = []
    captains: dict[str, Player] = {}
    size: Literal[1, 2] = 1
    colour: int | Literal["red"] = 0
    minutes: float = 0


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "a.toml").write_text(text, encoding="utf-8")
        return TomlFile(tmp_path / "a.toml").read(Roster)

    return read


def test_keys_and_fixed_words_may_be_in_any_case_and_free_text_keeps_its_own(read):
    roster = read('Colour = "RED"\n[[PLAYERS]]\nName = "Ada"\nside = "Blue"\n[captains.Home]\nNAME = "Bo"')
    assert roster == Roster([Player("Ada", "blue")], {"Home": Player("Bo")}, colour="red")


# The error must point at the ^, which is taken out first.
@pytest.mark.parametrize(
    "text",
    [
        "minutes = 1\n^minuets = 2",
        "^minutes = inf",
        "^minutes = 2026-01-01",
        "^minutes = 1" + "0" * 400,
        "^size = 3",
        "^minutes = " + "9" * 5000,
        "minutes = 1^,5",
        '["a (at 5"]\n["a (at 5"^]',
        '[[players]]\nname = "a"\n[[players]]\n  ^name = 5',
        '[[players]]\nname = "a"\n^[[players]]\nside = "red"',
        'players = [\n  { name = "], # {" }, # ], {\n  { name = "b", ^side = "green" },\n]',
        'players = [{ name = """\n\\""" ], [\n""" }, { ^name = 5 }]',
        'players = [{ name = """a"""" }, { ^name = 5 }]',
        "players = [{ name = '''a\n'''' }, { ^name = 5 }]",
        '[captains.home]\nname = "a"\n[captains."far away"]\n^name = 5',
        '[captains]\na = { name = "a" }\n^b = {}\nc = {}\nd = { name = "d" }',
        'captains.home.name = "a"\ncaptains.home.^sid = "red"',
    ],
    ids=lambda text: text[:40],
)
def test_an_error_points_at_its_cause(read, text):
    before = text[: text.index("^")].split("\n")
    with pytest.raises(InputError) as caught:
        read(text.replace("^", ""))
    assert caught.value.place[1:] == (len(before), len(before[-1]) + 1)


@pytest.mark.parametrize(
    "text",
    ["a = " + "[" * 5000, "a = " + "{b=" * 5000, "a" + ".a" * 5000 + " = 1", "#" * (MAX_BYTES + 1)],
    ids=["arrays", "tables", "dots", "size"],
)
def test_a_file_over_a_limit_is_refused(read, text):
    with pytest.raises(InputError, match="limit"):
        read(text)


@pytest.mark.parametrize(
    ("value", "name"),
    [("\u00a05", "no-break space"), ("\u201cred\u201d", "quotation mark"), ("\u22125", "minus")],
)
def test_a_character_that_only_looks_right_is_named(read, value, name):
    with pytest.raises(InputError, match=f"Retype the .*{name}"):
        read(f"colour = {value}")


pieces = st.sampled_from([*"[]{},=.\n#\"' ", "[[", "]]", '"""', "a", "1", "players", "a = ", "\\"])


@given(st.lists(st.lists(pieces, max_size=25).map("".join), min_size=30, max_size=30))
def test_places_lie_within_the_text_whatever_it_is(texts):
    for text in texts:
        lines = text.split("\n")
        assert all(column <= len(lines[line - 1]) for line, column in find_places(text, "a").values())


def paths_in(value, path=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, child in children:
        yield (*path, key)
        yield from paths_in(child, (*path, key))


def test_every_path_that_tomllib_finds_has_a_place():
    text = """a.b = [1.5, [2, "x"], { c = 1979-05-27 07:32:00, d.e = [] }]
        [[f]]
        [[f.g]]
        [[f]]
        [[f.g]]
        [[f.g]]
        'h.i' = -1e3
        [f.j]
        k = true"""
    assert set(find_places(text, "a")) == set(paths_in(tomllib.loads(text)))
