"""An HTTPS server on loopback that stands in for AWS, for what the in-process hook cannot show."""

import ssl
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import trustme
from botocore.awsrequest import AWSRequest


@contextmanager
def standing_in(answer, folder, certified="127.0.0.1"):
    """`answer(request)` gives a status and a body. Yields the environment that leads here."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

        def do_POST(self):
            sent = self.rfile.read(int(self.headers["Content-Length"]))
            status, body = answer(AWSRequest("POST", url + self.path, dict(self.headers), sent))
            with suppress(OSError):  # The caller may have given up.
                self.send_response(status)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *_):
            pass

    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(certified).configure_cert(context)
    authority.cert_pem.write_to_path(trusted := folder / "trusted.pem")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        url = f"https://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield {
                "AWS_ENDPOINT_URL": url,
                "AWS_CA_BUNDLE": str(trusted),
                "AWS_ACCESS_KEY_ID": "dummy",
                "AWS_SECRET_ACCESS_KEY": "dummy",
                "AWS_SESSION_TOKEN": "dummy token",
                "AWS_REGION": "eu-west-1",
                "AWS_DEFAULT_REGION": "eu-west-1",
                "AWS_EC2_METADATA_DISABLED": "true",
                "no_proxy": "127.0.0.1",
            }
        finally:
            server.shutdown()
