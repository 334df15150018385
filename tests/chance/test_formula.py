import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wyrmtable
from wyrmtable.chance import EnteredChance, RandomChance
from wyrmtable.chance.formula import parse
from wyrmtable.errors import DiceNeeded, Malformed


def roll(text, *faces):
    chance = EnteredChance(faces, RandomChance(0))
    rolled = parse(text).roll(chance)
    chance.check_all_used()
    return rolled


@pytest.mark.parametrize(
    ("typed", "echo"),
    [
        ("2 d 6", "2d6"),
        (" 2D6 + 1 ", "2d6+1"),
        ("d20", "1d20"),
        ("D%", "1d100"),
        ("2d6+-1", "2d6-1"),
        ("2d6 - -1", "2d6+1"),
        *[(f"2d6{dash}1", "2d6-1") for dash in "−–—‐‑－"],
        ("２ｄ６＋１", "2d6+1"),
        ("2d6\u00a0+\u200b1\n", "2d6+1"),
        ("/r 2d6", "2d6"),
        ("/ROLL d6", "1d6"),
        ("-1+2d6", "-1+2d6"),
        ("+2d6", "2d6"),
        ("(2d6+1) × 2", "(2d6+1)*2"),
        ("10-(d4+1)", "10-(1d4+1)"),
        ("4d6 KH 3", "4d6kh3"),
        ("2d20kl+5", "2d20kl1+5"),
        ("4d6!dl1", "4d6!dl1"),
        ("2d6 !", "2d6!"),
        ("2d6 ! + 1", "2d6!+1"),
        ("4d6 r1", "4d6r1"),
        ("4d6rr=1", "4d6r1"),
        ("4d6RO<2", "4d6ro<2"),
        ("4d6!r1kh3>=4", "4d6r1!kh3>=4"),
        ("5d10 ≥ 7", "5d10>=7"),
        ("5d10>=8!", "5d10>=8!"),
        ("2d6 ÷ 2", "2d6/2"),
        ("3*(d6/2)", "3*(1d6/2)"),
        ("-(d6/2)", "-(1d6/2)"),
        ("d20/(2*d4)", "1d20/(2*1d4)"),
        ("4df + 1", "4dF+1"),
        ("dFate", "1dF"),
        ("2d6 [Fire] + d4 [cold]", "2d6[Fire]+1d4[cold]"),
        ("(2d6+1)[fire]+3[str]", "(2d6+1)[fire]+3[str]"),
        ("6#4d6kh3", "6x4d6kh3"),
        ("6 X 4d6kh3", "6x4d6kh3"),
        ("6×4d6", "6*4d6"),
        ("1d20adv+5", "2d20kh1+5"),
        ("(" * 400 + "d6" + ")" * 400, "1d6"),
        ("-" * 900 + "d6", "1d6"),
    ],
    ids=lambda text: text[:20],
)
def test_a_formula_is_read_as_people_type_it(typed, echo):
    formula = parse(typed)
    assert (formula.text, formula.comment) == (echo, "")


@pytest.mark.parametrize(
    ("typed", "echo", "comment"),
    [
        ("1d20 please", "1d20", "please"),
        ("2d6+1 keep going", "2d6+1", "keep going"),
        ("d20 dragon", "1d20", "dragon"),
        ("2d6 + 1 damage", "2d6+1", "damage"),
        ("2d6 khan's axe", "2d6", "khan's axe"),
        ("2d6 drop the rope!", "2d6", "drop the rope!"),
        ("1d20 disarm", "1d20", "disarm"),
        ("1d20 vs DC 15", "1d20", "vs DC 15"),
        ("1d20 2nd attack", "1d20", "2nd attack"),
        ("2d6, for Fáfnir — 🐉", "2d6", "for Fáfnir — 🐉"),
        ("2d6 (fire)", "2d6", "(fire)"),
        ("2d6 <b>x</b>", "2d6", "<b>x</b>"),
        ("2d6 @everyone", "2d6", "@everyone"),
        ("1d8#my +1 sword", "1d8", "my +1 sword"),
        ("d6 a\x1b\nb", "1d6", "a b"),
    ],
)
def test_words_after_a_formula_are_its_comment(typed, echo, comment):
    formula = parse(typed)
    assert (formula.text, formula.comment) == (echo, comment)


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("", "such as 2d6"),
        ("/r", "such as 2d6"),
        ("attack 1d20", "Start with the dice"),
        ("4d6k3", "4d6kh3 (keep the highest 3) or 4d6kl3"),
        ("4d6 k3", "4d6kh3"),
        ("4d6d1", "4d6dl1 (drop the lowest) or 4d6dh1"),
        ("4d6kh3dl1", "One kh"),
        ("2d6+1kh1", "Write 2d6kh1+1"),
        ("4d6kh3!", "Write 4d6!kh3"),
        ("d6!!", "One !"),
        ("d6!>4", "To count successes too, write 1d6>4!"),
        ("2d6 mi2", "not supported"),
        ("1d20 5", "Join it on"),
        ("2d6 1d4", "Join it on"),
        ("2(1d6)", "Join it on"),
        ("2d6 x 2", "To multiply"),
        ("2d6*1.5", "whole numbers"),
        ("2d6²", "not dice notation"),
        ("2d6 ^2", "not dice notation"),
        ("2d6fire", "put # before"),
        ("1d20+str", "stat as its number"),
        ("1d20 attack +5", "words last"),
        ("2d6 and 1d4", "words last"),
        ("2d6 plus 1", "words last"),
        ("2 dragons", "no dice"),
        ("2d6 ! fire damage", "write “2d6 # fire damage”. For exploding dice, write “2d6! fire damage”"),
        ("3d6 ie6", "Write 3d6!"),
        ("5d6 ie6 t4", "Write 5d6>=4!"),
        ("3d6 e5", "Only the top face"),
        ("4d6 ir1", "Write 4d6r1"),
        ("4d6 r2", "4d6ro<=2 (reroll any 2 or less once) or 4d6r2"),
        ("4d6 km2", "middle dice"),
        ("10d6 e6 k8 +4", "Write 10d6!kh8+4"),
        ("5d10 t8 f1", "Failures"),
        ("4d6pl1", "Write 4d6dl1"),
        ("4d6 stats kh3", "Write 4d6kh3"),
        ("4d6r1r2", "one reroll"),
        ("4d6r<1", "write <="),
        ("4d6r<7", "for ever"),
        ("d1000r<1000", "too many faces"),
        ("900d6r<5", "on average"),
        ("d6r6!", "the face that would explode"),
        ("4dF!", "do not explode"),
        ("2d6>=7", "vs 7"),
        ("1d20+5>=15", "1d20+5 vs 15"),
        ("2d6/0", "by zero"),
        ("d6/(d4-1)", "1d4-1 stays above it"),
        ("1/2d6", "divide last"),
        ("floor(d6/2)", "Division rounds down"),
        ("6 4d6", "6x4d6"),
        ("2x3", "To multiply"),
        ("21x1d6", "1 to 20 times"),
        ("20x51d6", "too many dice"),
        ("2d6[fire", "closing bracket"),
        ("2d6[]", "from 1 to 60"),
        ("1d20[adv]", "write 2d20kh1"),
        ("1d20+5[adv]", "write 2d20kh1+5"),
        ("2d6+", "stops at"),
        ("(" * 120 + "d6" + "[a])" * 120, "50 labels"),
        ("2d6**2", "must follow"),
        ("(2d6", "never closed"),
        ("2d6)", "no opening"),
        ("(2d6 fire)", "inside the brackets"),
        ("0d6", "at least one"),
        ("d00", "d%"),
        ("d1!", "for ever"),
        ("2d6kh3", "no more than the 2"),
        ("2d6dl2", "drops every die"),
        ("600d6+401d6", "too many dice"),
        ("d" + "9" * 900, "too large"),
        ("d6" + "*1000000" * 3, "smaller numbers"),
        ("1+" * 400 + "1", "at most 50"),
        ("(" * 5000, "characters long"),
    ],
    ids=lambda text: text[:20],
)
def test_what_could_be_misread_is_refused_with_a_hint(typed, hint):
    with pytest.raises(Malformed) as refusal:
        parse(typed)
    assert hint in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "faces", "working", "total"),
    [
        ("2d6+1", [3, 5], "[3, 5] + 1", 9),
        ("1+d4*2-d6", [3, 5], "1 + [3] * 2 - [5]", 2),
        ("-(d4+1)*2", [3], "-([3] + 1) * 2", -8),
        ("4d6kh3", [2, 6, 1, 4], "[2, 6, (1), 4]", 12),
        ("3d6kl1", [2, 6, 4], "[2, (6), (4)]", 2),
        ("3d6dh1", [2, 6, 4], "[2, (6), 4]", 6),
        ("3d6dl1", [2, 2, 4], "[(2), 2, 4]", 6),
        ("2d6!", [6, 2, 6, 1], "[6!, 2, 6!, 1]", 15),
        ("2d6!kh2", [6, 2, 5], "[6!, (2), 5]", 11),
        ("2d6r1", [1, 4, 1, 2], "[(1r), 4, (1r), 2]", 6),
        ("2d6ro<2", [1, 2, 1], "[(1r), 2, 1]", 3),
        ("2d6r1!kh2", [1, 3, 6, 1, 4], "[(1r), (3), 6!, (1r), 4]", 10),
        ("3d10>7", [7, 8, 10], "[7, 8*, 10*]", 2),
        ("3d10kl2>=7+1", [7, 8, 2], "[7*, (8), 2] + 1", 2),
        ("2d6>=5!", [6, 1, 5], "[6!*, 1, 5*]", 2),
        ("2d6/2", [3, 4], "[3, 4] / 2", 3),
        ("(d6-4)/2", [1], "([1] - 4) / 2", -2),
        ("4dF+1", [-1, 0, 1, 1], "[-, 0, +, +] + 1", 2),
        ("2d6[fire]+d4[cold]", [3, 5, 2], "[3, 5] fire + [2] cold", 10),
    ],
)
def test_a_roll_shows_its_arithmetic(text, faces, working, total):
    rolled = roll(text, *faces)
    assert (rolled.working, rolled.total) == (working, total)
    assert [(die.face, die.entered) for die in rolled.dice] == [(face, True) for face in faces]


def test_dropped_dice_are_flagged():
    assert [die.dropped for die in roll("2d20kh1", 4, 17).dice] == [True, False]


def test_entered_dice_that_explode_ask_for_more():
    with pytest.raises(DiceNeeded) as needed:
        roll("3d6!", 6, 1, 6)
    assert (needed.value.count, needed.value.sides) == (2, 6)


def test_explosions_are_bounded():
    with pytest.raises(Malformed, match="exploded more than"):
        roll("d2!", *[2] * 3000)


@pytest.mark.parametrize(
    ("typed", "reading"),
    [
        ("1d20+5 dis", "2d20 (keep the lowest) plus 5"),
        ("4d6ro<3", "4d6 (reroll any 2 or less once)"),
        ("4d6r1", "4d6 (reroll any 1 as often as it comes up)"),
        ("5d10>7", "5d10 (count the dice that show 8 or more)"),
        ("(2d6+1)/2", "(2d6 plus 1) divided by 2 (round down)"),
        ("4dF-1", "4 Fate dice (each -1, 0 or +1) minus 1"),
        ("6#4d6dl1", "6 separate rolls of 4d6 (drop the lowest)"),
    ],
)
def test_a_form_on_which_rollers_differ_is_echoed_in_words(typed, reading):
    assert parse(typed).echo == f"Read as {reading}."


def test_repeats_are_rolled_apart_and_reported_together():
    rolled = wyrmtable.roll("2x2d6>=5 volley", dice=[5, 6, 1, 5])
    assert [one["total"] for one in rolled["rolls"]] == [2, 1]
    assert (rolled["dice"], rolled["total"]) == ([5, 6, 1, 5], 3)
    assert rolled["line"].startswith(
        "2x2d6>=5 (volley): [5*, 6*] = 2 successes; [1, 5*] = 1 success. Read as"
    )


def test_entered_dice_say_which_roll_and_which_kind_of_die_is_wanted():
    with pytest.raises(DiceNeeded, match=r"1d6 next \(Roll 2 of 2: Reroll\)"):
        wyrmtable.roll("2x1d6r1", dice=[4, 1])
    with pytest.raises(DiceNeeded, match="2dF next"):
        wyrmtable.roll("4dF", dice=["+", "-"])
    with pytest.raises(Malformed, match="cannot have rolled 3"):
        wyrmtable.roll("dF", dice=[3])


def test_rerolls_are_bounded():
    with pytest.raises(Malformed, match="rerolled more than"):
        roll("d2r1", *[1] * 6000)


PIECES = [
    "2d6",
    "d4",
    "d20",
    "3dF",
    "3",
    "0",
    "d",
    "%",
    "kh",
    "dl",
    "!",
    "+",
    "-",
    "*",
    "/",
    "(",
    ")",
    " ",
    "#",
    "x",
    "/r",
    "r1",
    "ro<3",
    ">=2",
    "[a]",
    " adv",
    " drop lowest",
    " k1",
    " t3",
    " reroll ones",
    " half",
]
SUMS = st.recursive(
    st.sampled_from(["d6", "2d4", "7", "3"]),
    lambda part: st.tuples(st.sampled_from(["(", "-("]), part, st.sampled_from("+-*/"), part).map(
        lambda pieces: "".join(pieces) + ")"
    ),
    max_leaves=6,
)


@pytest.mark.slow
@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(PIECES), max_size=5).map("".join).map("3d6{}".format)
    | st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
    | st.text(max_size=6).map("d6 {}".format)
    | SUMS
)
def test_any_text_is_refused_plainly_or_echoed_as_a_formula_that_rolls_the_same(text):
    try:
        formula = parse(text)
    except Malformed as refusal:
        assert len(str(refusal).splitlines()) == 1
    else:
        assert parse(formula.text).roll(RandomChance(1)).total == formula.roll(RandomChance(1)).total
