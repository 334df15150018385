"""A campaign's members, characters, tables and export."""

import time
from contextlib import closing
from functools import partial

from benchmarks.limits.packs import filled_to
from benchmarks.limits.rig import MIB, Rig, trial
from benchmarks.limits.rosters import sending
from benchmarks.limits.traffic import repeated
from tests.support.campaign_bench import full_campaign
from tests.support.campaign_files import exported, parts_of
from tests.support.campaigns import SKILLS, Member, new_campaign
from wyrmtable.storage import Store


def _submitting(member: Member, name: str) -> partial[object]:
    return partial(member.send, "submit", sheet=SKILLS | {"name": name}, options={"veteran": True})


@trial
def campaign_counts(rig: Rig) -> None:
    bench = full_campaign(time.time())
    with closing(Store(rig.server.db_path)) as store:
        bench.store_in(store)
    owner, invite = Member(rig.server.url, bench.campaign.id, "Ada"), bench.campaign.settings.invite
    rig.within("a nearly full campaign, loaded", owner.get)
    for what, most, attempt in (
        ("member", 2000, lambda name: owner.post("/members", {"invite": invite, "name": name})),
        ("character", 5000, lambda name: _submitting(owner, name)()),
        ("open table", 500, lambda name: owner.send_open(title=name)),
    ):
        rig.within(f"the {most:,}th {what}", partial(attempt, "Last"))
        rig.past("one more", partial(attempt, "Late"), 409, f"{most:,}")
    file = rig.within("its export", partial(owner.get, "/export")).content
    rig.within("imported again", partial(rig.post, "/campaigns/import", content=file))


@trial
def member_counts(rig: Rig) -> None:
    owner = new_campaign(rig.server, approval=False)
    member = owner.invite("Bryn")
    rows = "".join(f"Knight {number},1,Bryn\n" for number in range(49))
    sending(owner, f"Name,Fighting,Player\n{rows}")().raise_for_status()
    rig.within("a member's 50th character", _submitting(member, "Last"))
    rig.past("one more", _submitting(member, "Late"), 409, "50 characters")
    ask = partial(member.send, "ask_staff", text="May I?")
    rig.within("10 unanswered requests", repeated(10, ask))
    rig.past("one more", ask, 409, "10 requests")


@trial
def campaign_mib(rig: Rig) -> None:
    owner = new_campaign(rig.server)
    owner.open()
    file = filled_to(512 * MIB, parts_of(exported(owner)))

    def send(*more: bytes) -> object:
        # In pieces, since the client would copy what is left of one long body at every write.
        pieces = (file[start : start + MIB] for start in range(0, len(file), MIB))
        length = {"Content-Length": str(len(file) + len(more))}
        return rig.post(
            "/campaigns/import", content=(one for all in (pieces, more) for one in all), headers=length
        )

    rig.within("512 MiB, mostly padding", send)
    rig.past("a byte more", partial(send, b"\0"), 413, "512 MiB")
