"""Fit a plan's values to what a primitive declares."""

from fireteam.common.errors import Finding, Place, nearest
from fireteam.common.findings import Problems
from fireteam.posh.compile.program import Use
from fireteam.posh.compile.variables import Scope
from fireteam.posh.primitives import Primitive
from fireteam.posh.syntax.tree import Call, Comparison
from fireteam.posh.value_types import Domain
from fireteam.posh.values import fold, spell


def bind(
    call: Call, primitive: Primitive, own: Scope, scope: Scope, problems: Problems, *, whole: bool
) -> Use | Finding:
    """Give each parameter the call's `own` argument, or else the variable of its name.

    Unless the scope is `whole`, a caller that is not known may supply what is missing.
    """
    signature = primitive.signature
    names = list(signature.parameters)
    by_fold = {fold(name): name for name in names}
    given = {by_fold[fold(key)]: each for key, each in scope.items() if fold(key) in by_fold}
    errors = []
    for written in call.arguments:
        key = written.key
        if name := by_fold.get(fold(key)) if written.named else dict(enumerate(names)).get(int(key)):
            given[name] = own[key]
        elif not signature.open:
            known = [f"${name}" for name in names]
            takes = f"It takes {', '.join(known) or 'none'}"
            cause = f"has no parameter {key}" if written.named else "is given too many arguments"
            errors.append(
                problems.error(written.place, f"{call.name} {cause}", problems.suggest(key, known, takes))
            )
    misnamed = bool(errors)
    arguments: dict[str, object] = {}
    for name, parameter in signature.parameters.items():
        if name in given:
            subject = f"${name} of {primitive.name}"
            fitted = _fit(
                given[name].value, given[name].place, parameter.domain, primitive, subject, problems
            )
            arguments[name] = fitted
            errors += [fitted] if isinstance(fitted, Finding) else []
        elif parameter.required and whole and not misnamed:
            cure = f"Write {call.name}(${name}=...)" + (
                f" with {parameter.domain}" if str(parameter.domain) else ""
            )
            errors.append(problems.error(call.place, f"{call.name} needs ${name}", cure))
    if errors:
        return errors[0]
    if signature.open:
        taken = {*by_fold, *map(str, range(len(names)))}
        arguments |= {
            key.lstrip("$"): each.value for key, each in (scope | own).items() if fold(key) not in taken
        }
    # Compared as text, so that 1, 1.0 and true differ.
    identity = (primitive, *sorted((name, repr(value)) for name, value in arguments.items()))
    return Use(call, primitive, arguments, (*identity, *sorted(own)) if signature.open else identity)


def fit_operand(source: Comparison, operand: object, primitive: Primitive, problems: Problems) -> object:
    """The operand as the sense spells it, or a Finding if the sense never returns its like."""
    domain = primitive.signature.returns
    ordered = source.operator not in ("==", "!=")
    if isinstance(operand, int | float) and domain.numeric and (ordered or domain.types):
        return operand  # numbers and truth values all compare with each other
    if ordered and isinstance(operand, str) and any(isinstance(each, str) for each in domain.values):
        return operand
    return _fit(operand, source.place, domain, primitive, f"the value of {primitive.name}", problems)


def _fit(
    value: object, place: Place, domain: Domain, primitive: Primitive, subject: str, problems: Problems
) -> object:
    try:
        fitted = domain.fit(value, primitive.aliases)
    except ValueError:
        guess = nearest(spell(value).strip("\"'"), [each for each in domain.values if isinstance(each, str)])
        cure = f"Did you mean {spell(guess)}? " if guess else ""
        return problems.error(place, f"{subject} cannot be {spell(value)}", f"{cure}It is {domain}")
    if isinstance(value, str) and type(fitted) is str and fitted != value:
        cause = f"{spell(value)} is read as {spell(fitted)} for {subject}"
        problems.warn(place, cause, f"Write {spell(fitted)}")
    return fitted
