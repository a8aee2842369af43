"""Runs Tefuda from a clone, with nothing installed but Python.

    python3 run.py [flags of `tefuda serve`]    serve
    python3 run.py sim negica --games 200       any other `tefuda` command
    python3 run.py test [flags of pytest]       run every check

The first run makes `.venv` and installs the pinned dependencies. Later runs need no internet.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
# The headless shell is Chromium without its window, and opens a page with a quarter of the work.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def must(what: str, *command: str) -> None:
    """Progress goes to standard error, which keeps `--json` output clean."""
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(f"Could not {what}. The lines above say why.")


def point_at_the_clone() -> None:
    """By a relative path: pip writes it in UTF-8, and on Japanese Windows Python 3.11 reads it as cp932."""
    for pointer in VENV.glob("**/site-packages/*tefuda*.pth"):
        pointer.write_text(os.path.relpath(ROOT, pointer.parent.resolve()), encoding="utf-8")


def install(extra: str) -> None:
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(pins + os.fsencode(ROOT)).hexdigest()
    stamps = {each: VENV / f"installed{each}" for each in ("", extra)}
    if Path(PYTHON).exists() and stamps[extra].exists() and stamps[extra].read_text() == wanted:
        return
    print("Installing Tefuda's dependencies into .venv. This happens once.", file=sys.stderr, flush=True)
    must("make an environment", sys.executable, "-m", "venv", str(VENV))
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    must("install the dependencies", *pip, "--constraint", "constraints.txt", "--editable", f".{extra}")
    point_at_the_clone()
    for stamp in stamps.values():
        stamp.write_text(wanted)


def get_browser() -> None:
    if os.environ.get("TEFUDA_BROWSER") or any(map(shutil.which, BROWSERS)):
        return
    release = Path("/etc/os-release")
    is_debian = release.exists() and "ID=debian" in release.read_text().split()
    if is_debian and os.geteuid() == 0:
        must("list Debian's packages", "apt-get", "update", "-qq")
        must("install Chromium", "apt-get", "install", "-qq", "-y", BROWSERS[0], "fonts-noto-cjk")
    else:
        must("get a browser", PYTHON, "-m", "playwright", "install", "chromium")


def test(flags: "list[str]") -> int:
    install("[dev,cluster]")
    get_browser()
    # The tests start hundreds of processes, which would each compile the source if bytecode is not written.
    must("compile the source", PYTHON, "-m", "compileall", "-q", "app", "rules", "migrations")
    linters = [
        (PYTHON, "-m", "ruff", "check", "."),
        (PYTHON, "-m", "ruff", "format", "--check", "."),
        (PYTHON, "-m", "mypy"),
        (str(Path(PYTHON).with_name("lint-imports")),),
    ]
    workers = min((os.cpu_count() or 1) + 1, 4)  # one more than the cores, since many tests wait on a server
    pytest = (PYTHON, "-m", "pytest", f"--numprocesses={workers}", "--dist=worksteal", *flags)
    with tempfile.TemporaryFile() as said, ThreadPoolExecutor(1) as beside_the_tests:
        statuses = beside_the_tests.map(partial(subprocess.call, cwd=ROOT, stdout=said, stderr=said), linters)
        failed = [pytest] if subprocess.call(pytest, cwd=ROOT) else []
        failed += [linter for linter in linters if next(statuses)]
        said.seek(0)
        sys.stdout.buffer.write(said.read())
        sys.stdout.flush()
    for check in failed:
        print("Failed:", *check, file=sys.stderr)
    return 1 if failed else 0


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Tefuda needs Python 3.11 or newer, from https://www.python.org/downloads/")
    if arguments[:1] == ["test"]:
        return test(arguments[1:])
    if arguments in (["-h"], ["--help"]):
        print(__doc__, flush=True)
    install("")
    rest = arguments
    while rest and rest[0].partition("=")[0] == "--rules":  # it may stand before any command
        rest = rest[1 if "=" in rest[0] else 2 :]
    if not rest or rest[0].startswith("-"):
        arguments = ["serve", *arguments]
    script = f'"{sys.argv[0]}"' if " " in sys.argv[0] else sys.argv[0]
    os.environ["_TEFUDA_CALLED_AS"] = f"{'py' if os.name == 'nt' else 'python3'} {script}"
    command = [PYTHON, "-P", "-m", "app.cli", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that signals reach the server itself
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
