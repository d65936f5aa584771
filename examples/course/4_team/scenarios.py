import fireteam as ft

TEAM = ("red-1", "red-2", "red-3")


def captures(scene: ft.Scenario) -> None:
    assert scene.run(60, until=lambda: scene.score["red"]), "the team did not capture the flag in 60 s"


def shares_the_work(scene: ft.Scenario) -> None:
    home = scene.level.bases["red"]
    taken = scene.run(40, until=lambda: scene.flag_state("blue") == "taken")
    assert taken, "nobody took the enemy's flag in 40 s"
    guards = [bot for bot in map(scene.state, TEAM) if bot and bot.position.distance(home) < 1500]
    assert guards, "nobody was near our flag when the enemy's was taken"


def returns_the_flag(scene: ft.Scenario) -> float:
    home = scene.level.bases["red"]
    places = [node for node in scene.level.graph.nodes if scene.level.can_walk(home, node)]
    dropped = max(places, key=home.distance)
    scene.place("red-3", home, facing=dropped)
    scene.place_flag("red", dropped)
    scene.run(20, until=lambda: scene.flag_state("red") == "home")
    return scene.time


def stops_a_raider(scene: ft.Scenario) -> None:
    def got_away() -> bool:
        raider = scene.state("blue-1")
        return bool(raider and raider.has_flag and raider.position.distance(scene.level.bases["blue"]) < 500)

    assert not scene.run(60, until=got_away), f"a raider had carried our flag home after {scene.time:.0f} s"
