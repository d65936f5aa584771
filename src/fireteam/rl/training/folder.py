"""The folder of a training: the team as it stands, its curves, and its checkpoint."""

import os
from pathlib import Path
from typing import Any

import msgspec

from fireteam.common.errors import InputError, Place
from fireteam.common.files import refuse_to_replace, write_file
from fireteam.rl.policy_file import Policy
from fireteam.rl.training import curves
from fireteam.rl.training.checkpoint import AGAIN, Checkpoint, read_checkpoint
from fireteam.teams.catalogue import SHIPPED


class Folder:
    def __init__(self, path: Path) -> None:
        self.team, self.policy = path / "team.py", path / "policy.json"
        self.checkpoint = path / "checkpoint.msgpack"
        self._table, self._picture = path / "curves.csv", path / "curves.png"

    def open(self, recipe: dict[str, Any], force: bool) -> Checkpoint:
        """Where the same training got to, or else a new start."""
        recipe = msgspec.json.decode(msgspec.json.encode(recipe))  # as a file would give it back
        if os.path.exists(self.checkpoint) and not force:
            found = read_checkpoint(self.checkpoint)
            for key, was in found.recipe.items():
                if (now := recipe.get(key, was)) != was:
                    cause = f"this training began with {key} = {was!r}, and now it is {now!r}"
                    raise InputError(cause, Place(str(self.checkpoint)), AGAIN)
            return found
        refuse_to_replace(self.team, self.policy, self._table, self._picture, force=force)
        write_file(self.checkpoint, msgspec.msgpack.encode(start := Checkpoint(recipe=recipe)))
        return start

    def save_team(self, policy: Policy, *, is_first: bool) -> None:
        """Its author may edit `team.py`, so that is written once."""
        write_file(self.policy, policy._as_json())
        if is_first or not self.team.exists():
            write_file(self.team, SHIPPED["learned"].path.read_bytes())

    def save(self, checkpoint: Checkpoint, *, with_picture: bool) -> None:
        write_file(self._table, curves.as_table(checkpoint.points))
        if with_picture:
            write_file(self._picture, curves.draw(checkpoint.points))
        # Last, so that no file lags behind it.
        write_file(self.checkpoint, msgspec.msgpack.encode(checkpoint))
