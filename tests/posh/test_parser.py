import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fireteam.posh import InputError, Registry, check_plans, compile_plan, format_plan, load_plan, parse_plan
from fireteam.posh.limits import MAX_BYTES, MAX_CALL_DEPTH
from fireteam.posh.syntax.outline import as_text, outline
from fireteam.posh.values import EnumValue

PLAN = '; café\n(\n  (DC life (drives\n    ((d (trigger ((s 1 <))) say("é")))\n  ))\n)\n'


def drive(text):
    return f"((DC life (drives (({text})))))"


def chain(length, calls=1, last="DoNothing"):
    names = [*(f"p{index}" for index in range(length)), last]
    patterns = "".join(f"(AP p{index} ({f' {names[index + 1]}' * calls}))" for index in range(length))
    return f"({patterns} (DC life (drives ((d p0)))))"


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + PLAN.encode(),
        PLAN.replace("\n", "\r\n").encode(),
        PLAN.replace("\n", "\r").encode(),
        PLAN.replace("  ", "\u00a0\t").encode(),
        PLAN.encode("utf-16"),
        PLAN.encode("cp1252"),
        PLAN.encode() + b"; the end",
        PLAN.replace("DC", "srdc").replace("trigger", "TRIGGER").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "a.lap").write_bytes(data)
    assert load_plan(tmp_path / "a.lap") == parse_plan(PLAN)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("007", 7),
        ("-.5", -0.5),
        ("3.", 3.0),
        ("1.5e2", 150.0),
        ("TRUE", True),
        ("nil", None),
        ("'a.B_1", EnumValue("a.B_1")),
        (r'"\t\101\u00e9\"; no comment"', '\tAé"; no comment'),
        (r'"\ud83d\ude00"', "\U0001f600"),
        ('"two\r\nlines"', "two\nlines"),
    ],
)
def test_literals(text, value):
    parsed = parse_plan(drive(f"d a({text})")).collection.choices[0].call.arguments[0].value
    assert (parsed, type(parsed)) == (value, type(value))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("((s 1 =))", "((s 1 ==))"),
        ("((s 1))", "((s 1 ==))"),
        ("(s u)", "((s) (u))"),
        ("(s 1 >) (u 2 <) (v)", "((s 1 >) (u 2 <) (v))"),
        ("((s) u 2 <)", "((s) (u 2 <))"),
        ("()", "nil"),
        ("(or s (not u))", "((OR (s) (not (u))))"),
    ],
)
def test_spellings_of_a_trigger(written, meant):
    assert parse_plan(drive(f"d (trigger {written}) a")) == parse_plan(drive(f"d (trigger {meant}) a"))


def test_the_words_of_the_extensions_are_still_free_as_names():
    plan = parse_plan(drive("version (trigger ((or) (not 1 <) (and($x=1)))) parallel"))
    assert [test.call.name for test in plan.collection.choices[0].trigger] == ["or", "not", "and"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "1:1: expected '(' to begin the plan, found the end of the file"),
        ("()", "1:1: the plan has no drive collection"),
        ("(DC l (drives ((d a))))", "1:2: expected '(', found 'DC'. Put one more pair"),
        ("((DC l (drives ((d a))))", "The file has 1 more '(' than ')'"),
        (drive("d a") + ")", "The file has a ')' too many"),
        ("((DC l (drives (d a))))", "1:17: expected '(', found 'd'. Put a drive in two pairs"),
        (
            drive("d\n  goal"),
            "2:3: expected the name of an action or a definition, found 'goal'. 'goal' is a res",
        ),
        (drive("d (triger (s)) a"), "expected 'trigger', found 'triger'"),
        (drive("d (trigger ((s < 1))) a"), "The operator comes last: (s 1 <)"),
        (drive("d (trigger ((not s u))) a"), "'not' takes one condition"),
        (drive("d a(our)"), 'Write a string in quotes: "our"'),
        (drive("d a(“our”)"), "straight quotes"),
        (drive('d a("our)'), "never ends"),
        (drive(r'd a("\q")'), "unknown escape"),
        (drive("d a($x=1, 2)"), "a positional argument follows a named one"),
        (drive("d a($x=1, $x=2)"), "$x is given twice"),
        (drive(f"d a({'9' * 5000})"), "does not fit 32 bits"),
        (drive("d a(1.0e999)"), "too large"),
        (drive("d a) (d b"), "already a drive 'd'"),
        ("((AP p (a)) (AP p (b)) (DC l (drives ((d p)))))", "1:13: 'p' is already defined"),
        ("((AP p (q)) (AP q (p)) (DC l (drives ((d a)))))", "cycle: p > q > p"),
        ("((AP p vars($x) (a)) (DC l (drives ((d a)))))", "needs a literal default"),
        ("((version 2) (DC l (drives ((d a)))))", "asks for version 2"),
    ],
)
def test_an_error_says_where_and_why(text, message):
    with pytest.raises(InputError) as caught:
        parse_plan(text, "my.lap")
    assert str(caught.value).startswith("my.lap:")
    assert message in str(caught.value)


def test_a_classic_plan_may_repeat_names_and_begin_with_a_stray_word():
    plan = parse_plan("gbx ((documentation) (AP p (minutes 1) (a)) (RDC l (drives ((d p)) ((d b)))))")
    assert [each.name for each in plan.collection.choices] == ["d", "d"]
    assert format_plan(plan).startswith("; gbx\n")


@pytest.mark.parametrize(
    "text",
    [
        " " * (MAX_BYTES + 1),
        "()" * 100_000,
        "(" * 100_000,
        drive("d (trigger (" + "(not " * 5000 + "s" + ")" * 5002 + " a"),
        drive(f"d a({','.join('1' * 101)})"),
        chain(5000),
        chain(MAX_CALL_DEPTH + 1),
        chain(60, calls=2),
        "("
        + "".join(f"(AD j{n} ((goal nil) (j{n + 1})))" for n in range(3000))
        + "(DC l (drives ((d j0)))))",
    ],
    ids=["size", "tokens", "brackets", "nots", "arguments", "long chain", "chain", "doubling", "adopts"],
)
def test_a_plan_over_a_limit_is_refused(text):
    with pytest.raises(InputError, match="limit of"):
        compile_plan(parse_plan(text), Registry())


def test_a_plan_at_the_limit_of_depth_is_checked_and_drawn():
    plan = parse_plan(chain(MAX_CALL_DEPTH))
    assert check_plans([plan], Registry()) == []
    assert len(as_text(outline(plan)).splitlines()) == MAX_CALL_DEPTH + 2


def test_a_cycle_through_an_adopt_parses_but_does_not_run():
    plan = parse_plan("((AP p (j)) (AD j ((goal (Fail)) (p))) (DC l (drives ((d p)))))")
    with pytest.raises(InputError, match="cycle: p > j > p"):
        compile_plan(plan, Registry())


@given(
    st.lists(
        st.sampled_from(
            [
                *"((())),=<\"';\n",
                *["C", "AP", "AD", "DC", "drives", "goal", "trigger", "vars", "or", "a", "$x", "1", "nil"],
            ]
        )
    )
)
def test_any_text_is_a_plan_or_an_input_error(words):
    try:
        plan = parse_plan(f"({' '.join(words)} (DC l (drives ((d a)))))")
    except InputError as error:
        assert error.place.line >= 1
    else:
        assert plan.collection.name == "l"
