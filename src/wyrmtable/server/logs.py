"""The server's log. It says what went wrong and where, and quotes nothing that people sent."""

import logging
import traceback
from typing import Any


class _Discreet(logging.Formatter):
    def formatException(self, exc_info: Any) -> str:
        """An exception's message may quote a secret, so only its kind and its place are given."""
        error: BaseException | None = exc_info[1]
        told: dict[int, str] = {}
        while error is not None and id(error) not in told:
            frames = "".join(traceback.format_tb(error.__traceback__))
            told[id(error)] = f"Traceback (most recent call last):\n{frames}{type(error).__qualname__}"
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        return "\nwhich led to:\n".join(reversed(told.values()))


def _is_ours(record: logging.LogRecord) -> bool:
    """Garbage from a stranger is no fault of the server's, and must not be able to fill its log."""
    garbled = bool(record.exc_info and isinstance(record.exc_info[1], UnicodeDecodeError))
    return record.levelno >= logging.ERROR and not garbled


def start_logging(*, details: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(
        (logging.Formatter if details else _Discreet)("%(asctime)s %(levelname)s %(message)s")
    )
    logging.basicConfig(handlers=[handler])
    logging.getLogger("uvicorn.error").addFilter(_is_ours)
