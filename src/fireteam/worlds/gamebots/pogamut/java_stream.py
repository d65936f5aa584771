"""Write objects as Java's `ObjectOutputStream` does. The names are those of its specification."""

import struct
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

_MAGIC = b"\xac\xed\x00\x05"
_NULL, _REFERENCE, _CLASSDESC, _OBJECT, _STRING, _ARRAY, _BLOCKDATA, _ENDBLOCKDATA = (
    bytes([code]) for code in b"pqrstuwx"
)
_FIRST_HANDLE = 0x7E0000
_SERIALIZABLE, _WRITE_METHOD = 2, 1
_PRIMITIVES = {"D": ">d", "F": ">f", "I": ">i", "J": ">Q"}  # a long is only ever bits here


class JavaClass(NamedTuple):
    name: str
    uid: int  # its serialVersionUID
    fields: tuple[tuple[str, str], ...] = ()  # names and descriptors: primitives first, each group by name
    has_write_method: bool = False
    parent: "JavaClass | None" = None  # which must have no fields


class JavaObject(NamedTuple):
    kind: JavaClass
    values: Sequence["Value"]  # of the fields
    more: Sequence["Value"] = ()  # what its `writeObject` adds, with bytes for primitives


class JavaArray(NamedTuple):
    kind: JavaClass
    items: Sequence["Value"]


Value: TypeAlias = JavaObject | JavaArray | str | bytes | float | None


def serialize(root: JavaObject) -> bytes:
    """Text must be ASCII."""
    stream = _Stream()
    stream.write(root)
    return bytes(stream.data)


class _Stream:
    def __init__(self) -> None:
        self.data = bytearray(_MAGIC)
        self._handles: dict[object, int] = {}

    def write(self, value: Value | JavaClass, descriptor: str = "L") -> None:
        if descriptor in _PRIMITIVES:
            self.data += struct.pack(_PRIMITIVES[descriptor], value)
        elif isinstance(value, JavaObject):
            self._begin(_OBJECT, value.kind)
            for (_, kind), each in zip(value.kind.fields, value.values, strict=True):
                self.write(each, kind)
            for each in value.more:
                self.write(each)
            self.data += _ENDBLOCKDATA * value.kind.has_write_method
        elif isinstance(value, JavaArray):
            self._begin(_ARRAY, value.kind)
            self.write(len(value.items), "I")
            for each in value.items:
                self.write(each, value.kind.name[1:])
        elif isinstance(value, bytes):
            self.data += _BLOCKDATA + bytes([len(value)]) + value
        elif value in self._handles:
            self.data += _REFERENCE + struct.pack(">i", _FIRST_HANDLE + self._handles[value])
        elif isinstance(value, JavaClass):
            self._describe(value)
        elif isinstance(value, str):
            self._handles[value] = len(self._handles)
            self.data += _STRING + _text(value)
        else:
            self.data += _NULL

    def _begin(self, code: bytes, kind: JavaClass) -> None:
        self.data += code
        self.write(kind)
        self._handles[object()] = len(self._handles)

    def _describe(self, kind: JavaClass) -> None:
        self._handles[kind] = len(self._handles)
        flags = _SERIALIZABLE | _WRITE_METHOD * kind.has_write_method
        self.data += _CLASSDESC + _text(kind.name) + struct.pack(">qBh", kind.uid, flags, len(kind.fields))
        for name, descriptor in kind.fields:
            self.data += descriptor[0].encode() + _text(name)
            if descriptor not in _PRIMITIVES:
                self.write(descriptor)
        self.data += _ENDBLOCKDATA
        self.write(kind.parent)


def _text(text: str) -> bytes:
    return struct.pack(">H", len(text)) + text.encode("ascii")
