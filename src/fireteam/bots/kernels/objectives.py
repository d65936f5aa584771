"""What a bot believes about the flags, and about the points of Domination."""

from fireteam.bots.kernels.state import NEVER, FlagBeliefRecord, MindRecord
from fireteam.common.kernel import routine
from fireteam.common.refs import record_at
from fireteam.game.flat.records import TAKEN, FlagRecord, PerceptRecord
from fireteam.geometry.triples import length, load, store, sub
from fireteam.physics.state import NOTHING

_TRAIL_SECONDS = 5.0  # for which a carrier's last known position stands for the flag's
_SEARCH_SECONDS = 0.25  # of running, within which a dropped flag that is not in view may not be there


@routine
def observe_flags(mind: MindRecord, percept: PerceptRecord) -> bool:
    """True if one is `missed`. Only a line of sight can settle that, and a server may have to be asked."""
    now, here, missed = percept.time, load(percept.me.look.position), False
    for side in range(min(mind.flag_count, percept.flag_count)):
        belief, flag = mind.flags[side], percept.flags[side]
        if flag.state != belief.state:
            belief.state, belief.since, belief.holder = flag.state, now, NOTHING
            belief.known_at = now if flag.state == TAKEN else belief.known_at  # it was taken where it lay
        belief.visible, belief.missed = flag.visible, False
        if flag.located:
            belief.located, belief.known_at = True, now
            belief.holder = belief.holder if flag.holder == NOTHING else flag.holder
            store(belief.position, load(flag.position))
        elif belief.located and flag.state == TAKEN:
            if now - belief.known_at > _TRAIL_SECONDS:
                belief.located, belief.known_at = False, NEVER
        elif belief.located and now - max(belief.known_at, belief.since) > 1.0:
            reach = _SEARCH_SECONDS * record_at(mind.tables).speed
            belief.missed = length(sub(load(belief.position), here)) < reach
            missed |= belief.missed
    return missed


@routine
def hear_of_flag(belief: FlagBeliefRecord, flag: FlagRecord, time: float) -> None:
    if flag.state == belief.state and time >= belief.known_at:
        belief.located, belief.known_at, belief.holder = flag.located, time, flag.holder
        store(belief.position, load(flag.position))


@routine
def observe_points(mind: MindRecord, percept: PerceptRecord) -> None:
    mind.point_count, mind.points_found = percept.point_count, 0
    for index in range(percept.point_count):
        belief, point = mind.points[index], percept.points[index]
        if point.owner != belief.owner:
            belief.owner, belief.since = point.owner, percept.time
        belief.visible, belief.resting = point.visible, point.resting
        if point.located and not belief.located:
            belief.located = True
            store(belief.position, load(point.position))
            mind.points_found |= 1 << index
