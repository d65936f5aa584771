"""The container: a signature, a version and independent blocks. See docs/reference/recordings.md."""

import contextlib
import math
import struct
import zlib
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from fireteam.common.packed import inflate

VERSION = 1
SIGNATURE = b"\x89FTREC\r\n"
MAX_UNPACKED = 16_000_000  # bytes in one block
MAX_RATIO = 100  # of a block's unpacked size to its size in the file; the writer pads to stay within it
MAX_BLOCKS = 500_000
MAX_BYTES = 4_000_000_000

OPENING = struct.Struct("<8sI")  # signature, version
_HEADER = struct.Struct("<4sddIII")  # the fields of `Block` but the last
_CHECK = struct.Struct("<I")  # CRC-32 of the header
HEADER_BYTES = _HEADER.size + _CHECK.size
_EFFORT = 1  # zlib's level: 4 saves only a tenth of the size


class Damaged(Exception):
    """The argument says what is wrong."""


class Block(NamedTuple):
    kind: bytes
    start: float  # the times of its first and last records
    end: float
    size: int
    unpacked: int
    checksum: int  # CRC-32 of the packed bytes
    offset: int  # of those, in the file

    @property
    def next_offset(self) -> int:
        return self.offset + self.size


def pack(kind: bytes, data: bytes, start: float = 0.0, end: float = 0.0) -> bytes:
    packed = zlib.compress(data, _EFFORT).ljust(math.ceil(len(data) / MAX_RATIO), b"\0")
    header = _HEADER.pack(kind, start, end, len(packed), len(data), zlib.crc32(packed))
    return header + _CHECK.pack(zlib.crc32(header)) + packed


def scan(file: BinaryIO, offset: int) -> Iterator[Block]:
    """The blocks from `offset` on, checked, up to the end of the file or a cut."""
    file.seek(offset)
    # After a power cut, the part of a file that never reached the disk may read as zeros.
    while len(header := file.read(HEADER_BYTES)) == HEADER_BYTES and any(header):
        if header[_HEADER.size :] != _CHECK.pack(zlib.crc32(header[: _HEADER.size])):
            raise Damaged(f"the header at byte {offset:,} fails its checksum")
        block = Block(*_HEADER.unpack_from(header), offset + HEADER_BYTES)  # type: ignore[call-arg]
        if block.unpacked > min(MAX_UNPACKED, MAX_RATIO * block.size) or block.size > 2 * MAX_UNPACKED:
            raise Damaged(f"the block at byte {offset:,} would unpack to more than any recording's does")
        if not -math.inf < block.start <= block.end < math.inf:
            raise Damaged(f"the block at byte {offset:,} has impossible times")
        if len(packed := file.read(block.size)) < block.size:
            return
        _verify(block, packed)
        yield block
        offset = block.next_offset


def read_packed(file: BinaryIO, block: Block) -> bytes:
    file.seek(block.offset)
    _verify(block, packed := file.read(block.size))
    return packed


def unpack(file: BinaryIO, block: Block) -> bytes:
    with contextlib.suppress(ValueError):
        if len(data := inflate(read_packed(file, block), block.unpacked)) == block.unpacked:
            return data
    raise Damaged(f"the block at byte {block.offset:,} does not unpack to the size that it states")


def _verify(block: Block, packed: bytes) -> None:
    if zlib.crc32(packed) != block.checksum:
        raise Damaged(f"the block at byte {block.offset:,} fails its checksum")
