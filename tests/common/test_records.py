from types import SimpleNamespace
from typing import Annotated

from fireteam.common.records import Record, Xyz, copy_fields, record, share


@record
class Shot(Record):
    live: bool
    position: Xyz


@record
class Volley(Record):
    loud: bool
    count: int
    shots: Annotated[list[Shot], 4]


def test_python_and_the_kernels_array_name_the_same_memory():
    volley = Volley()
    array = share(volley)
    volley.shots[2].position[1] = 7.5
    array[0]["count"] = 3
    assert array[0]["shots"][2]["position"].tolist() == [0, 7.5, 0]
    assert (volley.loud, volley.count) == (False, 3)


def test_copying_fills_the_fields_that_both_have():
    volley = Volley(count=3)
    copy_fields(SimpleNamespace(loud=True, other=9), volley)
    assert (volley.loud, volley.count) == (True, 3)
