"""An answer from the box, boiled down to what tests compare."""

from app.engine.situation import Activate


def named(answer):
    return [known.card.name for known in answer.cards]


def name_of(answer, card_id):
    card = next(each for each in answer.parsed.cards if each.id == card_id)
    return card.known.card.name if card.known else None


def asked(answer):
    return name_of(answer, answer.asked)


def placed(answer, name):
    return next(each for each in answer.parsed.cards if each.known and each.known.card.name == name)


def links(answer):
    """The named cards that are activated, in order."""
    activated = (name_of(answer, each.card) for each in answer.parsed.events if isinstance(each, Activate))
    return [name for name in activated if name]


def gist(answer):
    """The kind of question, the verdict, and the rule that leads the proof."""
    headline = answer.headline
    return answer.kind, headline.verdict, headline.reasons[0].rule if headline.reasons else None
