"""Read a sense outside a plan, from text such as `players_near(enemy, 4)` or `health < 50`."""

import ast
import contextlib
import functools
import math
import numbers
import operator
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from fireteam.bots.bot import Bot
from fireteam.bots.plans.plan_bot import PlanBot
from fireteam.bots.skills.item_finder import ItemFinder
from fireteam.common.errors import InputError, Place, unknown
from fireteam.posh.primitives import Primitive
from fireteam.posh.registry import Registry
from fireteam.posh.value_types import Domain

MAX_TEXT = 200  # characters

_OPERATORS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_FORM = re.compile(r"\s*([\w.-]+)\s*(?:\(([^()]*)\))?\s*(?:([<>]=?|[=!]=)\s*(\S.*?))?\s*")
_CURE = "Write one as in health, players_near(enemy, 4) or health < 50"


class Reading:
    """Called with a bot, it gives a number. Truth is 1 or 0."""

    def __init__(self, text: str, registry: Registry, place: Place | None = None) -> None:
        is_plain = isinstance(text, str) and len(text) <= MAX_TEXT and text.isprintable()
        if not (parts := is_plain and _FORM.fullmatch(text)):
            raise InputError(f"{str(text)[:MAX_TEXT]!r} is not a sense", place, _CURE)
        name, arguments, comparison, operand = parts.groups()
        if not (sense := registry.find("sense", name)):
            raise unknown("sense", name, registry.names("sense"), place)
        self.text, self._place, self._sense = text.strip(), place, sense
        self._arguments = self._bind(sense, arguments.split(",") if arguments and arguments.strip() else [])
        self._compare = _OPERATORS.get(comparison)
        self._operand: Any = operand and _value(operand)
        if isinstance(self._operand, str):
            self._operand = self._fit(self._operand, sense.signature.returns, f"the value of {name}")
        self._call: Callable[..., Any] = sense.code().query if "query" in sense.signatures else sense.code

    def _bind(self, sense: Primitive, written: Sequence[str]) -> dict[str, object]:
        parameters, bound = sense.signature.parameters, {}
        takes = f"It takes {', '.join(parameters) or 'none'}"
        for at, each in enumerate(written):
            key, _, value = each.rpartition("=")
            name = key.strip().lstrip("$") or dict(enumerate(parameters)).get(at, "")
            if name not in parameters:
                raise InputError(f"{sense.name} has no parameter for {each.strip()!r}", self._place, takes)
            bound[name] = self._fit(_value(value), parameters[name].domain, f"{name} of {sense.name}")
        for name, parameter in parameters.items():
            if parameter.required and name not in bound:
                raise InputError(f"{sense.name} needs {name}", self._place, takes)
        return bound

    def _fit(self, value: object, domain: Domain, subject: str) -> object:
        try:
            return domain.fit(value, self._sense.aliases)
        except (ValueError, OverflowError):
            raise InputError(f"{subject} cannot be {value!r}", self._place, f"It is {domain}") from None

    def __call__(self, bot: Bot) -> float:
        context = bot if isinstance(bot, PlanBot) else _AsPlanBot(bot)
        subject = context.subject
        value = self._call(context, **self._arguments)
        if context.subject is not subject:  # the plan's actions must go on with the player that it found
            context.subject = subject
        if self._compare and value == value:
            with contextlib.suppress(TypeError):
                return float(self._compare(value, self._operand))
        elif isinstance(value, numbers.Real | np.bool_) and not math.isnan(value):
            return float(value)
        cure = f"It must give a number or a truth value. Compare a word, as in {self._sense.name} == WORD"
        raise InputError(f"{self.text} gave {value!r} for {bot.name} at {bot.time:g} s", self._place, cure)


class _AsPlanBot(PlanBot):
    """Shows any bot to the senses of plans."""

    subject = objective = None

    def __init__(self, bot: Bot) -> None:
        self._set(_bot=bot, role=bot.role, dealt_role=bot.role, own_role=bot.role)

    @functools.cached_property
    def shopper(self) -> ItemFinder:  # type: ignore[override]
        return ItemFinder(self)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._bot, name)


def _value(text: str) -> object:
    """A word needs no quotes."""
    word = text.strip()
    with contextlib.suppress(ValueError, SyntaxError, TypeError):
        if isinstance(found := ast.literal_eval(word), str | int | float):
            return found
    return {"true": True, "false": False, "inf": math.inf}.get(word.lower(), word)
