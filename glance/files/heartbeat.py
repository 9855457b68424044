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
