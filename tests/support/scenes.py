"""Scenes on the yard, with bots that do only what a test tells them."""

from pathlib import Path

import fireteam as ft

YARD = Path(__file__).with_name("yard.toml")


class Puppet(ft.Bot):
    """Runs `script(bot)` on each tick, and keeps what its hooks were told."""

    def __init__(self):
        self.script = lambda bot: None
        self.told = []

    def think(self):
        self.script(self)

    def on_message(self, sender, message):
        if isinstance(message, str):
            self.told.append((self.time, sender.name, message))

    def on_spawn(self):
        self.told.append("spawn")

    def on_stuck(self):
        self.told.append("stuck")

    def on_damage(self, event):
        self.told.append(event)

    on_death = on_kill = on_hit = on_pickup = on_flag = on_damage

    def heard(self, kind):
        return [each for each in self.told if type(each).__name__ == kind]


def yard(red=Puppet, blue=Puppet, **settings):
    scene = ft.Scenario(red, blue, map=YARD, **settings)
    scene.step()
    return scene


def once(bot, act):
    def script(bot):
        bot.script = lambda bot: None
        act(bot)

    bot.script = script
