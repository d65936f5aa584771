"""What the `check` commands share."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import typer

from fireteam.common.errors import Finding


def is_team_file(path: Path) -> bool:
    return path.suffix.lower() == ".toml"


def report(findings: Sequence[Finding], *, strict: bool, as_json: bool) -> NoReturn:
    """Exits with 1 if there is an error, or with `strict` a warning."""
    errors = sum(finding.severity == "error" for finding in findings)
    counts = {"error": errors, "warning": len(findings) - errors}
    if as_json:
        rows = [
            each.place._asdict() | {"severity": each.severity, "message": each.cause, "suggestion": each.cure}
            for each in findings
        ]
        print(json.dumps({"errors": errors, "warnings": counts["warning"], "problems": rows}))
    elif findings:
        print(*findings, sep="\n")
        print(" and ".join(f"{count} {word}{'s' * (count > 1)}" for word, count in counts.items() if count))
    raise typer.Exit(1 if errors or (strict and findings) else 0)
