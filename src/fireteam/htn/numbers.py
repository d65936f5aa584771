"""Lisp's floats, which never unify with integers, and how numbers are read and written."""

import math
import re
import struct
from fractions import Fraction

from fireteam.htn.limits import MAX_NUMBER_BITS

Number = int | float | Fraction

_NUMBER = re.compile(r"([+-]?\d+)(?:\.?|/(\d+))|([+-]?(?:\d+\.?\d*|\.\d+))(?:([esfdl])([+-]?\d+))?", re.ASCII)
_FLOAT32 = struct.Struct("<f")


class Double(float):
    """A Lisp float: `1.0` is another term than `1`."""

    __slots__ = ()
    __hash__ = float.__hash__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Double) and float.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other


class Single(Double):
    """A Lisp float of 32 bits, which is what `0.1` means there."""

    __slots__ = ()

    def shortest(self) -> float:
        """The plain float with the fewest digits that rounds to this one."""
        candidates = (float(f"{self:.{digits}g}") for digits in range(1, 10))
        return next(each for each in candidates if abs(each) > 3.4e38 or single(each) == self)


def single(value: float) -> Single:
    return Single(_FLOAT32.unpack(_FLOAT32.pack(value))[0])


def lisp_number(value: Number) -> Number:
    """The number as SHOP3 holds it. Raises OverflowError if it is too large."""
    if isinstance(value, float):
        if not math.isfinite(value):
            raise OverflowError
        return value if isinstance(value, Double) else single(value)
    if max(value.numerator.bit_length(), value.denominator.bit_length()) > MAX_NUMBER_BITS:
        raise OverflowError
    return value.numerator if value.denominator == 1 else value


def java_number(value: Number) -> Number:
    """The number as a double, held as an int where it is whole, which prints better and compares alike."""
    value = float(value)
    if not math.isfinite(value):
        raise OverflowError
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def read_number(word: str) -> Number | None:
    """The number that a lower-case word spells, if any. Raises ArithmeticError for `1/0` or `1e999`."""
    if word[0] not in "+-.0123456789":
        return None
    if len(word) > MAX_NUMBER_BITS // 4 and word[1:].strip("0123456789./") == "":
        raise OverflowError
    if not (match := _NUMBER.fullmatch(word[: MAX_NUMBER_BITS // 2])) or match.end() < len(word):
        return None
    whole, denominator, digits, marker, exponent = match.groups()
    if whole:
        return lisp_number(Fraction(int(whole), int(denominator))) if denominator else int(whole)
    value = float(f"{digits}e{exponent or 0}")
    if not math.isfinite(value):
        raise OverflowError
    return Double(value) if marker in ("d", "l") else value


def write_number(value: Number) -> str:
    if type(value) is Single:
        return repr(value.shortest())
    if type(value) is Double:
        digits, _, exponent = float.__repr__(value).partition("e")
        return f"{digits}d{int(exponent or 0)}"
    return str(value)
