"""The studio's own scripts and styles, gathered for a page that has no server to load them from."""

import base64
import posixpath
import re
from pathlib import Path

STATIC = Path(__file__).parents[1] / "static"
ENTRY = "share/page.js"

_API, _STORED_API = "common/api.js", "share/stored.js"  # the second stands in for the first
_IMPORT = re.compile(r'(\bfrom |\bimport |\bimport\()"(\.\.?/[^"]+\.js)"')
_STYLE_IMPORT = re.compile(r'@import "([^"]+)";')
_STYLE_PICTURE = re.compile(r'url\("([^":]+\.svg)"\)')


def modules() -> dict[str, str]:
    """For an import map: the address of each module that the page's script needs, by its name."""
    found: dict[str, str] = {}
    wanted = [ENTRY]

    def rename(match: re.Match[str]) -> str:
        other = _beside(name, match[2])
        wanted.append(_STORED_API if other == _API and name != _STORED_API else other)
        return f'{match[1]}"{wanted[-1]}"'

    for name in wanted:
        if name not in found:
            found[name] = _as_address(_IMPORT.sub(rename, _read(name)), "text/javascript")
    return found


def styles() -> str:
    return "".join(map(_style, re.findall(r'"stylesheet" href="/static/([^"]+)"', _read("index.html"))))


def picture(name: str) -> str:
    return _as_address(_read(name), "image/svg+xml")


def _style(name: str) -> str:
    text = _STYLE_PICTURE.sub(lambda match: f'url("{picture(_beside(name, match[1]))}")', _read(name))
    return _STYLE_IMPORT.sub(lambda match: _style(_beside(name, match[1])), text)


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def _as_address(text: str, kind: str) -> str:
    return f"data:{kind};charset=utf-8;base64,{base64.b64encode(text.encode()).decode()}"
