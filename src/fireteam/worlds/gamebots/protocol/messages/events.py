"""What a server says between batches, unasked."""

from msgspec import field

from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol.values import Id, Message, Rotator


class SPW(Message):
    """The bot has spawned."""


class DIE(Message):
    """The bot has died."""

    killer: Id | None = None
    damage_type: str | None = None
    death_string: str | None = None
    flaming: bool | None = None
    caused_by_world: bool | None = None
    direct_damage: bool | None = None
    bullet_hit: bool | None = None
    vehicle_hit: bool | None = None


class KIL(Message):
    """Another player has died."""

    id: Id | None = None
    killer: Id | None = None
    killed_pawn: str | None = None
    damage_type: str | None = None
    death_string: str | None = None
    flaming: bool | None = None
    caused_by_world: bool | None = None
    direct_damage: bool | None = None
    bullet_hit: bool | None = None
    vehicle_hit: bool | None = None


class DAM(Message):
    """The bot was hurt."""

    damage: int | None = None
    damage_type: str | None = None
    flaming: bool | None = None
    caused_by_world: bool | None = None
    direct_damage: bool | None = None
    bullet_hit: bool | None = None
    vehicle_hit: bool | None = None
    instigator: Id | None = None


class HIT(Message):
    """The bot hurt a player."""

    id: Id | None = None
    damage: int | None = None
    damage_type: str | None = None
    weapon_name: str | None = None
    flaming: bool | None = None
    direct_damage: bool | None = None
    bullet_hit: bool | None = None
    vehicle_hit: bool | None = None


class AIN(Message):
    """A new kind of weapon or ammunition is in the inventory."""

    id: Id | None = None
    type: str | None = None
    pickup_type: str | None = None


class LIN(Message):
    """It has left the inventory."""

    id: Id | None = None


class IPK(Message):
    """The bot picked something up. Its starting weapons count."""

    id: Id | None = None
    inventory_id: Id | None = None
    location: Vec | None = None
    amount: int | None = None
    amount_sec: int | None = None
    type: str | None = None
    dropped: bool | None = None


class WUP(Message):
    """The ammunition of a weapon that is lowered."""

    id: Id | None = None
    primary_ammo: int | None = None
    secondary_ammo: int | None = None
    inventory_type: str | None = None


class CWP(Message):
    """The weapon now held."""

    id: Id | None = None
    primary_ammo: int | None = None
    secondary_ammo: int | None = None
    type: str | None = None


class WAL(Message):
    """The bot hit a wall."""

    id: str | None = None
    normal: Vec | None = None
    location: Vec | None = None


class BMP(Message):
    """The bot hit an actor."""

    id: Id | None = None
    location: Vec | None = None


class TCH(Message):
    """The bot touched an actor."""

    id: Id | None = None
    location: Vec | None = None
    rotation: Rotator | None = None


class TRG(Message):
    actor: str | None = None
    event_instigator: Id | None = None


class FAL(Message):
    """The bot is at a ledge."""

    fell: bool | None = None
    location: Vec | None = None


class LAND(Message):
    hit_normal: Vec | None = None


class VCH(Message):
    """The bot entered another physics volume."""

    id: str | None = None
    zone_velocity: Vec | None = None
    zone_gravity: Vec | None = None
    ground_friction: float | None = None
    fluid_friction: float | None = None
    terminal_velocity: float | None = None
    water_volume: bool | None = None
    pain_causing: bool | None = None
    destructive: bool | None = None
    damage_per_sec: float | None = None
    damage_type: str | None = None
    no_inventory: bool | None = None
    move_projectiles: bool | None = None
    neutral_zone: bool | None = None


class ZCB(Message):
    """The bot entered another zone."""

    id: str | None = None


class VMS(Message):
    """Chat to all."""

    id: Id | None = None
    name: str | None = None
    control_server: bool | None = None
    text: str | None = None


class VMT(Message):
    """Chat to the team, or in private."""

    id: Id | None = None
    name: str | None = None
    control_server: bool | None = None
    text: str | None = None


class CTRLMSG(Message):
    type: str | None = None
    ps1: str | None = field(default=None, name="PS1")
    ps2: str | None = field(default=None, name="PS2")
    ps3: str | None = field(default=None, name="PS3")
    pi1: int | None = field(default=None, name="PI1")
    pi2: int | None = field(default=None, name="PI2")
    pi3: int | None = field(default=None, name="PI3")
    pf1: float | None = field(default=None, name="PF1")
    pf2: float | None = field(default=None, name="PF2")
    pf3: float | None = field(default=None, name="PF3")
    pb1: bool | None = field(default=None, name="PB1")
    pb2: bool | None = field(default=None, name="PB2")
    pb3: bool | None = field(default=None, name="PB3")


class JOIN(Message):
    id: Id | None = None
    name: str | None = None


class LEFT(Message):
    id: Id | None = None
    name: str | None = None


class PAUSED(Message): ...


class RESUMED(Message): ...


class GAMERESTART(Message):
    started: bool | None = None
    finished: bool | None = None


class MAPCHANGE(Message):
    map_name: str | None = None


class FIN(Message):
    """The match is over, or the bot is kicked."""
