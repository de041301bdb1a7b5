"""What every worker process does first."""

import os
import signal


def start_worker() -> None:
    """Leave Ctrl-C to the main process, and end if it is killed."""
    import multiprocessing
    import threading

    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
