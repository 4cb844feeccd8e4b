"""A real SMTP server, and a web server that plays a chat service. Both listen on 127.0.0.1."""

import json
import socket
import time
from collections import defaultdict, deque
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from aiosmtpd.controller import Controller

HANG = "hang"  # takes the post, and never answers


class Webhooks(ThreadingHTTPServer):
    """`script[name]` lists the next answers for a path that ends in `name`. Then it accepts."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Webhook)
        self.script, self.accepted = defaultdict(deque), defaultdict(list)
        self.tries = defaultdict(list)  # when each came, and its answer
        self.released = Event()
        self.host = f"127.0.0.1:{self.server_port}"

    def texts(self, name):
        return [
            each.get("content") or each.get("message") or each["attachments"][0]["text"]
            for each in self.accepted[name]
        ]


class _Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        server, name = self.server, self.path.rpartition("/")[2]
        payload = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = server.script[name].popleft() if server.script[name] else 200
        if len(payload.get("content", "").encode("utf-16-le")) > 2 * 2000:  # Discord's limit
            answer = 400
        server.tries[name].append((time.monotonic(), answer))
        if answer in (200, HANG):
            server.accepted[name].append(payload)
        if answer == HANG:
            server.released.wait()
            return
        with suppress(OSError):
            self.send_response(answer)
            if answer == 429:  # in the form that Discord documents
                self.send_header("Retry-After", "1")
                self.send_header("X-RateLimit-Remaining", "0")
                self.send_header("X-RateLimit-Reset", f"{time.time() + 1:.3f}")
            self.send_header("Content-Length", "2")
            self.end_headers()
            self.wfile.write(b"ok")

    def log_message(self, *_):
        pass


class MailServer:
    def __init__(self):
        self.mails, self.unknown, self.is_busy = [], set(), False
        self.port = free_port()

    async def handle_MAIL(self, server, session, envelope, address, options):
        if self.is_busy:
            return "451 Try later"
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.unknown:
            return f"550 No {address} here"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = message_from_bytes(envelope.content, policy=policy.default)
        assert envelope.rcpt_tos == [mail["To"]]
        self.mails.append(mail)
        return "250 OK"

    def take(self):
        """Each mail's address and text since the last time, with wrapping undone."""
        taken, self.mails = self.mails, []
        return [(str(mail["To"]), " ".join(mail.get_content().split())) for mail in taken]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def webhooks():
    with Webhooks() as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.released.set()
            server.shutdown()


@contextmanager
def mail_server():
    server = MailServer()
    controller = Controller(server, "127.0.0.1", server.port, server_hostname="localhost")
    controller.start()
    try:
        yield server
    finally:
        controller.stop()
