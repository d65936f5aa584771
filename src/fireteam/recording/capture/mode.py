"""What a mode has announced and published."""

from collections.abc import Mapping, Sequence

from fireteam.game.overview import Announced, Overview
from fireteam.recording import records


def announcements_of(overview: Overview) -> list[records.Announcement]:
    return [records.Announcement(it.time, it.text) for it in overview.happenings if type(it) is Announced]


class PublishedWatch:
    def __init__(self) -> None:
        self._last: Sequence[Mapping[str, object]] = ()

    def changes(self, overview: Overview) -> list[records.Published]:
        """Players who were told the same share a record."""
        if overview.published is self._last:
            return []
        found: dict[tuple[str, str], records.Published] = {}
        for player, told in enumerate(overview.published):
            before = self._last[player] if self._last else {}
            for name, value in told.items() if told is not before else ():
                if name not in before or before[name] != value:
                    new = records.Published(float(overview.time), [], name, value)
                    found.setdefault((name, repr(value)), new).players.append(player)
        self._last = overview.published
        return list(found.values())
