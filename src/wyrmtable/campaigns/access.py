"""Who a token is, and what that member may know and do."""

from collections.abc import Mapping

from msgspec import Struct

from wyrmtable.campaigns.model import Campaign, CharacterRecord, Member, Note, Request, TableRecord
from wyrmtable.errors import Forbidden, Unknown
from wyrmtable.tables import keys
from wyrmtable.tables.model import WATCHER, Person, Table

NO_SUCH_CHARACTER = "There is no such character on this campaign’s roster."


class AsMember(str):
    """A member's id, which the server's own code may give in place of a token. No request can make one."""

    __slots__ = ()


class NoMember(keys.Unseated):
    def __init__(self) -> None:
        Forbidden.__init__(self, "This link is no member’s of this campaign. Ask its owner for a new one.")


class Keyring:
    """Finds members by their tokens."""

    def __init__(self) -> None:
        self._members: Mapping[str, Member] = {}
        self._by_hash: dict[str, Member] = {}

    def holder(self, campaign: Campaign, token: str) -> Member | None:
        if isinstance(token, AsMember):
            return campaign.members.get(token)
        if campaign.members is not self._members:
            self._members = campaign.members
            self._by_hash = {known: one for one in self._members.values() for known in one.token_hashes}
        return self._by_hash.get(keys.hashed(token))


def seat_of(table: Table, member: Member) -> Person:
    """A closed table keeps its seats, so someone who is no longer staff may still have the referee's."""
    for person in table.setup.people:
        if person.member == member.id and (person.role != "referee" or member.is_staff):
            return person
    return Person(WATCHER, member.name, "spectator", member=member.id)


class Reader(Struct, frozen=True):
    """One member's hold on a campaign."""

    campaign: Campaign
    member: Member
    now: float

    def must_be_staff(self, doing: str) -> None:
        if not self.member.is_staff:
            raise Forbidden(f"Only the campaign’s staff can {doing}.")

    def must_own(self, doing: str) -> None:
        if self.member.role != "owner":
            raise Forbidden(f"Only the campaign’s owner can {doing}.")

    def plays_at(self, table_id: str | None) -> bool:
        table = self.campaign.tables.get(table_id or "")
        return table is not None and self.member.id in table.players

    def is_staff_at(self, table_id: str | None) -> bool:
        return self.member.is_staff and not self.plays_at(table_id)

    def must_be_staff_at(self, table: TableRecord, doing: str) -> None:
        self.must_be_staff(doing)
        if self.plays_at(table.id):
            raise Forbidden(f"You play at “{table.title}”, so only other staff can {doing}.")

    def owns(self, character: CharacterRecord) -> bool:
        return character.member == self.member.id

    def must_play(self, character: CharacterRecord) -> None:
        if not self.owns(character):
            raise Forbidden(f"{character.name} is not yours.")

    def knows(self, character: CharacterRecord) -> bool:
        return self.member.is_staff or not character.sheet.hidden

    def is_staff_for(self, character: CharacterRecord) -> bool:
        """A hidden character must seem to be at home to staff who play where it lies in wait."""
        return self.member.is_staff and (character.sheet.hidden or not self.plays_at(character.table))

    def table_of(self, character: CharacterRecord) -> str | None:
        return None if character.sheet.hidden and self.plays_at(character.table) else character.table

    def why_kept_from(self, character: CharacterRecord) -> str | None:
        """It holds whether or not a hidden character is at the reader's table, so that it tells nothing."""
        if character.sheet.hidden and self.table_of(character) is None:
            for table in self.campaign.tables.values():
                if table.referees and not table.closed and self.member.id in table.players:
                    return (
                        f"You play at “{table.title}”, where {character.name} might lie in wait. "
                        "Until it closes, only other staff can change or lend a hidden character."
                    )
        return None

    def must_not_be_kept_from(self, character: CharacterRecord) -> None:
        if reason := self.why_kept_from(character):
            raise Forbidden(reason)

    def character(self, character_id: str) -> CharacterRecord:
        character = self.campaign.characters.get(character_id)
        if character is None or not self.knows(character):
            raise Unknown(NO_SUCH_CHARACTER)
        return character

    def reads_request(self, request: Request) -> bool:
        """One about a character may be a plan against staff who play at its table."""
        character = self.campaign.characters.get(request.character or "")
        is_staff = self.is_staff_for(character) if character else self.member.is_staff
        return is_staff or request.member == self.member.id

    def hears(self, note: Note) -> bool:
        if not note.secret or note.shared_with == self.member.id:
            return True
        character = self.campaign.characters.get(note.character or "")
        return self.is_staff_at(note.table) and (character is None or self.is_staff_for(character))
