"""Runs a script on the last release's code, so that a benchmark can measure the two side by side."""

import json
import os
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).parent.parent
RELEASE = "dcb85a2"


@contextmanager
def checkout(commit: str = RELEASE) -> Iterator[Path]:
    """Yield a folder that holds the last release, or another commit. It needs a clone with its history."""
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True).stdout
    with TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        yield Path(folder)


def run_in(folder: Path, script: str, *arguments: object) -> Any:
    """Run Python source on the Tefuda in a folder, and return the JSON value that it prints."""
    command = [sys.executable, "-c", script, *map(str, arguments)]
    environment = {**os.environ, "PYTHONPATH": str(folder)}
    return json.loads(subprocess.check_output(command, cwd=folder, env=environment))
