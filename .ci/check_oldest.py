"""Install every dependency at the lower bound that pyproject.toml gives it, play a match, and test its uses.

Run it with the oldest Python that Fireteam allows, since old releases have no wheels for newer ones.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
EXTRAS = "cluster", "rl", "tune", "video"  # `train` is left out, since PyTorch takes gigabytes
TEST_TOOLS = "httpx", "hypothesis", "pytest"
TESTS = (
    "tests/common",  # charset-normalizer, msgspec, platformdirs, and numba's private parts
    "tests/cli/test_match.py",  # typer and rich
    "tests/cli/test_plan.py",
    "tests/lab/test_report.py",  # matplotlib and scipy
    "tests/studio/test_server.py",  # starlette, uvicorn and websockets
    "tests/lab/tournament/test_cluster.py",
    "tests/rl/test_environments.py",
    "tests/lab/test_tuning.py",
    "tests/recording/test_pictures.py",  # Pillow and PyAV
)
# One needs Playwright; the others count on how far the newest Gymnasium's and PettingZoo's own checks play.
CHOSEN = "not in_a_browser and not across_deaths"


def requirements():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + [
        each for extra in EXTRAS for each in project["optional-dependencies"][extra]
    ]
    assert all(">=" in each for each in wanted), f"each of these needs a lower bound: {wanted}"
    pins = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    tools = [pin for pin in pins if pin.partition("==")[0] in TEST_TOOLS]
    return [each.replace(">=", "==") for each in wanted] + tools


def main():
    with tempfile.TemporaryDirectory() as scratch:
        venv.create(scratch)
        python = Path(scratch, "bin", "python")
        # A cache of its own, or the navigation graphs would be those that a newer scipy built.
        environment = os.environ | {"PYTHONPATH": str(ROOT / "src"), "FIRETEAM_CACHE": f"{scratch}/cache"}
        install = "install", "--quiet", "--disable-pip-version-check", "--no-compile", "--only-binary=:all:"
        testing = "-q", "--disable-warnings", "-p", "no:cacheprovider", f"--basetemp={scratch}/tests"
        for command in (
            (sys.executable, "-m", "pip", "--python", python, *install, *requirements()),
            (python, "-m", "fireteam", "match", "--red", "ace", "--minutes", "1"),
            (python, "-m", "pytest", *testing, "-k", CHOSEN, *TESTS),
        ):
            subprocess.run(command, cwd=ROOT, env=environment, check=True)
    print("The oldest versions work.")


if __name__ == "__main__":
    main()
