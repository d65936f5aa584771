import subprocess
import sys

import pytest

from fireteam.common.errors import InputError
from fireteam.worlds.catalogue import world_name


@pytest.mark.parametrize(
    ("given", "name"),
    [
        (" Arena ", "arena"),
        ("openarena", "openarena"),
        ("GameBots://127.0.0.1:3000?guests=0", "gamebots"),
        ("gamebots99://127.0.0.1", "gamebots99"),
    ],
)
def test_a_setting_names_its_world(given, name):
    assert world_name(given) == name


@pytest.mark.parametrize("given", ["arena://127.0.0.1", "quake", "gamebots"])
def test_anything_else_is_refused(given):
    with pytest.raises(InputError, match="unknown world"):
        world_name(given)


def test_asking_what_a_world_can_do_imports_no_world():
    script = """
import sys
from fireteam.worlds.catalogue import capabilities_of
print([capabilities_of(each).remote for each in ("arena", "openarena", "gamebots://127.0.0.1")])
print([name for name in sys.modules if name == "numba" or name.startswith("fireteam.worlds.")])"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout == "[False, False, True]\n['fireteam.worlds.catalogue']\n"
