"""The memory that the movement kernels work on."""

from typing import Annotated

from fireteam.common.records import Record, Xyz, record
from fireteam.physics.movement import LinkKind, Motion

STEP = 0.05  # seconds of one physics step
MAX_BODIES = 64
MAX_DEVICES = 256
MAX_LEGS = 8  # links in one move order

# Kernels compare plain numbers.
WALK, DROP, JUMP, DOUBLE_JUMP, LIFT, PAD, TELEPORT = map(int, LinkKind)
IDLE, MOVING, WAITING, ARRIVED, FAILED = map(int, Motion)
HAZARD = -1  # a device's kind is this, LIFT, PAD or TELEPORT
NOTHING = -1  # in place of an index


@record
class MovementRecord(Record):
    """`Movement`, for kernels."""

    radius: float
    half_height: float
    eye_height: float
    run_speed: float
    acceleration: float
    friction: float
    gravity: float
    terminal_speed: float
    air_control: float
    step_height: float
    floor_normal: float
    jump_speed: float
    safe_fall_speed: float
    double_jump_speed: float
    double_jump_window: float
    dodge_speed: float
    dodge_lift: float
    dodge_interval: float
    wall_dodge_reach: float


@record
class DeviceRecord(Record):
    """`Device`, for kernels, with a lift's state."""

    kind: int
    low: Xyz
    high: Xyz
    target: Xyz
    seconds: float
    wait: float
    rise: float
    yaw: float
    running: bool
    clock: float  # seconds since a lift set off
    height: float  # of a lift above its rest


@record
class Leg(Record):
    kind: int
    start: Xyz
    end: Xyz
    via: Xyz


@record
class Body(Record):
    present: bool
    position: Xyz
    velocity: Xyz
    on_ground: bool
    lift: int  # the device underfoot
    speed_scale: float
    jump_scale: float
    can_double_jump: bool
    wants_double_jump: bool  # at the top of this flight
    coasting: bool  # no steering until it lands, after a dodge or a jump pad
    launched: bool  # by a jump pad, whose landing never hurts
    dodge_wait: float  # seconds
    # What happened in the last step.
    landing_speed: float
    touched: int  # a pad or a teleporter
    doomed: bool
    # The standing move order.
    motion: int
    legs: Annotated[list[Leg], MAX_LEGS]
    leg_count: int
    leg: int
    past_via: bool
    closest: float  # the least distance so far to where it is heading
    stalled: float  # seconds since that improved
    waited: float  # seconds, for a lift or wedged between steep faces


@record
class Scene(Record):
    rules: MovementRecord
    deadly_below: float
    device_count: int
    lift_count: int  # lifts come first among the devices
    devices: Annotated[list[DeviceRecord], MAX_DEVICES]
    body_count: int
    bodies: Annotated[list[Body], MAX_BODIES]
