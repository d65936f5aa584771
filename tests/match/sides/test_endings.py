import pytest

from fireteam.isolation.children.ending import Ending


@pytest.mark.parametrize(
    ("status", "told"),
    [
        (0, "red ended the process with exit status 0"),
        (-11, "red crashed the process with SIGSEGV"),
        (3221225477, "red crashed the process with exception 0xC0000005"),  # Windows' access violation
    ],
)
def test_an_exit_status_is_told_in_words(status, told):
    assert Ending(status).blamed_on("red") == told
