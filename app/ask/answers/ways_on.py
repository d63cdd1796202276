"""Never a dead end: what the box offers when a fact is missing, or when it cannot answer."""

from collections.abc import Iterator
from itertools import permutations

from app.ask.answers.presenting import MOST_CHOICES
from app.ask.reply import Answer, Choice, Kind
from app.ask.staging.abilities import negates
from app.ask.staging.hints import activated
from app.ask.story import ASKER, OPPONENT, Allowed, Has, Quality, Sense, Stops, Story, Thing, Time, Use
from app.cards.model import CardKind
from app.effects.effect import KnownCard
from app.effects.terms import DAMAGE_STEP, WINDOWS
from app.effects.verb import Verb
from app.engine.ruling import Verdict
from app.wording.cards import card_name
from app.wording.grammar import say
from app.wording.headline import Headline
from app.wording.labels import card_kind_label
from app.wording.language import N_, _

_NEAREST = {
    "chain": N_("Can %(card)s be chained to %(other)s?"),
    "stops": N_("Does %(card)s stop %(other)s?"),
    "step": N_("Can %(card)s be used in the Damage Step?"),
    "targets": N_("Does %(card)s target?"),
    "once": N_("Is %(card)s once per turn?"),
}
_NOT_COVERED = {
    "policy": (
        N_("Penalties and time rules are tournament policy, which is not covered here. Ask your Head Judge."),
        "https://www.yugioh-card.com/en/events/organizedplay/",
    ),
    "format": (
        N_(
            "Goat, Edison, Speed Duel, Rush Duel and other formats are not covered: only today's TCG and OCG."
        ),
        None,
    ),
    "other": (N_("That is not a question about the rules of a Duel."), None),
}


def not_covered(topic: str) -> Answer:
    text, link = _NOT_COVERED[topic]
    return Answer(Kind.UNKNOWN, _("The question was not understood."), Headline(None, _(text)), link=link)


def nearest_questions(cards: list[KnownCard]) -> list[Choice]:
    return list(_nearest(cards[:3]))[:MOST_CHOICES]


def _nearest(cards: list[KnownCard]) -> Iterator[Choice]:
    def choice(kind: str, *named: KnownCard) -> Choice:
        names = dict(zip(("card", "other"), (card_name(each.card) for each in named), strict=False))
        return Choice(
            say(_NEAREST[kind], **names), (":".join(("ask", kind, *(each.card.key for each in named))),)
        )

    for one, other in permutations(cards, 2):
        if activated(other) and any(each.spell_speed > 1 for each in activated(one)):
            yield choice("chain", one, other)
        if any(negates(each) or each.modifiers for each in one.reading.effects):
            yield choice("stops", one, other)
    for known in (each for each in cards if activated(each)):
        yield from (choice(kind, known) for kind in ("step", "targets", "once"))


def nearest_story(kind: str, cards: list[KnownCard]) -> Story | None:
    """The story behind one of those choices."""
    if kind not in _NEAREST or len(cards) != _NEAREST[kind].count("%("):
        return None
    things = [Thing(known, seat) for known, seat in zip(cards, (ASKER, OPPONENT), strict=False)]
    story, first = Story(things), things[0]
    if kind == "chain":
        story.query = Allowed(Use(first, answers=things[1], is_chained=True))
    elif kind == "stops":
        story.query = Stops(first, things[1], Sense.STOPS)
    elif kind == "step":
        story.query = Allowed(
            Use(first, time=Time(windows=tuple(each for each in WINDOWS if each in DAMAGE_STEP)))
        )
    else:
        story.query = Has(first, Quality.TARGETS if kind == "targets" else Quality.ONCE_PER_TURN)
    return story


def _what_was_paid(story: Story, play: Use) -> Answer | None:
    """Where the kinds of card paid as the cost decide what may respond."""
    known, query = play.card.known, story.query
    is_last = play is story.plays[-1] and isinstance(query, Allowed) and isinstance(query.play, Use)
    if not (known and is_last) or play.paid or play.time.is_earlier:
        return None
    if not any(oath.paid_kinds_only for effect in activated(known) for oath in effect.oaths):
        return None
    headline = Headline(Verdict.DEPENDS, say("What did %(card)s send?", card=card_name(known.card)))
    choices = [Choice(card_kind_label(kind), (f"paid:{kind}",)) for kind in CardKind]
    return Answer(Kind.UNSURE, _("One fact is missing."), headline, choices=choices)


def missing_fact(story: Story) -> Answer | None:
    """What a card declared earlier cannot be told from the board, and it decides what that card does."""
    for play in story.plays:
        if isinstance(play, Use) and (asked := _what_was_paid(story, play)):
            return asked
        if not isinstance(play, Use) or play.declares or not play.card.known:
            continue
        is_over = play.time.is_earlier or play.time.turns_ago
        declaring = [
            each
            for each in activated(play.card.known)
            if any(one.verb is Verb.DECLARE for one in (*each.costs, *each.actions))
        ]
        if is_over and declaring:
            name = card_name(play.card.known.card)
            others = [each.known.card for each in story.things if each.known and each is not play.card]
            choices = [Choice(card_name(each), (f"declares:{each.key}",)) for each in others]
            choices.append(Choice(_("Another card"), (f"declares:{play.card.known.card.key}",)))
            headline = Headline(Verdict.DEPENDS, say("What did %(card)s declare?", card=name))
            return Answer(Kind.UNSURE, _("One fact is missing."), headline, choices=choices)
    return None
