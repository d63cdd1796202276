from app.cards.model import Card, CardKind, Tag
from app.effects.terms import Window, Zone
from app.reader.read import read_card


def read(english, japanese, kind=CardKind.MONSTER, tag=Tag.EFFECT):
    card = Card(key="x", name="x", kind=kind, tags=frozenset({tag}), texts={"en": english, "ja": japanese})
    return {effect.label: effect for effect in read_card(card).effects}


def test_labels_follow_the_japanese_order():
    effects = read(
        "Cannot be destroyed by battle. If this card is banished: You can draw 1 card.",
        "①：このカードが除外された場合に発動できる。１枚ドローする。②：このカードは戦闘では破壊されない。",
    )
    assert {label: effect.kind for label, effect in effects.items()} == {"1": "trigger", "2": "continuous"}


def test_a_sentence_with_no_number_of_its_own_stays_with_its_effect():
    effects = read(
        "If this card is Summoned: You can draw 1 card. Dragon monsters cannot attack.",
        "①：このカードが召喚した場合に発動できる。１枚ドローする。ドラゴン族モンスターは攻撃できない。",
    )
    assert list(effects) == ["1"]
    assert len(effects["1"].actions) == 2


def test_the_japanese_says_whether_an_old_sentence_is_activated():
    english = "When a monster is Summoned, inflict 100 damage to your opponent."
    assert read(english, "①：モンスターが召喚された場合に発動する。相手に１００ダメージを与える。")[
        "1"
    ].mandatory
    assert not read(english, "①：モンスターが召喚される度に、相手に１００ダメージを与える。")["1"].activates


def test_a_spells_first_number_is_its_activation_however_little_they_share():
    effects = read(
        "Roll a six-sided die. Dragon monsters lose 100 ATK until the end of this turn.",
        "①：サイコロを振る。ドラゴン族モンスターの攻撃力はターン終了時まで１００ダウンする。",
        CardKind.SPELL,
        Tag.QUICK_PLAY,
    )
    assert {label: effect.kind for label, effect in effects.items()} == {"1": "activation"}


def test_a_cost_before_the_numbers_is_effect_zero():
    effects = read(
        "Activate this card by paying 500 LP. Dragon monsters cannot attack.",
        "５００ＬＰを払ってこのカードを発動できる。①：ドラゴン族モンスターは攻撃できない。",
        CardKind.TRAP,
        Tag.CONTINUOUS,
    )
    assert {label: effect.kind for label, effect in effects.items()} == {"0": "activation", "1": "continuous"}


def test_a_permission_that_only_the_japanese_prints_is_kept():
    effect = read(
        "If a monster is banished: You can draw 1 card.",
        "①：モンスターが除外された場合に発動できる（ダメージステップでも発動可能）。１枚ドローする。",
    )["1"]
    assert effect.timing.allows_damage_step.box == "ja"


def test_the_japanese_names_the_window_and_the_place():
    effect = read(
        "If your monster battles: You can Special Summon this card.",
        "①：自分のモンスターが戦闘を行うダメージステップ開始時に発動できる。このカードを手札から特殊召喚する。",
    )["1"]
    assert (effect.timing.windows, effect.zones, effect.unread) == ({Window.START}, {Zone.HAND}, ())


def test_an_event_that_only_the_japanese_names_leaves_the_moment_in_doubt():
    effect = read(
        "You can discard 1 card; draw 1 card.",
        "①：モンスターが除外された場合、手札を捨てて発動できる。ドローする。",
    )["1"]
    assert (effect.kind, [(each.part, each.span.box) for each in effect.unread]) == (
        "trigger",
        [("trigger", "ja")],
    )


def test_a_card_that_can_be_activated_must_still_do_what_it_says():
    effects = read(
        "Special Summon this card as a Normal Monster.",
        "①：メインフェイズにこのカードを発動できる。このカードを通常モンスターとして特殊召喚する。",
        CardKind.TRAP,
        Tag.CONTINUOUS,
    )
    assert not effects["1"].actions[0].optional
