"""Creates or migrates the schema, and loads the metadata definitions. The arguments go to glance-manage.

MySQL commits each DDL statement separately, and Alembic records a migration only
after its last statement. The next run therefore repeats an interrupted migration,
and this program skips the statements that have already taken effect.
"""
import os
import sys
from pathlib import Path
from typing import Any

from glance.cmd import manage
from glance.db.sqlalchemy import api as database_api
from oslo_config import cfg
from sqlalchemy import event, inspect, text
from sqlalchemy.engine import Engine

# The table, column or index exists (1050, 1060, 1061), or was already dropped (1051, 1091).
ALREADY_APPLIED_ERROR_CODES = (1050, 1051, 1060, 1061, 1091)


def execute_idempotently(cursor: Any, statement: str, parameters: Any, _context: Any) -> bool:
    """Handles SQLAlchemy's do_execute event. Returns False for a statement that is not DDL."""
    if not statement.lstrip().upper().startswith(("CREATE ", "ALTER ", "DROP ")):
        return False
    try:
        cursor.execute(statement, parameters)
    except Exception as error:
        if not error.args or error.args[0] not in ALREADY_APPLIED_ERROR_CODES:
            raise
        print(f"Skipping a statement that an interrupted run applied: {error}", flush=True)
    return True


def reject_unversioned_data() -> None:
    """Exits if there are images but no schema revision, because a replay of every migration drops columns."""
    with database_api.get_engine().connect() as connection:
        table_names = inspect(connection).get_table_names()

        def has_rows(table_name: str) -> bool:
            return table_name in table_names and connection.execute(text(f"SELECT 1 FROM {table_name} LIMIT 1")).first() is not None

        if has_rows("images") and not has_rows("alembic_version"):
            sys.exit("The table images has rows, but alembic_version records no schema revision. Nothing was changed. "
                     "Restore alembic_version, or set the revision with glance-manage db version_control.")


def report_unreadable_metadefs() -> None:
    directory = Path(cfg.CONF.metadata_source_path)
    paths = sorted(directory.glob("*.json")) if os.access(directory, os.R_OK | os.X_OK) else [directory]
    for path in paths:
        if not os.access(path, os.R_OK):
            print(f"Skipping the metadata definitions in {path}, which UID {os.getuid()} cannot read.", flush=True)


def main() -> None:
    sync_schema = manage.DbCommands.sync

    def sync_database(commands: Any, version: Any = None) -> None:
        reject_unversioned_data()
        try:
            sync_schema(commands, version)
        except SystemExit as exit_request:  # Glance exits with no status if the schema is current.
            if exit_request.code:
                raise
        report_unreadable_metadefs()
        # merge completes a namespace that an interrupted run loaded in part, and keeps existing values.
        commands.load_metadefs(merge=True)

    event.listen(Engine, "do_execute", execute_idempotently)
    manage.DbCommands.sync = sync_database  # manage.main parses the configuration, and then calls this.
    sys.argv += ["db", "sync"]
    manage.main()


if __name__ == "__main__":
    main()
