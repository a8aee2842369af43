"""A stranger's laptop, as far as it can be had here: the starters, and a Japanese console that blocks."""

import os
import re
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from random import Random
from types import SimpleNamespace

import httpx2
import pytest

import run
from tests.serving import ROOT, TEFUDA, ApiRoom

pytestmark = pytest.mark.skipif(os.name == "nt", reason="it needs a shell and Unix's pipes")


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def test_start_bat_is_as_a_japanese_cmd_needs_it():
    data = (ROOT / "start.bat").read_bytes()
    text = data.decode("cp932")
    assert data.count(b"\n") == data.count(b"\r\n") > 0
    assert set(re.findall(r"goto (\w+)", text)) == set(re.findall(r"^:(\w+)", text, re.MULTILINE))
    assert "Python 3.11 or newer" in text and "Python 3.11 以降" in text and "serve --open" in text
    for part in re.split(r"^:\w+", text, flags=re.MULTILINE):
        assert part.partition("chcp 932")[0].isascii()


def test_start_command_passes_over_an_old_python_or_says_how_to_get_one(tmp_path):
    folder, path = tmp_path / "手札 (表)", tmp_path / "bin"
    folder.mkdir()
    path.mkdir()
    starter = shutil.copy(ROOT / "start.command", folder)
    (path / "dirname").symlink_to(shutil.which("dirname"))
    script(path / "python3", "exit 1")

    def double_click():
        return subprocess.run([starter], env={"PATH": str(path)}, capture_output=True, encoding="utf-8")

    said = double_click()
    assert (
        said.returncode == 1 and "Python 3.11 or newer" in said.stdout and "Python 3.11 以降" in said.stdout
    )
    script(path / "python3.12", 'echo "$PWD" "$@"')
    assert double_click().stdout == f"{folder} run.py serve --open\n"


def test_the_environment_finds_a_clone_in_a_japanese_folder_whatever_the_code_page(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "ROOT", tmp_path / "手札")
    monkeypatch.setattr(run, "VENV", run.ROOT / ".venv")
    packages = run.VENV / "Lib" / "site-packages"
    packages.mkdir(parents=True)
    (pointer := packages / "_editable_impl_tefuda.pth").write_text(str(run.ROOT), "utf-8")
    run.point_at_the_clone()
    assert (packages / pointer.read_text("ascii")).samefile(run.ROOT)


def test_it_opens_the_hosts_page_and_plays_on_while_a_cp932_console_takes_no_output(tmp_path):
    folder, opened = tmp_path / "山田 表" / "データ🂡", tmp_path / "opened"
    browser = script(tmp_path / "browser", f'printf %s "$1" > {opened}.new; mv {opened}.new {opened}')
    console, output = os.pipe()
    os.set_blocking(output, False)
    with suppress(BlockingIOError):
        while True:
            os.write(output, b" ")
    os.set_blocking(output, True)
    call = [*TEFUDA, "serve", "--open", "--host", "127.0.0.1", "--port", "0", "--data", folder]
    environment = os.environ | {"PYTHONIOENCODING": "cp932", "BROWSER": str(browser)}
    process = subprocess.Popen(call, stdout=output, stderr=output, cwd=ROOT, env=environment)
    os.close(output)
    try:
        for _ in range(1_200):
            if opened.exists():
                break
            time.sleep(0.05)
        link = httpx2.URL(opened.read_text())
        with httpx2.Client(base_url=f"http://127.0.0.1:{link.port}", timeout=60, trust_env=False) as http:
            assert "Download a backup" in http.get(link, follow_redirects=True).text
            with socket.create_connection(("127.0.0.1", link.port), 60) as line:
                line.sendall(b"not a request, and so a line in the log\r\n\r\n")
                assert b"400" in line.recv(100)
            made = http.post("/api/rooms", json={"game": "negica", "seats": [{}, {}]}).json()
            room = ApiRoom(SimpleNamespace(http=http), made)
            assert room.play(Random(1), lambda view: view["step"] > 5)["step"] > 5
        with os.fdopen(console, "rb") as lines:
            shown = lines.readline()
            while not (b"Ctrl+C" in shown and b"Invalid HTTP request" in shown):
                shown += lines.readline() or pytest.fail(shown.decode("cp932").strip())
            process.send_signal(signal.SIGINT)
            shown += lines.read()
        assert "山田 表/データ?" in shown.decode("cp932") and b"Traceback" not in shown
    finally:
        process.kill()
        process.wait()
