"""Which clauses are only remarks, or only parts of the one before."""

import re
from itertools import groupby, pairwise

from app.ask.grammar.around import DECK_LEADS
from app.ask.grammar.clauses import Clause
from app.ask.grammar.lexicon import PLURAL, Term, is_english
from app.ask.grammar.phrases import Moment, Noun, Phrase, is_term

_OF_THE_GAME = frozenset(
    {"position", "replay", "quality", "link", "cause", "method", "ability", "unknown", "foreign"}
)
_EVERYDAY_VERBS = frozenset(
    {"have", "get", "take", "go", "cause", "occur", "reveal", "do", "resolve", "declare", "choose", "work"}
    | {"count", "leave", "pay", "miss", "enter", "stop", "protect", "switch", "fizzle", "gain", "survive"}
    | {"chain", "die", "point"}
)
_EVERYDAY_STEM = re.compile(
    "play|mak|made|try|tried|put|sen[dt]|pull|throw|break|eat|ate|kill|return|com|came|show|hit|drop|us"
    "|fight|add|grab|dig|borrow"
)
_LOOSE_NOUN = re.compile("stuff|(some|any|every|no)?things?|guy|dude")
_SMALL_WORDS = frozenset(
    {
        "who",
        "whose",
        "player",
        "it",
        "its",
        "det",
        "prep",
        "join",
        "aux",
        "not",
        "can",
        "must",
        "want",
        "there",
    }
    | {"when", "rel", "say", "ordinal", "topic", "wh"}
)
_TWO_FACED = frozenset(
    {
        "wall",
        "quick",
        "cost",
        "deck",
        "table",
        "life",
        "main",
        "side",
        "boss",
        "still",
        "again",
        "right",
        "wrong",
    }
)
_OF_A_MATCHUP = frozenset({"into", "deck", "mirror", "matchup", "build"})
_LEAST_LP, _LONG_RUN = 100, 4


def is_of_the_game(phrase: Phrase) -> bool:
    if isinstance(phrase, Moment):
        return phrase.unit.word not in ("main", "go around")
    if isinstance(phrase, Noun):
        return not _is_loose(phrase) or any(each.sort in ("tag", "position") for each in phrase.traits)
    if phrase.sort == "verb":
        return phrase.value not in _EVERYDAY_VERBS and not _EVERYDAY_STEM.match(phrase.word)
    return phrase.sort in _OF_THE_GAME or phrase.is_("flag", "directly")


def _is_loose(noun: Noun) -> bool:
    """It could as well be said away from the table."""
    if noun.head == "zone":
        is_plain = not (noun.traits or noun.dets - {"the", "all", "a", "another"})
        return is_plain and noun.zone in ("deck", "field", "hand")
    if noun.head == "figure":
        return not noun.figures and (noun.count or 0) < _LEAST_LP and (not noun.stat or noun.word == "life")
    is_any_card = noun.head == "some" and not (noun.traits or noun.place or noun.count or "no" in noun.dets)
    return (
        is_any_card
        or noun.head in ("player", "it", "itself", "one")
        or bool(_LOOSE_NOUN.fullmatch(noun.word))
    )


def without_small_talk(terms: list[Term]) -> list[Term]:
    """Between two stops, everyday words with none that only the game uses say nothing of the duel."""
    kept: list[Term] = []
    for is_a_stop, group in groupby(terms, key=lambda term: term.sort == "stop"):
        run = list(group)
        kept += run if is_a_stop or not (_is_small_talk(run) or _is_a_matchup(run)) else []
    return kept


def _is_small_talk(run: list[Term]) -> bool:
    chat = [
        term for term in run if term.sort == "chatter" or (term.sort == "unknown" and is_english(term.word))
    ]
    is_of_a_card = run[0].sort in ("it", "its") and not run[0].word.startswith("th")
    is_a_condition = any(term.is_("join", "if", "when", "while") for term in run)
    is_asked = run[0].sort in ("can", "aux", "wh") and run[0].word != "been"
    is_plain = all(_is_said_anywhere(term) for term in run if term not in chat)
    may_hold_a_card = any(
        term.sort in ("it", "its", "there") or term.is_("verb", "have", "get") for term in run
    )
    is_played = any(one.sort == "verb" and other in chat for one, other in pairwise(run))
    is_chatty = len(chat) > 1 or (bool(chat) and len(run) >= _LONG_RUN and not (may_hold_a_card or is_played))
    return is_chatty and is_plain and not (is_of_a_card or is_a_condition or is_asked)


def _is_a_matchup(run: list[Term]) -> bool:
    """ "Tenpai mirror", "I'm playing Lab into Kash"."""
    leads = [term for term in run if term.word in DECK_LEADS or term.word in _OF_A_MATCHUP]
    rest = [term for term in run if term not in leads and term.sort not in ("who", "whose", "player", "det")]
    decks = [term for term in rest if term.sort in ("archetype", "chatter") or term.form == PLURAL]
    is_idle = all(term in decks or term.is_("aux", "be") or term.is_("join", "and") for term in rest)
    is_named = any(term.sort == "archetype" for term in decks) and run[0].sort != "aux"
    return bool(leads) and is_idle and is_named and all(term.sort != "noun" for term in decks)


def _is_said_anywhere(term: Term) -> bool:
    if term.sort == "verb":
        return not is_of_the_game(term) or term.word.startswith(("call", "show", "sav", "beat", "crash"))
    if term.sort == "num":
        return int(term.value) < _LEAST_LP or term.value.startswith("20")
    is_common = term.sort in _SMALL_WORDS and not term.is_("prep", "under", "response")
    return is_common or term.word in _TWO_FACED or bool(_LOOSE_NOUN.fullmatch(term.word))


def is_a_remark(clause: Clause) -> bool:
    """It has an everyday word, none of the game, and sets no condition."""
    phrases = list(clause.phrases())
    rare = [
        each
        for each in phrases
        if isinstance(each, Term) and each.sort == "unknown" and is_english(each.word)
    ]
    if rare and _may_tell_of_a_card(clause, rare):
        return False
    is_had = "there" in clause.helpers or is_term(clause.verb, "verb", "have")
    is_of_something = is_had or not (clause.verb or clause.subjects)
    if is_of_something and clause.peek("state", "up", "applying"):
        return False
    is_chatty = bool(rare) or any(is_term(each, "chatter") or is_term(each, "topic") for each in phrases)
    if is_chatty and (_is_a_condition(clause) or (clause.is_inverted and not clause.stop)):
        return False
    is_idle = not (clause.is_inverted or clause.negations or "can" in clause.helpers)
    is_bare = is_idle and all(map(_says_nothing, phrases))
    return (is_chatty or is_bare) and not any(is_of_the_game(each) for each in phrases if each not in rare)


def _is_a_condition(clause: Clause) -> bool:
    return clause.lead in ("if", "when", "while") and not clause.opens_sentence


def _says_nothing(phrase: Phrase) -> bool:
    if isinstance(phrase, Noun):
        return phrase.head == "player"
    return isinstance(phrase, Term) and phrase.sort in ("det", "prep", "rel", "num")


def _may_tell_of_a_card(clause: Clause, rare: list[Term]) -> bool:
    """A rare word may be short for a name ("he has Fountain up"), or say something new of a card."""
    subject, verb = clause.subject, clause.verb
    is_of_a_card = subject is not None and (subject.is_thing or subject.head == "zone")
    is_played = verb is not None and verb.value in ("have", "get", "use", "chain", "resolve", "hit", "summon")
    is_its_object = is_played and any(each in rare for each in clause.rest[:1])
    is_in_play = any(clause.peek(sort) for sort in ("state", "when", "legal")) or clause.peek(
        "prep", "under", "with"
    )
    is_done_to_it = any(noun.head in ("it", "zone") for noun in clause.nouns)
    is_subject = verb is not None and subject is None
    return bool(
        is_of_a_card
        or is_its_object
        or is_in_play
        or is_done_to_it
        or is_subject
        or clause.lead in ("if", "when", "while")
    )


def mended(clauses: list[Clause]) -> list[Clause]:
    """A comma may only part the items of a list, or set off a phrase."""
    result: list[Clause] = []
    for clause in clauses:
        before = result[-1] if result else None
        is_a_fragment = not (clause.verb or clause.helpers or clause.negations or clause.opens_sentence)
        if before and before.verb and is_a_fragment and (_is_an_item(clause, before) or _is_a_phrase(clause)):
            _name_the_one_counted(before, clause)
            before.rest += [*clause.subjects, *clause.rest]
            before.spans += clause.spans
            before.stop = clause.stop
        elif before and _is_a_fronted_phrase(before) and clause.verb:
            clause.rest, clause.spans = [*clause.rest, *before.rest], [*before.spans, *clause.spans]
            clause.opens_sentence, result[-1] = before.opens_sentence, clause
        else:
            result.append(clause)
    return result


def _is_a_fronted_phrase(clause: Clause) -> bool:
    """ "In response to my Raigeki, he ..."."""
    is_an_answer = any(noun.prep == "response" for noun in clause.nouns) and _is_a_phrase(clause)
    is_an_answer |= (
        len(clause.rest) == 1 and clause.peek("flag", "chained") is not None and not clause.subjects
    )
    return is_an_answer and not clause.verb and clause.stop == ","


def _name_the_one_counted(before: Clause, clause: Clause) -> None:
    """ "I have one card in hand, Twin Twisters"."""
    counted, name = before.nouns[-1] if before.nouns else None, clause.subject
    if counted and name and name.card and counted.count == 1 and not (counted.card or clause.lead):
        is_of_its_kind = counted.head in ("some", name.card.card.kind)
        if is_of_its_kind and not counted.figures:
            name.place, name.traits, name.dets = counted.place, counted.traits + name.traits, {"only"}
            before.rest.remove(counted)


def _is_an_item(clause: Clause, before: Clause) -> bool:
    item = clause.subject
    if item is None or item.is_all_of_them or clause.rest or clause.details or clause.lead not in ("", "and"):
        return False
    is_had = item.head != "player" and not item.aspect and (item.head != "figure" or "lp" in item.figures)
    is_anothers = bool(item.owner) or before.is_inverted
    is_off_the_field = any(each.place and each.place.zone != "field" for each in clause.subjects)
    is_anothers |= is_off_the_field and before.verb is not None and before.verb.word.startswith("control")
    return is_had and not is_anothers and is_term(before.verb, "verb", "have")


def _is_a_phrase(clause: Clause) -> bool:
    is_last = clause.stop in (".", "?")  # Before a comma, a time is that of what follows.
    is_governed = all(
        each.prep if isinstance(each, Noun) else is_last and isinstance(each, Moment) for each in clause.rest
    )
    return bool(clause.rest) and is_governed and not (clause.subjects or clause.lead or clause.details)
