"""An effect that is described freely: "its put a monster on top of the Deck effect".

No grammar is asked of such words. They stand for an effect if that one effect bears out every one
of them, by what it does or by its printed text.
"""

from collections.abc import Iterator
from typing import NamedTuple

from app.ask.grammar.around import ADVERBS, Around
from app.ask.grammar.lexicon import ING, Term
from app.ask.grammar.phrases import ACTS, KINDS, ZONES
from app.ask.grammar.phrasing.aspects import names_an_effect
from app.ask.staging.hints import borne_out, pays, performs, stems_of
from app.ask.story import Act, Clue, Hint
from app.effects.effect import Effect, KnownCard

Span = tuple[int, int]
BY_ITS_DEED = "does"  # the word of a "use" that stands for what the effect does
_LONGEST = 16
_PRINTED = frozenset(
    {
        "noun",
        "tag",
        "attribute",
        "type",
        "archetype",
        "stat",
        "position",
        "method",
        "num",
        "zone",
        "phase",
        "turn",
    }
    | {"unknown", "chatter", "ability", "aspect"}
)
_PRINTED_AS = {
    "graveyard": "gy graveyard",
    "set": "down set",
    "backrow": "spell trap",
    "lp": "lp life",
    "go": "sent",
    "send": "sent",
    "def": "def defense",
    "normal": "normal non",
    "copy": "copy becomes apply",
}
_VAGUE_VERBS = ("get", "have", "take", "cause", "choose", "put", "bring", "let", "make")
_LINKS = ("prep", "join", "it", "who", "aux")  # what a further verb of the description may follow
_GOES_ON = ("which", "when", "to", "for", "of", "by")  # after the word "effect"
_EDGES = frozenset(
    {"", "stop", "join", "can", "aux", "must", "legal", "verb", "prep", "quality", "true", "who", *ADVERBS}
)
_FRAMES = ("fusion", "synchro", "xyz", "link", "ritual")
_USES = ("use", "chain", "resolve", "trigger")


class _Opening(NamedTuple):
    """Where a description may begin, and the terms that lead up to "effect" once it is put plainly."""

    lead: list[Term]
    cards: list[KnownCard]
    must_be_done: bool = False  # its first verb is the card's deed, and not what befalls it
    drops: int = 0  # terms before the card, as in "the effect of"


def with_effects_named(terms: list[Term], unplaced: list[Span]) -> list[Term] | None:
    """Each description that holds an unplaced word is put as one term. None if there is none."""
    terms, at, is_changed = list(terms), 0, False
    while at < len(terms):
        here = Around(terms, at)
        is_owned = here.at(-1).sort in ("poss", "its")
        for opening in _openings(here) if unplaced or (is_owned and _is_beyond_the_grammar(here)) else ():
            end, hint = max(_descriptions(terms, at, opening), key=lambda it: it[0], default=(at, None))
            start, last = terms[at].start, terms[max(at, end - 1)].end
            if hint and (is_owned or any(start < high and low < last for low, high in unplaced)):
                terms[at:end] = [*opening.lead, Term("aspect", "effect", "", start, last, hint=hint)]
                del terms[at - 1 - opening.drops : at - 1]
                at, is_changed = at + len(opening.lead) - opening.drops, True
                break
        at += 1
    return terms if is_changed else None


def _is_beyond_the_grammar(here: Around) -> bool:
    """In "its Trap destruction effect" and "its battle protection", no Trap or ability is being told of."""
    words = here.words_before_effect() or ([here.term, here.at(1)] if names_an_effect(here.at(1)) else [])
    if here.term.is_("aspect", "effect") and here.at(1).value in ("which", "to"):
        said = here.terms[here.index + 2 : here.index + 6]
        return any(each.value in ("token", "counters", *_FRAMES) for each in said)
    has_a_noun = len(words) > 1 and any(each.sort in ("noun", "archetype", "type") for each in words)
    return here.term.sort == "ability" or has_a_noun or (words == [here.term] and here.term.value == "token")


def _openings(here: Around) -> Iterator[_Opening]:
    term, before = here.term, here.at(-1)
    named = [each.card for each in reversed(here.terms[: here.index]) if each.card]
    its = term.like("its")
    if before.sort == "poss" and (owner := here.at(-2).card):
        yield _Opening([], [owner])
    elif before.card and _is_an_object(here) and (term.sort != "prep" or here.at(1).sort == "verb"):
        is_of_it = here.at(-2).is_("prep", "of") and here.at(-3).is_("aspect", "effect")
        yield _Opening([term.like("poss")], [before.card], drops=2 * is_of_it)
    elif before.sort == "its" or (before.sort in ("whose", "det") and here.words_before_effect()):
        yield _Opening([], named)
    if _is_a_purpose(here):
        yield _Opening([term.like("prep", "for"), its], named, must_be_done=True)
    elif term.sort == "verb" and term.form != ING and (doers := _subjects(here, named)):
        use = Term("verb", "use", term.form, term.start, term.end, BY_ITS_DEED)
        yield _Opening([use, its], doers, must_be_done=True)


def _is_an_object(here: Around) -> bool:
    return here.at(-2).sort in ("prep", "verb") or (
        here.at(-2).sort == "whose" and here.at(-3).sort == "prep"
    )


def _is_a_purpose(here: Around) -> bool:
    """ "He activates it to ...", "... activates it, sending ..."."""
    term = here.term
    is_to_do = term.is_("prep", "to", "by") and here.at(1).sort == "verb"
    is_led = is_to_do or (term.sort == "verb" and term.form == ING)
    return is_led and any(each.is_("verb", *_USES) for each in here.clause(-1))


def _subjects(here: Around, named: list[KnownCard]) -> list[KnownCard]:
    offset = here.offset_past_adverbs(-1)
    if here.at(offset).sort == "can" or here.at(offset).is_("aux", "have"):
        offset = here.offset_past_adverbs(-1, offset)
    subject, opener = here.at(offset), here.at(offset - 1)
    if opener.sort not in ("", "stop", "join", "can", "whose"):
        return []
    return [subject.card] if subject.card else named if subject.word in ("it", "she") else []


def _descriptions(terms: list[Term], start: int, opening: _Opening) -> Iterator[tuple[int, Hint]]:
    """Each place where it could end, with what it then says."""
    clues: list[Clue] = []
    bracketed = len(Around(terms, start).words_before_effect() or ()) if not opening.must_be_done else 0
    for at in range(start, min(start + _LONGEST, len(terms))):
        here = Around(terms, at)
        is_particular = here.term.is_("det", "the") and here.at(1).sort == "noun"  # a card of the story
        if not _may_go_on(here, start) or (is_particular and opening.must_be_done):
            return
        clue = _clue_in(here)
        clues += [clue] if clue else []
        effects = next(filter(None, (borne_out(card, clues) for card in opening.cards)), None)
        if effects is None:
            return
        is_whole = here.term.sort not in ("prep", "join", "det", "aux", "its", "whose", "who", "poss")
        is_whole &= any(each.sort in ("verb", "aspect", "ability") for each in terms[start : at + 1])
        if (
            is_whole
            and at >= start + bracketed
            and here.at(1).sort in _EDGES
            and any(each.stems for each in clues)
        ):
            hint = _hint_of(terms[start : at + 1], clues, [cue.effect for cue in effects])
            if hint.acts or not opening.must_be_done:
                yield at + 1, hint


def _may_go_on(here: Around, start: int) -> bool:
    term, before, after = here.term, here.at(-1), here.at(1)
    is_first = here.index == start
    if not is_first and before.is_("aspect", "effect") and term.form != ING:
        return term.sort in ("join", "prep") and term.value in _GOES_ON
    if term.sort == "verb":
        has_a_place = is_first or term.form == ING or before.sort in _LINKS or _is_a_compound(here)
        return has_a_place and not (term.is_("verb", *_USES) and term.form != ING)
    if term.sort == "prep":
        return _is_its_own_preposition(term, after)
    if term.sort == "aux":
        return not is_first and before.sort in ("it", "who", "join")
    if term.sort == "who":
        return term.value != "1" or before.sort == "verb"
    if term.sort in ("phase", "turn"):  # Further on, a time is that of the question.
        return is_first or (after.is_("aspect", "effect") and before.sort != "card")
    is_small = term.sort in ("det", "it", "its", "whose") or term.is_("rel", "ago")
    return is_small or term.sort in _PRINTED or term.is_("join", "and", "or", "then", "which", "when")


def _is_a_compound(here: Around) -> bool:
    """ "GY search", "300 ATK boost", "draw 1". With an ending it would be the sentence's own verb."""
    return not here.term.form and here.term.value in ACTS


def _is_its_own_preposition(term: Term, after: Term) -> bool:
    """Others begin what is said of the answering card: "with a Trap", "under Jinzo", "on his turn"."""
    if term.value in ("with", "by"):
        return after.sort == "num" or (after.sort == "verb" and after.form == ING)
    return term.value in ("to", "into", "from", "in", "on", "of", "for")


def _clue_in(here: Around) -> Clue | None:
    term = here.term
    if term.sort == "verb":
        is_vague = term.value in _VAGUE_VERBS or term.word.startswith(_VAGUE_VERBS)
        is_vague |= term.value == "switch" and any(each.sort == "stat" for each in here.clause(1)[:2])
        return (
            None
            if is_vague
            else Clue(stems_of(f"{term.word} {_PRINTED_AS.get(term.value, '')}"), ACTS.get(term.value))
        )
    if term.sort == "ability" and term.value.endswith(("indestructible", "untargetable", "unaffected")):
        return Clue(frozenset({"unaffect"}), Act.PROTECT)
    says_nothing = term.is_("aspect", "effect") or term.is_("noun", "card", "one") or term.is_("num", "1")
    if term.sort not in _PRINTED or says_nothing:
        return None
    printed = _PRINTED_AS.get(term.value, term.value.replace("_", " "))
    lead = next((each for each in here.clause(-1)[:2] if each.sort == "prep"), None)
    is_an_origin = term.sort == "zone" and lead is not None and lead.value == "from"
    return Clue(
        stems_of(printed), zone=ZONES[term.value] if term.sort == "zone" else None, is_origin=is_an_origin
    )


def _hint_of(terms: list[Term], clues: list[Clue], effects: list[Effect]) -> Hint:
    def is_done(act: Act) -> bool:
        return any(performs(each, act) or pays(each, act) for each in effects)

    hint = Hint(clues=tuple(clues), words=[(terms[0].start, terms[-1].end)])
    hint.acts = list(dict.fromkeys(each.act for each in clues if each.act and is_done(each.act)))
    hint.zones = {each.zone for each in clues if each.zone and each.is_origin}
    hint.kinds = {KINDS[each.value] for each in terms if each.is_("noun", *KINDS)}
    hint.on_itself = any(each.is_("it", "itself") for each in terms)
    return hint
