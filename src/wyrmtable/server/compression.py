"""Compresses replies, a long one piece by piece, so that it keeps no table waiting."""

import asyncio

from litestar.config.compression import CompressionConfig
from litestar.middleware.compression import CompressionMiddleware
from litestar.types import ASGIApp, Message, Receive, Scope, Send

PIECE_BYTES = 256 * 1024


def in_pieces(app: ASGIApp) -> ASGIApp:
    async def piecewise_app(scope: Scope, receive: Receive, send: Send) -> None:
        async def sending(message: Message) -> None:
            if message["type"] != "http.response.body" or len(message["body"]) <= PIECE_BYTES:
                return await send(message)
            body = message["body"]
            for start in range(0, len(body), PIECE_BYTES):
                end = start + PIECE_BYTES
                more = end < len(body) or message.get("more_body", False)
                await send({"type": "http.response.body", "body": body[start:end], "more_body": more})
                # Sending waits only for a client that has fallen behind.
                await asyncio.sleep(0)
            return None

        await app(scope, receive, sending)

    return piecewise_app


class _Piecewise(CompressionMiddleware):
    def __init__(self, app: ASGIApp, config: CompressionConfig) -> None:
        super().__init__(in_pieces(app), config)


COMPRESSION = CompressionConfig(
    "gzip",
    gzip_compress_level=4,
    middleware_class=_Piecewise,
    # The pages are compressed once, ahead of time.
    exclude=["^/static/", "^/$"],
    exclude_opt_key="skip_compression",
)
