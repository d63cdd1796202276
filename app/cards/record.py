"""A card as a card file gives it: the card, and the other ways of referring to it."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from app.cards.artworks import LONGEST_PASSCODE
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


def laid_over(earlier: list[CardRecord], given: list[CardRecord]) -> list[CardRecord]:
    """The earlier cards with the given ones added. `given` has inherited its keys."""
    by_key = {key: place for place, record in enumerate(earlier) for key in record.card.keys}
    records = list(earlier)
    for record in given:
        place = next((by_key.pop(key) for key in record.card.keys if key in by_key), None)
        if place is None or records[place] is not earlier[place]:
            records.append(record)
        else:
            records[place] = _updated(earlier[place], record)
    return records


def _updated(old: CardRecord, new: CardRecord) -> CardRecord:
    """What the new file's format cannot hold, such as other languages and limits, stays as it was."""
    was, now = old.card, new.card
    is_provisional = (now.passcode or 0) > LONGEST_PASSCODE >= (was.passcode or 0) > 0
    numbered = was if is_provisional else now
    knows_limits = bool(new.set_numbers or now.konami_id or now.limits)
    card = replace(
        now,
        key=numbered.key,
        passcode=numbered.passcode,
        other_keys=tuple(key for key in dict.fromkeys((*was.keys, *now.keys)) if key != numbered.key),
        konami_id=now.konami_id or was.konami_id,
        archetypes=was.archetypes if set(now.archetypes) <= set(was.archetypes) else now.archetypes,
        names=was.names | now.names,
        texts=was.texts | now.texts,
        pendulum_texts=was.pendulum_texts | now.pendulum_texts,
        limits=now.limits if knows_limits else was.limits,
    )
    return CardRecord(
        card=card,
        other_names=new.other_names or old.other_names,
        set_numbers=new.set_numbers or old.set_numbers,
        printings=max(new.printings, old.printings),
        artworks=max(new.artworks, old.artworks),
    )


def _identities(card: Card) -> list[object]:
    """What a card keeps when its key changes, surest first."""
    names = (fold(name) for name in (card.names.get("ja"), card.name) if name)
    named = [(name, card.kind, Tag.RITUAL in card.tags) for name in names]
    return [card.konami_id, *named] if card.konami_id else [*named]
