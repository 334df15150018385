"""Where tables are kept."""

from wyrmtable.tables.store.database import StoreError
from wyrmtable.tables.store.queries import Conflict, Store
from wyrmtable.tables.store.writer import Writer

__all__ = ["Conflict", "Store", "StoreError", "Writer"]
