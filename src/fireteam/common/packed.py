"""MessagePack and zlib, for recordings, results and what a team's process sends."""

import zlib
from typing import Any

import msgspec


def encode(content: object) -> bytes:
    try:
        return msgspec.msgpack.encode(content)
    except UnicodeEncodeError:  # Python's strings may hold half a character
        return msgspec.msgpack.encode(_mended(msgspec.to_builtins(content)))


def inflate(packed: bytes, most: int) -> bytes:
    """Raises ValueError if it is damaged, or holds more than `most` bytes."""
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(packed, most + 1)
    except zlib.error as error:
        raise ValueError(str(error)) from None
    if len(data) > most:
        raise ValueError(f"a part unpacks to more than the limit of {most:,} bytes")
    if not inflater.eof:
        raise ValueError("a part is cut short")
    return data


def _mended(value: Any) -> Any:
    if isinstance(value, dict):
        return {_mended(key): _mended(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_mended(each) for each in value]
    return value.encode(errors="replace").decode() if isinstance(value, str) else value
