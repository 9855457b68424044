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
