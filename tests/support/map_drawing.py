"""The text of .map files, for tests."""

from support.map_making import RULES

from fireteam.levels.trenchbroom.reader import read_drawn_map
from fireteam.levels.variant import VARIANTS

FORMATS = {
    "standard": "{points} {texture} 0 0 0 1 1",
    "hexen2": "{points} {texture} 0 0 0 1 1 8",
    "valve": "{points} {texture} [ 1 0 0 0 ] [ 0 -1 0 8 ] 0 1 1",
    "quake2": "{points} {texture} 0 0 0 1 1 {bits} 0",
    "quake2 valve": "{points} {texture} [ 1 0 0 0 ] [ 0 -1 0 8 ] 0 1 1 {bits} 0",
    "primitive": "{points} ( ( 0.0078125 0 -0 ) ( 0 7.8e-3 0 ) ) {texture} {bits} 0",
}


def brush(triples, texture="stone", format="standard", bits="0 0"):
    points = [" ".join("( {} {} {} )".format(*point) for point in triple) for triple in triples]
    faces = "".join(FORMATS[format].format(points=each, texture=texture, bits=bits) + "\n" for each in points)
    return f"{{\nbrushDef\n{{\n{faces}}}\n}}\n" if format == "primitive" else f"{{\n{faces}}}\n"


def box_faces(low, high):
    """Three corners of each, clockwise from outside."""
    (x0, y0, z0), (x1, y1, z1) = low, high
    return [
        [(x0, y0, z0), (x0, y1, z0), (x0, y0, z1)],
        [(x0, y0, z0), (x0, y0, z1), (x1, y0, z0)],
        [(x0, y0, z0), (x1, y0, z0), (x0, y1, z0)],
        [(x1, y1, z1), (x1, y0, z1), (x0, y1, z1)],
        [(x1, y1, z1), (x0, y1, z1), (x1, y1, z0)],
        [(x1, y1, z1), (x1, y1, z0), (x1, y0, z1)],
    ]


def box(low, high, *style, **named):
    return brush(box_faces(low, high), *style, **named)


def entity(kind, *brushes, **keys):
    pairs = "".join(f'"{key}" "{value}"\n' for key, value in {"classname": kind, **keys}.items())
    return "{\n" + pairs + "".join(brushes) + "}\n"


FLOOR = box((-600, -600, -32), (600, 600, 0))
SPAWN = entity("spawn_any", origin="0 0 0")


def world(*brushes, **keys):
    """A floor in the void, and more."""
    return entity("worldspawn", FLOOR, *brushes, **keys)


def save(folder, text):
    path = folder / "test.map"
    path.write_text(text, encoding="utf-8")
    return path


def read(folder, text, mode=None):
    return read_drawn_map(save(folder, text), VARIANTS.get(mode), RULES.movement, RULES.items)


def line_of(text, part):
    """Where `part` begins."""
    return text[: text.index(part)].count("\n") + 1
