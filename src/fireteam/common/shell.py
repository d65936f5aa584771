"""Spell a command for the user's shell: a POSIX one, or on Windows both PowerShell and cmd."""

import re
import shlex
import sys

IS_WINDOWS = sys.platform == "win32"


def command_line(*words: object) -> str:
    return " ".join(map(_for_windows if IS_WINDOWS else shlex.quote, map(str, words)))


def _for_windows(word: str) -> str:
    """Where the two shells differ, it is right for PowerShell, and still only text to cmd."""
    if re.fullmatch(r"[\w./\\-][\w./\\:=@+-]*", word):
        return word
    word = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word)  # or a program would take them to escape the quote
    word = re.sub("[`$\u201c-\u201e]", r"`\g<0>", word)  # PowerShell takes curly quotes for plain ones
    return '"' + word.replace('"', '""') + '"'
