"""`ft.side_by_side`: two teams' accounts as a table, with the differences that may explain the result."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from fireteam.common.arguments import checked
from fireteam.common.errors import InputError
from fireteam.game.settings import other_side
from fireteam.lab.text_table import in_columns
from fireteam.match.account import ENDINGS, RANGES
from fireteam.match.result import MatchResult

_MOST_REASONS = 4
_CLEAR = 2.0  # standard deviations by which two counts must differ, if they were independent
_LONGER = 0.2  # of the match, in owning a point
_FASTER = 1.05  # times the other team's speed

_Sums = defaultdict[str, Any]  # a Counter of amounts, by topic


class Figure(NamedTuple):
    """One line of the table."""

    topic: str
    name: str
    texts: tuple[str, str]  # for the first team and the second


class SideBySide:
    """Where two teams differed, over one match or many. It prints as a table of means for one match."""

    def __init__(self, teams: tuple[str, str]) -> None:
        self.teams = teams
        self.matches = 0
        self._sums: tuple[_Sums, _Sums] = defaultdict(Counter), defaultdict(Counter)
        self._wins, self._seconds = [0, 0], 0.0

    def add(self, result: MatchResult, side: str) -> None:
        """Count one more match, in which the first team had this side."""
        if not result.accounts:
            raise InputError("no account was kept of the match", cure="Play it with account=True")
        self.matches, self._seconds = self.matches + 1, self._seconds + result.game_seconds
        for at, each in enumerate((side, other_side(side))):
            self._wins[at] += result.winner == each
            self._sums[at]["score"][""] += result.score[each]
            for topic, amounts in result.accounts[each].items():
                self._sums[at][topic].update(amounts)

    @property
    def figures(self) -> list[Figure]:
        """Those for which either team has anything to show."""
        return [figure for figure in self._figures() if set(figure.texts) - {"0", "0.0", "-", "0%"}]

    @property
    def reasons(self) -> list[str]:
        """The clearest ways in which the losing team did worse. They need not be the causes."""
        standing = [(wins, sums["score"][""]) for wins, sums in zip(self._wins, self._sums, strict=True)]
        if standing[0] == standing[1]:
            return []
        loser = standing.index(min(standing))
        found = sorted(self._shortfalls(self._sums[loser], self._sums[1 - loser]), reverse=True)
        return [f"{self.teams[loser]} {text}." for size, text in found[:_MOST_REASONS] if size >= _CLEAR]

    def as_dict(self) -> dict[str, Any]:
        """As `--account --json` prints it. The sums are over all the matches."""
        sums = [{topic: dict(each) for topic, each in sums.items() if each} for sums in self._sums]
        return {"teams": list(self.teams), "matches": self.matches, "sums": sums, "reasons": self.reasons}

    def __str__(self) -> str:
        rows, topic = [["Means for one match" * (self.matches > 1), *self.teams]], ""
        for each in self.figures:
            rows += [[each.topic, "", ""]] * (each.topic != topic)
            rows.append([f"  {each.name}", *each.texts])
            topic = each.topic
        return "\n".join([in_columns(rows), *[""] * bool(self.reasons), *self.reasons])

    def _figures(self) -> Iterator[Figure]:
        def names(*topics: str) -> list[str]:
            totals = sum((sums[topic] for sums in self._sums for topic in topics), Counter[str]())
            return [name for name, _ in totals.most_common()]

        def line(title: str, label: str, text_of: Callable[..., str]) -> Figure:
            return Figure(title, label, (text_of(self._sums[0]), text_of(self._sums[1])))

        def counted(title: str, label: str, topic: str, name: str) -> Figure:
            return line(title, label, lambda sums: self._mean(sums[topic][name]))

        yield counted("Result", "score", "score", "")
        yield line("Flag runs", "begun", lambda sums: self._mean(sums["runs"].total()))
        yield from (counted("Flag runs", ending, "runs", ending) for ending in ENDINGS)
        yield line(
            "Flag runs", "seconds in one", lambda it: _ratio(it["seconds"]["runs"], it["runs"].total())
        )
        for cause in names("runs ended by")[:3]:
            yield counted("Flag runs", f"ended by {cause}", "runs ended by", cause)
        for point in sorted(names("held")):
            yield line("Time owning each point", point, lambda sums, at=point: self._share(sums["held"][at]))
        yield from (counted("Frags by range", name, "won at", name) for name in RANGES)
        for weapon in names("won with", "lost with"):
            yield line(
                "Frags with a weapon : deaths holding it", weapon, lambda it, at=weapon: self._duels(it, at)
            )
        yield counted("Deaths", "by no enemy", "deaths", "own")
        for name in names("taken"):
            yield counted("Power-ups and armour", f"{name} taken", "taken", name)
        for name in names("boosted"):
            yield counted("Power-ups and armour", f"seconds with {name}", "boosted", name)
        for state, label in (("alive", "of all bots"), ("carrying", "with the flag")):
            yield line("Speed in units a second", label, lambda sums, at=state: _ratio(_speed(sums, at), 1))

    def _shortfalls(self, ours: _Sums, theirs: _Sums) -> Iterator[tuple[float, str]]:
        """Each with how clear it is."""

        def fewer(what: str, own: float, other: float) -> tuple[float, str]:
            text = f"{what}: {self._mean(own)} against {self._mean(other)}{' a match' * (self.matches > 1)}"
            return (other - own) / math.sqrt(own + other or 1), text

        runs, their_runs = ours["runs"].total(), theirs["runs"].total()
        yield fewer("took the flag less often", runs, their_runs)
        if runs and their_runs:
            own, other = ours["runs"]["captured"] / runs, theirs["runs"]["captured"] / their_runs
            both = (own * runs + other * their_runs) / (runs + their_runs)
            spread = math.sqrt(both * (1 - both) * (1 / runs + 1 / their_runs)) or 1
            usual = max(ENDINGS[1:4], key=ours["runs"].__getitem__)
            text = f"brought home fewer of its flag runs: {own:.0%} against {other:.0%}"
            yield (
                (other - own) / spread,
                text + f". Its carriers were most often {usual}" * bool(ours["runs"][usual]),
            )
        for name in RANGES:
            yield fewer(f"won fewer fights at {name} range", ours["won at"][name], theirs["won at"][name])
        for name, count in theirs["taken"].items():
            yield fewer(f"took {name} less often", ours["taken"][name], count)
        for name, seconds in theirs["held"].items():
            if (gap := (seconds - ours["held"][name]) / (self._seconds or 1)) > 0:
                shares = f"{self._share(ours['held'][name])} against {self._share(seconds)}"
                yield _CLEAR * gap / _LONGER, f"owned {name} for less time: {shares}"
        if (speed := _speed(ours, "alive")) and (other := _speed(theirs, "alive")) > speed * _FASTER:
            yield (
                _CLEAR * (other / speed - 1) / (_FASTER - 1),
                f"was slower: {speed:.0f} against {other:.0f} units a second",
            )

    def _mean(self, total: float) -> str:
        return f"{total / self.matches:.{int(self.matches > 1)}f}"

    def _share(self, seconds: float) -> str:
        return f"{seconds / (self._seconds or 1):.0%}"

    def _duels(self, sums: _Sums, weapon: str) -> str:
        return f"{self._mean(sums['won with'][weapon])} : {self._mean(sums['lost with'][weapon])}"


@checked
def side_by_side(result: MatchResult) -> SideBySide:
    """Red's and blue's accounts of a match that was played with `account=True`."""
    table = SideBySide((f"{result.teams['red']} (red)", f"{result.teams['blue']} (blue)"))
    table.add(result, "red")
    return table


def _speed(sums: _Sums, state: str) -> float:
    return float(sums["distance"][state] / (sums["seconds"][state] or 1))


def _ratio(part: float, whole: float) -> str:
    return f"{part / whole:.0f}" if part and whole else "-"
