from collections import Counter
from dataclasses import replace

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fireteam.common.errors import InputError
from fireteam.posh import parse_plan
from fireteam.studio.edit import lists
from fireteam.studio.edit.edits import Edit, edit
from fireteam.studio.edit.source import Source
from fireteam.studio.plan_tree import plan_tree

PLAN = """\
; A guard.
(
  (DC life (drives
    ; First things first.
    ((hurt (trigger ((health 30 <))) retreat))  ; run!
    ((fight (trigger ((see_enemy) (armed))) combat (seconds 1)))
    ((watch patrol))
  ))

  (C combat (elements
    ((near (trigger ((distance 200 <))) stab 3))
    ((far shoot))
  ))

  (AP patrol (go_to("north") look go_to("south")))
  (AD retreat ((goal ((health 80 >=))) (heal)))
)
"""
HURT = "    ; First things first.\n    ((hurt (trigger ((health 30 <))) retreat))  ; run!\n"
FAR = "    ((far shoot))\n"


def change(text, do, **details):
    return edit(text, [msgspec.convert({"do": do, **details}, Edit)])


def clip(kind, code):
    return {"pieces": [{"kind": kind, "code": code}]}


def swapped(text, *pairs):
    for old, new in pairs:
        assert text.count(old) == 1
        text = text.replace(old, new)
    return text


@pytest.mark.parametrize(
    ("do", "details", "differences"),
    [
        ("move", {"addresses": ["0.0"], "to": "0.3"}, [(HURT, ""), ("patrol))\n", "patrol))\n" + HURT)]),
        ("move", {"addresses": ["0.0"], "to": "1.1"}, [(HURT, ""), (FAR, HURT + FAR)]),
        ("move", {"addresses": ["0.0", "0.1"], "to": "0.2"}, []),
        ("move", {"addresses": ["2.1"], "to": "2.0"}, [(" look", ""), ("patrol (", "patrol (look ")]),
        ("move", {"addresses": ["2.1"], "to": "1.2"}, [(" look", ""), (FAR, FAR + "    ((look look))\n")]),
        ("move", {"addresses": ["1.1"], "to": "2.3"}, [(FAR, ""), ('"south")', '"south") shoot')]),
        (
            "move",
            {"addresses": ["0.1:1"], "to": "1.1:0"},
            [(" (armed)", ""), ("far", "far (trigger ((armed)))")],
        ),
        ("remove", {"addresses": ["0.0"]}, [(HURT, "    ; First things first.\n")]),
        ("remove", {"addresses": ["0.0", "0.0:0"], "comments": True}, [(HURT, "")]),
        ("remove", {"addresses": ["1.0:0"]}, [(" (trigger ((distance 200 <)))", "")]),
        ("remove", {"addresses": ["3:0"]}, [("((health 80 >=))", "nil")]),
        (
            "insert",
            {"to": "1.2", "clip": clip("choice", "((far hide))")},
            [(FAR, FAR + "    ((far_2 hide))\n")],
        ),
        ("insert", {"to": "0:0", "clip": clip("condition", "(won)")}, [("life", "life (goal ((won)))")]),
        ("rename", {"address": "1.1", "name": "distant"}, [("far", "distant")]),
        (
            "rename",
            {"address": "2", "name": "walk"},
            [("watch patrol", "watch walk"), ("AP patrol", "AP walk")],
        ),
        ("setcall", {"address": "2.0", "call": 'go_to($to="east")'}, [('"north"', '$to="east"')]),
        ("setlimit", {"address": "0.1", "limit": ""}, [(" (seconds 1)", "")]),
        ("setlimit", {"address": "1.1", "limit": "2"}, [("shoot", "shoot 2")]),
        (
            "setconditions",
            {"address": "0.1", "conditions": ["(a)", "(b)", "armed"]},
            [("(see_enemy)", "(a) (b)")],
        ),
        ("setconditions", {"address": "0.1", "conditions": []}, [(" (trigger ((see_enemy) (armed)))", "")]),
        (
            "define",
            {"to": "1.2", "kind": "pattern", "name": "flee"},
            [(FAR, FAR + "    ((flee flee))\n"), ("(heal)))\n", "(heal)))\n\n  (AP flee (DoNothing))\n")],
        ),
    ],
)
def test_an_edit_changes_just_what_it_must(do, details, differences):
    assert change(PLAN, do, **details).text == swapped(PLAN, *differences)


@pytest.mark.parametrize(
    ("do", "details", "message"),
    [
        ("remove", {"addresses": ["1.0", "1.1"]}, "combat needs at least one choice"),
        ("remove", {"addresses": ["0"]}, "needs its drive collection"),
        ("remove", {"addresses": ["9.9"]}, "nothing at"),
        ("remove", {"addresses": ["x"]}, "not a place"),
        ("move", {"addresses": ["0.1"], "to": "1.0"}, "has a period"),
        ("move", {"addresses": ["0.0"], "to": "2.0"}, "has a trigger"),
        ("move", {"addresses": ["0.2"], "to": "2.0"}, "cycle"),
        ("move", {"addresses": ["1.1"], "to": "3.0"}, "only one call"),
        ("move", {"addresses": ["0.0:0"], "to": "1.0"}, "belongs in a trigger"),
        ("move", {"addresses": ["0.0:0"], "to": "2.0:0"}, "cannot have a trigger"),
        ("rename", {"address": "0.0", "name": "fight"}, "already a drive"),
        ("rename", {"address": "0.0", "name": "two words"}, "cannot be a name"),
        ("rename", {"address": "0.0", "name": "goal"}, "reserved word"),
        ("rename", {"address": "2", "name": "shoot"}, "already uses"),
        ("setcall", {"address": "1.1", "call": "a)) ((b c"}, "expected nothing more"),
        ("setcall", {"address": "1.1", "call": "go_to(north)"}, "in quotes"),
        ("setlimit", {"address": "1.1", "limit": "1.5"}, "whole number"),
        ("setlimit", {"address": "0.2", "limit": "5"}, "needs a unit and a number. Write it as: seconds 5"),
        ("setlimit", {"address": "0.2", "limit": "5 secs"}, "Write it as: seconds 5"),
        ("setlimit", {"address": "0.2", "limit": "seconds"}, "needs a unit and a number"),
        ("setconditions", {"address": "1.1", "conditions": ["(health < 3)"]}, "operator comes last"),
    ],
)
def test_an_edit_that_would_spoil_the_plan_is_refused_with_the_reason(do, details, message):
    with pytest.raises(InputError, match=message):
        change(PLAN, do, **details)


def test_a_copy_brings_the_definitions_that_another_plan_lacks():
    copied = msgspec.to_builtins(lists.copy(Source(PLAN), ["0.0", "0.2"]))
    pasted = change(
        "((DC life (drives ((watch patrol))))\n(AP patrol (own)))", "insert", to="0.0", clip=copied
    )
    plan = parse_plan(pasted.text)
    assert [choice.name for choice in plan.collection.choices] == ["hurt", "watch_2", "watch"]
    assert plan.definitions["retreat"] == parse_plan(PLAN).definitions["retreat"]
    assert [call.name for call in plan.definitions["patrol"].calls] == ["own"]
    assert pasted.added == ["0.0", "0.1"]


DONOR = """(vars($low=30, $far=9, $kind="armor", $team="our", $idle=0)
  (DC life (drives ((hurt (trigger ((not (health $low <)))) heal($far))) ((rest wait($idle)))))
  (C heal vars($reach=1, $low=5) (elements ((near (trigger (($reach $low <))) pick($team="any")))))
)"""
PICK = {"kind": "action", "name": "pick", "origin": ""} | {
    "parameters": [{"name": name, "values": {}, "required": True, "default": ""} for name in ("kind", "team")]
}


@pytest.mark.parametrize(
    ("address", "to", "before", "after"),
    [
        ("0.0", "0.0", "", 'vars($low=30, $far=9, $kind="armor")\n'),
        ("0.0", "0.0", "vars($low=1)", 'vars($low=1, $far=9, $kind="armor")'),
        ("0.0", "0.0", "vars(\n $far=1 ; mine\n)", 'vars(\n $far=1, ; mine\n $low=30,\n $kind="armor"\n)'),
        ("1.0:0", "0.0:0", "", "vars($reach=1, $low=5)\n"),
        ("1.0:0", "1.0:0", "", "vars($low=5)\n"),
    ],
)
def test_a_paste_declares_the_variables_that_it_would_lack(address, to, before, after):
    own = "(DC own (drives ((a b($reach=2)))))\n(C b (elements ((x y)))))"
    copied = msgspec.to_builtins(lists.copy(Source(DONOR), [address]))
    pasted = change(f"(\n{before}{own}", "insert", to=to, clip=copied, entries=[PICK])
    assert pasted.text.partition("(DC")[0] == f"(\n{after}"


@pytest.mark.parametrize(
    "text",
    [
        *(f"((DC a (drives ((b {call})))))" for call in ("x 3", "x(1) (3)", "x (3 seconds)", "x seconds 3")),
        "((DC a (drives ((b x)))) (C x 3 (elements ((d e)))))",
        "((DC a (drives ((b x)))) (AP x (3) (d e)))",
    ],
)
def test_a_period_or_time_out_without_its_unit_is_told_how_to_write_it(text):
    with pytest.raises(InputError, match=r"Write it as \(seconds 3\)"):
        parse_plan(text)


@pytest.mark.parametrize("trigger", ["(a 1 >) (b)", "(a 1 >) ((b))", "((a 1 >)) ; why\n ((b))"])
def test_a_trigger_with_a_classic_slip_can_be_edited(trigger):
    text = change(
        f"((DC d (drives ((x (trigger {trigger}) y)))))", "move", addresses=["0.0:1"], to="0.0:0"
    ).text
    assert "(trigger ((b) (a 1 >)))" in text
    assert text.count("; why") == trigger.count("; why")


AWKWARD = """\
((DC d nil (drives ( ; group
 (one nil a nil "two
 ; lines")(two (trigger(
   ; above p
   (p) ; beside p
   q))b) ; beside two
 ; above three
 (three (trigger nil)k))((four ; inside
 b)) ; after four
))(C k nil nil (elements((x(trigger((r)))b 2)(y b))((z s))))(AP s(a ; first
 b(1, ; one
 2)
 ; last
 a)))"""


@pytest.fixture(scope="module")
def real_plans(shared):
    texts = []
    for path in sorted((shared / "data" / "posh" / "plans").glob("*.lap")):
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        try:
            plan_tree(text)
        except InputError:
            continue
        if text.count("\n") > 20:
            texts.append(text)
    assert len(texts) > 30
    return texts


def comments(text):
    return Counter(comment.text for comment in parse_plan(text).comments)


def contents(plan):
    """Every list of the plan, by the start of its addresses."""
    found = {}
    for number, part in enumerate(plan.parts):
        bare = [replace(each, grouped=False, trigger=()) for each in part.choices]
        found[f"{number}."] = list(zip(bare, [each.trigger for each in part.choices], strict=True)) or [
            *part.calls
        ]
        if part.kind not in ("pattern", "parallel"):
            found[f"{number}:"] = list(part.goal or ())
        found |= {f"{number}.{index}:": list(each.trigger) for index, each in enumerate(part.choices)}
    return found


def check_a_reordering(text, data):
    before = contents(parse_plan(text))
    owner = data.draw(st.sampled_from([owner for owner, items in before.items() if len(items) > 1] or ["0."]))
    items = before[owner]
    picked = sorted(data.draw(st.sets(st.integers(0, len(items) - 1), min_size=1)))
    to = data.draw(st.integers(0, len(items)))
    edited = change(text, "move", addresses=[f"{owner}{each}" for each in picked], to=f"{owner}{to}")
    rest = [index for index in range(len(items)) if index not in picked]
    order = [each for each in rest if each < to] + picked + [each for each in rest if each >= to]
    assert contents(parse_plan(edited.text))[owner] == [items[index] for index in order]
    assert edited.added == [f"{owner}{order.index(each)}" for each in picked]
    assert comments(edited.text) == comments(text)
    check_only_these_changed(text, edited.text, {owner})


def check_a_transfer(text, data):
    before = contents(parse_plan(text))
    mark = data.draw(st.sampled_from(".:"))
    owners = [owner for owner in before if owner.endswith(mark)]
    origin, target = data.draw(st.sampled_from(owners)), data.draw(st.sampled_from(owners))
    if origin == target or not before[origin]:
        return
    index, to = (
        data.draw(st.integers(0, len(before[origin]) - 1)),
        data.draw(st.integers(0, len(before[target]))),
    )
    try:
        edited = change(text, "move", addresses=[f"{origin}{index}"], to=f"{target}{to}").text
    except InputError as error:
        assert any(reason in error.cause for reason in ("at least one", "cannot have", "cycle", "one call"))
        return
    after = contents(parse_plan(edited))
    moved = before[origin].pop(index)
    landed = after[target].pop(to)
    assert (after[origin], after[target]) == (before[origin], before[target])
    assert landed == moved if mark == ":" else call_of(landed) == call_of(moved)
    assert comments(edited) == comments(text)
    check_only_these_changed(text, edited, {origin, target})


def call_of(item):
    return item[0].call if isinstance(item, tuple) else item


def check_only_these_changed(old, new, owners):
    """Every line outside the definitions that hold these lists is still there, in its order."""
    plan = parse_plan(old)
    parts = [plan.parts[int(owner.replace(":", ".").partition(".")[0])] for owner in owners]
    touched = {line for part in parts for line in range(part.place.line, part.end.line + 1)}
    remaining = iter(new.split("\n"))
    assert all(line in remaining for number, line in enumerate(old.split("\n"), 1) if number not in touched)


@settings(max_examples=30)
@given(st.data())
def test_moves_in_real_plans_keep_meaning_comments_and_other_lines(real_plans, data):
    text = data.draw(st.sampled_from(real_plans))
    check_a_reordering(text, data)
    check_a_transfer(text, data)


@settings(max_examples=100)
@given(st.data())
def test_moves_in_an_awkward_layout_keep_meaning_and_comments(data):
    check_a_reordering(AWKWARD, data)
    check_a_transfer(AWKWARD, data)


@settings(max_examples=100)
@given(st.data())
def test_a_trigger_becomes_what_it_is_set_to(data):
    address = data.draw(st.sampled_from(["0", "0.0", "0.1", "0.2", "0.3", "1", "1.0", "1.1"]))
    wanted = data.draw(
        st.lists(st.sampled_from(["(p)", "(q)", "(r)", "(not (s))", "(t(1) 2 <)"]), max_size=4)
    )
    text = change(AWKWARD, "setconditions", address=address, conditions=wanted).text
    assert list(map(str, contents(parse_plan(text))[f"{address}:"])) == wanted
    assert comments(AWKWARD) - comments(text) <= Counter(["; beside p"])  # which goes with p's line


def test_an_empty_list_of_an_unfinished_plan_takes_its_first_item():
    text = '((C k (elements) "to do") (AP p ()) (DC life (drives)))'
    for number in range(3):
        source = Source(text)
        text, _ = lists.insert(source, f"{number}.0", msgspec.convert(clip("call", "look"), lists.Clip))
    assert [[call.name for call in part.callees] for part in parse_plan(text).parts] == [["look"]] * 3
