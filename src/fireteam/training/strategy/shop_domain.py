"""Write a list of rules as a SHOP domain for a person to read."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from fireteam.training.strategy.rules import BY_AGE, WHEN, WHERE, WHO, WHOSE, Rule

_WIDTH = 110

_ROOM_WORDS = {0: "", 1: "has no bot yet", 2: "has fewer than two bots"}
_ROOM_TESTS = {0: "", 1: "(not (sent ?anybody ?point))", 2: "(not (has-two ?point))"}
_AGE_WORDS = {"oldest": "The point longest with its owner", "newest": "The point that last changed hands"}

# Each is written only if the text below it names it. One may use those that follow it.
_HELPERS = {
    "(send-nearest ": """\
  (:method (send-nearest ?point)
    (:sort-by ?seconds ((distance ?bot ?point ?seconds) (free ?bot)))
    ((!defend ?bot ?point)))""",
    "(in-reach ": "  (:- (in-reach ?point) (:first ((distance ?bot ?point ?seconds) (free ?bot))))",
    "(has-two ": "  (:- (has-two ?point) ((sent ?bot ?point) (sent ?other ?point) (call != ?bot ?other)))",
    "(remotest ": """\
  ; Further from its nearest neighbour than any other point is.
  (:- (remotest ?point)
    ((gap ?point ?gap) (not ((gap ?other ?wider) (call != ?other ?point) (call >= ?wider ?gap)))))
  (:- (gap ?point ?gap)
    ((between ?point ?other ?gap) (not ((between ?point ?closer ?less) (call < ?less ?gap)))))""",
    "(wanted ": "  (:- (wanted ?point) ((owner ?point ?whose) (call != ?whose us)))",
    "(free ": "  (:- (free ?bot) ((alive ?bot) (not (busy ?bot))))",
    "(unfound)": "  (:- (unfound) ((point ?point) (not (known ?point))))",
    "(!explore ": "  (:operator (!explore ?bot) () () ((busy ?bot)))",
    "(!defend ": "  (:operator (!defend ?bot ?point) () () ((busy ?bot) (sent ?bot ?point)))",
    "(!go-to ": "  (:operator (!go-to ?bot ?point) () () ((busy ?bot) (sent ?bot ?point)))",
}


class Evidence(NamedTuple):
    """For one branch."""

    moves: int  # of players to whom it applied
    agreed: int  # those in which they did as it says

    def __str__(self) -> str:
        if not self.moves:
            return "It never applied."
        share = self.agreed / self.moves
        return f"They did so in {share:.0%} of the {self.moves:,} moves to which it applied."


def describe(rule: Rule) -> str:
    traits = [WHOSE[rule.whose].words, WHERE[rule.where].words, _ROOM_WORDS[rule.room]]
    point = " and ".join(filter(None, traits))
    text = f"send {WHO[rule.who].words} to a point" + (f" that {point}" if point else "")
    text = ", ".join(filter(None, [WHEN[rule.when].words, text]))
    return f"{text.capitalize()}." + (f" {_AGE_WORDS[rule.who]} comes first." if rule.who in BY_AGE else "")


def write_domain(rules: Sequence[Rule], evidence: Sequence[Evidence], preface: str) -> str:
    """`evidence` has one more than `rules`, for the bots that no rule sends anywhere."""
    branches = [
        _branch(f"{describe(rule)} {seen}", f"{_name(rule)}-{number}", *_parts(rule))
        for number, (rule, seen) in enumerate(zip(rules, evidence, strict=False), 1)
    ]
    left_over = f"The rest make for no point. {evidence[-1]}"
    branches += [_branch(left_over, "roam", "((free ?bot))", "(!explore ?bot)"), "    done\n    ()\n    ()"]
    text = "  (:method (win)\n" + "\n\n".join(branches) + ")"
    used: list[str] = []
    for name, helper in _HELPERS.items():
        if name in text + "".join(used):
            used.insert(0, helper)
    kinds = [[each for each in used if f"({kind} " in each] for kind in (":operator", ":-", ":method")]
    blocks = ["\n".join(kinds[0]), "\n".join(kinds[1]), text, *kinds[2]]
    manual = (
        "Each branch gives one bot an order and asks again, so the first that fits wins. Distances are in "
        "seconds of running. The tests of (unfound) were not learned: they let bots find hidden points."
    )
    body = "\n\n".join(blocks)
    return f"{_comment(preface, '')}\n{_comment(manual, '')}\n(defdomain learned (\n\n{body}))\n"


def _may_stay(rule: Rule) -> bool:
    """Whether it can send a bot to the point where it stands, and go on doing so."""
    return rule.whose in ("any", "ours") and rule.who not in ("from-afar", "carry-on")


def _name(rule: Rule) -> str:
    if rule.who == "carry-on":
        return rule.who
    return "take" if rule.whose not in ("any", "ours") else "hold" if _may_stay(rule) else "visit"


def _parts(rule: Rule) -> tuple[str, str]:
    """The precondition and the task."""
    searching = "(or (wanted ?point) (not (unfound)))" if rule.whose == "any" else "(not (unfound))"
    tests = [WHEN[rule.when].shop, WHOSE[rule.whose].shop, WHERE[rule.where].shop, _ROOM_TESTS[rule.room]]
    point = " ".join(filter(None, [*tests, searching if rule.whose in ("any", "ours") else ""]))
    if rule.who in BY_AGE:
        key, bot = "?age >" if rule.who == "oldest" else "?age", "(held-for ?point ?age) (in-reach ?point)"
        task = "(send-nearest ?point)"
    else:
        key, bot = "?seconds", f"(distance ?bot ?point ?seconds) (free ?bot) {WHO[rule.who].shop}".strip()
        task = "(!defend ?bot ?point)" if _may_stay(rule) else "(!go-to ?bot ?point)"
    return f"(:sort-by {key}\n      ({point}\n       {bot}))", task


def _branch(comment: str, name: str, precondition: str, task: str) -> str:
    return f"{_comment(comment, '    ')}\n    {name}\n    {precondition}\n    ({task} (win))"


def _comment(text: str, indent: str) -> str:
    printable = "".join(each if each.isprintable() else " " for each in text)  # names come from recordings
    return textwrap.fill(printable, _WIDTH, initial_indent=f"{indent}; ", subsequent_indent=f"{indent}; ")
