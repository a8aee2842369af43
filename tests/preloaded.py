"""What tests/forking.py loads once, so that no forked process has to."""

import gc
import os

import app.cli.main
import app.web.server  # noqa: F401
from app.resources import TEMPLATES
from app.web.rendering.game_assets import template_names
from app.web.rendering.pages import environment
from rules.catalog import BUNDLED, FOLDERS_VARIABLE, find_game

os.environ.pop(FOLDERS_VARIABLE, None)  # the games of whichever test forks first
for game in BUNDLED:
    find_game(game).starter_set  # noqa: B018
shared = [file.relative_to(TEMPLATES).as_posix() for file in TEMPLATES.rglob("*.html")]
for name in [*shared, *template_names("negica")]:
    environment("en").get_template(name)
gc.freeze()
