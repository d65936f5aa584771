"""Commands for a bot's body."""

from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol.values import Command, Id, Rotator


class INIT(Command):
    name: str | None = None
    team: int | None = None
    manual_spawn: bool | None = None
    auto_trace: bool | None = None
    location: Vec | None = None
    rotation: Rotator | None = None
    skin: str | None = None
    desired_skill: int | None = None
    should_lead_target: bool | None = None
    auto_pickup_off: bool | None = None
    jmx: str | None = None
    class_name: str | None = None
    desired_accuracy: float | None = None


class MOVE(Command):
    first_location: Vec | None = None
    second_location: Vec | None = None
    focus_target: Id | None = None
    focus_location: Vec | None = None


class CMOVE(Command):
    """Run straight on."""


class STOP(Command): ...


class INCH(Command): ...


class TURNTO(Command):
    target: Id | None = None
    rotation: Rotator | None = None
    location: Vec | None = None


class ROTATE(Command):
    amount: int | None = None
    axis: str | None = None


class JUMP(Command):
    double_jump: bool | None = None
    delay: float | None = None
    force: float | None = None


class DODGE(Command):
    """`direction` is relative to the facing: x ahead, y to the right."""

    direction: Vec | None = None
    focus_point: Vec | None = None
    wall: bool | None = None
    double: bool | None = None


class SETWALK(Command):
    walk: bool | None = None


class SETCROUCH(Command):
    crouch: bool | None = None


class SHOOT(Command):
    location: Vec | None = None
    target: Id | None = None
    alt: bool | None = None


class STOPSHOOT(Command): ...


class CHANGEWEAPON(Command):
    """`id` is an inventory id from AIN, or `best`."""

    id: Id | None = None


class THROW(Command): ...


class PICK(Command):
    id: Id | None = None


class GIVEINV(Command):
    target: Id | None = None
    item_id: str | None = None


class COMBO(Command):
    type: str | None = None


class CHATTR(Command):
    health: int | None = None
    adrenaline: int | None = None


class GETPATH(Command):
    id: str | None = None
    target: Id | None = None
    location: Vec | None = None


class CHECKREACH(Command):
    id: str | None = None
    target: Id | None = None
    location: Vec | None = None


class ADDRAY(Command):
    id: str | None = None
    direction: Vec | None = None
    length: int | None = None
    fast_trace: bool | None = None
    floor_correction: bool | None = None
    trace_actors: bool | None = None


class REMOVERAY(Command):
    id: str | None = None


class GETITC(Command):
    type: str | None = None


class SETNAME(Command):
    name: str | None = None


class SETSKIN(Command):
    skin: str | None = None


class ACT(Command):
    name: str | None = None


class SPEECH(Command):
    text: str | None = None


class SETROUTE(Command):
    """Draws a route on the screen. Its points are not read."""

    erase: bool | None = None


class DIALOG(Command):
    """Puts a question to a person. Its options are not read."""

    id: Id | None = None
    dialog_id: str | None = None
    text: str | None = None


class ENTER(Command):
    id: Id | None = None


class DRIVETO(Command):
    target: Id | None = None


class LEAVE(Command): ...


class USE(Command): ...


class TEST(Command): ...


class DISCONNECT(Command): ...
