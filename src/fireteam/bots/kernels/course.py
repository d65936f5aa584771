"""Make the links of one move order: the next stretch of a route, from wherever the bot stands."""

import math

from fireteam.bots.kernels.state import OFF_GRAPH, Course, MindRecord, NavigatorRecord
from fireteam.bots.kernels.tables import Tables
from fireteam.common.kernel import routine
from fireteam.common.refs import array_at, copy_record, record_at, table_at
from fireteam.geometry.triples import hypot, length, load, store, sub
from fireteam.geometry.vec import Triple
from fireteam.levels.ground import NO, YES, Ground, anchor, can_walk, node_at
from fireteam.levels.routes import distance, next_link
from fireteam.physics.state import DROP, MAX_LEGS, WALK, Leg

BEELINE = 1.5  # seconds of running within which a straight walk is tried before the graph
_LINKS_AHEAD = 6  # in one order
_TACK = 0.4  # seconds of running forward, and as many aside, in one leg of a zigzag
_HEAD_ON = 0.7  # cosine between a route and the line of fire, above which the bot is an easy mark

Step = tuple[int, Triple, Triple, Triple, int]  # a link's kind, start, end and via, and its number


@routine
def straight(kind: int, start: Triple, end: Triple, number: int) -> Step:
    return kind, start, end, start, number


@routine
def put(course: Course, index: int, step: Step) -> None:
    leg = course.legs[index]
    leg.kind, course.numbers[index] = step[0], step[4]
    store(leg.start, step[1])
    store(leg.end, step[2])
    store(leg.via, step[3])


@routine
def set_one(course: Course, step: Step, complete: bool) -> None:
    put(course, 0, step)
    course.count, course.complete = 1, complete


@routine
def _graph_step(ground: Ground, link: int) -> Step:
    start, end = node_at(ground, array_at(ground.starts)[link]), node_at(ground, array_at(ground.ends)[link])
    vias = table_at(ground.vias)
    return array_at(ground.kinds)[link], start, end, (vias[link, 0], vias[link, 1], vias[link, 2]), link


@routine
def plot(mind: MindRecord, first: Step) -> bool:
    """Replace the course. False if there is no route.

    `first` is a link to begin with, which ends where the graph's link of its number does. OFF_GRAPH is none.
    """
    navigator, tables, here = (
        mind.navigator,
        record_at(mind.tables),
        load(record_at(mind.percept).me.look.position),
    )
    ground, routes, course = record_at(tables.ground), record_at(navigator.routes), navigator.course
    goal, floor = navigator.goal, load(navigator.goal_floor)
    if length(sub(floor, here)) < BEELINE * tables.speed and can_walk(ground, here, floor) == YES:
        set_one(course, straight(WALK, here, floor, OFF_GRAPH), True)
        return True
    if first[4] == OFF_GRAPH:
        first, node = _join_graph(navigator, tables, here)
    else:
        node = array_at(ground.ends)[first[4]]
    if distance(routes, node, goal) == math.inf:
        return False
    set_one(course, first, False)
    while course.count <= _LINKS_AHEAD and node != goal:
        link = next_link(routes, node, goal)
        put(course, course.count, _graph_step(ground, link))
        course.count, node = course.count + 1, array_at(ground.ends)[link]
    course.complete = node == goal
    if course.complete and length(sub(floor, node_at(ground, goal))) > tables.body.radius:
        put(course, course.count, straight(WALK, node_at(ground, goal), floor, OFF_GRAPH))
        course.count += 1
    return True


@routine
def _join_graph(navigator: NavigatorRecord, tables: Tables, here: Triple) -> tuple[Step, int]:
    """From where the bot stands, past the nearest node if the way is straight. Also the node reached."""
    ground = record_at(tables.ground)
    node, walkable, height = anchor(ground, here)
    floor, link = (here[0], here[1], height), next_link(record_at(navigator.routes), node, navigator.goal)
    if link >= 0 and array_at(ground.kinds)[link] == WALK:
        onward = array_at(ground.ends)[link]
        if can_walk(ground, floor, node_at(ground, onward)) == YES:
            return straight(WALK, here, node_at(ground, onward), link), onward
    is_level = walkable or node_at(ground, node)[2] > height - tables.body.step_height
    return straight(WALK if is_level else DROP, floor, node_at(ground, node), OFF_GRAPH), node


@routine
def is_on_the_way(navigator: NavigatorRecord, tables: Tables) -> bool:
    """Whether the link under way is part of a route to the goal that is about the shortest."""
    routes, ground, link = record_at(navigator.routes), record_at(tables.ground), navigator.number
    if link == OFF_GRAPH:
        return False
    through = array_at(routes.costs)[link] + distance(routes, array_at(ground.ends)[link], navigator.goal)
    return through <= distance(routes, array_at(ground.starts)[link], navigator.goal) + 2 * tables.body.radius


@routine
def has_lost_the_line(tables: Tables, here: Triple, leg: Leg) -> bool:
    """Whether a hit or a dodge has put something between the bot and the end of its walk."""
    (x, y, _), (to_x, to_y, _) = load(leg.start), load(leg.end)
    aside = abs((to_x - x) * (here[1] - y) - (to_y - y) * (here[0] - x))
    is_off = aside > tables.body.radius * math.hypot(to_x - x, to_y - y)
    return is_off and leg.kind == WALK and can_walk(record_at(tables.ground), here, load(leg.end)) == NO


@routine
def heading(start: Triple, end: Triple) -> tuple[float, float]:
    """Of length 1 on the flat, or 0."""
    x, y = end[0] - start[0], end[1] - start[1]
    factor = 1.0 / (hypot(x, y) or 1.0)
    return x * factor, y * factor


@routine
def zigzag(navigator: NavigatorRecord, tables: Tables, here: Triple) -> bool:
    """Put a swerve to the other side before the rest of the course, if that is of use and there is room."""
    course, ground, stride = navigator.course, record_at(tables.ground), _TACK * tables.speed
    index = navigator.link
    while index < course.count and course.legs[index].kind == WALK:
        if length(sub(load(course.legs[index].end), here)) > 2 * stride:
            break
        index += 1
    if index == course.count or course.legs[index].kind != WALK:
        return False
    end = load(course.legs[index].end)
    (x, y), (threat_x, threat_y) = heading(here, end), heading(here, load(navigator.threat))
    if abs(x * threat_x + y * threat_y) < _HEAD_ON:
        return False  # the route crosses the line of fire as it is
    swerve = -navigator.tack * stride
    aside = here[0] + x * stride - y * swerve, here[1] + y * stride + x * swerve, here[2]
    if can_walk(ground, here, aside) != YES or can_walk(ground, aside, end) != YES:
        return False
    navigator.tack, number, left = -navigator.tack, course.numbers[index], course.count - index
    course.count, course.complete = min(left + 1, MAX_LEGS), course.complete and left < MAX_LEGS
    for turn in range(2, course.count if index != 1 else 0):
        to = (
            course.count + 1 - turn if index == 0 else turn
        )  # so that none is overwritten before it has moved
        copy_record(course.legs[to], course.legs[to + index - 1])
        course.numbers[to] = course.numbers[to + index - 1]
    put(course, 0, straight(WALK, here, aside, OFF_GRAPH))
    put(course, 1, straight(WALK, aside, end, number))
    return True
