"""What a person's page is told after each step. `studio/static/play/types.js` has the same shapes."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from fireteam.game.events import Damaged, Hit, PickedUp
from fireteam.game.percept import Self
from fireteam.game.rules import Rules
from fireteam.game.scoreboard import Tally
from fireteam.geometry.vec import Vec
from fireteam.recording.capture.frames import events_of, frame_of
from fireteam.recording.capture.mode import announcements_of
from fireteam.recording.capture.plain import as_text, xyz
from fireteam.recording.head import Xyz
from fireteam.recording.records import Announcement, Event, Frame
from fireteam.running.live.person_radio import Reports
from fireteam.worlds.arena.person_senses import PersonView

_MAX_PLACES, _MAX_NOTES = 64, 6  # of what a mode has published


class Kit(Struct):
    """Of a living person."""

    ammo: dict[str, list[int | None]]  # for each mode of each weapon owned; None where it takes none
    next_weapon: str
    charge: float  # from 0 to 1
    combos: list[str]  # that can be started now
    powerup_seconds: float


class Sight(Struct, tag="sight"):
    frame: Frame  # as in a recording, with only what the person knows
    turned: int
    kit: Kit | None
    events: list[Event | Announcement]
    hits: list[tuple[int, int]]  # victim and damage
    wounds: list[tuple[int, float | None]]  # damage, and the yaw towards where it came from
    pickups: list[str]
    burst: Sequence[int]
    heard: dict[int, Xyz]  # by player
    reports: Reports | None  # once a tick
    tallies: list[tuple[int, int, int]]  # by player: frags, deaths, and flags captured or points taken
    places: list[tuple[str, Xyz]]
    notes: list[str]


def sight_of(view: PersonView, rules: Rules, tallies: Sequence[Tally], reports: Reports | None) -> Sight:
    known, percept, events = view.known, view.percept, view.events
    (published,) = known.published
    return Sight(
        frame=frame_of(known),
        turned=view.turned,
        kit=_kit(percept.me, view, rules) if percept else None,
        events=[*events_of(known), *announcements_of(known)],
        hits=[(it.victim, it.amount) for it in events if type(it) is Hit],
        wounds=[(it.amount, it.direction and it.direction.yaw) for it in events if type(it) is Damaged],
        pickups=[it.type for it in events if type(it) is PickedUp],
        burst=view.burst,
        heard={it.player: xyz(it.position) for it in percept.sounds if it.player is not None}
        if percept
        else {},
        reports=reports,
        tallies=[(it.frags, it.deaths, it.flags_captured + it.points_taken) for it in tallies],
        places=list(_places(published))[:_MAX_PLACES],
        notes=[as_text(f"{name}: {it}") for name, it in published.items() if type(it) is str][:_MAX_NOTES],
    )


def _kit(me: Self, view: PersonView, rules: Rules) -> Kit:
    ammo = {
        name: [me.ammo[mode.ammo] if mode.ammo_cost else None for mode in rules.weapons[name].modes]
        for name in me.weapons
    }
    is_ready = me.adrenaline >= rules.max_adrenaline and not me.combo
    return Kit(ammo, view.next_weapon, view.charge, list(rules.combos) * is_ready, me.powerup_seconds)


def _places(published: Mapping[str, object]) -> Iterator[tuple[str, Xyz]]:
    for name, value in published.items():
        if isinstance(value, Vec):
            yield as_text(name), xyz(value)
        elif isinstance(value, Mapping):
            yield from ((as_text(f"{name}: {key}"), xyz(it)) for key, it in value.items() if type(it) is Vec)
        elif isinstance(value, tuple):
            yield from ((as_text(name), xyz(it)) for it in value if type(it) is Vec)
