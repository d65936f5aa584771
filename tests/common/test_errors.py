import pickle
from pathlib import Path

import pytest

import fireteam
from fireteam.common.blame import blame
from fireteam.common.errors import InputError, Place, UserCodeError, choose


@pytest.mark.parametrize(
    ("error", "text"),
    [
        (InputError("bad"), "bad"),
        (InputError("bad", Place("a.toml")), "a.toml: bad"),
        (InputError("bad", Place("a.toml", 3, 7), "Mend it"), "a.toml:3:7: bad. Mend it"),
        (UserCodeError("bot failed", "Traceback"), "bot failed"),
    ],
)
def test_an_error_reads_the_same_after_crossing_to_another_process(error, text):
    copy = pickle.loads(pickle.dumps(error))
    assert (str(error), str(copy), vars(copy)) == (text, text, vars(error))


def test_a_name_is_chosen_whatever_its_case_and_an_exact_match_wins():
    assert choose("team", " STOCK ", ["posh", "stock"]) == "stock"
    assert choose("team", "Ace", ["ace", "Ace"]) == "Ace"


@pytest.mark.parametrize(("name", "hint"), [("stok", "Did you mean 'stock'? "), ("zzz", "")])
def test_an_unknown_name_lists_the_choices_and_the_nearest(name, hint):
    with pytest.raises(InputError) as caught:
        choose("team", name, ["posh", "stock"])
    assert str(caught.value) == f"unknown team {name!r}. {hint}Choose from: posh, stock"


def test_blame_shows_the_users_frames_and_not_those_that_led_there():
    def users_names():
        yield str(1 / 0)

    with pytest.raises(ZeroDivisionError) as caught:
        choose("team", "a", users_names())
    report = blame("red 1", caught.value.with_traceback(caught.tb.tb_next))
    assert str(report) == "red 1: ZeroDivisionError: division by zero"
    assert "users_names" in report.user_traceback
    assert "in choose" not in report.user_traceback


def test_a_folder_whose_name_begins_as_the_packages_does_is_the_users():
    names = {}
    exec(compile("def think(): fail()", f"{Path(fireteam.__file__).parent}_bots/mine.py", "exec"), names)
    names["fail"] = lambda: 1 / 0
    with pytest.raises(ZeroDivisionError) as caught:
        names["think"]()
    assert "in think" in blame("red 1", caught.value.with_traceback(caught.tb.tb_next)).user_traceback
