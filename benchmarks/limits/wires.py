"""Connections that read only when they are told to, and need no thread each."""

import json
import socket
from collections import deque
from contextlib import ExitStack
from http.client import HTTPResponse

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from benchmarks.limits.rig import KEY, Outcome, Rig
from tests.support.clients import HTTP, Guest


def dial(rig: Rig, held: ExitStack) -> socket.socket:
    return held.enter_context(socket.create_connection(("127.0.0.1", rig.server.port)))


def head(path: str, length: int, *more: str) -> bytes:
    lines = (
        f"POST /api{path} HTTP/1.1",
        "Host: 127.0.0.1",
        f"Content-Length: {length}",
        f"Wyrmtable-Key: {KEY}",
        f"X-Forwarded-For: {HTTP.headers['X-Forwarded-For']}",
        *more,
    )
    return "\r\n".join([*lines, "", ""]).encode()


def reply_on(wire: socket.socket) -> Outcome:
    with HTTPResponse(wire) as reply:
        try:
            reply.begin()
        except ConnectionError:
            return Outcome("cut off")
        return Outcome(reply.status, reply.read().decode())


class Live:
    """A seat's socket, before its first message."""

    def __init__(self, rig: Rig, held: ExitStack, guest: Guest) -> None:
        self._wire, self._token = dial(rig, held), guest.token
        self._protocol = ClientProtocol(parse_uri(f"ws{guest.url.removeprefix('http')}/live"), max_size=None)
        self._events: deque[object] = deque()
        request = self._protocol.connect()
        request.headers["X-Forwarded-For"] = HTTP.headers["X-Forwarded-For"]
        self._protocol.send_request(request)
        self._flush()
        self._event()

    def greet(self, *, changes: bool = True) -> Outcome:
        return self.ask(json.dumps({"token": self._token, "changes": changes}), "update", "changes")

    def ask(self, text: str, *wanted: str) -> Outcome:
        # A socket that is refused may be closed already, with its reason still to be read.
        if self._protocol.close_rcvd is None:
            self._protocol.send_text(text.encode())
            self._flush()
        return self.until(*wanted)

    def until(self, *wanted: str) -> Outcome:
        """Reads up to a message of one of these types, a refusal or the end."""
        while isinstance(frame := self._event(), Frame):
            if frame.opcode is Opcode.CLOSE:
                return Outcome("closed", str(self._protocol.close_rcvd))
            if frame.opcode is Opcode.TEXT:
                message = json.loads(bytes(frame.data))
                if problem := message.get("problem"):
                    return Outcome(problem["status"], problem["detail"])
                if message["type"] in wanted:
                    return Outcome()
        return Outcome("cut off")

    def _flush(self) -> None:
        try:
            self._wire.sendall(b"".join(self._protocol.data_to_send()))
        except ConnectionError:
            return

    def _event(self) -> object:
        while not self._events:
            if not (data := self._wire.recv(65_536)):
                return None
            self._protocol.receive_data(data)
            self._events.extend(self._protocol.events_received())
        return self._events.popleft()
