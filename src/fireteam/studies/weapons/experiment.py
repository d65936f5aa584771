"""The weapon paper's experiment: train against a weak and a strong enemy, then duel every skill."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from fireteam.bots.combat.choosers import WeaponModel, model_for, model_paths
from fireteam.bots.combat.model_file import read_model
from fireteam.bots.combat.weapons import Choice
from fireteam.common.errors import InputError
from fireteam.common.files import write_file
from fireteam.lab.results.rows import Entry, Tournament
from fireteam.studies.frag_ratio import frag_record
from fireteam.studies.study import Request, Study
from fireteam.studies.weapons import figures, findings
from fireteam.studies.weapons.setting import INHUMAN, ON_SIGHT, OURS, RANDOM, SETTINGS, SKILL, Repeat, Setting
from fireteam.training.weapons.collect import MOST_SHOTS, collect_samples
from fireteam.training.weapons.games import rules_of
from fireteam.training.weapons.methods import LEAST_HITS
from fireteam.training.weapons.train import train_weapons
from fireteam.training.weapons.usage import play_for_usage

OPTIONS = ("seeds", "hits")

_SEEDS_APART = 1_000_000  # from one repeat to the next, which is more than any repeat plays
_PRACTICE_SEEDS = 1_000  # that of the first practice match, which is far from those of the duels
_RANDOM_ON_SIGHT = Path(__file__).with_name("random_on_sight.py")
_ON_WORLD = {
    "arena": "The game is Fireteam's arena, on our own map crucible, and the enemy is our stock bot.",
    "openarena": "The game is OpenArena, on aggressor, with its own weapons. The enemy is its own bot, whose "
    "skills 1 and 5 stand for the novice and the inhuman.",
}


def check_hits(hits: int) -> None:
    if not LEAST_HITS <= hits <= MOST_SHOTS:
        raise InputError(f"hits cannot be {hits}", cure=f"Give a number from {LEAST_HITS} to {MOST_SHOTS:,}")


def run(request: Request) -> Study:
    setting = SETTINGS[request.world, request.quick]
    setting = setting._replace(hits=request.hits or setting.hits, seeds=request.seeds or setting.seeds)
    # A cluster gets a team's files from the tournament's folder.
    write_file(request.folder / _RANDOM_ON_SIGHT.name, _RANDOM_ON_SIGHT.read_bytes())
    repeats = [_repeat(request, setting, number) for number in range(setting.repeats)]
    training = (
        f"Each network learned from {setting.hits:,} hits; the paper's had about 30,000. The paper trains "
        f"once against each enemy. We train {setting.repeats} times on the same hits, and count each "
        "training with its duels as one sample, so the intervals include the luck of training."
        if setting.trainers
        else "This quick run trains nothing, and plays the shipped networks."
    )
    departures = (
        f"{_ON_WORLD[request.world]} {training} The paper gives no skill for its test bot, no length of "
        f"match and no distance for a close enemy: ours has skill {SKILL}, plays {setting.minutes:g}-minute "
        "duels and chooses within 1,500 units. Nor does it say when its random bot chooses, so we have two. "
        f"One ({RANDOM}) draws between fights, when changing weapon costs nothing. The other ({ON_SIGHT}) "
        "draws when an enemy comes close, which is when the networks choose."
    )
    duels = sum(part.matches for part in request.parts.values())
    return Study(
        "Weapon selection by neural networks",
        f"After Petrakis and Tefas · {duels:,} duels in {request.world}",
        departures,
        findings.verdicts(repeats),
        [figures.frag_ratios(repeats, setting, departures), figures.usage(repeats, rules_of(request.world))],
    )


def _repeat(request: Request, setting: Setting, number: int) -> Repeat:
    models = {name: _train(request, setting, skill, number) for name, skill in setting.trainers.items()}
    controls = {RANDOM: "random-weapon", ON_SIGHT: _RANDOM_ON_SIGHT.name}
    sources = {**controls, **(models or {INHUMAN: "neural-paper"}), OURS: "neural"}
    enemies = [Entry(f"{setting.enemy}@{skill}", setting.enemy, skill=skill) for skill in setting.skills]
    first = number * _SEEDS_APART
    tournament = Tournament(
        title="Duels against every skill" + (f", repeat {number + 1}" if number else ""),
        entries=[*(Entry(name, source, skill=SKILL) for name, source in sources.items()), *enemies],
        pairs=[(name, enemy.name) for name in sources for enemy in enemies],
        seeds=range(first, first + setting.seeds),
        # Its files are the study's own, and a process for each would double the time of a duel.
        settings={"world": request.world, "mode": "dm", "minutes": setting.minutes, "isolation": "none"},
        folder=request.folder,
    )
    rows = request.play(_numbered("duels", number), tournament)
    paths = model_paths(sources[INHUMAN], request.folder.absolute())
    return Repeat(
        {name: frag_record(name, rows) for name in sources},
        model_for(rules_of(request.world), {path: read_model(path) for path in paths}),
        _usage(paths, setting.enemies, tournament),
    )


def _train(request: Request, setting: Setting, skill: int, number: int) -> str:
    """Go on with the samples and the model for one enemy. Gives the model's name within the folder."""
    name = f"{request.world}-{setting.enemy}{skill}-{setting.hits}-hits"
    samples, model = request.folder / f"{name}.csv", request.folder / f"{_numbered(name, number)}.json"
    enemy = f"{setting.enemy}@{skill}"
    collected = collect_samples(
        samples,
        world=request.world,
        opponent=enemy,
        skill=SKILL,
        shots=setting.hits,
        hits=True,
        primary=True,
        seed=_PRACTICE_SEEDS,
        jobs=request.jobs,
        on_progress=request.progress_of(f"hits on {enemy}"),
    )
    if collected.matches or not model.is_file():
        model.unlink(missing_ok=True)  # or an interruption would leave it to pass for the new one
        show = request.progress_of(f"epochs for {enemy}, repeat {number + 1}")
        train_weapons(samples, model, method="paper", seed=number, jobs=request.jobs, on_progress=show)
    return model.name


def _numbered(name: str, number: int) -> str:
    """The first repeat has the plain name, so that a folder with only one repeat goes on from it."""
    return f"{name}-{number + 1}" if number else name


def _usage(paths: Sequence[Path], enemies: Sequence[str], tournament: Tournament) -> dict[Choice, float]:
    """Shares of the time with the enemy in sight, over one duel against each enemy."""
    model, seconds = WeaponModel(*paths), defaultdict[Choice, float](float)
    for seed, enemy in enumerate(enemies, tournament.seeds[0]):
        settings = tournament.settings | {"skill": SKILL, "seed": seed}
        for choice, spent in play_for_usage(model, enemy, settings).items():
            seconds[choice] += spent
    return {choice: spent / sum(seconds.values()) for choice, spent in seconds.items()}
