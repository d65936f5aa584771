"""Everything about a level that bears on movement."""

from typing import NamedTuple

from fireteam.common.records import copy_fields
from fireteam.geometry.brushes import Box
from fireteam.geometry.solid import Solid
from fireteam.geometry.vec import Vec
from fireteam.physics.movement import Movement
from fireteam.physics.state import LIFT, Scene


class Device(NamedTuple):
    kind: int  # LIFT, PAD, TELEPORT or HAZARD
    bounds: Box  # a lift's platform at rest, or the volume that sets the others off
    target: Vec = Vec(0.0, 0.0, 0.0)  # where a teleporter sends a body, or a pad has it after `seconds`
    seconds: float = 0.0  # of a pad's flight or a lift's travel
    wait: float = 0.0  # seconds that a lift stays up
    rise: float = 0.0  # of a lift
    yaw: float = 0.0  # radians, on leaving a teleporter

    def touches(self, position: Vec, movement: Movement) -> bool:
        sizes = movement.radius, movement.radius, movement.half_height
        axes = zip(*self.bounds, position, sizes, strict=True)
        return all(low - size < value < high + size for low, high, value, size in axes)


class Stage(NamedTuple):
    solid: Solid
    movement: Movement
    devices: tuple[Device, ...] = ()
    deadly_below: float = -1e9

    def set_up(self, scene: Scene) -> Scene:
        """Write the rules and the devices into a kernel's memory."""
        copy_fields(self.movement, scene.rules)
        scene.deadly_below = self.deadly_below
        scene.device_count = len(self.devices)
        scene.lift_count = sum(device.kind == LIFT for device in self.devices)
        for index, device in enumerate(sorted(self.devices, key=lambda device: device.kind != LIFT)):
            slot = scene.devices[index]
            copy_fields(device, slot)
            slot.low[:], slot.high[:] = device.bounds
        return scene
