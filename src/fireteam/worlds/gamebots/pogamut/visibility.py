"""Pogamut's visibility matrix, which is a serialized Java object."""

import struct
from collections.abc import Callable, Mapping, Sequence

from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.pogamut.java_stream import JavaArray, JavaClass, JavaObject, Value, serialize

_RAISED = 50.0  # units; Pogamut's own survey looks again from there
_WORD = 64  # bits
_LOAD_FACTOR, _LEAST_BUCKETS = 0.75, 16

_MODEL = "cz.cuni.amis.pogamut.ut2004.agent.module.sensor.visibility.model"
_STRING = "Ljava/lang/String;"
_MATRIX = JavaClass(
    f"{_MODEL}.VisibilityMatrix",
    -5542380797228986422,
    (
        ("locations", "Ljava/util/Map;"),
        ("mapName", _STRING),
        ("matrix", f"L{_MODEL.replace('.', '/')}/BitMatrix;"),
        ("navPointToLocationIndex", "Ljava/util/HashMap;"),
    ),
)
_LOCATION = JavaClass(
    f"{_MODEL}.VisibilityLocation",
    1629693033838716595,
    (("x", "D"), ("y", "D"), ("z", "D"), ("navPoint1Id", _STRING), ("navPoint2Id", _STRING)),
)
_BITS = JavaClass(
    f"{_MODEL}.BitMatrix", -6276264641650851997, (("rows", "I"), ("matrix", "[Ljava/util/BitSet;"))
)
_HASH_MAP = JavaClass(
    "java.util.HashMap", 362498820763181265, (("loadFactor", "F"), ("threshold", "I")), True
)
_NUMBER = JavaClass("java.lang.Number", -8742448824652078965)
_INTEGER = JavaClass("java.lang.Integer", 1360826667806852920, (("value", "I"),), parent=_NUMBER)
_BIT_SET = JavaClass("java.util.BitSet", 7997698588986878753, (("bits", "[J"),), True)
_BIT_SETS = JavaClass("[Ljava.util.BitSet;", 7861358625679098992)
_LONGS = JavaClass("[J", 8655923659555304851)


def lines_of_sight(places: Sequence[Vec], can_see: Callable[[Vec, Vec], object]) -> list[int]:
    """For each place, a bit for each that is in sight of it."""
    rows, raised = [1 << number for number in range(len(places))], [each.raised(_RAISED) for each in places]
    for one, place in enumerate(places):
        for other in range(one):
            if can_see(place, places[other]) or can_see(raised[one], raised[other]):
                rows[one] |= 1 << other
                rows[other] |= 1 << one
    return rows


def write_matrix(title: str, places: Mapping[str, Vec], rows: Sequence[int]) -> bytes:
    """`places` are by the id of their navigation point, without the level's prefix."""
    buckets = _LEAST_BUCKETS
    while len(places) > buckets * _LOAD_FACTOR:
        buckets *= 2
    entries: list[Value] = [struct.pack(">ii", buckets, len(places))]
    for number, (id, place) in enumerate(places.items()):
        entries += JavaObject(_INTEGER, [number]), JavaObject(_LOCATION, [*place, id, None])
    locations = JavaObject(_HASH_MAP, [_LOAD_FACTOR, int(buckets * _LOAD_FACTOR)], entries)
    bits = JavaObject(_BITS, [len(rows), JavaArray(_BIT_SETS, [_bit_set(row) for row in rows])])
    return serialize(JavaObject(_MATRIX, [locations, title, bits, None]))


def _bit_set(bits: int) -> JavaObject:
    words = [(bits >> first) % 2**_WORD for first in range(0, bits.bit_length(), _WORD)]
    return JavaObject(_BIT_SET, [JavaArray(_LONGS, words)])
