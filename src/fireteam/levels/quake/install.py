"""Find OpenArena: installed from Debian's packages, or unpacked from them into a folder."""

import os
from pathlib import Path
from typing import NamedTuple

from fireteam.common.errors import InputError, Place

VARIABLE = "FIRETEAM_OPENARENA"
HOW_TO_GET = (
    "On Debian or Ubuntu, run `sudo apt install openarena-server`; or unpack that package and those it "
    f"depends on into one folder with `dpkg-deb -x`, and name the folder in {VARIABLE}"
)

_SERVER = "usr/lib/ioquake3/ioq3ded"
_BASE = "usr/lib/openarena-server"
_MOST_LINKS = 8  # in a chain of symbolic links


class Install(NamedTuple):
    root: Path  # "/" for an installed game
    server: Path
    paks: list[Path]  # real files; a later one overrides an earlier one

    @property
    def base(self) -> Path:
        """The engine's `fs_basepath`."""
        return self.root / _BASE


def find_game() -> Install:
    named = os.environ.get(VARIABLE)
    root = Path(named).expanduser().absolute() if named else Path("/")
    server, folder = _follow(root, root / _SERVER), _follow(root, root / _BASE / "baseoa")
    if not named and not (os.path.isfile(server) and os.path.isdir(folder)):
        raise InputError("OpenArena is not installed", None, HOW_TO_GET)
    if not os.path.isdir(root):
        raise InputError(f"{VARIABLE} does not name a folder", Place(str(root)), HOW_TO_GET)
    links = sorted(folder.glob("*.pk3"), key=lambda path: path.name.lower())
    paks = [_follow(root, link) for link in links] or [folder / "pak0.pk3"]
    for path in (server, *paks):
        if not os.path.isfile(path):
            raise InputError("this part of OpenArena is missing", Place(str(path)), HOW_TO_GET)
    return Install(root, server, paks)


def _follow(root: Path, path: Path) -> Path:
    """Resolve a link as if `root` were the top of the file system, as the package's maker meant it."""
    for _ in range(_MOST_LINKS):
        if not os.path.islink(path):
            break
        target = path.readlink()
        inside = root / target.relative_to(target.anchor) if target.is_absolute() else path.parent / target
        path = Path(os.path.normpath(inside)) if os.path.lexists(inside) else path.parent / target
    return path
