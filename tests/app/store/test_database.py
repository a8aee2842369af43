"""The data folder and its migrations."""

import importlib
import pkgutil
import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlmodel import SQLModel, create_engine

from app import store
from app.resources import MIGRATIONS
from app.store import rooms
from app.store.database import FILE, Database, migrate, upgrade
from app.words import Unavailable
from tests.serving import Server


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


def with_migration(tmp_path, body):
    folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    [(head,)] = query(tmp_path / "data" / FILE, "select * from alembic_version")
    header = f"import sqlalchemy as sa\nfrom alembic import op\nrevision, down_revision = 'next', '{head}'\n"
    (folder / "versions" / "next.py").write_text(f"{header}def upgrade():\n    {body}\n")
    return folder


@pytest.fixture
def stored(tmp_path):
    with Server(tmp_path / "data") as server:
        server.deal()
    return tmp_path / "data" / FILE


def test_the_migrations_and_the_models_make_the_same_tables(tmp_path, stored):
    for module in pkgutil.iter_modules(store.__path__):
        importlib.import_module(f"app.store.{module.name}")
    with create_engine(f"sqlite:///{tmp_path / FILE}").begin() as connection:
        upgrade(connection)
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
    assert query(stored, "pragma journal_mode") == [("wal",)]


def test_the_host_key_outlasts_a_restart(tmp_path):
    keys = set()
    for _ in range(2):
        with closing(Database(tmp_path)) as database:
            keys.add(database.write_now(rooms.host_key))
    assert len(keys) == 1


def test_rebuilding_a_table_keeps_its_children_and_a_copy_of_the_old_file(tmp_path, stored):
    rebuild = (
        "with op.batch_alter_table('room', recreate='always') as t: t.add_column(sa.Column('x', sa.String))"
    )
    migrate(stored, with_migration(tmp_path, rebuild))
    [copy] = stored.parent.glob("before-upgrade-*.sqlite3")
    assert query(stored, "select count(*) from seat") == query(copy, "select count(*) from seat") == [(2,)]
    assert query(stored, "select x from room") == [(None,)]


def test_a_migration_that_would_orphan_rows_is_rolled_back_whole(tmp_path, stored):
    harmful = "op.add_column('seat', sa.Column('x', sa.String)); op.execute('delete from room')"
    before = query(stored, "select sql from sqlite_master")
    with pytest.raises(Unavailable, match="would lose data"):
        migrate(stored, with_migration(tmp_path, harmful))
    assert query(stored, "select sql from sqlite_master") == before
    assert query(stored, "select count(*) from room") == [(1,)]
