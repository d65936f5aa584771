"""Every target, by name."""

import json

from fuzz import maps, mutations
from fuzz.languages import SCRIPT, domain_seeds, use_domain, use_hddl, use_plan, use_script
from fuzz.maps import DRAWN, FURNISHED, QUAKE_DRAWN, SMALL, map_user, pk3_seeds, translated, use_aas, use_pk3
from fuzz.protocols import gamebots_seeds, gamebots_user, openarena_seeds, use_openarena
from fuzz.records import at_home, recording_seeds, use_blocks, use_model, use_rubric, use_team, use_trace
from fuzz.rules import use_rules
from fuzz.target import Target, files
from support.map_making import RULES, SAMPLE
from support.quake_files import YARD_AREAS, make_aas

from fireteam.lab.tournament.file import read_tournament
from fireteam.levels.mapfile.reader import read_map
from fireteam.levels.trenchbroom.reader import read_drawn_map
from fireteam.loading.learned_senses import learned_sense
from fireteam.training.weapons.samples import read_samples
from fireteam.worlds.gamebots.protocol.codec import UT2004
from fireteam.worlds.gamebots.protocol.ut99.dialect import UT99

_TOML = ("common.toml", "common.toml_places")
_GAMEBOTS = ("worlds.gamebots.protocol",)
TARGETS = {
    "plan": Target(
        use_plan,
        ".lap",
        files("examples/more/greenhouse.lap", "src/fireteam/teams/posh/[cr]*.lap"),
        ("posh",),
    ),
    "script": Target(use_script, ".json", lambda: [json.dumps(SCRIPT, indent=1).encode()], ("posh",)),
    "trace": Target(use_trace, ".jsonl", files("tests/promises/samples/trace-v1.jsonl"), ("studio.why",)),
    "domain": Target(use_domain, ".shop", domain_seeds, ("htn",)),
    "hddl": Target(use_hddl, ".hddl", files("tests/promises/samples/domain-2020.hddl"), ("htn",)),
    "toml-map": Target(
        map_user(lambda path: read_map(path, RULES.movement, RULES.items)),
        ".toml",
        lambda: [SAMPLE.read_bytes(), SMALL.encode()],
        (*_TOML, "levels.mapfile"),
    ),
    "drawn-map": Target(
        map_user(lambda path: read_drawn_map(path, None, RULES.movement, RULES.items)),
        ".map",
        lambda: [DRAWN.encode(), QUAKE_DRAWN.encode()],
        ("levels.trenchbroom",),
    ),
    "mesh": Target(maps.mesh_user(".obj"), ".obj", lambda: [maps.MESH], ("levels.mesh",)),
    "nav-points": Target(
        maps.mesh_user(".json"), ".json", lambda: [json.dumps(maps.NAV_POINTS).encode()], ("levels.mesh",)
    ),
    "bsp": Target(map_user(translated), ".bsp", lambda: [FURNISHED], ("levels.quake",), mutations.bsp),
    "aas": Target(
        use_aas, ".aas", lambda: [make_aas(YARD_AREAS, 4)], ("levels.quake.aas",), mutations.fields
    ),
    "pk3": Target(use_pk3, ".pk3", lambda: list(pk3_seeds()), ("levels.quake.pk3",), mutations.fields),
    "recording": Target(use_blocks, ".ftrec", recording_seeds, ("recording", "studio"), mutations.msgpack),
    "model": Target(
        use_model, ".json", files("tests/promises/samples/model-v1.json"), ("bots.combat.model_file",)
    ),
    "sense": Target(
        learned_sense, ".json", files("tests/promises/samples/sense-v1.json"), ("bots.plans.learned",)
    ),
    "samples": Target(read_samples, ".csv", files("tests/promises/samples/*.csv"), ("training",)),
    "team": Target(
        at_home(use_team), ".toml", files("tests/promises/samples/team-*.toml"), (*_TOML, "loading")
    ),
    "rules": Target(
        use_rules,
        ".toml",
        files("tests/promises/samples/rules-*.toml", "examples/more/instagib.toml"),
        (*_TOML, "worlds.arena.rules_file"),
    ),
    "tournament": Target(
        at_home(read_tournament),
        ".toml",
        files("tests/promises/samples/tournament-*.toml"),
        (*_TOML, "lab.tournament", "game"),
    ),
    "rubric": Target(
        at_home(use_rubric),
        ".toml",
        files("tests/promises/samples/rubric-*.toml"),
        (*_TOML, "lab.grading", "game"),
    ),
    "gamebots": Target(gamebots_user(UT2004), ".txt", lambda: list(gamebots_seeds(UT2004)), _GAMEBOTS),
    "gamebots99": Target(gamebots_user(UT99), ".txt", lambda: list(gamebots_seeds(UT99)), _GAMEBOTS),
    "openarena": Target(
        use_openarena, ".bin", openarena_seeds, ("worlds.openarena.protocol.client",), mutations.either
    ),
}
