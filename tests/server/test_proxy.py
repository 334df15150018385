"""Behind a reverse proxy that serves the app at /dragons/ and nothing anywhere else."""

import re
import socket
import socketserver
import threading
from contextlib import suppress
from types import SimpleNamespace
from urllib.parse import urljoin

import pytest

from tests.support.clients import HTTP, new_table


@pytest.fixture
def proxy(server):
    class Relay(socketserver.StreamRequestHandler):
        def handle(self):
            method, path, rest = self.rfile.readline().split(b" ", 2)
            if not path.startswith(b"/dragons/"):
                self.wfile.write(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n")
                return
            with socket.create_connection(("127.0.0.1", server.port)) as upstream:
                upstream.sendall(b" ".join([method, path.removeprefix(b"/dragons"), rest]))
                threading.Thread(target=pump, args=[self.rfile.read1, upstream.sendall], daemon=True).start()
                pump(upstream.recv, self.wfile.write)
                with suppress(OSError):
                    self.connection.shutdown(socket.SHUT_RDWR)

    def pump(read, write):
        with suppress(OSError, ValueError):
            while data := read(65536):
                write(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{relay.server_address[1]}/dragons")
        relay.shutdown()


def test_assets_invitations_and_live_updates_work_at_a_sub_path(proxy):
    script = re.search(r'<script[^>]* src="([^"]+)"', HTTP.get(f"{proxy.url}/").text)[1]
    assert HTTP.get(urljoin(f"{proxy.url}/", script)).status_code == 200
    dm = new_table(proxy)
    with dm.invite("Bryn").live() as line:
        dm.act("say", text="Can you hear me?")
        assert line.next()["log"][0]["text"] == "Can you hear me?"
