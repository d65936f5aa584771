import itertools
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path
from socket import IPPROTO_TCP, TCP_NODELAY, create_connection

import httpx
import pytest
from starlette.routing import WebSocketRoute
from support.paths import SAMPLES
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import fireteam.studio
from fireteam.common.errors import InputError
from fireteam.studio.folder import Conflict, Folder, Forbidden
from fireteam.studio.server import _listen, folder_for, serving

PLAN = "((DC life (drives ((idle DoNothing)))))\n"


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "example.test"},
        {"host": "localhost.example.test"},
        {"origin": "http://example.test"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"},
        {"sec-fetch-site": "same-site", "sec-fetch-dest": "document"},
    ],
)
def test_another_host_name_or_origin_is_refused(studio, client, headers):
    for path in ("/", "/static/main.js", "/api/folder"):
        assert client.get(path).status_code == 200
        assert client.get(path, headers=headers).status_code == 403
    assert (
        client.post("/api/edit/save", json={"file": "a.lap", "text": PLAN}, headers=headers).status_code
        == 403
    )
    assert not list(studio.folder.root.iterdir())


@pytest.mark.parametrize("outside", [False, True])
def test_no_get_runs_a_users_code_or_reads_outside_the_folder(studio, client, outside):
    home = studio.folder.root.parent if outside else studio.folder.root
    ran = home / "ran"
    code = f"open({str(ran)!r}, 'w').close()\nclass Mine(Bot): pass\n"
    files = {"a.py": code, "primitives.py": code, "a.lap": PLAN, "report.html": "<h1>idle</h1>"}
    files["a.toml"] = 'plans = ["a.lap"]\nprimitives = ["a.py"]\n'
    for name, text in files.items():
        (home / name).write_text(text)
    shutil.copy(SAMPLES / "recording-v1.ftrec", home / "a.ftrec")
    shutil.copy(SAMPLES / "trace-v1.jsonl", home / "a.jsonl")
    (studio.folder.root / "link").symlink_to(home)
    paths = [route.path for route in studio.app.routes if "GET" in getattr(route, "methods", ())]
    opened = set()
    for path, name in itertools.product(paths, [*files, "a.ftrec", "a.jsonl"]):
        asked = {"file": f"link/{name}", "player": 0, "time": 1, "start": 0, "seconds": 1, "kind": ".html"}
        answer = client.get(path.replace("{name:path}", asked["file"]), params=asked)
        assert answer.status_code < 500, answer.text
        if answer.is_success:
            opened.add(path)
    assert not ran.exists()
    lists = {"/", "/api/folder", "/api/edit/plans", "/api/kept/breakpoints", "/api/kept/drafts"}
    lists |= {f"/api/run/{name}" for name in ("choices", "recordings", "reports", "matches")}
    needing_more = {"/api/run/sketch", "/api/play/opening"}  # a map, and a live match with a person
    assert opened == (lists if outside else set(paths) - needing_more)


def test_a_websocket_is_only_for_the_studios_own_pages(studio):
    async def greet(socket):
        await socket.accept()
        await socket.send_text("hello")
        await socket.close()

    studio.app.router.routes.append(WebSocketRoute("/greet", greet))
    address = studio.url.replace("http", "ws") + "greet"
    with connect(address, origin=studio.url.rstrip("/"), proxy=None, open_timeout=60) as socket:
        assert socket.recv() == "hello"
    with pytest.raises(InvalidStatus, match="403"):
        connect(address, origin="http://example.test", proxy=None, open_timeout=60)
    line = create_connection(("127.0.0.1", httpx.URL(studio.url).port))  # the name is never looked up
    with line, pytest.raises(InvalidStatus, match="403"):
        connect("ws://example.test/greet", sock=line, origin="http://example.test", open_timeout=60)


def test_an_answer_is_sent_without_waiting_for_an_acknowledgement():
    with _listen(0) as listener, create_connection(listener.getsockname()), listener.accept()[0] as line:
        assert line.getsockopt(IPPROTO_TCP, TCP_NODELAY)


def test_pages_may_load_nothing_from_elsewhere_and_name_nothing_there(client):
    policy = client.get("/").headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "http" not in policy
    for path in (Path(fireteam.studio.__file__).parent / "static").rglob("*.*"):
        assert not re.findall(rb"https?://(?!www\.w3\.org/)\w", path.read_bytes()), path


@pytest.mark.parametrize(
    "name",
    [
        "../secret.lap",
        "a/../../secret.lap",
        "..\\secret.lap",
        "link.lap",
        "out/secret.lap",
        "C:/secret.lap",
        None,
    ],
)
def test_no_file_outside_the_folder_is_read_written_or_listed(studio, client, name):
    root = studio.folder.root
    secret = root.parent / "secret.lap"
    secret.write_text(PLAN)
    (root / "link.lap").symlink_to(secret)
    (root / "out").symlink_to(root.parent)
    name = name or str(secret)
    assert client.get("/api/edit/open", params={"file": name}).status_code == 403
    stamp = Folder(root.parent).stamp("secret.lap")
    assert client.post("/api/edit/save", json={"file": name, "text": "x", "over": stamp}).status_code == 403
    assert client.get("/api/folder", params={"suffixes": ".lap"}).json()["files"] == []
    assert secret.read_text() == PLAN


def test_a_link_to_a_file_not_yet_there_cannot_lead_a_write_outside(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "new.lap").symlink_to(tmp_path / "new.lap")
    with pytest.raises(Forbidden):
        Folder(tmp_path / "in").write("new.lap", b"x")


def test_what_the_folder_keeps_opens_and_stays_in_the_folder(studio, client):
    (home := studio.folder.root / ".fireteam" / "breakpoints").mkdir(parents=True)
    shutil.copy(SAMPLES / "breakpoint-v1.json", home)
    assert client.get("/api/kept/breakpoints").json() == [["bot.lap", ["fight", "combat"]]]
    change = {"key": "../../../out", "value": ["a.lap", ["b"]]}
    assert client.post("/api/kept/breakpoints", json=change | {"value": "code"}).status_code == 400
    assert client.post("/api/kept/breakpoints", json=change).is_success
    assert len(list(home.iterdir())) == 2
    home.parent.symlink_to(home.parent.rename(studio.folder.root.parent / "outside"))
    assert client.post("/api/kept/breakpoints", json=change).status_code == 403
    assert client.get("/api/kept/breakpoints").status_code == 403


def test_a_file_is_replaced_only_by_who_has_seen_it(tmp_path):
    folder = Folder(tmp_path)
    first = folder.write("a/b.lap", b"one")
    folder.write("a/b.lap", b"two", over=first)
    for stamp, message in ((None, "exists"), (first, "changed on disk")):
        with pytest.raises(Conflict, match=message):
            folder.write("a/b.lap", b"three", over=stamp)
    assert folder.read("a/b.lap", 3) == b"two"


def test_a_listing_takes_any_case_and_leaves_out_hidden_folders(tmp_path):
    for name in ("z.LAP", "a/b.lap", ".venv/c.lap", "d.txt"):
        Folder(tmp_path).write(name, b"")
    assert Folder(tmp_path).names([".lap"]) == ["z.LAP", "a/b.lap"]


@pytest.mark.parametrize(
    ("path", "body", "status", "message"),
    [
        ("/api/nothing", None, 404, "Not Found"),
        ("/api/edit/open?file=gone.lap", None, 404, "no such file"),
        ("/api/edit/open?file=binary.lap", None, 400, "not a text file"),
        ("/api/edit/open?file=huge.lap", None, 400, "over the limit"),
        ("/api/edit/open?file=a%00.lap", None, 400, "cannot be the name"),
        (f"/api/edit/open?file={'a' * 300}.lap", None, 400, "cannot be the name"),
        ("/api/edit/open?shipped=combot", None, 400, "Did you mean 'combat'"),
        ("/api/edit/save", '{"file": "run.py", "text": ""}', 400, "End it with .lap"),
        ("/api/edit/save", '{"file": "binary.lap/a.lap", "text": ""}', 400, "cannot write"),
        ("/api/edit/save", '{"file": "a.lap", "text": "\\u0000"}', 400, "not a text file"),
        ("/api/edit/save", '{"file": 3}', 400, "malformed"),
        ("/api/edit/save", "{", 400, "malformed"),
        ("/api/plan/tree", '{"text": "(("}', 400, "plan:1:3: expected"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_input_gets_a_message(studio, client, path, body, status, message):
    studio.folder.write("binary.lap", b"\0\1")
    studio.folder.write("huge.lap", b" " * 500_001)
    response = client.get(path) if body is None else client.post(path, content=body)
    assert response.status_code == status
    assert message in response.json()["error"]


def test_a_taken_port_and_a_wrong_file_are_explained(studio, tmp_path):
    with ExitStack() as stack, pytest.raises(InputError, match="cannot listen on port"):
        stack.enter_context(serving(tmp_path, httpx.URL(studio.url).port))
    with pytest.raises(InputError, match="no such file or folder"):
        folder_for(tmp_path / "gone.lap")
    with pytest.raises(InputError, match=r"does not open \.py files"):
        folder_for(Path(__file__))


@pytest.mark.skipif(os.name == "nt", reason="sends a signal")
def test_the_command_prints_its_address_serves_and_stops_quietly(tmp_path):
    (tmp_path / "my plan.lap").write_text(PLAN)
    command = [
        sys.executable,
        "-m",
        "fireteam",
        "studio",
        tmp_path / "my plan.lap",
        "--port",
        "0",
        "--no-browser",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            found = re.fullmatch(
                r"(http://127\.0\.0\.1:\d+/)#/edit\?file=my\+plan\.lap\n", process.stdout.readline()
            )
            opened = httpx.get(found[1] + "api/edit/open?file=my+plan.lap", trust_env=False, timeout=60)
            assert opened.json()["text"] == PLAN
        finally:
            process.send_signal(signal.SIGTERM)
        assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 0


@pytest.mark.skipif(os.name == "nt", reason="sends a signal")
def test_after_ctrl_c_the_server_is_waited_for_before_its_socket_is_closed(tmp_path):
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with serving(tmp_path, 0) as served:
            threading.Timer(0.2, signal.pthread_kill, (threading.get_ident(), signal.SIGINT)).start()
            with pytest.raises(KeyboardInterrupt):
                served.wait()
            assert served.thread.is_alive()  # or joining it would return at once
    finally:
        signal.signal(signal.SIGINT, usual)
    assert served.thread not in threading.enumerate()
