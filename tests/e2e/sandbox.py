"""Namespaces in which only loopback exists, with their host names, certificate and variables."""

import os
import socket
import subprocess
import sys

import trustme

from tests.e2e import config

_HOSTS = config.RUN / "hosts"
_NAMES = ["127.0.0.1", "localhost"] + [
    f"*.{parent}.localhost"
    for parent in ("cloudfront", "execute-api", config.REGION, f"execute-api.{config.REGION}")
]


def _unshare():
    # With its own process ids, all that the run starts ends when it does.
    command = ["unshare", "--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]
    return command if os.geteuid() == 0 else [*command, "--map-root-user"]


def require():
    try:
        subprocess.run(
            [*_unshare(), "ip", "link", "set", "lo", "up"], check=True, capture_output=True
        )
    except (OSError, subprocess.CalledProcessError) as error:
        reason = getattr(error, "stderr", b"").decode().strip() or error
        sys.exit(
            f"e2e: Cannot make a network namespace, so nothing was run: {reason}\n"
            "It takes Linux, `unshare` and `ip`, and either root or unprivileged user namespaces."
        )


def enter(command):
    """Replaces this process with `command`, in new namespaces."""
    os.execvpe("unshare", [*_unshare(), *command], _environment())


def furnish():
    """The first thing to do inside."""
    if os.getpid() != 1 or [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("e2e: This is not a namespace of its own. Run `make e2e`.")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    resolve_to_loopback([])
    subprocess.run(["mount", "--bind", _HOSTS, "/etc/hosts"], check=True)
    authority = trustme.CA()
    authority.cert_pem.write_to_path(config.CERTIFICATE_AUTHORITY)
    authority.issue_cert(*_NAMES).private_key_and_cert_chain_pem.write_to_path(config.CERTIFICATE)
    config.SCRATCH.mkdir()


def resolve_to_loopback(hosts):
    """glibc does not resolve the names under `localhost` by itself."""
    _HOSTS.write_text("".join(f"127.0.0.1 {host}\n" for host in ["localhost", *hosts]))


def _environment():
    """Made from nothing, so that no real credential, profile or proxy comes along."""
    trust = ("AWS_CA_BUNDLE", "SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS")
    return dict.fromkeys(trust, str(config.CERTIFICATE_AUTHORITY)) | {
        "PATH": os.pathsep.join([str(config.ROOT / ".venv/bin"), os.environ["PATH"]]),
        "HOME": str(config.SCRATCH),
        "TMPDIR": str(config.SCRATCH),
        "LANG": "C.UTF-8",
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test",
        "AWS_REGION": config.REGION,
        "AWS_DEFAULT_REGION": config.REGION,
        "AWS_ENDPOINT_URL": config.ENGINE_URL,
        "AWS_EC2_METADATA_DISABLED": "true",
        "CDK_DISABLE_CLI_TELEMETRY": "true",
        "CDK_DISABLE_VERSION_CHECK": "true",
        "NODE_NO_WARNINGS": "1",
    }
