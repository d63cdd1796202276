"""How a description of cards is bound: its pronouns, ties and comparisons."""

import re

from msgspec.structs import replace

from app.effects.history import Done
from app.effects.selection import (
    THIS_CARD,
    Bond,
    CardFilter,
    Likeness,
    Mark,
    Past,
    Ref,
    Selection,
    Tie,
    Trait,
)
from app.effects.terms import BACK_ROW, ON_FIELD, Zone
from app.reader.hosts import equips_itself
from app.reader.nouns.agreement import needing
from app.reader.nouns.antecedents import (
    has_several,
)
from app.reader.nouns.binding import bind, bind_parts, binder
from app.reader.nouns.filters import MONSTERS, both, either, marked, tied
from app.reader.nouns.pronouns import THAT_CARD, Pointing, Pronoun, Unbound
from app.reader.nouns.referents import other_than, pointing_at, referent
from app.reader.scope import Scope


@binder.register
def _selection(selection: Selection, scope: Scope) -> Selection:
    cards = selection.cards
    bound = bind_parts(replace(selection, cards=other_than(cards, scope, is_taken=True)), scope)
    if not isinstance(cards, Unbound):
        return replace(bound, cards=singular(bound, scope)) if len(cards.names) == 1 else bound
    meant = referent(cards, scope)
    if (meant.every or (cards.pronoun.several and meant.cards.ref is None)) and not cards.unseen:
        return replace(bound, most=None, every=True)
    if meant.least > 1:
        return replace(bound, least=meant.least, most=meant.most)
    described = cards.pronoun.described
    is_telling = described != CardFilter(party=described.party, zones=described.zones, kinds=described.kinds)
    called = bind(described, scope) if is_telling and meant.cards != described and not described.ref else None
    return replace(bound, whole=bound.whole or meant.whole, which=meant.which, rest=meant.rest, called=called)


def singular(selection: Selection, scope: Scope) -> CardFilter:
    """Old text puts the plural inside the quotes, where it looks like part of the name."""
    cards, card = selection.cards, scope.card
    if selection.most == 1 or not (plural := min(cards.names)).endswith("s"):
        return cards
    name = plural[:-1]
    if name == card.name or f'"{name}"' in card.texts.get("en", ""):
        return replace(cards, names=frozenset({name}))
    is_doubtful = plural != card.name and (scope.old_wording or selection.least > 1)
    return replace(cards, names=frozenset({name, plural})) if is_doubtful else cards


@binder.register
def _cards(cards: CardFilter, scope: Scope) -> CardFilter:
    if isinstance(cards, Unbound):
        qualifiers = CardFilter(**{name: getattr(cards, name) for name in CardFilter.__struct_fields__[1:]})
        meant = referent(cards, scope).cards
        if meant.ref is Ref.PREVIOUS and cards.pronoun.described.face_up:
            meant = replace(meant, face_up=True)
        # Of a single card, "1 of them" is that card.
        is_part = meant.ref is Ref.PREVIOUS or (
            meant.ref in (Ref.TARGET, Ref.COST) and has_several(meant.ref, scope)
        )
        return both(meant, bind(replace(qualifiers, unseen=qualifiers.unseen and is_part), scope))
    if cards.ref is Ref.PREVIOUS and cards.history:
        cards = _as_done_earlier(cards, scope)
    if cards.ref is Ref.EQUIPPED and _has_equipped_its_target(scope):
        cards = replace(cards, ref=Ref.TARGET)
    if cards.ref is Ref.TARGET and not scope.targets:
        cards = replace(cards, ref=referent(Unbound(pronoun=Pronoun(Pointing.TARGET)), scope).cards.ref)
    if cards.ref is None and scope.that is None and (roles := cards.marks.intersection(_FACES)):
        scope = replace(scope, that=CardFilter(ref=_FACES[min(roles)]))  # "attacks a monster with higher ATK"
    if cards.names == {f"{scope.card.name}s"}:
        cards = replace(cards, names=frozenset({scope.card.name}))
    has_pronoun = any(isinstance(choice, Unbound) for choice in cards.any_of)
    cards = bind_parts(cards, scope)
    if has_pronoun:
        cards = both(replace(cards, any_of=()), either(cards.any_of))
    cards = other_than(cards, scope, is_taken=False) if cards.other else cards
    if THIS_CARD in cards.none_of:
        cards = replace(cards, other=True, none_of=tuple(no for no in cards.none_of if no != THIS_CARD))
    if cards.ties:
        ties, cards = cards.ties, replace(cards, ties=())
        for tie in ties:
            cards = both(cards, _as_shown(tie, scope))
    if Mark.IS_EQUIP in cards.marks and cards.ties and cards.ref is None and cards.zones == {Zone.MONSTER}:
        cards = replace(cards, zones=frozenset({Zone.SPELL_TRAP}), as_printed=True)
    if Mark.EQUIPPED_TO_THIS in cards.marks:  # only this card's own effect puts a monster there
        cards = replace(
            cards, history=tuple(past for past in cards.history if past.done is not Done.EQUIPPED)
        )
    # Old text calls any monster a "Monster Card"; new text means those in the back row too.
    if scope.old_wording and cards.as_printed and cards.zones >= ON_FIELD and cards.kinds == MONSTERS.kinds:
        cards = replace(cards, zones=cards.zones - BACK_ROW, as_printed=False)
    return replace(cards, unseen=True) if cards.history or cards.ties or cards.qualities else cards


def _has_equipped_its_target(scope: Scope) -> bool:
    """Then "the equipped monster" is the one that was made an Equip Card."""
    is_worn = any(each.cards.ref is Ref.TARGET and Done.EQUIPPED in each.done for each in scope.named)
    return is_worn and not (scope.card.is_monster or equips_itself(scope.card))


_FACES = {Mark.BEING_ATTACKED: Ref.ATTACKER, Mark.ATTACKING: Ref.ATTACK_TARGET}


def _as_done_earlier(cards: CardFilter, scope: Scope) -> CardFilter:
    """ "1 excavated monster" is among the cards of the step or the cost that did that."""
    done = cards.history[0].done
    earlier = (each for each in reversed(scope.named) if done in each.done and each.cards.ref is not Ref.THIS)
    found = next(earlier, None)
    if found is None or found.is_previous or found.cards.ref is None:
        return cards
    return replace(cards, ref=pointing_at(found, Pronoun(Pointing.DONE, done=done), scope).cards.ref)


_TO_THIS_CARD = {
    Bond.POINTED_TO_BY: marked(Mark.POINTED_TO),
    Bond.CO_LINKED_TO: marked(Mark.POINTED_TO, Mark.CO_LINKED),
    Bond.IN_COLUMN_OF: marked(Mark.IN_THIS_COLUMN),
    Bond.EQUIPPED_TO: marked(Mark.EQUIPPED_TO_THIS),
    Bond.EQUIPPED_WITH: CardFilter(ref=Ref.EQUIPPED),
    Bond.BATTLING: replace(marked(Mark.BATTLING), ref=Ref.THEIR_BATTLER),
}
_IMPLIED = {
    Bond.POINTED_TO_BY: marked(Mark.LINKED),
    Bond.POINTS_TO: marked(Mark.LINKED),
    Bond.LINKED_TO: marked(Mark.LINKED),
    Bond.CO_LINKED_TO: marked(Mark.LINKED),
    Bond.EQUIPPED_TO: marked(Mark.IS_EQUIP),
    Bond.EQUIPPED_WITH: marked(Mark.HAS_EQUIP),
    Bond.BATTLING: marked(Mark.BATTLING),
    Bond.ATTACHED_TO: CardFilter(zones=frozenset({Zone.NONE})),
}


def _as_shown(tie: Tie, scope: Scope) -> CardFilter:
    """A tie in the terms that a board has, as far as they go."""
    bond, to = tie.bond, tie.to
    if bond in (Bond.MENTIONS, Bond.MENTIONS_AS_MATERIAL):
        names = frozenset({scope.card.name}) if to.ref is Ref.THIS else to.names
        is_term = any(name.endswith((" monster", " Counter")) for name in names)  # printed without quotes
        return CardFilter(mentions=names) if names and not is_term else tied(bond, to)
    if to.ref is Ref.THIS and bond in _TO_THIS_CARD:
        return _TO_THIS_CARD[bond]
    if to.ref is Ref.EQUIPPED and bond is Bond.BATTLING:
        return marked(Mark.BATTLING_THIS)
    if bond is Bond.EQUIPPED_WITH and to.ref is None and to.kinds == MONSTERS.kinds:
        to = replace(to, zones=frozenset({Zone.SPELL_TRAP}), as_printed=True)  # there it counts as a Spell
    if bond is Bond.EQUIPPED_WITH and to.kinds == MONSTERS.kinds:  # while equipped, it counts as a Spell
        to = replace(to, as_printed=True)
    implied = _IMPLIED.get(bond, CardFilter())
    is_any_equip = (
        bond is Bond.EQUIPPED_WITH and to.ref is None and not (to.names or to.archetypes or to.kinds)
    )
    is_any_rival = bond is Bond.BATTLING and (to.ref or not (to.archetypes or to.tags or to.types))
    return implied if is_any_equip or is_any_rival else both(implied, tied(bond, to))


@binder.register
def _past(past: Past, scope: Scope) -> Past:
    """In "that was Summoned using a monster with its same name", the name is that of the card described."""
    return bind_parts(past, replace(scope, that=CardFilter(ref=Ref.AFFECTED)) if past.using else scope)


@binder.register
def _likeness(likeness: Likeness, scope: Scope) -> Likeness:
    """After a declaration, "that Attribute" is the one declared, and "that type" whichever sort was."""
    if (likeness.to == THAT_CARD or likeness.to.ref is Ref.DECLARED) and likeness.same and scope.declared:
        sorts = scope.declared & {Trait.KIND, Trait.FRAME} if likeness.trait is Trait.TYPE else frozenset()
        if trait := likeness.trait if likeness.trait in scope.declared else min(sorts, default=None):
            return replace(likeness, trait=trait, to=CardFilter(ref=Ref.DECLARED))
    is_of_a_monster = likeness.trait not in (Trait.NAME, Trait.KIND)
    return bind_parts(
        replace(likeness, to=needing(likeness.to, MONSTERS)) if is_of_a_monster else likeness, scope
    )


_NAME = re.compile(r'"([^"]+)"')
_MENTIONS_THEM = r"(?:mention|list)s? (?:it|that card|(?:any|either) of those)\b"
_NAMES = r'((?:"[^"]+"(?:, or |, | or ))*"[^"]+")'
_NAMED_THEN_MENTIONED = re.compile(rf'{_NAMES}(?:,| or| and| \(| from| in)[^".:;]*{_MENTIONS_THEM}')


@binder.register
def _tie(tie: Tie, scope: Scope) -> Tie:
    """In '"Moth" or a monster that mentions it', "it" is the name just given."""
    if tie.bond is Bond.MENTIONS and isinstance(tie.to, Unbound):
        text = " ".join((scope.card.pendulum_texts.get("en", ""), scope.card.texts.get("en", "")))
        lists = _NAMED_THEN_MENTIONED.findall(text)
        if len(set(lists)) == 1 and len(lists) == len(re.findall(_MENTIONS_THEM, text)):
            return replace(tie, to=CardFilter(names=frozenset(_NAME.findall(lists[0]))))
    return bind_parts(tie, scope)
