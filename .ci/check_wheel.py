"""Build the wheel, install it with no extras in a clean environment, and use it away from the checkout.

It is quick only if the cache already holds the kernels.
"""

import contextlib
import csv
import json
import os
import signal
import subprocess
import sys
import tempfile
import urllib.request
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
PIPES = dict(
    stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, errors="replace"
)

fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


def run(*command, status=0):
    """Gives standard output; or standard error, of a command that should fail."""
    done = subprocess.run(command, timeout=1200, **PIPES)
    assert done.returncode == status, f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}"
    return done.stderr if status else done.stdout


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix() for path in files}


def build():
    run(*PIP, "wheel", "--no-deps", ROOT)
    [wheel] = Path().glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    sources = files_in(ROOT / "src/fireteam") | {f"examples/{name}" for name in files_in(ROOT / "examples")}
    wanted = {f"fireteam/{name}" for name in sources}
    assert packed == wanted, f"in only one of the wheel and the source: {sorted(packed ^ wanted)}"
    return wheel


def install(wheel):
    venv.create("clean")
    options = "--no-compile", "--constraint", ROOT / "constraints.txt"
    run(*PIP, "--python", "clean/bin/python", "install", *options, wheel)
    os.environ["PATH"] = f"{Path('clean/bin').resolve()}{os.pathsep}{os.environ['PATH']}"
    assert run("python", "-c", "import fireteam; print(fireteam.__file__)").startswith(str(Path.cwd()))


def play(*fireteam):
    """`ace` needs plans, a domain and a model from the package, as well as the map."""
    result = json.loads(run(*fireteam, "match", "--red", "ace", "--minutes", "1", "--json"))
    assert result["commanders"]["red"]["orders"] and any(player["hits"] for player in result["players"])


@contextlib.contextmanager
def until_ctrl_c(*command, status):
    """Gives the first line that it prints. Afterwards, Ctrl-C must stop it without a traceback."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job would pass on SIG_IGN
    with subprocess.Popen(command, process_group=0, **PIPES) as process:
        try:
            line = process.stdout.readline().strip()
            assert line, process.stderr.read()
            yield line
            os.killpg(process.pid, signal.SIGINT)
            errors = process.communicate(timeout=60)[1]
            assert process.returncode == status and "Traceback" not in errors, (process.returncode, errors)
        finally:
            process.kill()


def open_studio(*fireteam, use=lambda url: None):
    with until_ctrl_c(*fireteam, "studio", "--port", "0", "--no-browser", status=0) as url:
        with fetch(url, timeout=60) as page:
            assert page.read() == (ROOT / "src/fireteam/studio/static/index.html").read_bytes()
        use(url)


def study():
    options = "--quick", "--seeds", "1", "--jobs", "1", "--out", "study", "--json"
    found = json.loads(run("fireteam", "study", "domination", *options))
    assert found["findings"] and Path("study/report.html").is_file()
    tables = [path.read_text(encoding="utf-8").splitlines() for path in Path("study").glob("*/results.csv")]
    assert {row["status"] for table in tables for row in csv.DictReader(table)} == {"ok"}


def copy_examples():
    run("fireteam", "copy", "examples")
    assert files_in(Path("examples")) == files_in(ROOT / "examples")


def miss_extras():
    Path("cup.toml").write_text('teams = ["posh", "stock"]')
    cluster = "cup.toml", "--out", "cup", "--cluster", "tcp://127.0.0.1:0"
    assert 'pip install ".[cluster]"' in run("fireteam", "tournament", *cluster, status=2)
    assert 'pip install ".[tune]"' in run("fireteam", "tune", "posh", "stock", "--vary", "weave", status=2)
    assert 'pip install ".[rl]"' in run("python", "-c", "from fireteam.rl import single_env", status=1)


def main():
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        install(build())
        play("fireteam")
        open_studio("fireteam")
        study()
        copy_examples()
        miss_extras()
    print("The wheel works.")


if __name__ == "__main__":
    main()
