"""Reading samples as people save them."""

import pytest
from support.paths import SAMPLES

import fireteam as ft
from fireteam.training.weapons.samples import read_samples

CLEAN = """weapon,mode,distance,angle,height,damage
flak_cannon,primary,1250,3.14,-20,26.5
minigun,secondary,80,0.5,0,0
"""
SEMICOLONS = CLEAN.replace(",", ";")
READ = {
    ("flak_cannon", False): ([1250, pytest.approx(3.14), 0, 0, -20, 0, 0], [26.5]),
    ("minigun", True): ([80, 0.5, 0, 0, 0, 0, 0], [0]),
}


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "s.csv").write_bytes(text.encode(encoding))
    shots = read_samples(tmp_path / "s.csv").shots
    return {choice: (each.situations[0].tolist(), each.damage.tolist()) for choice, each in shots.items()}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.upper(),
        CLEAN.replace("flak_cannon", '"Flak Cannon"'),
        CLEAN.replace("-", "\N{MINUS SIGN}"),
        CLEAN.replace("1250", '"1,250"'),
        CLEAN.replace("3.14", '"3,14"').replace("26.5", '"26,5"').replace("0.5", '"0,5"'),
        "sep=;\n" + SEMICOLONS,
        SEMICOLONS.replace(".", ","),
        SEMICOLONS.replace(".", ",").replace("1250", "1.250"),
        SEMICOLONS.replace(".", ",").replace("1250", "1\N{NO-BREAK SPACE}250,00"),
        "Damage by weapon, March\n\n" + CLEAN.replace("\n", "\n,,,,,\n\n"),
        CLEAN + CLEAN.splitlines()[0],
        "\n".join(",".join(["note", *line.split(",")[::-1]]) for line in CLEAN.splitlines()),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, text):
    assert read(tmp_path, text) == READ


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_is_no_part_of_the_header(tmp_path, encoding):
    assert read(tmp_path, CLEAN, encoding) == READ


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (CLEAN.replace("26.5", "NaN"), r"s.csv:2: damage is NaN"),
        (CLEAN.replace("80", "inf"), r"s.csv:3: distance is inf"),
        (CLEAN.replace("80", "-80"), r"s.csv:3: distance is -80"),
        (CLEAN.replace("26.5", ""), r"s.csv:2: damage is empty"),
        (CLEAN.replace("26.5", "lots"), r"s.csv:2: damage is 'lots', and it is not a number"),
        (CLEAN.replace(".", ","), r"s.csv:2: the row has 8 cells, and the header 6. Numbers with commas"),
        (CLEAN[:-5], r"s.csv:3: the row has 4 cells"),
        ("weapon;distance;damage\nminigun;1,250;7\n", r"s.csv:2: distance is '1,250'.*decimals or thousands"),
        (CLEAN.replace("damage", "harm"), r"s.csv:1: there is no column damage"),
        (CLEAN.replace("angle", "Distance"), r"two columns distance"),
        (CLEAN.replace("secondary", "secundary"), r"s.csv:3: unknown mode.*Did you mean 'secondary'"),
        (CLEAN.replace("minigun", " "), r"s.csv:3: the row names no weapon"),
        (CLEAN.splitlines()[0], r"no samples"),
        ("", r"no column weapon"),
        ("x" * 200_000, r"s.csv:1: the line is over the limit"),
        ("version,weapon,distance,damage\n2,minigun,1,1\n", r"version 2, and this Fireteam reads version 1"),
        ("game,weapon,distance,damage\na,x,1,1\nb,x,1,1\n", r"s.csv:3: the samples are from a and b"),
        (CLEAN.replace("3.14", "170"), r"s.csv:2: angle is 170. Give radians"),
        (CLEAN.replace("26.5", "1e9"), r"s.csv:2: damage is 1e\+09"),
        (CLEAN.replace("minigun", "m" * 65), r"s.csv:3: a name is over the limit"),
        ("version,weapon,distance,damage\nTotal,,1,1\n", r"s.csv:2: 'Total' is not a version"),
        ("game,weapon,distance,damage\nut2004,minigum,1,1\n", r"s.csv:2: .*Did you mean 'minigun'"),
        ("game,weapon,distance,damage\nOpenArena,minigun,1,1\n", r"unknown weapon of openarena 'minigun'"),
        ("game,weapon,mode,distance,damage\nopenarena,railgun,secondary,1,1\n", r"has no second mode"),
        ("weapon,distance,damage\n" + "".join(f"w{n},1,1\n" for n in range(99)), r"more than 64 weapons"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_with_its_place_and_cause(tmp_path, text, complaint):
    with pytest.raises(ft.InputError, match=complaint):
        read(tmp_path, text)


def test_samples_of_version_1_open():
    samples = read_samples(SAMPLES / "samples-v1.csv")
    flak = samples.shots["flak_cannon", False]
    assert (samples.game, len(samples.shots), flak.matches.tolist()) == ("ut2004", 2, [0, 1])
    assert flak.situations[0].tolist() == [412, 3.125, 440, 317, -12, 436, 5]
    assert (flak.seconds[0], flak.damage[0], samples.shots["rocket_launcher", True].self_damage[0]) == (
        0.75,
        52,
        18.5,
    )
