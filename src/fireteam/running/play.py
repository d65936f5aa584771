"""`ft.play`: one match from a script."""

import logging
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from fireteam.common.arguments import checked
from fireteam.common.errors import InputError
from fireteam.loading.lineup import TeamSource
from fireteam.match.match import Match
from fireteam.match.result import MatchResult


@checked
def play(
    red: TeamSource | None = None,
    blue: TeamSource | None = None,
    *,
    also: Sequence[TeamSource] = (),
    variables: Mapping[str, object] | None = None,
    on_tick: Callable[[float, Mapping[str, int]], object] | None = None,
    trace: str | os.PathLike[str] | None = None,
    record: str | os.PathLike[str] | None = None,
    decisions: bool = False,
    account: bool = False,
    **settings: Any,
) -> MatchResult:
    """Play one match. Keywords are its settings: `map`, `seed`, `minutes`, `size`, `skill` and the rest.

    The teams not given are `posh` and `stock`; in Domination `htn-dynamic` and `dom-improved`; else `stock`.
    `also` names further players, who make a deathmatch a free-for-all.
    `variables` sets plan variables, as in {"red.radio": False}. `on_tick` gets the game time and the score.
    `trace` is a file for the commanders' plans.
    `record` is a file for a recording, to which `decisions` adds traces, beliefs and weapon scores.
    `account` keeps what `side_by_side` needs to say why a team lost.
    """
    with Match(red, blue, settings, variables, also) as match, match.tracing(trace):
        log_warnings(match)
        if account:
            match.keep_accounts()
        return play_out(match, on_tick, record, decisions)


def log_warnings(match: Match) -> None:
    """The result has them too, but a script seldom looks there."""
    for warning in match.warnings:
        logging.getLogger("fireteam").warning("Warning: %s", warning)


def play_out(
    match: Match,
    on_tick: Callable[[float, Mapping[str, int]], object] | None,
    record: str | os.PathLike[str] | None,
    decisions: bool,
) -> MatchResult:
    if record is None:
        if decisions:
            raise InputError("decisions are kept only in a recording", cure="Name a file to record to")
        return match.play(on_tick)
    from fireteam.recording.recorder import Recorder  # only now, since most matches go unrecorded

    with Recorder(match, record, decisions=decisions) as recorder:
        recorder.result = match.play(on_tick)
        return recorder.result
