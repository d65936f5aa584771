"""The type of a place from which a query measures."""

from typing import Protocol

from fireteam.geometry.vec import Triple, Vec


class _HasPosition(Protocol):
    @property
    def position(self) -> Vec | None: ...


Located = Triple | _HasPosition
