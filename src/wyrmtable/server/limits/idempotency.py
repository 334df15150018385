"""Turns a request's `Idempotency-Key` into its new token, so that a repeat gets the same one.

Nothing is stored for this. Only someone who has the key, the body and any bearer token can work it out.
"""

import base64
import hmac
import re
from collections.abc import Mapping

from litestar.types import Scope

from wyrmtable.errors import Malformed

IDEMPOTENCY_HEADER = "Idempotency-Key"
KEY_PATTERN = r"[!-~]{32,200}"

_TOKEN_BYTES = 24


class Fingerprint:
    """Of one request. It takes the body piece by piece."""

    def __init__(self, scope: Scope, headers: Mapping[bytes, bytes]) -> None:
        self._mac: hmac.HMAC | None = None
        key = headers.get(IDEMPOTENCY_HEADER.lower().encode())
        if key is None:
            return
        key = key.strip(b'"')
        if not re.fullmatch(KEY_PATTERN.encode(), key):
            raise Malformed(
                f"An {IDEMPOTENCY_HEADER} must be 32 to 200 random plain characters, such as a UUID, "
                "since whoever guesses it could get the token."
            )
        self._mac = hmac.new(key, digestmod="sha256")
        for part in (scope["path"].encode(), scope["query_string"], headers.get(b"authorization", b"")):
            self._mac.update(b"%d %b" % (len(part), part))

    def update(self, body: bytes) -> None:
        if self._mac:
            self._mac.update(body)

    @property
    def token(self) -> str | None:
        return base64.urlsafe_b64encode(self._mac.digest()[:_TOKEN_BYTES]).decode() if self._mac else None
