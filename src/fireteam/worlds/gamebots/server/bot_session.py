"""One connection to the bot port."""

import math
from collections.abc import Callable, Iterable

from fireteam.game.modes.mode import SOON
from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol import commands as c
from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol.codec import encode
from fireteam.worlds.gamebots.protocol.units import FULL_TURN
from fireteam.worlds.gamebots.protocol.values import Command, Line, Message, Rotator, clean_id
from fireteam.worlds.gamebots.server import lists
from fireteam.worlds.gamebots.server.actions import act, find_path
from fireteam.worlds.gamebots.server.batches import Viewer
from fireteam.worlds.gamebots.server.client_body import ClientBody, Configuration
from fireteam.worlds.gamebots.server.events import Reporter
from fireteam.worlds.gamebots.server.served_match import ServedPlayer, clean_name
from fireteam.worlds.gamebots.server.session import FURTHEST, Session, control_message

MOST_RAYS = 64
_BEST_SKILL = 7
_UPDATES_A_BATCH = 5
_DEFAULT_RAYS = (("StraightAhead", 0.0, 250), ("45toLeft", -1.0, 200), ("45toRight", 1.0, 200))
_SWITCHES = (
    *("auto_trace", "manual_spawn", "show_debug", "show_focal_point", "draw_trace_lines"),
    *("synchronous_off", "sync_nav_points_off", "auto_pickup_off"),
)


class RemoteBot:
    """A client's player."""

    _viewer_class = Viewer
    _vision_time = Configuration.vision_time
    _skill_slows = False  # the mod's skill sets only the aim

    def __init__(self, session: Session, player: ServedPlayer, init: c.INIT) -> None:
        self.player, self._wire = player, session.wire
        self._game = session.game
        self._served = served = session.served
        self._configuration = Configuration(
            vision_time=self._vision_time,
            auto_trace=bool(init.auto_trace),
            manual_spawn=bool(init.manual_spawn),
            auto_pickup_off=bool(init.auto_pickup_off),
        )
        self.body = ClientBody(served, player, self._configuration, self._skill_slows)
        self.observers: list[Callable[[Line], None]] = []
        self._reporter, self._viewer = Reporter(self.body), self._viewer_class(self.body)
        self._beat, self._update_at = 0, 0.0
        if init.auto_trace:
            self._add_ray(c.ADDRAY(id="Default"))
        self.send([self._report_configuration(), self._report_limits()])  # Pogamut allows nothing between
        if init.location or not init.manual_spawn:
            self._respawn(init.location, init.rotation)
        self.tell_news()

    def send(self, messages: Iterable[Message]) -> None:
        lines = list(messages)
        self._wire.send(*lines)
        self._show(lines)

    def offer(self, message: Message) -> None:
        self._wire.offer(self._wire.dialect.encode([message]))
        self._show([message])

    def tell_news(self) -> None:
        self.send(self._reporter.news())

    def lose_body(self) -> None:
        """On a restart or a change of team, where the seat is new and no death is counted."""
        self.send(self._reporter.death())
        self.body.configure()

    def lose_weapon(self, weapon: str) -> None:
        self.send([m.LIN(id=self._reporter.forget(weapon))])

    def after_step(self) -> None:
        self.tell_news()
        now, every = self._served.time, self._configuration.vision_time
        if not (percept := self._served.percepts.get(self.body.seat)):
            return
        beat = int((now + SOON) / every)  # the same for all, so that two bots see one instant
        due = beat != self._beat or self._reporter.just_spawned or self._served.world.over
        if due and not self._configuration.synchronous_off:
            self._beat, self._reporter.just_spawned = beat, False
            send = self._wire.send_bytes if self._served.world.over else self._wire.offer
            send(self._viewer.batch(percept))
            self._show(self._viewer.heard)
        if now >= self._update_at - SOON:
            self._update_at, me = now + every / _UPDATES_A_BATCH, percept.me
            update = m.UPD(loc=me.position, rot=self.body.rotation(me), vel=me.velocity)
            self._wire.offer(self._wire.dialect.encode([update]))

    def greet_while_waiting(self) -> None:
        """With one batch, since Pogamut starts a team's next bot only when the last has had its first."""
        if percept := self._served.world.percepts().get(self.body.seat):
            self._wire.send_bytes(self._viewer.batch(percept))

    def obey(self, command: Command) -> None:
        game, settings = self._game, self._configuration
        match command:
            case c.CONF():
                self.configure(command, from_control=False)
            case c.SETNAME():
                self.player.name = clean_name(command.name) or self.player.name
            case c.SETWALK():
                settings.walking = bool(command.walk)
                self.body.configure()
            case c.SETCROUCH():
                settings.crouched = bool(command.crouch)
                self.body.configure()
            case c.ADDRAY():
                self._add_ray(command)
            case c.REMOVERAY(id="All"):
                settings.rays.clear()
            case c.REMOVERAY():
                settings.rays.pop(clean_id(command.id or ""), None)
            case c.GETPATH():
                self.send(find_path(self.body, command))
            case c.RESPAWN():
                self._respawn(command.start_location, command.start_rotation)
            case c.MESSAGE():
                game.chat(command, self.player)
            case c.CHANGETEAM():
                game.change_team(self.player, command.team)
            case c.GIVEINV():
                game.hand_over(self.player, command)
            case c.ADDINV() if game.cheats:
                game.give(self.player, command.type)
            case c.CHATTR() if game.cheats:
                game.set_vitals(self.player, command.health, command.adrenaline)
            case _ if me := self.body.state:
                self._show([command])
                self.send(act(self.body, self._reporter, me, command))

    def configure(self, command: c.CONF, from_control: bool) -> None:
        """Only the control port can make a body faster than usual."""
        settings = self._configuration
        for name in (*_SWITCHES, "rotation_rate", *["invulnerable"] * (from_control or self._game.cheats)):
            if (value := getattr(command, name)) is not None:
                setattr(settings, name, value)
        if command.vision_time and (0.1 if from_control else 0.05) <= command.vision_time <= 2.0:
            settings.vision_time = command.vision_time
        if command.speed_multiplier and 0.1 <= command.speed_multiplier <= 2.0:
            settings.speed_multiplier = min(command.speed_multiplier, 2.0 if from_control else 1.0)
        self.player.name = clean_name(command.name) or self.player.name
        self.body.configure()
        report = encode([self._report_configuration()])
        self._wire.send_bytes(report)
        self._game.offer_to_controls(report)

    def _show(self, lines: Iterable[Line]) -> None:
        for observer in self.observers:
            for line in lines:
                observer(line)

    def _respawn(self, position: Vec | None, rotation: Rotator | None) -> None:
        self._game.respawn(self.player, position if self._game.cheats else None, rotation)

    def _add_ray(self, command: c.ADDRAY) -> None:
        rays = self._configuration.rays
        if command.id == "Default":
            rays.clear()
            for id, right, length in _DEFAULT_RAYS:
                self._add_ray(c.ADDRAY(id=id, direction=Vec(1.0, right, 0.0), length=length))
        elif (id := clean_id(command.id or "")) and (id in rays or len(rays) < MOST_RAYS):
            command.length = max(0, min(command.length or 0, int(FURTHEST)))
            rays[id] = command

    def _report_configuration(self) -> m.CONFCH:
        settings, player = self._configuration, self.player
        most = round(self.body.skill.turn_rate * FULL_TURN / math.tau)
        pitch, yaw, roll = settings.rotation_rate or Rotator(3072, most, 2048)
        return m.CONFCH(
            id=f"{player.id}_CONFCH",
            bot_id=player.id,
            name=player.name,
            speed_multiplier=settings.speed_multiplier,
            rotation_rate=Rotator(pitch, yaw if 0 < yaw < most else most, roll),
            invulnerable=settings.invulnerable,
            vision_time=settings.vision_time,
            loc_update_multiplier=_UPDATES_A_BATCH,
            sync_navpoints=not settings.sync_nav_points_off,
            vision_fov=85.0,
            **{name: getattr(settings, name) for name in _SWITCHES if name != "sync_nav_points_off"},
        )

    def _report_limits(self) -> m.INITED:
        rules, movement = self._served.rules, self._served.rules.movement
        speed = movement.run_speed * self.body.speed_share
        return m.INITED(
            bot_id=self.player.id,
            health_start=rules.start_health,
            health_full=rules.start_health,
            health_max=rules.max_health,
            adrenaline_start=0.0,
            adrenaline_max=rules.max_adrenaline,
            shield_strength_start=0,
            shield_strength_max=rules.max_armor,
            max_multi_jump=int(movement.double_jump_speed > 0.0),
            damage_scaling=1.0,
            ground_speed=speed,
            water_speed=speed / 2,
            air_speed=speed,
            ladder_speed=200.0,
            accel_rate=movement.acceleration,
            jump_z=movement.jump_speed,
            multi_jump_boost=max(0.0, movement.double_jump_speed - movement.jump_speed),
            max_fall_speed=movement.safe_fall_speed,
            dodge_speed_factor=movement.dodge_speed / movement.run_speed,
            dodge_speed_z=movement.dodge_lift,
            air_control=movement.air_control,
        )


class BotSession(Session):
    bot: RemoteBot | None = None  # until INIT
    _bot_class = RemoteBot

    def after_step(self) -> None:
        if self.bot:
            self.bot.after_step()

    def _shake_hands(self) -> None:
        if not self.bot:
            game = self.game
            self.wire.send_bytes(lists.handshake(self.served, game.info(), game.ports, for_control=False))

    def _obey(self, command: Command) -> None:
        game, bot = self.game, self.bot
        match command:
            case c.PING():
                self.wire.send(m.PONG(time=self.served.time))
            case c.DISCONNECT():
                self.wire.close()
            case c.INIT() if not bot:
                self._join(command)
            case c.TRACE() | c.FTRACE():
                me = bot.body.state if bot else None
                self._trace(command, command.from_ or (me.position if me else None), me.id if me else None)
            case c.PAUSE() if game.cheats:
                game.pause(command)
            case c.SENDCTRLMSG():
                game.offer_to_controls(control_message(command))
            case _:
                super()._obey(command)
                if bot:
                    bot.obey(command)

    def _skill_for(self, command: c.INIT) -> int | None:
        wished = command.desired_skill or 0
        return wished if 0 < wished <= _BEST_SKILL else _BEST_SKILL

    def _join(self, command: c.INIT) -> None:
        player = self.game.admit(command.name, command.team, self._skill_for(command), self.wire.address)
        if player is None:
            self.wire.send(m.FIN())
            self.wire.close("the match is full. Kick a bot, or lower --size")
        else:
            self.bot = self._bot_class(self, player, command)
            if self.game.waiting:
                self.bot.greet_while_waiting()
