import fireteam as ft


def make_it(scene: ft.Scenario, name: str, immune: str | None = None) -> None:
    players = {player.name: player for player in scene.mode.players}
    scene.mode.make_it(players[name], players.get(immune))


def seconds_to_tag(scene: ft.Scenario, limit: float) -> float:
    assert scene.run(limit, until=lambda: scene.score["blue"]), f"the bot tagged nobody in {limit} s"
    return scene.time


def in_sight(scene: ft.Scenario) -> float:
    scene.place("blue-1", (-500, -1050, 0))
    scene.place("red-1", (-2000, -1050, 0), facing=(-500, -1050, 0))
    make_it(scene, "red-1")
    return seconds_to_tag(scene, 10)


def out_of_sight(scene: ft.Scenario) -> float:
    scene.place("blue-1", (-1050, 450, 0))
    scene.place("red-1", (-1900, 450, 0), facing=(-2400, 450, 0))
    make_it(scene, "red-1")
    return seconds_to_tag(scene, 30)


def one_is_immune(scene: ft.Scenario) -> float:
    scene.place("blue-1", (-1700, -950, 0))
    scene.place("blue-2", (-500, -1150, 0))
    scene.place("red-1", (-2000, -1050, 0), facing=(-500, -1050, 0))
    make_it(scene, "red-1", immune="blue-1")
    return seconds_to_tag(scene, 10)


def chased(scene: ft.Scenario) -> float:
    scene.place("red-1", (-800, 0, 0), facing=(-1800, 0, 0))
    scene.place("blue-1", (-1800, 0, 0), facing=(-800, 0, 0))
    make_it(scene, "blue-1")
    scene.run(15, until=lambda: scene.score["red"])
    return scene.time
