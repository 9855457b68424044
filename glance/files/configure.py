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
