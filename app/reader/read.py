"""A card's text as typed effects."""

from msgspec.structs import replace

from app.cards.model import Card, Tag
from app.effects.action import Action
from app.effects.effect import Effect, EffectKind, Reading
from app.effects.selection import Ref
from app.effects.span import Box
from app.effects.terms import BACK_ROW
from app.reader.assembly.activated import bare_activation
from app.reader.assembly.effects import defer_to_witness, effects_of
from app.reader.assembly.mentions import with_mentions
from app.reader.conditions.limits import Reach
from app.reader.corrections import corrected
from app.reader.grammar.cues import Cue
from app.reader.japanese.witness import CIRCLED, split_witnesses
from app.reader.lexicon.traits import current_name
from app.reader.passages.alignment import align
from app.reader.passages.grouping import group_sentences, join_leaning
from app.reader.passages.labels import CARD_ACTIVATION, Labels, label_passages, share_limits
from app.reader.passages.passage import Layout, Passage, Role
from app.reader.passages.sentences import split_sentences, unlisted
from app.reader.patience import patience_for
from app.reader.pre_psct.age import has_old_wording
from app.reader.scope import Scope
from app.reader.summoning.reading import read_materials
from app.reader.text import Text

_OF_AN_EFFECT = Cue("effect~")
_OF_THE_CARD = Cue("this card", unless=["this card's effect~", "even if this card leaves"])
_STILL_A_TRAP = Cue("this card is (also still | (still | also) treated as) a trap")
_JAPANESE = {Box.ENGLISH: Box.JAPANESE, Box.PENDULUM_ENGLISH: Box.PENDULUM_JAPANESE}


def read_card(card: Card) -> Reading:
    """Raises TooTangled for a text that would take too long."""
    with patience_for(card):
        return _read_card(card)


def _read_card(card: Card) -> Reading:
    readings = [read_materials(card) or Reading()]
    if Tag.PENDULUM in card.tags:
        readings += _read_box(card, Box.PENDULUM_ENGLISH)
    if not (card.is_monster and Tag.NORMAL in card.tags):
        readings += _read_box(card, Box.ENGLISH)
    else:
        readings += _read_flavor(card)
    effects = sorted((effect for reading in readings for effect in reading.effects), key=_printed_order)
    return Reading(
        effects=tuple(corrected(effects, card)),
        procedures=tuple(each for reading in readings for each in reading.procedures),
        permissions=tuple(each for reading in readings for each in reading.permissions),
        cannot_normal_summon=any(reading.cannot_normal_summon for reading in readings),
        cannot_special_summon=any(reading.cannot_special_summon for reading in readings),
        must_be_summoned_properly=any(reading.must_be_summoned_properly for reading in readings),
        not_summoned_from=frozenset().union(*(reading.not_summoned_from for reading in readings)),
        summon_conditions=tuple(each for reading in readings for each in reading.summon_conditions),
        always_named=next(
            (reading.always_named for reading in readings if reading.always_named), card.treated_as
        ),
        always_archetypes=frozenset().union(*(reading.always_archetypes for reading in readings)),
        never_archetypes=frozenset().union(*(reading.never_archetypes for reading in readings)),
        mentions=frozenset().union(*(reading.mentions for reading in readings)),
        unread=tuple(each for reading in readings for each in reading.unread),
    )


def _printed_order(effect: Effect) -> tuple[bool, bool, list[int]]:
    numbers = [int(number) for number in effect.label.removeprefix("P").split(".")]
    return effect.label != CARD_ACTIVATION, not effect.label.startswith("P"), numbers


def _read_flavor(card: Card) -> list[Reading]:
    """A Normal Monster has no effects, but may have a rule in brackets."""
    notes = [each for each in split_sentences(Text.on(card, Box.ENGLISH)) if each.text.words.startswith("(")]
    return [passage.rule for passage in group_sentences(notes, Scope(card)).passages if passage.rule]


def _read_box(card: Card, box: Box) -> list[Reading]:
    whole = text = Text.on(card, box)
    if box is Box.ENGLISH and card.materials and text.raw.startswith(card.materials):
        text = text.cut(len(card.materials))
    scope = Scope(card, old_wording=box is Box.ENGLISH and _may_be_old(card) and has_old_wording(text))
    japanese = Text.on(card, _JAPANESE[box])
    preamble, witnesses = split_witnesses(japanese)
    sentences = split_sentences(text)
    layout = group_sentences(sentences, scope)
    if "●" not in japanese.words and sum(bool(each.number) for each in witnesses) > sum(
        passage.role is not Role.RULE for passage in layout.passages
    ):
        layout = group_sentences(unlisted(sentences), scope)
    passages = (
        align(layout.passages, preamble, witnesses, card.stays_on_field) if witnesses else layout.passages
    )
    passages = join_leaning(passages)
    for passage in passages:
        defer_to_witness(passage)
    _settle_card_activation(passages, card)
    labels = Labels("P" if box is Box.PENDULUM_ENGLISH else "")
    label_passages(passages, labels, numbered=bool(witnesses and witnesses[0].number))
    share_limits(layout, passages)
    effects = _activation_of_card(layout, passages, scope, text)
    for passage in passages:
        if passage.label:
            effects += effects_of(passage, scope, labels)
    effects = [_with_lasting_stat_change(effect, effects, card) for effect in effects]
    if not card.is_monster and _STILL_A_TRAP.is_in(text):
        effects = [replace(effect, actions=tuple(map(_as_a_trap_too, effect.actions))) for effect in effects]
    rules = [passage.rule for passage in passages if passage.rule]
    return [*rules, Reading(effects=tuple(effects), mentions=frozenset(map(current_name, whole.names())))]


def _as_a_trap_too(step: Action) -> Action:
    """The note may be a sentence of its own, some way after the summon that it is about."""
    is_itself = step.cards is not None and step.cards.cards.ref is Ref.THIS
    return replace(step, body=replace(step.body, still_a_trap=True)) if step.body and is_itself else step


def _with_lasting_stat_change(effect: Effect, effects: list[Effect], card: Card) -> Effect:
    """An effect counts as changing ATK or DEF if a continuous effect that it brings about does.

    That is one that it lists, or any of a card that stays by its very kind. A Normal Trap that equips
    itself, and has the change as another numbered effect, does not count.
    """
    if not effect.activates or effect.stat_change:
        return effect
    is_numbered = CIRCLED[0] in Box.JAPANESE.text_of(card)
    brings_all = effect.kind is EffectKind.ACTIVATION and (card.stays_on_field or not is_numbered)
    brought = (each for each in effects if brings_all or each.family == effect.family)
    lasting = (each for each in brought if not each.activates and each.zones <= BACK_ROW)
    changes = (modifier for each in lasting for modifier in each.modifiers if modifier.changes_stats)
    spans = (each.span for each in changes if not (each.cards and each.cards.ref is Ref.THIS))
    return replace(effect, stat_change=next(spans, None))


def _may_be_old(card: Card) -> bool:
    return card.tags.isdisjoint({Tag.LINK, Tag.PENDULUM})


def _settle_card_activation(passages: list[Passage], card: Card) -> None:
    """On a card that stays, only the Japanese shows that "When X: do Y" activates the card itself."""
    if card.stays_on_field and not any(passage.is_card_activation for passage in passages):
        found = next((each for each in passages if each.witness and each.witness.activates_card), None)
        if found and found.role is not Role.RULE:
            found.is_card_activation, found.role = True, Role.ACTIVATED


def _binds_the_card(proviso: Text) -> bool:
    return _OF_THE_CARD.is_in(proviso) or not _OF_AN_EFFECT.is_in(proviso)


def _activation_of_card(layout: Layout, passages: list[Passage], scope: Scope, text: Text) -> list[Effect]:
    """Hand the card's own provisos to its activation. If no passage is that, it is effect "0"."""
    has_effects = any(passage.role is Role.ACTIVATED for passage in passages)
    of_card = [each for each in layout.provisos if _binds_the_card(each) or not has_effects]
    of_card = [] if scope.card.is_monster else of_card
    for passage in passages:
        if passage.role is Role.ACTIVATED:
            passage.provisos += [each for each in layout.provisos if each not in of_card]
    notes = [note for note in layout.limits if note.reach is Reach.CARD]
    if main := next((passage for passage in passages if passage.is_card_activation), None):
        main.provisos += of_card
        main.limits += notes
        return []
    if scope.card.is_monster and text.box is Box.ENGLISH:
        return []
    if not scope.card.is_monster and not scope.card.stays_on_field and passages and not of_card:
        return []
    effect = with_mentions(bare_activation(of_card, scope, text, CARD_ACTIVATION), of_card)
    return [replace(effect, limits=effect.limits + tuple(note.limit for note in notes))]
