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
