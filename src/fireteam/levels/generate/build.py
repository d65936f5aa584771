"""The stages of making a navigation graph, in order."""

import numpy as np

from fireteam.common.errors import InputError, Place
from fireteam.levels.generate.floor import Floor
from fireteam.levels.generate.leaps import (
    add_by_hand,
    add_devices,
    add_falls,
    add_leaps,
    add_likely,
    remove_by_hand,
)
from fireteam.levels.generate.prover import Prover
from fireteam.levels.generate.walks import Walks, refuse_crowds
from fireteam.levels.graph import Graph
from fireteam.levels.layout import Layout


def build_graph(layout: Layout) -> Graph:
    """Every landmark becomes a node, and every link has been run by the movement code."""
    prover = Prover(layout.stage)
    landmarks = np.array(list(dict.fromkeys(landmark.position for landmark in layout.landmarks)))
    floor = Floor(layout, prover)
    refuse_crowds(landmarks, floor.spacing, Place(layout.landmarks[0].place.file))
    draft = Walks(floor, prover, landmarks, layout.signs).build()
    add_leaps(draft, prover)
    add_devices(draft, prover, layout.stage)
    if layout.likely_links:
        add_likely(draft, prover, layout.likely_links)
    add_falls(draft, layout.stage, len(landmarks))
    effective = {edit.place for edit in layout.removed_links if remove_by_hand(draft, edit)}
    for edit in layout.removed_links:
        if edit.place not in effective:
            cause = f"no link runs from near {edit.start} to near {edit.end}"
            raise InputError(cause, edit.place, "Raise `within`, or take the row out")
    for edit in layout.added_links:
        add_by_hand(draft, prover, edit)
    return draft.finish(len(landmarks))
