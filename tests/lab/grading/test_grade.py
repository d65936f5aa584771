"""Grading a class, from the submissions to the gradebook and the pages."""

import csv
import json
import re
import shutil

import pytest
from support.paths import EXAMPLES
from typer.testing import CliRunner

import fireteam as ft
from fireteam.cli.main import app

TOP = 'map = "yard.toml"\nsize = "1:0"\n'
RUNS = "self.go_to(self.enemy_flag.base)"
SCENES = """
def takes(scene):
    assert scene.run(20, until=lambda: scene.flag_state("blue") == "taken"), "the flag stayed <home>"
    return scene.time

def secret(scene):
    scene.step()
    return {}["the teacher's slip"]
"""
MODE = """
import fireteam as ft
class Slips(ft.GameMode):
    def on_end(self):
        raise KeyError("a slip of the mode")
"""
TAKES = 'scenario = "scenes.py:takes"\nat_most = 19\npoints = 2.5\nhint = "Run for it."'
DRAWS = 'minutes = 0.02\nmeasure = "win_share"\nat_least = 0.5\nat_most = 0.5'


def rubric(desk, *items, top=""):
    tables = (f'\n[[items]]\nname = "Item <{number}>"\n{each}' for number, each in enumerate(items, 1))
    return desk.write("rubric.toml", TOP + top + "".join(tables))


def gradebook(desk):
    with (desk.out / "gradebook.csv").open(encoding="utf-8", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def text_of(grade):
    return grade.page.read_text(encoding="utf-8")


def test_a_class_is_graded_and_then_only_what_changed_is_played(desk):
    odd = '=1+1,"<img src=x>"'
    desk.write("scenes.py", SCENES)
    desk.bot("submissions/runner/bot.py", RUNS, top="import helper")
    desk.write("submissions/runner/helper.py", "")
    desk.bot(f"submissions/{odd}/bot.py")
    desk.bot("submissions/raiser.py", "1 / 0")
    desk.write("submissions/typist/bot.py", "def (")
    desk.write("submissions/packer.zip", "")
    path = rubric(desk, TAKES, DRAWS, DRAWS, top="students = ['runner', 'absent']")
    book = ft.grade(path, desk.out, jobs=1)
    grades, rows = {each.student: each for each in book.grades}, gradebook(desk)
    assert (book.played, book.out_of, book.faults) == (6, 4.5, [])  # the last two items share a match
    assert {name: (row["status"], row["total"], row["1. Item <1>"]) for name, row in rows.items()} == {
        f"'{odd}": ("graded", "2", "0"),
        "absent": ("missing", "0", "0"),
        "packer": ("unusable", "0", "0"),
        "raiser": ("graded", "0", "0"),
        "runner": ("graded", "4.5", "2.5"),
        "typist": ("broken", "0", "0"),
    }
    assert "bot.py:1:5: not valid Python" in rows["typist"]["note"]
    assert "1 / 0" in text_of(grades["raiser"]) and "ZeroDivisionError" in text_of(grades["raiser"])
    assert "stayed &lt;home&gt;" in text_of(grades[odd]) and "Run for it." in text_of(grades[odd])
    assert "<img" not in text_of(grades[odd]) and "Run for it." not in text_of(grades["runner"])
    for name, grade in grades.items():
        assert [other for other in grades if other != name and other in text_of(grade)] == []
        linked = set(re.findall(r'href="([^#].*?)"', text_of(grade)))
        assert {each.name for each in grade.page.parent.iterdir()} == {"index.html", *linked}
    recording = ft.Recording(desk.out / "students/runner/01-item-1-seed-0.ftrec")
    assert max(recording.table("positions")["time"]) == pytest.approx(
        grades["runner"].marks[0].value, abs=0.3
    )

    # Points and thresholds need no play, and whatever is gone leaves nothing behind.
    shutil.rmtree(desk.folder / "submissions" / odd)
    book = ft.grade(rubric(desk, TAKES.replace("19", "1"), DRAWS), desk.out, jobs=1)
    assert (book.played, gradebook(desk)["runner"]["total"]) == (0, "1")
    assert not grades[odd].page.parent.exists() and not list(desk.out.glob("students/*/03-*"))
    desk.write("submissions/runner/helper.py", "mended = True")
    desk.write("scenes.py", SCENES.replace("20", "21"))
    assert ft.grade(path, desk.out, jobs=1).played == 3  # the runner's two, and the raiser's scenario

    with pytest.raises(ft.InputError, match="belongs to another rubric"):
        ft.grade(shutil.copy(path, desk.folder / "other.toml"), desk.out)


def test_every_students_result_depends_on_the_data_that_a_scenario_reads(desk):
    desk.bot("submissions/a.py"), desk.bot("submissions/b.py")
    desk.write("scenes.py", "def reads(scene):\n    return float(open('tasks/number.txt').read())")
    path = rubric(desk, 'scenario = "scenes.py:reads"\nat_least = 2')
    for number in (1, 2):
        desk.write("tasks/number.txt", str(number))
        assert [each.marks[0].value for each in ft.grade(path, desk.out, jobs=1).grades] == [number] * 2


def test_a_gradebook_that_is_not_ours_is_kept(desk):
    desk.bot("submissions/a.py"), desk.write("out/gradebook.csv", "by hand")
    with pytest.raises(ft.InputError, match="--force"):
        ft.grade(rubric(desk, DRAWS), desk.out)


def test_what_the_teacher_got_wrong_costs_no_points_and_is_told_to_the_teacher_alone(desk, monkeypatch):
    monkeypatch.setattr("fireteam.lab.jobs.supervisor.ATTEMPTS", 1)
    desk.write("scenes.py", SCENES)
    desk.bot("submissions/a.py", f"self.settings.traits.objectives and {RUNS}")
    desk.bot("rival.py", "assert self.time < 0.5, 'a slip of the rival'")
    desk.write("mode.py", MODE)
    items = [
        TAKES,
        'scenario = "scenes.py:secret"',
        'scenario = "scenes.py:takes"',
        f'{DRAWS}\nopponent = "rival.py"\nsize = "2:1"',
        f'{DRAWS}\nmode = "mode.py"',
    ]
    command = ["grade", str(rubric(desk, *items)), "--out", str(desk.out), "--jobs", "1", "--json"]
    done = CliRunner().invoke(app, command)
    book = json.loads(done.stdout)
    [grade] = book["grades"]
    assert (done.exit_code, grade["status"], grade["total"]) == (3, "incomplete", None)
    assert [each["passed"] for each in grade["marks"]] == [True, None, None, None, None]
    causes = ["scenes.py:8: the scenario failed", "neither `at_least`", "of the rival", "mode.py:5: the mode"]
    assert all(cause in fault for cause, fault in zip(causes, book["faults"], strict=True))
    assert (gradebook(desk)["a"]["total"], gradebook(desk)["a"]["2. Item <2>"]) == ("", "")
    assert "slip" not in (desk.out / "students/a/index.html").read_text(encoding="utf-8")
    assert sorted(each.name[:2] for each in desk.out.glob("students/a/*.ftrec")) == ["01", "03"]


def test_a_scenario_that_cannot_start_stops_the_run(desk, monkeypatch):
    monkeypatch.setattr("fireteam.lab.jobs.supervisor.ATTEMPTS", 1)
    desk.write("scenes.py", SCENES), desk.bot("submissions/a.py")
    with pytest.raises(ft.InputError, match=r"rubric.toml:4.*Did you mean 'takes'"):
        ft.grade(rubric(desk, 'scenario = "scenes.py:take"'), desk.out, jobs=1)


def test_in_a_sandbox_and_only_there_a_student_sees_nothing_but_their_own_work(desk, bubblewrap):
    desk.write("scenes.py", "def plays(scene):\n    scene.step()")
    desk.write("submissions/other.zip", ""), desk.write("submissions/third/notes.txt", "")
    listing = "sorted(map(str, pathlib.Path().rglob('*')))"
    desk.bot("submissions/alone.py", f"raise SystemError({listing})")
    path = rubric(desk, 'scenario = "scenes.py:plays"', top="isolation = 'sandbox'")
    [mark] = ft.grade(path, desk.out, jobs=1).grades[0].marks
    assert mark.why.endswith("SystemError: ['submissions', 'alone.py']")
    [mark] = ft.grade(rubric(desk, 'scenario = "scenes.py:plays"'), desk.out, jobs=1).grades[0].marks
    assert "other.zip" in mark.why


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("course/*/rubric.toml")), ids=lambda it: it.parent.name)
def test_in_the_course_the_model_answer_gets_full_marks_and_the_starter_under_half(path, tmp_path):
    book = ft.grade(path, tmp_path, jobs=1)
    answer, starter = book.grades
    assert [each.why for each in answer.marks if not each.passed] == [] and answer.total == book.out_of == 10
    assert starter.status == "graded" and 0 < starter.total < 5
    assert not any("Error" in each.why for each in starter.marks)
