"""What the box says of a topic that it does not cover, and asks before it can stage a story at all."""

from app.ask.reply import Answer, Choice, Kind
from app.ask.staging.hints import activated
from app.ask.story import Allowed, Story, Use
from app.cards.model import CardKind
from app.effects.verb import Verb
from app.engine.ruling import Verdict
from app.wording.cards import card_name
from app.wording.grammar import say
from app.wording.headline import Headline
from app.wording.labels import card_kind_label
from app.wording.language import N_, _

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
    query = story.query
    repeated = query.play if isinstance(query, Allowed) and isinstance(query.play, Use) else None
    for play in story.plays:
        if repeated and isinstance(play, Use) and play.card.known is repeated.card.known:
            continue  # Only how often it may be used is in question.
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
