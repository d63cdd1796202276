"""A noun phrase: the words before its head, the head, and what is said after it."""

from itertools import takewhile

from app.ask.grammar.around import NOUN_STARTS, NOUN_WORDS
from app.ask.grammar.lexicon import ING, PAST, PLURAL, Term
from app.ask.grammar.phrases import Noun
from app.ask.grammar.phrasing.aspects import (
    is_a_description,
    is_named_by_a_verb,
    names_an_effect,
    read_aspect,
)
from app.ask.grammar.phrasing.cursor import Cursor
from app.ask.grammar.phrasing.parts import attach_figures, attach_whole, is_its_deed
from app.cards.model import CardKind

_LEAST_ATK = 100  # a larger number is no count
_KINDS = ("noun", "card", "tag", "attribute", "type")
# Participles that tell of a play, where others, such as "Set", only say how the card stands.
_PLAYED = frozenset({"resolve", "destroy", "discard", "tribute", "send", "bounce", "flip", "search", "draw"})


def read_noun_phrase(here: Cursor) -> Noun | None:
    start = here.peek().start
    prep = here.take("prep")
    noun = _noun(here)
    if noun is None:
        return None
    noun.start, noun.prep = start, prep.value if prep else ""
    while noun.head != "player" and (_trait_after(here, noun) or _phrase_after(here, noun)):
        pass
    noun.end = here.peek(-1).end
    return noun


def _noun(here: Cursor) -> Noun | None:
    begins, noun = here.at, Noun(here.peek().start, 0)
    if who := here.take("who"):
        noun.head, noun.owner, noun.word = "player", who.value, who.word
        return noun
    if pronoun := here.take("it"):
        noun.head, noun.word = "itself" if pronoun.value == "itself" else "it", pronoun.word
        return noun
    while _owner(here, noun) or _number(here, noun) or _foreword(here, noun, is_first=here.at == begins):
        if noun.head:
            return noun
    _head(here, noun)
    if not (noun.head or noun.aspect) and here.at > begins:
        _understood_head(here, noun)
    return noun if noun.head or noun.aspect else None


def _owner(here: Cursor, noun: Noun) -> bool:
    term = here.peek()
    if noun.owner or term.sort not in ("player", "whose", "its"):
        return False
    noun.owner = term.value or "its"
    here.at += 1
    if term.sort != "player":
        noun.word = term.word
    elif not _owns_what_follows(here, is_marked=term.form == PLURAL):
        noun.head = "player"
    return True


def _owns_what_follows(here: Cursor, *, is_marked: bool) -> bool:
    """ "Opp monster", "my opponent's search". The apostrophe is not always typed."""
    following = here.peek()
    if following.sort == "num":
        return is_marked
    if following.sort in (*NOUN_WORDS, "ordinal", "ability") or following.is_(
        "det", "only", "another", "all"
    ):
        return True
    is_a_participle = following.sort == "verb" and (following.form in (PAST, ING) or following.value == "set")
    leads_on = here.peek(2 if here.peek(1).sort == "method" else 1).sort in NOUN_WORDS
    if is_marked and leads_on and (is_a_participle or following.sort == "state"):
        return _is_an_attribute(here, following)
    return (is_marked or here.peek(-2).sort in ("prep", "verb")) and is_a_description(here)


def _is_an_attribute(here: Cursor, participle: Term) -> bool:
    """ "Opp's summoned Jinzo attacks", as against "opp's summoned Jinzo" and "opp's got Jinzo"."""
    if participle.value in ("get", "have") or (participle.form == ING and participle.value != "attack"):
        return False
    rest = takewhile(lambda term: term.sort not in ("stop", "join"), here.terms[here.at + 1 :])
    opens = here.peek(-2).sort in ("", "stop", "join")
    return not opens or participle.sort == "state" or any(term.sort in ("verb", "aux") for term in rest)


def _number(here: Cursor, noun: Noun) -> bool:
    term, after = here.peek(), here.peek(1)
    if (
        term.is_("stat", "level", "rank", "scale", "atk", "def")
        and after.sort == "num"
        and here.peek(2).sort != "stat"
    ):
        noun.figures[term.value] = int(after.value)
        here.at += 2
        return True
    if term.sort != "num":
        return False
    number = int(term.value)
    is_atk = number >= _LEAST_ATK and after.is_("verb", "attack") and not after.form
    is_a_count = after.is_("stat", "level", "rank") and here.peek(2).sort == "num"  # "two Level 4 monsters"
    if is_atk or (after.sort == "stat" and after.value != "damage" and not is_a_count):
        noun.figures["atk" if is_atk else after.value] = number
        here.at += 1
    elif number >= _LEAST_ATK and (after.sort in _KINDS or (after.is_("verb", "summon") and not after.form)):
        noun.figures["atk"] = number
        noun.dets.add("unlabelled")
    elif noun.count is None:
        noun.count = number
        here.at += after.is_("prep", "of") and here.peek(2).sort in NOUN_STARTS
    elif here.peek(-1).sort in ("whose", "det", "player", "prep"):
        noun.dets.add("of_several")
    else:
        return False
    here.at += 1
    return True


def _foreword(here: Cursor, noun: Noun, *, is_first: bool) -> bool:
    term, after = here.peek(), here.peek(1)
    if term.sort == "det":
        if noun.traits or (term.value == "a" and noun.owner):
            return False
        noun.dets.add(term.value)
        noun.word = noun.word or term.word
    elif term.sort == "ordinal":
        noun.ordinal = int(term.value)
    elif term.sort == "zone" and not is_first and _is_a_place_before_a_card(term, after):
        noun.place = Noun(term.start, term.end, head="zone", zone=term.value)
    elif (
        term.sort == "when"
        and not is_first
        and after.sort in ("position", "verb")
        and here.peek(2).sort in _KINDS
    ):
        pass  # "an already face-up Spell"
    elif term.sort in ("tag", "attribute", "type", "archetype") or _is_an_adjective(here, is_first):
        _add_trait(here, noun, term)
    else:
        return False
    here.at += 1
    return True


def _is_a_place_before_a_card(zone: Term, after: Term) -> bool:
    return zone.value in ("monster", "graveyard", "hand") and after.is_("noun", "monster", "spell", "card")


def _add_trait(here: Cursor, noun: Noun, term: Term) -> None:
    if term.is_("verb", "resolve") and term.form == ING:
        return
    if term.sort == "verb" and term.value in _PLAYED:
        noun.asides.append([term.like("aux", "was"), term])
        return
    noun.traits.append(term)
    noun.is_plural |= term.form == PLURAL
    if term.sort == "verb" and here.peek(1).sort == "method":
        here.at += 1
        noun.method = here.peek().value


def _is_an_adjective(here: Cursor, is_first: bool) -> bool:
    term, before = here.peek(), here.peek(-1)
    after = here.peek(2 if here.peek(1).sort == "method" else 1)
    leads_on = after.sort in (*(NOUN_WORDS - {"zone"}), "num", "ability") or after.is_("verb", "set")
    if term.sort in ("position", "state", "ability"):
        is_before_a_noun = leads_on or after.sort in ("state", "zone")
        if is_before_a_noun and not (is_first and term.value == "up"):
            return True
        return not is_first and term.sort == "position"
    is_before_a_figure = after.sort == "num" and int(after.value) >= _LEAST_ATK and not is_first
    if term.sort != "verb" or not leads_on or (after.sort in ("aspect", "num") and not is_before_a_figure):
        return False
    if after.sort == "stat" and not (after.value in ("level", "rank") and not is_first):
        return False
    if term.value == "set" and not term.form:
        return not is_first or before.sort in ("verb", "prep", "there", "method")
    is_participle = term.form == PAST or (
        term.form == ING and term.value in ("attack", "resolve") and (not is_first or term.value == "attack")
    )
    is_placed = not is_first or before.sort in ("prep", "verb") or _opens_a_description(here)
    return is_participle and term.word != "card" and is_placed


def _opens_a_description(here: Cursor) -> bool:
    """ "Tribute Summoned Empen on their board", "Fusion Summoned Winda is up"."""
    is_named = here.peek(-1).sort in ("", "stop") and (here.peek(1).sort, here.peek(2).sort) == (
        "method",
        "card",
    )
    is_somewhere = here.peek(3).is_("prep", "on") and "zone" in (here.peek(4).sort, here.peek(5).sort)
    return is_named and (is_somewhere or here.peek(3).is_("aux", "be") or here.peek(3).is_("state", "up"))


def _head(here: Cursor, noun: Noun) -> None:
    term = here.peek()
    is_marked = bool(noun.owner or noun.dets or noun.ordinal or here.peek(-1).is_("prep", "of"))
    if term.sort == "card":
        _name(here, noun)
    elif term.sort == "noun":
        noun.head = "some" if term.value == "card" else term.value
        noun.word, noun.is_plural = term.word, term.form == PLURAL
        here.at += 1
        here.at += here.peek().is_("noun", "card") and here.peek().word.startswith("card")
    elif term.sort == "zone" and not _describes_an_effect(here):
        noun.head, noun.zone = "zone", term.value
        here.at += 1
        return
    elif term.sort == "stat" or (term.sort == "cause" and here.peek(1).sort == "stat"):
        noun.cause = cause.value if (cause := here.take("cause")) else ""
        noun.head, noun.stat, noun.is_plural = "figure", here.peek().value, here.peek().form == PLURAL
        noun.word = here.peek().word
        here.at += 1
        return
    if here.peek().sort == "poss" and here.peek(1).sort == "num":
        return
    is_owned = here.take("poss") is not None
    if is_owned and here.peek().sort in ("stat", "noun") and not is_a_description(here):
        noun.stat = here.peek().value if here.peek().sort == "stat" else ""
        here.at += 1
        return
    is_measured = bool(noun.figures) or (noun.count or 0) >= _LEAST_ATK
    is_marked &= not noun.head and (
        not is_measured or (here.peek().is_("verb", "summon") and not here.peek().form)
    )
    read_aspect(here, noun, is_marked=is_owned or is_marked or is_named_by_a_verb(here, noun))


def _describes_an_effect(here: Cursor) -> bool:
    is_before_its_verb = names_an_effect(here.peek(1))
    is_nicknamed = here.peek().value == "graveyard" and is_before_its_verb and here.peek(-1).sort != "prep"
    return is_a_description(here) or (is_nicknamed and here.peek(-2).sort != "prep")


def _name(here: Cursor, noun: Noun) -> None:
    noun.head, noun.card = "card", here.peek().card
    here.at += 1
    if here.take("noun", "token"):
        noun.head, noun.maker, noun.card = "token", noun.card, None
    else:
        here.take("noun", "card", "copy", "monster", "spell", "trap")


def _understood_head(here: Cursor, noun: Noun) -> None:
    """ "A Tuner", "my 2000", "another", "mine"."""
    sorts, last = {term.sort for term in noun.traits}, here.peek(-1)
    if family := next((term for term in noun.traits if term.sort == "archetype"), None):
        noun.head = "monster" if family.form == CardKind.MONSTER else "some"
    elif sorts & {"tag", "attribute", "type"}:
        noun.head = "one" if "tag" in sorts else "monster"
        if noun.count is not None and noun.count >= _LEAST_ATK:  # "my LIGHT 1000"
            noun.figures["atk"], noun.count = noun.count, None
    elif noun.figures:
        is_a_card = bool(noun.dets - {"only"} or noun.owner or noun.count or noun.traits)
        is_of_a_card = {"atk", "def", "level", "rank"} >= set(noun.figures)
        noun.head = "monster" if is_a_card and is_of_a_card else "figure"
    elif noun.count is not None and noun.count >= _LEAST_ATK:
        noun.head = "monster" if noun.owner or noun.dets & {"a", "the"} else "figure"
        if noun.head == "monster":
            noun.figures, noun.count = {"atk": noun.count}, None
            noun.dets.add("unlabelled")
    elif (
        noun.count is not None
        or noun.ordinal
        or noun.dets & {"another", "both", "no", "all", "same"}
        or (noun.traits and noun.dets)
    ):
        noun.head = "one"
    elif noun.owner:
        noun.head = "one" if last.sort == "whose" or noun.traits else "player"


def _trait_after(here: Cursor, noun: Noun) -> bool:
    """One word that follows the head."""
    term, after = here.peek(), here.peek(1)
    if term.sort == "owner":
        noun.owner = term.value
    elif term.sort == "apart":
        noun.dets.add("another")
    elif term.is_("it", "itself") and noun.card and after.sort in ("", "stop", "join"):
        noun.hint.is_card = not noun.card.card.is_monster
    elif (noun.head == "figure" and noun.stat and term.sort == "num" and noun.count is None) or (
        term.sort == "num" and noun.card and "x" in term.word and term.word[0] in "x23"
    ):
        noun.count = int(term.value)
    elif _is_said_after(here, noun):
        noun.traits.append(term)
    else:
        return False
    here.at += 1
    return True


def _is_said_after(here: Cursor, noun: Noun) -> bool:
    term = here.peek()
    if term.sort == "attribute":
        return term.word.startswith("de ")
    if noun.head == "zone":
        is_had = noun.prep in ("with", "vs") or _is_had(here, noun)
        is_foreign = term.word not in ("empty", "clear", "open")
        return term.is_("state", "empty", "filled", "free") and (
            is_had or (term.value == "empty" and is_foreign)
        )
    if not noun.is_thing:
        return False
    is_object = noun.prep != "" or any(
        each.sort in ("verb", "there") for each in here.since_a_stop(noun.start)
    )
    if term.sort in ("position", "state", "ability"):
        return noun.head != "it" or (is_object and term.sort == "state")
    is_a_state = term.is_("verb", "set") or (term.is_("verb", "banish", "negate") and term.form == PAST)
    is_last = _ends_at(here, 1) and not here.peek(1).is_("prep", "by")
    return (
        is_a_state
        and is_last
        and is_object
        and not noun.aspect
        and (term.value == "set" or _is_had(here, noun))
    )


def _ends_at(here: Cursor, offset: int) -> bool:
    term = here.peek(offset)
    return term.sort not in NOUN_STARTS | {"position"} and not term.is_("verb", "set")


def _is_had(here: Cursor, noun: Noun) -> bool:
    earlier = here.since_a_stop(noun.start)
    has = any(each.is_("verb", "have", "get") or each.sort == "there" for each in earlier)
    return has or noun.prep in ("with", "under")


def _phrase_after(here: Cursor, noun: Noun) -> bool:
    """A preposition and what it governs."""
    term, after, start = here.peek(), here.peek(1), here.at
    if term.sort != "prep" or not (noun.is_thing or term.value == "of"):
        return False
    if (term.value, after.sort) in (("in", "position"), ("with", "ability")):
        noun.traits.append(after)
        here.at += 2
        return True
    here.at += 1
    other = _noun(here)
    if other and _attach(here, noun, term.value, other):
        return True
    here.at = start
    return False


def _attach(here: Cursor, noun: Noun, prep: str, other: Noun) -> bool:
    if other.head == "zone" and prep in ("in", "on", "at") and not noun.place:
        while here.peek().is_("prep", "of") and _phrase_after(here, other):
            pass
        noun.place = other
        return True
    if other.head == "figure" and noun.is_thing and noun.head and prep in ("with", "at", "without", "of"):
        return attach_figures(here, noun, other, is_without=prep == "without")
    if noun.aspect == "attack" and not noun.head and other.is_thing and prep in ("on", "against"):
        other.end = here.peek(-1).end
        noun.asides.append([other])  # Its target, which whoever reads the attack takes from here.
        return True
    return (prep == "of" or is_its_deed(here, noun, prep, other)) and attach_whole(noun, other)
