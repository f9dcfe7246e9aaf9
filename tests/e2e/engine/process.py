"""Runs the engine, with TLS and IAM on."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

from tests.e2e import config

_LOG = config.RUN / "engine.log"
_SETTINGS = {
    "AUTH": "true",
    "USE_SSL": "1",
    "MINISTACK_SSL_CERT": str(config.CERTIFICATE),
    "MINISTACK_SSL_KEY": str(config.CERTIFICATE),
    "MINISTACK_HOST": "localhost",
    "BIND_HOST": "127.0.0.1",
    "GATEWAY_PORT": str(config.ENGINE_PORT),  # It takes 443 as well.
    "LAMBDA_EXECUTOR": "local",
    # A network namespace does not hide Docker's socket, which the engine would look for.
    "DOCKER_HOST": f"unix://{config.SCRATCH}/no-docker",
    "SFTP_ENABLED": "0",
    "IOT_MTLS_ENABLED": "0",
    "E2E_DENIALS": str(config.DENIALS),
}


def start():
    """Returns once it listens. It ends with the namespace."""
    config.DENIALS.touch()
    python = config.TOOLS / "engine/bin/python"
    with _LOG.open("w") as log:
        engine = subprocess.Popen(
            [python, "-I", Path(__file__).with_name("corrections.py")],
            env=os.environ | _SETTINGS,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    deadline = time.monotonic() + 120
    while not _listens():
        if engine.poll() is not None or time.monotonic() > deadline:
            sys.exit(f"{_LOG.read_text()}\ne2e: The engine did not start.")
        time.sleep(0.2)


def _listens():
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", config.ENGINE_PORT)) == 0
