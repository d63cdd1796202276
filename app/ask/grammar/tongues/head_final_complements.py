"""What stands around a Japanese or Korean verb, in English order and with English prepositions."""

from app.ask.grammar.tongues.glosses import TIMES, Gloss
from app.ask.grammar.tongues.head_final_nouns import Nominal, Part, located

UNMARKED = ("subject", "topic", "")
_FROM_A_ZONE = frozenset({"send", "summon", "banish", "search", "bounce", "discard", "go", "revive", "leave"})
_TO_A_ZONE = frozenset({"send", "bounce", "go", "search", "shuffle", "discard"})
PREDICATES = frozenset({"state", "quality", "legal", "topic"})


def rank(part: Part) -> int:
    if isinstance(part, Gloss):
        return 1 if part.sort in PREDICATES else 3
    if part.sort in (*TIMES, "join"):
        return 4
    return 0 if part.role in (*UNMARKED, "object") and part.sort != "zone" else 2


def complement(part: Part, verb: Gloss, *, is_passive: bool) -> list[Gloss]:
    if isinstance(part, Gloss) or part.head.text.startswith("the turn"):
        return [part if isinstance(part, Gloss) else part.head]
    if part.sort == "when":
        return []
    if part.sort == "join":
        return [part.head, *part.after]
    if part.sort in TIMES:
        is_entered = part.role == "object" or verb.value == "enter"
        return [*([] if is_entered else [part.head.saying("during")]), *part.words()]
    if part.sort == "zone" and (
        part.role != "object" and not (verb.value == "reveal" and part.role in UNMARKED)
    ):
        return located(part, _of_a_zone(part, verb))
    if part.sort == "position":
        is_changed = part.role in ("to", "by") and verb.value == "switch"
        is_named = part.before[-1].value in ("attack", "defense")
        return [part.token.saying("to" if is_changed else "in" if is_named else "skip="), *part.before]
    preposition = _of_a_thing(part, verb, is_passive=is_passive)
    words = part.words()
    if part.head.is_("player", "1"):
        words = [part.head.saying("me")]
    return [part.token.saying(preposition), *words] if preposition else words


def _of_a_zone(zone: Nominal, verb: Gloss) -> str:
    is_left = verb.value in _FROM_A_ZONE or (verb.value in ("use", "chain") and zone.head.value == "hand")
    if zone.role == "from" or (zone.role == "at" and is_left):
        return "from"
    return "to" if zone.role in ("to", "by", "") and verb.value in _TO_A_ZONE else "in"


def _of_a_thing(thing: Nominal, verb: Gloss, *, is_passive: bool) -> str:
    if thing.role in ("with", "by", "to", "of") and is_passive:
        return "by"
    if thing.role == "aimed":
        return "on"
    if thing.role == "to" and verb.value == "attack":
        return ""
    if thing.role == "to" and verb.value in ("use", "work", "resolve", "negate", "stop"):
        is_an_event = thing.sort == "aspect" and thing.head.value in ("summon", "attack", "activation", "set")
        return "in response to" if is_an_event else "on"
    if thing.role == "and" and verb.value in ("battle", "talk"):
        return "with"
    if thing.role == "response":
        return "to" if verb.value == "chain" else "in response to"
    return {"by": "with", "at": "with"}.get(
        thing.role, "" if thing.role in (*UNMARKED, "object") else thing.role
    )
