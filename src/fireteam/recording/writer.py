"""Append blocks to a recording, so that the file can be read at any moment."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from fireteam.common.errors import InputError, Place
from fireteam.common.files import write_file
from fireteam.common.packed import encode
from fireteam.recording import blocks, streams
from fireteam.recording.head import Ending, Head, Level
from fireteam.recording.streams import Stream, T

_log = logging.getLogger("fireteam.recording")


class Writer:
    def __init__(self, path: Path, head: Head, level: Level) -> None:
        self._place = Place(str(path))
        if len(drawn := encode(level)) > blocks.MAX_UNPACKED:
            raise InputError(f"the level {level.name} is too large to record", self._place)
        opening = blocks.OPENING.pack(blocks.SIGNATURE, blocks.VERSION)
        start = opening + blocks.pack(streams.HEAD, encode(head)) + blocks.pack(streams.LEVEL, drawn)
        write_file(path, start)
        try:
            self._file = path.open("ab", buffering=0)
        except OSError as error:
            raise self._failure(error) from None

    @property
    def closed(self) -> bool:
        return self._file.closed

    def write(self, chunk: Mapping[Stream[Any], list[Any]]) -> None:
        """Write the records and empty their lists. Frames go last, so that none is read before the rest."""
        order = sorted(chunk, key=lambda stream: stream is streams.FRAMES)
        data = b"".join(_packed(stream, chunk[stream]) for stream in order)
        for records in chunk.values():  # only now, since Ctrl-C is likeliest to come while packing
            records.clear()
        self._append(data)

    def close(self, ending: Ending) -> None:
        with self._file:
            self._append(blocks.pack(streams.ENDING, encode(ending)))

    def _append(self, data: bytes) -> None:
        try:
            while data:
                data = data[self._file.write(data) :]
        except OSError as error:
            self._file.close()  # whatever came after half a block would make a cut file a damaged one
            raise self._failure(error) from None

    def _failure(self, error: OSError) -> InputError:
        return InputError(f"cannot write the file ({error.strerror})", self._place)


def _packed(stream: Stream[T], records: Sequence[T]) -> bytes:
    if not records:
        return b""
    data = encode(stream.shape(records))
    if len(data) <= blocks.MAX_UNPACKED:
        times = [record.time for record in records]
        return blocks.pack(stream.kind, data, min(times), max(times))
    if half := len(records) // 2:
        return _packed(stream, records[:half]) + _packed(stream, records[half:])
    _log.warning("a %s at %.2f s is too large to record", type(records[0]).__name__, records[0].time)
    return b""
