"""The papers' figures, as we typed them, against the papers."""

import re

import pytest

from fireteam.studies import domination
from fireteam.studies.ctf import thesis_scores as ctf_thesis


def test_the_ctf_scores_are_those_of_the_thesiss_tables(shared):
    text = (shared / "papers" / "yaposh-ctf-thesis.txt").read_text(encoding="utf-8")
    lines = re.findall(r"(?m)^\s*(?:Red|Blue)? *(\d+) : (\d+) (\d+) : (\d+) (\d+) : (\d+)\s*$", text)
    tables = [
        ctf_thesis.MATCHES.where(opponent=opponent, map=map)
        for opponent in ctf_thesis.OPPONENTS
        for map in ctf_thesis.MAPS
    ]
    ours = [
        tuple(str(score) for game in line.games for score in (game.scored, game.conceded))
        for table in [*tables, ctf_thesis.LONG_MATCHES]
        for side in ("red", "blue")
        for line in table.where(side=side).by(lambda game: game.seed).values()
    ]
    assert (len(lines), ours) == (38, lines)


def test_the_domination_scores_are_those_of_hoangs_tables(shared):
    text = (shared / "papers" / "htn-domination-thesis.txt").read_text(encoding="utf-8")
    lines = re.findall(r"(?m)^\d+\t(\d+)\t(\d+)\t(\d+)\t(\d+)\s*$", text)
    ours = [
        tuple(str(score) for game in line.games for score in (game.scored, game.conceded))
        for line in domination.THESIS.by(lambda game: game.seed).values()
    ]
    assert (len(lines), ours) == (15, lines)


def test_hoangs_averages_follow_from_his_games():
    first, second = domination.THESIS.by(lambda game: game.side).values()
    assert [*first.score, *second.score] == pytest.approx([99.6, 73.4, 99.93333333, 74.6])
