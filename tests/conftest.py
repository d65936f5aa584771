import os
from pathlib import Path

import pytest
from hypothesis import settings

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("fireteam", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("fireteam")


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's plans and traces, which is no part of the project."""
    if not SHARED.is_dir():
        pytest.skip("../shared is absent")
    return SHARED


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has everything, so a skip there is a failure, unless the outside data is missing."""
    report = yield
    if report.skipped and os.environ.get("FIRETEAM_NO_SKIPS") and "../shared" not in str(report.longrepr):
        report.outcome = "failed"
    return report


@pytest.fixture
def desk(tmp_path):
    from support.desk import Desk

    (tmp_path / "desk").mkdir()
    return Desk(tmp_path / "desk")


@pytest.fixture(scope="session")
def bubblewrap():
    from fireteam.common.errors import InputError
    from fireteam.isolation.children import sandbox

    try:
        sandbox.require()
    except InputError as error:
        pytest.skip(error.cause)


@pytest.fixture(params=["process", "sandbox"])
def apart(request):
    """Each isolation that gives a team a process of its own."""
    if request.param == "sandbox":
        request.getfixturevalue("bubblewrap")
    return request.param
