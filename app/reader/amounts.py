"""Numbers in card text: "500", "half its original ATK", "300 for each card in your hand"."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from app.effects.selection import Amount, CardFilter, Measure, Ref
from app.effects.terms import ON_FIELD, Party
from app.reader import nouns
from app.reader.phrases.numbers import BACK_THEN, COUNTER, STAT, counter_named, number_of, stats_of
from app.reader.phrases.phrasebook import Found, Phrasebook, cuts, joined
from app.reader.phrases.references import antecedent
from app.reader.scope import Scope
from app.reader.text import Text

AMOUNTS: Phrasebook[Callable[[Found], Amount | None]] = Phrasebook()
UNSEEN_AMOUNT = Amount(measure=Measure.UNSEEN)
LP = r"(?:lp|life points?)"

_STATS = rf"{STAT}(?:(?:/| or )(?:rank|link rating))*"
_AND = re.compile(" and ")
_BARE_NUMBER = re.compile(rf"{STAT}|your opponent's")
_OWNER_OF_NUMBER = re.compile(rf"(?:that of |those of )?(.+?)(?:(?:'s|(?<=s)'| had| has| does){BACK_THEN})?")
_FACTORS = {"half": (1, 2), "double": (2, 1), "twice": (2, 1), "triple": (3, 1)}


def read_amount(text: Text, scope: Scope) -> Amount | None:
    text = text.strip()
    for build, found in AMOUNTS.matches(text, scope):
        if amount := build(found):
            return amount
    return None


def read_compared(text: Text, stat: Measure, scope: Scope) -> Amount | None:
    """The far side of a comparison, which may leave the number unsaid: "less ATK than this card"."""
    if amount := read_amount(text, scope):
        return amount
    if text.words in ("its", "its own", "theirs"):
        return Amount(measure=stat, of=scope.it)
    if half := re.match(r"half (?:of )?", text.words):
        return _times(read_compared(text.cut(half.end()), stat, scope), 1, 2)
    owner = _OWNER_OF_NUMBER.fullmatch(text.words)
    cards = owner and nouns.read_filter(text.group(owner, 1), scope)
    return Amount(measure=stat, of=cards) if cards else None


def _times(amount: Amount | None, factor: int, divisor: int = 1) -> Amount | None:
    return amount and replace(amount, value=amount.value * factor, divisor=amount.divisor * divisor)


@AMOUNTS.rule(rf"(?:exactly )?(?P<n>\d[\d,]*|one|two|three)(?: points| {LP})?")
def _fixed(found: Found) -> Amount:
    return Amount(value=number_of(found["n"]))


@AMOUNTS.rule(r"(?P<rest>.+?) ?(?P<step>[+-] ?\d+)")
def _adjusted(found: Found) -> Amount | None:
    amount = (
        None if found["rest"].endswith(("link", "rank")) else read_amount(found.part("rest"), found.scope)
    )
    return amount and replace(amount, plus=int(found["step"].replace(" ", "")))


@AMOUNTS.rule(r"(?P<n>\d+) (?:points )?for each(?: one| of them)?")
def _for_each_of_them(found: Found) -> Amount:
    return Amount(value=int(found["n"]), measure=Measure.COUNT, of=antecedent(found.scope))


@AMOUNTS.rule(
    r"(?P<rest>.+?),? [x×] ?(?P<n>\d+)(?: points)?",
    r"(?P<n>\d+) (?:points )?(?:[x×]|times) (?P<rest>.+)",
    r"(?P<rest>.+) (?:times|multiplied by) (?P<n>\d+)",
)
def _multiplied(found: Found) -> Amount | None:
    return _times(read_amount(found.part("rest"), found.scope), int(found["n"]))


@AMOUNTS.rule(r"(?P<factor>half|double|twice|triple) (?:of )?(?P<rest>.+)")
def _scaled(found: Found) -> Amount | None:
    return _times(read_amount(found.part("rest"), found.scope), *_FACTORS[found["factor"]])


@AMOUNTS.rule(
    r"(?:(?P<n>\d+) (?:points )?)?for (?:each|every) (?:(?P<per>\d+) )?(?P<what>.+)",
    r"the (?:total |combined |same )?(?:number|amount) of (?P<what>.+)",
)
def _counted(found: Found) -> Amount | None:
    return _times(read_count(found.part("what"), found.scope), int(found["n"] or 1), int(found["per"] or 1))


@AMOUNTS.rule(
    rf"(?P<its>its|their) (?:own )?(?:total |combined )?(?P<stat>{_STATS})(?: (?:it|they) had)?{BACK_THEN}",
    rf"(?P<owner>.+?)(?:'s|(?<=s)'|(?<=\))'s?) (?:own )?(?:total |combined )?(?P<stat>{_STATS})"
    rf"(?: it had)?{BACK_THEN}",
    rf"(?:the )?(?:total |combined |sum of the )?(?P<stat>{_STATS}) of (?P<owner>.+)",
    rf"the (?:total |combined )?(?P<stat>{_STATS}) (?:that (?=th|it ))?(?P<owner>.+?) (?:had|has){BACK_THEN}",
    rf"the (?:total |combined )?(?P<stat>{_STATS}) (?P<owner>.+?) had while face-up on the field",
    rf"that (?P<stat>{_STATS})",
)
def _stat(found: Found) -> Amount | None:
    paid = found.scope.that is not None and found.scope.that.ref is Ref.COST and "own" not in found.text.words
    cards = found.scope.it if found["its"] and not paid else antecedent(found.scope)
    owner = nouns.read_filter(found.part("owner"), found.scope) if found["owner"] else cards
    if owner and owner.ref is Ref.PREVIOUS and re.search(r"\b(?:had|was) .*on the field", found.text.words):
        owner = replace(owner, zones=ON_FIELD)  # as it stood before the step that moved it
    if owner and found.text.words.endswith(" when tributed") and owner.ref is not Ref.PREVIOUS:
        owner = CardFilter(ref=Ref.COST)
    stats = stats_of(found["stat"])
    measure = stats[0] if len(stats) == 1 else Measure.LEVEL_OR_RANK
    if len(stats) > 1 and Measure.LINK_RATING in stats:
        measure = Measure.UNSEEN
    any_one = (found["owner"] or "").startswith("1 ")
    return Amount(measure=measure, of=owner, any_one=any_one) if owner else None


@AMOUNTS.rule(r"(?P<before>.*\b(?P<stats>atk or def))(?P<between>.*?) \(whichever is higher\)(?P<rest>.*)")
def _higher_stat(found: Found) -> Amount | None:
    plain = joined(
        found.text.cut(0, found.match.start("stats") + len("atk")), found.part("between"), found.part("rest")
    )
    amount = read_amount(plain, found.scope)
    if amount is None:
        return None
    return replace(amount, measure=Measure.HIGHER_STAT if amount.measure is Measure.ATK else Measure.UNSEEN)


@AMOUNTS.rule(rf"(?P<whose>your|(?:your|the) opponent's|their) (?:current )?{LP}", r"(?P<whose>yours)")
def _life_points(found: Found) -> Amount:
    return Amount(
        measure=Measure.LP, party=Party.YOU if found["whose"] in ("your", "yours") else Party.OPPONENT
    )


@AMOUNTS.rule(
    rf"(?:the |points )difference (?:between|in) (?:your (?:{LP} )?and your opponent's(?: {LP})?"
    rf"|both players' {LP}|the players' {LP}|{LP}s?)"
)
def _life_gap(found: Found) -> Amount:
    return Amount(measure=Measure.LP_DIFFERENCE)


@AMOUNTS.rule(
    r"(?:the|that) (?:amount of )?(?:battle )?damage"
    r"(?: (?:that )?(?:you|they|your opponent|it|this card) (?:took|inflicted|would have taken)"
    r"| inflicted| taken)?"
    r"(?: to your opponent)?(?: (?:from|in) (?:that|this) battle)?"
)
def _damage(found: Found) -> Amount:
    in_battle = (
        "battle" in found.text.words or "battle damage" in found.scope.card.texts.get("en", "").lower()
    )
    just_taken = "you took" in found.text.words
    return Amount(measure=Measure.BATTLE_DAMAGE) if in_battle or just_taken else UNSEEN_AMOUNT


@AMOUNTS.rule(
    r"(?:that|the) lost atk|the (?:amount of )?atk (?:that )?(?:it |that monster )?lost(?: by this effect)?"
)
def _just_lost(found: Found) -> Amount:
    return Amount(measure=Measure.JUST_LOST)


@AMOUNTS.rule(r"the (?:current )?chain link(?: number)?(?: of this (?:card|effect))?")
def _chain(found: Found) -> Amount:
    return Amount(measure=Measure.CHAIN_LENGTH)


@AMOUNTS.rule(
    r"(?:the|that) (?:die |dice )?(?:result|roll|total|number|amount|difference|value)"
    r"(?: of the (?:die|dice)(?: roll)?| rolled| declared| drawn)?",
    r"the sum of the (?:die rolls|results)|the larger number rolled|(?:the|their) surplus",
    r"the difference between its (?:current and original|original and current) (?:atk|def|level)",
    rf"the highest {STAT} on the field(?: \(your choice,? if tied\))?",
    r"the (?:same|declared|chosen|rolled) (?:amount|number|level|value)|that (?:much|many)|that same amount",
    rf"(?:the|that) (?:amount of |amount |number )?(?:(?:{LP}|atk|def) )?(?:that )?"
    r"(?:you |they |it |your opponent |that monster )?"
    r"(?:paid|lost|gained|sent|banished|destroyed|discarded|returned|shuffled|tributed|detached"
    r"|removed|drew|revealed)"
    r"(?: to activate this (?:card|effect)| by this effect| to the (?:gy|graveyard|deck|hand))?",
    r"the amount of atk gained (?:from|by) this effect(?: at the time of the summon)?",
    r"that (?:lost|gained) (?:atk|def)|the (?:total roll|amount reduced|number placed)",
    rf"the (?:highest|lowest) {STAT}(?: on the field)? (?:among|of) those (?:\w+ )?monsters"
    r"(?: in the (?:gy|graveyard))?",
    rf"the difference (?:in|between) (?:their |the )?{STAT}(?: (?:of|between) (?:those|the 2) monsters)?",
)
def _unseen(found: Found) -> Amount:
    return UNSEEN_AMOUNT


@AMOUNTS.rule(r"the difference between (?P<pair>.+ and .+)")
def _gap(found: Found) -> Amount | None:
    """Only a lasting clause has its difference worked out; here it is just understood."""
    for left, _, right in cuts(found.part("pair"), _AND):
        first = read_amount(left, found.scope) or read_count(left, found.scope)
        if first and (_BARE_NUMBER.fullmatch(right.words) or read_compared(right, Measure.ATK, found.scope)):
            return UNSEEN_AMOUNT
    return None


@AMOUNTS.rule(r"an amount equal to (?P<rest>.+)")
def _equal_amount(found: Found) -> Amount | None:
    return read_amount(found.part("rest"), found.scope)


COUNTS: Phrasebook[Callable[[Found], Amount | None]] = Phrasebook()


def read_count(text: Text, scope: Scope) -> Amount | None:
    """What follows "the number of" or "for each"."""
    for build, found in COUNTS.matches(text, scope):
        if amount := build(found):
            return amount
    return None


@COUNTS.rule(
    rf"(?P<counter>{COUNTER}) (?:(?:that (?:was|were) )?(?:on|in) (?P<holder>.+)"
    r"|(?P<holder2>it|this card) (?:has|had)|(?P<yours>you control))"
)
def _counters(found: Found) -> Amount | None:
    holder = (
        CardFilter(party=Party.YOU)
        if found["yours"]
        else nouns.read_holder(found.part("holder" if found["holder"] else "holder2"), found.scope)
    )
    return (
        Amount(measure=Measure.COUNTERS, of=holder, counter=counter_named(found["counter"]))
        if holder
        else None
    )


@COUNTS.rule(
    r"(?:xyz )?materials?(?:\(s\))? (?:attached to|on) (?P<holder>.+)",
    r"(?:xyz )?materials? (?P<holder>it|this card) (?:has|had)",
    r"(?:of )?its (?:xyz )?materials",
)
def _materials(found: Found) -> Amount | None:
    holder = nouns.read_filter(found.part("holder"), found.scope) if found["holder"] else found.scope.it
    return Amount(measure=Measure.MATERIALS, of=holder) if holder else None


@COUNTS.rule(
    r"(?:different )?(?:monster )?(?P<trait>type|attribute|name)s? (?:of|among) (?:the )?(?P<what>.+)",
    r"(?:different (?:monster )?|monster )(?P<trait>type|attribute)s? "
    r"(?:currently )?(?P<place>(?:on|in|you) .+)",
)
def _distinct(found: Found) -> Amount | None:
    cards = (
        nouns.read_filter(found.part("what"), found.scope)
        if found["what"]
        else nouns.read_monsters_in(found.part("place"))
    )
    return Amount(measure=Measure(f"distinct_{found['trait']}s"), of=cards) if cards else None


@COUNTS.rule(
    rf"heads|tails|(?:{COUNTER}|(?:xyz )?materials?|cards?|monsters?) (?:you |they )?"
    r"(?:removed|detached|sent|destroyed|banished|discarded|returned"
    r"|shuffled|tributed|revealed|drawn|added|excavated)(?: by this effect| this way)?",
    rf"(?:points of )?(?:battle )?damage you took(?: from that battle)?|{LP} paid|cards placed",
    r"(?!.*(?:currently|that (?:is|are)) banished)(?:\S+ ){1,4}(?:destroyed|sent|banished|discarded"
    r"|returned|tributed|revealed|excavated)|of these counters on it",
    r"(?:destroyed|sent|banished|discarded|returned|shuffled|tributed|detached) (?:card|monster|material)s?",
    r"card|monster",  # with no place, they are those that the text has just spoken of
    r"(?:the )?(?:cards?|monsters?) (?:(?:you|they) (?:drew|removed from play)|that (?:was|were) discarded"
    r"|(?:that )?left the field|removed)(?: (?:with|by) this effect)?",
    r"times? you took (?:battle|effect) damage this turn|(?:xyz )?materials? th(?:at|e) (?:\w+ )?monster had",
    r"(?:different )?(?:monster )?card types? \([a-z, /]+\)(?: +(?:in|on|you|they|sent|detached)\b[a-z/ ]*)?",
    r"(?:your|your opponent's) unused main monster zones",
    r"(?:of )?your (?:standby phases that have passed since|turns) this card [\w -]+",
    r"(?:the )?cards you shuffled (?:from your hand )?into the deck(?: by this effect)?",
)
def _just_done(found: Found) -> Amount:
    return UNSEEN_AMOUNT


@COUNTS.rule(
    r"(?:points? of )?(?P<stat>(?:original |current )?(?:atk|def)) "
    rf"(?:of (?P<owner>.+)|(?P<holder>.+) ha[ds]{BACK_THEN})"
)
def _points(found: Found) -> Amount | None:
    """ "for every 1000 ATK of that monster"."""
    owner = nouns.read_filter(found.part("owner" if found["owner"] else "holder"), found.scope)
    return Amount(measure=stats_of(found["stat"])[0], of=owner) if owner else None


@COUNTS.rule(rf"points? difference (?:between|in) .*{LP}.*")
def _points_apart(found: Found) -> Amount | None:
    return read_amount(found.text, found.scope)


@COUNTS.rule(r"targets?|targeted cards?")
def _targets(found: Found) -> Amount:
    return Amount(measure=Measure.COUNT, of=CardFilter(ref=Ref.TARGET))


@COUNTS.rule(r"(?P<stat>level|rank)s? (?:of (?P<owner>.+)|(?:that (?=th|it ))?(?P<holder>.+) (?:has|had))")
def _stars(found: Found) -> Amount | None:
    owner = nouns.read_filter(found.part("owner" if found["owner"] else "holder"), found.scope)
    return Amount(measure=Measure(found["stat"]), of=owner) if owner else None


def _is_history(found: Found) -> bool:
    return re.search(r"\b(?:this turn|this effect|used|tributed|you \w+ed)\b", found["what"]) is not None


@COUNTS.rule(r"(?:of )?(?P<what>.+)")
def _cards(found: Found) -> Amount | None:
    selection = nouns.read_group(found.part("what"), found.scope)
    if selection is None:
        return None
    if selection.cards.unseen and not (selection.cards.zones or selection.cards.ref) and _is_history(found):
        return UNSEEN_AMOUNT  # such cards may be anywhere by now
    distinct = selection.distinct_names or any(
        not like.same and like.trait == "name" and like.to.ref in (Ref.EVENT, Ref.TARGET)
        for like in selection.cards.likenesses
    )
    if distinct:
        return Amount(measure=Measure.DISTINCT_NAMES, of=replace(selection.cards, likenesses=()))
    return Amount(measure=Measure.COUNT, of=selection.cards)
