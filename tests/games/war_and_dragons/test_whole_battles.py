import pytest

from tests.support.games import HOST, Bench
from wyrmtable.engine import corrections
from wyrmtable.errors import Malformed

GAME = "war-and-dragons"


def play_likely_offers(table):
    for _ in range(1500):
        if table.game.result(table.state):
            return
        seat, offer = next(
            (seat.id, offer)
            for seat in table.room.seats
            for offer in table.offers(seat.id)
            if offer.enabled and offer.likely
        )
        table.send(seat, offer.action, offer.defaults, dice=None)
        for _ in range(20):
            if table.last.unfinished:
                table.amend(dice=None)
        assert not table.last.unfinished


@pytest.mark.parametrize("solo", [False, True])
@pytest.mark.parametrize("scenario", [None, {"battle": "armies"}, {"battle": "dragon-and-army"}])
def test_likely_offers_alone_carry_a_battle_to_its_report(solo, scenario):
    table = Bench(GAME, solo=solo, players=1, scenario=scenario)
    play_likely_offers(table)
    assert "holds the field after" in table.view("p1").report[0]


def test_staff_can_order_all_their_forces_at_once_and_give_a_side_to_the_autopilot():
    table = Bench(GAME, scenario={})
    table.act(HOST, "delegate_side", side=2)
    table.act(HOST, "begin_battle")
    assert [force.order is not None for force in table.state.forces] == [False, False, True, True]
    table.act(HOST, "order_all")
    assert table.offer(HOST, "resolve_round", stepwise=False).likely


def test_a_late_force_joins_between_rounds(war):
    battle = war(players=3)
    battle.round()
    battle.act("p3", "create_force", sheet={"name": "The Fleet", "side": 2})
    assert "The Fleet" in [waiting.name for waiting in battle.seen(HOST).waiting]


def test_without_staff_nobody_waits_for_a_player_who_is_away():
    table = Bench(GAME, solo=True, scenario={})
    table.act("p1", "claim", character=table.state.forces[0].id)
    table.act("p2", "claim", character=table.state.forces[2].id)
    table.act("p1", "begin_battle")
    table.set_away("p2")
    table.act("p1", "give_order", order="hold", dice=None)
    assert "Orders for Corvin on Nightgall: hold." in table.story("p1")


def test_correcting_away_the_last_morale_calls_for_a_last_stand(war):
    battle = war()
    battle.amend(corrections.correct, battle["Zoe"].id, "morale_lost", 9)
    assert battle.asked() == ["LastStand"]


def test_a_long_report_is_split_for_discord_keeps_names_and_pings_nobody():
    names = [f"@everyone <b>Fáfnir</b> {{0}} {'🐉' * 40} {n}" for n in range(24)]
    table = Bench(
        GAME, scenario={"forces": [{"name": name, "side": 1 + n % 2} for n, name in enumerate(names)]}
    )
    table.act(HOST, "begin_battle")
    table.act(HOST, "end_battle", holder=0)
    parts = table.view("p1").report
    assert len(parts) > 1
    assert all(len(part.encode("utf-16-le")) <= 4000 and "@everyone" not in part for part in parts)
    assert all(name in "".join(parts).replace("\u200b", "") for name in names)


def test_a_scenario_needs_both_sides():
    with pytest.raises(Malformed, match="side = 2"):
        Bench(GAME, scenario={"forces": [{"name": "Alone"}]})
