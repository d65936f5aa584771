"""The values that a mode has published to one bot."""

from typing import Any, NoReturn

from fireteam.common.read_only import ReadOnlyDict


class Published(ReadOnlyDict[Any, Any]):
    """It never changes and holds only plain data, so `is` tells whether there is news, and it pickles."""

    __slots__ = ()

    def __missing__(self, name: object) -> NoReturn:
        others = f"only {', '.join(map(repr, self))}" if self else "nor anything else"
        raise KeyError(f"the mode has not published {name!r} to this bot, {others}")

    def __reduce__(self) -> tuple[Any, ...]:
        return Published, (dict(self),)


UNPUBLISHED = Published()
