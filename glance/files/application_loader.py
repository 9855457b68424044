"""Loads Glance's WSGI application. As a program, it exits with status 0 if the application loads."""
import os
from pathlib import Path
from typing import Any

import glance_store
from glance.api.middleware import context
from glance.common import wsgi_app
from glance_store.capabilities import BitMasks
from oslo_config import cfg
from sqlalchemy import event
from sqlalchemy.engine import Engine

DATABASE_PASSWORD_PATH = Path("/var/lib/secrets/database")


def read_database_password() -> str:
    return DATABASE_PASSWORD_PATH.read_bytes().decode("latin-1")  # PyMySQL encodes it as Latin-1.


def install_password_hook() -> None:
    """Makes each new database connection use the Secret's current password.

    A worker that finishes an upload after a reload still has the previous configuration.
    A connection URL with another password, which the user configured, is not changed.
    """
    secret_passwords = {read_database_password()}

    def set_password(_dialect: Any, _record: Any, _arguments: Any, parameters: dict[str, Any]) -> None:
        for key in ("password", "passwd"):
            if parameters.get(key) in secret_passwords:
                password = read_database_password()
                secret_passwords.add(password)
                parameters[key] = password

    event.listen(Engine, "do_connect", set_password)


def grant_roles_without_authentication() -> None:
    """Gives requests the roles that the default policies require from Glance 26.

    Only the pipelines without Keystone contain this middleware.
    """
    create_context = context.UnauthenticatedContextMiddleware.process_request

    def process_request(middleware: Any, request: Any) -> None:
        create_context(middleware, request)
        request.context.roles = ["admin", "member", "reader"]

    context.UnauthenticatedContextMiddleware.process_request = process_request


def require_writable_backends() -> None:
    """glance_store makes a backend read-only for the life of the process if its initialization fails."""
    for name in list(cfg.CONF.enabled_backends):  # A lookup adds the reserved stores to it.
        if not glance_store.get_store_from_store_identifier(name).is_capable(BitMasks.WRITE_ACCESS):
            raise RuntimeError(f"backend {name} is unreachable or not writable")


def load_application() -> Any:
    if DATABASE_PASSWORD_PATH.exists():  # A pod with the previous release's template does not mount it.
        install_password_hook()
    grant_roles_without_authentication()
    application = wsgi_app.init_app()
    require_writable_backends()
    return application


if __name__ == "__main__":
    load_application()
    os._exit(0)  # Does not wait for Glance's threads.
