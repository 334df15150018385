"""The operator's settings and limits. docs/server.md describes each."""

import re
from collections.abc import Iterable, Mapping, MutableMapping
from dataclasses import dataclass, field
from ipaddress import ip_network
from typing import Annotated

from msgspec import Meta, Struct

from wyrmtable.campaigns.export.format import LARGEST_CAMPAIGN
from wyrmtable.chance.formula import MOST_DICE
from wyrmtable.engine.schema.reading import read
from wyrmtable.errors import Malformed
from wyrmtable.formats.archives import ArchiveLimits
from wyrmtable.formats.packs.reading import LARGEST_PACK, MOST_PARTS, PackLimits
from wyrmtable.formats.pictures import LARGEST_PICTURE
from wyrmtable.formats.spreadsheets import LARGEST_FILE
from wyrmtable.formats.spreadsheets.workbooks import MOST_UNPACKED
from wyrmtable.history import export
from wyrmtable.storage.pictures import Quota
from wyrmtable.tables.limits import LONGEST_TEXT, MOST_CHARACTERS, MOST_SEATS, TableLimits
from wyrmtable.units import MIB

IMPORTED_SECONDS = 2.0
"""The most work that the rules may do at a stretch on an imported table."""

_LIMIT_PREFIX = "WYRMTABLE_LIMIT_"

Amount = Annotated[int, Meta(ge=1, le=10**9)]


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    request_kib: Annotated[int, Meta(ge=16, le=10**6)] = 256
    import_mib: Amount = export.LARGEST_EXPORT // MIB
    campaign_mib: Amount = LARGEST_CAMPAIGN // MIB
    pack_mib: Amount = LARGEST_PACK // MIB
    pack_parts: Amount = MOST_PARTS
    history_mib: Amount = export.MOST_UNPACKED // MIB
    roster_mib: Amount = LARGEST_FILE // MIB
    workbook_mib: Amount = MOST_UNPACKED // MIB
    picture_mib: Amount = LARGEST_PICTURE // MIB
    stored_pictures_mib: Amount = 100
    player_pictures_mib: Amount = 10
    worker_mib: Annotated[int, Meta(ge=128, le=10**6)] = 512
    nesting: Annotated[int, Meta(ge=8, le=200)] = 32
    # What is stored must open on any server, so these four can only be lowered.
    text: Annotated[int, Meta(ge=80, le=LONGEST_TEXT)] = LONGEST_TEXT
    dice: Annotated[int, Meta(ge=1, le=MOST_DICE)] = MOST_DICE
    seats: Annotated[int, Meta(ge=1, le=MOST_SEATS)] = MOST_SEATS
    characters: Annotated[int, Meta(ge=1, le=MOST_CHARACTERS)] = MOST_CHARACTERS
    sockets: Amount = 10_000
    sockets_per_address: Amount = 2_000
    sockets_per_seat: Amount = 100
    backlog: Amount = 256
    backlog_kib: Amount = 4096
    commands_per_minute: Amount = 60_000
    requests_per_minute: Amount = 120_000
    tables_per_hour: Amount = 5_000
    sent_mib_per_hour: Amount = 2_048
    wrong_keys_per_hour: Amount = 100
    files_per_address: Amount = 32
    lab_jobs: Amount = 32
    lab_jobs_per_address: Amount = 8
    lab_seconds: Amount = 120
    stall_seconds: Annotated[int, Meta(ge=1, le=3600)] = 30

    @property
    def bounds(self) -> TableLimits:
        return TableLimits(self.text, self.dice, self.seats, self.characters)

    @property
    def for_packs(self) -> PackLimits:
        return PackLimits(ArchiveLimits(self.pack_parts, self.pack_mib * MIB), self.stored_pictures_mib * MIB)

    def picture_quota(self, *, personal: bool = False) -> Quota:
        most = (
            min(self.stored_pictures_mib, self.player_pictures_mib) if personal else self.stored_pictures_mib
        )
        return Quota(most * MIB, personal)


@dataclass(frozen=True)
class DiscordAccess:
    token: str = field(repr=False)
    api: str | None
    """Where to reach Discord, if not at its own address."""


class Settings(Struct, frozen=True):
    key: str | None
    trusted_proxies: tuple[str, ...]
    limits: Limits
    discord: DiscordAccess | None = None


def read_settings(
    key: str | None, proxies: str, limits: Iterable[str], environment: Mapping[str, str]
) -> Settings:
    """Validates the settings. `limits` are NAME=NUMBER, and win over the environment's."""
    if key is not None and not re.fullmatch(r"[!-~][ -~]{6,198}[!-~]", key):
        raise Malformed("--key must be 8 to 200 plain letters, digits, spaces or punctuation marks.")
    trusted = tuple(proxies.replace(",", " ").split())
    for proxy in trusted:
        try:
            ip_network(proxy)
        except ValueError:
            raise Malformed(
                f"--trusted-proxies: “{proxy}” is not an address or a network, such as 10.0.0.0/8."
            ) from None
    given = {
        name.removeprefix(_LIMIT_PREFIX).lower(): value
        for name, value in environment.items()
        if name.startswith(_LIMIT_PREFIX)
    }
    for limit in limits:
        name, equals, value = limit.partition("=")
        if not equals:
            raise Malformed(f"--limit takes a name and a number, such as seats=12, and not “{limit}”.")
        given[name.strip().lower().replace("-", "_")] = value.strip()
    return Settings(key, trusted, read(Limits, given, "The limits", lenient=True))


def take_discord_access(api: str | None, environment: MutableMapping[str, str]) -> DiscordAccess | None:
    """Takes the token out of the environment, so that no worker or browser inherits it."""
    token = environment.pop("WYRMTABLE_DISCORD_TOKEN", "").strip().strip("\"'").removeprefix("Bot ").strip()
    host = r"https://[\w.-]+|https?://(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])"
    if api is not None and not re.fullmatch(rf"(?:{host})(?::\d{{1,5}})?(?:/[\w./-]*)?", api, re.ASCII):
        raise Malformed(
            "--discord-api must be an https:// address, or an http:// one on this machine, since the "
            "bot’s token is sent to it. For example: http://127.0.0.1:9000/api/v10"
        )
    return DiscordAccess(token, api and api.rstrip("/")) if token else None
