"""Random plans that use the whole language, as lists of tokens."""

from hypothesis import strategies as st

from fireteam.posh.values import spell

SENSES = ("p", "q", "r")
ACTIONS = ("a", "b", "e")

_VALUES = st.one_of(
    st.sampled_from(["nil", "TRUE", "false", "'x.Y", ".5", "007"]),
    st.one_of(
        st.integers(-(2**31), 2**31 - 1),
        st.floats(allow_nan=False, allow_infinity=False),
        st.text(max_size=5),
    ).map(spell),
)


@st.composite
def plan_tokens(draw, *, runnable=False):
    """A `runnable` plan has no arguments and no comparisons, so that no value can be out of place."""

    def pick(*options):
        return draw(st.sampled_from(options))

    def some(make, between=()):
        return [
            token
            for index in range(draw(st.integers(1, 3)))
            for token in [*(between if index else ()), *make(index)]
        ]

    def maybe(make):
        return make() if draw(st.booleans()) else []

    def extra(make):
        return [] if runnable else maybe(make)

    def named():
        return ["(", *some(lambda index: [f"$v{index}", "=", draw(_VALUES)], ","), ")"]

    def call(names):
        return [pick(*names), *extra(lambda: pick(named, lambda: ["(", draw(_VALUES), ",", "$v0", ")"])())]

    def condition(depth):
        operator = pick(None, None, None, "or", "and", "not") if depth else None
        if operator:
            parts = condition(depth - 1) if operator == "not" else some(lambda _: condition(depth - 1))
            return ["(", operator, *parts, ")"]
        subject = ["$v0"] if extra(lambda: pick([], [], [1])) else call(SENSES)
        return [
            "(",
            *subject,
            *extra(lambda: [draw(_VALUES | st.just("$v0")), pick("", "=", "!=", "<=")]),
            ")",
        ]

    def conditions(keyword):
        return ["(", keyword, "(", *some(lambda _: condition(1)), ")", ")"]

    def span():
        return ["(", *pick(("seconds", "2"), ("hz", "0.5"), ("none", "1500")), ")"]

    def remark():
        return extra(lambda: [spell(draw(st.text(max_size=3)))])

    def choices(keyword, names, last):
        def one(name):
            return [
                "(",
                name,
                *maybe(lambda: conditions("trigger")),
                *call(names),
                *maybe(last),
                *remark(),
                ")",
            ]

        return ["(", keyword, *some(lambda n: ["(", *one(f"x{n}"), *extra(lambda: one(f"y{n}")), ")"]), ")"]

    names = list(ACTIONS)
    parts = []
    for index in range(draw(st.integers(0, 4))):
        kind = pick("C", "AP", "AD", "parallel")
        body = maybe(span) if kind in ("C", "AP") else []
        if kind == "C":
            body += maybe(lambda: conditions("goal")) + choices(
                "elements", names, lambda: [pick("-1", "1", "2")]
            )
        elif kind == "AD":
            body += ["(", *conditions("goal"), "(", *call(names), ")", ")"]
        else:
            body += ["(", *some(lambda _, names=names: call(names)), ")"]
        head = ["(", kind, f"k{index}", *extra(lambda: ["vars", *named()])]
        parts.append([*head, *body, *([] if kind == "AD" else remark()), ")"])
        names = [f"k{index}", f"k{index}", *names]
    collection = [
        "(",
        pick("DC", "srdc"),
        "life",
        *extra(lambda: conditions("goal")),
        *choices("drives", names, span),
        ")",
    ]
    parts.insert(draw(st.integers(0, len(parts))), collection)
    header = extra(lambda: ["(", "version", "1", ")"]) + extra(lambda: ["(", "documentation", *remark(), ")"])
    return [
        "(",
        *header,
        *extra(lambda: ["vars", *named()]),
        *(token for part in parts for token in part),
        ")",
    ]
