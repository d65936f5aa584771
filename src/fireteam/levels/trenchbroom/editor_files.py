"""The game configuration that teaches TrenchBroom Fireteam's entities and textures."""

import io
from pathlib import Path

import numpy as np
from matplotlib.image import imsave

from fireteam.common.files import refuse_to_replace, write_file

_FOLDER = Path(__file__).parent / "editor"
_SHIPPED = ("GameConfig.cfg", "Fireteam.fgd", "initial.map")
_TILE = 64  # pixels, and so units
_TEXTURES = {
    "floor": (120, 120, 120),
    "wall": (176, 170, 158),
    "red": (190, 80, 72),
    "blue": (72, 112, 190),
    "sky": (160, 205, 240),
    "clip": (200, 70, 200),
    "trigger": (225, 190, 60),
    "lava": (255, 110, 20),
    "water": (40, 150, 160),
}


def write_editor_files(folder: Path, *, force: bool) -> list[Path]:
    """Nothing is written if one of the files exists, unless by `force`."""
    files = {folder / name: (_FOLDER / name).read_bytes() for name in _SHIPPED}
    # The editor finds `assets` beside the configuration, so no game path has to be set.
    textures = folder / "assets" / "textures" / "fireteam"
    files |= {textures / f"{name}.png": _tile(colour) for name, colour in _TEXTURES.items()}
    refuse_to_replace(*files, force=force)
    for path, content in files.items():
        write_file(path, content)
    return list(files)


def _tile(colour: tuple[int, int, int]) -> bytes:
    """A square with darker edges, by which to judge lengths."""
    pixels, buffer = np.full((_TILE, _TILE, 3), colour, dtype=np.uint8), io.BytesIO()
    pixels[0] = pixels[:, 0] = [part * 3 // 4 for part in colour]
    imsave(buffer, pixels, format="png")
    return buffer.getvalue()
