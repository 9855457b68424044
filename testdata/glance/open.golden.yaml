---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/instance: glance
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance
  name: glance
  namespace: demo
---
apiVersion: v1
data:
  application_loader.py: |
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
  base.conf: |
    # Later text wins: this, the generated settings, the passwords, the spec's
    # config, and last the config Secrets.
    [DEFAULT]
    image_cache_stall_time = 86400
    log_rotation_type = size
    max_logfile_size_mb = 20
    max_logfile_count = 1

    [database]
    # Wait for the database, however long it is away.
    max_retries = -1
    db_max_retries = -1
    retry_interval = 3

    [os_glance_staging_store]
    filesystem_store_datadir = /var/lib/glance/os_glance_staging_store

    [os_glance_tasks_store]
    filesystem_store_datadir = /var/lib/glance/os_glance_tasks_store

    [oslo_concurrency]
    lock_path = /tmp

    [oslo_middleware]
    enable_proxy_headers_parsing = true

    [oslo_messaging_notifications]
    driver = noop
  configure.py: |
    """The init container: puts Glance's configuration together, in memory.

    Usage: configure.py api|job. For the API it also writes the web server's
    configuration, and waits for the database schema. supervisor.py runs
    configure.py reload DIRECTORY, which writes only the files that depend on Secrets.
    """
    import json
    import os
    import re
    import shutil
    import subprocess
    import sys
    import time
    from pathlib import Path
    from urllib.parse import quote

    HERE = Path(__file__).parent
    SECRETS = Path("/var/lib/secrets")
    TLS = Path("/etc/glance-tls")
    OUT = Path(sys.argv[2] if sys.argv[1] == "reload" else "/var/lib/pod-config-data")
    THREADS_PER_WORKER = 32
    LAYOUTS = json.loads((HERE / "layouts.json").read_text())


    def existing(paths):
        return [Path(path) for path in paths if os.path.exists(path)]


    def setting(section, option, value):
        return f'[{section}]\n{option} = "{str(value).replace("$", "$$")}"\n'


    def database_setting():
        # PyMySQL encodes a password as Latin-1, so this hands it the Secret's bytes.
        password = quote((SECRETS / "database").read_bytes().decode("latin-1"), safe="")
        return setting("database", "connection", os.environ["DATABASE_URL"].replace("@", f":{password}@", 1))


    def secret_settings():
        for line in (HERE / "secrets").read_text().splitlines():
            section, option = line.split()
            value = (SECRETS / f"{section}.{option}").read_bytes().decode()
            if "\n" in value or "\r" in value or "\\$" in value:
                sys.exit(f"The Secret's value for [{section}] {option} holds a line break, or a backslash "
                         "before a dollar sign. Glance's configuration cannot express those.")
            yield setting(section, option, value)


    def users_settings():
        yield (HERE / "custom.conf").read_text(encoding="utf-8")
        folders = Path("/var/lib/config-data").glob("secret-*")
        for folder in sorted(folders, key=lambda path: int(path.name.split("-")[1])):
            for path in sorted(folder.iterdir()):
                if path.is_file():
                    text = path.read_text(encoding="utf-8-sig")
                    if re.search(r"^enabled_backends\s*[=:]", text, re.MULTILINE):
                        print(f"configSecrets: no plan protects enabled_backends in {path}; declare each backend in the field backends.", flush=True)
                    yield "[DEFAULT]\n" + text


    def api_settings():
        for paste in existing(LAYOUTS["paste"])[:1]:  # Without one, the user's config has to name it.
            # Some releases read a file of this name here as configuration, so it must exist.
            shutil.copyfile(paste, OUT / "glance-api-paste.ini")
            yield setting("paste_deploy", "config_file", paste)
        yield from secret_settings()


    def write_glance_config(role):
        parts = [(HERE / name).read_text(encoding="utf-8") for name in ("base.conf", "generated.conf")]
        parts += [setting("DEFAULT", "metadata_source_path", path) for path in existing(LAYOUTS["metadefs"])[:1]]
        parts += [database_setting(), *(api_settings() if role != "job" else []), *users_settings()]
        (OUT / "glance-api.conf").write_text("\n".join(parts), encoding="utf-8")


    def write_swift_account():
        for account in existing([HERE / "swift.conf"]):
            key = (SECRETS / "keystone_authtoken.password").read_bytes().decode().replace("%", "%%")
            (OUT / account.name).write_text(account.read_text(encoding="utf-8") + f'key = "{key}"\n', encoding="utf-8")


    def write_trust():
        """The system's CAs, the user's, and the one behind the other replicas."""
        bundles = existing(LAYOUTS["systemCAs"])[:1] + existing(TLS / name / "ca.crt" for name in ("bundle", "internal", "public"))
        (OUT / "ca.pem").write_bytes(b"\n".join(path.read_bytes() for path in bundles))


    def mask_unreadable_schema():
        """Glance fails on an unreadable schema-image.json, and searches its configuration directory first."""
        path = Path("/etc/glance/schema-image.json")
        if os.path.exists(path) and not os.access(path, os.R_OK):
            print(f"Skipping the optional image properties in {path}, which UID {os.getuid()} cannot read.", flush=True)
            (OUT / path.name).write_text("{}")


    def copy_files():
        """The ConfigMap changes before a rollout replaces this pod, so the pod runs from a copy."""
        (OUT / "files").mkdir(exist_ok=True)
        for path in HERE.iterdir():
            if path.is_file():
                shutil.copyfile(path, OUT / "files" / path.name)


    def write_server_config():
        servers = [server for server in LAYOUTS["servers"] if os.path.exists(server["program"])]
        if not servers:
            sys.exit("This image has none of " + ", ".join(server["program"] for server in LAYOUTS["servers"]))
        server = servers[0]
        missing_modules = [file for file in server["modules"].values() if not os.path.exists(f"{server['moduleDir']}/{file}")]
        if missing_modules:
            sys.exit(f"This image lacks Apache modules in {server['moduleDir']}: {', '.join(missing_modules)}")
        lines = [f"LoadModule {name}_module {server['moduleDir']}/{file}" for name, file in server["modules"].items()]
        lines += [f"User #{os.getuid()}", f"Group #{os.getgid()}"]
        lines += [f"Define ENDPOINT_{endpoint}" for endpoint in os.environ["TLS_ENDPOINTS"].split()]
        lines += ["Define TLS"] if os.environ["TLS_ENDPOINTS"] else []
        text = (HERE / "httpd.conf").read_text()
        for name, value in {
            "WORKERS": os.environ["WORKERS"],
            "THREADS_PER_WORKER": str(THREADS_PER_WORKER),
            "THREAD_COUNT": str(int(os.environ["WORKERS"]) * THREADS_PER_WORKER),
            "PROCESS_LIMIT": str(int(os.environ["WORKERS"]) * 8),
            "INTERNAL_NAMES": os.environ["INTERNAL_NAMES"],
            "PYTHON_HOME": f"WSGIPythonHome {sys.prefix}" if sys.prefix != sys.base_prefix else "",
        }.items():
            text = text.replace("${" + name + "}", value)
        (OUT / "httpd.conf").write_text("\n".join(lines) + "\n" + text)
        (OUT / "httpd").unlink(missing_ok=True)
        (OUT / "httpd").symlink_to(server["program"])


    def await_schema():
        """The health check does not look at the database, so it would pass without."""
        check = ["glance-manage", "--config-file", str(OUT / "glance-api.conf"), "db", "check"]
        print("Waiting for the database and its schema, which the db-sync Job makes.", flush=True)
        while subprocess.run(check, check=False).returncode != 0:
            time.sleep(5)


    def main(role):
        os.umask(0o077)
        if role != "reload":
            copy_files()
        write_glance_config(role)
        if role != "job":
            write_swift_account()
            write_trust()
            mask_unreadable_schema()
        if role == "api":
            write_server_config()
            await_schema()


    main(sys.argv[1])
  custom.conf: |
    [DEFAULT]
  generated.conf: |2

    [DEFAULT]
    enabled_backends = default_backend:file

    [paste_deploy]

    [glance_store]
    default_backend = default_backend

    [default_backend]
    filesystem_store_datadir = /var/lib/glance/images
  heartbeat.py: |
    """Runs Glance's health check in a dedicated thread, so that it does not queue behind transfers."""
    import logging
    import os
    import time
    from pathlib import Path
    from typing import Any

    import webob

    HEARTBEAT_PATH = Path("/var/lib/pod-config-data/heartbeat")
    INTERVAL_SECONDS = 2


    def write_heartbeats(application: Any) -> None:
        """Writes the node's uptime to HEARTBEAT_PATH after each successful check. check-heartbeat.sh reads it."""
        temporary_path = HEARTBEAT_PATH.with_suffix(f".{os.getpid()}")
        while True:
            try:
                if webob.Request.blank("/healthcheck", remote_addr="127.0.0.1").get_response(application).status_int == 200:
                    temporary_path.write_text(Path("/proc/uptime").read_text())
                    temporary_path.replace(HEARTBEAT_PATH)
            except Exception:
                logging.getLogger(__name__).exception("The health check failed")
            time.sleep(INTERVAL_SECONDS)
  httpd.conf: |
    # configure.py puts the image's modules and the Define lines before this.
    ServerRoot /var/lib/pod-config-data
    DefaultRuntimeDir /var/lib/pod-config-data
    PidFile /var/lib/pod-config-data/httpd.pid
    ServerName localhost
    ServerTokens Prod
    ServerSignature Off
    TraceEnable Off
    Listen 9292
    Timeout 300
    LimitRequestBody 0
    ErrorLog /dev/stderr
    LogLevel warn ssl:error
    CustomLog /dev/stdout "%h %t \"%r\" %>s %b" "expr=%{REQUEST_URI} != '/healthcheck'"

    StartServers ${WORKERS}
    ThreadsPerChild ${THREADS_PER_WORKER}
    # The slots above WORKERS are for the workers that finish their requests after a reload.
    ServerLimit ${PROCESS_LIMIT}
    MaxRequestWorkers ${THREAD_COUNT}
    MinSpareThreads ${THREAD_COUNT}
    MaxSpareThreads 100000

    # Glance runs in Apache's workers, because a graceful restart kills mod_wsgi's daemon processes.
    ${PYTHON_HOME}
    WSGIPythonPath /var/lib/pod-config-data/files
    WSGIApplicationGroup %{GLOBAL}
    WSGIImportScript /var/lib/pod-config-data/files/wsgi.py process-group=%{GLOBAL} application-group=%{GLOBAL}
    WSGIScriptAlias / /var/lib/pod-config-data/files/wsgi.py
    WSGIScriptReloading Off
    WSGIPassAuthorization On
    WSGIChunkedRequest On
    <Location />
      Require all granted
    </Location>

    <IfDefine TLS>
      SSLProtocol -all +TLSv1.2 +TLSv1.3
      # The first host answers for every name that the second does not claim.
      <IfDefine ENDPOINT_public>
        <VirtualHost *:9292>
          ServerName public
          SSLEngine On
          SSLCertificateFile /etc/glance-tls/public/tls.crt
          SSLCertificateKeyFile /etc/glance-tls/public/tls.key
        </VirtualHost>
      </IfDefine>
      <IfDefine ENDPOINT_internal>
        <VirtualHost *:9292>
          ServerName internal
          ServerAlias ${INTERNAL_NAMES}
          SSLEngine On
          SSLCertificateFile /etc/glance-tls/internal/tls.crt
          SSLCertificateKeyFile /etc/glance-tls/internal/tls.key
        </VirtualHost>
      </IfDefine>
    </IfDefine>
  layouts.json: |
    {
      "servers": [
        {
          "name": "RPM",
          "program": "/usr/sbin/httpd",
          "moduleDir": "/usr/lib64/httpd/modules",
          "modules": {
            "mpm_event": "mod_mpm_event.so", "unixd": "mod_unixd.so", "log_config": "mod_log_config.so",
            "authz_core": "mod_authz_core.so", "ssl": "mod_ssl.so", "wsgi": "mod_wsgi_python3.so"
          }
        },
        {
          "name": "Debian",
          "program": "/usr/sbin/apache2",
          "moduleDir": "/usr/lib/apache2/modules",
          "modules": {
            "mpm_event": "mod_mpm_event.so", "authz_core": "mod_authz_core.so", "ssl": "mod_ssl.so", "wsgi": "mod_wsgi.so"
          }
        }
      ],
      "paste": [
        "/etc/glance/glance-api-paste.ini",
        "/usr/share/glance/glance-api-dist-paste.ini",
        "/usr/local/etc/glance/glance-api-paste.ini",
        "/var/lib/kolla/venv/etc/glance/glance-api-paste.ini"
      ],
      "metadefs": ["/etc/glance/metadefs", "/usr/local/etc/glance/metadefs", "/var/lib/kolla/venv/etc/glance/metadefs"],
      "systemCAs": ["/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/certs/ca-certificates.crt"]
    }
  orphaned_files.py: |
    """Deletes the files that interrupted uploads and imports leave in the file backend and the staging directory."""
    import fcntl
    import logging
    import re
    import time
    from pathlib import Path

    from glance.db.sqlalchemy import api as database_api
    from sqlalchemy import bindparam, text

    IMAGE_DIRECTORY = Path("/var/lib/glance/images")
    STAGING_DIRECTORY = Path("/var/lib/glance/os_glance_staging_store")
    LOCK_PATH = Path("/var/lib/pod-config-data/orphaned-files.lock")
    IMAGE_ID_PATTERN = re.compile(r"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")
    INTERVAL_SECONDS = 30
    # Far above Apache's Timeout, so no upload that is in progress has an older file.
    ABANDONED_AGE_SECONDS = 24 * 3600
    LOG = logging.getLogger(__name__)


    def list_image_files() -> dict[Path, str]:
        """Returns the image ID of each file that is named after one."""
        paths = [*IMAGE_DIRECTORY.glob("*"), *STAGING_DIRECTORY.glob("*")]
        return {path: match[0] for path in paths if (match := IMAGE_ID_PATTERN.match(path.name))}


    def is_orphaned(path: Path, image_status: str) -> bool:
        """Decides for a file that no image location references."""
        age_seconds = time.time() - path.stat().st_mtime
        if image_status in ("deleted", "killed"):
            return age_seconds > INTERVAL_SECONDS
        # Staged data may wait for its import indefinitely.
        is_incomplete = path.parent == IMAGE_DIRECTORY and image_status in ("queued", "saving", "importing")
        return is_incomplete and age_seconds > ABANDONED_AGE_SECONDS


    def delete_orphaned_files() -> None:
        """Keeps every file whose image has no row, because the database may be the wrong one or an older backup."""
        image_ids = list_image_files()
        if not image_ids:
            return
        with database_api.get_engine().connect() as connection:
            urls = connection.execute(text("SELECT value FROM image_locations WHERE status <> 'deleted' AND value LIKE 'file%'"))
            referenced_names = {url.rsplit("/", 1)[-1] for (url,) in urls}
            candidates = {path: image_id for path, image_id in image_ids.items() if path.name not in referenced_names}
            if not candidates:
                return
            query = text("SELECT id, status FROM images WHERE id IN :ids").bindparams(bindparam("ids", expanding=True))
            statuses = {row[0]: row[1] for row in connection.execute(query, {"ids": list(candidates.values())})}
        for path, image_id in candidates.items():
            try:
                if image_id in statuses and is_orphaned(path, statuses[image_id]):
                    path.unlink()
                    LOG.warning("Deleted the orphaned file %s of an image with status %s", path, statuses[image_id])
            except OSError as error:
                LOG.warning("Cannot delete the orphaned file %s: %s", path, error)


    def delete_orphaned_files_periodically() -> None:
        with LOCK_PATH.open("w") as lock_file:
            fcntl.flock(lock_file, fcntl.LOCK_EX)  # One worker per pod does this.
            while True:
                time.sleep(INTERVAL_SECONDS)
                try:
                    delete_orphaned_files()
                except Exception:
                    LOG.exception("Cannot list the orphaned files")
  run-on-host.sh: |
    #!/bin/sh
    # Mounted over the storage tools, which have to run in the node's namespaces.
    exec nsenter --all --target 1 -- "$0" "$@"
  secrets: ""
  supervisor.py: |
    """The main process of the container glance-httpd.

    Runs Apache, restarts it gracefully when a mounted Secret changes, and on
    SIGTERM waits until clients have received their responses.
    """
    import hashlib
    import os
    import shutil
    import signal
    import ssl
    import subprocess
    import sys
    import threading
    import time
    from pathlib import Path

    SCRIPT_DIRECTORY = Path(__file__).parent
    RUN_DIRECTORY = Path("/var/lib/pod-config-data")
    CANDIDATE_DIRECTORY = RUN_DIRECTORY / "candidate"
    TLS_DIRECTORY = Path("/etc/glance-tls")
    API_PORT = 9292
    POLL_SECONDS = 2
    RETRY_SECONDS = 20
    LOAD_TIMEOUT_SECONDS = 180
    # The time that a Service needs to stop routing new connections to a terminating pod.
    ENDPOINT_REMOVAL_SECONDS = 3


    def log_message(message: str) -> None:
        print(f"supervisor: {message}", file=sys.stderr, flush=True)


    def hash_secrets() -> bytes:
        paths = [
            *Path("/var/lib/secrets").glob("*"),
            *TLS_DIRECTORY.glob("*/*"),
            *Path("/var/lib/config-data").glob("secret-*/*"),
        ]
        digest = hashlib.sha256()
        for path in sorted(paths):
            if path.is_file():
                digest.update(bytes(path) + hashlib.sha256(path.read_bytes()).digest())
        return digest.digest()


    def generate_candidate() -> None:
        shutil.rmtree(CANDIDATE_DIRECTORY, ignore_errors=True)
        CANDIDATE_DIRECTORY.mkdir()
        subprocess.run([sys.executable, SCRIPT_DIRECTORY / "configure.py", "reload", CANDIDATE_DIRECTORY], check=True)


    def validate_candidate() -> None:
        """Raises an exception for an invalid key pair, on which Apache would exit, or if Glance does not load."""
        for key_path in TLS_DIRECTORY.glob("*/tls.key"):
            try:
                ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(key_path.with_name("tls.crt"), key_path, password="")
            except ssl.SSLError as error:
                raise ValueError(f"invalid key pair in {key_path.parent}: {error}") from error
        subprocess.run(
            [sys.executable, SCRIPT_DIRECTORY / "application_loader.py"],
            env={**os.environ, "OS_GLANCE_CONFIG_DIR": str(CANDIDATE_DIRECTORY)},
            timeout=LOAD_TIMEOUT_SECONDS,
            check=True,
        )


    def install_candidate() -> None:
        for path in CANDIDATE_DIRECTORY.iterdir():
            path.replace(RUN_DIRECTORY / path.name)


    def has_unacknowledged_data() -> bool:
        """Reports whether the send queue of a connection to API_PORT is not empty."""
        for table_path in Path("/proc/net").glob("tcp*"):
            for line in table_path.read_text().splitlines()[1:]:
                _, local_address, _, _, queue_sizes, *_ = line.split()
                if local_address.endswith(f":{API_PORT:04X}") and int(queue_sizes.split(":")[0], 16) > 1:  # A FIN counts as 1.
                    return True
        return False


    class Server:
        """Apache. On SIGUSR1 and SIGWINCH its workers finish their requests before they exit."""

        def __init__(self) -> None:
            for name in ("httpd.pid", "heartbeat"):  # Left by the previous container.
                (RUN_DIRECTORY / name).unlink(missing_ok=True)
            self.stop_requested = threading.Event()
            self.process = subprocess.Popen(
                [RUN_DIRECTORY / "httpd", "-f", RUN_DIRECTORY / "httpd.conf", "-DFOREGROUND"],
                cwd="/tmp",
                env={**os.environ, "LC_ALL": "C.UTF-8"},
                start_new_session=True,
            )

        def watch_secrets(self, loaded_digest: bytes) -> None:
            while not self.stop_requested.wait(POLL_SECONDS):
                try:
                    digest = hash_secrets()
                    if digest == loaded_digest:
                        continue
                    generate_candidate()
                    validate_candidate()
                    if digest == hash_secrets() and not self.stop_requested.is_set():
                        install_candidate()
                        self.process.send_signal(signal.SIGUSR1)
                        loaded_digest = digest
                        log_message("reloading, because a Secret changed")
                except (OSError, ValueError, subprocess.SubprocessError) as error:
                    log_message(f"cannot load the changed Secrets, retrying in {RETRY_SECONDS} s: {error}")
                    time.sleep(RETRY_SECONDS)

        def stop_gracefully(self) -> None:
            time.sleep(ENDPOINT_REMOVAL_SECONDS)
            log_message("waiting for the requests in progress")
            while self.process.poll() is None:  # Apache discards a signal that arrives during a restart.
                self.process.send_signal(signal.SIGWINCH)
                try:
                    self.process.wait(timeout=1)
                except subprocess.TimeoutExpired:
                    if not (RUN_DIRECTORY / "httpd.pid").exists():  # Apache removes it when the graceful stop begins.
                        self.process.wait()
            # The send queues are discarded with the pod's network namespace.
            while has_unacknowledged_data():
                time.sleep(0.2)


    def main() -> int:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        # The init container does not run again when only this container restarts.
        loaded_digest = hash_secrets()
        generate_candidate()
        install_candidate()
        server = Server()
        signal.signal(signal.SIGTERM, lambda *_: server.stop_requested.set())
        threading.Thread(target=server.watch_secrets, args=(loaded_digest,), daemon=True).start()
        while server.process.poll() is None:
            if server.stop_requested.is_set():
                server.stop_gracefully()
            time.sleep(0.2)
        return server.process.returncode


    if __name__ == "__main__":
        sys.exit(main())
  sync_database.py: |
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
  wsgi.py: |
    """What the web server loads. Releases name their own script differently."""
    import os
    import sys
    import threading
    import time
    import traceback

    try:
        from application_loader import load_application

        application = load_application()

        from heartbeat import write_heartbeats
        from orphaned_files import delete_orphaned_files_periodically
    except Exception:
        # Glance cannot be initialized twice in one process. Apache replaces a worker that exits.
        traceback.print_exc()
        print("Glance did not load; retrying in 5 s.", file=sys.stderr, flush=True)
        time.sleep(5)
        os._exit(1)

    threading.Thread(target=write_heartbeats, args=(application,), daemon=True).start()
    threading.Thread(target=delete_orphaned_files_periodically, daemon=True).start()
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/instance: glance
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance
  name: glance-config
  namespace: demo
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: glance
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance
  name: glance
  namespace: demo
spec:
  clusterIP: None
  ports:
  - name: glance-api
    port: 9292
    protocol: TCP
    targetPort: 9292
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: glance
    app.kubernetes.io/name: glance
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: glance
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    endpoint: internal
    setwright.io/workload: glance.glance
  name: glance-internal
  namespace: demo
spec:
  ports:
  - name: glance-api
    port: 9292
    protocol: TCP
    targetPort: 9292
  selector:
    app.kubernetes.io/instance: glance
    app.kubernetes.io/name: glance
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: glance
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    endpoint: public
    setwright.io/workload: glance.glance
  name: glance-public
  namespace: demo
spec:
  ports:
  - name: glance-api
    port: 9292
    protocol: TCP
    targetPort: 9292
  selector:
    app.kubernetes.io/instance: glance
    app.kubernetes.io/name: glance
  type: ClusterIP
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: glance
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance
  name: glance
  namespace: demo
spec:
  ingress:
  - ports:
    - port: 9292
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/instance: glance
      app.kubernetes.io/name: glance
  policyTypes:
  - Ingress
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/instance: glance
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance
  name: glance
  namespace: demo
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: glance
      app.kubernetes.io/name: glance
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: batch/v1
kind: Job
metadata:
  labels:
    app.kubernetes.io/instance: glance
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance
  name: glance-db-sync
  namespace: demo
spec:
  backoffLimit: 20
  template:
    metadata:
      labels:
        setwright.io/job: glance.glance
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - python3
        - /var/lib/pod-config-data/files/sync_database.py
        - --config-file
        - /var/lib/pod-config-data/glance-api.conf
        env:
        - name: USER
          value: glance
        image: registry.example.com/glance:2025.1
        name: db-sync
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /tmp
          name: tmp
        - mountPath: /var/lib/pod-config-data
          name: pod-config-data
      enableServiceLinks: false
      initContainers:
      - command:
        - python3
        - /var/lib/config-data/default/configure.py
        - job
        env:
        - name: USER
          value: glance
        - name: DATABASE_URL
          value: mysql+pymysql://glance@db:3306/glance
        image: registry.example.com/glance:2025.1
        name: glance-config
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /tmp
          name: tmp
        - mountPath: /var/lib/config-data/default
          name: config-data
          readOnly: true
        - mountPath: /var/lib/pod-config-data
          name: pod-config-data
        - mountPath: /var/lib/secrets
          name: secrets
          readOnly: true
      restartPolicy: Never
      securityContext:
        fsGroup: 42415
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 42415
        runAsNonRoot: true
        runAsUser: 42415
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: glance
      volumes:
      - configMap:
          name: glance-config
        name: config-data
      - emptyDir:
          medium: Memory
        name: pod-config-data
      - name: secrets
        projected:
          defaultMode: 288
          sources:
          - secret:
              items:
              - key: password
                path: database
              name: db
      - emptyDir: {}
        name: tmp
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    guard.setwright.io/backend-default_backend: keep; file 50fdaf6f; its images would
      be out of reach; copy them to another backend, then remove this annotation from
      the live set
    guard.setwright.io/config-backends: keep; none; declare each backend and its location
      in the field backends; if every image stays reachable, remove this annotation
      from the live StatefulSet
  labels:
    app.kubernetes.io/instance: glance
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance
  name: glance
  namespace: demo
spec:
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Retain
    whenScaled: Retain
  podManagementPolicy: Parallel
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/instance: glance
      app.kubernetes.io/name: glance
  serviceName: glance
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: glance-httpd
        setwright.io/config: e897ba43af894f46bb0e7d6caf6ad684
      labels:
        app.kubernetes.io/instance: glance
        app.kubernetes.io/name: glance
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: glance
                  app.kubernetes.io/name: glance
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: glance
                  app.kubernetes.io/name: glance
              topologyKey: topology.kubernetes.io/zone
            weight: 100
      automountServiceAccountToken: false
      containers:
      - command:
        - /bin/sh
        - -c
        - |
          trap 'exit 0' TERM
          tail -n+1 -F "$$1" 2>/dev/null &
          wait $$!
        - follow-log.sh
        - /var/log/glance/glance.log
        image: registry.example.com/glance:2025.1
        name: glance-log
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /var/log/glance
          name: logs
      - command:
        - python3
        - /var/lib/pod-config-data/files/supervisor.py
        env:
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        - name: OS_DEFAULT__WORKER_SELF_REFERENCE_URL
          value: http://$(POD_NAME).glance.$(POD_NAMESPACE).svc:9292
        - name: USER
          value: glance
        - name: DATABASE_URL
          value: mysql+pymysql://glance@db:3306/glance
        - name: OS_GLANCE_CONFIG_DIR
          value: /var/lib/pod-config-data
        - name: OS_DEFAULT__LOG_FILE
          value: /var/log/glance/glance.log
        - name: REQUESTS_CA_BUNDLE
          value: /var/lib/pod-config-data/ca.pem
        - name: AWS_CA_BUNDLE
          value: /var/lib/pod-config-data/ca.pem
        - name: SSL_CERT_FILE
          value: /var/lib/pod-config-data/ca.pem
        image: registry.example.com/glance:2025.1
        livenessProbe:
          exec:
            command:
            - /bin/sh
            - -c
            - |
              read -r heartbeat _ <"$$1" && read -r uptime _ </proc/uptime && [ $$(($${uptime%.*} - $${heartbeat%.*})) -lt 15 ]
            - check-heartbeat.sh
            - /var/lib/pod-config-data/heartbeat
          failureThreshold: 5
          periodSeconds: 30
          successThreshold: 1
          timeoutSeconds: 30
        name: glance-httpd
        ports:
        - containerPort: 9292
          name: glance-api
          protocol: TCP
        readinessProbe:
          exec:
            command:
            - /bin/sh
            - -c
            - |
              read -r heartbeat _ <"$$1" && read -r uptime _ </proc/uptime && [ $$(($${uptime%.*} - $${heartbeat%.*})) -lt 15 ]
            - check-heartbeat.sh
            - /var/lib/pod-config-data/heartbeat
          failureThreshold: 3
          periodSeconds: 10
          successThreshold: 1
          timeoutSeconds: 30
        resources:
          requests:
            cpu: 50m
            memory: 512Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          exec:
            command:
            - /bin/sh
            - -c
            - |
              read -r heartbeat _ <"$$1" && read -r uptime _ </proc/uptime && [ $$(($${uptime%.*} - $${heartbeat%.*})) -lt 15 ]
            - check-heartbeat.sh
            - /var/lib/pod-config-data/heartbeat
          failureThreshold: 200
          periodSeconds: 3
          successThreshold: 1
          timeoutSeconds: 10
        volumeMounts:
        - mountPath: /tmp
          name: tmp
        - mountPath: /var/lib/glance
          name: shared
        - mountPath: /var/lib/pod-config-data
          name: pod-config-data
        - mountPath: /var/lib/secrets
          name: secrets
          readOnly: true
        - mountPath: /var/log/glance
          name: logs
      enableServiceLinks: false
      initContainers:
      - command:
        - python3
        - /var/lib/config-data/default/configure.py
        - api
        env:
        - name: USER
          value: glance
        - name: DATABASE_URL
          value: mysql+pymysql://glance@db:3306/glance
        - name: WORKERS
          value: "3"
        - name: TLS_ENDPOINTS
        - name: INTERNAL_NAMES
          value: glance-internal glance-internal.demo glance-internal.demo.svc glance-internal.demo.svc.cluster.local
            *.glance.demo.svc
        image: registry.example.com/glance:2025.1
        name: glance-config
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /tmp
          name: tmp
        - mountPath: /var/lib/config-data/default
          name: config-data
          readOnly: true
        - mountPath: /var/lib/pod-config-data
          name: pod-config-data
        - mountPath: /var/lib/secrets
          name: secrets
          readOnly: true
      securityContext:
        fsGroup: 42415
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 42415
        runAsNonRoot: true
        runAsUser: 42415
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: glance
      terminationGracePeriodSeconds: 120
      volumes:
      - configMap:
          name: glance-config
        name: config-data
      - emptyDir: {}
        name: logs
      - emptyDir:
          medium: Memory
        name: pod-config-data
      - name: secrets
        projected:
          defaultMode: 288
          sources:
          - secret:
              items:
              - key: password
                path: database
              name: db
      - name: shared
        persistentVolumeClaim:
          claimName: images
      - emptyDir: {}
        name: tmp
---
apiVersion: batch/v1
kind: CronJob
metadata:
  labels:
    app.kubernetes.io/instance: glance
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance
  name: glance-db-purge
  namespace: demo
spec:
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      activeDeadlineSeconds: 21600
      backoffLimit: 2
      template:
        metadata:
          labels:
            setwright.io/job: glance.glance
        spec:
          automountServiceAccountToken: false
          containers:
          - command:
            - glance-manage
            - --config-file
            - /var/lib/pod-config-data/glance-api.conf
            - db
            - purge
            - --age_in_days
            - "30"
            - --max_rows
            - "100000"
            env:
            - name: USER
              value: glance
            image: registry.example.com/glance:2025.1
            name: db-purge
            resources:
              requests:
                cpu: 10m
                memory: 32Mi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
              readOnlyRootFilesystem: true
            volumeMounts:
            - mountPath: /tmp
              name: tmp
            - mountPath: /var/lib/pod-config-data
              name: pod-config-data
          enableServiceLinks: false
          initContainers:
          - command:
            - python3
            - /var/lib/config-data/default/configure.py
            - job
            env:
            - name: USER
              value: glance
            - name: DATABASE_URL
              value: mysql+pymysql://glance@db:3306/glance
            image: registry.example.com/glance:2025.1
            name: glance-config
            resources:
              requests:
                cpu: 10m
                memory: 32Mi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
              readOnlyRootFilesystem: true
            volumeMounts:
            - mountPath: /tmp
              name: tmp
            - mountPath: /var/lib/config-data/default
              name: config-data
              readOnly: true
            - mountPath: /var/lib/pod-config-data
              name: pod-config-data
            - mountPath: /var/lib/secrets
              name: secrets
              readOnly: true
          restartPolicy: Never
          securityContext:
            fsGroup: 42415
            fsGroupChangePolicy: OnRootMismatch
            runAsGroup: 42415
            runAsNonRoot: true
            runAsUser: 42415
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: glance
          volumes:
          - configMap:
              name: glance-config
            name: config-data
          - emptyDir:
              medium: Memory
            name: pod-config-data
          - name: secrets
            projected:
              defaultMode: 288
              sources:
              - secret:
                  items:
                  - key: password
                    path: database
                  name: db
          - emptyDir: {}
            name: tmp
  schedule: 1 0 * * *
