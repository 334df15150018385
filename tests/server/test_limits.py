"""One server with low limits. Each test comes from an address of its own, as told by a trusted proxy."""

import io
import itertools
import json
import re
import socket
import zipfile
from contextlib import ExitStack, suppress
from pathlib import Path

import msgspec
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.clients import HTTP, command, eventually, new_table, ok
from tests.support.server import seeded_server
from wyrmtable.errors import Malformed
from wyrmtable.server.limits import rate_limits
from wyrmtable.server.limits.guard import Guard
from wyrmtable.server.settings import Limits, read_settings

LOW = {
    "request_kib": 64,
    "import_mib": 1,
    "roster_mib": 1,
    "workbook_mib": 1,
    "nesting": 10,
    "text": 100,
    "dice": 10,
    "seats": 3,
    "characters": 2,
    "sockets": 5,
    "sockets_per_address": 3,
    "sockets_per_seat": 2,
    "commands_per_minute": 30,
    "requests_per_minute": 60,
    "tables_per_hour": 3,
    "sent_mib_per_hour": 2,
    "stall_seconds": 2,
}
NEW = {"game": "why-dragon", "name": "Ada"}

_numbers = itertools.count(1)


def limited(**limits):
    return ("--no-browser", *(f"--limit={name}={most}" for name, most in limits.items()))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with seeded_server(tmp_path_factory.mktemp("limits") / "tables.db", options=limited(**LOW)) as server:
        yield server
        assert "Traceback" not in server.output


@pytest.fixture
def fresh_server(tmp_path):
    """One where no earlier test's socket can still be closing."""
    with seeded_server(tmp_path / "tables.db", options=limited(**LOW)) as server:
        yield server


@pytest.fixture(autouse=True)
def address(monkeypatch):
    address = f"192.0.2.{next(_numbers)}"
    monkeypatch.setitem(HTTP.headers, "X-Forwarded-For", address)
    return address


def said(response):
    return response.status_code, response.json()["detail"]


def greeted(stack, guest, address, **options):
    url, headers = f"ws{guest.url.removeprefix('http')}/live", {"X-Forwarded-For": address}
    line = stack.enter_context(connect(url, proxy=None, additional_headers=headers, **options))
    with suppress(ConnectionClosed):
        line.send(json.dumps({"token": guest.token}))
    return line, json.loads(line.recv(30))


def raw(server, request):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as line:
        try:
            line.sendall(request)
            return line.recv(4096)
        except ConnectionError:
            return b""


def test_the_docs_give_every_limit_and_its_default():
    page = (Path(__file__).parents[2] / "docs" / "server.md").read_text("utf-8")
    rows = re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", page, re.MULTILINE)
    assert {name: int(most.replace(",", "")) for name, most in rows} == msgspec.structs.asdict(Limits())


def test_a_flag_wins_over_a_variable():
    variables = {"WYRMTABLE_LIMIT_SEATS": "5", "WYRMTABLE_LIMIT_DICE": "50"}
    limits = read_settings(None, "", ["seats=12"], variables).limits
    assert (limits.seats, limits.dice) == (12, 50)


@pytest.mark.parametrize(
    ("key", "proxies", "limit", "says"),
    [
        ("short", "", "seats=5", "8 to 200"),
        (None, "proxy", "seats=5", "not an address"),
        (None, "", "seats", "a name and a number"),
        (None, "", "saets=5", "Did you mean “seats”"),
        (None, "", "seats=101", "at most 100"),
        (None, "", "sockets=many", "whole number"),
    ],
)
def test_a_bad_setting_is_named(key, proxies, limit, says):
    with pytest.raises(Malformed, match=says):
        read_settings(key, proxies, [limit], {})


def test_an_allowance_comes_back_evenly_and_never_grows_past_whole(monkeypatch):
    def spends(at):
        monkeypatch.setattr(rate_limits, "monotonic", lambda: at)
        count = 0
        with pytest.raises(rate_limits.Busy) as busy:
            while count < 100:
                rate.spend("here")
                count += 1
        return count, busy.value.headers["Retry-After"]

    rate = rate_limits.RateLimit("six a minute", 6, 60, "Too fast.")
    assert [spends(at) for at in (0, 4, 25, 1000)] == [(6, "10"), (0, "6"), (2, "5"), (6, "10")]


def test_a_script_that_runs_for_two_hours_stays_within_the_defaults(monkeypatch):
    guard = Guard(read_settings(None, "", [], {}))
    for second in range(7200):
        monkeypatch.setattr(rate_limits, "monotonic", lambda second=second: second)
        guard.commands.spend("here", 900)
        guard.requests.spend("here", 1800)
        guard.sent.spend("here", 900 * 500)
    with pytest.raises(rate_limits.Busy):
        guard.commands.spend("here", 60_000)


def test_a_large_body_is_refused_before_it_is_sent_or_as_it_comes(server):
    head = b"POST /api/tables/import HTTP/1.1\r\nHost: x\r\nContent-Length: 1048577\r\n\r\n"
    assert raw(server, head).startswith(b"HTTP/1.1 413")
    chunked = HTTP.post(f"{server.url}/api/tables", content=(b" " * 1024 for _ in range(65)))
    assert said(chunked) == (413, "That is too large: this server takes up to 64 KiB.")
    assert HTTP.post(f"{server.url}/api/tables", content=json.dumps(NEW).ljust(65_536)).status_code == 201


def test_a_roster_is_limited_packed_and_unpacked(server):
    def preview(file):
        return said(
            HTTP.post(
                f"{dm.url}/roster/preview", content=file, headers={"Authorization": f"Bearer {dm.token}"}
            )
        )

    dm, workbook = new_table(server, game="reign"), io.BytesIO()
    with zipfile.ZipFile(workbook, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_rels/.rels", b" " * (2**20 + 1))
    assert "too large once unpacked: the most is 1 MiB" in preview(workbook.getvalue())[1]
    assert preview(b" " * (2**20 + 1)) == (413, "That is too large: this server takes up to 1 MiB.")


def test_text_dice_seats_and_characters_can_be_held_lower(server, dm):
    dm.act("say", text="x" * 100)
    assert said(dm.send("say", text="x" * 101)) == (
        400,
        "That is too long: this server takes up to 100 characters.",
    )
    dm.act("roll", formula="10d2!")
    dm.act("roll", formula="10d2r1")
    for refused in dm.send("roll", formula="2x6d6>1"), dm.send("say", text="/r 11d6"):
        assert said(refused) == (400, "That is too many dice. Roll at most 10 at once.")
    players = [dm.invite("Bryn"), dm.invite("Cai")]
    fourth = dm.post("/seats", {"invite": ok(dm.get("/invites"))["spectator"], "name": "Dee"})
    assert said(fourth) == (409, "A table on this server has at most 3 seats.")
    crowded = HTTP.post(f"{server.url}/api/tables", json=NEW | {"game": "cabour", "quickstart": True})
    assert said(crowded) == (409, "A table on this server has at most 2 characters.")
    for player in players:
        player.take("take_hunter")
    assert said(dm.send("take_hunter", **dm.offer("take_hunter")["defaults"])) == said(crowded)


def test_a_large_socket_message_closes_the_socket(dm, address):
    with ExitStack() as stack, pytest.raises(ConnectionClosed, match="1009"):
        line, _ = greeted(stack, dm, address)
        line.send(" " * 65_537)
        line.recv(30)


@pytest.mark.slow
def test_endless_headers_and_stalled_requests_are_cut_off(server):
    assert raw(server, b"GET / HTTP/1.1\r\nHost: " + b"x" * 70_000)[:12] in (b"HTTP/1.1 400", b"")
    assert raw(server, b"GET / HTTP/1.1\r\nHost") == b""
    stalled = b"POST /api/tables HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{"
    assert raw(server, stalled).startswith(b"HTTP/1.1 408")


def test_headers_that_come_all_at_once_may_take_64_kib_and_no_more(server):
    def answer(size):
        start = b"GET /api/server HTTP/1.1\r\nHost: x\r\nPadding: "
        return raw(server, start.ljust(size - 4, b"x") + b"\r\n\r\n")[:12]

    assert [answer(65_536), answer(65_537)] == [b"HTTP/1.1 200", b"HTTP/1.1 400"]


def test_nesting_is_counted_from_the_outermost_object(dm):
    def note(lists):
        return said(dm.send("note", text=json.loads("[" * lists + "]" * lists)))

    assert note(8) == (400, "Note: “text” must be text, not a list.")
    assert note(9) == (400, "The request has lists within lists, more than 10 deep.")


def test_new_tables_are_counted_by_address_and_an_ipv6_network_is_one_address(server):
    def made(address):
        return HTTP.post(f"{server.url}/api/tables", json=NEW, headers={"X-Forwarded-For": address})

    assert [made(f"2001:db8::{n}").status_code for n in range(4)] == [201, 201, 201, 429]
    refused = made("198.51.100.1, 2001:db8::9")
    assert said(refused) == (
        429,
        "Too many tables have been made from your address. Try again in 20 minutes.",
    )
    assert 1100 < int(refused.headers["Retry-After"]) <= 1200
    assert made("2001:db8:1::1").status_code == 201
    assert server.output.count("2001:db8::/64 met the limit tables_per_hour") == 1


@pytest.mark.slow
def test_an_address_given_by_anyone_but_a_trusted_proxy_is_ignored(tmp_path):
    options = (*limited(tables_per_hour=1), "--trusted-proxies", "10.0.0.0/8")
    with seeded_server(tmp_path / "tables.db", options=options) as server:
        new_table(server)
        again = HTTP.post(f"{server.url}/api/tables", json=NEW, headers={"X-Forwarded-For": "198.51.100.1"})
        assert again.status_code == 429


def test_commands_share_one_allowance_by_socket_and_by_request_and_a_refused_one_does_nothing(dm, address):
    with ExitStack() as stack:
        line, _ = greeted(stack, dm, address)
        for number in range(100):
            line.send(json.dumps(command("say", text=str(number))))
        answers = (answer for answer in map(json.loads, line) if answer["type"] != "update")
        statuses = [answer.get("problem", {}).get("status") for answer in itertools.islice(answers, 100)]
    assert set(statuses[:30]) == {None}
    assert set(statuses) == {None, 429}
    assert len(dm.snapshot()["log"]) == 1 + statuses.count(None)
    assert 429 in [dm.send("say", text="More").status_code for _ in range(10)]


def test_requests_and_bytes_have_rates_too(server):
    sent = [HTTP.post(f"{server.url}/api/qr", content=b" " * 60_000).status_code for _ in range(36)]
    assert sent == [400] * 34 + [429] * 2
    assert 429 in [HTTP.get(f"{server.url}/api/server").status_code for _ in range(80)]


def test_sockets_are_counted_by_seat_by_address_and_in_all(fresh_server):
    def answer(guest, address):
        return greeted(stack, guest, address)[1].get("problem", {}).get("detail")

    dm = new_table(fresh_server)
    bryn, cai = dm.invite("Bryn"), dm.invite("Cai")
    with ExitStack() as stack:
        assert [answer(dm, f"203.0.113.{n}") for n in (1, 1, 2)][1:] == [
            None,
            "This seat is open in too many windows. Close some.",
        ]
        assert [answer(bryn, "203.0.113.1") for _ in range(2)] == [
            None,
            "Your address has too many tables open.",
        ]
        assert [answer(cai, "203.0.113.3") for _ in range(2)] == [None, None]
        assert answer(bryn, "203.0.113.4") == "This server is full. Try again in a while."
    with ExitStack() as stack:
        # The server learns of a close a moment after the client does.
        eventually(lambda: answer(dm, "203.0.113.1") is None)


@pytest.mark.slow
def test_a_client_that_stops_reading_is_dropped_while_play_goes_on_and_can_catch_up(tmp_path, address):
    with seeded_server(tmp_path / "t.db", options=limited(backlog=8)) as server, ExitStack() as stack:
        dm = new_table(server)
        bryn = dm.invite("Bryn")
        # Every update carries the note, which soon fills the buffers on the way.
        bryn.act("note", text="🐉" * 20_000)
        _, first = greeted(stack, bryn, address, max_queue=1, close_timeout=0)
        for count in range(1, 900):
            dm.act("say", text=str(count))
            if count % 10 == 0 and not dm.snapshot()["seats"][1]["online"]:
                break
        else:
            pytest.fail("The socket was never dropped.")
        with bryn.live(after=first["seq"]) as again:
            assert [line["text"] for line in again.log] == [str(n) for n in range(1, count + 1)]
