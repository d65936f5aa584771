"""The yaPOSH thesis's experiment: its team against two opponents, by map, skill and side."""

from collections.abc import Sequence

from msgspec import structs

from fireteam.game.settings import SIDES
from fireteam.lab.report.charts import COLOURS, RULE, finish, new_axes
from fireteam.lab.report.formatting import RECORD_COLUMNS, mean_score, record_cells, spell_p, tally
from fireteam.lab.report.page import Block, Cell, Gallery, Heading, Note, Picture, Section, Table
from fireteam.lab.results.rows import Entry, Row, Tournament
from fireteam.lab.results.team_records import Record, as_red
from fireteam.studies.ctf import findings
from fireteam.studies.ctf import thesis_scores as thesis
from fireteam.studies.ctf.setting import SETTINGS, TEAM, THESIS_TEAM, WORLDS, Setting
from fireteam.studies.evidence import mean_lead, record_of, singly
from fireteam.studies.study import Request, Study, Verdict
from fireteam.worlds.catalogue import capabilities_of

OPTIONS = ("seeds", "long", "extras")

_OTHER_MAPS = "Neither the game nor the maps are the thesis's."
_VARIANTS = (
    Entry("no-radio", "posh", {"radio": False}),
    Entry("no-adrenaline", "posh", {"combos": False}),
    Entry("roles-4-1-0", "posh", {"attackers": 4, "defenders": 1, "roamers": 0}),
    Entry("roles-2-2-1", "posh", {"attackers": 2, "defenders": 2, "roamers": 1}),
)


def run(request: Request) -> Study:
    setting, real = WORLDS[request.world], capabilities_of(request.world).real_game
    seeds, minutes = range(request.seeds or 3), thesis.MINUTES
    maps, skills = list(setting.maps), list(thesis.SKILLS)
    if request.quick:
        seeds, minutes, skills = range(request.seeds or 1), 1.5 if real else 4.0, skills[:1]
        maps = maps[:1] if real else maps
    settings = SETTINGS | {"world": request.world, "minutes": minutes}
    usual = Tournament(title="", entries=[], maps=maps, skills=skills, seeds=seeds, settings=settings)

    def play(part: str, team: Entry, field: Sequence[Entry], **changes: object) -> list[Row]:
        pairs = [(team.name, each.name) for each in field]
        return request.play(part, structs.replace(usual, entries=[team, *field], pairs=pairs, **changes))

    rows = play("matches", TEAM, setting.opponents, title="The thesis's matches")
    plain_rows = play("plan", THESIS_TEAM, setting.opponents, title="The same, with the thesis's own plan")
    ours, plain = record_of(TEAM.name, rows), record_of(THESIS_TEAM.name, plain_rows)
    uneven, long, variants, whole = Record(), None, None, not request.quick
    sections = [_added(ours, plain, setting)]
    for team, record in ((TEAM, ours), (THESIS_TEAM, plain)):
        sections += [_against(team, record, setting, number) for number in range(len(setting.opponents))]
    if setting.uneven:
        played = play("sides", THESIS_TEAM, setting.opponents, title="An uneven map", maps=[setting.uneven])
        uneven = record_of(THESIS_TEAM.name, played)
        sections.append(_sides({setting.uneven: uneven, maps[0]: plain.where(map=maps[0])}))
    length = 2 * minutes if request.quick else thesis.LONG_MINUTES
    if request.long:
        changes = {"maps": maps[-1:], "seeds": [0], "settings": settings | {"minutes": length}}
        played = play("long", TEAM, setting.opponents[1:], title="The long matches", **changes)
        long = record_of(TEAM.name, played)
        sections.append(_long(long, setting, maps[-1], length))
    field = [each for each in _VARIANTS if not (real and "combos" in each.variables)]
    if request.extras:
        changes = {"skills": skills[:1], "maps": maps[:1] if request.quick else maps}
        played = play("extras", TEAM, field, title="Radio, adrenaline and roles", **changes)
        variants = record_of(TEAM.name, played)
        sections.append(_extras(variants))
    verdicts = [
        *_of(
            TEAM,
            *findings.on_matches(ours, setting, whole=whole),
            findings.on_fighting(rows, setting.opponents[1].name),
            findings.on_long_matches(long, setting, whole=whole),
            *findings.on_variants(variants, [each.name for each in field]),
        ),
        *_of(
            THESIS_TEAM,
            *findings.on_matches(plain, setting, whole=whole),
            findings.on_fighting(plain_rows, setting.opponents[1].name),
            findings.on_sides(uneven, setting, whole=whole),
        ),
    ]
    count = len(rows) + len(plain_rows) + len(uneven)
    return Study(
        "Capture the flag with reactive plans",
        f"After the yaPOSH thesis · {count} matches of {minutes:g} minutes, 5v5, in {request.world}",
        setting.on_maps,
        verdicts,
        sections,
    )


def _of(team: Entry, *verdicts: Verdict) -> list[Verdict]:
    return [structs.replace(each, claim=f"{each.claim} ({team.name})") for each in verdicts]


def _added(ours: Record, plain: Record, setting: Setting) -> Section:
    rows: list[list[str | Cell]] = []
    for name in (each.name for each in setting.opponents):
        before, after = plain.where(opponent=name), ours.where(opponent=name)
        gain = Cell.of(findings.gain(after, before).estimate, "+.1f")
        rows.append([f"{THESIS_TEAM.name} against {name}", *record_cells(before), ""])
        rows.append([f"{TEAM.name} against {name}", *record_cells(after), gain])
    blocks: list[Block] = [
        f"{THESIS_TEAM.name} makes the decisions of the plan that the thesis prints. The gain is how much "
        f"more {TEAM.name} leads by, on the same maps, skills and seeds.",
        Table(["", *RECORD_COLUMNS, "Gain"], rows),
    ]
    return Section(f"What {TEAM.name} adds to the thesis", blocks)


def _sides(by_map: dict[str, Record]) -> Section:
    citadel = {f"{thesis.MAPS[0]}, in the thesis": thesis.MATCHES.where(map=thesis.MAPS[0])}
    rows = [[name, *record_cells(as_red(each.games))] for name, each in (by_map | citadel).items()]
    blocks: list[Block] = [
        f"{THESIS_TEAM.name} plays both opponents in both colours, and each match is counted for red. On the "
        "first map, the shortest way to red's base is covered and the one to blue's is open. The second is "
        "mirrored, and serves as a control.",
        Table(["Red on", *RECORD_COLUMNS], rows),
    ]
    return Section("The sides", blocks)


def _against(team: Entry, ours: Record, setting: Setting, number: int) -> Section:
    name, opponent = setting.opponents[number].name, thesis.OPPONENTS[number]
    ours, theirs = ours.where(opponent=name), thesis.MATCHES.where(opponent=opponent)
    maps = [
        (3 * number + index + 1, f"{own} / {real}", ours.where(map=own), theirs.where(map=real))
        for index, (own, real) in enumerate(zip(setting.maps, thesis.MAPS, strict=True))
        if ours.where(map=own)
    ]
    parts = [("All", ours, theirs), *(each[1:] for each in maps)]
    parts += [(f"Skill {k}", ours.where(skill=k), theirs.where(skill=k)) for k in thesis.SKILLS]
    parts += [(f"As {side}", ours.where(side=side), theirs.where(side=side)) for side in SIDES]
    rows = [[label, *_beside(here, paper)] for label, here, paper in parts if here]
    leads = [0, *(game.lead for game in (*ours.games, *theirs.games))]
    scale = min(leads) - 1, 1.3 * max(leads)  # with room for the legend
    blocks: list[Block] = [
        Note(f"In place of {opponent}.", f"{setting.on_opponents[number]} {_OTHER_MAPS}"),
        Table(["", *RECORD_COLUMNS, "Thesis: won-drawn-lost", "Its score", "Its lead"], rows),
        Gallery([_lead_by_skill(here, paper, label, scale) for _, label, here, paper in maps], 3),
        Heading("Every match"),
        f"Captures, {team.name}'s first. The thesis's are in small print under ours.",
        *(_scores(here, paper, f"{label}, as table 6.{table}") for table, label, here, paper in maps),
    ]
    return Section(f"{team.name} against {name}", blocks)


def _beside(ours: Record, theirs: Record) -> list[str | Cell]:
    cells = record_cells(ours)
    if not ours.pairs:  # of one side
        cells[-1] = Cell.of(mean_lead(singly(ours)), "+.1f")
    paper = tally(theirs), mean_score(theirs), f"{mean_lead(singly(theirs)).value:+.1f}"
    return [*cells, *(Cell(text, tone="faint") for text in paper)]


def _scores(ours: Record, theirs: Record, caption: str) -> Table:
    def spell(record: Record, side: str, skill: int) -> str:
        games = record.where(side=side, skill=skill).games
        return ",  ".join(f"{game.scored}:{game.conceded}" for game in games)

    rows = [
        [
            Cell(side.capitalize(), tone="red" if side == "red" else "blue"),
            *(Cell(spell(ours, side, k) or "-", f"thesis {spell(theirs, side, k)}") for k in thesis.SKILLS),
        ]
        for side in SIDES
    ]
    return Table(["Side", *(f"Skill {skill}" for skill in thesis.SKILLS)], rows, caption, "llll")


def _lead_by_skill(ours: Record, theirs: Record, caption: str, scale: tuple[float, float]) -> Picture:
    axes = new_axes("skill", "lead in captures")
    for record, colour, shift in ((ours, COLOURS[0], -0.05), (theirs, COLOURS[3], 0.05)):
        parts = record.by(lambda game: game.skill)
        means = [part.score[0] - part.score[1] for part in parts.values()]
        axes.plot([skill + shift for skill in parts], means, "o-", color=colour, linewidth=2)
        skills, leads = zip(*((game.skill + shift, game.lead) for game in record.games), strict=True)
        axes.scatter(skills, leads, 14, colour, alpha=0.35, linewidths=0)
    axes.axhline(0, color=RULE, linewidth=1)
    axes.set(xticks=thesis.SKILLS, xlim=(4.7, 7.3), ylim=scale)
    axes.locator_params("y", integer=True, steps=[1, 2, 5, 10])
    return finish(axes, f"{caption}. A faint dot is a match", ["here", "thesis"])


def _long(ours: Record, setting: Setting, map: str, minutes: float) -> Section:
    name = setting.opponents[1].name
    caption = f"Against {name} on {map} for {minutes:g} minutes, as table 6.7 (480 minutes)"
    blocks: list[Block] = [
        Note("Our setting.", f"{setting.on_opponents[1]} {_OTHER_MAPS}"),
        _scores(ours, thesis.LONG_MATCHES, caption),
    ]
    return Section("The long matches", blocks)


def _extras(ours: Record) -> Section:
    rows = [
        [name, *record_cells(ours.where(opponent=name)), spell_p(lead.p)]
        for name, lead in findings.adjusted(ours).items()
    ]
    blocks: list[Block] = [
        "The whole team plays copies of itself with one thing changed, at skill 5. A lead above zero means "
        "that the change made the copy weaker. Roles are attackers, defenders and roamers; p is adjusted "
        f"for the {len(rows)} comparisons.",
        Note(
            "Not in the thesis.",
            "It argues for these and tabulates none. It thinks that adrenaline probably decided its 8-hour "
            "matches, and expects little of it in matches as short as these.",
        ),
        Table([f"{TEAM.name} against", *RECORD_COLUMNS, "p"], rows),
    ]
    return Section("Radio, adrenaline and roles", blocks)
