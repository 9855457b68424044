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
