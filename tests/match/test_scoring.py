"""What an event is worth to its players."""

from fireteam.game.overview import Died
from fireteam.game.world import Seat
from fireteam.match.scoring import credits_for

ROSTER = [Seat(0, "red-1", "red", 5), Seat(1, "red-2", "red", 5), Seat(2, "blue-1", "blue", 5)]


def test_a_frag_is_of_an_enemy_even_if_that_joined_too_late_for_the_roster():
    def credits(victim):
        death = Died(time=1.0, victim=victim, killer=0, cause="minigun", position=None)
        return [(player, name) for player, name, _ in credits_for(death, ROSTER)]

    assert credits(1) == [(1, "death")]
    assert credits(2) == [(2, "death"), (0, "frag")]
    assert credits(3) == [(3, "death"), (0, "frag")]
