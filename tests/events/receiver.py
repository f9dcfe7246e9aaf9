"""An operator's webhook receiver, on loopback."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from standardwebhooks import Webhook

SECRET = "whsec_" + "a2l0aGx5" * 4


class Receiver(HTTPServer):
    """`attempts` holds each event that was verified. `answer` chooses its status."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.attempts = []
        self.secret = SECRET
        self.answer = lambda event: 204
        self.url = f"http://127.0.0.1:{self.server_port}/hooks"

    @property
    def types(self):
        return [event["type"] for event in self.attempts]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        event = Webhook(self.server.secret).verify(body, dict(self.headers))
        assert event["id"] == self.headers["webhook-id"]
        self.server.attempts.append(event)
        self.send_response(self.server.answer(event))
        self.send_header("Location", self.server.url)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def receiving():
    with Receiver() as receiver:
        threading.Thread(target=receiver.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield receiver
        finally:
            receiver.shutdown()
