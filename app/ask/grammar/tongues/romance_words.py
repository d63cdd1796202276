"""Spanish and Portuguese words whose sense or place depends on their neighbours."""

from dataclasses import replace

from app.ask.grammar.lexicon import ING
from app.ask.grammar.tongues.glosses import PARTICIPLE, Gloss, at

_DESCRIBED = frozenset(
    {"card", "noun", "aspect", "stat", "position", "tag", "owner", "player", "det", "state", "manner"}
)


def settled(glosses: list[Gloss]) -> list[Gloss]:
    for mend in (_with_the_claim_last, _with_only_after_its_verb, _told_apart, _with_whole_verbs):
        glosses = mend(glosses)
    return glosses


def is_finite(gloss: Gloss) -> bool:
    return gloss.has("1", "3") and gloss.sort != "phrase"


def _with_the_claim_last(glosses: list[Gloss]) -> list[Gloss]:
    """ "¿Es verdad que no niega?" is put as "it does not negate, right?"."""
    claim = next((each for each in glosses if each.sort == "claim"), None)
    if claim is None:
        return glosses
    start = glosses.index(claim)
    end = next((at for at, each in enumerate(glosses) if at > start and each.is_("stop", "?")), len(glosses))
    tag = [claim.saying(","), claim.saying(f"is that {claim.value}"), claim.saying("?")]
    return [*glosses[:start], *glosses[start + 1 : end], *tag, *glosses[end + 1 :]]


def _with_only_after_its_verb(glosses: list[Gloss]) -> list[Gloss]:
    """ "Solo activó una Trampa" says what "activó solo una Trampa" does."""
    result = list(glosses)
    for index, gloss in enumerate(glosses):
        verb, has_a_noun = (
            at(glosses, index + 1),
            at(glosses, index + 2).sort in ("det", "num", "whose", "card"),
        )
        if gloss.is_("det", "only") and verb.sort == "verb" and is_finite(verb) and has_a_noun:
            result[index : index + 2] = [verb, gloss]
    return result


def _told_apart(glosses: list[Gloss]) -> list[Gloss]:
    """Small words that are one thing before a verb and another before a noun."""
    result: list[Gloss] = []
    for index, gloss in enumerate(glosses):
        before, after = at(result, len(result) - 1), at(glosses, index + 1)
        is_before_a_verb = is_finite(after) or after.sort in ("clitic", "not")
        if gloss.is_("det", "the") and is_before_a_verb:
            gloss = gloss.saying("he" if gloss.token.word == "el" else "clitic=it")
        elif gloss.is_("clitic", "it") and gloss.token.word.startswith("-"):
            gloss = gloss.saying("on it" if before.sort == "card" else "it")
        elif gloss.token.word == "-se" and at(result, len(result) - 2).sort == "prep":
            gloss = gloss.saying("itself")
        elif gloss.sort == "that" and before.sort == "who":  # "ele que ativou" only stresses who did
            continue
        elif gloss.is_("join", "if") and before.sort in ("who", "card") and is_finite(after):
            gloss = gloss.saying("clitic=self")  # Portuguese "se" is both
        elif gloss.is_("who", "2") and before.is_("prep", "with", "on"):
            gloss = gloss.saying("it")
        elif gloss.sort == "that" and before.sort in _DESCRIBED:
            gloss = replace(gloss, sort="join", value="which")
        elif gloss.is_("whose", "2") or gloss.is_("who", "2"):
            gloss.marks.add("pronoun")
        elif gloss.sort == "as_a_verb" and before.sort == "card":
            result[-1], gloss = replace(gloss.saying("use~"), marks={*gloss.marks, "card"}), before
        result.append(gloss)
    return result


def _with_whole_verbs(glosses: list[Gloss]) -> list[Gloss]:
    """ "Ha activado", "acabo de invocar" and "invocar a X de modo especial" are each one verb."""
    result: list[Gloss] = []
    for gloss in glosses:
        before = at(result, len(result) - 1)
        summon = next((each for each in reversed(result[-8:]) if each.is_("verb", "summon")), None)
        if before.sort == "tense" and gloss.has("infinitive", PARTICIPLE):
            result[-1] = replace(gloss, marks=before.marks | {before.value} | gloss.marks & {"card"})
        elif gloss.has("infinitive") and before.sort == "prep" and _is_again(at(result, len(result) - 2)):
            result[-2:] = [replace(gloss, marks=result[-2].marks), before.saying("again")]
        elif before.is_("tense", "soon"):
            result[-1:] = [replace(before.saying("go~"), marks=before.marks), before.saying("to"), gloss]
        elif gloss.has(ING) and (before.value in ("continue", "continuous") or before.is_("flag", "still")):
            del result[-1 - at(result, len(result) - 2).is_("aux", "be") :]
            result += [gloss.saying("still"), replace(gloss, marks={"3"})]
        elif gloss.sort == "manner" and summon and not before.is_("aspect"):
            summon.text = f"{gloss.value} summon~"
        elif gloss.sort == "tag" and before.is_("verb", "summon") and before.text == "summon~":
            before.text = f"{gloss.value} summon~"
        elif gloss.sort == "manner" and not before.is_("aspect"):
            result.append(gloss.saying("normally" if gloss.value == "normal" else f"by {gloss.value} summon"))
        else:
            result.append(gloss)
    return result


def _is_again(verb: Gloss) -> bool:
    """ "Volver a buscar" is to search again."""
    return verb.text == "return~" and verb.token.word.startswith(("volv", "vuelv", "volt"))
