"""What a person does with keys and mouse. It comes from a page, so the types state every bound."""

import math
from typing import Annotated, Literal

from msgspec import Meta, Struct

HIGHEST_PITCH = math.radians(99)  # as in UT2004

Axis = Annotated[int, Meta(ge=-1, le=1)]


class Controls(Struct, frozen=True, tag="controls", forbid_unknown_fields=True):
    """The keys that are held, and the view. They stand until the next."""

    ahead: Axis = 0
    right: Axis = 0
    fire: bool = False
    second: bool = False  # the secondary mode's trigger
    yaw: Annotated[float, Meta(ge=-math.pi, le=math.pi)] = 0.0
    pitch: Annotated[float, Meta(ge=-math.pi / 2, le=HIGHEST_PITCH)] = 0.0
    turned: int = -1  # `PersonView.turned`, as last heard of; a view from before that is ignored


class Deed(Struct, frozen=True, tag="deed", forbid_unknown_fields=True):
    """It happens once, in the next step, if the body can do it."""

    kind: Literal["jump", "dodge", "switch", "throw", "combo", "respawn"]
    ahead: Axis = 0  # of a dodge
    right: Axis = 0
    name: Annotated[str, Meta(max_length=200)] = ""  # of a weapon or a combo
