"""A passage as effects: the one that it is, then any that it lists."""

from typing import TypeVar

from msgspec.structs import replace
from msgspec.structs import replace as rescoped

from app.effects.action import Action, Join, Modifier
from app.effects.condition import Exists, Not, Unseen
from app.effects.effect import Effect, EffectKind, Part
from app.effects.history import Done
from app.effects.lasting import Duration, Lasting
from app.effects.selection import CardFilter, Mark, Past, Ref
from app.effects.verb import Verb
from app.reader.assembly.activated import activated_effect
from app.reader.assembly.bullets import Listing, listing_of
from app.reader.assembly.grants import Grant, grant_within, read_grant
from app.reader.assembly.headings import case_of, cut_heading
from app.reader.assembly.mentions import with_mentions
from app.reader.assembly.players import with_its_players
from app.reader.assembly.zones import home_zones, zones_of_lasting
from app.reader.conditions.limits import Reach, read_turn_count
from app.reader.continuous.reading import read_continuous
from app.reader.continuous.standing import with_standing_part
from app.reader.draft import Draft
from app.reader.grammar.cues import Cue
from app.reader.hosts import ITS_HOST, about_its_monster, equips_itself, speaks_of_its_host
from app.reader.japanese.witness import Witness
from app.reader.nouns.filters import both, marked
from app.reader.passages.grouping import group_sentences, join_leaning
from app.reader.passages.labels import Labels
from app.reader.passages.passage import Passage, Role
from app.reader.passages.sentences import Sentence
from app.reader.pre_psct.kinds import may_be_activated
from app.reader.scope import Scope
from app.reader.text import Text

Conditional = TypeVar("Conditional", Effect, Modifier)

_IF_IT_DOES = Cue("^if it does [so] ,")
_IF_YOU_DO = Cue("^if you do [so] ,")
_IF_NOT = Cue("^(if not | otherwise) ,")
_ENDS_ON_A_PROCEDURE = Cue(
    r"you can special summon this card \( from your hand \) [in <position>]$",
    "you can normal summon [/ set | or set] this card without tributing$",
)
_IT_OR_THIS_CARD = Cue("<it=it|its|they|their> | this [face-up] card")


def effects_of(passage: Passage, scope: Scope, labels: Labels, grant: Grant | None = None) -> list[Effect]:
    draft = Draft(of_card=passage.is_card_activation)
    grant = grant or Grant(case_of(passage.sentences[0].heading, None, scope, draft))
    listed: list[Effect] = []
    for sentence in passage.sentences:
        if sentence.bullets and (
            passage.role is not Role.ACTIVATED or listing_of(sentence) is Listing.GAINED
        ):
            listed += _listed_effects(sentence, passage, scope, labels, draft)
    read = activated_effect if passage.role is Role.ACTIVATED else _lasting_effect
    effect = with_standing_part(read(passage, scope, grant, draft), passage.head, scope.card)
    effect = with_its_players(effect, passage.texts)
    if _IF_YOU_DO.is_in(passage.head) and _comes_after_a_procedure(passage.head, scope):
        effect = _when_summoned_so(effect)
    witness = passage.witness or passage.within
    effect = replace(
        effect,
        japanese=witness.text.span if witness else None,
        turn_count=next(filter(None, map(read_turn_count, passage.texts)), None),
        granted_to=grant.holder,
    )
    return [with_mentions(effect, passage.texts), *listed]


def _when_used(permission: Modifier, modifier: Modifier) -> Modifier:
    """ "This card can attack directly. If it does, ..."."""
    if permission.kind is not Lasting.DIRECT_ATTACK or permission.cards is None:
        return modifier
    attacks = both(permission.cards, marked(Mark.ATTACKING_DIRECTLY))
    conditions = (
        Exists(attacks, span=each.span) if isinstance(each, Unseen) and each.test is None else each
        for each in modifier.conditions
    )
    return replace(modifier, conditions=tuple(conditions))


def _names_the_stat_used(before: tuple[Modifier, ...], said: tuple[Modifier, ...]) -> bool:
    """ "They can attack while in Defense Position. If they do, apply their DEF"."""
    return [each.kind for each in before[-1:] + said] == [Lasting.ATTACK_IN_DEFENSE] * 2


def _with_what_it_starts(before: Modifier, said: tuple[Modifier, ...]) -> Modifier | None:
    """What lasts "until the end of your next turn" is counted from the steps of the sentence before."""
    if before.kind is not Lasting.RECURRING or not before.steps or not said:
        return None
    if any(each.duration is not Duration.UNTIL for each in said):
        return None
    last = before.steps[-1]
    starts = Action(Verb.APPLY, last.cards, modifiers=said, join=Join.ALSO, conditions=last.conditions)
    return replace(before, steps=(*before.steps, starts))


def _comes_after_a_procedure(text: Text, scope: Scope) -> bool:
    return _ENDS_ON_A_PROCEDURE.is_in(Text.on(scope.card, text.box).cut(0, text.start).strip(" ."))


def _when_summoned_so(said: Conditional) -> Conditional:
    """ "You can Special Summon this card (from your hand). If you do, ..."."""
    came = CardFilter(ref=Ref.THIS, history=(Past(Done.SUMMONED, this_way=True),), unseen=True)
    conditions = (
        Exists(came, span=each.span) if each == Unseen(span=each.span) else each for each in said.conditions
    )
    return replace(said, conditions=tuple(conditions))


def _otherwise(text: Text, scope: Scope, before: tuple[Modifier, ...]) -> tuple[Modifier, ...] | None:
    """ "If not, it loses 200 ATK" is about the same card as the sentence before, when its "if" fails."""
    found = _IF_NOT.first_in(text)
    if found is None or not before or len(before[-1].conditions) != 1 or before[-1].cards is None:
        return None
    unmet = Not(before[-1].conditions[0], span=text.span)
    said = read_continuous(found.after, rescoped(scope, it=before[-1].cards))
    return said and tuple(replace(each, conditions=(unmet, *each.conditions)) for each in said)


def _lasting_effect(passage: Passage, scope: Scope, grant: Grant, draft: Draft) -> Effect:
    card, box, is_rule = scope.card, passage.head.box, passage.role is Role.RULE
    if speaks_of_its_host(passage.head, card) or (not card.is_monster and equips_itself(card)):
        scope = rescoped(scope, it=ITS_HOST)
    texts = [sentence.text for sentence in passage.sentences if not sentence.bullets] + passage.provisos
    for text in texts[is_rule:]:
        modifiers = read_continuous(text, about_its_monster(scope) if _opens_on_it(text) else scope)
        modifiers = _otherwise(text, scope, draft.modifiers) if modifiers is None else modifiers
        if modifiers is None:
            draft.leave_unread(Part.CONTINUOUS, text)
        elif _IF_YOU_DO.is_in(text) and _comes_after_a_procedure(text, scope):
            modifiers = tuple(map(_when_summoned_so, modifiers))
        elif _names_the_stat_used(draft.modifiers, modifiers):
            *earlier, permission = draft.modifiers
            draft.modifiers, modifiers = (*earlier, replace(permission, stats=modifiers[0].stats)), ()
        elif draft.modifiers and (longer := _with_what_it_starts(draft.modifiers[-1], modifiers)):
            draft.modifiers, modifiers = (*draft.modifiers[:-1], longer), ()
        elif _IF_IT_DOES.is_in(text) and draft.modifiers:
            modifiers = tuple(_when_used(draft.modifiers[-1], each) for each in modifiers)
        draft.modifiers += tuple(
            replace(each, conditions=grant.conditions + each.conditions) for each in modifiers or ()
        )
    for procedure in passage.rule.procedures if passage.rule else ():
        draft.modifiers += procedure.modifiers
    zones = grant.zones or (home_zones(card, box) if is_rule else zones_of_lasting(passage.head, card, box))
    kind = EffectKind.OTHER if is_rule else EffectKind.CONTINUOUS
    is_used = any(each.optional for each in draft.modifiers)  # "each effect" limits none that simply applies
    limits = tuple(note.limit for note in passage.limits if is_used or note.reach is not Reach.EVERY)
    return draft.filling(
        Effect(label=passage.label, kind=kind, span=passage.span, zones=zones, limits=limits)
    )


def _opens_on_it(text: Text) -> bool:
    first = _IT_OR_THIS_CARD.first_in(text)
    return first is not None and "it" in first.slots


def _listed_effects(
    intro: Sentence, parent: Passage, scope: Scope, labels: Labels, draft: Draft
) -> list[Effect]:
    """Words of the list that are not understood are left in `draft`, which is the parent's."""
    grant = _grant(intro.text, parent, scope, draft)
    source = parent.witness or parent.within
    witnesses: list[Witness | None] = [None] * len(intro.bullets)
    if source and len(source.bullets) == len(intro.bullets):
        witnesses = list(source.bullets)
    effects: list[Effect] = []
    for bullet, witness in zip(intro.bullets, witnesses, strict=True):
        heading, first = cut_heading(bullet[0])
        own = replace(grant, conditions=grant.conditions + case_of(heading, grant.basis, scope, draft))
        for passage in _listed_passages([first, *bullet[1:]], witness, scope):
            passage.label = labels.part_of(parent.label)
            passage.limits += [note for note in parent.limits if not note.passes_over(first)]
            effects += effects_of(passage, scope, labels, own)
    return effects


def _grant(intro: Text, parent: Passage, scope: Scope, draft: Draft) -> Grant:
    if parent.role is Role.ACTIVATED or (parent.role is Role.RULE and intro == parent.head):
        return grant_within(intro, scope)
    grant = read_grant(intro, scope)
    if grant is None:
        draft.leave_unread(Part.CONTINUOUS, intro)
    return grant or grant_within(intro, scope)


def _listed_passages(bullet: list[Text], witness: Witness | None, scope: Scope) -> list[Passage]:
    layout = group_sentences([Sentence(text) for text in bullet if text], scope, listed=True)
    passages = join_leaning(layout.passages)
    for passage in passages:
        passage.limits = list(layout.limits)
        passage.provisos += layout.provisos + layout.for_next
    if witness and passages:
        passages[0].witness = witness
        defer_to_witness(passages[0])
    return passages


def defer_to_witness(passage: Passage) -> None:
    """With no colon to go by, the Japanese decides whether a passage is activated."""
    witness = passage.witness
    if witness is None or witness.activates is None or passage.punctuated or passage.is_card_activation:
        return
    if passage.role is not Role.RULE and (witness.number or may_be_activated(passage.head)):
        passage.role = Role.ACTIVATED if witness.activates else Role.LASTING
