import fireteam as ft

NEAR = 100  # the radius of a goal
HEIGHT = 44  # of a bot's centre above the floor


def seconds_to_run(scene: ft.Scenario, start: tuple[int, int], end: tuple[int, int]) -> float:
    goal, began = ft.Vec(*end, HEIGHT), scene.time
    scene.place("red-1", (*start, 0), facing=goal)
    scene.mode.set_goal(goal)
    arrived = scene.run(15, until=lambda: gap(scene) < NEAR)
    assert arrived, f"after 15 s the bot was still {gap(scene):.0f} units from the goal"
    return scene.time - began


def gap(scene: ft.Scenario) -> float:
    bot = scene.state("red-1")
    assert bot, "the bot died"
    return bot.position.distance(scene.mode.markers["goal"].position)


def in_the_open(scene: ft.Scenario) -> float:
    return seconds_to_run(scene, (-2200, -1050), (-200, -1050))


def stands_still(scene: ft.Scenario) -> float:
    seconds_to_run(scene, (-2200, -1050), (-1200, -1050))
    scene.run(2)
    speeds = []
    for _ in range(10):
        scene.step()
        assert gap(scene) < NEAR, "the bot left the goal again"
        speeds.append(round(scene.state("red-1").velocity.length))
    return max(speeds)


def past_the_shed(scene: ft.Scenario) -> float:
    return seconds_to_run(scene, (-2200, 450), (-600, 450))


def past_the_wall(scene: ft.Scenario) -> float:
    return seconds_to_run(scene, (-550, -1150), (-550, -200))


def target_behind(scene: ft.Scenario) -> float:
    scene.place("red-1", (-1000, -1050, 0), facing=(0, -1050, 0))
    scene.mode.set_target(ft.Vec(-1500, -1000, HEIGHT))
    assert scene.run(10, until=lambda: scene.score["red"]), "the target still stood after 10 s"
    return scene.time
