"""Every target, by name."""

import json

from fuzz import folders, learning, live, maps, mutations, records, servers
from fuzz.languages import (
    SCRIPT,
    UNFINISHED,
    domain_seeds,
    use_domain,
    use_hddl,
    use_pddl_items,
    use_plan,
    use_script,
)
from fuzz.maps import DRAWN, FURNISHED, QUAKE_DRAWN, SMALL, map_user, pk3_seeds, translated, use_aas, use_pk3
from fuzz.protocols import gamebots_seeds, gamebots_user, openarena_seeds, use_openarena
from fuzz.records import at_home, blocks_user, read_recording, use_model, use_rubric, use_team, use_trace
from fuzz.rules import mutate_rules, use_rules
from fuzz.target import Target, files, samples
from support.map_making import RULES, SAMPLE
from support.quake_files import YARD_AREAS, make_aas

from fireteam.levels.mapfile.reader import read_map
from fireteam.levels.trenchbroom.reader import read_drawn_map
from fireteam.training.weapons.samples import read_samples
from fireteam.worlds.gamebots.protocol.codec import UT2004
from fireteam.worlds.gamebots.protocol.observer import OBSERVER
from fireteam.worlds.gamebots.protocol.ut99.dialect import UT99

_TOML = ("common.toml", "common.toml_places")
_GAMEBOTS = ("worlds.gamebots.protocol",)
_CLIENT, _SERVER = ("worlds.gamebots.client",), ("worlds.gamebots.server",)
_RESULTS = ("lab.tournament", "lab.report", "lab.results")
TARGETS = {
    "pipe": Target(
        live.use_pipe,
        ".bin",
        live.pipe_seeds,
        ("match", "recording", "running.live", "game.flat", "game.orders"),
        live.mutate_pipe,
    ),
    "seat": Target(
        live.use_seat,
        ".txt",
        lambda: [live.SEAT],
        ("running.live", "worlds.arena.person_body"),
        mutations.lines,
    ),
    "plan": Target(
        use_plan,
        ".lap",
        lambda: [UNFINISHED, *files("examples/more/greenhouse.lap", "src/fireteam/teams/posh/[cr]*.lap")()],
        ("posh",),
    ),
    "script": Target(use_script, ".json", lambda: [json.dumps(SCRIPT, indent=1).encode()], ("posh",)),
    "trace": Target(use_trace, ".jsonl", samples("trace-v1.jsonl"), ("studio.why",)),
    "domain": Target(use_domain, ".shop", domain_seeds, ("htn",)),
    "hddl": Target(
        use_hddl, ".hddl", files("tests/promises/samples/domain-2020.hddl", "tests/fuzz/*.hddl"), ("htn",)
    ),
    "pddl-items": Target(use_pddl_items, ".lisp", samples("domain-*.lisp"), ("htn",)),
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
    "marks": Target(maps.use_marks, ".toml", samples("map-v1-marks.toml"), ("levels.mapfile", "game.modes")),
    "mesh": Target(
        maps.mesh_user(".obj"), ".obj", lambda: [maps.MESH, *samples("*.obj")()], ("levels.mesh",)
    ),
    "mesh-scale": Target(
        maps.mesh_user(".scale", ".centre"), ".txt", lambda: [b"50.0\n10 -20 30"], ("levels.mesh",)
    ),
    "nav-points": Target(maps.mesh_user(".json"), ".json", maps.nav_point_seeds, ("levels.mesh",)),
    "bsp": Target(map_user(translated), ".bsp", lambda: [FURNISHED], ("levels.quake",), mutations.bsp),
    "aas": Target(
        use_aas, ".aas", lambda: [make_aas(YARD_AREAS, 4)], ("levels.quake.aas",), mutations.fields
    ),
    "pk3": Target(use_pk3, ".pk3", lambda: list(pk3_seeds()), ("levels.quake.pk3",), mutations.fields),
    "recording": Target(
        blocks_user(read_recording),
        ".bin",
        lambda: records.recording_seeds() + records.later_block_seeds(),
        ("recording", "studio"),
        mutations.msgpack,
    ),
    "picture": Target(
        blocks_user(records.draw_recording),
        ".bin",
        records.later_block_seeds,
        # Not the ground's module: atheris never frees the arrays that its comparisons give.
        tuple(
            f"recording.{name}" for name in ("archive", "picture.scene", "picture.painter", "picture.canvas")
        ),
        mutations.msgpack,
    ),
    "model": Target(use_model, ".json", samples("model-v1.json"), ("bots.combat.model_file",)),
    "sense": Target(learning.use_sense, ".json", learning.sense_seeds, ("bots.plans",)),
    "policy": Target(learning.use_policy, ".json", learning.policy_seeds, ("rl.policy_file", "neural")),
    "checkpoint": Target(
        learning.use_checkpoint,
        ".bin",
        samples("checkpoint-*"),
        ("rl.training",),
        mutations.msgpack,
    ),
    "samples": Target(read_samples, ".csv", samples("*.csv"), ("training",)),
    "team": Target(at_home(use_team), ".toml", samples("team-*.toml"), (*_TOML, "loading")),
    "rules": Target(
        use_rules,
        ".toml",
        files("tests/promises/samples/rules-*.toml", "examples/more/instagib.toml"),
        (*_TOML, "worlds.arena.rules_file"),
        mutate_rules,
    ),
    "tournament": Target(
        at_home(records.use_tournament),
        ".toml",
        samples("tournament-*.toml"),
        (*_TOML, "lab.tournament", "game"),
    ),
    "rubric": Target(
        at_home(use_rubric),
        ".toml",
        samples("rubric-*.toml"),
        (*_TOML, "lab.grading", "game"),
    ),
    "results": Target(
        folders.use_results, ".sqlite", samples("results-*/*", "grades-*/*/*"), _RESULTS, mutations.sparse
    ),
    "row": Target(folders.use_row, ".txt", folders.row_seeds, _RESULTS),
    "submissions": Target(folders.use_submissions, ".txt", lambda: [folders.SUBMISSIONS], ("lab.grading",)),
    "study": Target(folders.use_study, ".json", samples("study-*"), ("studies.catalogue",)),
    "kept": Target(folders.use_kept, ".json", samples("breakpoint-*", "draft-*"), ("studio.kept",)),
    "links": Target(servers.use_links, ".toml", samples("links-*"), (*_TOML, *_CLIENT)),
    "chart": Target(servers.use_chart, ".json", samples("chart-*"), _CLIENT),
    "ut99-client": Target(servers.use_ut99_client, ".txt", lambda: servers.TOLD, _CLIENT, mutations.lines),
    "ut99-server": Target(
        servers.use_ut99_server, ".txt", lambda: servers.ut99_server_seeds(UT99), _SERVER, mutations.lines
    ),
    "observer": Target(
        servers.use_observer, ".txt", lambda: servers.observer_seeds(OBSERVER), _SERVER, mutations.lines
    ),
    "gamebots": Target(gamebots_user(UT2004), ".txt", lambda: list(gamebots_seeds(UT2004)), _GAMEBOTS),
    "gamebots99": Target(gamebots_user(UT99), ".txt", lambda: list(gamebots_seeds(UT99)), _GAMEBOTS),
    "openarena": Target(
        use_openarena, ".bin", openarena_seeds, ("worlds.openarena.protocol.client",), mutations.either
    ),
}
