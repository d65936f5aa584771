"""Run a plan's text on scripted senses and results, and tell in short what it did."""

from fireteam.posh import Result, parse_plan
from fireteam.posh.check.script import run_script
from fireteam.posh.check.script_file import Script, Tick

SHORT = {"R": Result.RUNNING, "O": Result.RUNNING_ONCE, "F": Result.FINISHED, "X": Result.FAILED}
LETTERS = {result.name: letter for letter, result in SHORT.items()}


def tick(at=None, results="", **senses):
    """`results` reads like "a:FR b:X"; `at` is in seconds."""
    pairs = (pair.split(":") for pair in results.split())
    return at, {name: [SHORT[letter] for letter in letters] for name, letters in pairs}, senses


def outcomes(text, *ticks, registry=None, variables=None):
    script = [
        Tick(
            1000 * (index if at is None else at),
            {name: {frozenset(): [(0, value)]} for name, value in senses.items()},
            results,
            None,
            None,
        )
        for index, (at, results, senses) in enumerate(ticks)
    ]
    return run_script(parse_plan(text), Script(script, []), variables, registry)


def story(outcome):
    """Such as "+a a:F -a +b b:R": `+` is init, `-` is done. An end other than "yield" comes last."""
    words = [
        f"{name}:{LETTERS[result[0]]}" if result else f"{'+' if phase == 'init' else '-'}{name}"
        for phase, name, _, *result in outcome.calls
    ]
    return " ".join(words + ([outcome.end] if outcome.end != "yield" else []))


def play(text, *ticks, **options):
    return [story(outcome) for outcome in outcomes(text, *ticks, **options)]
