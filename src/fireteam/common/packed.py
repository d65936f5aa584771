"""MessagePack, for recordings and for what a team's process sends."""

from typing import Any

import msgspec


def encode(content: object) -> bytes:
    try:
        return msgspec.msgpack.encode(content)
    except UnicodeEncodeError:  # Python's strings may hold half a character
        return msgspec.msgpack.encode(_mended(msgspec.to_builtins(content)))


def _mended(value: Any) -> Any:
    if isinstance(value, dict):
        return {_mended(key): _mended(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_mended(each) for each in value]
    return value.encode(errors="replace").decode() if isinstance(value, str) else value
