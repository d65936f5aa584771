import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fireteam.common import shell


@given(st.lists(st.text()))
def test_a_posix_shell_reads_back_the_same_words(words):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shell, "IS_WINDOWS", False)
        assert shlex.split(shell.command_line(*words)) == words


@pytest.mark.parametrize(
    ("word", "spelt"),
    [
        (r"C:\bots\Zoë.py@3", r"C:\bots\Zoë.py@3"),
        ("red.radio=false", "red.radio=false"),
        ("", '""'),
        (r"my bots\Al's.py", r'''"my bots\Al's.py"'''),
        ("a&b;c,(d).py", '"a&b;c,(d).py"'),
        ("@team.py", '"@team.py"'),
        ("my bots\\", r'"my bots\\"'),
        ("$(x)`.py", '"`$(x)``.py"'),
        ('say="a"', '"say=""a"""'),
        ("a\u201db", '"a`\u201db"'),
    ],
)
def test_a_word_is_quoted_for_windows(monkeypatch, word, spelt):
    monkeypatch.setattr(shell, "IS_WINDOWS", True)
    assert shell.command_line("fireteam", word) == f"fireteam {spelt}"
