"""`--data`, for the commands that use the data folder."""

from pathlib import Path
from typing import Annotated

import platformdirs
import typer

DEFAULT_FOLDER = platformdirs.user_data_path("tefuda", appauthor=False)

DataFolder = Annotated[Path, typer.Option(envvar="TEFUDA_DATA", help="The folder for the database.")]
