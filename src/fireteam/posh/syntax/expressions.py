"""Parse the small forms of a plan: calls, variables, spans of time and conditions."""

from fireteam.common.errors import InputError
from fireteam.posh.limits import MAX_ARGUMENTS
from fireteam.posh.syntax.tokens import LITERALS, UNITS, Tokens
from fireteam.posh.syntax.tree import Argument, Call, Comparison, Condition, Logic, Span
from fireteam.posh.values import Value, Variable

_OPERANDS = (*LITERALS, "variable")
_NUMBERS = ("integer", "float")


def parse_call(tokens: Tokens, wanted: str = "the name of an action or a definition") -> Call:
    name = tokens.take("name", wanted=wanted)
    if not tokens.at("(") or tokens.opens(*UNITS) or _is_span_reversed(tokens):
        return Call(name.text, place=name.place)
    return Call(name.text, _arguments(tokens), place=name.place)


def _is_span_reversed(tokens: Tokens) -> bool:
    return tokens.opens(*_NUMBERS) and tokens.peek(2).kind in UNITS


def parse_parameters(tokens: Tokens) -> tuple[Argument, ...]:
    if not tokens.skip("vars"):
        return ()
    parameters = _arguments(tokens)
    for each in parameters:
        if not each.named or isinstance(each.value, Variable):
            raise InputError("a declared variable needs a literal default", each.place, "Write $name=value")
    return parameters


def _arguments(tokens: Tokens) -> tuple[Argument, ...]:
    tokens.take("(")
    found: list[Argument] = []
    while not found or tokens.skip(","):
        place = tokens.peek().place
        key = str(len(found))
        if tokens.at("variable") and tokens.peek(1).kind == "=":
            key = tokens.take("variable").text
            tokens.take("=")
        elif found and found[-1].named:
            raise InputError("a positional argument follows a named one", place, "Write $name=value")
        if any(each.key == key for each in found):
            raise InputError(f"{key} is given twice", place, "Remove one")
        if len(found) == MAX_ARGUMENTS:
            raise InputError(f"this list is over the limit of {MAX_ARGUMENTS} values", place)
        found.append(Argument(key, _operand(tokens), place=place))
    tokens.take(")", wanted="',' or ')'")
    return tuple(found)


def _operand(tokens: Tokens) -> Value | Variable:
    return Variable(tokens.take("variable").text) if tokens.at("variable") else tokens.value()


def parse_span(tokens: Tokens, what: str) -> Span | None:
    """The period or time-out that comes next, if one does. `what` says which."""
    if tokens.at(*_NUMBERS, *UNITS) or tokens.opens(*_NUMBERS):
        amount = next((each.text for each in map(tokens.peek, (0, 1)) if each.kind in _NUMBERS), "2")
        cure = f"Write it as (seconds {amount}). The units are {', '.join(UNITS)}"
        raise InputError(f"{what} is a unit and then a number", tokens.peek().place, cure)
    if not tokens.opens(*UNITS):
        return None
    tokens.take("(")
    span = Span(tokens.take(*UNITS).kind, tokens.number())
    tokens.take(")")
    return span


def parse_conditions(tokens: Tokens, keyword: str) -> tuple[Condition, ...] | None:
    """A `(trigger ...)` or `(goal ...)`, if one comes next."""
    if not tokens.opens(keyword):
        return None
    tokens.index += 2
    found: list[Condition] = []
    if not tokens.skip("nil"):
        # Classic plans may leave out the brackets around the list, so each list may be a single sense.
        while not found or tokens.at("("):
            if _is_logic(tokens) or (tokens.opens("name", "variable") and tokens.peek(2).kind in LITERALS):
                found.append(_condition(tokens))
                continue
            tokens.take("(", wanted="a list of senses or nil")
            if tokens.skip(")"):
                break
            found += _conditions(tokens)
    tokens.take(")", wanted=f"')' to end the {keyword}")
    return tuple(found)


def _conditions(tokens: Tokens) -> list[Condition]:
    found = [_condition(tokens)]
    while not tokens.skip(")"):
        found.append(_condition(tokens))
    return found


def _is_logic(tokens: Tokens) -> bool:
    """`or`, `and` and `not` are no reserved words: they count as logic only where a condition follows."""
    if not tokens.at("(") or tokens.peek(1).text.lower() not in ("or", "and", "not"):
        return False
    if tokens.peek(2).kind != "(":
        return tokens.peek(2).kind in ("name", "variable")
    return tokens.peek(3).kind in ("name", "variable") and tokens.peek(4).kind not in ("=", ",")


def _condition(tokens: Tokens) -> Condition:
    place = tokens.peek().place
    if _is_logic(tokens):
        tokens.take("(")
        operator = tokens.take("name").text.lower()
        parts = _conditions(tokens)
        if operator == "not" and len(parts) > 1:
            raise InputError("'not' takes one condition", place, "Join them with (or ...) or (and ...)")
        return Logic(operator, tuple(parts), place=place)
    if not tokens.skip("("):
        call = Call(tokens.take("name", "variable", wanted="a sense").text, place=place)
        return _comparison(tokens, call) if tokens.at(*LITERALS) else Comparison(call, place=place)
    if tokens.at("variable"):
        variable = tokens.take("variable")
        call = Call(variable.text, place=variable.place)
    else:
        call = parse_call(tokens, "a sense")
    if tokens.at("operator", "="):
        raise tokens.unexpected("a value", f"The operator comes last: ({call} 1 {tokens.peek().text})")
    if tokens.at("name"):
        tokens.value()  # refuses the bare word, with advice
    found = _comparison(tokens, call) if tokens.at(*_OPERANDS) else Comparison(call, place=call.place)
    tokens.take(")", wanted="')' to end the sense")
    return found


def _comparison(tokens: Tokens, call: Call) -> Comparison:
    operand = _operand(tokens)
    operator = tokens.take("operator", "=").text if tokens.at("operator", "=") else "="
    return Comparison(call, "==" if operator == "=" else operator, operand, place=call.place)
