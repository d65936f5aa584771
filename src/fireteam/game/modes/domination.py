"""UT99's Domination."""

from fireteam.game.modes.mode import SOON, GameMode, Participant
from fireteam.game.percept import Point
from fireteam.game.sides import SIDES


class PointMode(GameMode):
    """Touch a point to own it. What owning brings is left to a subclass."""

    objectives = "points"
    default_map = "depot"
    resting = False  # whether the points are out of play

    def on_start(self) -> None:
        self.taken_at: dict[str, float] = {}  # game time
        self._places = self.points_in_play(self.level)
        for name in self._places:
            self.hand_to(name, None)

    @property
    def owners(self) -> list[str | None]:
        return [point.owner for point in self.host.points.values()]

    def take(self, name: str, player: Participant) -> None:
        self.hand_to(name, player.side)
        self.host.scoreboard.point_taken(self.host.now, name, player.side, player.id)

    def hand_to(self, name: str, side: str | None) -> None:
        self.taken_at[name] = self.host.now
        self.host.set_point(Point(name, side, self._places[name], True, self.resting))


class Domination(PointMode):
    """Each point pays its owner at each whole second of the clock."""

    title = "Domination"
    usual_teams = ("htn-dynamic", "dom-improved")  # the same bots with and without a commander

    def on_start(self) -> None:
        super().on_start()
        self._paid_until = 0  # a whole second of the clock

    def on_tick(self, seconds: float) -> None:
        while self._paid_until + 1 <= self.host.now + SOON:
            self._paid_until += 1
            self._pay(self._paid_until)

    def on_touch(self, player: Participant, name: str) -> None:
        if self.host.points[name].owner != player.side:
            self.on_tick(0.0)  # the old owner's dues
            self.take(name, player)

    def _pay(self, second: int) -> None:
        host, owners, taken_by = self.host, self.owners, second - self.rules.point_delay + SOON
        paid = [point.owner for name, point in host.points.items() if self.taken_at[name] <= taken_by]
        # Should both sides be due to reach the limit, the one that holds more gets there first, and wins.
        for side in sorted(SIDES, key=owners.count, reverse=True):
            before = host.scoreboard.scores[side]
            self.score(side, paid.count(side) * self.rules.point_rate)
            reached = before < self.settings.score_limit <= host.scoreboard.scores[side]
            if reached and owners.count("red") != owners.count("blue"):
                return
