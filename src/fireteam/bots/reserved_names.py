"""Keep an author's attribute names and the platform's out of each other's way."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    yielding = property
else:

    class yielding:
        """A property with a name so natural that an author may take it over by assigning to it."""

        def __init__(self, getter: Callable[[Any], Any]) -> None:
            self._getter, self.__doc__ = getter, getter.__doc__

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            return self if instance is None else self._getter(instance)


class Guarded:
    """Refuses assignments that would silently break the platform."""

    _reserved: ClassVar[frozenset[str]] = frozenset()

    def _set(self, **values: object) -> None:
        for name, value in values.items():
            object.__setattr__(self, name, value)

    if not TYPE_CHECKING:  # or mypy would accept any attribute

        def __setattr__(self, name: str, value: object) -> None:
            if name in self._reserved:
                raise AttributeError(f"self.{name} is Fireteam's own and cannot be set. Choose another name")
            object.__setattr__(self, name, value)
