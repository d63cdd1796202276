"""What a preposition adds to a noun: its figures, or the card that it is a part of."""

from app.ask.grammar.phrases import Noun
from app.ask.grammar.phrasing.cursor import Cursor
from app.ask.staging.hints import activated, pays, performs


def is_its_deed(here: Cursor, noun: Noun, prep: str, other: Noun) -> bool:
    """ "The discard on Twin Twisters", "the destruction by Mobius"; but not "use the negate on Baronne"."""
    if noun.head or "the" not in noun.dets or other.card is None or prep not in ("on", "for", "by", "in"):
        return False
    is_used = any(each.is_("verb", "use") for each in here.since_a_stop(noun.start)[-1:])
    acts, effects = noun.hint.acts, activated(other.card)
    return not is_used and any(performs(it, act) or pays(it, act) for it in effects for act in acts)


def attach_figures(here: Cursor, noun: Noun, other: Noun, *, is_without: bool) -> bool:
    if other.stat in ("lp", "damage") or "lp" in other.figures:
        return False
    if other.stat in ("materials", "counters") and other.count is None:
        is_none = is_without or "no" in other.dets
        noun.figures[other.stat] = 0 if is_none else 2 if other.is_plural else 1
    elif other.count is not None:
        noun.figures[other.stat or "atk"] = other.count
    noun.figures |= other.figures
    is_continued = here.peek(1).sort == "num" and here.peek(2).is_(
        "stat", "atk", "def", "materials", "counters"
    )
    if here.peek().is_("join", "and") and is_continued and here.peek(2).value not in noun.figures:
        noun.figures[here.peek(2).value] = int(here.peek(1).value)
        here.at += 3
    return True


def attach_whole(noun: Noun, other: Noun) -> bool:
    """ "The effect of Sangan", "a copy of it", "the hand of my opponent"."""
    if other.head == "player":
        noun.owner = other.owner
        return True
    is_a_part = noun.head in ("", "copy", "one", "figure") and noun.is_thing != bool(noun.stat)
    if not (other.is_thing and is_a_part):
        return False
    noun.dets |= other.dets - {"the"} | ({"copy"} if noun.head == "copy" else set())
    noun.head, noun.card, noun.word = other.head, other.card, other.word
    noun.owner, noun.is_plural = other.owner or noun.owner, other.is_plural
    noun.method, noun.place = noun.method or other.method, noun.place or other.place
    noun.traits += other.traits
    noun.asides += other.asides
    noun.figures |= other.figures
    return True
