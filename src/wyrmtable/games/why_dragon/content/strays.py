"""Fangs that are no Dragon's own, for the autopilot to Reveal. They are kept out of the dealt deck."""

from wyrmtable.games.why_dragon.pack import BarrierCard, Ways

_FANGS = (
    BarrierCard(
        name="The Second Jaw",
        emblem="saber-tooth",
        kind="fang",
        text="Behind its teeth there are other teeth, with a longer reach.",
        danger="body",
        threat="The bite falls a yard short of {hunter}. Then the rest of it comes out.",
        ways=Ways("Wedge it open", "Count the hinges, and step aside", "Hold still, and do not be food"),
        destroyed="{hunter} slams the outer jaw on the inner, and it rains teeth.",
        taken="{hunter} unhooks the jaw. It goes on chewing for a day or two.",
        power="Bite what is out of reach",
        future="A poacher sets it in the wood. Now there is no wood.",
    ),
    BarrierCard(
        name="The Early Echo",
        emblem="echo-ripples",
        kind="fang",
        text="Its roar arrives before it does, and from the other side.",
        danger="wits",
        threat="{hunter} hears it land on the left, and hears a scream, and knows the voice.",
        ways=Ways("Swing at the silence", "Time the gap", "Refuse to make that scream"),
        destroyed="{hunter} shouts first. The two sounds meet, and drop dead.",
        taken="{hunter} corks the echo in a flask, which has already said “pop”.",
        power="Hear what is about to happen",
        future="It settles in a chapel, and says the vows before the couples can.",
    ),
    BarrierCard(
        name="The Long Sigh",
        emblem="spider-web",
        kind="fang",
        text="It breathes out, and whoever is downwind cannot see the point.",
        danger="soul",
        threat="A grey warmth rolls over {hunter}. It would be so sensible to lie down.",
        ways=Ways("Keep your legs going", "Get upwind of it", "Think of one thing worth doing"),
        destroyed="{hunter} laughs in its face, and the sigh turns into hiccups.",
        taken="{hunter} catches the sigh in a bellows, and can hardly be bothered to lift it.",
        power="Take the heart out of a fight",
        future="It lies in a valley, where they keep meaning to get the harvest in.",
    ),
)

STRAYS = {card.name: card for card in _FANGS}
