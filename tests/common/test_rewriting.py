import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fireteam.common.errors import InputError
from fireteam.common.files import decode, read_text, with_lf
from fireteam.common.rewriting import encode_like

FORMS = [
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (b"", "cp1252"),
]


def shown(content):
    return with_lf(decode(content, "a.lap").text)


def encode(text, original):
    return encode_like(original, text, "a.lap")


@pytest.fixture(scope="module")
def files(shared):
    return sorted((shared / "data" / "posh" / "plans").glob("*.lap"))


def test_every_real_plan_is_shown_as_the_engine_reads_it_and_saved_as_it_was(files):
    for path in files:
        content = path.read_bytes()
        assert shown(content) == read_text(path, len(content)), path.name
        assert encode(shown(content), content) == content, path.name


@settings(max_examples=150)
@given(st.data(), st.sampled_from(FORMS), st.sampled_from([["\n"], ["\r\n"], ["\r"], ["\r\n", "\r\n", "\n"]]))
def test_changing_a_line_of_a_real_plan_leaves_the_bytes_of_the_others(files, data, form, ends):
    mark, encoding = form
    lines = ["; café", *shown(data.draw(st.sampled_from(files)).read_bytes()).split("\n")[:-1]]
    raw = [(line + ends[at % len(ends)]).encode(encoding, "replace") for at, line in enumerate(lines)]
    original = mark + b"".join(raw)
    edited = shown(original).split("\n")
    at = data.draw(st.integers(0, len(raw) - 1))
    edited[at] += " ; née"
    saved = encode("\n".join(edited), original)
    before, after = mark + b"".join(raw[:at]), b"".join(raw[at + 1 :])
    assert saved in [before + (edited[at] + end).encode(encoding) + after for end in ends]


@given(st.text("a\r\né€", max_size=12), st.text("a\né€", max_size=12), st.sampled_from(FORMS))
def test_what_is_saved_reads_back_the_same(old, new, form):
    assert shown(encode(new, form[0] + old.encode(form[1]))) == new


def test_bytes_that_are_no_character_survive_on_untouched_lines():
    original = b"; \x81\xe9\r\n(a)\r\n"
    assert encode(shown(original).replace("(a)", "(b)"), original) == b"; \x81\xe9\r\n(b)\r\n"


def test_text_that_the_encoding_cannot_hold_is_refused():
    with pytest.raises(InputError, match=r"a\.lap:2: .*cannot hold '→'.*convert the file to UTF-8"):
        encode("; é\n; →\n", b"; \xe9\r\n")


def test_a_file_of_plain_ascii_takes_any_letter_as_utf_8():
    assert encode("; é →\n", b"; a\r\n") == "; é →\r\n".encode()
