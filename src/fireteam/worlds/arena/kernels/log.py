"""Shots and their damage, noted for a spectator. Play does not depend on it."""

from fireteam.common.kernel import routine
from fireteam.geometry.triples import store
from fireteam.geometry.vec import Triple
from fireteam.worlds.arena.kernels.state import FIRED, HURT, MAX_NOTES, Arena, Note


@routine
def note_shot(arena: Arena, player: int, mode: int, start: Triple, end: Triple) -> None:
    if arena.watched and arena.note_count < MAX_NOTES:
        note = _new_note(arena, FIRED, player, mode, arena.fighters[player].shots)
        store(note.start, start)
        store(note.end, end)


@routine
def note_damage(arena: Arena, victim: int, attacker: int, cause: int, shot: int, damage: float) -> None:
    if arena.watched and arena.note_count < MAX_NOTES:
        note = _new_note(arena, HURT, attacker, cause, shot)
        note.victim, note.damage = victim, damage


@routine
def _new_note(arena: Arena, kind: int, player: int, cause: int, shot: int) -> Note:
    note = arena.notes[arena.note_count]
    note.kind, note.time, note.player, note.cause, note.shot = kind, arena.time, player, cause, shot
    arena.note_count += 1
    arena.urgent |= arena.note_count > MAX_NOTES // 2
    return note
