"""How far a body in a real game has got with its move order."""

import abc
from collections.abc import Sequence

from fireteam.geometry.vec import Vec
from fireteam.physics.movement import Link, Motion


class LinkProgress(abc.ABC):
    """A subclass does the walking, and sets `motion` when the body waits or fails."""

    motion = Motion.IDLE
    links_done = 0
    course: Vec | None = None  # the level direction in which it steers, instead of following links
    _links: Sequence[Link] = ()

    @abc.abstractmethod
    def follow(self, links: Sequence[Link]) -> None: ...

    def steer(self, direction: Vec) -> None:
        self.follow(())
        self.course = direction.flat() if direction.x or direction.y else None

    @property
    def under_way(self) -> bool:
        return self.motion is Motion.MOVING or self.motion is Motion.WAITING

    @property
    def _link(self) -> Link:
        return self._links[self.links_done]

    @property
    def _onward(self) -> Link | None:
        return self._links[self.links_done + 1] if self.links_done + 1 < len(self._links) else None

    def _take_order(self, links: Sequence[Link]) -> bool:
        """Whether its first link must be started. One that is under way goes on, even in mid-jump."""
        current = self._link if self.under_way else None
        self._links, self.links_done, self.course = links, 0, None
        if links and current and (current.kind, current.end) == (links[0].kind, links[0].end):
            return False
        self.motion = Motion.MOVING if links else Motion.IDLE
        return bool(links)

    def _finish_link(self) -> bool:
        """Whether another follows."""
        self.links_done += 1
        self.motion = Motion.MOVING if self.links_done < len(self._links) else Motion.ARRIVED
        return self.motion is Motion.MOVING
