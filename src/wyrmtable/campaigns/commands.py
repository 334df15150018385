"""The one way in: a member's command changes a draft, or is refused."""

from wyrmtable.campaigns import closing, seats
from wyrmtable.campaigns.actions import characters, members, portraits, requests, submissions, tables
from wyrmtable.campaigns.actions.base import CampaignAction, CharacterAction
from wyrmtable.campaigns.draft import CampaignDraft
from wyrmtable.campaigns.protocol import CampaignCommand, CampaignReceipt
from wyrmtable.engine.schema.reading import read, suggestion
from wyrmtable.errors import Malformed

CHARACTER_ACTIONS: tuple[type[submissions.Submit] | type[CharacterAction], ...] = (
    submissions.Submit,
    submissions.Approve,
    submissions.Return,
    submissions.Withdraw,
    characters.Correct,
    characters.Retire,
    characters.Restore,
    characters.Delete,
    characters.Assign,
    characters.Claim,
    characters.Release,
    portraits.SetPortrait,
)
TABLE_ACTIONS: tuple[type[tables.TableAction], ...] = (
    tables.Close,
    tables.Decline,
    tables.AgreeToClose,
    tables.Reopen,
    tables.Delete,
    tables.Referee,
    tables.Leave,
    tables.Bring,
    tables.Sit,
)
_KINDS: tuple[type[CampaignAction], ...] = (
    *CHARACTER_ACTIONS,
    *TABLE_ACTIONS,
    members.SetRole,
    members.RemoveMember,
    members.Rename,
    members.SetCampaign,
    members.RotateInvite,
    requests.AskStaff,
    requests.AnswerRequest,
)
ACTIONS = {kind.ID: kind for kind in _KINDS}


def perform(draft: CampaignDraft, command: CampaignCommand) -> CampaignReceipt:
    kind = ACTIONS.get(command.action)
    if kind is None:
        raise Malformed(f"A campaign has no action “{command.action}”. {suggestion(command.action, ACTIONS)}")
    return read(kind, command.args, kind.LABEL).perform(draft) or CampaignReceipt()


def close_if_due(draft: CampaignDraft, table_id: str) -> CampaignReceipt:
    record = draft.campaign.table(table_id)
    closes_at = seats.link_of(draft.at(table_id)).board.closes_at
    if not record.closed and closes_at is not None and closes_at <= draft.now:
        closing.close(draft, record)
    return CampaignReceipt(table=table_id)
