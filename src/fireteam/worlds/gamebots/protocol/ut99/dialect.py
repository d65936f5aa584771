"""UT99's lines, and the attributes that each has there."""

from fireteam.worlds.gamebots.protocol import commands as c
from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol.codec import NUMBERED, Dialect, form
from fireteam.worlds.gamebots.protocol.ut99 import lines as u
from fireteam.worlds.gamebots.protocol.values import DIGIT, MESSAGE_KINDS, Line

_WHOLE: list[type[Line]] = [  # with every attribute of their class
    *(m.BEG, m.END, u.GAM, u.DOM, u.VMG, u.ZCF, u.ZCH, m.ZCB, m.WAL, m.BMP, m.FAL, m.FIN),
    *(u.RUNTO, u.STRAFE, c.TURNTO, c.STOP, c.INCH, c.SETWALK, c.PING),
    *(c.SHOOT, c.STOPSHOOT, c.CHANGEWEAPON, c.CHECKREACH),
]
_PLAYER = "id name team location rotation velocity weapon"

UT99 = Dialect(
    "Gamebots for UT99",
    [
        form(m.NFO, "gametype level time_limit frag_limit goal_team_score max_teams max_team_size"),
        *map(form, _WHOLE),
        form(m.SLF, f"{_PLAYER} health armor alt_firing", primary_ammo="CurrentAmmo"),
        *(form(line, f"{_PLAYER} reachable firing alt_firing") for line in (u.PLR, u.SEE)),
        form(u.NAV, "id location reachable"),
        form(u.FLG, "id team location reachable state holder"),
        form(u.INV, "id location reachable", type="Class"),
        form(u.MOV, "id location reachable damage_trig", type="Class"),
        *(form(line, "id", type="Class") for line in (m.AIN, m.CWP)),
        form(m.DAM, "damage damage_type instigator"),
        form(m.HIT, "id damage damage_type"),
        form(m.DIE, "killer damage_type"),
        form(m.KIL, "id killer damage_type"),
        form(m.HRN, "source", type="SourceClass"),
        form(m.HRP, "", source="Player"),
        form(m.PRJ, "direction", impact_time="Time"),
        *(form(line, "", text="String") for line in (m.VMS, m.VMT)),
        form(u.PTH, "id", points=NUMBERED),
        form(m.RCH, "id reachable from_"),
        form(m.PONG, ""),
        form(c.INIT, "name team"),
        form(c.ROTATE, "amount"),
        form(c.JUMP, ""),
        form(c.GETPATH, "id location"),
        form(u.MESSAGE, "text string global_"),
    ],
    kinds={"AltFiring": DIGIT, "TimeLimit": MESSAGE_KINDS[int]},
    nested=True,
    bare_ending=" ",  # Javabot reads a line's type up to a space, even past the end of the line
)
