"""Write a plan in the standard layout, with all its comments."""

from bisect import bisect
from collections import deque
from itertools import zip_longest

from fireteam.common.arguments import checked
from fireteam.common.errors import Place
from fireteam.posh.syntax.tree import Argument, Choice, Condition, Definition, Plan
from fireteam.posh.values import spell

WIDTH = 100  # columns; a single call or sense is never broken

_KEYWORDS = {"collection": "DC", "competence": "C", "pattern": "AP", "adopt": "AD", "parallel": "parallel"}


@checked
def format_plan(plan: Plan) -> str:
    """Text that parses to an equal plan."""
    page = _Page(plan)
    page.line(0, "(", plan.place)
    if plan.version is not None:
        page.line(1, f"(version {plan.version})", plan.marks.get("version"))
    if plan.documentation is not None:
        text = " ".join(["documentation", *map(spell, plan.documentation)])
        page.line(1, f"({text})", plan.marks.get("documentation"))
    if plan.declarations:
        page.line(1, "vars(", plan.marks.get("vars"))
        for each in plan.declarations:
            page.line(2, str(each) + ("" if each is plan.declarations[-1] else ","), each.place)
        page.line(1, ")", plan.marks.get("vars end"))
    for index, part in enumerate(plan.parts):
        page.gap = bool(index or plan.version or plan.documentation is not None or plan.declarations)
        _definition(page, part)
    page.line(0, ")", plan.marks.get("end"))
    return page.finish()


class _Page:
    """Lines of output. Each comment goes beside or above the same code as in the source."""

    def __init__(self, plan: Plan) -> None:
        self.gap = False  # whether a blank line is due
        self._lines: list[str] = []
        self._comments = deque(plan.comments)
        self._places = [comment.place for comment in plan.comments]
        self._ends_in_code = False

    def fits(self, depth: int, text: str, first: Place, last: Place) -> bool:
        """Whether what stands between two places of the source can go on one line."""
        return 2 * depth + len(text) <= WIDTH and bisect(self._places, first) == bisect(self._places, last)

    def line(self, depth: int, text: str, place: Place | None) -> None:
        if place is not None:
            self._flush(depth + text.startswith(")"), place)
        self._add(depth, text)
        self._ends_in_code = True

    def _flush(self, depth: int, before: Place | None) -> None:
        while self._comments and (before is None or self._comments[0].place < before):
            comment = self._comments.popleft()
            if comment.trailing and self._ends_in_code:
                self._lines[-1] += "  " + comment.text
            else:
                self._add(depth, comment.text)
            self._ends_in_code = False

    def _add(self, depth: int, text: str) -> None:
        self._lines += ["", "  " * depth + text] if self.gap else ["  " * depth + text]
        self.gap = False

    def finish(self) -> str:
        self._flush(0, None)
        return "\n".join(self._lines) + "\n"


def _join(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part is not None)


def _parameters(parameters: tuple[Argument, ...]) -> str | None:
    return f"vars({', '.join(map(str, parameters))})" if parameters else None


def _conditions(keyword: str, conditions: tuple[Condition, ...]) -> str:
    return f"({keyword} ({_join(*conditions)}))" if conditions else f"({keyword} nil)"


def _remark(remark: str | None) -> str | None:
    return None if remark is None else spell(remark)


def _definition(page: _Page, part: Definition) -> None:
    keyword = part.keyword if part.kind == "collection" and part.keyword else _KEYWORDS[part.kind]
    head = _join(f"({keyword}", part.name, _parameters(part.parameters), part.timeout)
    goal = None if part.goal is None else _conditions("goal", part.goal)
    tail = _join(")", _remark(part.remark)) + ")"
    if part.kind == "adopt":
        page.line(1, f"{head} ({goal} ({part.calls[0]}){tail}", part.place)
    elif part.kind in ("collection", "competence"):
        page.line(1, _join(head, goal, "(drives" if part.kind == "collection" else "(elements"), part.place)
        for choice, following in zip_longest(part.choices, part.choices[1:]):
            _choice(page, choice, ends_group=following is None or not following.grouped)
        page.line(1, tail, part.end)
    elif page.fits(1, whole := f"{head} ({_join(*part.calls)}{tail}", part.place, part.end):
        page.line(1, whole, part.place)
    else:
        page.line(1, f"{head} (", part.place)
        for call in part.calls:
            page.line(2, str(call), call.place)
        page.line(1, tail, part.end)


def _choice(page: _Page, choice: Choice, *, ends_group: bool) -> None:
    head = (" (" if choice.grouped else "((") + choice.name
    trigger = _conditions("trigger", choice.trigger) if choice.trigger else None
    retries = None if choice.retries == -1 else choice.retries
    tail = _join(choice.call, choice.period, retries, _remark(choice.remark)) + ("))" if ends_group else ")")
    if page.fits(2, whole := _join(head, trigger, tail), choice.place, choice.call.place):
        page.line(2, whole, choice.place)
        return
    page.line(2, head, choice.place)
    if trigger and page.fits(3, trigger, choice.trigger[0].place, choice.trigger[-1].place):
        page.line(3, trigger, choice.trigger[0].place)
    elif trigger:
        for index, condition in enumerate(choice.trigger):
            opening = " " * len("(trigger (") if index else "(trigger ("
            closing = "))" if index + 1 == len(choice.trigger) else ""
            page.line(3, f"{opening}{condition}{closing}", condition.place)
    page.line(3, tail, choice.call.place)
