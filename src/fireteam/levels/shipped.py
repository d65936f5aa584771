"""The maps that come with Fireteam."""

from pathlib import Path

_FOLDER = Path(__file__).parent / "maps"


def shipped_maps() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def shipped_file(name: str) -> Path:
    return _FOLDER / f"{name}.toml"
