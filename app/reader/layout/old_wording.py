"""Sentences with no colon: where their opening ends, and whether they are activated at all."""

import re

from app.cards.model import Card
from app.reader.text import Text

_VERBS = (
    "add|attach|banish|change|choose|declare|decrease|destroy|detach|discard|double|draw|end|equip|excavate|flip"
    "|gain|give|halve|increase|inflict|look|move|negate|offer|pay|pick|place|put|randomly|reduce|remove|return"
    "|reveal|roll|select|send|set|show|shuffle|skip|special summon|switch|take|target|toss|tribute|unequip|activate"
    "|apply|call|check|confirm|lose|fusion summon|ritual summon|search|view|see|exchange|swap|make|have|treat"
)
_COMMAND = rf"(?:immediately |also |then )?(?:{_VERBS})\b(?! (?:summon|monster|phase|cards?\b(?! (?:equal|from|until))))"
_PLAYER_ACTS = (
    r"(?:you|your opponent|both players|each player|its controller|the controller(?: of [^,]{1,40}?)?|that player"
    r"|the (?:turn )?player|the owner(?: of [^,]{1,40}?)?|they) (?:can |may |must |then |randomly )*"
    rf"(?:{_VERBS})(?:e?s)?\b"
)
_BODY = re.compile(
    rf", (?=you (?:can|may)\b|by \w+ing\b|{_COMMAND}|{_PLAYER_ACTS}"
    r"|(?:this|that|the|all|each|it|its|they|both)\b(?! (?:time|turn))[^,]{0,90}?"
    r"\b(?:gains?|loses?|becomes?|is|are|can|cannot|has|will)\b)| (?=you can )"
)
_OPENS = re.compile(
    r"(?:only )?(?:when|whenever|if|during|each time|every time|once|twice|at the|after|before|while|as long as|in the|on the)\b"
)
_ACTS = re.compile(rf"(?:you (?:can|may|must) )?{_COMMAND}|{_PLAYER_ACTS}|by \w+ing\b")
_CHANGES = re.compile(
    r"[^,]{0,90}?\b(?:gains?|loses?|is (?:destroyed|returned|changed|removed|sent|special summoned|banished|added|flipped)"
    r"|are (?:destroyed|returned|changed|removed|sent))\b"
)
_EVENT = re.compile(
    r"\b(?:when|whenever|each time|every time)\b"
    r"|\bif\b[^,]*\b(?:is (?:\w+ )?(?:summoned|destroyed|sent|flipped|discarded|attacked|tributed|removed|banished|changed)"
    r"|destroys|inflicts|attacks|battles|attacked|battled)\b"
    r"|\b(?:standby|end|draw) phase|\bat the (?:start|end|beginning)|after damage calculation"
)
_NEVER = re.compile(
    r"\binstead\b|\bwould be destroyed|special summon this card \(|\bor destroy this card|cannot be|\bto attack\b"
    r"|(?:normal|tribute) summon(?:ed)? (?:or set )?this card|\bas 2 tributes|\bin addition to|as a substitute"
    r"|\bduring (?:the )?damage (?:step|calculation) only|\bthis card can only be|piercing|\bis higher than the def"
)
_COUNTS_AT_ONCE = re.compile(r"(?:place|put) \w+ spell counter")
_STAT_BONUS = re.compile(
    r"(?:increase|decrease|reduce|double|halve) the (?:original )?(?:atk|def|attack)|negate the effects? of"
)
_OLD_TERMS = re.compile(r"graveyard|life points|-type|side of the field|from play|\bselect")


def has_old_wording(box: Text) -> bool:
    """Texts since 2011 mark every activation with a colon or semicolon."""
    marked = re.search(r"(?<!flip)(?<!effect)(?<!effects):(?!\n)|;", re.sub(r"●[^:\n]{0,24}:", "", box.words))
    return marked is None and not re.search(r"\bgys?\b|\blp\b", box.words)


def cut_opening(text: Text) -> tuple[Text, Text]:
    """ "When this card is Summoned, draw 1 card" as the words a colon would follow, and the rest."""
    if not _OPENS.match(text.words):
        return text.cut(0, 0), text
    body = _BODY.search(text.words)
    if body is None:
        return text.cut(0, 0), text
    return text.cut(0, body.start()).strip(), text.cut(body.end())


def looks_activated(text: Text, card: Card) -> bool:
    """Whether a sentence of an old text is an activated effect rather than a continuous one."""
    opening, body = cut_opening(text)
    words = body.words
    if _NEVER.search(text.words) or _COUNTS_AT_ONCE.match(words):
        return False
    happens = _EVENT.search(opening.words) is not None
    if re.match(r"you (?:can|may) special summon this card", words):
        return happens
    if _ACTS.match(words):
        if happens or opening.words.startswith("once") or words.startswith(("you can", "you may", "by ")):
            return True
        return (
            not opening
            and not _STAT_BONUS.match(words)
            and (" to " in words or _EVENT.search(words) is not None)
        )
    if happens:
        return _CHANGES.match(words) is not None and not re.search(
            r"during the damage step|damage calculation", words
        )
    return not opening and bool(_EVENT.search(words) and _CHANGES.match(words)) and "damage step" not in words
