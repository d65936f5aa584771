"""Changes that know a little of each format, and so get past its first checks far more often than noise."""

import re
import struct

import msgspec

_WORD = re.compile(rb'"[^"\n]*"|[^\s()\[\]{},="]+|\S')
_NUMBERS = b"0 -1 1 2 0.5 1e-320 1e308 -1e308 1e999 nan inf 99999 -99999 2147483648 1/0 1e-9".split()
_WORDS = [*_NUMBERS, b"9" * 400, b'""', b"()", b"[]", b"{}", b"nil", b"null", b"true", "²İß".encode()]
_WORDS += [rb'"\u0000"', rb'"\ud800"', b'"' + b"x" * 300 + b'"', b'"/"', b'"~"', b'"*"', b"1979-05-27"]
INTEGERS = [0, 1, 2, 3, -1, 255, 1023, 65_536, 2**31 - 1, -(2**31)]
FLOATS = [0.0, 1.0, -1.0, 1e-40, 1e-6, 2e5, -2e5, 3e38, float("inf"), float("nan")]
_VALUES = [*INTEGERS, *FLOATS, 2**64 - 1, 1e308, None, True, "", "red", [], {}, b"\xff"]
_VALUES += ["line", "point", "ran", "order", "item", "walk", "a\nb", "\0", "\x1b[2J", "x" * 300]


def text(data, dice):
    """Replace, repeat or drop a word, a line or a bracketed part."""
    words, parts, opened = [word.span() for word in _WORD.finditer(data)], [], []
    for start, end in words:
        if data[start] in b"([{":
            opened.append(start)
        elif data[start] in b")]}" and opened:
            parts.append((opened.pop(), end))
    lines = [line.span() for line in re.finditer(rb".*\n", data)]
    numbers = [number.span() for number in re.finditer(rb"-?\b\d[\d.]*", data)]
    spans = dice.choice([words, words, parts, lines, numbers]) or [(0, 0)]
    (start, end), other = dice.choice(spans), slice(*dice.choice(spans))
    odd = dice.choice(_NUMBERS if spans is numbers else _WORDS)
    new = dice.choice([data[other], data[other], odd, odd, b"", data[start:end] + b" " + data[other]])
    return data[:start] + new + data[end:]


def lines(data, dice):
    """Several changes at once, where a bad line does not end the input and setting up is slow."""
    for _ in range(dice.randint(1, 8)):
        data = text(data, dice)
    return data


def fields(data, dice, step=1):
    """Overwrite a number of four bytes, wherever the tables of a binary file may have put it."""
    at = dice.randrange(0, max(len(data) - 3, 1), step)
    new = struct.pack(*dice.choice([("<i", dice.choice(INTEGERS)), ("<f", dice.choice(FLOATS))]))
    return data[:at] + new + data[at + 4 :]


def msgpack(data, dice):
    """Replace, repeat or drop a value, and leave the encoding sound."""
    try:
        holder = root = [msgspec.msgpack.decode(data)]
    except (msgspec.DecodeError, ValueError, TypeError, RecursionError):
        return fields(data, dice)
    key = 0
    while isinstance(inner := holder[key], list | dict) and inner and dice.random() < 0.95:
        holder, key = inner, dice.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
    if holder is not root and dice.random() < 0.15:
        del holder[key]
    elif holder is not root and isinstance(holder, list) and dice.random() < 0.15:
        holder.append(holder[key])
    elif isinstance(holder[key], bytes) and dice.random() < 0.8:
        holder[key] = fields(holder[key], dice, step=4)
    else:
        alike = [value for value in _VALUES if type(value) is type(holder[key])]
        holder[key] = dice.choice(dice.choice([alike, alike, _VALUES]) or [holder[key] * 2])
    return msgspec.msgpack.encode(root[0])


def bsp(data, dice):
    """Its entities are text of a fixed length."""
    if dice.random() < 0.5 or len(data) < 16:
        return fields(data, dice)
    start, length = struct.unpack_from("<2I", data, 8)
    return (
        data[:8]
        + struct.pack("<2I", len(data), len(new := text(data[start:][:length], dice)))
        + data[16:]
        + new
    )


def sparse(data, dice):
    """Change a byte of a file that is mostly zeros, such as a database."""
    at = dice.choice([word.start() for word in re.finditer(rb"[^\0]", data)] or [0])
    old = data[at : at + 1] or b"\0"
    return data[:at] + bytes([dice.choice([dice.randrange(256), old[0] ^ 1, 0])]) + data[at + 1 :]


def either(data, dice):
    return dice.choice([text, fields])(data, dice)
