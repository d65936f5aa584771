"""Stand for a direction with a far point, since a server runs, looks and shoots only at points."""

from fireteam.geometry.vec import Vec

_DISTANCE = 50_000.0  # uu: beyond any wall, and well inside the game's coordinates
_DRIFT = 0.005  # radians


class Horizon:
    _point = Vec(0.0, 0.0, 0.0)

    def point(self, position: Vec, direction: Vec) -> Vec:
        """It stays the same while it lies that way, so that the command need not be sent again."""
        wanted, offset = direction.unit(), self._point - position
        if offset.length < _DISTANCE / 2 or offset.unit().distance(wanted) > _DRIFT:
            self._point = position + wanted * _DISTANCE
        return self._point
