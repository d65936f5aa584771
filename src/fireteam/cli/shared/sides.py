"""For commands that take their teams as --red and --blue, which newcomers leave out."""

from typing import Any

from typer.core import TyperCommand

from fireteam.common.errors import InputError
from fireteam.common.shell import command_line


class SidesCommand(TyperCommand):
    allow_extra_args = True  # so that they are refused here, with a cure

    def invoke(self, ctx: Any) -> Any:
        if ctx.args:
            example = command_line("--red", ctx.args[0])
            cure = f"If it is a team, give its side too, as in {example}"
            raise InputError(f"{ctx.args[0]!r} belongs to no option", cure=cure)
        return super().invoke(ctx)
