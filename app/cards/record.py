"""A card as a card file gives it: the card, and the other ways of referring to it."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from app.cards.folding import fold
from app.cards.model import Card, Tag


class CardRecord(Struct, frozen=True, omit_defaults=True, kw_only=True):
    card: Card
    other_names: tuple[str, ...] = ()  # kana readings and romanisations
    set_numbers: tuple[str, ...] = ()
    printings: int = 0  # cards that people play get reprinted
    artworks: int = 1


def merge_duplicates(records: Iterable[CardRecord]) -> list[CardRecord]:
    """Make one record of those that describe one card, keeping the fullest."""
    twins: dict[tuple[object, ...], list[CardRecord]] = {}
    for record in records:
        card = record.card
        # The name is not enough: a Ritual Monster and a Normal Monster share one.
        twins.setdefault((card.name, card.kind, card.tags), []).append(record)
    return [_merged(group) for group in twins.values()]


def _merged(group: list[CardRecord]) -> CardRecord:
    if len(group) == 1:
        return group[0]
    main, *others = sorted(group, key=lambda r: (r.card.passcode is None, -r.artworks, -r.printings))
    keys = dict.fromkeys(key for twin in group for key in twin.card.keys)
    del keys[main.card.key]
    names = {name for twin in others for name in (*twin.card.names.values(), *twin.other_names)}
    return replace(
        main,
        card=replace(main.card, other_keys=tuple(keys)),
        other_names=tuple(sorted(names.union(main.other_names).difference(main.card.names.values()))),
        set_numbers=tuple(sorted({number for twin in group for number in twin.set_numbers})),
        printings=sum(twin.printings for twin in group),
    )


def inherit_keys(records: list[CardRecord], earlier: Iterable[Card]) -> list[CardRecord]:
    """Keep an earlier catalog's keys working: stored rulings and notes hold them."""
    by_key = {key: place for place, record in enumerate(records) for key in record.card.keys}
    by_identity = {mark: place for place, record in enumerate(records) for mark in _identities(record.card)}
    heirs = list(records)
    for old in earlier:
        if not (lost := [key for key in old.keys if key not in by_key]):
            continue
        places = [*map(by_key.get, old.keys), *map(by_identity.get, _identities(old))]
        if (place := next((place for place in places if place is not None), None)) is not None:
            card = heirs[place].card
            heirs[place] = replace(heirs[place], card=replace(card, other_keys=(*card.other_keys, *lost)))
            by_key |= dict.fromkeys(lost, place)
    return heirs


def _identities(card: Card) -> list[object]:
    """What a card keeps when its key changes, surest first."""
    names = (fold(name) for name in (card.names.get("ja"), card.name) if name)
    named = [(name, card.kind, Tag.RITUAL in card.tags) for name in names]
    return [card.konami_id, *named] if card.konami_id else [*named]
