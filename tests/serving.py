"""A real `tefuda serve` on loopback, and a client of its API."""

import os
import re
import ssl
import subprocess
import sys
import time
from pathlib import Path

import httpx2

from tests.forking import ROOT, TEFUDA, can_fork, fork_tefuda

HOST_KEY = "test-host-key"
# Loading the usual certificates is slow, and none is needed.
_NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def client(url, **options):
    """An HTTP client. It gives up an idle connection well before the server closes that."""
    limits = httpx2.Limits(keepalive_expiry=2)
    return httpx2.Client(base_url=url, timeout=60, trust_env=False, verify=_NO_TLS, limits=limits, **options)


def tefuda_with(*settings):
    """The command with lower limits, such as "app.web.middleware.quotas.ROOMS_A_DAY = 3"."""
    imports = [f"import {each.partition(' =')[0].rpartition('.')[0]}; {each}" for each in settings]
    return sys.executable, "-c", "; ".join([*imports, "import app.cli.main; app.cli.main.main()"])


class Server:
    forks = False  # a fork starts far sooner, but a bench that times a server needs one that starts cold

    def __init__(self, data, *flags, command=TEFUDA, cwd=ROOT):
        self.data, self.port = Path(data), 0
        self._call, self._cwd = [*command, "serve", "--host", "127.0.0.1", "--data", data, *flags], cwd
        self.output_file = self.data.with_name(self.data.name + ".out")
        self.start()

    def _launch(self, call):
        environment = {**os.environ, "TEFUDA_HOST_KEY": HOST_KEY, "PYTHONUTF8": "1"}
        if self.forks and can_fork(call, self._cwd, environment):
            return fork_tefuda(call, environment, self.output_file, self.output_file)
        with self.output_file.open("a") as output:
            return subprocess.Popen(call, stdout=output, stderr=output, cwd=self._cwd, env=environment)

    def start(self):
        """Started again, it takes the port that it had."""
        if self.port:
            self._check_output()
        self.output_file.write_text("")
        self.process = self._launch([*self._call, "--port", str(self.port)])
        for _ in range(1200):
            assert self.process.poll() is None, self.output
            if found := re.search(r"http://127\.0\.0\.1:(\d+)/host", self.output):
                self.port = int(found[1])
                self.url = f"http://127.0.0.1:{self.port}"
                self.http = client(self.url)
                assert self.http.get("/healthz").status_code == 200
                return
            time.sleep(0.05)
        self.kill()
        raise AssertionError(f"the server did not start: {self.output}")

    @property
    def output(self):
        return self.output_file.read_text(encoding="utf-8", errors="replace")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.http.close()
        self._check_output()

    def _check_output(self):
        assert "Traceback" not in self.output, self.output

    def deal(self, game="negica", seats=2, seed=1, **fields):
        """A room made through the API. `seats` is a count, or the seats themselves."""
        seats = [{"name": f"Player {seat}"} for seat in range(seats)] if isinstance(seats, int) else seats
        body = {"game": game, "seats": seats, "seed": seed, **fields}
        response = self.http.post("/api/rooms", json=body, headers={"X-Host-Key": HOST_KEY})
        assert response.status_code == 201, response.text
        return ApiRoom(self, response.json())


class ForkedServer(Server):
    forks = True


class ApiRoom:
    def __init__(self, server, made):
        self.server, self.code = server, made["code"]
        self.tokens = [seat["token"] for seat in made["seats"]]

    def request(self, method, path, seat=None, **fields):
        headers = {} if seat is None else {"Authorization": f"Bearer {self.tokens[seat]}"}
        return self.server.http.request(method, f"/api/rooms/{self.code}/{path}", headers=headers, **fields)

    def view(self, seat=None):
        response = self.request("GET", "view", seat)
        assert response.status_code == 200, response.text
        return response.json()

    def asked(self):
        """The view of the seat that is asked, or a spectator's once the match has ended."""
        view = self.view()
        return self.view(view["question"]["seat"]) if view["question"] else view

    def choose(self, view, option):
        return self.request("POST", "choices", view["seat"], json={"step": view["step"], "option": option})

    def act(self, seat, request, action, /, **fields):
        return self.request("POST", "actions", seat, json={"request": request, "action": action, **fields})

    def answer(self, view, option):
        """Choose an option, and return what `asked` then would, with as few requests as can be."""
        response = self.choose(view, option)
        assert response.status_code == 200, response.text
        after = response.json()
        seat = after["question"] and after["question"]["seat"]
        return after if seat == view["seat"] else self.view(seat)

    def play(self, rng, until=lambda view: False, limit=5000):
        """Answer at random until the match ends or the asked seat's view is as wanted. Return that view."""
        view = self.asked()
        for _ in range(limit):
            if view["result"] or until(view):
                return view
            view = self.answer(view, rng.choice(view["question"]["options"])["id"])
        raise AssertionError(f"no end after {limit} answers")

    def link(self, seat=None):
        return f"{self.server.url}/r/{self.code}" + ("" if seat is None else f"?seat={self.tokens[seat]}")
