import contextlib

import pytest
from support.scenes import YARD

from fireteam.lab.jobs.job import Job
from fireteam.lab.jobs.supervisor import Supervisor
from fireteam.lab.results.rows import Entry


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    """A short match on a long-lived worker."""

    def play(red="stock", blue="stock", **settings):
        entries = {"red": Entry("r", str(red)), "blue": Entry("b", str(blue))}
        short = {"map": str(YARD), "size": 1, "minutes": 0.1, "seed": 0, "isolation": "process"}
        return supervisor.run(Job(task="play", settings=short | settings, **entries))

    with contextlib.closing(Supervisor(tmp_path_factory.mktemp("supervisor"))) as supervisor:
        yield play
