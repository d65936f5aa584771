"""The protocol's two Huffman codes. Bits fill each byte from its lowest."""

from dataclasses import dataclass

# For each byte, its code in the order sent, behind a leading 1.
_STATIC = """
    5 3b 89 9b 185 188 84 7f 35 96 cb e8 e4 6d 19c 26a
    d2 234 21f 23f 6ee 73f 751 713 25e 6c6 754 71b 75e 1c2 3e4 12b
    7b 72c 244 6cd 68f 67f 6c3 6cf 252 4d6 730 4a0 639 43d 25f 11e
    f2 1c3 1f7 3d3 1ca 18d 360 30d 3c0 31e 333 626 712 27a 245 73e
    1f3 85 9f 90 184 18a 202 21c 379 718 7ad 63b 373 755 78e 733
    269 6e4 75a 75b 72e 63a 71e 731 7ac 74d 21d 22a 3c6 341 3ae 11b
    39e 13c 3ab 3e3 3d2 86 182 3e5 4e 114 37a 246 119 3e2 130 1cd
    1a1 131 1e2 19e cd 81 1e8 198 1d2 187 1c5 1ce 1f6 8b 88 d3
    7e ca 99 df 1f0 1c1 180 1e1 1e6 1e7 1ea 12e 3a7 247 302 364
    319 71a 203 7af 750 68a 758 6f0 753 67c 71c 689 752 630 75f 676
    251 67e 732 4d0 6ed 60e 6e3 62e 239 618 71d 68b 759 6cc 74c 6ca
    238 60f 6f1 4f7 68c 4d7 71f 665 72f 4a1 701 4f6 6e5 607 719 6c4
    12a 381 1ba 41 c8 78f 783 11d 31f 4d1 688 700 6e2 68e 6cb 6e0
    200 677 6ec 606 6c2 674 6ce 4a7 6f6 4a6 6c7 46a 6f7 60c 6ef 47c
    316 312 664 47d 710 638 72d 627 c9 631 782 619 711 118 681 60d
    7ae 43c 68d 403 62f 457 6e1 805 680 46b 67d 456 675 6c5 fa 49
"""
LONGEST = 11  # bits

_SENT = [bin(int(word, 16))[3:] for word in _STATIC.split()]
CODES = [(int(bits[::-1], 2), len(bits)) for bits in _SENT]  # by byte: the bits, first lowest, and how many


class BitWriter:
    __slots__ = ("_bits", "_count")

    def __init__(self) -> None:
        self._bits = self._count = 0

    def write(self, *fields: tuple[int, int]) -> None:
        """Each field is a value and its width. Odd bits go first and raw; whole bytes are coded."""
        bits, count = self._bits, self._count
        for value, width in fields:
            if odd := width & 7:
                bits |= (value & (1 << odd) - 1) << count
                count += odd
                value >>= odd
            while width >= 8:
                code, length = CODES[value & 255]
                bits |= code << count
                count += length
                value >>= 8
                width -= 8
        self._bits, self._count = bits, count

    def write_text(self, text: bytes) -> None:
        self.write(*((byte, 8) for byte in text), (0, 8))

    def finish(self) -> bytes:
        return self._bits.to_bytes(self._count // 8 + 1, "little")


@dataclass(eq=False)
class _Node:
    weight: int
    parent: "_Node | None"
    children: list["_Node"]

    def path(self) -> str:
        return self.parent.path() + str(self.parent.children.index(self)) if self.parent else ""


def compress(text: bytes) -> bytes:
    """The adaptive code, which only the request to connect uses."""
    escape = _Node(0, None, [])
    order, bits = [escape], ""  # heaviest first
    leaves: dict[int, _Node] = {}
    for byte in text:
        if byte in leaves:
            bits += leaves[byte].path()
            _bump(leaves[byte], order)
            continue
        bits += f"{escape.path()}{byte:08b}"
        fork = escape  # it stays where it is, and a new escape hangs under it
        escape, leaves[byte] = _Node(0, fork, []), _Node(1, fork, [])
        fork.weight, fork.children = 1, [escape, leaves[byte]]
        order += [leaves[byte], escape]
        if fork.parent:
            _bump(fork.parent, order)
    return len(text).to_bytes(2) + int(bits[::-1] or "0", 2).to_bytes(len(bits) // 8 + 1, "little")


def _bump(node: _Node, order: list[_Node]) -> None:
    at = front = order.index(node)
    while front and order[front - 1].weight == node.weight:
        front -= 1
    leader = order[front]
    if leader is not node and leader is not node.parent and leader.parent and node.parent:
        ours, theirs = node.parent.children, leader.parent.children
        here, there = ours.index(node), theirs.index(leader)
        ours[here], theirs[there] = leader, node
        node.parent, leader.parent = leader.parent, node.parent
    order[at], order[front] = leader, node
    node.weight += 1
    if node.parent:
        _bump(node.parent, order)
        at = order.index(node)
        if order[at + 1] is node.parent:
            order[at], order[at + 1] = node.parent, node
