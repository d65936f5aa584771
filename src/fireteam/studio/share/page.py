"""One HTML file that replays a match with the studio's Watch view, and needs no server or network."""

import base64
import gzip
import hashlib
import itertools
import json

import msgspec

from fireteam.common.errors import InputError
from fireteam.common.progress import Progress
from fireteam.recording.archive import Archive
from fireteam.studio.share import answers, bundle
from fireteam.studio.share.paths import PathRemover

MAX_BYTES = 200_000_000  # of the match in a page

# Whatever users wrote is within the packed answers, so none of it is ever read as markup.
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark">
<title>A Fireteam match</title>
<link rel="icon" href="{icon}">
<style>{style}</style>
<script type="importmap">{imports}</script>
<script type="module">{script}</script>
</head>
<body>
<noscript>This page needs JavaScript to replay its match.</noscript>
{answers}
</body>
</html>
"""


def as_page(
    archive: Archive, start: float, end: float, bot: str | None, plans: bool, on_progress: Progress
) -> bytes:
    without_paths, size, stored = PathRemover(archive), 0, []
    file = archive.path.name.encode(errors="replace").decode()
    for key, answer in itertools.chain(
        [("address", {"file": file, "t": str(start), "bot": bot or ""})],
        answers.for_watching(archive, start, end, plans),
        answers.for_asking_why(archive, start, end, on_progress) if plans else (),
    ):
        packed = base64.b64encode(gzip.compress(without_paths(msgspec.json.encode(answer)), 6, mtime=0))
        if (size := size + len(packed)) > MAX_BYTES:
            raise InputError(
                f"the page would be over the limit of {MAX_BYTES:,} bytes", cure="Choose an earlier end"
            )
        stored.append(f'<script type="application/gzip" data-key="{key}">{packed.decode()}</script>')
    style, script = bundle.styles(), f'import "{bundle.ENTRY}";'
    imports = json.dumps({"imports": bundle.modules()}, indent=0)
    policy = (
        f"default-src 'none'; script-src data: {_hash(imports)} {_hash(script)}; style-src {_hash(style)}; "
        "img-src data: blob:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    parts = {"policy": policy, "style": style, "imports": imports, "script": script}
    return _PAGE.format(**parts, icon=bundle.picture("logo.svg"), answers="\n".join(stored)).encode()


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
