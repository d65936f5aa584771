"""docs/reference/limits.md states the limits that the code has."""

import importlib
import re
from pathlib import Path

from support.paths import DOCS

PAGE = (DOCS / "reference/limits.md").read_text(encoding="utf-8")

# For each row, the constants behind its numbers, in order. Each follows its module.
ROWS = {
    "A plan's file": "posh.limits: MAX_BYTES MAX_TOKENS",
    "Brackets open at once in a plan": "posh.limits: MAX_BRACKETS",
    "Values in one call or one `vars`": "posh.limits: MAX_ARGUMENTS",
    "Definitions that call each other in a chain": "posh.limits: MAX_CALL_DEPTH",
    "Calls and senses, with each definition written out at each use": "posh.limits: MAX_ELEMENTS",
    "A script for `plan test`": "posh.check.script_file: MAX_BYTES MAX_DEPTH",
    "A saved trace": "posh.run.trace_file: MAX_BYTES",
    "A SHOP or HDDL file": "htn.limits: MAX_BYTES",
    "Domains that one includes": "htn.limits: MAX_INCLUDES",
    "Types in HDDL": "htn.limits: MAX_TYPES MAX_TYPED",
    "What loop detection allows": "htn.limits: MAX_REPEATS MAX_REMEMBERED",
    "Lists within each other, in a file or a term": "htn.limits: MAX_BRACKETS",
    "Goals in one condition, or parameters of one HDDL item": "htn.limits: MAX_GOALS",
    "An integer": "htn.limits: MAX_NUMBER_BITS",
    "Depth of a search": "htn.limits: MAX_DEPTH MAX_PROOF_DEPTH",
    "What a search builds": "htn.limits: MAX_LIST MAX_TERM",
    "What it holds at once": "htn.limits: MAX_READY MAX_ANSWERS",
    "Its open choices": "htn.limits: MAX_OBJECTS MAX_LIST_ITEMS",
    "Tasks in all the plans that it returns": "htn.limits: MAX_KEPT",
    "A TOML file of any kind": "common.toml: MAX_BYTES common.toml_places: MAX_DEPTH",
    "A team file": "loading.team_file: MAX_PLANS MAX_MODELS",
    "Players on a side": "game.settings: MAX_TEAM_SIZE worlds.openarena.server.setup: _MAX_SIZE",
    "A tournament": "lab.tournament.file: MAX_ENTRIES lab.tournament.schedule: MAX_MATCHES",
    "One stored result of a tournament or a class, unpacked": "lab.tournament.store: MAX_ROW",
    "From a team in its own process": (
        "match.sides.messages: MAX_BYTES MAX_TEXT match.sides.remote: MAX_OPENED"
    ),
    "For a team in the sandbox": "isolation.children.sandbox: SCRATCH_BYTES match.sides.launch: MAX_PRINTED",
    "A rubric": "lab.grading.rubric: MAX_ITEMS MAX_SEEDS MAX_STUDENTS",
    "Matches of a comparison": "lab.comparison: MAX_MATCHES",
    "Sent to a cluster": "lab.tournament.cluster: MAX_BYTES MAX_NEARBY_BYTES MAX_NEARBY_FILES",
    "A study's `study.json`": "studies.catalogue: _MAX_BYTES",
    "Lifts, hazards, pads and teleporters together": "physics.state: MAX_DEVICES",
    "Places": "levels.limits: MAX_SPAWNS MAX_SPOTS MAX_POINTS",
    "The bounding box": "levels.generate.floor: MAX_COLUMNS MAX_PROBES",
    "Floor": "levels.generate.floor: MAX_CELLS",
    "Pairs of places within 13 cells of each other": "levels.generate.walks: MAX_PAIRS",
    "Coordinates, also in a `.map` or a mesh": "levels.mapfile.schema: MAX_COORDINATE",
    "Rows in one list, also in a file of links": "levels.mapfile.schema: MAX_ROWS",
    "Solids, after cutting and mirroring": "levels.mapfile.reader: MAX_BRUSHES",
    "Cuts, where rooms count as holes": "levels.mapfile.reader: MAX_BOX_CUTS MAX_PIECE_CUTS",
    "A `.map` file": "levels.trenchbroom.syntax: MAX_BYTES",
    "Entities in a `.map`": "levels.trenchbroom.syntax: MAX_ENTITIES MAX_KEYS MAX_TEXT",
    "Brushes and patches": "levels.trenchbroom.syntax: MAX_SHAPES",
    "Faces": "levels.trenchbroom.syntax: MAX_FACES MAX_FACE_PAIRS",
    "Patches": "levels.trenchbroom.syntax: MAX_PATCH_SIDE levels.trenchbroom.solid: MAX_FACETS",
    "Posts": "levels.trenchbroom.reader: MAX_POSTS",
    "An `.obj` file": "levels.mesh.obj: MAX_BYTES MAX_TRIANGLES MAX_VERTICES",
    "Its `.scale` or its `.centre`": "levels.mesh.obj: MAX_NUMBERS_BYTES",
    "Its file of nav points": "levels.mesh.points_file: MAX_BYTES MAX_NAV_POINTS MAX_LINKS",
    "A BSP or an AAS, unpacked": "levels.quake.pk3: MAX_FILE_BYTES",
    "Coordinates in either": "levels.quake.lumps: MAX_COORDINATE",
    "Entities in a BSP": "levels.quake.entities: MAX_ENTITIES levels.quake.bsp: MAX_ENTITY_BYTES",
    "Brushes": "levels.quake.bsp: MAX_BRUSHES MAX_SIDES",
    "Control points of patches": "levels.quake.bsp: MAX_PATCH_POINTS",
    "Brushes and facets of patches together": "levels.quake.solid: MAX_PIECES",
    "AAS areas": "levels.quake.aas: MAX_AREAS MAX_REACHES _MAX_CORNERS",
    "AAS floor": "levels.quake.mesh: MAX_POINTS MAX_EXTENT",
    "Rows of any other table": "levels.quake.bsp: _MAX_ROWS levels.quake.aas: _MAX_ROWS",
    "In a game": "game.flat.records: MAX_PLAYERS MAX_SPOTS MAX_POINTS",
    "In its rules": "game.flat.records: MAX_WEAPONS MAX_AMMO_KINDS game.flat.names: MAX_ITEM_TYPES",
    "In one percept": "game.flat.records: MAX_SEEN_PROJECTILES MAX_SEEN_LOOSE MAX_SOUNDS MAX_EVENTS",
    "Orders of one bot in one tick": "game.flat.records: MAX_ORDERS",
    "A recording": "recording.blocks: MAX_BYTES MAX_BLOCKS",
    "A block, unpacked": "recording.blocks: MAX_UNPACKED MAX_RATIO",
    "An exported page": "studio.share.page: MAX_BYTES",
    "An exported picture": "studio.share.export: MAX_WIDTH",
    "An exported clip": "recording.picture.encoding: MAX_CLIP_SECONDS MAX_GIF_PIXELS",
    "A file of samples": (
        "training.weapons.samples: MAX_BYTES training.weapons.csv_table: _LONGEST_LINE "
        "training.weapons.samples: _LARGEST"
    ),
    "A weapon model": "neural.model_files: MAX_BYTES",
    "Fire modes, in either": "bots.combat.model_file: MAX_NETWORKS neural.model_files: MAX_NAME",
    "A policy": "neural.model_files: MAX_BYTES rl.policy_file: MAX_LAYERS MAX_HOLD",
    "A training": "rl.training.checkpoint: MAX_MATCHES MAX_WIDTH MAX_BYTES MAX_POOL",
    "A learned sense": (
        "neural.model_files: MAX_BYTES bots.plans.learned.model_file: MAX_INPUTS "
        "bots.plans.learned.readings: MAX_TEXT training.senses.learn: MAX_MATCHES"
    ),
    "A GameBots line": "worlds.gamebots.protocol.codec: LONGEST_LINE MOST_KEYS",
    "Malformed lines in a row, from a client": "worlds.gamebots.server.wire: MOST_RUBBISH",
    "Lines from a server": (
        "worlds.gamebots.client.connection.link: _MOST_HANDSHAKE_LINES "
        "worlds.gamebots.client.connection.batch: _MOST_LINES"
    ),
    "The chart of a UT99 level": "worlds.gamebots.client.ut99.chart: MAX_NAV_POINTS MAX_LINKS MAX_BYTES",
    "Charting it, after which the chart is used as it is": "worlds.gamebots.client.ut99.survey: MAX_SECONDS",
    "An OpenArena message": "worlds.openarena.protocol.decoder: MAX_MESSAGE MAX_ENTITIES",
    "A request to the studio": "studio.web: MAX_BODY",
    "A message from a person's page": "studio.play.routes: MAX_INPUT",
    "Entries that the studio looks at to list files": "studio.folder: MAX_ENTRIES",
    "Breakpoints, or unsaved plans, that it reads from a folder": "studio.kept: MAX_KEPT MAX_BODY",
}


def constants(row):
    for word in ROWS[row].split():
        if word.endswith(":"):
            module = importlib.import_module(f"fireteam.{word[:-1]}")
        else:
            yield module, word


def test_each_number_on_the_page_is_a_constants():
    tables = "".join(re.findall(r"At most \|\n\|---\|---\|\n((?:\|.*\n)+)", PAGE))
    stated = {
        what: [int(number.replace(",", "")) for number in re.findall(r"\d+(?:,\d{3})*", limit)]
        for what, limit in re.findall(r"\| (.*) \| (.*) \|", tables)
    }
    assert stated == {row: [getattr(*constant) for constant in constants(row)] for row in ROWS}


def test_no_limit_of_those_readers_is_left_off_the_page():
    stated = {constant for row in ROWS for constant in constants(row)}
    readers = {module for module, _ in stated if module.__name__ != "fireteam.physics.state"}
    defined = {
        (module, name)
        for module in readers
        for name in re.findall(r"^MAX_\w+", Path(module.__file__).read_text(encoding="utf-8"), re.MULTILINE)
    }
    assert defined - stated == set()
