"""Sentences with no colon: where their opening ends, and whether they are activated at all."""

import re

from app.reader.text import Text

_VERBS = (
    "add|attach|banish|change|choose|declare|decrease|destroy|detach|discard|double|draw|end"
    "|equip|excavate|flip"
    "|gain|give|halve|increase|inflict|look|move|negate|offer|pay|pick|place|put|randomly"
    "|reduce|remove|return"
    "|reveal|roll|select|send|set|show|shuffle|skip|special summon|switch|take|target|toss|tribute|unequip"
    "|activate|apply|call|check|confirm|lose|fusion summon|ritual summon|search|view|see|exchange|swap|make"
    "|have|treat|distribute|receive|restore|turn"
)
_COMMAND = (
    rf"(?:immediately |also |then )?(?:{_VERBS})\b(?! (?:summon|monster|phase|cards?\b(?! (?:equal|from))))"
)
_PLAYER_ACTS = (
    r"(?:you|your opponent|both players|each player|(?:its|its new|this card's|the) "
    r"(?:controller|owner)(?: of [^,]{1,40}?)?"
    r"|that player|the (?:turn )?player(?: who [^,]{1,60}?)?|they|a player controlling this \w+)"
    rf" (?:can |may |must |then |also |randomly )*(?:{_VERBS})(?:e?s)?\b"
)
_OFFER = r"(?:you|either player|the turn player|the controller of this card|its controller) (?:can|may)\b"
_BODY = re.compile(
    rf", (?={_OFFER}|by \w+ing\b|{_COMMAND}|{_PLAYER_ACTS}|your opponent cannot|you cannot"
    r"|(?:this|that|the|all|each|it|its|they|both|any|your opponent's)\b(?! (?:time|turn))[^,]{0,90}?"
    r"\b(?:gains?|loses?|becomes?|is|are|can|cannot|has|will|returns)\b)"
    r"| (?=you can )|(?<=damage step) (?=select|destroy|inflict)"
)
_OPENS = re.compile(
    r"(?:only )?(?:when|whenever|if|during|each time|every time|once|twice|at the|after"
    r"|before|while|as long as"
    r"|in the|on the)\b"
)
_OPENS_LATE = re.compile(
    r",? (?=(?:when|whenever|each time|every time) (?!it leaves|it is removed|it attacks)"
    r"|during (?:each of )?(?:your|the|his/her|their|each)(?: own| opponent's)? "
    r"(?:standby|end|main|draw) phase"
    r"(?! of (?:this|that) turn)|at your own end phase)"
)
_ACTS = re.compile(rf"(?:you (?:can|may|must) )?{_COMMAND}|{_PLAYER_ACTS}|by \w+ing\b|{_OFFER}")
_CHANGES = re.compile(
    r".{0,110}?\b(?:gains?|loses?|becomes?|returns|can attack once again"
    r"|cannot .*(?:this|next) turn|are halved|ends immediately"
    r"|(?:is|are|will be) (?:also )?(?:destroyed|returned|changed|removed|sent"
    r"|special summoned|banished|added"
    r"|flipped|shifted|placed|increased|decreased))\b"
)
_EVENT = re.compile(
    r"\b(?:when|whenever|each time|every time)\b|^after "
    r"|\bif\b.*\b(?:(?:is|are) (?:\w+,? ){0,4}(?:summoned|destroyed|sent|flipped|discarded"
    r"|attacked|tributed|removed"
    r"|banished|changed|chained|returned|targeted|selected|activated)|summoned by|summons?"
    r"|destroys|inflicts|attacks|battles|attacked|battled|destroyed|takes?|draws?)\b"
    r"|\b(?:standby|end|draw) phase|\bat the (?:start|end|beginning)|after damage calculation"
)
_NEVER = re.compile(
    "|".join(
        (
            r"\binstead\b(?! of this monster| of conducting| of drawing)|\bwould be destroyed"
            r"|as a substitute",
            r"special summon this card \(|(?<!when you )(?<!if you )(?:normal|tribute) summon"
            r"(?:ed)? (?:or set |\(but not set\) )?this (?:card|monster)\b(?! by tributing only)",
            r"you can treat it as|less tribute",
            r"^you can only|normal summon it to have|to tribute summon|you must pay"
            r"|^either player can tribute",
            r"^(?:destroy this card|this card is destroyed) (?:during|at|on|after)"
            r"|^when \"_+\" is removed from the field",
            r"^each time .*(?:increase|gains?) .*\b(?:level|life points)"
            r"|^when \w+ summoned this way, (?!you can)",
            r"^when [^,]* (?:leaves|(?:is|are|been) removed from) the field, "
            r"(?:destroy (?:this card|th(?:at|ose) monster)|return th)",
            r"^when resolving|you can substitute|must pay|as 1 of the monsters required"
            r"|^each time .*(?:you must|after it resolves|immediately)"
            r"|each time .*(?:is activated|you activate)|^after a chain .*gains"
            r"|if you do not, destroy this card",
            r"^send this card to the graveyard during|(?:leaves|is removed from) the field,"
            r" destroy this card$",
            r"^if this card is removed from the field while|double any battle damage|resolves, negate",
            r"\bas 2 tributes|\bin addition to|\bthis card can only be|without tribut",
            r"\bor destroy this card|destroy this card unless|unless you pay",  # maintenance costs
            r"\bto (?:declare an )?attack\b(?! position| your| directly| twice)",
            r"^(?!when (?:battling|this card)).*(?:gains?|loses?|increase|decrease).*\bduring"
            r" (?:the |that )?damage"
            r" (?:step|calculation)",
            r"^when equipped to [^,]*, (?:that|the equipped) monster gains|\bthe (?:battle )?damage becomes"
            r"|^if this card (?:attacks|battles)[^,]*, (?!you can)[^.]*until the end of the damage step$"
            r"|if this card attacks [^,]*, it can attack once again",
            r"piercing|\bis higher than the def|inflict the difference",
            r"^if this card attacks, (?:it is changed|change it) to defense position at the"
            r" end of the battle phase",
            r"you can activate .*from your hand|(?:gains?|has) (?:this|these|the following) effects?",
            r"^(?:once per turn, )?(?:each time|whenever|when).* activate.* (?:place|put) \w+ [\w-]+ counter",
            r"^each time .*, (?:place|put) \w+ [\w -]*counters? on this card",
            r"^when (?:that|the (?:equipped|selected|targeted)) monster (?:is destroyed"
            r"|leaves|is removed)[^,]*, destroy this card",
            r"^when this card (?:leaves|is removed from) the field, destroy "
            r"(?:that|the (?:equipped|selected)) monster",
            r"^(?:if|when) \"_+\" (?:on the field )?is (?:destroyed|not on)[^,]*, destroy this card",
        )
    )
)
ATTACKS_THIS = re.compile(r'an? [\w -]{1,40} monster attacking "_+" (?=will be|cannot)')
_AFTER_BATTLE = re.compile(
    r"monster that (?:battles|attacks) (?:with )?this card.*(?:after damage calculation"
    r"|end of the damage step)"
)
_ANSWERS = re.compile(r"\bwhen (?:(?!resolv).)*\b(?:activates|is activated)\b(?:(?!resolv).)*, you can ")
_PAYS_FOR = re.compile(r"(?:tribute|offer|pay|discard|send|remove|return|banish|destroy|reveal|equip)\b")
_BURIED_TIME = re.compile(
    r"during (?:your|the|your opponent's) (?:damage step|\w+ phase(?: [12])?)(?= to )"
    r"|during damage calculation(?= to )"
    r"|instead of conducting (?:your|a) normal draw"
    r"|during (?:each of )?your (?:own )?(?:standby|end) phases?$"
)
_NEW_TERMS = re.compile(
    r"\b(?:gys?|lp)\b|you can only (?:activate 1|use (?:this|each) effect of)|, also |and if you do"
)
_OLD_OFFER = re.compile(
    r"you can (?!only|also|special summon this card \(|normal|tribute summon|activate|choose)"
)
_HEADING = re.compile(r":(?=\s*●)|●[^:\n]{0,30}:|flip:|effects?:|:\n")


def has_old_wording(box: Text) -> bool:
    """Texts since 2011 mark every activation with a colon or semicolon."""
    words = _HEADING.sub("", box.words)
    if ":" in words or ";" in words:
        return False
    return not has_new_terms(box) or (_OLD_OFFER.search(words) is not None and "flip:" not in box.words)


def has_new_terms(box: Text) -> bool:
    return _NEW_TERMS.search(box.words) is not None and "select" not in box.words


def cut_opening(text: Text) -> tuple[Text, Text]:
    """Part "When this card is Summoned, draw 1 card" where a colon would stand."""
    body = _BODY.search(text.words) if _OPENS.match(text.words) else None
    if body is None:
        return text.cut(0, 0), text
    return text.cut(0, body.start()).strip(), text.cut(body.end())


def cut_late_opening(text: Text) -> tuple[Text, Text]:
    """The same for "Draw 1 card when this card is Summoned"."""
    late = _OPENS_LATE.search(text.words)
    if late is None or re.search(r", | to (?!the|your|its)", text.words[late.end() :]):
        return text.cut(0, 0), text
    return text.cut(late.end()), text.cut(0, late.start())


def find_buried_time(body: Text) -> Text:
    """The time in "send this card to the GY during the Damage Step to ...", which no opening holds."""
    buried = _BURIED_TIME.search(body.words)
    return body.group(buried) if buried else body.cut(0, 0)


def may_be_activated(text: Text) -> bool:
    """Whether it has the shape of an activated effect, should the Japanese say that it is one."""
    if text.words.startswith(("while", "as long as")) and not _EVENT.search(text.words):
        return _ACTS.match(cut_opening(text)[1].words) is not None
    return not _NEVER.search(text.words) and bool(
        _OPENS.match(text.words) or _ACTS.match(text.words) or cut_late_opening(text)[0]
    )


def looks_activated(text: Text) -> bool:
    """Whether a sentence of an old text is an activated effect rather than a continuous one."""
    if _ANSWERS.search(text.words) or ATTACKS_THIS.match(text.words):
        return True
    if _NEVER.search(text.words):
        return False
    if _AFTER_BATTLE.search(text.words):
        return True
    opening, body = cut_opening(text)
    if (
        not _EVENT.search(opening.words)
        and (late := cut_late_opening(body))[0]
        and "once" not in opening.words
    ):
        opening, body = late
    words = body.words
    happens = _EVENT.search(opening.words) is not None
    if re.match(r"you (?:can|may) special summon this card", words):
        return happens or "graveyard" in words.partition(" by ")[0]
    if opening.words.startswith("once per turn"):
        return bool(_ACTS.match(words)) or happens or " can " in words or "until the end" in words
    if _ACTS.match(words):
        if happens or re.match(rf"{_OFFER}|by ", words):
            return True
        return bool(_PAYS_FOR.match(words)) and (" to " in words or "main phase" in opening.words)
    return happens and _CHANGES.match(words) is not None
