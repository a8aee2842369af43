"""A match's configuration in a form that can be sent to another process."""

from msgspec import Struct

from rules.catalog import find_game, read_set
from rules.kernel.cards.table_setup import SetContents, TableSetup
from rules.kernel.match.config import MatchConfig
from rules.kernel.table.config import Setup


class PortableConfig(Struct, frozen=True):
    """A match's configuration as plain data."""

    game: str
    cards: list[dict[str, str]]
    setup: Setup
    table_setup: TableSetup | None = None


def portable_config(config: MatchConfig) -> PortableConfig:
    """Return a match's configuration in the form that is sent to a worker."""
    rows = [dict(row) for row in config.cards.rows]
    return PortableConfig(config.ruleset.id, rows, config.setup, config.ruleset.table_setup)


def config_of(portable: PortableConfig) -> MatchConfig:
    """Read a configuration again."""
    cards = read_set(portable.game, SetContents(portable.cards, portable.table_setup))
    return MatchConfig(find_game(portable.game), cards, portable.setup)
