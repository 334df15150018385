"""Where tables are kept."""

from wyrmtable.storage.engines import Conflict, StoreError
from wyrmtable.storage.queries import News, Store
from wyrmtable.storage.writer import Writer

__all__ = ["Conflict", "News", "Store", "StoreError", "Writer"]
