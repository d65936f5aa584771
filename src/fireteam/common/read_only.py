"""For what every team and match of a process shares. Reading is as usual, and a copy can be changed."""

from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

if TYPE_CHECKING:  # settings import this, and must not wait for numpy
    from numpy.typing import NDArray

K = TypeVar("K")
V = TypeVar("V")
A = TypeVar("A", bound="NDArray[Any]")


def _refusal(thing: str, copy: str) -> str:
    return f"this {thing} is read-only, since all teams and matches share it. Make a copy with {copy}"


class ReadOnlyList(list[V]):
    __slots__ = ()

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError(_refusal("list", "list(...)"))

    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = extend = insert = remove = pop = clear = sort = reverse = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


class ReadOnlyDict(dict[K, V]):
    __slots__ = ()

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError(_refusal("dict", "dict(...)"))

    __setitem__ = __delitem__ = __ior__ = update = setdefault = pop = popitem = clear = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


def read_only(array: A) -> A:
    """A view of the array. To numba it is another type, so give a kernel's parameter only the one kind."""
    view = array.view()
    view.flags.writeable = False
    return view


class ReadOnly:
    """Once it has called `_freeze`, only its private attributes can be set. Cached properties still work."""

    _is_frozen = False

    def _freeze(self) -> None:
        self._is_frozen = True

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_is_frozen": False}

    def _check(self, name: str) -> None:
        if self._is_frozen and not name.startswith("_"):
            raise AttributeError(f"cannot change {name}: {_refusal(type(self).__name__, 'copy.copy(...)')}")

    if not TYPE_CHECKING:  # mypy would take these to mean that any attribute can be set

        def __setattr__(self, name, value):
            self._check(name)
            super().__setattr__(name, value)

        def __delattr__(self, name):
            self._check(name)
            super().__delattr__(name)


def explain_frozen(struct: type[V]) -> type[V]:
    """Have a frozen struct name the cure. msgspec overrides a `__setattr__` in the body of the class."""

    def refuse(self: object, name: str, _: object = None) -> NoReturn:
        copy = f"msgspec.structs.replace(..., {name}=...)"
        raise AttributeError(f"cannot change {name}: {_refusal(type(self).__name__, copy)}")

    for method in ("__setattr__", "__delattr__"):
        setattr(struct, method, refuse)
    return struct
