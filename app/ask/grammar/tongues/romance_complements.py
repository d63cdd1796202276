"""What follows a Spanish or Portuguese verb: its prepositions, and verbs with no person."""

from app.ask.grammar.lexicon import ING
from app.ask.grammar.tongues.glosses import NONE, OF_CARDS, PARTICIPLE, TIMES, Gloss, at, possessive
from app.ask.grammar.tongues.romance_nouns import head_of

_WITH_A_PERSONAL_A = OF_CARDS | {"have", "summon", "attack", "tribute", "revive", "send", "search", "discard"}
_WITH_A_PERSONAL_A |= {"steal", "flip", "switch", "set", "choose", "work", "remove", "equip", "declare"}
_THINGS = frozenset({"card", "noun", "it", "aspect", "det", "num", "tag", "type", "attribute", "archetype"})


def is_a_card(gloss: Gloss) -> bool:
    return gloss.sort == "phrase" and gloss.value in _THINGS


def complements(verb: Gloss, rest: list[Gloss]) -> list[Gloss]:
    result: list[Gloss] = []
    has_an_object = False
    for index, gloss in enumerate(rest):
        before, after = at(rest, index - 1) if index else verb, at(rest, index + 1)
        if gloss.sort == "verb" or gloss.is_("aux"):
            result += _unconjugated(gloss, before, result)
            verb, has_an_object = gloss, False
        elif gloss.value == "player" and before.is_("prep", "of") and verb.is_("aux") and index == 1:
            result.append(possessive(head_of(gloss)))
        elif gloss.sort == "prep" and after.sort == "phrase":
            result += _preposition(gloss, verb, before, after, has_an_object=has_an_object)
        else:
            is_aimed_at = verb.has("card") and has_an_object and is_a_card(gloss) and before.sort == "phrase"
            result += [gloss.saying("on"), gloss] if is_aimed_at else [gloss]
            has_an_object |= is_a_card(gloss) or gloss.sort == "it"
    return result


def _unconjugated(verb: Gloss, before: Gloss, result: list[Gloss]) -> list[Gloss]:
    if not verb.has("infinitive"):
        return [verb.inflected(PARTICIPLE if verb.has(PARTICIPLE) else ING if verb.has(ING) else "")]
    if before.is_("prep", "at") and result:
        result[-1:] = [before.saying("when")]
    if before.is_("prep", "to", "for", "of") and result:
        result.pop()
    elif before.sort in ("want", "can", "must") or before.is_("join", "and", "or"):
        return [verb]
    elif before.sort != "legal":
        return [verb.inflected(ING)]
    return [verb.saying("to"), verb]


def _preposition(prep: Gloss, verb: Gloss, before: Gloss, noun: Gloss, *, has_an_object: bool) -> list[Gloss]:
    is_a_thing = noun.value in _THINGS
    if prep.value == "of" and noun.value == "zone":
        is_where_it_is = before.value == "noun" and head_of(noun).value in ("graveyard", "field")
        return [prep.saying("in" if is_where_it_is and verb.value != "send" else "from")]
    if prep.value == "of" and verb.is_("aux") and before is verb:
        return []
    if prep.value == "of" and verb.value == "protect":
        return [prep.saying("from")]
    if prep.value == "at" and noun.value not in TIMES:
        prep = prep.saying("to")
    if prep.value == "to" and (is_a_thing or noun.value == "player"):
        if (verb.value in _WITH_A_PERSONAL_A or verb.text == "activate~") and not has_an_object:
            return []
        return (
            [prep.saying("on")]
            if verb.value == "use" or (verb is NONE and before.value == "card")
            else [prep]
        )
    if prep.value == "in" and verb.value == "search" and noun.value == "zone":
        return [prep.saying("from")]
    if prep.value == "in" and (is_a_thing or head_of(noun).is_("zone", "field")):
        is_the_object = verb.value in ("target", "hit", "attack") and not has_an_object and is_a_thing
        return [] if is_the_object else [prep.saying("to" if verb.value == "chain" and is_a_thing else "on")]
    return [prep]
