"""Japanese and Korean put the verb last, and all that English says with helping verbs after that."""

from dataclasses import replace

from app.ask.grammar.lexicon import ING, PAST
from app.ask.grammar.tongues.glosses import NONE, PARTICIPLE, TIMES, Gloss, at
from app.ask.grammar.tongues.head_final_clauses import Clause
from app.ask.grammar.tongues.head_final_effects import describe_effect, give_effects_their_cards, is_an_effect
from app.ask.grammar.tongues.head_final_nouns import NOMINAL, Nominal, Part, with_nominals

_AS_NOUNS = {"use": "activation", "chain": "activation"}
_OF_A_DEED = ("negate", "stop", "cancel", "continue")  # 攻撃やめる is to stop an attack
_BEFORE_THE_VERB = ("안", "못")
_MEANS = ("use", "chain", "tribute", "discard", "pay", "banish", "detach")


def reordered(glosses: list[Gloss], language: str) -> list[Gloss]:
    parts = with_nominals(
        _with_verbs_as_nouns(_with_plain_only(_with_whole_verbs(_with_times_first(glosses))))
    )
    clauses = _with_purposes(_clauses(parts, language))
    asked = _question_among(clauses)
    result: list[Gloss] = []
    earlier = None
    for clause in clauses:
        result += clause.in_english(earlier, is_asked=clause is asked)
        earlier = clause if clause.verb is not NONE else earlier
    return result


def _with_times_first(glosses: list[Gloss]) -> list[Gloss]:
    """In 召喚を2回できる the count parts the verb from its ending."""
    result = list(glosses)
    for index, gloss in enumerate(glosses):
        if gloss.is_("counter", "times") and at(glosses, index + 1).sort == "mark":
            start = index - 2 - (at(glosses, index - 2).sort == "post")
            if at(glosses, start).sort == "verb":
                result[start : index + 1] = [*glosses[index - 1 : index + 1], *glosses[start : index - 1]]
    return result


def _with_whole_verbs(glosses: list[Gloss]) -> list[Gloss]:
    """Endings and helping verbs become marks on their verb, or on an empty one."""
    result: list[Gloss] = []
    for index, gloss in enumerate(glosses):
        last = at(result, len(result) - 1)
        is_inflected = last.sort == "verb" and last.has("do")
        if gloss.sort == "mark" and last.sort == "chatter":
            continue
        if gloss.sort == "mark":
            if _is_between_verb_and_helper(result):
                result.pop()
            if at(result, len(result) - 1).sort != "verb":
                result.append(Gloss("", "verb", "", gloss.token))
            _mark(result[-1], gloss)
        elif gloss.is_("post", "topic", "object", "of") and is_inflected:
            last.marks |= {"relative"} if at(glosses, index + 1).sort in NOMINAL else set()
        elif (
            gloss.sort == "verb"
            and last.sort == "verb"
            and not last.text
            and last.token.word in _BEFORE_THE_VERB
        ):
            result[-1] = replace(gloss, marks=gloss.marks | last.marks)
        elif gloss.is_("verb", "exist") and is_inflected and last.text:
            last.marks |= gloss.marks | {"ongoing"}
        else:
            result.append(gloss)
    return result


def _with_plain_only(glosses: list[Gloss]) -> list[Gloss]:
    """しか and 밖에 say "only" together with a denial."""
    is_owed = False
    for gloss in glosses:
        is_owed |= gloss.has("denied")
        if is_owed and gloss.sort == "verb" and gloss.has("not"):
            gloss.marks.remove("not")
            is_owed = False
    return glosses


def _is_between_verb_and_helper(result: list[Gloss]) -> bool:
    """As in 発動はできる and 발동이 가능."""
    last, before = at(result, len(result) - 1), at(result, len(result) - 2)
    return last.is_("post", "subject", "topic", "object") and before.sort == "verb"


def _mark(verb: Gloss, ending: Gloss) -> None:
    verb.marks -= {"relative", "done", "te"}
    is_colloquial = ending.token.word == "-れ" and verb.has("vowel")  # 投げれる for 投げられる
    verb.marks |= {"either"} if is_colloquial else {"do", *ending.value.split("."), *ending.marks}
    verb.token = verb.token._replace(end=ending.token.end)


def _with_verbs_as_nouns(glosses: list[Gloss]) -> list[Gloss]:
    """召喚 is "a summon" before a particle, and 対象に is "on" before another verb."""
    result: list[Gloss] = []
    for index, gloss in enumerate(glosses):
        before, after = at(result, len(result) - 1), at(glosses, index + 1)
        is_an_occasion = gloss.marks == {"do"} and before.is_("post", "of") and after.sort == "ends"
        is_bare = gloss.sort == "verb" and bool(gloss.text) and (not gloss.marks or is_an_occasion)
        if (
            gloss.is_("verb", "target")
            and is_bare
            and before.sort == "post"
            and (after.sort not in ("stop", "") or after.value == ",")
        ):
            result[-1] = gloss.saying("post=on")
        elif is_bare and gloss.value == "set" and after.sort == "num":
            result += [gloss.saying("face down"), gloss.saying("card")]
        elif is_bare and after.is_("aspect", "effect"):
            result.append(replace(gloss.inflected(), sort="deed"))
        elif (
            is_bare
            and after.sort == "ends"
            and before.sort == "card"
            and at(result, len(result) - 2).sort != "post"
        ):
            result += [replace(gloss.inflected(), sort="aspect"), gloss.saying("post=to")]
        elif is_bare and (after.sort == "post" or before.is_("post", "of") or after.is_("verb", *_OF_A_DEED)):
            noun = "attack declaration" if "declare" in gloss.text else _AS_NOUNS.get(gloss.value)
            result.append(gloss.saying(noun) if noun else replace(gloss.inflected(), sort="aspect"))
            result += [gloss.saying("post=to")] if after.sort == "ends" else []
        else:
            result.append(gloss)
    return result


def _clauses(parts: list[Part], language: str) -> list[Clause]:
    clauses = [Clause()]
    for index, part in enumerate(parts):
        clause, following = clauses[-1], parts[index + 1] if index + 1 < len(parts) else NONE
        if isinstance(part, Nominal) or part.sort not in ("verb", "ends", "stop"):
            if clause.verb is not NONE:
                clauses.append(clause := Clause())
            clause.parts.append(part)
        elif (
            part.sort == "verb" and isinstance(following, Nominal) and _is_relative(part, following, language)
        ):
            if not (is_an_effect(following) and describe_effect(following, part, clauses)):
                _describe(following, part, clause)
        elif part.sort == "verb":
            if clause.verb is not NONE:
                clauses.append(clause := Clause())
            clause.verb = part
        elif clause.is_empty and len(clauses) > 1:
            clauses[-2].close(part)
        elif not clause.goes_on_after(part):
            clause.close(part)
            clauses.append(Clause())
    for clause in clauses:
        give_effects_their_cards(clause)
    return [each for each in clauses if not each.is_empty]


def _is_relative(verb: Gloss, noun: Nominal, language: str) -> bool:
    is_marked = verb.has("relative") if language == "ko" else verb.has("do")
    is_open = not verb.has("polite", "te", "if", "agreed")
    return is_marked and is_open and (noun.is_thing or noun.sort == "turn") and not noun.owner


def _describe(noun: Nominal, verb: Gloss, clause: Clause) -> None:
    """Takes from the clause what belongs to a verb that stands before its noun."""
    verb.marks |= {PAST} if verb.has("done") else set()
    own: list[Part] = []
    while clause.parts and _belongs_to(verb, clause.parts[-1], own, is_a_turn=noun.sort == "turn"):
        own.insert(0, clause.parts.pop())
    if clause.parts and isinstance(owner := clause.parts[-1], Nominal) and owner.role == "of":
        noun.owner = owner.head if owner.is_player else None
        del clause.parts[len(clause.parts) - owner.is_player :]
    relative = Clause(own, verb)
    is_suffered = verb.has("passive", "become", "either")
    if noun.sort == "turn":
        clause.openings += relative.as_this_turn(noun)
    elif is_an_effect(noun) and not (noun.whole or is_suffered):
        noun.after += relative.as_what_it_does()
    elif (
        not own
        and not noun.whole
        and verb.value in ("set", "banish", "attack", "summon", "negate", "destroy")
    ):
        is_ongoing = verb.value == "attack" and not verb.has("passive")
        noun.before.append(verb.inflected(ING if is_ongoing else PARTICIPLE))
    elif is_an_effect(noun) and verb.value == "use":
        noun.after += relative.as_a_relative()
    elif is_suffered and (card := noun.whole or noun).sort == "card":
        clause.openings += relative.as_a_fact(card)
    elif verb.text:
        (noun.whole or noun).after += relative.as_a_relative()


def _belongs_to(verb: Gloss, part: Part, own: list[Part], *, is_a_turn: bool) -> bool:
    if isinstance(part, Gloss):
        return part.sort in ("when", "cause") or (is_a_turn and part.sort == "flag")
    if any(isinstance(each, Nominal) and each.is_player for each in own):
        return False
    if part.is_player:
        return part.role in ("subject", "")
    if part.sort == "zone":
        return verb.value != "set" or part.role != "from"
    is_suffered = verb.has("passive", "become") and verb.value != "banish"
    is_an_argument = part.role == "object" or (part.role in ("with", "by") and is_suffered)
    return part.sort not in TIMES and (is_an_argument or (is_a_turn and not own))


def _with_purposes(clauses: list[Clause]) -> list[Clause]:
    """In 発動して破壊できますか, "can" is said of both verbs."""
    result: list[Clause] = []
    for clause in clauses:
        means = result[-1] if result else None
        if means and means.verb.value in _MEANS and means.leads_straight_to(clause):
            result[-1] = means.in_order_to(clause)
        else:
            result.append(clause)
    return result


def _question_among(clauses: list[Clause]) -> Clause | None:
    marked = [each for each in clauses if each.stop == "?" or each.verb.has("agreed")]
    able = [each for each in clauses if each.verb.has("can") and not each.link]
    return next(iter(marked or able[-1:] or clauses[-1:]), None)
