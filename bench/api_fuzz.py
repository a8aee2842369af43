"""Runs schemathesis on a server of its own, as a spectator, a seat and the host. It needs the `bench` extra.

python -m bench.api_fuzz [EXAMPLES]
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from rules.catalog import game_ids
from rules.kernel.flow.tools import TOOLS
from tests.serving import HOST_KEY, Server, tefuda_with

_CHECKS = "not_a_server_error,response_schema_conformance,content_type_conformance"
# Left alone it would only ever name rooms and games that do not exist, and steps long past.
_CONFIG = """
[dictionaries]
games.values = {games}
actions.values = {actions}
[parameters]
"path.code" = "{code}"
"body.game" = {{ dictionary = "games", probability = 0.9 }}
"body.action" = {{ dictionary = "actions", probability = 0.9 }}
"""


def run(examples: int) -> int:
    command, failed = tefuda_with("app.web.middleware.throttle.GUESSES_A_MINUTE = 10**9"), 0
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data"), command=command) as server:
        room = server.deal()
        actions = [*(each for each in TOOLS if each != "win"), "undo", "agree", "decline"]
        Path(folder, "schemathesis.toml").write_text(
            _CONFIG.format(code=room.code, games=game_ids(), actions=actions)
        )
        schema = server.http.get("/openapi.json").json()
        for route in (each for path in schema["paths"].values() for each in path.values()):
            # A random token or key would get every request refused at the door.
            route["parameters"] = [each for each in route.get("parameters", ()) if each["in"] != "header"]
        Path(folder, "openapi.json").write_text(json.dumps(schema))
        seat = f"Authorization: Bearer {room.tokens[room.asked()['seat']]}"
        for header in ("Accept-Language: ja", seat, f"X-Host-Key: {HOST_KEY}"):
            call = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()", "run"]
            call += [
                "openapi.json",
                "--url",
                server.url,
                "--header",
                header,
                "--checks",
                _CHECKS,
                "--seed",
                "1",
            ]
            call += ["--max-examples", str(examples), "--request-timeout", "30", "--max-redirects", "0"]
            phases = "coverage,fuzzing" if header == seat else "fuzzing"
            failed |= subprocess.call([*call, "--phases", phases], cwd=folder)
    return failed


if __name__ == "__main__":
    sys.exit(run(int([*sys.argv, 100][1])))
