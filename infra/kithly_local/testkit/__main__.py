"""The fixture's server. It ends with its standard input, so it cannot outlive a killed test run."""

import os
import signal
import sys
import threading

from kithly_infra import extras


def main() -> None:
    # Standard output carries the URL alone. Logs and mail go to standard error.
    announcement = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # Unwinding removes uploaded files.
    with extras.needing("local"):
        from kithly.platform.logs import logger
        from kithly_local import server
        from kithly_local.testkit.serving import ResettableBackend

        logger.setLevel("WARNING")
        with server.listen(0) as listener, ResettableBackend(server.url_of(listener)) as backend:
            web_server = server.web_server(backend)

            def stop_with_input() -> None:
                os.read(sys.stdin.fileno(), 1)
                web_server.should_exit = True

            threading.Thread(target=stop_with_input, daemon=True).start()
            print(server.url_of(listener), file=announcement, flush=True)
            web_server.run([listener])


if __name__ == "__main__":
    main()
