"""Read-only lists and dicts read as ordinary ones, and their copies are ordinary ones."""

import copy
import json
import pickle

import numpy as np
import pytest

from fireteam.common.read_only import ReadOnlyDict, ReadOnlyList, read_only

COPIES = [lambda it: it.copy(), copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
COPIES += [lambda it: json.loads(json.dumps(it))]


@pytest.mark.parametrize(
    "make", [*COPIES, list, sorted, lambda it: it[:], lambda it: it + it[:0], lambda it: it * 1]
)
def test_a_copy_of_a_list_is_ordinary(make):
    made = make(ReadOnlyList([1, 2]))
    assert (type(made), made) == (list, [1, 2])


@pytest.mark.parametrize("make", [*COPIES, dict, lambda it: it | {}, lambda it: {} | it])
def test_a_copy_of_a_dict_is_ordinary(make):
    made = make(ReadOnlyDict(a=1))
    assert (type(made), made) == (dict, {"a": 1})


@pytest.mark.parametrize(("kind", "ordinary"), [(ReadOnlyList, [2, 1]), (ReadOnlyDict, {0: 1})])
def test_every_method_that_changes_an_ordinary_one_is_refused(kind, ordinary):
    refused = set()
    for name in vars(type(ordinary)).keys() - {"__init__"}:
        for arguments in [(), (0,), (2,), (0, 5), ([(7, 8)],)]:
            changed, shared = ordinary.copy(), kind(ordinary)
            try:
                getattr(changed, name)(*arguments)
            except (TypeError, LookupError, ValueError):
                continue
            if changed != ordinary:
                with pytest.raises(TypeError, match=f"Make a copy with {type(ordinary).__name__}"):
                    getattr(shared, name)(*arguments)
                assert shared == ordinary
                refused.add(name)
    assert {"__setitem__", "__delitem__", "pop", "clear"} < refused


def test_the_owner_of_an_array_can_still_write_to_it():
    own = np.zeros(2)
    view = read_only(own)
    own[0] = 1.0
    with pytest.raises(ValueError, match="read-only"):
        view[0] = 2.0
    assert view.tolist() == [1.0, 0.0]
