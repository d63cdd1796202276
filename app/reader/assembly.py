"""A passage as effects: the one that it is, then any that it lists."""

import re
from dataclasses import replace as changed

from msgspec.structs import replace

from app.cards.model import Card, CardKind, Tag
from app.effects.effect import Effect, EffectKind, Part
from app.effects.happening import Happening
from app.effects.selection import THIS_CARD, CardFilter, Ref
from app.effects.span import Box, Span
from app.effects.terms import Zone
from app.effects.trigger import Trigger
from app.effects.verb import Verb
from app.reader.activation import read_activated, read_sequel
from app.reader.battle_times import settle_battle_time
from app.reader.bullets import Listing, cut_heading, heading_condition, listing_of, read_bullets
from app.reader.continuous import read_continuous
from app.reader.draft import Draft
from app.reader.grants import Grant, read_grant
from app.reader.japanese.testimony import hear
from app.reader.japanese.witness import Witness
from app.reader.kinds import awaits_unread_event, is_mandatory, kind_of, speed_of
from app.reader.lasting.headings import read_heading
from app.reader.lasting.standing import with_standing_part
from app.reader.layout.labels import Labels
from app.reader.layout.limits import LimitNote, Reach
from app.reader.layout.old_wording import has_new_terms, may_be_activated
from app.reader.layout.passages import Passage, Role, group_sentences, join_leaning
from app.reader.layout.sentences import Sentence
from app.reader.provisos import equip_to, is_a_restriction, read_proviso
from app.reader.scope import Scope
from app.reader.text import Text
from app.reader.turn_counts import read_turn_count
from app.reader.unions import read_union
from app.reader.whereabouts import home_zones, speaks_of_its_host, zones_of_activation, zones_of_lasting

_CHANGES_STATS = re.compile(
    r"\b(?:gains?|loses?|gives (?:that card|it)) (?:exactly |an additional |half its |the |that (?:much"
    r"|amount of) )?(?:\d+ )?(?:atk|def)\b"
    r"|\b(?:atk|def)\b[^,.]{0,80}\b(?:becomes?\b(?! less| greater)|halved|doubled|is reduced|is increased)"
    r"|\b(?:increase|decrease|reduce|halve|double|change the(?= atk| def)) ?[^,.]{0,40}\b(?:atk|def)\b"
)
_OPENS_ON_IT = re.compile(r"(?:(?!this (?:face-up )?card).)*?\b(?:its?|they|their)\b")
_AS_MONSTER = re.compile(
    r"summoned this way|this card is (?:(?:treated as )?an? (?:effect )?monster|in (?:the|your) monster zone)"
)
_AS_TRAP = re.compile(r"this card is (?:treated as )?a continuous trap")


def effects_of(passage: Passage, scope: Scope, labels: Labels, grant: Grant | None = None) -> list[Effect]:
    grant = grant or Grant(heading_condition(passage.sentences[0].heading, scope))
    activated = passage.role is Role.ACTIVATED
    gained = [
        sentence
        for sentence in passage.sentences
        if sentence.bullets and (listing_of(sentence) is Listing.GAINED or not activated)
    ]
    effect = _activated(passage, scope, grant) if activated else _lasting(passage, scope, grant)
    effect = with_standing_part(effect, passage.head, scope.card)
    counts = (read_turn_count(text) for text in passage.texts)
    effects = [
        replace(
            effect,
            japanese=witness.text.span if (witness := passage.witness or passage.within) else None,
            turn_count=next(filter(None, counts), None),
            granted_to=grant.holder,
        )
    ]
    for sentence in gained:
        effects += _listed_effects(sentence, passage, scope, labels)
    return effects


def _activated(passage: Passage, scope: Scope, grant: Grant) -> Effect:
    card, box, draft = scope.card, passage.head.box, Draft()
    opens_on_itself = "this card" in passage.head.words.partition(":")[0]
    if card.is_monster and speaks_of_its_host(passage.head.words, card):
        scope = changed(scope, it=CardFilter(ref=Ref.EQUIPPED))
    elif Tag.EQUIP in card.tags if passage.is_card_activation else not opens_on_itself:
        scope = _about_its_monster(scope, box)
    draft.of_card = passage.is_card_activation
    inner = changed(scope, old_wording=_is_worded_the_old_way(passage, scope))
    early = [text for text in passage.provisos if text.start < passage.head.start]
    for text in early:
        read_proviso(text, scope, draft)
    for index, sentence in enumerate(passage.sentences):
        if is_a_restriction(sentence.text) and (sentence.bullets or "must" in sentence.text.words):
            read_proviso(sentence.text, inner, draft)
        elif index:
            inner = read_sequel(sentence.text, inner, draft)
        elif not read_union(sentence.text, inner, draft):
            inner = read_activated(sentence.text, inner, draft)
        if sentence.bullets:
            read_bullets(sentence, listing_of(sentence), inner, draft)
    for text in passage.provisos:
        if text not in early:
            read_proviso(text, inner, draft)
    _settle_summon_negation(draft)
    if awaits_unread_event(draft, passage.witness):
        draft.opening.await_unread()
    offered = draft.optional  # the Japanese says "can be activated" of every card
    if passage.witness:
        hear(passage.witness, draft, inner.old_wording)
    if not passage.is_card_activation or draft.opening.triggers:
        settle_battle_time(passage.head, scope, draft)
    if draft.flip:
        draft.opening.triggers += (
            Trigger(happening=Happening.FLIPPED, subject=THIS_CARD, span=passage.head.cut(0, 4).span),
        )
    acts_as = _acts_as(draft, grant, card, box)
    if passage.is_card_activation:
        kind, zones = EffectKind.ACTIVATION, frozenset[Zone]()
        if card.stays_on_field and offered and draft.actions and not (draft.costs or draft.targets):
            draft.actions = (replace(draft.actions[0], optional=True), *draft.actions[1:])
    else:
        kind = kind_of(draft, passage.witness, acts_as, inner.old_wording)
        zones = grant.zones or zones_of_activation(draft, card, box, passage.witness)
    return finished(
        draft,
        Effect(
            stat_change=_unread_stat_change(passage, draft),
            label=passage.label,
            kind=kind,
            span=passage.span,
            spell_speed=speed_of(kind, card, acts_as),
            mandatory=is_mandatory(kind, draft),
            zones=zones,
            conditions=grant.conditions,
            limits=tuple(
                replace(note.limit, per_option=True)
                if draft.options and _is_for_each(note, passage)
                else note.limit
                for note in passage.limits
            ),
        ),
    )


def _settle_summon_negation(draft: Draft) -> None:
    """What negates a summon comes before it succeeds, even where the text says "is Summoned"."""
    if any(action.verb is Verb.NEGATE_SUMMON for action in draft.actions):
        draft.opening.triggers = tuple(
            replace(each, happening=Happening.WOULD_BE_SUMMONED)
            if each.happening is Happening.SUMMONED
            else each
            for each in draft.opening.triggers
        )


def _equips_itself(card: Card, box: Box) -> bool:
    return Tag.EQUIP in card.tags or (not card.is_monster and "equip this card" in box.text_of(card))


def _about_its_monster(scope: Scope, box: Box) -> Scope:
    """On a card that is equipped to a monster, or stays tied to one, "it" is that monster."""
    if _equips_itself(scope.card, box):
        return changed(scope, it=CardFilter(ref=Ref.EQUIPPED))
    is_tied = "this card by targeting" in box.text_of(scope.card)
    return changed(scope, it=CardFilter(ref=Ref.TARGET)) if is_tied else scope


def _is_for_each(note: LimitNote, passage: Passage) -> bool:
    """ "Each of these effects", after a list of choices, limits each bullet by itself."""
    return note.reach is Reach.FOLLOWING and not note.shared and note.start > passage.head.start


def _acts_as(draft: Draft, grant: Grant, card: Card, box: Box) -> CardKind:
    """The kind of card that it is while it has this effect, which sets the spell speed."""
    if grant.holder or grant.as_monster:
        return CardKind.MONSTER
    if card.kind is CardKind.TRAP and _AS_MONSTER.search(draft.lead_in):
        return CardKind.MONSTER
    if _AS_TRAP.search(draft.lead_in):
        return CardKind.TRAP
    return CardKind.SPELL if box is Box.PENDULUM_ENGLISH else card.kind


def _is_worded_the_old_way(passage: Passage, scope: Scope) -> bool:
    """A Spell or Trap with no cost or target needs no colon today either, so its terms must tell."""
    if not passage.is_card_activation:
        return scope.old_wording or not passage.punctuated
    return scope.old_wording and not has_new_terms(Text.on(scope.card, passage.head.box))


def _unread_stat_change(passage: Passage, draft: Draft) -> Span | None:
    """That ATK or DEF changes decides the Damage Step, and is plain even where the amount is not."""
    unread = [clause.span for clause in draft.unread if clause.part is Part.RESOLUTION]
    found = next((span for span in unread if _CHANGES_STATS.search(passage.words_at(span))), None)
    witness = passage.witness
    return found or (unread[0] if unread and witness and witness.changes_stats else None)


def finished(draft: Draft, effect: Effect) -> Effect:
    opening = draft.opening
    return replace(
        effect,
        timing=opening.timing,
        triggers=opening.triggers,
        responses=opening.responses,
        conditions=effect.conditions + opening.conditions,
        costs=draft.costs,
        targets=draft.targets,
        actions=draft.actions,
        options=draft.options,
        modifiers=draft.modifiers,
        oaths=draft.oaths,
        limits=opening.limits + draft.limits + effect.limits,
        quick_if=draft.quick_if,
        must_stay=draft.must_stay,
        unread=opening.unread + draft.unread,
    )


def _lasting(passage: Passage, scope: Scope, grant: Grant) -> Effect:
    card, box, draft = scope.card, passage.head.box, Draft()
    if _equips_itself(card, box) or (card.is_monster and speaks_of_its_host(passage.head.words, card)):
        scope = changed(scope, it=CardFilter(ref=Ref.EQUIPPED))
    texts = [sentence.text for sentence in passage.sentences if not sentence.bullets] + passage.provisos
    for text in texts[passage.role is Role.RULE :]:
        opens_on_it = _OPENS_ON_IT.match(text.words) and not card.is_monster
        modifiers = read_continuous(text, _about_its_monster(scope, box) if opens_on_it else scope)
        if modifiers is None:
            draft.leave_unread(Part.CONTINUOUS, text)
        draft.modifiers += tuple(
            replace(each, conditions=grant.conditions + each.conditions) for each in modifiers or ()
        )
    for procedure in passage.rule.procedures if passage.rule else ():
        draft.modifiers += procedure.modifiers
    kind = EffectKind.OTHER if passage.role is Role.RULE else EffectKind.CONTINUOUS
    zones = (
        home_zones(card, box)
        if passage.role is Role.RULE
        else zones_of_lasting(passage.head.words, card, box)
    )
    zones = grant.zones or zones
    return finished(draft, Effect(label=passage.label, kind=kind, span=passage.span, zones=zones))


def _listed_effects(intro: Sentence, parent: Passage, scope: Scope, labels: Labels) -> list[Effect]:
    grant = read_grant(intro.text, parent.role is Role.ACTIVATED, scope)
    source = parent.witness or parent.within
    witnesses: list[Witness | None] = [None] * len(intro.bullets)
    if source and len(source.bullets) == len(intro.bullets):
        witnesses = list(source.bullets)
    effects: list[Effect] = []
    for bullet, witness in zip(intro.bullets, witnesses, strict=True):
        heading, first = cut_heading(bullet[0])
        counted = read_heading(heading, intro.text, scope)
        case = (counted,) if counted else heading_condition(heading, scope)
        own = changed(grant, conditions=(() if counted else grant.conditions) + case)
        layout = group_sentences(
            [Sentence(text) for text in (first, *bullet[1:]) if text], scope, listed=True
        )
        for index, passage in enumerate(join_leaning(layout.passages)):
            passage.label = labels.part_of(parent.label)
            passage.limits = layout.limits + parent.limits
            if witness and index == 0:
                passage.witness = witness
                defer_to_witness(passage)
            effects += effects_of(passage, scope, labels, own)
    return effects


def defer_to_witness(passage: Passage) -> None:
    """With no colon to go by, the Japanese decides whether a passage is activated."""
    witness = passage.witness
    if witness is None or witness.activates is None or passage.punctuated or passage.is_card_activation:
        return
    if passage.role is not Role.RULE and (witness.number or may_be_activated(passage.head)):
        passage.role = Role.ACTIVATED if witness.activates else Role.LASTING


def bare_activation(provisos: list[Text], scope: Scope, box: Text, label: str) -> Effect:
    """The activation of a card that does nothing as it resolves but take its place on the field."""
    card, draft = scope.card, Draft()
    for text in provisos:
        read_proviso(text, scope, draft)
    if Tag.EQUIP in card.tags and not draft.targets:
        equip_to(None, box.cut(0, 0), draft)
    span = provisos[0].span if provisos else box.cut(0, 0).span
    speed = speed_of(EffectKind.ACTIVATION, card, card.kind)
    return finished(draft, Effect(label=label, kind=EffectKind.ACTIVATION, span=span, spell_speed=speed))
