"""Spell a match as the command that plays it."""

from collections.abc import Mapping

from fireteam.common.shell import command_line

_FLAGS = ("world", "mode", "map", "rules", "size", "skill", "minutes", "score_limit", "seed")


def match_command(
    red: str, blue: str, settings: Mapping[str, object], variables: Mapping[str, object]
) -> str:
    """`variables` are keyed as "red.name"."""
    words = ["fireteam", "match", "--red", red, "--blue", blue]
    for key, value in settings.items():
        if value is not None and value != "":
            text = spelt(value, ":")
            words += (f"--{key.replace('_', '-')}", text) if key in _FLAGS else ("--set", f"{key}={text}")
    for key, value in variables.items():
        words += "--var", f"{key}={spelt(value)}"
    return command_line(*words)


def spelt(value: object, separator: str = ",") -> str:
    """As `--var` and `--set` take it."""
    if isinstance(value, list | tuple):
        return separator.join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)
