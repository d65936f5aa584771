"""The kernels that a team may call."""

import functools

import numpy as np

from fireteam.common.kernel import entry_point
from fireteam.isolation.precompile import kernels_of, precompiling

TEAM_KERNELS = (  # that any team needs, the slowest to compile first
    "fireteam.bots.kernels.tick",
    "fireteam.bots.kernels",
    "fireteam.levels.ground",
    "fireteam.levels.routes",
    "fireteam.levels.terrain",
)


@functools.cache
def compile_for_teams() -> None:
    """Put them all in the cache, the rare ones too. A team in a sandbox cannot write there."""
    from fireteam.geometry.brushes import Box, Brush
    from fireteam.geometry.solid import pack
    from fireteam.geometry.vec import Vec
    from fireteam.levels.rays import cast
    from fireteam.neural.network import Network, Panel, Scale

    declared = (*TEAM_KERNELS, "fireteam.rl.kernels")
    with precompiling(*declared):
        for kernel in kernels_of(declared):
            entry_point(kernel)
    # The others learn their types from a call.
    corner = Vec(1.0, 1.0, 1.0)
    cast(pack([Brush(Box(corner, corner * 2))]), corner, corner)
    network = Network.random(1, 1, np.random.default_rng(0), squashed=False)
    network.predict([[0.0]])
    Panel([network], [Scale(0, 0.0, 1.0)], 1)([0.0])
