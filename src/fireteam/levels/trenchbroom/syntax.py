"""Parse the text of a .map file. Each face is read in whichever format it is written."""

import re

import numpy as np

from fireteam.common.errors import InputError, Place
from fireteam.geometry.vec import Vec
from fireteam.levels.trenchbroom.entities import Entity, Face, Shape, Surface

MAX_BYTES = 16_000_000
MAX_ENTITIES = 16_384
MAX_KEYS = 256  # of one entity
MAX_TEXT = 16_384  # characters of a key or a value
MAX_SHAPES = 20_000  # brushes and patches
MAX_FACES = 256  # of one brush
MAX_FACE_PAIRS = 2_000_000  # the squares of the brushes' counts of faces, summed: the work of cutting them
MAX_PATCH_SIDE = 99  # control points

_FAR = 1e10  # the points that give a plane need not lie on the brush, and Radiant's may be millions away
_NUMBER = r"([-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?)"
_POINT = rf"\(\s*+{_NUMBER}\s++{_NUMBER}\s++{_NUMBER}\s*+\)"
_TEXTURE = r'("[^"\n]*+"|\S++)'
_GAP = re.compile(r"(?:[\s\ufeff\x1a]++|(?://|;)[^\n]*+)*+")
# A value may end in a backslash, as a Windows folder does. It may span lines if it ends at the end of one.
_PAIR = re.compile(
    r'"([^"\n]*+)"\s*+"(?:((?:\\"(?![^\S\n]*+[\n}])|[^"\n])*+)"|([^"]*+)"(?=[^\S\n]*+\n))',
)
_FACE = re.compile(
    rf"{_POINT}\s*+{_POINT}\s*+{_POINT}"
    r"(\s*+\(\s*+\([^()]*+\)\s*+\([^()]*+\)\s*+\))?"  # a brush primitive's texture matrix
    rf'[^\S\n]*+{_TEXTURE}([^(){{}}/;"\n]*+)'
)
_PATCH_HEAD = re.compile(rf"{_TEXTURE}\s*+\(\s*+(\d{{1,9}})\s++(\d{{1,9}})\s[^()]*+\)")
_CONTROL = re.compile(rf"\(\s*+{_NUMBER}\s++{_NUMBER}\s++{_NUMBER}\s[^()]*+\)")
_WORD = re.compile(r"[A-Za-z]\w{0,30}")


def parse(text: str, file: str) -> list[Entity]:
    return _Parser(text, file).entities()


class _Parser:
    def __init__(self, text: str, file: str) -> None:
        self.text, self.file = text, file
        self.at, self.line = 0, 1
        self.shapes = self.face_pairs = 0
        self.within = ""  # what is being read, for messages
        self._move_to(0)

    def entities(self) -> list[Entity]:
        found: list[Entity] = []
        while self.at < len(self.text):
            self._limit(len(found) + 1, MAX_ENTITIES, "entities")
            found.append(self._entity(len(found)))
        return found

    def _entity(self, index: int) -> Entity:
        entity, self.within = Entity(index, self._place()), ""
        if self.text.startswith("Version", self.at):
            raise InputError("this is a Doom 3 map", entity.place, "Save it in a Quake format")
        self._expect("{", "the { that begins an entity")
        pairs = 0
        while not self._take("}"):
            self.within = f"{entity.name}, which begins on line {entity.place.line}"
            if pair := self._match(_PAIR):
                key, value, pairs = pair[1], pair[2] or pair[3] or "", pairs + 1
                self._limit(pairs, MAX_KEYS, "keys")
                self._limit(max(len(key), len(value)), MAX_TEXT, "characters in a key or a value")
                entity.keys.setdefault(key.strip().lower(), value)
            elif self.text.startswith("{", self.at):
                entity.shapes.append(self._shape(f"brush {len(entity.shapes)} of {entity.name}"))
            else:
                raise self._unexpected('a "key" "value" pair, a brush or }')
        return entity

    def _shape(self, name: str) -> Shape:
        self.shapes += 1
        self._limit(self.shapes, MAX_SHAPES, "brushes and patches in the map")
        place, self.within = self._place(), f"{name}, which begins on line {self.line}"
        self._take("{")
        word = self._match(_WORD)
        if not word:
            return self._brush(name, place)
        if word[0].lower() not in ("brushdef", "patchdef2"):
            cure = "Only plain brushes, brushDef and patchDef2 are read"
            raise InputError(f"{name} is a {word[0]}", place, cure)
        self._expect("{", "{")
        shape = self._brush(name, place) if word[0].lower() == "brushdef" else self._patch(name, place)
        self._expect("}", "}")
        return shape

    def _brush(self, name: str, place: Place) -> Shape:
        faces: list[Face] = []
        while not self._take("}"):
            line = self.line
            if not (face := self._match(_FACE)):
                raise self._unexpected("a face, as in ( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) texture 0 0 0 1 1, or }")
            values = [float(word) for word in face.groups()[:9]]
            if max(map(abs, values)) > _FAR:
                raise InputError(f"{name} has a point beyond ±{_FAR:,.0f}", Place(self.file, line))
            points = Vec(*values[:3]), Vec(*values[3:6]), Vec(*values[6:])
            faces.append(Face(points, _surface(face[11], face[12], primitive=bool(face[10])), line))
            self._limit(len(faces), MAX_FACES, "faces")
        self.face_pairs += len(faces) ** 2
        self._limit(self.face_pairs, MAX_FACE_PAIRS, "pairs of faces in the map's brushes")
        return Shape(name, place, frozenset(face.surface for face in faces), tuple(faces))

    def _patch(self, name: str, place: Place) -> Shape:
        if not (head := self._match(_PATCH_HEAD)):
            raise self._unexpected("a patch's texture and size, as in stone ( 3 3 0 0 0 )")
        rows, columns = int(head[2]), int(head[3])
        if any(side not in range(3, MAX_PATCH_SIDE + 1, 2) for side in (rows, columns)):
            cure = f"Each must be odd, from 3 to {MAX_PATCH_SIDE}"
            raise InputError(f"{name} is a patch of {rows} by {columns} points", place, cure)
        controls = np.empty((rows, columns, 3))
        self._expect("(", "(")
        for row in controls:
            self._expect("(", f"one of {rows} rows of points")
            for column in range(columns):
                if not (point := self._match(_CONTROL)):
                    raise self._unexpected(f"one of {columns} points, as in ( 0 0 0 0 0 )")
                row[column] = [float(word) for word in point.groups()]
            self._expect(")", "the ) that ends a row")
        self._expect(")", "the ) that ends the rows")
        self._expect("}", "}")
        return Shape(name, place, frozenset([_surface(head[1], "", primitive=True)]), controls=controls)

    def _place(self) -> Place:
        return Place(self.file, self.line)

    def _move_to(self, end: int) -> None:
        """And on, past spaces and comments."""
        gap = _GAP.match(self.text, end)
        assert gap is not None
        self.line += self.text.count("\n", self.at, gap.end())
        self.at = gap.end()

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self._move_to(found.end())
        return found

    def _take(self, mark: str) -> bool:
        if found := self.text.startswith(mark, self.at):
            self._move_to(self.at + 1)
        return found

    def _expect(self, mark: str, wanted: str) -> None:
        if not self._take(mark):
            raise self._unexpected(wanted)

    def _unexpected(self, wanted: str) -> InputError:
        where = f" in {self.within}" if self.within else ""
        if rest := self.text[self.at : self.at + 60].partition("\n")[0]:
            return InputError(f"cannot read {rest!r}{where}", self._place(), f"Expected {wanted}")
        last = Place(self.file, self.text.rstrip().count("\n") + 1)
        return InputError(f"the file ends too soon{where}", last, f"Expected {wanted}")

    def _limit(self, count: int, most: int, what: str) -> None:
        if count > most:
            where = f", at {self.within}" if self.within else ""
            raise InputError(f"more {what} than the limit of {most:,}{where}", self._place())


def _surface(texture: str, rest: str, *, primitive: bool) -> Surface:
    """`rest` places the texture, which is of no account here, and may go on with Quake 2's flags."""
    placing = 0 if primitive else 3 if "]" in rest else 5
    words = rest.rpartition("]")[2].split()[placing:]
    bits = [int(word) if word.isdecimal() and len(word) < 12 else 0 for word in words[:2]]
    # Hexen 2 has one number there, which means nothing.
    return Surface(texture.strip('"').lower().replace("\\", "/"), *(bits if len(words) >= 3 else ()))
