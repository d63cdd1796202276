import pytest

from app.cards.model import Card, CardKind, Tag
from app.effects.effect import KnownCard
from app.engine.card_timing import timing_of
from app.engine.situation import RuleSet
from app.reader.read import read_card
from tests.support.duel import monster, spell, trap


def strips(known):
    marks = {"yes": "Y", "depends": "D", "no": "."}
    timings = timing_of(known, RuleSet.TCG)
    return ["".join(marks[verdict] for verdict in timing.windows.values()) for timing in timings]


def old_trap(english, japanese):
    texts = {"en": english, "ja": japanese}
    card = Card(key="t", name="Test Trap", kind=CardKind.TRAP, tags=frozenset({Tag.NORMAL}), texts=texts)
    return KnownCard(card=card, reading=read_card(card))


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("If a monster this card points to is destroyed: You can draw 1 card.", "monster"),
        ("When an Equip Card equipped to this card is sent to the GY: You can draw 1 card.", "monster"),
        ("When this card declares an attack while equipped: You can draw 1 card.", "monster"),
        ("While equipped with an Equip Spell, this card gains 100 ATK.", "monster"),
        (
            "Banish 2 cards from your hand or field, including this card on the field; draw 1 card.",
            "monster",
        ),
        ("You can banish from your GY, this card and 1 Dragon monster; draw 1 card.", "graveyard"),
        (
            "During the End Phase, if this Set card in your Spell & Trap Zone was destroyed: Draw 1 card.",
            "graveyard",
        ),
        ("If this is the only card in your hand: You can Special Summon this card.", "hand"),
        ("(Quick Effect): You can activate this effect in the GY; Special Summon this card.", "graveyard"),
        (
            "If this card is in your GY because this Xyz Summoned card was destroyed: Draw 1 card.",
            "graveyard",
        ),
        ("If this card is placed in the Spell & Trap Zone: You can draw 1 card.", "spell_trap"),
    ],
)
def test_where_an_effect_is_used_from(text, zone):
    assert monster(text).reading.effects[0].zones == {zone}


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("If exactly 2 of your cards are banished: You can draw 1 card.", ["ignition"]),
        ("Once per turn, if this card is equipped to a monster: You can draw 1 card.", ["ignition"]),
        ("If this card is in Defense Position during your End Phase, you can draw 1 card.", ["trigger"]),
        ("When attacked by your opponent's monster, draw 1 card.", ["trigger"]),
        (
            "By discarding this card, draw 1 card. This effect can be used during either player's turn.",
            ["quick"],
        ),
        ("Discard 1 card during each of your End Phases. If you do not, destroy this card.", ["continuous"]),
        ("If this card attacks, negate all Trap effects until the end of the Damage Step.", ["continuous"]),
        (
            "FLIP: Draw 1 card. After this card has been flipped face-up, when it is destroyed, draw 1 card.",
            ["flip", "trigger"],
        ),
        ("FLIP: Special Summon 1 Token. When this Token is destroyed, draw 1 card.", ["flip"]),
        ("The activation and effects of Spell Cards cannot be negated.", ["continuous"]),
    ],
)
def test_kinds(text, kinds):
    assert [effect.kind for effect in monster(text).reading.effects] == kinds


@pytest.mark.parametrize(
    ("card", "expected"),
    [
        (monster("FLIP: If it is the Main Phase: Draw 1 card."), "......."),
        (monster("FLIP: Draw 1 card. This effect cannot be activated during the Battle Phase."), ".Y....."),
        (
            monster(
                "During the Damage Step, when a card or effect is activated (Quick Effect): "
                "You can negate the activation, and if you do, this card gains 100 ATK."
            ),
            "..YYYYY",
        ),
        (
            trap(
                "Target 1 monster; equip 1 card from your Deck to it as an Equip Spell that gives it 100 ATK."
            ),
            "YY.....",
        ),
        (
            trap("When your opponent Summons a monster, reveal 1 card in your hand to activate this card."),
            ".Y.....",
        ),
        (old_trap("Draw 1 card.", "相手モンスターの攻撃宣言時に発動する事ができる。"), "Y......"),
        (old_trap("Draw 1 card.", "相手が罠カードを発動した時に発動する事ができる。"), "DD....."),
    ],
)
def test_windows(card, expected):
    assert strips(card) == [expected]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (
            'You can only use the following effect of "X" once per turn. You can activate 1 of these effects;'
            "\n● Draw 1 card.\n● Gain 100 LP.",
            2,
        ),
        ("You can activate this effect; apply 1 of these effects.\n● Draw 1 card.\n● Gain 100 LP.", 0),
    ],
)
def test_a_list_belongs_to_the_sentence_that_announces_it(text, options):
    (effect,) = monster(text).reading.effects
    assert len(effect.options) == options


def test_a_limit_does_not_part_a_gained_effect_from_its_holder():
    card = monster(
        "A monster Ritual Summoned using this card gains the following effect. "
        'You can only use each effect of "X" once per turn.\n● (Quick Effect): You can draw 1 card.'
    )
    assert card.reading.effects[-1].granted_to is not None


def test_each_listed_timing_is_a_way_to_activate():
    card = trap(
        "At any of the following timings: Draw 1 card.\n● When a monster declares an attack.\n"
        "● When a monster is Normal Summoned."
    )
    assert [len(option.triggers) for option in card.reading.effects[0].options] == [1, 1]


@pytest.mark.parametrize(
    ("opening", "zones"),
    [
        (
            "When this card, or another Dragon monster, is destroyed by battle",
            {"graveyard", "banished", "monster"},
        ),
        ("If a Dragon monster is Synchro Summoned using this card as material", {"graveyard", "banished"}),
        ("If this card leaves the field", {"graveyard", "banished", "hand"}),
        ("If this card is Tributed and added to the Extra Deck face-up", {"extra"}),
    ],
)
def test_where_its_own_move_leaves_a_card(opening, zones):
    assert monster(f"{opening}: You can draw 1 card.").reading.effects[0].zones == zones


@pytest.mark.parametrize(
    ("opening", "narrowed"),
    [
        ("If this card is banished, or sent to the GY by card effect", [False, True]),
        ("If this card is banished, or sent to the GY, by card effect", [True, True]),
        ("If this card is Normal Summoned, or Special Summoned by a monster effect", [False, True]),
        ("If this card is Normal Summoned or Special Summoned from the GY", [False, True]),
    ],
)
def test_which_events_a_last_qualifier_binds(opening, narrowed):
    (effect,) = monster(f"{opening}: You can draw 1 card.").reading.effects
    assert [bool(each.causes or each.origins) for each in effect.triggers] == narrowed


@pytest.mark.parametrize(
    ("card", "expected"),
    [
        (
            monster("If this card is used as Fusion Material, and sent to the GY or banished: Draw 1 card."),
            ".Y.....",
        ),
        (
            monster("If this card destroys a monster by battle, draw 1 card at the end of the Battle Phase."),
            ".......",
        ),
        (trap("Draw 1 card. If you activate this card, you cannot attack this turn."), "YY....."),
    ],
)
def test_an_effect_has_one_moment(card, expected):
    assert strips(card) == [expected]


def test_a_trap_that_is_a_monster_has_a_monsters_effects():
    card = trap(
        "Special Summon this card as an Effect Monster. "
        "If Summoned this way, once per turn: You can draw 1 card.",
        "continuous",
    )
    assert [effect.kind for effect in card.reading.effects] == ["activation", "ignition"]


@pytest.mark.parametrize(
    ("card", "field"),
    [
        (trap("Activate while you control a Dragon monster. Draw 1 card."), "conditions"),
        (trap("You can only activate this card in response to a Spell Card. Draw 1 card."), "responses"),
        (
            monster(
                "If Summoned this way, the following effect cannot be activated this turn. "
                "Once per turn: Draw 1 card."
            ),
            "conditions",
        ),
    ],
)
def test_a_sentence_of_its_own_may_bind_an_activation(card, field):
    (effect,) = card.reading.effects
    assert getattr(effect, field)
    assert not effect.unread


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("Pay 100 Life Points. Negate the activation of a Trap Card and destroy it.", "responses"),
        ("Reveal 1 card in your hand. Negate the activation of a Trap Card and destroy it.", "responses"),
        ("Negate the Flip Summon of a monster and destroy it.", "triggers"),
        ("Activate only as Chain Link 3 or higher. Draw 1 card.", "conditions"),
        ("Cannot be activated as Chain Link 2 or higher. Draw 1 card.", "conditions"),
        ("To activate this card you must control no monsters. Draw 1 card.", "conditions"),
        (
            "You must control a monster to activate either of these effects.\n● Draw 1 card.",
            "conditions",
        ),
    ],
)
def test_what_a_trap_needs_may_stand_outside_any_opening(text, field):
    (effect,) = trap(text, "counter").reading.effects
    assert getattr(effect, field)
    assert not effect.unread


def test_a_state_after_a_turn_is_no_history():
    (effect,) = trap(
        "Activate only during your turn when your Life Points are 100 or less. Draw 1 card."
    ).reading.effects
    assert [type(each).__name__ for each in effect.conditions] == ["Compare"]


def test_what_a_spell_gives_to_the_monster_it_summons_is_not_its_own():
    card = spell("Special Summon 1 monster, and if you do, it gains this effect.\n● This card gains 1 ATK.")
    assert card.reading.effects[-1].granted_to is not None


def test_a_modern_flip_effect_targets_only_if_it_says_so():
    card = monster(
        'FLIP: You can destroy 1 monster on the field. You can only use this effect of "X" once per turn.'
    )
    assert card.reading.effects[0].targets == ()


def test_it_may_be_the_monster_just_destroyed():
    card = monster(
        "When this card destroys a Fish monster by battle and sends it to the GY: Special Summon it."
    )
    assert card.reading.effects[0].actions[0].cards.cards.ref == "their_battler"


def test_that_monster_is_the_one_that_the_equipped_monster_battles():
    card = spell(
        "If the equipped monster battles a monster, before damage calculation: Destroy that monster.", "equip"
    )
    assert card.reading.effects[-1].actions[0].cards.cards.ref == "their_battler"
