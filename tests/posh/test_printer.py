from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st
from support.random_plans import plan_tokens

from fireteam.posh import format_plan, parse_plan
from fireteam.posh.syntax.outline import as_text, outline
from fireteam.posh.syntax.svg import as_svg

TIDY = """\
; above
(
  (version 1)

  (C k vars($x=1.0) (elements  ; beside the head
    ; above a choice
    ((x
      (trigger ((p)  ; beside a sense
                (not (q $x <))))
      a 2 "remark"))
    ((y b)
     (z seq))  ; beside a choice
    ; last
  ))

  (AP seq (seconds 1) (a b($n="\\n")))

  (RDC life (drives
    ((d k (hz 2)))
  ))
)
; below
"""


@given(plan_tokens(), st.randoms(use_true_random=True))
def test_format_then_parse_is_the_identity_and_keeps_comments(tokens, random):
    gaps = [
        random.choice([" "] * 12 + ["\n", f" ; note {n} (\n", f"\n;; line {n}\r\n"])
        for n in range(len(tokens))
    ]
    plan = parse_plan("".join(token + gap for token, gap in zip(tokens, gaps, strict=True)))
    text = format_plan(plan)
    again = parse_plan(text)
    assert again == plan
    assert [each.text for each in again.comments] == [gap.strip() for gap in gaps if ";" in gap]
    assert format_plan(again) == text


def test_comments_stay_with_their_code():
    squeezed = "\n".join(line.strip() for line in TIDY.splitlines() if line)
    assert format_plan(parse_plan(squeezed)) == TIDY


def test_the_text_tree_writes_definitions_out_in_place():
    assert as_text(outline(parse_plan(TIDY))).splitlines() == [
        "collection life",
        "`- d [period (hz 2)] -> competence k [defaults $x=1.0]",
        "   |- x [if p and not (q < $x)] [tries: 2] -> a",
        "   |- y -> b",
        "   `- z -> pattern seq [at most (seconds 1)]",
        "      |- a",
        '      `- b($n="\\n")',
    ]


def test_a_plans_strings_stay_text_in_svg():
    plan = parse_plan('((DC l (drives ((d (trigger ((s 1 <))) say("</text><script>&\\0"))))))')
    picture = ElementTree.fromstring(as_svg(outline(plan)))
    assert {element.tag.split("}")[1] for element in picture.iter()} == {
        "svg",
        "title",
        "rect",
        "text",
        "path",
    }
    assert 'say("</text><script>&\\u0000")' in [element.text for element in picture.iter()]
