"""Where tables are kept."""

from wyrmtable.tables.store.engines import StoreError
from wyrmtable.tables.store.queries import Conflict, News, Store
from wyrmtable.tables.store.writer import Writer

__all__ = ["Conflict", "News", "Store", "StoreError", "Writer"]
