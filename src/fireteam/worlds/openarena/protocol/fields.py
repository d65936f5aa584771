"""The fields of entities and of a player's own state: their order on the wire, and the ones that we read."""

FLOAT = 0  # in place of a width; a negative width is that of a signed number


def _table(text: str) -> dict[str, int]:
    pairs = (entry.partition(":") for entry in text.split())
    return {name: int(width or FLOAT) for name, _, width in pairs}


ENTITY = _table("""
    pos.trTime:32 pos.trBase[0] pos.trBase[1] pos.trDelta[0] pos.trDelta[1] pos.trBase[2] apos.trBase[1]
    pos.trDelta[2] apos.trBase[0] event:10 angles2[1] eType:8 torsoAnim:8 eventParm:8 legsAnim:8
    groundEntityNum:10 pos.trType:8 eFlags:19 otherEntityNum:10 weapon:8 clientNum:8 angles[1]
    pos.trDuration:32 apos.trType:8 origin[0] origin[1] origin[2] solid:24 powerups:16 modelindex:8
    otherEntityNum2:10 loopSound:8 generic1:8 origin2[2] origin2[0] origin2[1] modelindex2:8 angles[0] time:32
    apos.trTime:32 apos.trDuration:32 apos.trBase[2] apos.trDelta[0] apos.trDelta[1] apos.trDelta[2] time2:32
    angles[2] angles2[0] angles2[2] constantLight:32 frame:16
""")
PLAYER = _table("""
    commandTime:32 origin[0] origin[1] bobCycle:8 velocity[0] velocity[1] viewangles[1] viewangles[0]
    weaponTime:-16 origin[2] velocity[2] legsTimer:8 pm_time:-16 eventSequence:16 torsoAnim:8 movementDir:4
    events[0]:8 legsAnim:8 events[1]:8 pm_flags:16 groundEntityNum:10 weaponstate:4 eFlags:16 externalEvent:10
    gravity:16 speed:16 delta_angles[1]:16 externalEventParm:8 viewheight:-8 damageEvent:8 damageYaw:8
    damagePitch:8 damageCount:8 generic1:8 pm_type:8 delta_angles[0]:16 delta_angles[2]:16 torsoTimer:12
    eventParms[0]:8 eventParms[1]:8 clientNum:8 weapon:5 viewangles[2] grapplePoint[0] grapplePoint[1]
    grapplePoint[2] jumppad_ent:10 loopSound:16
""")

# An entity is a row of numbers: its fields, then its own number.
_entity = list(ENTITY).index
E_X, E_Y, E_Z = (_entity(f"pos.trBase[{axis}]") for axis in range(3))
E_VX, E_VY, E_VZ = (_entity(f"pos.trDelta[{axis}]") for axis in range(3))
E_PATH, E_PATH_TIME, E_YAW = map(_entity, ("pos.trType", "pos.trTime", "apos.trBase[1]"))
E_TYPE, E_FLAGS, E_EVENT, E_OTHER = map(_entity, ("eType", "eFlags", "event", "otherEntityNum"))
E_WEAPON, E_POWERUPS, E_ITEM, E_DROPPED = map(_entity, ("weapon", "powerups", "modelindex", "modelindex2"))
E_PARAMETER = _entity("eventParm")
E_NUMBER = len(ENTITY)

# A player's state is a row too: its fields, then four arrays.
_player = list(PLAYER).index
X, Y, Z = (_player(f"origin[{axis}]") for axis in range(3))
VX, VY, VZ = (_player(f"velocity[{axis}]") for axis in range(3))
PITCH, YAW, EYE = map(_player, ("viewangles[0]", "viewangles[1]", "viewheight"))
PITCH_OFFSET, YAW_OFFSET = _player("delta_angles[0]"), _player("delta_angles[1]")
CLIENT, FLAGS, GROUND, WEAPON = map(_player, ("clientNum", "eFlags", "groundEntityNum", "weapon"))
DAMAGE_YAW, DAMAGE_PITCH = _player("damageYaw"), _player("damagePitch")
EVENT_COUNT, EVENTS = _player("eventSequence"), (_player("events[0]"), _player("events[1]"))
ARRAY = 16  # slots in each
STATS, PERSISTENT, AMMO, POWERUPS, STATE_SIZE = (len(PLAYER) + ARRAY * index for index in range(5))
HEALTH, WEAPONS, ARMOR, MAX_HEALTH = (STATS + index for index in (0, 3, 4, 7))
SCORE, HITS, TEAM, SPAWNS, ATTACKER = (PERSISTENT + index for index in (0, 1, 3, 4, 6))
