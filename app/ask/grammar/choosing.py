"""Which clauses are only remarks, or only parts of the one before."""

from app.ask.grammar.clauses import Clause
from app.ask.grammar.lexicon import Term
from app.ask.grammar.phrases import Moment, Noun, Phrase

_OF_THE_GAME = frozenset({"position", "replay", "quality", "link", "cause", "method", "unknown", "foreign"})


_EVERYDAY_VERBS = frozenset(
    {
        "have",
        "get",
        "take",
        "go",
        "cause",
        "occur",
        "reveal",
        "do",
        "resolve",
        "declare",
        "choose",
        "work",
        "count",
    }
    | {
        "leave",
        "pay",
        "miss",
        "enter",
        "stop",
        "protect",
        "switch",
        "fizzle",
        "gain",
        "survive",
        "chain",
        "die",
    }
)


_EVERYDAY_WORDS = (
    "play",
    "mak",
    "made",
    "try",
    "tried",
    "put",
    "send",
    "sent",
    "pull",
    "throw",
    "break",
    "eat",
    "ate",
    "kill",
    "return",
    "com",
    "came",
    "show",
    "hit",
    "drop",
    "us",
    "fight",
    "add",
    "grab",
    "dig",
)


def is_of_the_game(phrase: Phrase) -> bool:
    if isinstance(phrase, Moment):
        return phrase.unit.word not in ("main", "go around")
    if isinstance(phrase, Noun):
        is_loose = phrase.head in ("player", "it", "itself", "one") or phrase.word in (
            "stuff",
            "thing",
            "things",
            "something",
            "anything",
            "everything",
            "nothing",
            "guy",
            "dude",
        )
        is_loose |= (
            phrase.head == "zone"
            and not (phrase.traits or phrase.dets - {"the", "all", "a", "another"})
            and phrase.zone in ("deck", "field", "hand")
        )
        is_loose |= phrase.head == "some" and not (
            phrase.traits or phrase.place or phrase.count or "no" in phrase.dets
        )
        is_loose |= (
            phrase.head == "figure"
            and not phrase.figures
            and (phrase.count or 0) < 100
            and phrase.stat in ("", "lp")
        )
        return not is_loose or any(each.sort in ("tag", "position") for each in phrase.traits)
    if phrase.sort == "verb":
        return phrase.value not in _EVERYDAY_VERBS and not phrase.word.startswith(_EVERYDAY_WORDS)
    return phrase.sort in _OF_THE_GAME or phrase.is_("flag", "directly")


def is_a_remark(clause: Clause) -> bool:
    """It has an everyday word, none of the game, and sets no condition."""
    phrases = list(clause.phrases())
    is_chatty = any(isinstance(each, Term) and each.sort in ("chatter", "topic") for each in phrases)
    is_bare = all(
        (isinstance(each, Noun) and each.head == "player")
        or (isinstance(each, Term) and each.sort in ("det", "prep", "rel", "num"))
        for each in phrases
    )
    is_bare = is_bare and not clause.is_inverted and not clause.negations and "can" not in clause.helpers
    is_condition = clause.lead in ("if", "when", "while") and is_chatty and not clause.opens_sentence
    is_condition |= clause.is_inverted and not clause.stop and is_chatty
    return (is_chatty or is_bare) and not is_condition and not any(map(is_of_the_game, phrases))


def mended(clauses: list[Clause]) -> list[Clause]:
    """A comma may only part the items of a list, or set off an aside."""
    result: list[Clause] = []
    for clause in clauses:
        before = result[-1] if result else None
        is_fragment = (
            not clause.verb and not clause.helpers and not clause.negations and not clause.opens_sentence
        )
        if (
            before
            and is_fragment
            and clause.lead in ("", "and")
            and before.verb
            and before.verb.value == "have"
            and clause.subjects
            and not clause.rest
            and clause.subjects[0].head != "player"
            and not clause.subjects[0].aspect
            and (clause.subjects[0].head != "figure" or "lp" in clause.subjects[0].figures)
        ):
            before.rest += clause.subjects
        elif (
            before
            and is_fragment
            and not clause.subjects
            and not clause.lead
            and before.verb
            and clause.rest
            and all(isinstance(each, Noun) and each.prep for each in clause.rest)
        ):
            before.rest += clause.rest
        else:
            result.append(clause)
            continue
        before.spans += clause.spans
        before.stop = clause.stop
    return result
