import pytest

from fireteam import htn

GOOD = """(defdomain d (
(:operator (!go ?bot ?to) () () ((busy ?bot)))
(:operator (!!note ?fact) () () (?fact))
(:- (free ?bot) ((bot ?bot) (not (busy ?bot))))
(:method (play) ((free ?bot) (owner ?point them) (not (taken ?point)) (call < 1 2))
  ((!go ?bot ?point) (!!note (taken ?point))))))"""
HOST = {"predicates": {"bot": 1, "owner": 2}, "operators": {"go": 2}, "tasks": [("play",)]}


def findings(text, **host):
    return list(map(str, htn.check_domain(htn.parse_domain(text, "d"), **host)))


def test_a_good_domain_has_no_findings():
    assert findings(GOOD, **HOST) == findings(GOOD) == []


@pytest.mark.parametrize(
    ("right", "wrong", "finding"),
    [
        ("(owner ?p", "(ownr ?p", "d:5:30: error: unknown predicate 'ownr'. Did you mean 'owner'?"),
        (
            "?point them)",
            "?point)",
            "d:5:30: error: the predicate 'owner' has 2 arguments elsewhere, but 1 here",
        ),
        (
            "((!go ?bot ?point)",
            "((!goo ?bot ?point)",
            "d:6:4: error: unknown task '!goo'. Did you mean '!go'?",
        ),
        (
            "((!go ?bot ?point)",
            "((!go ?bot)",
            "d:6:4: error: the task '!go' is given 1 argument, but takes 2",
        ),
        ("call < 1 2", "call less 1 2", "d:5:71: error: unknown function 'less'"),
        ("call < 1 2", "call abs 1 2", "d:5:71: error: 'abs' cannot take 2 arguments"),
        ("call < 1 2", "call < 1 ?n", "d:5:71: warning: nothing here gives ?n a value"),
        (
            "!go ?bot ?point",
            "!go ?bot ?pont",
            "warning: nothing here gives ?pont a value. Did you mean '?point'?",
        ),
        ("!!note", "!note", "d:3:1: error: the host cannot carry out '!note'"),
        ("!go ?bot", "!go 1 ?bot", "d:2:1: error: the host's '!go' takes 2 arguments, not 3"),
        ("(play)", "(plays)", "error: unknown task 'play'. Did you mean 'plays'?"),
        ("(play)", "(play) () ()", "warning: this branch is never used"),
    ],
)
def test_one_slip_gives_one_finding(right, wrong, finding):
    (found,) = findings(GOOD.replace(right, wrong), **HOST)
    assert finding in found


def test_without_a_vocabulary_only_disagreeing_arities_are_suspect():
    assert findings(GOOD.replace("(owner ?p", "(ownr ?p")) == []
    assert findings(GOOD.replace("(owner ?p", "(bot ?p")) == [
        "d:5:30: warning: the predicate 'bot' has 1 argument elsewhere, but 2 here"
    ]
