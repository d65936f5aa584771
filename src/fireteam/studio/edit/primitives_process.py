"""Run users' files of primitives in a process of their own, which may hang or die without harm."""

import subprocess
from contextlib import ExitStack, closing
from pathlib import Path

import msgspec

from fireteam.common.errors import InputError, UserCodeError
from fireteam.isolation.children import script
from fireteam.isolation.children.channel import POLL, Channel
from fireteam.isolation.children.child import Child
from fireteam.isolation.children.keeper import Terms
from fireteam.isolation.namespace import Namespace
from fireteam.studio.edit.primitive_entries import Entry, describe

PATIENCE = 20.0  # seconds for the files to load


def describe_files(files: list[Path], cleanup: ExitStack) -> list[Entry]:
    """Raises InputError if they cannot be loaded. The process ends with `cleanup` at the latest."""
    names, waited = ", ".join(file.name for file in files), 0.0

    def wait() -> None:
        nonlocal waited
        if (waited := waited + POLL) > PATIENCE:
            cure = 'Put what runs long under `if __name__ == "__main__":`'
            raise InputError(f"{names} did not load within {PATIENCE:g} seconds", None, cure)

    surroundings = script.of_this_process()._replace(search_path=None)
    silent = subprocess.DEVNULL, subprocess.DEVNULL
    with closing(Child(Terms(f"{__name__}:main"), surroundings, output=silent)) as child:
        cleanup.callback(child.close)
        try:
            child.channel.send_object(files)
            child.channel.receive()  # Python has started
            child.channel.watch(wait)
            found: list[Entry] | str = msgspec.json.decode(child.channel.receive(), type=list[Entry] | str)
        except EOFError:
            raise InputError(
                f"{names} ended Python while loading (status {child.close(1.0).status})"
            ) from None
    if isinstance(found, str):
        raise InputError(found)
    return found


def main(channel: Channel) -> None:
    files: list[Path] = channel.receive_object()
    channel.send(b"")
    namespace = Namespace()
    found: list[Entry] | str
    try:
        modules = [(file.name, namespace.run(file)) for file in files]
        found = [each for name, module in modules for each in describe(vars(module).values(), name)]
    except (InputError, UserCodeError) as error:
        found = str(error)
    channel.send(msgspec.json.encode(found))
