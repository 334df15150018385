"""Reads a file as a roster: all of it, or an error that names each cell to correct."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from wyrmtable.engine.events import counted, listed
from wyrmtable.engine.schema.fields import Choice
from wyrmtable.errors import Malformed
from wyrmtable.formats import texts
from wyrmtable.formats.spreadsheets import blanks, matching, tabs
from wyrmtable.formats.spreadsheets.choices import CellRow, Choices, Column, Source, Tab
from wyrmtable.formats.spreadsheets.columns import (
    GROUP,
    SCORES,
    AnyRoster,
    Vocabulary,
    choice_key,
    heading,
    possible_columns,
)
from wyrmtable.formats.spreadsheets.entries import Entry, EntryReader, Known
from wyrmtable.formats.spreadsheets.grids import LARGEST_FILE
from wyrmtable.formats.spreadsheets.layouts import listing_of_grid, listing_of_text
from wyrmtable.formats.spreadsheets.listings import Listing
from wyrmtable.formats.spreadsheets.matching import Matched
from wyrmtable.formats.spreadsheets.rows import Row, Rows
from wyrmtable.formats.spreadsheets.screening import Unseen
from wyrmtable.formats.spreadsheets.values import is_blank, one_line, some
from wyrmtable.formats.spreadsheets.workbooks import MOST_UNPACKED, is_workbook, read_workbook
from wyrmtable.formats.spreadsheets.writing import is_our_own

T = TypeVar("T")

_MOST_COMPLAINTS = 5
_MOST_REMARKS = 30
_OTHER_KINDS = (
    (r"(?i)\s*<(!doctype html|html|table)\b", "a web page"),
    (r"\s*<\?xml", "an XML document"),
    (r"%PDF-", "a PDF"),
    (r"\s*https?://\S+\s*$", "a link, and links are not followed"),
)
"""How each begins. Some programs give such a file a spreadsheet's name."""
_ROWS_SHOWN, _COLUMNS_SHOWN, _LETTERS_SHOWN = 12, 40, 60


class Reading(Struct):
    source: Source
    entries: list[Entry] = []
    notes: list[str] = []
    """What was guessed, what was left out, and what is unusual."""
    problem: str = ""
    """Why it cannot be taken as it stands. There are then no entries."""
    locked: list[str] = []
    """The names whose rows were passed over, at a campaign's word."""

    @property
    def characters(self) -> list[Any]:
        return [entry.row for entry in self.entries]


class Destination(Struct, frozen=True):
    """A campaign, which keeps groups and players, and has characters that a row may update."""

    most: int
    known: Known | None = None
    is_locked: Callable[[str], bool] | None = None


def read_roster(
    roster: AnyRoster,
    data: bytes,
    largest: int = LARGEST_FILE,
    most_unpacked: int = MOST_UNPACKED,
    *,
    choices: Choices | None = None,
    remembered: Choices | None = None,
    campaign: Destination | None = None,
    explain: bool = False,
) -> Reading:
    """Takes a workbook, CSV or pasted text. Whatever the bytes are, it raises nothing but `Malformed`.

    To `explain` is to give a problem in the reading, beside the cells, wherever a choice might mend it.
    What is `remembered` of earlier files applies where it fits this one, and `choices` say nothing.
    """
    if len(data) > largest:
        raise Malformed(f"This file is too large: the most is {largest // 2**20} MiB.")
    if remembered is None or is_our_own(roster, data):
        remembered = Choices()
    reader = _Reader(roster, choices or Choices(), remembered, campaign)
    try:
        reader.read(data, most_unpacked)
    except Malformed as error:
        source = reader.reading.source
        if not explain or not (source.cells or source.tabs or source.encodings):
            raise
        reader.reading.entries, reader.reading.problem = [], str(error)
    return reader.reading


class _Reader:
    def __init__(
        self, roster: AnyRoster, choices: Choices, remembered: Choices, campaign: Destination | None
    ) -> None:
        self._roster, self._asked, self._remembered, self._campaign = roster, choices, remembered, campaign
        self._choices = choices = replace(choices)
        possible = possible_columns(roster, in_campaign=campaign is not None)
        if unknown := [name for name in choices.columns.values() if name and name not in possible]:
            raise Malformed(f"No column can be “{unknown[0]}”. These can: {', '.join(possible)}.")
        kept = {text: name for text, name in remembered.columns.items() if not name or name in possible}
        self._vocabulary = Vocabulary(roster, [*kept.items(), *choices.columns.items()])
        self._unseen = Unseen()
        self._remarks: list[str] = []
        self._has_several_tabs = False
        self.reading = Reading(Source(choices=choices, fields=[Choice(*one) for one in possible.items()]))

    def read(self, data: bytes, most_unpacked: int) -> None:
        listings = self._tabs(data, most_unpacked) if is_workbook(data) else [self._text(data)]
        in_campaign = self._campaign is not None
        found = [matching.matched(self._vocabulary, one, in_campaign=in_campaign) for one in listings]
        self._show(found)
        self._recall_columns()
        sorted_rows = [self._rows(one) for one in found]
        count = sum(map(len, sorted_rows))
        most, holder = (self._campaign.most, "campaign") if self._campaign else (self._roster.most, "table")
        if not count:
            first = listings[0]
            where = f" under the headings in row {first.headings}" if first.layout == "rows" else " in this"
            raise Malformed(f"There are no characters{where}.")
        if count > most:
            advice = "" if self._campaign else " A campaign holds more."
            raise Malformed(
                f"This lists {count:,} characters, and a {holder} holds {most:,} at most.{advice}"
            )
        complaints = [text for pair in zip(found, sorted_rows, strict=True) for text in self._enter(*pair)]
        if complaints:
            more = len(complaints) - _MOST_COMPLAINTS
            rest = [f"There is more to mend in {counted(more, 'other row')}."] if more > 0 else []
            raise Malformed("\n".join(complaints[:_MOST_COMPLAINTS] + rest))
        self._sum_up()

    def _text(self, data: bytes) -> Listing:
        source, chosen = self.reading.source, self._choices.encoding
        source.encoding = chosen or texts.encoding_of(data)
        if self._remembered.encoding and not (chosen or data.isascii() or source.encoding.startswith("utf")):
            source.encoding = chosen = self._choices.encoding = self._remembered.encoding
            self._note(f"As last time, the file is read as {texts.ENCODINGS.get(chosen, chosen)}.")
        if chosen or not data.isascii():
            source.encodings = [Choice(*one) for one in texts.ENCODINGS.items()]
        text = texts.decoded(data, "This file", source.encoding)
        if not text.strip():
            raise Malformed("This file is empty. Save or download it again.")
        if other := next((kind for start, kind in _OTHER_KINDS if re.match(start, text)), None):
            raise Malformed(f"This is {other}. Save or download the spreadsheet as XLSX, ODS or CSV.")
        if not chosen and not source.encoding.startswith("utf") and not text.isascii():
            sample = next(cell for cell in re.split('[,;|"\t\n]', text) if not cell.isascii())
            self._note(
                f"This file does not say how its letters are encoded, and is read as Windows-1252. "
                f"If “{sample[:40]}” looks wrong, choose another encoding."
            )
        return self._laid_out(listing_of_text, [text])[0]

    def _laid_out(self, lay: Callable[[Vocabulary, T, Choices], Listing], parts: list[T]) -> list[Listing]:
        listings, choices = [lay(self._vocabulary, part, self._choices) for part in parts], self._choices
        is_headed = any(one.rank > (False, 1) for one in listings)
        if is_headed or self._remembered.headings != 0 or choices.layout or choices.headings is not None:
            return listings
        choices.layout, choices.headings = self._remembered.layout, 0
        self._note("As last time, the file is taken to have no headings.")
        return [lay(self._vocabulary, part, choices) for part in parts]

    def _tabs(self, data: bytes, most_unpacked: int) -> list[Listing]:
        book, wanted = read_workbook(data, most_unpacked), self._choices.tabs
        self._unseen = book.unseen
        if strays := book.unseen.strays:
            self._note(f"Left out, as too far down or across to be part of a roster: {some(strays)}.")
        listings = self._laid_out(listing_of_grid, book.grids)
        if not listings:
            raise Malformed("This workbook has no tab that is not hidden.")
        titles, earlier = [one.grid.title for one in listings], self._remembered.tabs
        if wanted is None and earlier and set(earlier) <= set(titles):
            wanted = self._choices.tabs = earlier
        if wanted is None:
            taken = tabs.roster_tabs(self._vocabulary, listings)
        else:
            taken = [one for one in listings if one.grid.title in wanted]
        read = [one.grid.title for one in taken]
        self.reading.source.tabs = [Tab(title, title in read) for title in titles]
        self._has_several_tabs = len(taken) > 1
        if missing := [f"“{title}”" for title in wanted or () if title not in titles]:
            raise Malformed(f"There is no tab {some(missing, 'or')}. There is {some(_quoted(titles))}.")
        if not taken:
            raise Malformed("Choose a tab to read.")
        others = [one.grid.title for one in listings if one.grid.rows and one.grid.title not in read]
        if self._asked.tabs is None and (others or len(taken) > 1):
            left = f", and not {some(_quoted(others), 'or')}" if others else ""
            subject = "The tabs {} are" if len(taken) > 1 else "Only the tab {} is"
            self._note(
                f"{subject.format(some(_quoted(read)))} read{' as last time' if wanted else ''}{left}."
            )
        if any(one.named_by_tab for one in taken):
            self._note("A tab with no Name is taken to be called after its character.")
        return taken

    def _show(self, found: list[Matched]) -> None:
        source, first = self.reading.source, found[0].listing
        source.layout, source.headings, source.tab = first.layout, first.headings, first.grid.title
        source.cells = [
            CellRow(number, [cell[:_LETTERS_SHOWN] for cell in cells[:_COLUMNS_SHOWN]])
            for number, cells in islice(first.grid.rows.items(), _ROWS_SHOWN)
        ]
        columns: dict[str, Column] = {}
        for one in found:
            for at, (label, match) in enumerate(zip(one.labels, one.matches, strict=True)):
                samples = [text[:_LETTERS_SHOWN] for text in one.samples(at, 3)]
                if samples or label in one.listing.texts:
                    column = columns.setdefault(
                        choice_key(label), Column(label, match.field or "", match.by, [])
                    )
                    column.samples = (column.samples + samples)[:3]
        source.columns = list(columns.values())

    def _recall_columns(self) -> None:
        """Adds the remembered columns that this file has to the choices, and says which they are."""
        asked = set(map(choice_key, self._asked.columns))
        recalled = {
            column.heading: match.field or ""
            for column in self.reading.source.columns
            if (match := self._vocabulary.match(column.heading)).by == "choice"
            and choice_key(column.heading) not in asked
        }
        if recalled:
            self._choices.columns = recalled | self._asked.columns
            said = [
                f"“{text[:60]}” is {heading(self._roster, name) if name else 'left out'}"
                for text, name in recalled.items()
            ]
            self._note(f"As last time, {some(said)}.")

    def _rows(self, found: Matched) -> list[Row]:
        listing, lone_names = found.listing, self._asked.lone_names or self._remembered.lone_names
        try:
            self._check_headed(found)
            may_lack = self._campaign is not None and self._campaign.known is not None
            for note in (*listing.notes, *matching.check(self._vocabulary, found, may_lack=may_lack)):
                self._note(note)
            rows = Rows(self._vocabulary, found, lone_names, self._is_known)
        except Malformed as error:
            raise Malformed(self._in_tab(listing, str(error))) from None
        self.reading.source.has_lone_names |= rows.has_lone_names
        if rows.has_lone_names:
            self._choices.lone_names = lone_names
        self._remarks += [self._in_tab(listing, note) for note in rows.notes]
        if rows.sections:
            kept = "" if self._campaign else " Only a campaign keeps groups."
            self._note(f"Taken as the names of groups: {some(_quoted(rows.sections))}.{kept}")
        if doubt := blanks.doubted(self._roster, self._unseen, found, rows.characters):
            self._note(self._in_tab(listing, doubt))
        return rows.characters

    def _is_known(self, name: str) -> bool:
        known = self._campaign.known if self._campaign else None
        return known is not None and known(name) is not None

    def _check_headed(self, found: Matched) -> None:
        listing = found.listing
        if listing.grid.fault:
            raise Malformed(listing.grid.fault)
        is_alone = listing.known == {"name"} and len(found.labels) == 1
        if (
            len(listing.known) < 2
            and not is_alone
            and not any(match.by == "choice" for match in found.matches)
        ):
            usual = listed(heading(self._roster, name) for name in self._roster.usual)
            raise Malformed(
                f"No row of headings was found. Say what each column is, or use headings such as {usual}."
            )

    def _enter(self, found: Matched, rows: list[Row]) -> list[str]:
        """Gives a complaint for each row that cannot be read."""
        listing, complaints = found.listing, []
        reader = EntryReader(self._vocabulary, found, self._campaign.known if self._campaign else None)
        group = tabs.group_of(listing) if self._has_several_tabs else ""
        if group and self._campaign and GROUP not in found.fields:
            self._note("Each tab’s title is taken as its characters’ group.")
        is_locked, name_at = self._campaign.is_locked if self._campaign else None, found.fields.index("name")
        scored = [at for at, name in enumerate(found.fields) if name in (SCORES, *self._roster.scores)]
        unscored = []
        for row in rows:
            if is_locked and is_locked(name := one_line(row.cells[name_at][:200])):
                self.reading.locked.append(name)
                continue
            try:
                entry, remarks = reader.entry(row, group)
            except Malformed as error:
                complaints.append(self._in_tab(listing, str(error)))
                continue
            entry.place = self._in_tab(listing, entry.place)
            self.reading.entries.append(entry)
            self._remarks += [f"{entry.place}: {remark}" for remark in remarks]
            if all(is_blank(row.cells[at]) for at in scored) and not self._is_known(entry.row.name):
                unscored.append(entry.row.name)
        if unscored:
            some_scores = listed((heading(self._roster, name) for name in self._roster.scores[:2]), "or")
            whose = f" for {some(unscored)}" if scored else ""
            warning = (
                f"No score, such as {some_scores}, was found{whose}, so every one is left at its default."
            )
            self.reading.notes.insert(0, self._in_tab(listing, warning))
        return complaints

    def _sum_up(self) -> None:
        if not self._campaign:
            names = Counter(row.name for row in self.reading.characters)
            self._remarks += [
                f"{name} is listed {count} times." for name, count in names.items() if count > 1
            ]
        self.reading.notes += self._remarks[:_MOST_REMARKS]
        if (more := len(self._remarks) - _MOST_REMARKS) > 0:
            self._note(f"There {'is' if more == 1 else 'are'} {counted(more, 'more such note')}.")

    def _in_tab(self, listing: Listing, text: str) -> str:
        return f"Tab “{listing.grid.title}”: {text}" if self._has_several_tabs else text

    def _note(self, note: str) -> None:
        if note not in self.reading.notes:
            self.reading.notes.append(note)


def _quoted(names: list[str]) -> list[str]:
    return [f"“{name}”" for name in names]
