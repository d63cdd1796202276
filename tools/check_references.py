"""List, over a file of cards, the references in fully read effects that cannot mean what they say.

It goes by the finished readings alone, so it also sees a reference that no pronoun made.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import Struct
from msgspec.structs import astuple, replace

from app.cards.formats.card_file import read_card_file
from app.cards.model import Card, CardKind, Tag
from app.effects.action import Action, Join, Modifier
from app.effects.effect import Effect, Reading
from app.effects.selection import CardFilter, Ref, Selection
from app.effects.terms import Party, Zone
from app.effects.verb import Verb
from app.reader.coverage import unread_clauses
from app.reader.nouns.agreement import can_be, put_on_by, taken_by
from app.reader.nouns.antecedents import BATTLERS, LEFT_IN
from app.reader.nouns.pronouns import Unbound
from app.reader.read import read_card

_TIES_A_CARD = (Verb.SPECIAL_SUMMON, Verb.TAKE_CONTROL, Verb.EQUIP, Verb.CHOOSE)


def parts_of(value: object) -> Iterator[object]:
    yield value
    for part in astuple(value) if isinstance(value, Struct) else value if isinstance(value, tuple) else ():
        if part and isinstance(part, Struct | tuple):
            yield from parts_of(part)


def refs_in(value: object) -> set[Ref]:
    """A filter that tells its cards by their history needs nothing named before it."""
    filters = (part for part in parts_of(value) if isinstance(part, CardFilter))
    return {cards.ref for cards in filters if cards.ref and not cards.history}


def _effects_with_options(effect: Effect) -> list[Effect]:
    return [
        replace(
            effect,
            options=(),
            triggers=effect.triggers + option.triggers,
            responses=effect.responses + option.responses,
            costs=effect.costs + option.costs,
            targets=effect.targets + option.targets,
            actions=effect.actions + option.actions,
        )
        for option in effect.options
    ] or [effect]


def _dangling(effect: Effect, card: Card, reading: Reading) -> Iterator[str]:
    steps = [part for part in parts_of(reading) if isinstance(part, Action)]
    inner = [part for part in parts_of(effect) if isinstance(part, Action | Modifier)]
    awaits = [it.triggers if isinstance(it, Modifier) else it.delayed_for for it in inner]
    ever_targets = any(it.targets for each in reading.effects for it in _effects_with_options(each))
    is_tied = ever_targets or any(step.verb in _TIES_A_CARD for step in steps)
    is_listed = "." in effect.label
    grounds = {
        Ref.TARGET: effect.targets or ((card.stays_on_field or card.is_monster or is_listed) and is_tied),
        Ref.COST: effect.costs or is_listed or reading.procedures,
        Ref.EVENT: effect.triggers or any(awaits) or any(it.verb is Verb.NEGATE_SUMMON for it in steps),
        Ref.ANSWERED_TARGET: effect.responses,
        Ref.EQUIPPED: "quip" in card.texts["en"]
        or Tag.EQUIP in card.tags
        or any(step.verb is Verb.EQUIP for step in steps)
        or card.is_monster,
    }
    yield from (f"{ref} with none" for ref in refs_in(effect) if not grounds.get(ref, True))
    filters = (part for part in parts_of(effect) if isinstance(part, CardFilter) and part.history)
    if any(cards.ref and likeness.to.ref is cards.ref for cards in filters for likeness in cards.likenesses):
        yield "cards compared with themselves"
    if any(isinstance(part, Unbound) for part in parts_of(effect)):
        yield "a pronoun left open"


@dataclass
class Whereabouts:
    """What is known of the cards behind each ref, as the steps go by."""

    known: dict[Ref, CardFilter]
    by_verb: dict[Verb, CardFilter] = field(default_factory=dict)
    previous: Ref | None = None  # the ref that the last step went by

    def follow(self, steps: Sequence[Action]) -> Iterator[str]:
        before = dict(self.known)
        for step in steps:
            if step.join in (Join.OTHERWISE, Join.IF_NOT):
                self.known = before | {ref: CardFilter() for ref in self.known}
            if step.recalls:
                yield from () if step.recalls in self.by_verb else ["recalls no earlier step"]
                self.known[Ref.PREVIOUS], self.previous = self.by_verb.get(step.recalls, CardFilter()), None
            for choice in step.alternatives:
                branch = Whereabouts(dict(self.known), dict(self.by_verb), self.previous)
                yield from branch.follow((choice, *choice.followed_by))
            yield from self._faults(step)
            self._take(step)
            yield from () if step.alternatives else self._rest(step)

    def _rest(self, step: Action) -> Iterator[str]:
        for modifier in step.modifiers:
            cards = modifier.cards
            known = self.known.get(cards.ref) if cards and cards.ref else None
            if known and not step.body and not can_be(known, put_on_by(modifier)):
                yield f"{modifier.kind} on what is no monster on the field"

    def _faults(self, step: Action) -> Iterator[str]:
        own = replace(step, alternatives=(), followed_by=(), modifiers=())
        if Ref.PREVIOUS in refs_in(own) and Ref.PREVIOUS not in self.known:
            yield "previous with no earlier cards"
        if step.cards and step.cards.cards.ref and not step.conditions:
            cards = step.cards.cards
            known = self.known.get(cards.ref or Ref.THIS, CardFilter())
            if not can_be(known, taken_by(step)):
                yield f"{step.verb} of a card that it cannot take"
            elif step.cards.called and not can_be(known, CardFilter(names=step.cards.called.names)):
                yield "called by another name"

    def _take(self, step: Action) -> None:
        takes_none = step.cards is None and not (step.alternatives or step.modifiers or step.stops_at)
        if takes_none and step.verb not in (Verb.DRAW, Verb.NEGATE_ATTACK, Verb.DETACH, Verb.CHOOSE_ZONES):
            return
        cards = step.cards.cards if step.cards and step.verb is not Verb.DETACH else CardFilter()
        known = self.known.get(cards.ref, CardFilter()) if cards.ref else cards
        if step.verb in LEFT_IN:
            is_sure = not (step.optional or step.conditions or step.delayed or step.undone_at or cards.unseen)
            kinds = (
                known.kinds if LEFT_IN[step.verb].isdisjoint({Zone.MONSTER, Zone.SPELL_TRAP}) else frozenset()
            )
            known = CardFilter(zones=LEFT_IN[step.verb] if is_sure else frozenset(), kinds=kinds)
        is_one_of_several = step.cards is not None and step.cards.which is not None
        ref = self.previous if cards.ref is Ref.PREVIOUS else None if is_one_of_several else cards.ref
        self.known |= {Ref.PREVIOUS: known} | ({ref: known} if ref else {})
        self.by_verb.setdefault(step.verb, CardFilter())
        self.previous = ref


def _only(selections: Sequence[Selection]) -> CardFilter:
    return selections[0].cards if len(selections) == 1 else CardFilter()


def _misplaced(effect: Effect, card: Card, reading: Reading) -> Iterator[str]:
    becomes_a_monster = any(isinstance(part, Action) and part.body for part in parts_of(reading))
    is_plain = not (card.kind is CardKind.MONSTER or becomes_a_monster or effect.granted_to)
    itself = CardFilter(kinds=frozenset({card.kind}) if is_plain else frozenset())
    cards = Whereabouts({Ref.THIS: itself, Ref.TARGET: _only(effect.targets)})
    yield from cards.follow(effect.costs)
    paid = cards.known.pop(Ref.PREVIOUS, CardFilter())
    cards.known |= {Ref.COST: paid if len(effect.costs) == 1 else CardFilter()}
    yield from cards.follow(effect.actions)


def _paid_from_elsewhere(effect: Effect) -> Iterator[str]:
    paid = (cost.cards.cards for cost in effect.costs if cost.cards and cost.cards.cards.ref is Ref.THIS)
    if not effect.granted_to and not all(
        can_be(CardFilter(zones=effect.zones), CardFilter(zones=each.zones)) for each in paid
    ):
        yield "this card is paid from where the effect is not activated"


def _idle_target(effect: Effect, card: Card) -> Iterator[str]:
    is_kept = card.stays_on_field or any(step.verb is Verb.LISTED for step in effect.actions)
    used = refs_in(replace(effect, targets=())) | {
        part.ref for part in parts_of(effect.actions) if isinstance(part, CardFilter)
    }
    is_implied = any(
        step.verb is Verb.NEGATE_ATTACK or step.party is Party.CONTROLLER for step in effect.actions
    )
    is_kept = is_kept or is_implied or any(each.cards.ref in BATTLERS for each in effect.targets)
    if effect.targets and effect.actions and not is_kept and used.isdisjoint({Ref.TARGET, Ref.EQUIPPED}):
        yield "a target that nothing refers to"


def faults_in(reading: Reading, card: Card) -> list[tuple[str, str]]:
    """Each is an effect's label and what is wrong with it."""
    found = {
        (effect.label, fault): None
        for whole in reading.effects
        for effect in _effects_with_options(whole)
        for check in (
            _dangling(effect, card, reading),
            _misplaced(effect, card, reading),
            _idle_target(effect, card),
            _paid_from_elsewhere(effect),
        )
        for fault in check
    }
    return list(found)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cards", type=Path, help="a file of cards")
    parser.add_argument("--every", type=int, default=1, help="read only every Nth card")
    options = parser.parse_args(arguments)
    cards = [each.card for each in read_card_file(options.cards) if "en" in each.card.texts][:: options.every]
    faulty = 0
    for card in cards:
        reading = read_card(card)
        faults = [] if unread_clauses(reading) else faults_in(reading, card)
        faulty += bool(faults)
        for label, fault in faults:
            print(f"{card.name}, effect {label}: {fault}")
    print(f"{faulty} of {len(cards)} cards")
    return int(faulty > 0)


if __name__ == "__main__":
    raise SystemExit(main())
