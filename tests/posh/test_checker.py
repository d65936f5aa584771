import pytest
from support import thesis_standins

from fireteam.posh import Registry, check_plans, parse_plan
from fireteam.posh.check.checker import check_files

REGISTRY = Registry().add_module(thesis_standins)


def causes(*texts):
    return [str(problem) for problem in check_plans([parse_plan(text) for text in texts], REGISTRY)]


def plan(definitions, call="k"):
    return f"({definitions} (DC life (drives ((d {call})))))"


def competence(*triggers, head=""):
    """Each choice calls something else."""
    calls = ["DefendBase", "FollowPlayer", "DoNothing", 'GoToBase("our")']
    choices = [f"((x{n} (trigger ({trigger})) {calls[n]}))" for n, trigger in enumerate(triggers)]
    return plan(f"(C k {head} (elements {' '.join(choices)}))")


@pytest.mark.parametrize(
    "text",
    [
        competence("(Health 30 <)", "(Health 75 <)", "Succeed"),
        competence("(Health 50 <)", "(Health 50 >=)"),
        competence("CloseToLosing", "(not CloseToLosing)"),
        competence('(CurrentRole "Roamer")', '(or (CurrentRole "Attacker") (CurrentRole "Defender"))'),
        competence("$on", "", head="vars($on=true)"),
        competence("CloseToLosing", head="(goal (CloseToWinning))"),
        plan("(C k (elements ((x DefendBase 2)) ((y FollowPlayer))))"),
        plan("(AP k (GoToBase))", 'k($team="our")'),
        plan('(parallel k (DefendBase AdrenalineCombo("berserk")))'),
    ],
)
def test_a_sound_plan_gets_no_remark(text):
    assert causes(text) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            competence("(Health 75 <)", "(Health 30 <) CloseToLosing", ""),
            "'x1' in 'k' is unreachable: 'x0' on line 1",
        ),
        (competence("", "CloseToLosing"), "'x1' in 'k' is unreachable"),
        (competence("(Health 50 <)", "(Health 50 >=)", ""), "'x2' in 'k' is unreachable: one above it"),
        (competence("(Health 30 <) (Health 50 >)", ""), "its trigger can never hold"),
        (competence("(Health 50 <)", "(Health 50 >)"), "'k' has no default choice"),
        (plan("(C k (elements ((x DefendBase 0)) ((y FollowPlayer))))"), "it has 0 tries"),
        (plan("", "DefendBase (hz 0)"), "its period never comes"),
        (plan("(AP k (DefendBase)) (AP old (GoToBase($to)))"), "'old' is never used"),
        (plan("(AP k (m n)) (AP m (DefendBase)) (AP n (DefendBase))"), "'n' is identical to 'm'"),
        (plan('(AP k vars($team="our") (GoToBase))', 'k($teem="enemy")'), "Did you mean '$team'?"),
        (
            plan("(C k (elements ((x (trigger (CloseToLosing)) DefendBase)) ((x FollowPlayer))))"),
            "'x' is already used",
        ),
        (
            plan("(C k (elements ((x (trigger (CloseToLosing)) DefendBase)) ((y DefendBase))))"),
            "is pointless",
        ),
        (
            plan("(parallel k (DefendBase FollowPlayer))"),
            "FollowPlayer needs 'legs', and yields to DefendBase",
        ),
        (plan("", 'GoToBase("OUR")'), '"OUR" is read as "our"'),
    ],
)
def test_a_suspect_plan_gets_one_warning(text, message):
    (found,) = causes(text)
    assert ": warning: " in found
    assert message in found


def test_a_choice_that_one_use_reaches_is_not_unreachable():
    choices = "((x (trigger ((Health 50 <))) DefendBase)) ((y (trigger ((Health $n <))) FollowPlayer))"
    definitions = f"(C m vars($n=0) (elements {choices} ((z DoNothing))))"
    assert causes(plan(f"{definitions} (AP k (m(10) m(90)))")) == []
    assert len(causes(plan(f"{definitions} (AP k (m(10) m(20)))"))) == 1


def test_plans_that_share_a_channel_clash():
    (found,) = causes(plan("", "DefendBase"), plan("", "FollowPlayer"))
    assert "channel clash: FollowPlayer needs 'legs'" in found


def test_errors_of_syntax_and_of_names_come_all_at_once(tmp_path):
    (tmp_path / "a.lap").write_text("""(
        (AP broken (DefendBase 12))
        (AP twice (GoToBase("mine")))
        (AP twice (broken Folow))
        (DC life (drives
            ((a (trigger ((Health < 5))) broken))
            ((b (trigger ((Helth 5 <))) twice)))))""")
    problems = check_files([tmp_path / "a.lap"], lambda: REGISTRY)
    assert [(each.place.line, each.place.column) for each in problems] == [
        (2, 32),
        (4, 9),
        (4, 27),
        (6, 35),
        (7, 28),
    ]
