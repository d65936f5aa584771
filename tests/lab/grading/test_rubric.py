"""Reading a rubric, and finding the submissions."""

import os

import pytest
from support.paths import SAMPLES

import fireteam as ft
from fireteam.lab.grading.pages import folder_names
from fireteam.lab.grading.rubric import read_rubric
from fireteam.lab.grading.submissions import find_submissions

ITEM = '[[items]]\nname = "Wins"\nmeasure = "lead"\nat_least = 1\n'
BARE = '[[items]]\nname = "Wins"\n'


def test_the_stored_sample_is_read():
    rubric = read_rubric(SAMPLES / "rubric-v1.toml")
    assert (rubric.file, rubric.students, rubric.out_of) == ("team.py", ["Zoë", "s1024"], 4.5)
    scenario, match = rubric.items
    assert (scenario.scenario, scenario.at_most) == ("rubric-v1.py:takes_the_flag", 25)
    assert (scenario.sides, scenario.opponent.source, scenario.checked.blue_size) == (("red",), "", 0)
    assert (match.sides, match.opponent.team, list(match.seeds)) == (("red", "blue"), "stock@2", [10, 11])
    assert (match.checked.map, match.checked.blue_size, match.checked.isolation) == ("gorge", 2, "process")


@pytest.mark.parametrize(
    ("top", "own", "sizes", "sides"),
    [
        ('mode = "collect"', "", (3, 0), 1),
        ("size = 2", 'mode = "tag"', (2, 2), 2),
        ("size = 2\nred_size = 4", "size = 3", (3, 3), 2),
        ("size = 2", "blue_size = 1", (2, 1), 1),
        ("size = 2", 'skill = "7:1"', (2, 2), 1),
    ],
)
def test_an_items_settings_replace_the_files_and_only_equal_sides_are_swapped(desk, top, own, sizes, sides):
    [item] = read_rubric(desk.write("r.toml", f"{top}\n{ITEM}{own}")).items
    assert ((item.checked.red_size, item.checked.blue_size), len(item.sides)) == (sizes, sides)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("title = 'x'", 1, "missing key `items`"),
        (f"version = 2\nfuture = 1\n{ITEM}", 1, "of version 2"),
        (f"minuts = 2\n{ITEM}", 1, "Did you mean 'minutes'"),
        (f"world = 'openarena'\n{ITEM}", 1, "unknown key 'world'"),
        (f"\nmode = 'tig'\n{ITEM}", 2, "Did you mean 'tag'"),
        (f"\nfile = 'bot.zip'\n{ITEM}", 2, "cannot hand in"),
        (f"students = [\n'a',\n'a ']\n{ITEM}", 3, "listed twice"),
        (f"{ITEM}{ITEM}pionts = 2", 9, "Did you mean 'points'"),
        (f"{ITEM}points = -1", 5, ">= 0"),
        (f"{ITEM}seeds = 0", 5, ">= 1"),
        (f"{ITEM}minutes = 0", 5, "minutes cannot be 0"),
        (f"{ITEM}size = '0:2'", 5, "would have no bots"),
        (f"{ITEM}map = 'nowhere.toml'", 5, "no such file"),
        (f"{ITEM}mode = 'nowhere.py'", 5, "no such file"),
        (f"{ITEM}rules = 'nowhere.toml'", 5, "no such file"),
        (f"{ITEM}opponent = 'stok'", 5, "Did you mean 'stock'"),
        (f"{ITEM}opponent = 'stock@9'", 5, "at most 7"),
        (f"{ITEM}opponent = 'posh'\nmode = 'tag'", 5, "does not play tag"),
        (f"{ITEM}opponent = 'stock'\nsize = '1:0'", 5, "would have no bots"),
        (f"{ITEM}at_most = 0", 4, "both at least 1 and at most 0"),
        (f"{BARE}measure = 'win_share'\nat_least = 75", 4, "both at least 75 and at most 1"),
        (f"{BARE}measure = 'frag'\nat_least = 1", 3, "Did you mean 'frags'"),
        (f"{BARE}measure = 'lead'", 1, "no threshold"),
        (f"{BARE}at_least = 1", 1, "tests nothing"),
        (f"{BARE}scenario = 'scenes.py'", 3, "a file and a function"),
        (f"{BARE}scenario = 'nowhere.py:f'", 3, "no such file"),
    ],
)
def test_a_fault_is_named_with_its_line(desk, text, line, words):
    with pytest.raises(ft.InputError) as caught:
        read_rubric(desk.write("r.toml", text))
    assert caught.value.place.line == line and words in str(caught.value)


def test_each_kind_of_submission_is_found_and_what_is_odd_is_said(desk):
    for name in (
        *("plain/bot.py", "plain/helper.py", "loose.py", "nested/work/Bot.py", "nested/work/util.py"),
        *("renamed/final (2).py", "unclear/a.py", "unclear/b.py", "packed.zip", "twice/bot.py", "twice.py"),
        *("Zoe\u0308/bot.py", "empty/.DS_Store", "__MACOSX/bot.py", ".git/config", "linker/notes.txt"),
    ):
        desk.write(f"submissions/{name}", "")
    folder = desk.folder / "submissions"
    (folder / "linker/bot.py").symlink_to("../plain/bot.py")
    (folder / "alias").symlink_to("plain")
    desk.write(os.fsdecode(b"submissions/latin\xe9/bot.py"), "")
    found = find_submissions(read_rubric(desk.write("r.toml", ITEM)))
    assert {it.student: (it.team and it.team.name, " ".join(it.notes)) for it in found} == {
        "alias": (None, "alias is a link, and not a file or a folder."),
        "empty": (None, "There is no bot.py. The folder is empty."),
        "latin\udce9": (None, "The name is not valid UTF-8. Rename it."),
        "linker": (None, "bot.py is a link, and not a file."),
        "loose": ("loose.py", ""),
        "nested": ("Bot.py", "There is no bot.py, so work/Bot.py was graded."),
        "packed": (None, "There is no bot.py. What was handed in: packed.zip."),
        "plain": ("bot.py", ""),
        "renamed": ("final (2).py", "There is no bot.py, so final (2).py was graded."),
        "twice": ("bot.py", "twice.py is outside the folder, and was left out."),
        "unclear": (None, "There is no bot.py. What was handed in: a.py, b.py."),
        "Zoe\u0308": ("bot.py", ""),
    }
    listed = find_submissions(read_rubric(desk.write("r.toml", f"students = ['zoë', 'absent']\n{ITEM}")))
    notes = {it.student: it.notes for it in listed}
    assert len(listed) == len(found) + 1 and notes["absent"] == ["Nothing was handed in."]
    assert notes["Zoe\u0308"] == [] and "not in the rubric's list" in notes["plain"][0]


def test_any_names_give_distinct_and_harmless_folders():
    names = ["../../x", "..", "a b", "A-B", "NUL", "-rf", "Žofie", "y" * 200, "y" * 199, "c:\\d", "\udce9"]
    folders = folder_names(names)
    assert len({each.casefold() for each in folders.values()}) == len(names)
    assert all(
        each.replace("-", "").isalnum() and each[0] != "-" and len(each) < 60 for each in folders.values()
    )
    assert folders["Žofie"] == "Žofie" and folders["NUL"] != "NUL"


@pytest.mark.parametrize(
    ("top", "own", "out"),
    [
        ("submissions = '.'", "", "../out"),
        ("", "", "submissions/out"),
        ("", "opponent = 'submissions/a/bot.py'", "out"),
    ],
)
def test_nothing_of_the_teachers_may_lie_among_the_submissions(desk, top, own, out):
    desk.bot("submissions/a/bot.py")
    with pytest.raises(ft.InputError, match="among the submissions"):
        ft.grade(desk.write("r.toml", f"{top}\n{ITEM}{own}"), desk.folder / out)
