"""The team's end of the webhook. It keeps each delivery as it came, for the tests to judge."""

import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.e2e import config

_writing = threading.Lock()


class _Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        with _writing, config.WEBHOOK_DELIVERIES.open("a") as kept:
            print(json.dumps({"headers": dict(self.headers), "body": body}), file=kept)
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


def start():
    config.WEBHOOK_DELIVERIES.touch()
    server = _Server(("127.0.0.1", config.WEBHOOK_PORT), _Receiver)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(config.CERTIFICATE)
    server.socket = tls.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
    threading.Thread(target=server.serve_forever, daemon=True).start()


def deliveries():
    *whole_lines, _ = config.WEBHOOK_DELIVERIES.read_text().split("\n")
    return [json.loads(line) for line in whole_lines]
