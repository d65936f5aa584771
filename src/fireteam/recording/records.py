"""What a recording says as time goes on. Times are game seconds, and players go by their ids.

These are the file's own structs, stored as arrays: a new field goes last, with a default.
"""

from typing import Annotated, Any

from msgspec import Meta, Struct

from fireteam.recording.head import Measure, Number, Seat, Xyz

Value = bool | int | float | str | None
Path = tuple[str, ...]  # names from a plan's drive down


class Row(Struct, array_like=True, gc=False):
    pass


class Timed(Row):
    time: Number


# The truth, a frame a tick.


class Body(Row):
    id: int
    position: Xyz
    velocity: Xyz
    yaw: Number  # radians, from +x towards +y
    health: int
    armor: int
    adrenaline: int
    weapon: str
    firing: bool
    has_flag: bool
    on_ground: bool
    combo: str | None
    powered: bool


class Missile(Row):
    id: int
    owner: int | None
    weapon: str
    secondary: bool
    position: Xyz
    velocity: Xyz


class LooseItem(Row):
    id: int
    type: str
    position: Xyz


class Flag(Row):
    side: str
    state: str  # "home", "taken" or "dropped"
    position: Xyz | None
    holder: int | None


class Point(Row):
    name: str
    owner: str | None
    position: Xyz | None
    resting: bool


class Marker(Row):
    name: str
    kind: str  # "zone", "target" or "marker"
    position: Xyz
    radius: Number
    side: str | None
    label: str
    progress: float | None  # from 0 to 1
    player: int | None  # whom it follows


class Frame(Timed):
    players: list[Body]  # the living
    missiles: list[Missile]
    empty_spots: list[int]
    loose_items: list[LooseItem]
    flags: list[Flag]
    points: list[Point]
    scores: dict[str, int]
    markers: list[Marker] = []  # the mode's
    player_scores: list[int] = []  # by id; empty while all are 0
    lifts: list[int] = []  # heights above their rest, in the level's order; empty if unknown
    pitches: dict[int, float] = {}  # radians upward, by id, of those who do not look level


class Roster(Timed):
    """It replaces the head's, in a world that people join."""

    seats: list[Seat]


# Events, whose times may lie between ticks.


class Shot(Timed, tag="shot"):
    player: int
    shot: int  # counts the player's shots from 1
    weapon: str
    secondary: bool
    start: Xyz
    end: Xyz | None  # of an instant shot


class Damage(Timed, tag="damage"):
    victim: int
    attacker: int | None
    shot: int | None
    cause: str
    damage: float  # before armour


class Kill(Timed, tag="kill"):
    victim: int
    killer: int | None
    cause: str
    position: Xyz | None


class Pickup(Timed, tag="pickup"):
    player: int
    item: str  # its type
    spot: int | None


class FlagEvent(Timed, tag="flag"):
    side: str  # whose flag
    change: str  # "taken", "dropped", "returned" or "captured"
    player: int | None


class PointEvent(Timed, tag="point"):
    point: str
    side: str
    player: int | None


Event = Shot | Damage | Kill | Pickup | FlagEvent | PointEvent
Mark = Kill | FlagEvent | PointEvent  # the few that belong on a timeline


# What the mode told. Each has a stream of its own, which an earlier release passes over.


class Announcement(Timed, tag="announcement"):
    text: str


class Published(Timed):
    """A new value, and all who were told it."""

    players: list[int]
    name: str
    value: Any


# What teams' own bots said, meant and knew.


class Message(Timed):
    player: int
    to: int | None  # None for the whole team
    kind: str  # "user", or the platform's "item", "point", "role" or "order"
    text: str


class Printed(Timed):
    player: int
    text: str  # one line


class Mind(Timed):
    """A living bot, after it has decided. It holds tuples, which spare the garbage collector."""

    player: int
    role: str
    paths: tuple[Path, ...]  # to each plan's running action; empty for a plan that did nothing
    destination: Xyz | None
    route: tuple[Xyz, ...]  # the corners that lie ahead
    target: int | None  # the player that it shoots at
    orders: tuple[str, ...]  # given on this tick
    standing: tuple[str, ...]  # the orders to shoot and to face that hold
    tasks: tuple[str, ...]  # from its commander; the first is under way
    reports: tuple[str, ...]  # routine ones sent on this tick: "position", "enemies", "flag"
    weapons: tuple[str, ...]
    ammo: dict[str, int]


class PlanText(Row):
    name: str  # its file, from the folder in which the match was played if it lay under that
    text: str
    variables: dict[str, Value]  # as in force


class Plans(Timed):
    """What these bots run from this time on, the highest priority first."""

    players: list[int]
    plans: list[PlanText]


class Task(Row):
    """A node of a decomposition tree. Each comes before its subtasks."""

    task: str
    depth: int
    parent: int | None  # its index in the tree
    branch: str  # of the method
    step: int | None  # an operator's place in the plan, from 0


class Replan(Timed):
    side: str
    name: str
    reason: str
    facts: list[str]
    task: str
    trouble: str  # why there is no plan
    tree: list[Task]


class Contact(Row):
    id: int
    position: Xyz
    known_at: float
    visible: bool


class Beliefs(Timed):
    player: int
    contacts: list[Contact]  # those recent enough to act on
    flags: list[Flag]
    points: list[Point]
    items: list[tuple[int, float]]  # spots believed empty, with the time at which each should be back
    weapon_scores: list[tuple[str, bool, float]]  # weapon, second mode, score


class Step(Row):
    """One thing that a plan did. Lines and columns count from 1, in the plan's text at that time."""

    kind: str  # "read", "refused" or "ran"
    path: Path
    line: int
    column: int
    text: str  # the test as written, the reason, or the action with its arguments
    outcome: str  # "yes" or "no"; nothing; or the action's result, such as "running"


class Trace(Timed):
    """All that one plan of one bot did in one tick."""

    player: int
    plan: int  # its index in `Plans.plans`
    end: str  # "yield", "idle", "goal" or "livelock"
    steps: list[Step]
    values: list[Value]  # one a step: what a sense gave, else None


# What bots' Python code did.

DRAWING_SECONDS = 2.0  # the longest that one record shows a drawing; one that lasts is written again


class Line(Struct, frozen=True, array_like=True, gc=False):
    file: str  # without its folder
    number: int
    function: str
    text: str


Way = Annotated[tuple[Line, ...], Meta(min_length=1)]


class Call(Row):
    way: Way  # the lines that led to it, the outermost first
    kind: str  # "order" or "question"; a note's "reason" or "value"; or the "fault" of a drawing
    text: str  # with its arguments
    result: Value
    refusal: str = ""  # of a `go_to`


class Legs(Row):
    state: str  # "idle", "going", "arrived", "gave up", "stopped" or "steering"
    since: float
    goal: str  # as `go_to` was given it
    place: Xyz | None


class Taboo(Row):
    kind: str  # "place", "link" or "item", which the platform has given up; or the author's "own"
    text: str
    places: list[Xyz]
    until: float | None  # None for ever


class Calls(Timed):
    """All that one bot's code called in one tick, and how its legs stand afterwards."""

    player: int
    calls: list[Call]
    omitted: int  # for being past a limit
    legs: Legs
    taboos: list[Taboo]


class Navigation(Timed):
    player: int
    event: str  # "arrived", "refused", "stuck" or "gave up"
    goal: str
    detail: str
    place: Xyz | None  # of the goal; for an alarm, of the bot


class Drawing(Timed):
    player: int
    until: float  # it shows on its own tick, and on those before this time
    kind: str  # "point", "line" or "heat"
    places: list[Xyz]
    values: list[float]  # of heat, one a place
    label: str
    color: Annotated[str, Meta(pattern=r"^#[0-9a-f]{6}\Z")]
    radius: Measure

    def __post_init__(self) -> None:
        if len(self.values) != len(self.places) * (self.kind == "heat"):
            raise ValueError("heat has a value for each place")
