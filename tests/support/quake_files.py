"""Write small BSP, AAS and pk3 files."""

import struct
import zipfile

from fireteam.levels.quake.bsp import SOLID
from fireteam.physics.movement import Movement

QUAKE = Movement(15.0, 28.0, 22.0, 320.0, 3200.0, 6.0, 800.0, 4000.0, 0.1, 18.0, 0.7, 270.0, 630.0)
TRIGGER = 0x40000000


def box(low, high, contents=SOLID, planes=()):
    return low, high, contents, planes


def thing(kind, origin=None, **keys):
    return {"classname": kind, **({"origin": " ".join(map(str, origin))} if origin else {}), **keys}


def _file(header, lumps, scramble=False):
    at, directory = len(header) + 8 * len(lumps), b""
    for lump in lumps:
        directory += struct.pack("<2i", at, len(lump))
        at += len(lump)
    head = header + directory
    if scramble:
        head = head[:8] + bytes(byte ^ (index * 119 & 255) for index, byte in enumerate(head[8:]))
    return head + b"".join(lumps)


def make_bsp(boxes, entities, patches=()):
    """An entity's "model" may be a box. A patch is three rows of three points."""
    lumps = [b""] * 17
    models, text = [boxes], ""
    for entity in [thing("worldspawn", message="^1Test ^7yard"), *entities]:
        if isinstance(entity.get("model"), tuple):
            models.append([entity["model"]])
            entity = entity | {"model": f"*{len(models) - 1}"}
        text += "{\n" + "".join(f'"{key}" "{value}"\n' for key, value in entity.items()) + "}\n"
    lumps[0], lumps[1] = text.encode() + b"\0", struct.pack("<64sii", b"patch", 0, SOLID)
    for model in models:
        surfaces = len(patches) if model is boxes else 0
        lumps[7] += struct.pack("<6f4i", *[0] * 6, 0, surfaces, len(lumps[8]) // 12, len(model))
        for low, high, contents, slanted in model:
            planes = [
                (*(sign * (axis == each) for each in range(3)), sign * corner[axis])
                for axis in range(3)
                for sign, corner in ((-1, low), (1, high))
            ] + list(slanted)
            lumps[8] += struct.pack("<3i", len(lumps[9]) // 8, len(planes), len(lumps[1]) // 72)
            lumps[1] += struct.pack("<64sii", b"brush", 0, contents)
            for plane in planes:
                lumps[9] += struct.pack("<2i", len(lumps[2]) // 16, 0)
                lumps[2] += struct.pack("<4f", *plane)
    for rows in patches:
        lumps[13] += struct.pack("<5i76x2i", 0, -1, 2, len(lumps[10]) // 44, 9, 3, 3)
        lumps[10] += b"".join(struct.pack("<3f32x", *point) for row in rows for point in row)
    return _file(b"IBSP" + struct.pack("<i", 46), lumps)


def make_aas(areas, version=5):
    """An area is ((x0, y0), (x1, y1), z, contents, reaches); a reach is (area, travel, start, end)."""
    lumps = [b""] * 14
    lumps[3], lumps[5], lumps[7], lumps[8], lumps[9] = (bytes(size) for size in (8, 24, 48, 28, 44))
    for number, ((x0, y0), (x1, y1), z, contents, reaches) in enumerate(areas, 1):
        vertex, edge = len(lumps[1]) // 12, len(lumps[3]) // 8
        lumps[5] += struct.pack("<6i", 0, 4, 4, len(lumps[4]) // 4, number, 0)
        for index, corner in enumerate(((x0, y0), (x1, y0), (x1, y1), (x0, y1))):
            lumps[1] += struct.pack("<3f", *corner, z)
            lumps[3] += struct.pack("<2i", vertex + index, vertex + (index + 1) % 4)
            lumps[4] += struct.pack("<i", edge + index)
        lumps[6] += struct.pack("<i", number)
        centre = (x0 + x1) / 2, (y0 + y1) / 2, z + 50
        lumps[7] += struct.pack("<3i9f", number, 1, number - 1, x0, y0, z, x1, y1, z + 100, *centre)
        lumps[8] += struct.pack("<7i", contents, 1, 6, 1, 0, len(reaches), len(lumps[9]) // 44)
        for to, travel, start, end in reaches:
            lumps[9] += struct.pack("<3i6fiH2x", to, 0, 0, *start, *end, travel, 1)
    return _file(b"EAAS" + struct.pack("<2i", version, 0), lumps, scramble=version == 5)


def make_pk3(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def with_lump(bsp, number, content):
    """The BSP with one lump replaced."""
    at = 8 + 8 * number
    return bsp[:at] + struct.pack("<2i", len(bsp), len(content)) + bsp[at + 8 :] + content


# The yard: red's floor, and blue's terrace too high for any jump. A pad leads up, and a drop down.
WALLS = [
    box((-816, -316, -16), (-800, 316, 600)),
    box((800, -316, -16), (816, 316, 600)),
    box((-816, -316, -16), (816, -300, 600)),
    box((-816, 300, -16), (816, 316, 600)),
    box((-816, -316, 600), (816, 316, 616)),
]
FLOOR = box((-800, -300, -16), (800, 300, 0))
TERRACE = box((300, -300, 0), (800, 300, 160))
PLAYERS = [
    thing("team_CTF_redflag", (-700, 0, 40)),
    thing("team_CTF_blueflag", (700, 0, 200)),
    thing("team_CTF_redspawn", (-600, 200, 24), angle=90),
    thing("team_CTF_bluespawn", (600, 200, 184)),
    thing("info_player_deathmatch", (-400, 0, 24)),
]
PAD = [
    thing("trigger_push", model=box((70, -230, 0), (130, -170, 8), TRIGGER), target="top"),
    thing("target_position", (300, -200, 260), targetname="top"),
]
YARD_AREAS = [
    (
        (-785, -285),
        (55, 285),
        24,
        0,
        [(2, 2, (55, 70, 24), (60, 70, 24)), (3, 2, (55, -200, 24), (60, -200, 24))],
    ),
    ((55, -155), (285, 285), 24, 0, [(1, 2, (55, 70, 24), (50, 70, 24))]),
    ((55, -245), (145, -155), 24, 128, [(4, 18, (100, -200, 24), (420, -200, 184))]),
    ((285, -285), (785, 285), 184, 0, [(2, 7, (285, 70, 184), (280, 70, 24))]),
]


def yard(*entities, boxes=(), patches=(), way_up=PAD):
    return make_bsp([FLOOR, TERRACE, *WALLS, *boxes], [*PLAYERS, *way_up, *entities], patches)
