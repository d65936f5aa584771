"""How every long job tells of its progress."""

from collections.abc import Callable

Progress = Callable[[str, int, int], object]  # the stage under way, how much of it is done, and its size
