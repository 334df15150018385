"""Each game in WebKit: a form that outlives a reload, then several moves. No step depends on chance."""

from tests.support.clients import eventually, new_table


def type_and_reload(phone, label, text):
    phone.type(label, text)
    phone.reload()
    assert phone.field(label).get_property("value") == text


def test_why_dragon(phone):
    phone.start("Why Would You Fight a Dragon?", "Play solo")
    phone.tap("Make your own")
    type_and_reload(phone, "Name", "Brynja")
    phone.tap("Join the hunt")
    phone.see(".vitals", "Brynja")
    phone.use_real_dice()
    phone.take("face_fury", "Body", dice=(1, 4))
    phone.reload()
    phone.see(".live-roll .total", "= 6")
    # A 10+, since what a 7–9 costs depends on the approach that was dealt.
    phone.take("stoke", dice=(6,))
    phone.see("[data-action=go_for]", "Flee")
    phone.read_story("Brynja: Pyre 0 → 1")


def test_cabour(phone, server):
    referee = new_table(server, game="cabour", rulings={"timer_counts": "rounds"})
    phone.join(referee, "Ann")
    phone.tap("Make your own hero")
    type_and_reload(phone, "Name", "Brynja")
    phone.tap("Join the party")
    phone.see(".vitals", "Brynja")
    referee.act("begin")
    referee.act("correct", target="room", field="timer", value=20)
    phone.use_real_dice()
    phone.tap("Zoom in")
    phone.take("search", "Listen", dice=(20,))
    phone.see(".pin")
    phone.reload()
    phone.see(".pin")
    phone.take("end_turn")
    phone.see(".prompt", "Waiting for the referee")
    referee.take("judge_noise")
    phone.see(".strip", "Round 2")
    phone.read_story("Brynja listens")


def test_dragon_warriors(phone, server):
    host = new_table(server, game="dragon-warriors")
    phone.join(host, "Ann")
    phone.use_real_dice()
    phone.tap("Make your own")
    phone.take("draw_looks")
    turn_up(phone, "7", "hearts")
    type_and_reload(phone, "Name", "Brynja")
    phone.tap("Join the party")
    phone.see(".combatant", "Brynja")
    host.take("ask_draw")
    phone.take("draw")
    turn_up(phone, "2", "diamonds")
    phone.see(".cloth .verdict", "Success")
    phone.tap("", ".pile")
    phone.see(".discards .card")
    phone.tap("Close")
    phone.read_story("Brynja draws")


def turn_up(phone, rank, suit):
    phone.tap(rank, "dialog .chips button")
    phone.tap(f"{rank} of {suit}")


def test_reign(phone, server):
    rival = new_table(server, game="reign", solo=True)
    rival.take("take_fighter", name="Ser Aldric")
    phone.join(rival, "Bo")
    phone.tap("Make a fighter")
    type_and_reload(phone, "Name", "Brynja")
    phone.tap("Join the roster")
    phone.use_real_dice()
    phone.take("challenge")
    phone.tap("Challenge to a duel", "[type=submit]")
    phone.take("roll_initiative", dice=(20,))
    rival.take("roll_initiative", dice=[1])
    phone.take("attack", dice=(19,))
    phone.see(".prompt", "Ser Aldric")
    rival.take("oppose", dice=[2])
    phone.reload()
    phone.see(".clash .total")
    phone.read_story("Brynja hits Ser Aldric")


def test_war_and_dragons(phone, server):
    staff = new_table(server, game="war-and-dragons", quickstart=True)
    phone.join(staff, "Ann")
    phone.take("claim", "Corvin")
    phone.take("request_defence")
    type_and_reload(phone, "How do you prepare it?", "A ditch under the barley")
    phone.tap("Prepare a defence", "[type=submit]")
    phone.see(".requests", "A ditch under the barley")
    staff.take("judge_request")
    staff.act("begin_battle")
    phone.take("give_order", "Lady Maren")
    phone.see(".force", "To attack")
    phone.reload()
    phone.tap("Corvin", ".force button")
    phone.tap("Close")
    phone.read_story("Corvin seals an order")


def test_the_page_is_watched_for_errors(phone):
    phone.browser.execute_script(
        "document.head.append(Object.assign(document.createElement('script'), {text: '0'}))"
    )
    assert eventually(phone.errors) == ["Blocked: script-src-elem"]
    phone.open_afresh()
