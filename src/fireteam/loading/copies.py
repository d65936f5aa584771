"""Copy the manual's examples or a built-in team out of the package, for a user to change."""

from pathlib import Path

from fireteam.common.errors import choose
from fireteam.common.files import refuse_to_replace, write_file
from fireteam.teams.catalogue import SHIPPED

_PACKAGE = Path(__file__).parents[1]
_EXAMPLES = _PACKAGE / "examples"  # as a wheel has them; a clone has them at its top
ORIGINALS = {
    "examples": _EXAMPLES if _EXAMPLES.is_dir() else _PACKAGE.parents[1] / "examples",
    **{name: entry.path.parent for name, entry in SHIPPED.items() if entry.path.stem == "team"},
}


def copy_original(name: str, folder: Path, *, force: bool) -> list[Path]:
    """The files written. None is written if any is in the way."""
    source = ORIGINALS[choose("name to copy", name, ORIGINALS)]
    files = (path.relative_to(source) for path in sorted(source.rglob("*")) if path.is_file())
    copies = {folder / file: source / file for file in files if "__pycache__" not in file.parts}
    refuse_to_replace(*copies, force=force)
    for copy, original in copies.items():
        write_file(copy, original.read_bytes())
    return list(copies)
