"""Answers to commands, and what only people or vehicles cause."""

from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol.values import Id, Message


class PONG(Message):
    time: float | None = None


class SPTH(Message):
    """A path starts, in answer to GETPATH."""

    message_id: str | None = None


class IPTH(Message):
    route_id: Id | None = None
    location: Vec | None = None


class EPTH(Message): ...


class RCH(Message):
    id: str | None = None
    reachable: bool | None = None
    from_: Vec | None = None
    to: Vec | None = None


class TRC(Message):
    """`result` is true if the trace is blocked."""

    id: str | None = None
    from_: Vec | None = None
    to: Vec | None = None
    result: bool | None = None
    hit_normal: Vec | None = None
    hit_location: Vec | None = None
    hit_id: Id | None = None


class FTR(Message):
    """`result` is true if the trace is blocked."""

    id: str | None = None
    from_: Vec | None = None
    to: Vec | None = None
    result: bool | None = None


class TEAMCHANGE(Message):
    id: Id | None = None
    success: bool | None = None
    desired_team: int | None = None


class THROWN(Message):
    id: Id | None = None


class RECSTART(Message): ...


class RECEND(Message): ...


class DOK(Message):
    id: str | None = None


class DFAIL(Message):
    id: str | None = None


class PLI(Message):
    id: Id | None = None
    dialog_id: str | None = None
    key: int | None = None


class KEYEVENT(Message):
    player_id: Id | None = None
    player_name: str | None = None
    view_target: Id | None = None
    action: str | None = None
    key: str | None = None


class SEL(Message):
    player_id: Id | None = None
    player_name: str | None = None
    object_id: Id | None = None
    object_location: Vec | None = None
    object_hit_location: Vec | None = None


class ENTERED(Message):
    id: Id | None = None
    type: str | None = None
    location: Vec | None = None


class LOCKED(Message):
    id: Id | None = None
    type: str | None = None
    location: Vec | None = None


class USED(Message):
    success: bool | None = None
    reason: str | None = None


class SOAKED(Message):
    problem: str | None = None
