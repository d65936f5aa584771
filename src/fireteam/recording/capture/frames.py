"""Frames and events, from a spectator's overview."""

from collections.abc import Iterator
from math import floor

from fireteam.game.overview import Died, Drawn, Fired, FlagMoved, Hurt, Overview, PointWon, Took
from fireteam.recording import records
from fireteam.recording.capture.plain import maybe_xyz, xyz


def frame_of(overview: Overview) -> records.Frame:
    bodies = [
        records.Body(
            me.id,
            xyz(me.position),
            xyz(me.velocity),
            floor(me.yaw * 100 + 0.5) / 100,
            me.health,
            me.armor,
            me.adrenaline,
            me.weapon,
            me.firing,
            me.has_flag,
            me.on_ground,
            me.combo,
            me.powerup_seconds > 0,
        )
        for me in overview.players
    ]
    missiles = [
        records.Missile(it.id, it.owner, it.weapon, it.secondary, xyz(it.position), xyz(it.velocity))
        for it in overview.missiles
    ]
    flags, points = overview.flags.values(), overview.points.values()
    return records.Frame(
        float(overview.time),
        bodies,
        missiles,
        list(overview.empty_spots),
        [records.LooseItem(each.id, each.type, xyz(each.position)) for each in overview.loose_items],
        [records.Flag(it.side, it.state, maybe_xyz(it.position), it.holder) for it in flags],
        [records.Point(it.name, it.owner, maybe_xyz(it.position), it.resting) for it in points],
        dict(overview.scores),
        [_marker(each) for each in overview.markers],
        list(overview.player_scores),
        [round(height) for height in overview.lifts],
        {player: round(pitch, 2) for player, pitch in overview.pitches.items()},
    )


def _marker(it: Drawn) -> records.Marker:
    progress = None if it.progress is None else round(it.progress, 3)
    return records.Marker(
        it.name, it.kind, xyz(it.position), it.radius, it.side, it.label, progress, it.player
    )


def events_of(overview: Overview) -> Iterator[records.Event]:
    for it in overview.happenings:
        time = floor(it.time * 1000 + 0.5) / 1000
        if isinstance(it, Fired):
            start, end = xyz(it.start), maybe_xyz(it.end)
            yield records.Shot(time, it.player, it.shot, it.weapon, it.secondary, start, end)
        elif isinstance(it, Hurt):
            yield records.Damage(time, it.victim, it.attacker, it.shot, it.cause, round(float(it.damage), 2))
        elif isinstance(it, Died):
            yield records.Kill(time, it.victim, it.killer, it.cause, maybe_xyz(it.position))
        elif isinstance(it, Took):
            yield records.Pickup(time, it.player, it.type, it.spot)
        elif isinstance(it, FlagMoved):
            yield records.FlagEvent(time, it.side, it.change, it.player)
        elif isinstance(it, PointWon):
            yield records.PointEvent(time, it.point, it.side, it.player)
