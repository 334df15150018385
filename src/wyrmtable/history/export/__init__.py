"""A table as one JSON file, and back."""

from wyrmtable.history.export.format import LARGEST_EXPORT, MOST_UNPACKED, Export, PackedEntry
from wyrmtable.history.export.reading import INCOHERENT, Import, check_version, import_table, read_export
from wyrmtable.history.export.writing import ExportFile, export_table, write_export

__all__ = [
    "INCOHERENT",
    "LARGEST_EXPORT",
    "MOST_UNPACKED",
    "Export",
    "ExportFile",
    "Import",
    "PackedEntry",
    "check_version",
    "export_table",
    "import_table",
    "read_export",
    "write_export",
]
