"""One plan: the rules of yaPOSH, our departures from them, and classic POSH."""

import pytest
from support.scripted_plans import outcomes, play, tick


def plan(definitions, *drives):
    return f"({definitions} (DC life (drives {' '.join(f'(({drive}))' for drive in drives)})))"


ALARM = "hi (trigger (alarm)) flee"
JOB = "(AD job ((goal (over)) (work)))"


def test_the_first_ready_drive_wins_and_done_comes_before_the_next_init():
    ticks = [tick(), tick(), tick(alarm=True), tick(results="walk:FO")]
    assert play(plan("", ALARM, "lo walk"), *ticks) == [
        "+walk walk:R",
        "walk:R",
        "-walk +flee flee:R",
        "-flee +walk walk:F -walk +walk walk:O -walk",
    ]


def test_a_goal_stops_the_tick_and_changes_nothing():
    text = "((AP seq (a b)) (DC life (goal (won)) (drives ((d seq)))))"
    assert play(text, tick(results="a:F"), tick(won=True), tick()) == ["+a a:F -a +b b:R", "goal", "b:R"]


def test_a_pattern_hides_higher_choices_but_not_higher_drives():
    text = plan("(C k (elements ((x (trigger (p)) urgent)) ((y seq)))) (AP seq (a b))", ALARM, "lo k")
    ticks = [tick(results="a:O"), tick(p=True), tick(alarm=True), tick()]
    assert play(text, *ticks) == ["+a a:O -a", "+b b:R", "-b +flee flee:R", "-flee +a a:R"]


def test_a_pattern_goes_on_after_a_competence_and_an_adopt():
    text = plan(f"(AP seq (k job z)) (C k (elements ((x a)))) {JOB}", "d seq")
    assert play(text, tick(results="a:F"), tick(over=True)) == ["+a a:F -a +work work:R", "-work +z z:R"]


def test_an_adopt_outlasts_another_drive_and_a_failure():
    text = plan(f"(AP seq (start job)) {JOB}", ALARM, "mid seq", "lo rest")
    ticks = [tick(results="start:F"), tick(alarm=True), tick(results="work:X"), tick()]
    assert play(text, *ticks)[2:] == ["-flee +work work:X -work +rest rest:R", "-rest +work work:R"]


def test_an_inner_adopt_hides_the_exit_of_an_outer_one():
    text = plan(f"(AD outer ((goal (all)) (job))) {JOB}", "hi outer", "lo rest")
    ticks = [tick(), tick(all=True), tick(all=True, over=True)]
    assert play(text, *ticks) == ["+work work:R", "work:R", "-work +rest rest:R"]


def test_a_failure_gives_way_to_the_next_choice_then_the_next_drive():
    text = plan("(C k (elements ((x a)) ((y b))))", "hi k", "lo rest")
    assert play(text, tick(results="a:X"), tick(results="a:X b:X")) == [
        "+a a:X -a +b b:R",
        "-b +a a:X -a +b b:X -b +rest rest:R",
    ]


def test_what_failed_sits_out_the_rest_of_the_tick():
    text = plan("(AP try (a b)) (AP seq (x y))", "hi try", "lo seq")
    assert play(text, tick(results="a:F b:X x:F")) == ["+a a:F -a +b b:X -b +x x:F -x +y y:R"]


def test_a_drive_with_nothing_ready_does_not_disturb_a_lower_one():
    text = plan(f"(C k (elements ((x (trigger (p)) a)))) (AP seq (x y)) {JOB}", "hi k", "mid job", "lo seq")
    assert play(text, tick(results="x:O", over=True), tick(over=True)) == ["+x x:O -x", "+y y:R"]


def test_a_loop_is_cut_off_and_named_once(caplog):
    text = plan("(C k (elements ((x seq)))) (AP seq (a b))", "d k")
    first, second, third = outcomes(text, tick(results="a:F b:F"), tick(results="a:F b:F"), tick())
    assert (first.end, second.end, third.end) == ("livelock", "livelock", "yield")
    assert "d > k > x > seq > a, d > k > x > seq > b" in first.message
    assert caplog.messages == [first.message]


def test_a_periodic_drive_gets_one_tick_a_period_and_keeps_its_place():
    text = plan("(AP seq (a b e))", "hi seq (seconds 2)", "lo walk")
    ticks = [tick(results="a:F b:O"), tick(), tick(results="e:F")]
    assert play(text, *ticks) == ["+a a:F -a +b b:O -b", "+walk walk:R", "-walk +e e:F -e +walk walk:R"]


def test_tries_run_out_and_return_after_a_tick_away():
    text = plan("(C k (elements ((x a 2)) ((y b))))", ALARM, "lo k")
    ticks = [tick(), tick(results="a:O"), tick(results="a:X"), tick(), tick(alarm=True), tick()]
    assert play(text, *ticks) == [
        "+a a:R",
        "a:O -a",
        "+a a:X -a +b b:R",
        "b:R",
        "-b +flee flee:R",
        "-flee +a a:R",
    ]


def test_waiting_for_its_period_does_not_renew_a_drives_tries():
    text = plan("(C k (elements ((x a 1)) ((y b))))", "d k (seconds 3)")
    assert play(text, *[tick(results="a:O")] * 4) == ["+a a:O -a", "idle", "idle", "+b b:R"]


def test_scope_is_dynamic_and_a_change_in_an_inherited_variable_restarts_the_action():
    text = plan(
        '(AP seq vars($to="base", $n=0) (go($far=$n)))', 'hi (trigger (p)) seq("flag", 1, 2)', "lo seq"
    )
    assert [call[::2] for call in outcomes(text, tick(), tick(p=True))[1].calls] == [
        ["done", {"$to": "base", "$n": 0, "$far": 0}],
        ["init", {"$to": "flag", "$n": 1, "$far": 1, "2": 2}],
        ["run", {"$to": "flag", "$n": 1, "$far": 1, "2": 2}],
    ]


@pytest.mark.parametrize(
    ("test", "value", "holds"),
    [
        ("s", 2, True),
        ("s", "", False),
        ("s true", 2, False),
        ("s 1", True, True),
        ('s "1" !=', 1, True),
        ("s nil !=", 0, True),
        ("s nil <=", None, True),
        ("s 75 <", 74.5, True),
        ('s "b" >', "B", False),
        ("s 1 >=", float("nan"), False),
        ("or (Fail) (s)", True, True),
        ("not (and (Succeed) (s))", True, False),
    ],
)
def test_conditions(test, value, holds):
    assert play(plan("", f"d (trigger (({test}))) a"), tick(s=value)) == ["+a a:R" if holds else "idle"]


def test_ordering_a_string_against_a_number_is_an_error_with_a_place():
    (outcome,) = outcomes(plan("", "d (trigger ((s 5 <))) a"), tick(s="x"), tick())
    assert outcome.end == "error"
    assert outcome.message.startswith('<plan>:1:35: (s 5 <) cannot be decided, because s is "x"')


CLASSIC = "(C top (elements ((x (trigger (p)) urgent)) ((y k)) ((z rest)))) "
CLASSIC += "(C k (seconds 3) (goal ((there 1 =))) (elements ((x (trigger ()) a))))"


def test_a_classic_competence_persists_until_its_goal_holds():
    ticks = [tick(results="a:O"), tick(p=True), tick(p=True, there=1), tick(there=1)]
    assert play(plan(CLASSIC, "d top"), *ticks) == [
        "+a a:O -a",
        "+a a:R",
        "-a +urgent urgent:R",
        "-urgent +rest rest:R",
    ]


def test_a_classic_competence_fails_when_its_time_is_out():
    assert play(plan(CLASSIC, "d top"), tick(0), tick(2.9), tick(3), tick(4)) == [
        "+a a:R",
        "a:R",
        "-a +rest rest:R",
        "-rest +a a:R",
    ]


@pytest.mark.parametrize(("back_at", "resumed"), [(2, "b"), (9, "a")])
def test_a_classic_pattern_resumes_after_another_drive_unless_it_is_stale(back_at, resumed):
    text = plan("(AP seq (seconds 5) (a b))", ALARM, "lo seq")
    stories = play(text, tick(0, "a:O"), tick(1, alarm=True), tick(back_at))
    assert stories[2] == f"-flee +{resumed} {resumed}:R"


def test_the_trace_has_the_path_the_readings_and_the_refusals():
    definitions = "(C k (elements ((x (trigger ((hp 50 <))) heal)) ((y a)) ((z b))))"
    (outcome,) = outcomes(plan(definitions, "never a (hz 0)", ALARM, "lo k"), tick(results="a:X", hp=80))
    decision = outcome.decision
    assert decision.path == ("lo", "k", "z", "b")
    assert [(each.test, each.value, each.holds) for each in decision.readings] == [
        ("(alarm)", False, False),
        ("(hp 50 <)", 80, False),
    ]
    assert [(each.path[-1], each.reason) for each in decision.refusals] == [
        ("never", "its period has not passed"),
        ("hi", "its trigger does not hold"),
        ("x", "its trigger does not hold"),
        ("y", "failed"),
    ]
    assert "  read (hp 50 <): 80, so no\n" in str(decision)
