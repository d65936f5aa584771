import fireteam as ft


def seconds_to_fetch(scene: ft.Scenario, start: tuple[int, int, int], near: tuple[int, int, int]) -> float:
    """Only the item that is nearest to `near` is left on the list."""
    left = scene.mode.left["red"]
    for name in sorted(left, key=lambda name: left[name].distance(near))[1:]:
        del left[name]
        scene.mode.remove_marker(name)
    scene.mode.publish(to="red", left=left)
    scene.place("red-1", start)
    assert scene.run(30, until=lambda: not left), f"the bot did not reach {', '.join(left)} in 30 s"
    return scene.time


def across_the_office(scene: ft.Scenario) -> float:
    return seconds_to_fetch(scene, (-1100, 1150, 0), near=(-1100, 700, 0))


def out_of_the_office(scene: ft.Scenario) -> float:
    """The workshop is just behind the office's wall, but the way there leads round half of the map."""
    return seconds_to_fetch(scene, (-1100, 1150, 0), near=(-2100, 1220, 0))


def up_to_the_dock(scene: ft.Scenario) -> float:
    return seconds_to_fetch(scene, (0, 1000, 0), near=(0, -2270, 128))
