"""The rows of the page, worded. Links store them, so a new field needs a default."""

from collections.abc import Iterator

from msgspec import Struct
from starlette.requests import Request

from app.ask.pairs import Meeting, Pairing, ask_chain, pairings
from app.ask.reply import Answer, Kind
from app.effects.effect import Effect, KnownCard
from app.engine.ruling import Outcome, Verdict
from app.engine.situation import RuleSet
from app.web.answer.asking import view_of
from app.web.answer.view import RulingView, played_on
from app.web.dependencies import catalog_of, corrections_of
from app.wording.cards import card_name
from app.wording.effect_names import effect_name
from app.wording.grammar import say
from app.wording.headline import Headline
from app.wording.language import N_, _

_TITLES = {
    Meeting.CHAIN: N_("Chaining %(card)s to %(other)s"),
    Meeting.STANDING: N_("While it applies, does %(card)s stop %(other)s?"),
    Meeting.BATTLE: N_("If %(card)s attacks %(other)s"),
}


class Row(Struct, frozen=True):
    effects: list[tuple[str, str]]  # a card's name, and its effect by its words
    headline: Headline
    understood: str
    assumed: list[str]
    outcome: Outcome | None  # of the Chain Link that is answered
    address: str  # of the whole ruling, if there was a board


class Group(Struct, frozen=True):
    title: str
    rows: list[Row]
    is_chain: bool  # every row answers "can it be chained?"


def versus_title(a: KnownCard, b: KnownCard) -> str:
    return say("%(card)s vs %(other)s", card=card_name(a.card), other=card_name(b.card))


def groups_for(request: Request, a: KnownCard, b: KnownCard, rules: RuleSet) -> list[Group]:
    """Each card takes each side, and the groups in which most happens come first."""
    orders = [(a, b)] if a.card.key == b.card.key else [(a, b), (b, a)]
    groups = [group for first, second in orders for group in _one_way(request, first, second, rules)]
    return sorted(groups, key=lambda group: min(map(_dullness, group.rows)))


def most_telling(groups: list[Group]) -> Row | None:
    return min((row for group in groups for row in group.rows), key=_dullness, default=None)


def conclusions(groups: list[Group]) -> list[list[tuple[Verdict | None, Outcome | None]]]:
    return [[(row.headline.verdict, row.outcome) for row in group.rows] for group in groups]


def outcome_of(request: Request, view: RulingView | None) -> Outcome | None:
    """What becomes of the Chain Link that the card asked about answers."""
    if view is None or view.headline.verdict is not Verdict.YES:
        return None
    chain = (played_on(request, view).played or view).ruling.chain
    return chain[-2].outcome if len(chain) > 1 and chain[-1].card == view.focus.card else None


def left_out(found: list[Pairing], a: KnownCard, b: KnownCard) -> list[Pairing]:
    """The chains for which no legal board was found. Their absence must not pass for a no."""
    judged = {(one.effect_a, one.effect_b) for one in found if one.kind is Meeting.CHAIN}
    wanted = (
        (own.label, other.label) for own in _activated(a) if own.spell_speed > 1 for other in _activated(b)
    )
    unsure = Answer(
        Kind.CHAIN,
        "",
        Headline(Verdict.DEPENDS, _("This pair could not be set up here. Build it on the board.")),
    )
    return [Pairing(Meeting.CHAIN, *labels, unsure) for labels in wanted if labels not in judged]


def _activated(known: KnownCard) -> list[Effect]:
    return [effect for effect in known.reading.effects if effect.activates]


def _one_way(request: Request, a: KnownCard, b: KnownCard, rules: RuleSet) -> Iterator[Group]:
    corrections = corrections_of(request).for_cards([a.card, b.card])
    found = pairings(a, b, catalog_of(request), rules=rules, corrections=corrections)
    found += left_out(found, a, b)
    if all(one.kind is not Meeting.CHAIN for one in found) and _activated(a) and _activated(b):
        refusal = ask_chain(b, a, catalog_of(request), rules=rules, corrections=corrections)
        found.append(Pairing(Meeting.CHAIN, None, None, refusal))
    for kind, title in _TITLES.items():
        if rows := [_row(request, one, a, b) for one in found if one.kind is kind]:
            yield Group(
                say(title, card=card_name(a.card), other=card_name(b.card)), rows, kind is Meeting.CHAIN
            )


def _row(request: Request, pairing: Pairing, a: KnownCard, b: KnownCard) -> Row:
    answer, view = pairing.answer, view_of(pairing.answer)
    labelled = ((a, pairing.effect_a), (b, pairing.effect_b))
    return Row(
        effects=[(card_name(known.card), effect_name(known, label)) for known, label in labelled if label],
        headline=answer.headline,
        understood=answer.understood,
        assumed=answer.assumed,
        outcome=outcome_of(request, view) if pairing.kind is Meeting.CHAIN else None,
        address=view.link if view and view.state else "",
    )


def _dullness(row: Row) -> tuple[bool, bool]:
    return row.outcome in (None, Outcome.RESOLVES), row.headline.verdict is Verdict.NO
