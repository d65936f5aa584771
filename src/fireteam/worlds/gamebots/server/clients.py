"""What the served game needs of its clients. The sessions supply it, and in turn call the game."""

from collections.abc import Callable, Iterable
from typing import Protocol

from fireteam.worlds.gamebots.protocol import commands as c
from fireteam.worlds.gamebots.protocol.values import Line, Message
from fireteam.worlds.gamebots.server.client_body import ClientBody
from fireteam.worlds.gamebots.server.served_match import ServedPlayer
from fireteam.worlds.gamebots.server.wire import Wire


class ClientBot(Protocol):
    player: ServedPlayer
    body: ClientBody
    observers: list[Callable[[Line], None]]  # shown its news and its commands

    def send(self, messages: Iterable[Message]) -> None: ...
    def offer(self, message: Message) -> None: ...
    def tell_news(self) -> None: ...
    def lose_weapon(self, weapon: str) -> None: ...
    def lose_body(self) -> None: ...
    def configure(self, command: c.CONF, *, from_control: bool) -> None: ...


class Client(Protocol):
    wire: Wire
    trusted: bool  # it has given the password, or needs none

    @property
    def bot(self) -> ClientBot | None: ...
    def forget_bot(self) -> None: ...
    def take_turn(self) -> None: ...
    def after_step(self) -> None: ...
