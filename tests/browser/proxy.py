"""A reverse proxy on loopback, which serves the app under a sub-path and can cut its connections."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

PREFIX = b"/dragons"


class _Relay(socketserver.StreamRequestHandler):
    rbufsize = 0

    def handle(self):
        proxy = self.server
        head = [self.rfile.readline()]
        while head[-1].strip():
            head.append(self.rfile.readline())
        if proxy.down or len(head) == 1:
            return
        if b" " + PREFIX + b"/" not in head[0]:
            proxy.strays.append(head[0])
            return
        head[0] = head[0].replace(PREFIX, b"", 1)
        live = any(line.lower().startswith(b"upgrade:") for line in head)
        if not live:
            # One request a connection, since only the first has its path rewritten.
            head = [line for line in head if not line.lower().startswith(b"connection:")]
            head.insert(1, b"Connection: close\r\n")
        with socket.create_connection(("127.0.0.1", proxy.target)) as upstream:
            proxy.clients.append(self.connection)
            upstream.sendall(b"".join(head))
            threading.Thread(target=_pump, args=(self.connection, upstream), daemon=True).start()
            _pump(upstream, self.connection, lambda: live and proxy.losing_replies)


def _pump(source, sink, loses=lambda: False):
    with suppress(OSError):
        while data := source.recv(65536):
            if not loses():
                sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.target = target
        self.url = f"http://127.0.0.1:{self.server_address[1]}{PREFIX.decode()}"
        self.clients = []
        self.strays = []
        self.down = False
        self.losing_replies = False

    def cut(self):
        self.down = True
        for client in self.clients:
            with suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)

    def mend(self):
        self.down = self.losing_replies = False


@contextmanager
def running_proxy(server):
    with Proxy(server.port) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.cut()
            proxy.shutdown()
