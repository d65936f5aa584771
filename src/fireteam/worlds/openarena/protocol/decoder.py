"""Decode a server's messages. Every client gets twenty a second, so this is compiled."""

import math
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireteam.common.kernel import kernel, routine
from fireteam.common.records import Record, record, share
from fireteam.geometry.solid import Table
from fireteam.worlds.openarena.protocol import fields as f
from fireteam.worlds.openarena.protocol.huffman import CODES, LONGEST

Bytes = NDArray[np.uint8]

MAX_MESSAGE = 16_384  # bytes
MAX_ENTITIES = 256  # in one snapshot
_KEPT = 32  # snapshots to which a new one may refer
_MAX_TEXTS, _TEXT_BYTES = 1200, 4 * MAX_MESSAGE  # in one message; a byte takes two bits or more
_LAST_ENTITY = 1023
_NOTHING, _GAMESTATE, _CONFIGSTRING, _BASELINE, _COMMAND, _SNAPSHOT, _END = 1, 2, 3, 4, 5, 7, 8
_NOT_ACTIVE = 2

_ENTITY_WIDTHS, _PLAYER_WIDTHS = np.array(list(f.ENTITY.values())), np.array(list(f.PLAYER.values()))
_LOOKUP = np.zeros(1 << LONGEST, np.int16)  # by the next bits: the code's length * 256 + its byte
for _byte, (_code, _length) in enumerate(CODES):
    _LOOKUP[_code :: 1 << _length] = _length << 8 | _byte


@record
class Inbox(Record):
    with_entities: bool  # false saves the work for a client that only watches one player's state
    # The last message.
    bit: int
    end: int  # in bits
    broken: bool
    acknowledged: int  # the last of our commands that the server has
    has_gamestate: bool
    has_snapshot: bool
    text_count: int
    # The last gamestate.
    first_command: int
    slot: int
    checksum_feed: int
    # The last good snapshot.
    time: int  # milliseconds
    active: bool
    latest: int  # its place among those kept
    state: Annotated[list[float], f.STATE_SIZE]
    # Those kept.
    sequences: Annotated[list[int], _KEPT]
    counts: Annotated[list[int], _KEPT]


class Text(NamedTuple):
    is_command: bool  # or else a configstring
    number: int
    content: bytes


class Decoder:
    """One client's memory of what it was sent."""

    def __init__(self, *, with_entities: bool = True) -> None:
        self.inbox = Inbox()
        self.inbox.with_entities = with_entities
        self._message = bytearray(MAX_MESSAGE + 4)  # reading looks a little ahead
        self._text, self._texts = np.zeros(_TEXT_BYTES, np.uint8), np.zeros((_MAX_TEXTS, 4))
        self._entities = np.zeros((_KEPT, MAX_ENTITIES, f.E_NUMBER + 1))
        self.baselines = np.zeros((_LAST_ENTITY + 1, f.E_NUMBER + 1))
        self._arrays = (
            share(self.inbox),
            np.frombuffer(self._message, np.uint8),
            self._text,
            self._texts,
            np.zeros((_KEPT, f.STATE_SIZE)),
            self._entities,
            self.baselines,
        )

    def decode(self, sequence: int, message: bytes) -> bool:
        """False if it is not a whole, well-formed message."""
        if len(message) > MAX_MESSAGE:
            return False
        self._message[: len(message)] = message
        return _decode(*self._arrays, sequence, len(message))

    def begin_entities(self) -> None:
        """The snapshots so far were kept without them, so none can be the base of another."""
        self.inbox.with_entities, self.inbox.has_snapshot = True, False
        self.inbox.sequences[:] = [0] * _KEPT

    def texts(self) -> list[Text]:
        """Those of the last message."""
        rows = self._texts[: self.inbox.text_count].astype(int).tolist()
        return [Text(op == _COMMAND, number, self._text[at:end].tobytes()) for op, number, at, end in rows]

    def entities(self) -> Table:
        """Those of the last good snapshot, in order of their numbers."""
        latest = self.inbox.latest
        return self._entities[latest, : self.inbox.counts[latest]]


@kernel
def _decode(
    inboxes: list[Inbox],
    data: Bytes,
    text: Bytes,
    texts: Table,
    states: Table,
    entities: Table,
    baselines: Table,
    sequence: int,
    size: int,
) -> bool:
    box = inboxes[0]
    box.bit, box.end, box.text_count = 0, 8 * size, 0
    box.broken = box.has_gamestate = box.has_snapshot = in_gamestate = False
    box.acknowledged = _read(box, data, _WORD)
    while not box.broken:
        op = _read(box, data, _BYTE)
        if op in (_COMMAND, _CONFIGSTRING):
            _read_text(box, data, text, texts, op)
        elif op == _GAMESTATE:
            box.first_command, box.has_gamestate, in_gamestate = _read(box, data, _WORD), True, True
        elif op == _BASELINE:
            number = _read(box, data, _NUMBER)
            _read_entity(box, data, baselines[_LAST_ENTITY], baselines[number], number)
        elif op == _END and in_gamestate:
            box.slot, box.checksum_feed = _read(box, data, _WORD), _read(box, data, _WORD)
            in_gamestate = False
        elif op == _SNAPSHOT:  # always the last part
            _read_snapshot(box, data, states, entities, baselines, sequence)
            break
        elif op == _END:
            break
        elif op != _NOTHING:
            box.broken = True
    return not box.broken


# As numpy's integers, widths are one type to numba, which would compile `_read` anew for each plain constant.
_BYTE, _NUMBER, _SMALL_FLOAT, _SHORT, _WORD = map(np.int64, (8, 10, 13, 16, -32))


@routine
def _flag(box: Inbox, data: Bytes) -> bool:
    if box.bit >= box.end:
        box.broken = True
        return False
    box.bit += 1
    return bool(int(data[box.bit - 1 >> 3]) >> (box.bit - 1 & 7) & 1)


@routine
def _read(box: Inbox, data: Bytes, width: int | np.int64) -> int:
    """A number of that many bits; signed if the width is negative."""
    bits, done, value = abs(int(width)), 0, 0
    while done < bits:
        if box.bit >= box.end:
            box.broken = True
            return 0
        at = box.bit >> 3
        ahead = int(np.int64(data[at]) | np.int64(data[at + 1]) << 8 | np.int64(data[at + 2]) << 16)
        ahead >>= box.bit & 7
        if done == 0 and bits & 7:
            done = bits & 7
            value = ahead & (1 << done) - 1
            box.bit += done
        else:
            entry = int(_LOOKUP[ahead & (1 << LONGEST) - 1])
            value |= (entry & 255) << done
            box.bit += entry >> 8
            box.broken |= entry == 0
            done += 8
    return value - (1 << bits) if width < 0 and value >> bits - 1 else value


@routine
def _read_value(box: Inbox, data: Bytes, width: int) -> float:
    if width != f.FLOAT:
        return float(_read(box, data, width))
    if not _flag(box, data):
        return float(_read(box, data, _SMALL_FLOAT) - 4096)
    single = _read(box, data, _WORD)
    exponent, mantissa = single >> 23 & 255, single & 0x7FFFFF
    size = math.ldexp(float(mantissa | 0x800000 if exponent else 2 * mantissa), exponent - 150)
    return -size if single < 0 else size


@routine
def _read_text(box: Inbox, data: Bytes, text: Bytes, texts: Table, op: int) -> None:
    row = box.text_count
    if row == len(texts):
        box.broken = True
        return
    at = int(texts[row - 1, 3]) if row else 0
    number = _read(box, data, _WORD if op == _COMMAND else _SHORT)
    texts[row, 0], texts[row, 1], texts[row, 2] = op, number, at
    while at < len(text):
        text[at] = _read(box, data, _BYTE)
        if not text[at]:
            break
        at += 1
    texts[row, 3], box.text_count = at, row + 1


@routine
def _copy(source: Table, target: Table) -> None:
    for index in range(len(source)):
        target[index] = source[index]


@routine
def _read_snapshot(
    box: Inbox, data: Bytes, states: Table, entities: Table, baselines: Table, sequence: int
) -> None:
    time, age, flags = _read(box, data, _WORD), _read(box, data, _BYTE), _read(box, data, _BYTE)
    for _ in range(_read(box, data, _BYTE)):
        _read(box, data, _BYTE)  # which of the map's areas are open
    new, old = sequence % _KEPT, (sequence - age) % _KEPT
    if age and (age >= _KEPT or age >= sequence or box.sequences[old] != sequence - age):
        return  # its base was lost
    box.sequences[new] = box.counts[new] = 0
    for index in range(f.STATE_SIZE):
        states[new, index] = states[old, index] if age else 0.0
    _read_player(box, data, states[new])
    if box.with_entities:
        known = box.counts[old] if age else 0
        box.counts[new] = _read_entities(box, data, entities[old], known, entities[new], baselines)
    if not box.broken:
        box.sequences[new], box.latest, box.has_snapshot = sequence, new, True
        box.time, box.active = time, not flags & _NOT_ACTIVE
        for index in range(f.STATE_SIZE):
            box.state[index] = states[new, index]


@routine
def _read_player(box: Inbox, data: Bytes, state: Table) -> None:
    count = _read(box, data, _BYTE)
    box.broken |= count > f.STATS
    for index in range(min(count, f.STATS)):
        if _flag(box, data):
            state[index] = _read_value(box, data, _PLAYER_WIDTHS[index])
    if _flag(box, data):
        for start in range(f.STATS, f.STATE_SIZE, f.ARRAY):
            changed = _read(box, data, _SHORT) if _flag(box, data) else 0
            for index in range(f.ARRAY):
                if changed >> index & 1:
                    state[start + index] = _read(box, data, _WORD if start == f.POWERUPS else -_SHORT)


@routine
def _read_entities(box: Inbox, data: Bytes, old: Table, known: int, new: Table, baselines: Table) -> int:
    """Merge the changes into the old list; both are in order of number. Gives the length of the new one."""
    taken = count = 0
    while not box.broken:
        number = _read(box, data, _NUMBER)
        while taken < known and old[taken, f.E_NUMBER] < number and count < MAX_ENTITIES:
            _copy(old[taken], new[count])
            taken, count = taken + 1, count + 1
        if number == _LAST_ENTITY:
            break
        is_known = taken < known and old[taken, f.E_NUMBER] == number
        if count == MAX_ENTITIES:
            box.broken |= not _flag(box, data)  # only a removal fits
        else:
            base = old[taken] if is_known else baselines[number]
            count += _read_entity(box, data, base, new[count], number)
        taken += is_known
    return count


@routine
def _read_entity(box: Inbox, data: Bytes, base: Table, entity: Table, number: int) -> bool:
    """False if it is gone."""
    if _flag(box, data):
        return False
    _copy(base, entity)
    entity[f.E_NUMBER] = number
    count = _read(box, data, _BYTE) if _flag(box, data) else 0
    box.broken |= count > f.E_NUMBER
    for index in range(min(count, f.E_NUMBER)):
        if _flag(box, data):
            entity[index] = _read_value(box, data, _ENTITY_WIDTHS[index]) if _flag(box, data) else 0.0
    return True
