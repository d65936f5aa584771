"""Add to a bot's orders."""

from fireteam.bots.kernels.state import MAX_ONCE, MindRecord
from fireteam.common.kernel import kernel, routine
from fireteam.common.refs import record_at
from fireteam.game.flat.records import MAX_ORDERS, NOWHERE, OrderRecord, Target
from fireteam.geometry.triples import ZERO, load, store
from fireteam.geometry.vec import Triple
from fireteam.physics.state import NOTHING


@routine
def set_target(target: Target, kind: int, id: int, point: Triple) -> None:
    target.kind, target.id = kind, id
    store(target.point, point)


@routine
def is_target(target: Target, kind: int, id: int, point: Triple) -> bool:
    return target.kind == kind and target.id == id and load(target.point) == point


@routine
def new_order(mind: MindRecord, kind: int) -> OrderRecord:
    """The next of this tick's, with nothing set but its kind."""
    orders = record_at(mind.orders)
    orders.count = min(orders.count + 1, MAX_ORDERS)
    order = orders.orders[orders.count - 1]
    order.kind, order.name, order.second, order.charge = kind, NOTHING, False, 0.0
    set_target(order.target, NOWHERE, NOTHING, ZERO)
    return order


@routine
def add_once(mind: MindRecord, kind: int, name: int, second: bool, direction: Triple) -> None:
    """It is given after the standing orders of this tick."""
    if mind.once_count < MAX_ONCE:
        order = mind.once[mind.once_count]
        order.kind, order.name, order.second = kind, name, second
        set_target(order.target, NOWHERE, NOTHING, direction)
        mind.once_count += 1


@kernel
def order_once(minds: list[MindRecord], kind: int, name: int, second: bool) -> None:
    add_once(minds[0], kind, name, second, ZERO)
