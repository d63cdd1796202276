"""What of a card a noun means: "its search", "the on summon effect", "Stratos's summon"."""

from copy import deepcopy

from app.ask.grammar.around import NOTHING, NOUN_STARTS, NOUN_WORDS
from app.ask.grammar.lexicon import ING, PLURAL, THIRD, Term
from app.ask.grammar.phrases import ACTS, ZONES, Noun
from app.ask.grammar.phrasing.cursor import Cursor
from app.ask.story import Act
from app.effects.terms import Phase

_DESCRIPTIVE = frozenset(
    {"zone", "num", "method", "ordinal", "quality", "phase", "cause", "stat", "attribute"}
)
_LONGEST_DESCRIPTION = 9
_NEVER_AN_EFFECT = ("set", "attack", "target", "go", "die", "leave", "return_self")


def is_a_description(here: Cursor) -> bool:
    return _description_length(here) > 0 or (here.peek().sort == "verb" and not here.peek().form)


def _description_length(here: Cursor) -> int:
    """Of the words before "effect" in "its on summon search effect"."""
    for length in range(_LONGEST_DESCRIPTION):
        term = here.peek(length)
        if term.is_("aspect", "effect"):
            return length
        is_verb = term.sort == "verb" and term.value in (*ACTS, "trigger") and term.form in ("", ING)
        is_inner = length > 0 and (term.sort in ("prep", "noun", "it") or term.is_("join", "and"))
        is_opening = term.is_("prep", "on") and here.peek(length + 1).sort == "verb"
        if not (is_verb or is_inner or is_opening or term.sort in _DESCRIPTIVE):
            break
    return 0


def _nickname_length(here: Cursor) -> int:
    """Of an effect that is called by where it works and what it does: "GY summon", "discard search"."""
    length = int(here.peek().sort in ("zone", "phase"))
    while names_an_effect(here.peek(length)):
        length += 1 + (here.peek(length + 1).sort == "method")
        is_paired = here.peek(length).is_("join", "and") and names_an_effect(here.peek(length + 1))
        length += is_paired and here.peek(length + 2).sort not in NOUN_STARTS  # "detach and mill"
    has_a_verb = any(here.peek(each).sort == "verb" for each in range(length))
    return length if has_a_verb and here.peek(length).sort not in NOUN_STARTS else 0


def names_an_effect(term: Term) -> bool:
    return term.sort == "verb" and not term.form and term.value in ACTS and term.value not in _NEVER_AN_EFFECT


def is_named_by_a_verb(here: Cursor, noun: Noun) -> bool:
    """In "respond with Baronne negate" the name cannot be a subject, so the verb is its effect."""
    before = here.since_a_stop(noun.start)
    is_an_object = bool(before) and (
        before[-1].sort in ("verb", "method") or before[-1].is_("prep", "with", "to", "on")
    )
    is_made_to = bool(before) and before[-1].word.startswith(("mak", "let", "ha", "forc", "see"))
    length = _nickname_length(here)
    is_a_subject = length > 0 and here.peek(length).sort in ("aux", "legal")
    is_its_target = (
        here.peek().is_("verb", "target") and not here.peek().form and here.peek(1).sort not in NOUN_STARTS
    )
    is_governed = is_an_object and not is_made_to and (length > 0 or is_its_target)
    return noun.card is not None and (is_governed or (is_a_subject and not _is_asked_of(before)))


def _is_asked_of(before: list[Term]) -> bool:
    return bool(before) and before[-1].sort in ("can", "aux")


def read_aspect(here: Cursor, noun: Noun, *, is_marked: bool) -> None:
    """`is_marked`: a possessive or an article comes before, so that a verb here is a noun."""
    _read_description(here, noun, is_marked=is_marked)
    if aspect := here.take("aspect"):
        noun.is_plural |= aspect.form == PLURAL and not noun.head and noun.owner in ("its", "")
        noun.hint = deepcopy(aspect.hint) or noun.hint
        _plain_aspect(here, noun, aspect.value)
    elif is_marked and not noun.aspect:
        _implied_aspect(here, noun)
    if noun.aspect != "effect":
        return
    if noun.ordinal and noun.head in ("", "card") and not noun.hint:
        noun.hint.number, noun.ordinal = noun.ordinal, None
    if here.peek().sort == "num" and here.peek(1).sort not in (*NOUN_WORDS, "turn", "flag"):
        noun.hint.number = int(here.peek().value)
        here.at += 1


def _read_description(here: Cursor, noun: Noun, *, is_marked: bool) -> None:
    is_a_verb = here.peek().sort == "verb" and not is_marked
    has_an_object = is_a_verb and here.peek(1).sort in ("noun", "it")
    has_a_subject = is_a_verb and not noun.head and here.peek(-1).sort in ("who", "can")
    length = _description_length(here)
    if length and not has_an_object and not has_a_subject:
        _describe(here, noun, length)
        return
    if not is_marked:
        return
    length = _nickname_length(here)
    if here.peek().is_("prep", "on") and here.peek(1).sort == "verb":
        length = 2 + names_an_effect(here.peek(2))
    elif here.peek(1).sort == "method":
        return
    if length > 1:
        _describe(here, noun, length)
        noun.aspect = "effect"


def _plain_aspect(here: Cursor, noun: Noun, aspect: str) -> None:
    noun.aspect = aspect if aspect not in ACTS or aspect in ("summon", "attack") else "effect"
    noun.hint.acts += [ACTS[aspect]] if aspect == "search" else []
    noun.method = method.value if (method := here.take("method")) else noun.method
    noun.hint.is_card = aspect == "activation" and not noun.hint
    here.take("aspect", "activation")


def _implied_aspect(here: Cursor, noun: Noun) -> None:
    if quality := here.take("quality", "quick", "trigger", "ignition", "continuous"):
        noun.aspect, noun.hint.is_quick = "effect", quality.value == "quick"
    elif here.peek().is_("flag", "directly") and here.peek(1).is_("verb", "attack"):
        noun.aspect, noun.method = "attack", "direct"
        here.at += 2
    elif here.peek().sort == "verb" and here.peek().form in ("", THIRD):
        _verb_as_noun(here, noun)


def _verb_as_noun(here: Cursor, noun: Noun) -> None:
    verb = here.peek().value
    if verb not in (*ACTS, "trigger", "use", "chain", "hit") or (noun.ordinal and noun.head == "card"):
        return
    here.at += 1
    noun.method = method.value if (method := here.take("method")) else ""
    if verb == "target" and noun.head in ("", "card"):
        noun.head, noun.aimer, noun.card = "aim", noun.card, None
    elif verb == "target":
        return
    elif verb == "set" and not noun.head and noun.owner != "its":
        noun.head = "some"
        noun.traits.append(here.peek(-1))
    elif verb in ("summon", "attack", "hit"):
        noun.aspect = "attack" if verb == "hit" else verb
    else:
        noun.aspect = "effect"
        noun.hint.acts += [ACTS[verb]] if verb in ACTS else []
        noun.hint.words.append((here.peek(-1).start, here.peek(-1).end))
        if verb == "flip":
            noun.hint.after, noun.hint.acts = noun.hint.acts, []


def _describe(here: Cursor, noun: Noun, length: int) -> None:
    hint, terms = noun.hint, here.terms[here.at : here.at + length]
    hint.words.append((terms[0].start, terms[-1].end))
    for before, term in zip([NOTHING, *terms], terms, strict=False):
        if term.sort == "verb" and term.value in ACTS:
            is_occasion = before.is_("prep", "on") or (term.value == "flip" and len(terms) == 1)
            (hint.after if is_occasion else hint.acts).append(ACTS[term.value])
        elif term.sort == "zone" and before.sort == "prep":
            hint.zones.add(ZONES[term.value])
        elif term.sort == "zone":
            hint.used_from = ZONES[term.value]
        elif term.sort == "ordinal":
            hint.number = int(term.value)
        elif term.sort == "num":
            hint.count = int(term.value)
        elif term.sort == "phase":
            hint.phase = Phase(term.value)
        hint.is_quick |= term.is_("quality", "quick")
        hint.on_itself |= term.is_("it", "itself")
    if any(term.is_("stat", "atk", "def") for term in terms):
        hint.acts, hint.count = [Act.BOOST], None
    here.at += length
