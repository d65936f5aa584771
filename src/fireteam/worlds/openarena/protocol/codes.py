"""What the numbers in snapshots and configstrings mean to the game."""

SLOTS = 64  # for players, whose entities have these first numbers
AIRBORNE = 1023  # in place of the entity underfoot
TEAMS = {"red": 1, "blue": 2}
FREE, SPECTATOR = 0, 3  # teams too
RED_FLAG, BLUE_FLAG = 34, 35  # item numbers
FLAG_SIDES = {RED_FLAG: "red", BLUE_FLAG: "blue"}

# Of an entity.
BURST, PLAYER, ITEM, MISSILE, BULLET_IN_FLESH, BULLET_IN_WALL = 0, 1, 2, 3, 61, 62  # its type
DEAD, TELEPORTED, UNDRAWN, FIRING = 1, 4, 128, 256  # bits of its flags; the second flips at each teleport
STRAIGHT, FALLING = 2, 5  # its path

# Events.
HARD_LANDINGS, LAST_STEP_EVENT, PICKUP_EVENT, FIRE_EVENT = (11, 12), 14, 19, 23
DIRECT_HIT, BURST_EVENTS = 50, (50, 51, 52)

# Power-ups: an entity has a bit for each, and a player's state the time at which it ends.
QUAD, SUIT, INVISIBILITY, REGENERATION, HOLDS_RED_FLAG, HOLDS_BLUE_FLAG = 1, 2, 4, 5, 7, 8

# Configstrings.
SCORES, FLAG_STATES = {"red": 6, "blue": 7}, 23
PLAYER_INFO = 544  # of the first slot
