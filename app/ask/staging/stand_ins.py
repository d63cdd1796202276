"""Real cards for parts that the contract cannot describe: an unnamed card has no text and no type line."""

from functools import cache
from importlib.resources import files

from app.ask.staging.hints import best_cues
from app.ask.story import Hint, Thing
from app.cards.model import EXTRA_DECK_TAGS, STAYS_ON_FIELD_TAGS, Tag
from app.contract.source import CardSource
from app.effects.effect import KnownCard

_MOST = 2
_UNUSUAL = EXTRA_DECK_TAGS | STAYS_ON_FIELD_TAGS | {Tag.COUNTER, Tag.QUICK_PLAY, Tag.RITUAL, Tag.PENDULUM}


@cache
def _names() -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    group: list[str] = []
    for line in files("app.ask.staging").joinpath("stand_ins.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            group = groups.setdefault(line.strip("[]"), [])
        elif line and not line.startswith("#"):
            group.append(line)
    return groups


def needs_stand_in(thing: Thing) -> bool:
    return not thing.known and bool(thing.tags - {Tag.TOKEN, Tag.EFFECT})


def _fitting(thing: Thing, cards: CardSource, *groups: str) -> list[KnownCard]:
    found = filter(None, (cards.find(name) for group in groups for name in _names()[group]))
    return [known for known in found if thing.kind in (None, known.card.kind) and _has_tags(known, thing)]


def _has_tags(known: KnownCard, thing: Thing) -> bool:
    if known.card.is_monster:
        return thing.tags <= known.card.tags
    is_normal = known.card.tags.isdisjoint(_UNUSUAL)
    return thing.tags <= known.card.tags | ({Tag.NORMAL} if is_normal else set())


def at_rest(thing: Thing, cards: CardSource) -> KnownCard | None:
    return next(iter(_fitting(thing, cards, "tagged", "plain")), None) if needs_stand_in(thing) else None


def in_use(thing: Thing, hint: Hint, cards: CardSource) -> list[KnownCard]:
    """Those that could make the activation described."""
    if not hint:
        plain = _fitting(thing, cards, "plain")
        if thing.kind is None:
            return list({known.card.kind: known for known in plain}.values())
        return plain[:_MOST] or _fitting(thing, cards, "tagged")[:1]
    scored = [
        (best_cues(known, hint), known) for known in _fitting(thing, cards, "described", "plain", "tagged")
    ]
    best = max((match.score for match, _ in scored if match.fits), default=None)
    return [known for match, known in scored if match.fits and match.score == best][:_MOST]
