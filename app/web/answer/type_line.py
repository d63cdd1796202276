"""What kind of card it is, as its frame and type line say."""

from app.cards.model import Card, Tag
from app.wording.grammar import say
from app.wording.labels import card_kind_label, trait_label
from app.wording.language import N_, _

_TAGS = {
    Tag.RITUAL: N_("Ritual"),
    Tag.FUSION: N_("Fusion"),
    Tag.SYNCHRO: N_("Synchro"),
    Tag.XYZ: N_("Xyz"),
    Tag.LINK: N_("Link"),
    Tag.PENDULUM: N_("Pendulum"),
    Tag.FLIP: N_("Flip"),
    Tag.GEMINI: N_("Gemini"),
    Tag.UNION: N_("Union"),
    Tag.SPIRIT: N_("Spirit"),
    Tag.TOON: N_("Toon"),
    Tag.TUNER: N_("Tuner"),
    Tag.NORMAL: N_("Normal"),
    Tag.EFFECT: N_("Effect"),
    Tag.QUICK_PLAY: N_("Quick-Play"),
    Tag.CONTINUOUS: N_("Continuous"),
    Tag.EQUIP: N_("Equip"),
    Tag.FIELD: N_("Field"),
    Tag.COUNTER: N_("Counter"),
}


def type_line(card: Card) -> list[str]:
    tags = " / ".join(_(label) for tag, label in _TAGS.items() if tag in card.tags)
    parts = [card_kind_label(card.kind), tags]
    if card.is_monster:
        printed = filter(None, (card.attribute, card.monster_type))
        parts += [*map(trait_label, printed), _grade(card), _stats(card)]
    return [part for part in parts if part]


def _grade(card: Card) -> str:
    if card.link_arrows:
        return f"LINK-{len(card.link_arrows)}"
    if card.rank is not None:
        return say("Rank %(number)s", number=card.rank)
    return "" if card.level is None else say("Level %(number)s", number=card.level)


def _stats(card: Card) -> str:
    stats = {"ATK": card.atk} if Tag.LINK in card.tags else {"ATK": card.atk, "DEF": card.defense}
    return " / ".join(f"{name} {'?' if value is None else value}" for name, value in stats.items())
