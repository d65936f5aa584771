import json
import sys

import pytest
from support.paths import EXAMPLES
from typer.testing import CliRunner

from fireteam.cli.plan import app
from fireteam.common.errors import InputError, UserCodeError

MORE = EXAMPLES / "more"
GREENHOUSE = MORE / "greenhouse.lap"
PRIMITIVES = ("--primitives", MORE / "greenhouse.py")


def plan(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        return path

    return write


def test_check_is_silent_on_a_good_plan():
    result = plan("check", GREENHOUSE, *PRIMITIVES)
    assert (result.exit_code, result.output) == (0, "")


def test_check_exits_with_1_on_errors_and_prints_them_all(write):
    path = write("a.lap", '((DC l (drives\n((a (trigger (hale)) pump("herb"))))))')
    result = plan("check", path, *PRIMITIVES)
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        f"{path}:2:15: error: unknown sense 'hale'. Did you mean 'hail'?",
        f'{path}:2:27: error: $bed of pump cannot be "herb". Did you mean "herbs"? '
        'It is "herbs" or "tomatoes"',
        "2 errors",
    ]
    assert plan("check", path, "--syntax-only").exit_code == 0
    assert json.loads(plan("check", path, *PRIMITIVES, "--json").stdout)["problems"][0]["line"] == 2


def test_warnings_fail_only_a_strict_check(write):
    path = write("a.lap", '((DC l (drives ((a pump("herbs"))))))')
    assert plan("check", GREENHOUSE, path, *PRIMITIVES).output == ""
    result = plan("check", GREENHOUSE, path, "--together", *PRIMITIVES)
    assert (result.exit_code, "channel clash" in result.stdout) == (0, True)
    assert plan("check", GREENHOUSE, path, "--together", "--strict", *PRIMITIVES).exit_code == 1


def test_primitives_may_import_their_neighbours_and_print(write, monkeypatch):
    monkeypatch.delitem(sys.modules, "neighbour_of_mine", raising=False)
    write("neighbour_of_mine.py", "from fireteam.posh import action\n@action\ndef wave(host): pass")
    source = write("mine.py", "from neighbour_of_mine import wave\nprint('hello')")
    result = plan("check", write("a.lap", "((DC l (drives ((a Wave)))))"), "--primitives", source, "--json")
    assert json.loads(result.stdout) == {"errors": 0, "warnings": 0, "problems": []}


def test_bad_primitives_are_reported(write):
    with pytest.raises(UserCodeError, match="ZeroDivisionError"):
        plan("check", GREENHOUSE, "--primitives", write("mine.py", "1 / 0"))
    for source, message in [
        ("gone.py", "no such file"),
        ("no_such.module", "no module"),
        ("json", "nothing"),
    ]:
        with pytest.raises(InputError, match=message):
            plan("check", GREENHOUSE, "--primitives", source)


def test_format_rewrites_the_file_unless_told_not_to(write):
    tidy = GREENHOUSE.read_text(encoding="utf-8")
    messy = tidy.replace("    ", " ")
    path = write("a.lap", messy)
    assert plan("format", path, "--check").exit_code == 1
    assert plan("format", path, "--stdout").stdout == tidy
    assert path.read_text(encoding="utf-8") == messy
    assert plan("format", path).exit_code == 0
    assert path.read_text(encoding="utf-8") == tidy


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding", "words"),
    [
        ("", "utf-8", "€5"),
        ("\ufeff", "utf-8", "stráž"),
        ("\ufeff", "utf-16-le", "旗"),
        ("\ufeff", "utf-16-be", "旗"),
        ("", "cp1252", "déjà vu…"),
        ("", "cp1250", "Ťukni, ať střílí"),  # 8D and 9D, which Windows-1252 lacks
        ("", "cp866", "атака"),  # ends in A0, a no-break space in Windows-1252
        ("", "shift_jis", "表ソ、あ"),  # second bytes that look like a backslash, an A and that space
        ("", "shift_jis", "、ゅ"),  # ends in 85, a line end in Latin-1
        ("", "gbk", "進攻乗"),
        ("", "big5", "成功"),
    ],
)
def test_format_keeps_the_encoding_and_the_bytes_of_comments(tmp_path, mark, encoding, words, line_end):
    def saved(text):
        return (mark + text.format(words).replace("\n", line_end)).encode(encoding)

    (path := tmp_path / "a.lap").write_bytes(saved("  ; {0}\n((DC l (drives ((a b)) ; {0}\n)))"))
    assert plan("format", path).exit_code == 0
    assert path.read_bytes() == saved("; {0}\n(\n  (DC l (drives\n    ((a b))  ; {0}\n  ))\n)\n")
    assert plan("format", path, "--check").exit_code == 0


@pytest.mark.parametrize(
    ("encoding", "string"), [("cp1250", "ať"), ("shift_jis", "あ"), ("big5", "功1"), ("cp1252", "é \\u2192")]
)
def test_format_leaves_a_plan_alone_whose_strings_it_would_garble(tmp_path, encoding, string):
    content = f'(\n(documentation "{string}" "b" "c") (DC l (drives ((a b)))))'.encode(encoding)
    (path := tmp_path / "a.lap").write_bytes(content)
    with pytest.raises(InputError, match=r"a\.lap:2: the file is not UTF-8"):
        plan("format", path)
    assert path.read_bytes() == content


def test_format_leaves_a_broken_plan_alone(write):
    path = write("a.lap", "((DC l")
    with pytest.raises(InputError, match=r"a\.lap:1:7"):
        plan("format", path)
    assert path.read_text(encoding="utf-8") == "((DC l"


def test_show_draws_text_or_svg_and_replaces_only_by_force(tmp_path):
    assert "`- routine -> parallel tend" in plan("show", GREENHOUSE).stdout
    out = tmp_path / "tree.svg"
    plan("show", GREENHOUSE, "--out", out)
    assert out.read_text(encoding="utf-8") == plan("show", GREENHOUSE, "--svg").stdout
    with pytest.raises(InputError, match="exists"):
        plan("show", GREENHOUSE, "--out", out)
    assert plan("show", GREENHOUSE, "--out", out, "--force").exit_code == 0


ARM = """(vars($far=5) (DC l (drives
    ((a (trigger ((armed false))) arm))
    ((b (trigger ((range($to="x") $far <))) hit)))))"""
TICK = {
    "senses": [
        ["armed", {"$far": 5}, False],
        ["armed", {"$far": 5}, True, 1],
        ["range", {"$to": "x", "$far": 5}, 1],
    ],
    "results": {"arm": ["FINISHED"]},
}
CALLS = [
    [phase, name, {"$far": 5}, *result]
    for phase, name, *result in map(
        str.split, ["init arm", "run arm FINISHED", "done arm", "init hit", "run hit RUNNING"]
    )
]


def test_test_prints_calls_in_the_form_of_the_script(write):
    result = plan("test", write("a.lap", ARM), write("a.json", {"ticks": [TICK]}), "--json")
    assert (result.exit_code, json.loads(result.stdout)) == (0, {"ticks": [{"calls": CALLS, "end": "yield"}]})


def test_a_script_may_leave_out_the_plan_wide_variables(write):
    script = {"ticks": [{"senses": [["armed", {}, True], ["range", {"$to": "x"}, 7]]}]}
    arguments = ("test", write("a.lap", ARM), write("a.json", script))
    assert plan(*arguments).stdout == "tick 1: idle\n"
    assert (
        '  read (range($to="x") $far <): 7, so yes\n' in plan(*arguments, "--var", "far=8", "--trace").stdout
    )


def test_test_exits_with_1_when_the_script_expects_something_else(write):
    lap = write("a.lap", ARM)
    assert (
        plan("test", lap, write("a.json", {"ticks": [TICK | {"calls": CALLS, "end": "yield"}]})).exit_code
        == 0
    )
    result = plan("test", lap, write("a.json", {"ticks": [TICK | {"calls": CALLS[:3]}]}))
    assert result.exit_code == 1
    assert 'tick 1: expected no more calls, got ["init", "hit"' in result.stdout


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ('{"ticks": [\n,]}', "a.json:2:1: not valid JSON"),
        ("[" * 100_000, "deeper than the limit"),
        ([], "not a script"),
        ({"ticks": [{}, 3]}, "tick 2"),
        ({"ticks": [{"sense": []}]}, "Did you mean 'senses'"),
        ({"ticks": [{"senses": [["armed", True]]}]}, "a sense is not in the right form"),
        ({"ticks": [{"time_ms": float("nan")}]}, "time_ms"),
        ({"ticks": [{"results": {"arm": ["FINISH"]}}]}, "Did you mean 'FINISHED'"),
    ],
    ids=range(8),
)
def test_a_bad_script_is_bad_input(write, script, message):
    with pytest.raises(InputError, match=message):
        plan("test", write("a.lap", ARM), write("a.json", script))


def test_check_takes_a_team_file_with_its_primitives_variables_and_modes(write):
    write("own.py", "import fireteam as ft\nprint('hello')\n@ft.action\ndef wave(bot): pass")
    write(
        "a.lap", '(vars($base="our") (DC l (drives ((a (trigger ((Fail))) wave)) ((b go_to_base($base))))))'
    )
    duel = write("b.lap", "((DC l (drives ((a wave)))))")
    text = 'plans = ["a.lap"]\nprimitives = ["own.py"]\n[modes.DM]\nplans = ["b.lap", "a.lap"]\n[variables]\n'

    def errors(variables, *options):
        found = json.loads(plan("check", write("team.toml", text + variables), "--json", *options).stdout)
        return [each["message"] for each in found["problems"] if each["severity"] == "error"]

    assert errors("") == []
    assert errors('base = "nobody"') == ['$team of go_to_base cannot be "nobody"']
    assert errors('base = "nobody"', "--var", "base=enemy") == []
    with pytest.raises(InputError, match=r"team\.toml:5:\d+: unknown plan variable 'bass'"):
        errors("bass = 1")
    duel.write_text("((DC l (drives ((a waive)))))")
    assert (errors(""), errors("", "--syntax-only")) == (["unknown action or definition 'waive'"], [])
    with pytest.raises(InputError, match="names no plans"):
        plan("check", write("led.toml", '[commander]\ndomain = "half"'))
