"""`ft.play`: one match from a script."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from fireteam.lab.lineup import TeamSource
from fireteam.lab.match import Match
from fireteam.lab.result import MatchResult


def play(
    red: TeamSource | None = None,
    blue: TeamSource | None = None,
    *,
    also: Sequence[TeamSource] = (),
    variables: Mapping[str, object] | None = None,
    on_tick: Callable[[float, Mapping[str, int]], object] | None = None,
    trace: str | os.PathLike[str] | None = None,
    **settings: Any,
) -> MatchResult:
    """Play one match. Keywords are its settings: `map`, `seed`, `minutes`, `size`, `skill` and the rest.

    The teams not given are `posh` and `stock`; in Domination `htn-dynamic` and `dom-improved`; else `stock`.
    `also` names further players, who make a deathmatch a free-for-all.
    `variables` sets plan variables, as in {"red.radio": False}. `on_tick` gets the game time and the score.
    `trace` is a file for the commanders' plans.
    """
    with Match(red, blue, settings, variables, also) as match, match.tracing(trace):
        return match.play(on_tick)
