"""Stops a recursion whose every level holds much memory, long before it would reach the depth limit."""

import sys
from typing import Any

from fireteam.htn import limits
from fireteam.htn.limits import LimitReached

STRIDE = 128  # levels between readings; a shallower search is never measured


class MemoryLimit:
    def __init__(self) -> None:
        self._objects_before: int | None = None
        self._list_items = 0

    def read(self, tasks: list[Any]) -> None:
        """Called at each new multiple of `STRIDE` in depth, with the tasks of the last stretch."""
        # Python counts a long list as one object, so those are added up here. Tasks often share one.
        lists = {id(each): len(each) for task in tasks for each in task if type(each) is tuple}
        self._list_items += sum(lists.values())
        objects = sys.getallocatedblocks()
        if self._objects_before is None:
            self._objects_before = objects
        if objects - self._objects_before > limits.MAX_OBJECTS or self._list_items > limits.MAX_LIST_ITEMS:
            raise LimitReached(limits.SIZE, "the choices still open take too much memory")
