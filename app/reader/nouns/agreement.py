"""Whether a pronoun can stand for cards named earlier: by kind, name, side, place, participle and number."""

from msgspec.structs import replace

from app.cards.model import EXTRA_DECK_TAGS, CardKind, Tag
from app.effects.action import Action, Modifier
from app.effects.history import Done
from app.effects.lasting import Lasting
from app.effects.selection import CardFilter, Mark
from app.effects.terms import EVERYWHERE, ON_FIELD, Party, Zone
from app.effects.verb import Verb
from app.reader.nouns.filters import ANY_CARD, MONSTERS
from app.reader.nouns.pronouns import Pointing, Pronoun, Unbound
from app.reader.scope import Antecedent

FIELD_MONSTER = replace(MONSTERS, zones=frozenset({Zone.MONSTER}))
_FRAMES = EXTRA_DECK_TAGS | {Tag.RITUAL}
_OF_MONSTERS = frozenset({
    Lasting.BATTLE_INDESTRUCTIBLE, Lasting.DIRECT_ATTACK, Lasting.CANNOT_ATTACK,
    Lasting.ATTACKS_PER_TURN, Lasting.ATTACK_ALL, Lasting.MUST_ATTACK, Lasting.CANNOT_DECLARE_ATTACK,
    Lasting.POSITION_LOCKED, Lasting.PIERCING, Lasting.DOUBLE_PIERCING, Lasting.CANNOT_ATTACK_DIRECTLY,
})  # fmt: skip


def _anywhere_but(*zones: Zone) -> CardFilter:
    return CardFilter(zones=EVERYWHERE.difference(zones))


_TAKES = {
    Verb.DESTROY: _anywhere_but(Zone.GRAVEYARD, Zone.BANISHED),
    Verb.BANISH: _anywhere_but(Zone.BANISHED),
    Verb.SEND: _anywhere_but(Zone.GRAVEYARD),
    Verb.ADD_TO_HAND: _anywhere_but(Zone.HAND),
    Verb.DISCARD: CardFilter(zones=frozenset({Zone.HAND, Zone.DECK})),
    Verb.SPECIAL_SUMMON: replace(_anywhere_but(Zone.MONSTER), kinds=MONSTERS.kinds),
    Verb.NORMAL_SUMMON: MONSTERS,
    Verb.ADD_COUNTER: CardFilter(zones=ON_FIELD),
    Verb.CHANGE_POSITION: CardFilter(zones=ON_FIELD),
    **dict.fromkeys((Verb.TAKE_CONTROL, Verb.SWITCH_CONTROL, Verb.DETACH, Verb.ATTACK_AGAIN), FIELD_MONSTER),
}


def taken_by(step: Action) -> CardFilter:
    """What the cards of a step must be, for its verb to make sense."""
    needs = _TAKES.get(step.verb, ANY_CARD)
    needs = replace(needs, kinds=frozenset()) if step.body else needs
    return replace(needs, zones=frozenset()) if step.delayed_for else needs


def put_on_by(modifier: Modifier) -> CardFilter:
    """A Spell or Trap has no ATK and does not battle."""
    return FIELD_MONSTER if modifier.changes_stats or modifier.kind in _OF_MONSTERS else ANY_CARD


def needing(cards: CardFilter, needs: CardFilter) -> CardFilter:
    """A pronoun that can only stand for such cards."""
    return (
        replace(cards, pronoun=replace(cards.pronoun, needs=needs)) if isinstance(cards, Unbound) else cards
    )


def can_be(known: CardFilter, wanted: CardFilter) -> bool:
    pairs = ((known.kinds, wanted.kinds), (known.zones, wanted.zones), (known.names, wanted.names))
    return not any(said and asked and said.isdisjoint(asked) for said, asked in pairs)


def agrees(pronoun: Pronoun, cards: Antecedent) -> bool:
    known, described, done = cards.known, pronoun.described, pronoun.done
    if Mark.IS_EQUIP in described.marks or Tag.EQUIP in described.tags:
        described = replace(described, kinds=frozenset(CardKind) - MONSTERS.kinds)
    is_on_the_field = pronoun.pointing is Pointing.UNSAID or described.party is not Party.ANY
    frames = [_FRAMES & (each.tags | each.all_tags) for each in (known, described)]
    return (
        can_be(known, described)
        and can_be(known, pronoun.needs)
        and not (Done.DETACHED in cards.done and is_on_the_field)
        and {known.party, described.party} != {Party.YOU, Party.OPPONENT}
        and not (all(frames) and frames[0].isdisjoint(frames[1]))
        and (done is None or done in cards.done or (done is Done.BANISHED and known.zones == {Zone.BANISHED}))
    )


def repeats(pronoun: Pronoun, cards: Antecedent) -> int:
    """How much of its description is in the words that named those cards."""
    known, described = cards.known, pronoun.described
    is_targeted_there = cards.which is not None and described.zones and Done.SUMMONED not in cards.done
    repeated = (
        described.names & known.names,
        described.archetypes & known.archetypes,
        (described.tags | described.all_tags) & (known.tags | known.all_tags),
        described.types & known.types,
        described.attributes & known.attributes,
        described.party is known.party is not Party.ANY,
        described.kinds == known.kinds and described.kinds - MONSTERS.kinds,
        is_targeted_there and known.zones <= described.zones,
        cards.done.intersection(past.done for past in described.history),
        described.face_up is False and (Done.SET in cards.done or known.face_up is False),
    )
    return sum(map(bool, repeated))


def closeness(pronoun: Pronoun, cards: Antecedent) -> tuple[int, bool]:
    """Of those that agree, the one that was named in the pronoun's own words is meant, or in its number."""
    is_counted_alike = {pronoun.several, cards.several} != {True, False}
    return repeats(pronoun, cards), is_counted_alike
