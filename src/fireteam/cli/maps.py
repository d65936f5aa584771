"""`fireteam maps`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option, Typer

from fireteam.cli.shared.options import AsJson, Rules
from fireteam.common.files import refuse_to_replace, write_file
from fireteam.lab.text_table import in_columns

app = Typer(help="List the maps and where they work, draw, check or export one, or set up a map editor.")

MapName = Annotated[
    str, Argument(metavar="MAP", help="A map's name, or a .toml, .map, .obj, .bsp or .pk3 file.")
]

_LEGEND = """
The modes of OpenArena's maps are measured with a lone bot. In ctf it captured from both sides, in dom it ran
to every point, and in tdm and dm to the weapons. A mode with ? has not been measured."""


@app.callback(invoke_without_command=True)
def list_maps(context: Context, as_json: AsJson = False) -> None:
    if context.invoked_subcommand:
        return
    from fireteam.levels.loading.listing import list_all

    maps, game_missing = list_all()
    if as_json:
        print(json.dumps({"maps": [entry._asdict() for entry in maps], "game_missing": game_missing}))
        return
    worlds = list(maps[0].works)
    rows = [["map", *worlds, "about"]]
    for entry in maps:
        cells = ([*entry.works[world], *(f"{mode}?" for mode in entry.unmeasured[world])] for world in worlds)
        rows.append([entry.name, *(", ".join(modes) or "-" for modes in cells), entry.about])
    print(in_columns(rows))
    print(f"\nOpenArena's maps need the game: {game_missing}" if game_missing else _LEGEND)


@app.command()
def show(
    name: MapName,
    out: Annotated[Path | None, Option(help="A .png, .svg or .pdf file. [default: MAP.png]")] = None,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
    rules: Rules = None,
) -> None:
    """Draw a map from above, with its graph, items and regions."""
    out = out or Path(f"{Path(name).stem}.png")
    refuse_to_replace(out, force=force)
    from fireteam.match.arena_maps import save_picture

    save_picture(name, out, force=force, rules=rules or "")
    print(out)


@app.command()
def check(name: MapName, as_json: AsJson = False, rules: Rules = None) -> None:
    """Report what cannot be reached on a map. Exits with 1 if there is any such thing."""
    from fireteam.levels.tools.check import measure
    from fireteam.match.arena_maps import arena_map, map_problems

    map = arena_map(name, rules or "")
    problems, facts = [str(problem) for problem in map_problems(map)], measure(map)
    left_out = map.layout.left_out
    if as_json:
        found = {"problems": problems, "left_out": left_out, "notes": map.layout.notes}
        print(json.dumps({"map": map.level.name, **facts, **found}))
    else:
        for key, value in facts.items():
            print(f"{key.replace('_', ' ')}: {json.dumps(value).strip('[]{}').replace(chr(34), '')}")
        for note in left_out:
            print(f"left out: {note}")
        print("\n".join(problems) or "Everything can be reached.")
    raise Exit(1 if problems else 0)


@app.command()
def trenchbroom(
    folder: Annotated[Path, Argument(metavar="DIR", help="Such as ~/.TrenchBroom/games/Fireteam.")],
    force: Annotated[bool, Option("--force", help="Replace the files if they exist.")] = False,
) -> None:
    """Write the game configuration, entity definitions and textures for the TrenchBroom editor."""
    from fireteam.levels.trenchbroom.editor_files import write_editor_files

    for path in write_editor_files(folder.expanduser(), force=force):
        print(path)


@app.command()
def export(
    name: MapName,
    pogamut: Annotated[Path, Option(metavar="DIR", help="The folder in which the Java bots are started.")],
    mode: Annotated[
        str | None, Option(help="dm, tdm, ctf or ddom. [default: all that the map suits]")
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace the files if they exist.")] = False,
) -> None:
    """Write the navigation mesh, geometry and visibility matrix that Pogamut's bots need on `serve`."""
    from fireteam.running.serving.pogamut_files import export_for_pogamut

    for path in export_for_pogamut(name, pogamut.expanduser(), mode, force=force):
        print(path)


@app.command()
def points(
    server: Annotated[str, Argument(metavar="ADDRESS", help="A running server, as gamebots://HOST[:PORT].")],
    out: Annotated[
        Path | None, Option(metavar="FILE", help="The file to write. [default: LEVEL.json]")
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write the nav points, items and teams of a GameBots server's level, to go beside its mesh."""
    from fireteam.levels.mesh.points_file import write_points
    from fireteam.worlds.gamebots.client.level.nav_points import fetch_points

    file = fetch_points(server)
    out = out or Path(f"{file.map or 'level'}.json")
    write_file(out, write_points(file), force=force)
    print(out)
