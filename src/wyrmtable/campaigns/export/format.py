"""The parts of an exported campaign, which is a ZIP archive."""

from typing import Annotated

from msgspec import Meta, Struct

from wyrmtable.campaigns.limits import MOST_CHARACTERS, MOST_MEMBERS
from wyrmtable.campaigns.model import CharacterRecord, Member, Request, Settings, TableRecord
from wyrmtable.engine.schema.fields import Id, Image
from wyrmtable.tables.model import CampaignLink
from wyrmtable.units import MIB

FORMAT = "wyrmtable-campaign"
VERSION = 1
LARGEST_CAMPAIGN = 512 * MIB

MANIFEST = "campaign.json"
HISTORY = "history.jsonl"
DAMAGED = "This campaign’s export is damaged"


def table_part(table_id: str) -> str:
    """It holds that table's own export."""
    return f"tables/{table_id}.json"


def picture_part(image: str) -> str:
    return f"pictures/{image}.webp"


class ExportedTable(Struct):
    record: TableRecord
    link: CampaignLink
    members: dict[str, str]
    """By seat."""


class Manifest(Struct):
    format: str
    version: int
    game: Id
    settings: Settings
    members: Annotated[list[Member], Meta(max_length=MOST_MEMBERS)]
    characters: Annotated[list[CharacterRecord], Meta(max_length=MOST_CHARACTERS)]
    requests: list[Request]
    tables: list[ExportedTable]
    portraits: list[Image] = []
    """Those of the roster's that the archive has."""
