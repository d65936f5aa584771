"""Apply an operator's effects to the state and take them back, minding protections."""

from collections.abc import Sequence

from fireteam.common.errors import InputError, Place
from fireteam.htn.compile.program import Program
from fireteam.htn.compile.runtime import Run, drive
from fireteam.htn.terms import Atom, brief

ADDED, DELETED, PROTECTED, RELEASED = range(4)


class Trail:
    """Every change made to one run's state, so that the search can go back."""

    def __init__(self, program: Program, run: Run) -> None:
        self.changes: list[tuple[int, Atom, int]] = []  # what was done, to which fact, and its age
        self._prover = program.prover
        self._dialect = program.dialect
        self._run = run
        self._add = run.state.add_in_front if program.dialect.adds_in_front else run.state.add
        self._protected: dict[Atom, int] = {}  # how many times
        self._derived: dict[Atom, None] = {}  # atoms once protected that axioms may prove

    def apply(self, deletes: Sequence[Atom], adds: Sequence[Atom], place: Place) -> Atom | None:
        """Gives the protected atom that forbids these effects, if any. The caller must then undo them."""
        state, facts, changes, protected = self._run.state, self._run.facts, self.changes, self._protected
        late = self._dialect.protects_late
        if late and protected and (refused := self._refused_at_once(deletes, adds)):
            return refused
        if self._dialect.effects_backwards:
            deletes, adds = deletes[::-1], adds[::-1]
        at_risk, wanted = [], []
        for fact in deletes:
            if fact[0] == ":protection":
                if protected.get(fact[1]):
                    protected[fact[1]] -= 1
                    changes.append((RELEASED, fact[1], 0))
                continue
            if protected and protected.get(fact):
                if not late:
                    return fact
                at_risk.append(fact)
            if fact in facts:
                changes.append((DELETED, fact, state.remove(fact)))
        for fact in adds:
            if fact[0] == ":protection":
                wanted.append(fact[1])
            elif fact not in facts:
                self._add(fact)
                changes.append((ADDED, fact, 0))
        if at_risk or self._derived:
            for fact in (*at_risk, *self._derived):
                if protected[fact] and not self._holds(fact, place):
                    return fact
        for fact in wanted:
            if late and not self._holds(fact, place):
                raise InputError(f"cannot protect {brief(fact)}, which is false", place)
            if late and self._prover.has_axioms(fact):
                self._derived[fact] = None
            protected[fact] = protected.get(fact, 0) + 1
            changes.append((PROTECTED, fact, 0))
        return None

    def _refused_at_once(self, deletes: Sequence[Atom], adds: Sequence[Atom]) -> Atom | None:
        """A short cut for the usual refusal. It reorders the facts as doing and undoing would."""
        if len(deletes) != 1 or not self._protected.get(fact := deletes[0]):
            return None
        if fact in adds or self._prover.has_axioms(fact):
            return None
        if self._dialect.undo_renews and fact in self._run.facts:
            self._run.state.renew(fact)
        return fact

    def _holds(self, atom: Atom, place: Place) -> bool:
        if atom in self._run.facts or not self._prover.has_axioms(atom):
            return atom in self._run.facts
        return next(drive(self._prover.solve(self._run, atom, "plain", place)), None) is not None

    def undo(self, length: int) -> None:
        """Go back to when there were `length` changes."""
        state, changes = self._run.state, self.changes
        while len(changes) > length:
            change, fact, age = changes.pop()
            if change == ADDED:
                state.remove(fact)
            elif change != DELETED:
                self._protected[fact] += 1 if change == RELEASED else -1
            elif self._dialect.undo_renews:
                state.add(fact)
            else:
                state.insert(fact, age)
