"""Who hears a MESSAGE."""

from collections.abc import Iterable

from fireteam.worlds.gamebots.protocol import commands as c
from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol.values import NOBODY
from fireteam.worlds.gamebots.server.clients import ClientBot
from fireteam.worlds.gamebots.server.served_match import ServedMatch, ServedPlayer

LONGEST_TEXT = 4000  # characters that are passed on, so that no line grows too long for its reader


def relay(
    served: ServedMatch, bots: Iterable[ClientBot], command: c.MESSAGE, sender: ServedPlayer | None
) -> None:
    """With no `sender` it is from the control port."""
    if not command.text:
        return
    listeners, text = [bot for bot in bots if bot.player is not sender], command.text
    if command.id:
        listeners, text = [bot for bot in listeners if bot.player.id == command.id], f"Private:{text}"
    elif not command.global_:
        team = command.team_index or 0
        listeners = [bot for bot in listeners if served.has_teams and served.team_of(bot.player) == team]
    kind = m.VMS if command.global_ and not command.id else m.VMT
    id, name = (sender.id, sender.name) if sender else (NOBODY, "ControlServer")
    message = kind(id=id, name=name, control_server=sender is None, text=text[:LONGEST_TEXT])
    for bot in listeners:
        bot.offer(message)
