"""Rare wordings of a lasting clause, each with the usual wording that means the same."""

import re

from app.reader.text import Text

Paraphrases = list[tuple[re.Pattern[str], str]]
_GROUP = re.compile(r"\\(\d)")
_MOST_REPEATS = 4


def paraphrases(*pairs: tuple[str, str]) -> Paraphrases:
    r"""In a usual wording, \1 stands for the words of the rare one's first group."""
    return [(re.compile(rare), usual) for rare, usual in pairs]


def _expanded(text: Text, match: re.Match[str], usual: str) -> Text:
    def over(letters: str, wording: str) -> str:
        middle = _GROUP.sub(lambda group: letters[slice(*match.span(int(group[1])))], wording)
        return letters[: match.start()] + middle + letters[match.end() :]

    return Text(over(text.raw, usual), over(text.words, usual.lower()), text.start, text.box)


def paraphrased(text: Text, table: Paraphrases) -> Text:
    """The same object if nothing in the table fits."""
    for rare, usual in table:
        for _ in range(_MOST_REPEATS):
            if not (match := rare.search(text.words)):
                break
            text = _expanded(text, match, usual)
    return text


_PART = r"[^,]{1,120}"
_OF_ANY_CLAUSE = paraphrases(
    (r"\b(?:his/her|his or her)\b", "their"),
    (r"\b(?:he/she|he or she)\b", "they"),
    (r"\bthe opponent's (lp|life points)", r"your opponent's \1"),
    (r"\bthe player who summoned it\b", "you"),
    (  # no ruling reaches as far as that
        r",? and is (?:destroyed|banished|(?:sent|returned) to [\w ]{1,20}?) "
        r"(?:during|at the end of) (?:the |this )"
        r"(?:turn|(?:end|battle|standby) phase(?: of (?:this|the next) turn)?)$",
        "",
    ),
    (r"\bno player\b", "neither player"),
    (r"\bcan can\b", "can"),
    (r" \(except ([^()]{1,60})\)", r", except \1"),
    (r"\b(?:currently|immediately) (?=in |on |has |have |controls?\b)", ""),
    (r"^if you (?:activate|use) this effect, ", ""),
    (r"^(?:after that|in addition|additionally|furthermore), ", ""),
    (r"^this battle, ", "during this battle, "),
    (r"\buntil (?:the )?end of turn\b", "until the end of this turn"),
    (r"(?<=until the end phase) of the turn (?:this card is activated|you activate this \w+)", ""),
    (r"\bduring the turn this card is activated\b", "this turn"),
    (r" points(?= during| until| for |$)", ""),
    (rf"^(?:you can )?make ({_PART}) unable to\b", r"\1 cannot"),
    (r"\bgains the ability (this turn )?to (make|attack)([^,]*)$", r"can \2\3"),
    (r"\bwill (?=gain|lose|become)", ""),
    (rf"^if this card that (was {_PART}?) (attacks|battles)\b", r"while this card \1, if this card \2"),
    (r"\bthat shares? an? (type|attribute) with\b", r"with the same \1 as"),
    (r"(?<= is )equal or lower than this card$", "less than or equal to this card's"),
    (r"\ba monster that was (normal summoned/set)$", r"a \1 monster"),
)
_OF_STATS = paraphrases(
    (r"^(?=(?:original )?(?:atk|def)(?:/def| and def)? of )", "the "),
    (r"(?<=atk) & (?=def)", " and "),
    (r"^(the original atk of this card) that (has .{1,80}) (becomes .+)", r"while this card \2, \1 \3"),
    (
        r"(gains \d+ atk for each) material and equip card it has$",
        r"\1 material it has, also this card \1 Equip Card equipped to it",
    ),
    (r"(?<=\(whichever is higher), your choice if tied", ""),
    (r"(?<=atk equal to )(?=1 [^,]{1,60} monster(?:,|$))", "the ATK of "),
    (r"\b(an? )?(atk|def) (?:equal to|of) (\d+) or (more|less)", r"\3 or \4 \2"),
    (r"\bthat has the same (name|type|attribute|level) it does", r"with the same \1 as it"),
    (r"\bfor each (?:monster )?(type|attribute) (?=in |on |you )", r"for each different \1 "),
    (rf"^({_PART}) loses half its (atk|def)\b", r"halve the \2 of \1"),
    (r"(?<=has its atk become )that monster's", "its"),
    (rf"^(?:each|every) ({_PART}) has its (atk|def) become ", r"the \2 of each \1 becomes "),
    (r"(?<=card )your opponent has in their\b", "in your opponent's"),
    (r"\byour current life point deficit", "the difference between your LP and your opponent's"),
    (r"\btheir (highest|lowest) (atk|def) monster", r"their monster with the \1 \2"),
)
_OF_ATTACKS = paraphrases(
    (
        rf"^unless (your opponent|you|a player) ((?:pay|send|discard|tribute)s? {_PART}), (?:they|you)"
        r" cannot (declare an attack|attack)$",
        r"\1 must \2 to \3",
    ),
    (r"\bcan only (attack|declare (?:an attack|attacks)) (?:if|while|when) ", r"cannot \1 unless "),
    (
        r"\bcan only (attack|declare an attack) (?:during )?the turn it (?:is|was) ([\w -]{1,40})$",
        r"cannot \1 unless it was \2 this turn",
    ),
    (r"\bcan only declare an attack with\b", "can only declare attacks with"),
    (r"\byou can only declare (?:one|1) attack\b", "you can only attack with 1 monster"),
    (r"^(this (?:card|monster)) attacks (?=[\w' ]{0,40}directly$)", r"\1 can attack "),
    (r" after this card's first attack(?=, this card can make a second)", ""),
    (r"\band if you also\b", "and you"),
    (
        rf"\bif you have any number of ({_PART}), ({_PART}) can attack up to that number of times"
        r" during (.+)",
        r"\2 can attack a number of times \3 up to the number of \1",
    ),
    (
        r"your opponent can only designate (.{1,40}) as an attack target and your opponent must attack .*",
        r"your opponent's monsters can only attack \1, also your opponent's monsters must attack \1",
    ),
    (r"(?<=battles a monster) in a different column than it\b", ", except a monster in that column"),
    (
        rf"^({_PART}) cannot target for attacks, and ({_PART}) cannot target (with {_PART}), (.+)",
        r"\1 cannot target \4 for attacks, also \2 cannot target \4 \3",
    ),
)
_OF_PROTECTION = paraphrases(
    (
        r"(?:in a|by) battle if the monsters' (atk|def) are equal",
        r"by battle with a monster with the same \1",
    ),
    (
        rf"^if ({_PART} would be destroyed(?: by [^,]{{1,60}}?)?),? (while {_PART}), (?=.*instead)",
        r"\2, if \1, ",
    ),
    (r"^each turn, (the first time .+?) that turn, it is", r"\1, it is"),
    (r"^once per opponent's turn, (?=the first time|if )", "once per turn, during your opponent's turn, "),
    (r"\b(?:other monsters') activated effects, (?=whose|with)", "the activated effects of other monsters "),
    (r"\bcannot be destroyed \((by battle or card effects?)\)", r"cannot be destroyed \1"),
)
_OF_DAMAGE = paraphrases(
    (
        r"^the (?:next|first) time (?:each turn )?you would take ([\w ]{0,20}damage)( [^,]{1,120})?,"
        r" you (?:do not|take no damage)$",
        r"once per turn, you take no \1\2",
    ),
    (
        r"^((?:reduce |double |halve )?the) (?:next|first) (?=battle (?:or effect )?damage)",
        r"once per turn, \1 ",
    ),
    (r"^make (?=the battle damage .* also inflicted)(.+) also inflicted", r"\1 is also inflicted"),
    (r"(?<=damage) is treated as (?=0)", " becomes "),
)
_OF_EFFECTS = paraphrases(
    (
        rf"\bany (?:of ({_PART})'s effects|effects of ({_PART})) that activate or apply on the field are",
        r"the effects of \1\2 are",
    ),
    (r"\bwhile that monster is on the field its effect\(s\) is\b", "that monster's effects are"),
    (r"\bcan only attempt to activate (?:up to )?", "can only activate "),
    (r"(?<=cards and effects cannot )activate(?= when| in response|$)", "be activated"),
    (r"(?<=their effects )cannot be activated on the field", "on the field cannot be activated"),
    (
        r"^(all cards and effects) (that target [^,]{1,60}) or (that activate [^,]{1,60}) are negated$",
        r"\1 \2 are negated, also \1 \3 are negated",
    ),
    (r"\b(?:also )?cannot be played\b", "cannot be activated"),
    (r"(?<=effects )(your opponent) activates", r"activated by \1"),
    (r"(?<=negate the )activation and (?=effects of )", ""),
    (r"\(other than this card's\)", "other than this card's"),
    (r"(?<=negate any )(.{1,100}?)(?: on the field)? when it resolves", r"\1"),
    (r"(?<=that target this card) on the field", ""),
    (r"\b(spell/trap cards) that are already face-up\b", r"face-up \1"),
    (r"\bas chain link 2 or higher$", "in response to the activation of a card or effect"),
    (r"\bthe activation of any monster effect activated by\b", "the activation of the effects of"),
    (r"\bnor activate or apply its effects?", "nor activate its effects"),
    (r"^(the effects of .{1,100}) are negated, (except .+)", r"\1, \2, are negated"),
)
CONDITIONS = paraphrases(
    (r"\b(?:his/her|his or her)\b", "their"),
    (r"\bhave a hand$", "have a card in their hand"),
    (
        r"^the difference is (\d+)(?: points)? or more$",
        r"there is a difference of \1 or more between your LP and your opponent's",
    ),
    (r"(?<=different levels) \([\d, and]{1,30}\)$", ""),
    (
        r" total, either banished and/or in your (gy|graveyard)(?: \(combined\))?",
        r" in your \1 or banishment",
    ),
    (r"\bthan that of (?=all )", "than the total ATK of "),
    (r"\band none are (.+)", r"and you control no \1"),
    (r"\bcontrols at least as many (\w+) as you$", r"does not control fewer \1 than you"),
    (r" \((?:and only [^()]{1,40}|if any|and no other monsters)\)(?= on| are)", ""),
    (r"^it was in face-up\b", "this card was in face-up"),
    (
        r"\byour opponent has more total cards in their hand and field than you(?: have)?[\w ]{0,30}$",
        "cards in your opponent's hand or field outnumber cards in your hand or field",
    ),
    (
        r"\byour opponent controls more cards than the combined number of cards in your hand"
        r" and that you control",
        "cards your opponent controls outnumber cards in your hand or field",
    ),
    (r"(?<=that has )both (.{1,40}) and (.{1,40}) as material$", r"\1 as material"),
)
_OF_SUMMONS = paraphrases(
    (
        r"\bcan only special summon (?!.*\b(?:once|time|effect|position)\b)(.{1,80}? monsters)",
        r"cannot special summon, except \1",
    ),
    (
        r"\bcan only ([\w ]{1,30}summon) (?:once|one more time)(?! per)( from the extra deck)?",
        r"can only \1\2 once per turn",
    ),
    (r"\b(can only special summon from the extra deck once)(?! per)", r"\1 per turn"),
    (r"\bcan only use (.{1,80}?) as (\w+ material)", r"cannot use monsters as \2, except \1"),
    (r"(?<=skip your next )\d (?=\w+ phases)", ""),
)
LASTING = [
    *_OF_SUMMONS,
    *_OF_ANY_CLAUSE,
    *_OF_STATS,
    *_OF_ATTACKS,
    *_OF_PROTECTION,
    *_OF_DAMAGE,
    *_OF_EFFECTS,
]
