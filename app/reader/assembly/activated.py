"""A passage that is an activated effect, from its sentences to its kind and zones."""

from msgspec.structs import replace
from msgspec.structs import replace as rescoped

from app.cards.model import Tag
from app.effects.condition import Exists, Happened, Unseen
from app.effects.effect import Effect, EffectKind, Limit, Part
from app.effects.happening import Happening
from app.effects.selection import THIS_CARD, CardFilter, Ref
from app.effects.span import Span
from app.effects.terms import Zone
from app.effects.trigger import Trigger
from app.effects.verb import Verb
from app.reader.assembly.activation import read_activated, read_sequel
from app.reader.assembly.bullets import read_bullets
from app.reader.assembly.grants import Grant
from app.reader.assembly.kinds import (
    acts_as,
    await_unread_event,
    await_what_forces_it,
    is_mandatory,
    kind_of,
    speed_of,
)
from app.reader.assembly.outcomes import announced_in_prose
from app.reader.assembly.provisos import equip_to, is_a_restriction, read_proviso
from app.reader.assembly.unions import read_union
from app.reader.assembly.zones import zones_of_activation
from app.reader.conditions.incidents import also
from app.reader.conditions.limits import LimitNote, Reach
from app.reader.conditions.naming import scope_after
from app.reader.conditions.requirements import Requirements
from app.reader.draft import Draft
from app.reader.grammar.cues import Cue
from app.reader.hosts import ITS_HOST, about_its_monster, speaks_of_its_host
from app.reader.japanese.testimony import hear
from app.reader.passages.passage import Passage
from app.reader.pre_psct.age import has_new_terms
from app.reader.pre_psct.battle_times import done_at_once, settle_battle_time
from app.reader.scope import Scope
from app.reader.text import Text

_CHANGES_STATS = Cue(
    "(gain~ | lose~ | gives (that card | it)) [exactly | an additional | half its | the | that (much"
    " | amount of)]"
    " [<number>] (atk | def)",
    "atk | def .. become~ | halved | doubled | is (reduced | increased)",
    "increase | decrease | reduce | halve | double .. atk | def",
    "change the (atk | def)",
    unless=["become~ (less | greater)"],
)
_THIS_CARD = Cue("this card")
_MUST = Cue("must")
_FLIPS_IT = Cue("you can flip this card face-up")
_AS_IT_IS_ACTIVATED = Cue("^when (this card is activated | you activate this card)")


def activated_effect(passage: Passage, scope: Scope, grant: Grant, draft: Draft) -> Effect:
    card, box, witness = scope.card, passage.head.box, passage.witness
    scope = _scope_of(passage, scope)
    old_wording = _is_worded_the_old_way(passage, scope)
    _read_sentences(passage, rescoped(scope, old_wording=old_wording), draft)
    offered = draft.optional  # the Japanese says "can be activated" of every card
    _settle_its_moment(passage, scope, old_wording, draft)
    if not (passage.punctuated or passage.is_card_activation):
        await_what_forces_it(passage.head, passage.witness, draft)
        draft.actions = tuple(done_at_once(each, draft.timing) for each in draft.actions)
    role = acts_as(draft, bool(grant.holder or grant.as_monster), card, box)
    if passage.is_card_activation:
        kind, zones = EffectKind.ACTIVATION, frozenset[Zone]()
        if Tag.EQUIP in card.tags:
            _equip_it_first(passage.head, draft)
        if card.stays_on_field and offered and draft.actions and _may_do_without(passage, draft):
            draft.targets = tuple(replace(each, least=0) for each in draft.targets)
            draft.actions = (replace(draft.actions[0], optional=True), *draft.actions[1:])
    else:
        kind = kind_of(draft, witness, role, old_wording)
        zones = grant.zones or zones_of_activation(draft, card, box, witness)
    effect = Effect(
        label=passage.label,
        kind=kind,
        span=passage.span,
        spell_speed=speed_of(kind, card, role),
        mandatory=is_mandatory(kind, draft),
        zones=zones,
        conditions=grant.conditions,
        limits=tuple(_limit(note, passage, draft) for note in passage.limits),
        stat_change=_unread_stat_change(passage, draft),
    )
    return _as_it_last_stood(draft.filling(effect))


def _equip_it_first(head: Text, draft: Draft) -> None:
    """An Equip Spell that only names its cost still needs a monster to be equipped to."""
    steps = (*draft.actions, *(step for option in draft.options for step in option.actions))
    if not (draft.targets or draft.unread or any(step.verb is Verb.EQUIP for step in steps)):
        later, draft.actions = draft.actions, ()
        equip_to(None, head, draft)
        draft.actions += later


def _as_it_last_stood(effect: Effect) -> Effect:
    """A battle position that heads "when this card is destroyed" is the one that it was in then."""
    match effect.conditions:
        case (Exists(CardFilter(ref=Ref.THIS, positions=positions)),) if positions and effect.triggers:
            if all(
                each.is_about_itself and each.happening is Happening.DESTROYED for each in effect.triggers
            ):
                stood = CardFilter(positions=positions)
                triggers = tuple(replace(it, subject=also(it.subject, stood)) for it in effect.triggers)
                return replace(effect, triggers=triggers, conditions=())
    return effect


def _may_do_without(passage: Passage, draft: Draft) -> bool:
    """After "When this card is activated: You can target", it may be activated with no target."""
    is_offer = _AS_IT_IS_ACTIVATED.is_in(passage.head) and all(each.least == 1 for each in draft.targets)
    return not (draft.costs or _FLIPS_IT.is_in(draft.lead_in)) and (is_offer or not draft.targets)


def _scope_of(passage: Passage, scope: Scope) -> Scope:
    if speaks_of_its_host(passage.head, scope.card):
        return rescoped(scope, it=ITS_HOST)
    if passage.is_card_activation:
        return about_its_monster(scope) if Tag.EQUIP in scope.card.tags else scope
    if scope.card.is_monster or _THIS_CARD.is_in(passage.head.partition(":")[0]):
        return scope
    return about_its_monster(scope)


def _is_worded_the_old_way(passage: Passage, scope: Scope) -> bool:
    """A Spell or Trap with no cost or target needs no colon today either, so its terms must tell."""
    if not passage.is_card_activation:
        return scope.old_wording or not passage.punctuated
    return scope.old_wording and not has_new_terms(Text.on(scope.card, passage.head.box))


def _read_sentences(passage: Passage, scope: Scope, draft: Draft) -> None:
    early = [text for text in passage.provisos if text.start < passage.head.start]
    for text in early:
        read_proviso(text, scope, draft)
    if draft.awaits_something:
        scope = scope_after(Requirements(triggers=draft.triggers, responses=draft.responses), scope)
    for index, sentence in enumerate(passage.sentences):
        if is_a_restriction(sentence.text) and (sentence.bullets or _MUST.is_in(sentence.text)):
            read_proviso(sentence.text, scope, draft)
        elif index:
            scope = read_sequel(sentence.text, scope, draft)
        elif not read_union(sentence.text, scope, draft):
            scope = read_activated(sentence.text, scope, draft)
        if sentence.bullets:
            read_bullets(sentence, scope, draft)
    for text in passage.provisos:
        if text not in early:
            read_proviso(text, scope, draft)
    if not any(sentence.bullets for sentence in passage.sentences):
        draft.actions = announced_in_prose(draft.actions)


def _settle_its_moment(passage: Passage, scope: Scope, old_wording: bool, draft: Draft) -> None:
    if any(action.verb is Verb.NEGATE_SUMMON for action in draft.actions):
        draft.triggers = tuple(map(_before_it_succeeds, draft.triggers))
    await_unread_event(draft, passage.witness)
    if passage.witness:
        hear(passage.witness, draft, old_wording)
    if not passage.is_card_activation or draft.triggers:
        settle_battle_time(passage.head, scope, draft)
    if draft.flip:
        _await_its_flip(passage.head.cut(0, len("flip")).span, draft)


def _await_its_flip(span: Span, draft: Draft) -> None:
    """In "FLIP: When this card is destroyed this turn: ..." the flip only prepares for the other event."""
    if any(each.is_about_itself for each in draft.triggers):
        draft.flip = False
        draft.conditions += (Unseen(test=Happened(Happening.FLIPPED, THIS_CARD), span=span),)
    else:
        draft.triggers += (Trigger(Happening.FLIPPED, THIS_CARD, span=span),)


def _before_it_succeeds(trigger: Trigger) -> Trigger:
    """What negates a summon comes first, even where the text says "is Summoned"."""
    is_summon = trigger.happening is Happening.SUMMONED
    return replace(trigger, happening=Happening.WOULD_BE_SUMMONED) if is_summon else trigger


def _limit(note: LimitNote, passage: Passage, draft: Draft) -> Limit:
    """ "Each of these effects", after a list of choices, limits each bullet by itself."""
    is_for_each = note.reach is Reach.FOLLOWING and not note.shared and note.start > passage.head.start
    return replace(note.limit, per_option=True) if draft.options and is_for_each else note.limit


def _unread_stat_change(passage: Passage, draft: Draft) -> Span | None:
    """That ATK or DEF changes decides the Damage Step, and is plain even where the amount is not."""
    unread = [clause.span for clause in draft.unread if clause.part is Part.RESOLUTION]
    found = next((span for span in unread if _CHANGES_STATS.is_in(passage.text_at(span))), None)
    witness = passage.witness
    return found or (unread[0] if unread and witness and witness.changes_stats else None)


def bare_activation(provisos: list[Text], scope: Scope, box: Text, label: str) -> Effect:
    """The activation of a card that does nothing as it resolves but take its place on the field."""
    card, draft = scope.card, Draft()
    for text in provisos:
        read_proviso(text, scope, draft)
    if Tag.EQUIP in card.tags and not draft.targets:
        equip_to(None, box.cut(0, 0), draft)
    span = provisos[0].span if provisos else box.cut(0, 0).span
    speed = speed_of(EffectKind.ACTIVATION, card, card.kind)
    return draft.filling(Effect(label=label, kind=EffectKind.ACTIVATION, span=span, spell_speed=speed))
