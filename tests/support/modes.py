"""Modes for tests."""

import fireteam as ft

# As the design gives them.
HILL = '''import fireteam as ft


class Hill(ft.GameMode):
    """Hold the hill alone to score."""

    def on_start(self) -> None:
        self.hill = self.level.spots[0].position
        self.publish(hill=self.hill)

    def on_tick(self, seconds: float) -> None:
        sides = {p.side for p in self.players if p.alive and p.position.distance(self.hill) < 300}
        if len(sides) == 1:
            self.score(sides.pop(), seconds)
'''
KING = """import fireteam as ft


class King(ft.Bot):
    def think(self) -> None:
        self.go_to(self.published["hill"])
"""


def write_hill(folder):
    (folder / "hill.py").write_text(HILL)
    (folder / "king.py").write_text(KING)
    return folder / "hill.py", folder / "king.py"


class Noting(ft.GameMode):
    """Keeps what its hooks were told, with players by name."""

    def on_start(self):
        self.notes = []

    def note(self, hook, *told):
        self.notes.append((hook, *(getattr(each, "name", each) for each in told)))

    def noted(self, hook):
        return [note[1:] for note in self.notes if note[0] == hook]

    def named(self, name):
        return next(each for each in self.players if each.name == name)


for _hook in ("round", "spawn", "damage", "kill", "pickup", "touch", "shot", "destroy", "end"):
    setattr(Noting, f"on_{_hook}", lambda self, *told, hook=_hook: self.note(hook, *told))


def mode_with(**members):
    return type("Trial", (Noting,), members)
