"""Changes to ATK, DEF and Level."""

import dataclasses
import re

from msgspec.structs import replace

from app.effects.action import Modifier
from app.effects.condition import Compare
from app.effects.lasting import Duration, Lasting
from app.effects.selection import THIS_CARD, Amount, CardFilter, Likeness, Mark, Measure, Ref, Trait
from app.reader.conditions.reading import read_condition
from app.reader.lasting.clause import OF_CARDS, WHOLE, Modifiers, Setting
from app.reader.lasting.filters import excepting, marked, read_affected
from app.reader.lasting.table import Phrase, Table, joined, need, without
from app.reader.nouns.antecedents import antecedent
from app.reader.nouns.filters import MONSTERS
from app.reader.phrases.nouns import UNSEEN_AMOUNT, read_amount
from app.reader.scope import Scope
from app.reader.text import Text

_ONE = r"(?:atk|def|levels?|ranks?|pendulum scales?)(?:\(s\)|'s)?"
STATS = rf"(?:original |current )?{_ONE}(?:(?:/| and | & | and/or )(?:original |current )?{_ONE})?"
_NUMBER = r"\d[\d,]*"
_MEASURES = {
    "atk": Measure.ATK,
    "def": Measure.DEF,
    "level": Measure.LEVEL,
    "rank": Measure.RANK,
    "scale": Measure.SCALE,
}
_ORIGINALS = {Measure.ATK: Measure.ORIGINAL_ATK, Measure.DEF: Measure.ORIGINAL_DEF}
_BOTH = re.compile(r"atk(?:/| and )(?:original )?def")
_POINTS = re.compile(r"(?<=\d) points?\b|,? respectively")


def _stats(words: str) -> list[Measure]:
    return [_MEASURES[word] for word in re.findall("|".join(_MEASURES), words)]


def _from_each(cards: CardFilter, value: Text, scope: Scope) -> Scope:
    """In "gain ATK equal to their Level", each affected card reads its own Level."""
    if cards.ref is Ref.THIS and not re.search(r"\bth(?:ose|eir)\b", value.words):
        return dataclasses.replace(scope, it=THIS_CARD, that=antecedent(scope))
    own = cards.ref is not Ref.THIS and re.search(
        r"\b(?:its?|their)\b(?! (?:hand|gy|field|graveyard|lp))", value.words
    )
    return (
        dataclasses.replace(scope, it=CardFilter(ref=Ref.AFFECTED))
        if own and "that " not in value.words
        else scope
    )


def _by_stat(
    kind: Lasting, cards: CardFilter, stats: str, value: Text, scope: Scope, sign: int = 1
) -> Modifiers:
    """One modifier, or one for each stat if the amount is itself "that monster's ATK/DEF"."""
    value, scope, measures = without(value, _POINTS), _from_each(cards, value, scope), _stats(stats)
    if value.words.endswith("'s") and "difference" not in value.words:
        value = joined(value, stats)
    values = {frozenset(measures): value}
    if len(measures) == 2 and (both := _BOTH.search(value.words)):
        before, after = value.cut(0, both.start()).strip(), value.cut(both.end()).strip()
        values = {frozenset({measure}): joined(before, measure.value, after) for measure in measures}
    amounts = {these: need(read_amount(words, scope)) for these, words in values.items()}
    return tuple(
        Modifier(kind, cards, stats=these, amount=replace(_besides(amount, cards), value=sign * amount.value))
        for these, amount in amounts.items()
    )


def _besides(amount: Amount, cards: CardFilter) -> Amount:
    """Said of the equipped monster, "each other monster" leaves out that one."""
    if cards.ref is not Ref.EQUIPPED or amount.of is None or not amount.of.other:
        return amount
    return replace(amount, of=excepting(amount.of, CardFilter(ref=Ref.EQUIPPED)))


def _sign(phrase: Phrase) -> int:
    return -1 if phrase.words("verb").startswith(("lose", "decreas", "reduc", "lower")) else 1


_GAINS = r"(?:each |also )?(?P<verb>gains?|loses?) (?:an additional |another |exactly )?"
_PER = r"(?P<per>(?:for each|for every|x|times|multiplied by) .+|for each)"


@OF_CARDS.rule(
    rf"{_GAINS}(?P<first>{_NUMBER}) atk(?:/|,? and )(?P<second>{_NUMBER}) def(?:,? {_PER})?",
)
def _gains_apart(phrase: Phrase, cards: CardFilter) -> Modifiers:
    return tuple(
        modifier
        for stat, part in (("atk", "first"), ("def", "second"))
        for modifier in _by_stat(
            Lasting.GAIN, cards, stat, joined(phrase[part], phrase["per"]), phrase.scope, _sign(phrase)
        )
    )


@OF_CARDS.rule(
    rf"{_GAINS}(?P<value>{_NUMBER}) (?:more )?(?P<stats>{STATS})(?: points)?(?: each)?(?:,? {_PER})?",
    rf"{_GAINS}(?:an amount of )?(?P<stats>{STATS}),? (?:each )?equal to (?P<value>.+)",
    rf"{_GAINS}(?P<value>that much|the same amount of|an equal amount of|that lost|that many) "
    rf"(?P<stats>{STATS})",
    rf"(?P<verb>increases?|decreases?) (?:its|their) (?:own )?(?P<stats>{STATS}) by (?P<value>.+)",
    rf"(?P<verb>increases?) the (?P<stats>{STATS}) of the equipped monster by (?P<value>.+)",
    rf"(?:has|have) (?:its|their) (?P<stats>{STATS}) (?P<verb>increased|decreased|reduced) by (?P<value>.+)",
)
def _gains(phrase: Phrase, cards: CardFilter) -> Modifiers:
    value = phrase["value"]
    if value.words.endswith(("amount of", "lost", "many")):
        value = Text.of("that much")
    gains = _by_stat(
        Lasting.GAIN, cards, phrase.words("stats"), joined(value, phrase["per"]), phrase.scope, _sign(phrase)
    )
    exact = re.search(r"\bloses? exactly\b", phrase.text.words)
    return tuple(replace(gain, exact=True) for gain in gains) if exact else gains


@OF_CARDS.rule(
    rf"{_GAINS}(?P<value>(?:half |double )?(?:the|its|that|those|their) .*?\b"
    r"(?P<stats>atk(?:/def| and def)?|def)\b.*)"
)
def _gains_that_of(phrase: Phrase, cards: CardFilter) -> Modifiers:
    return _by_stat(Lasting.GAIN, cards, phrase.words("stats"), phrase["value"], phrase.scope, _sign(phrase))


@OF_CARDS.rule(
    r"(?:is|are|becomes?|is treated as) (?:an? )?(?P<stats>level|rank|atk) (?P<value>\d+)(?: monsters?)?",
    r"becomes? (?P<value>(?:that|the declared|.+'s) (?:original |current )?(?P<stats>level|rank"
    r"|pendulum scale))",
    r"becomes? the same (?P<stats>level) as (?P<like>.+)",
)
def _is_level(phrase: Phrase, cards: CardFilter) -> Modifiers:
    value = phrase["value"] or joined("the Level of", phrase["like"])
    return _by_stat(Lasting.BECOME, cards, phrase.words("stats"), value, phrase.scope)


# What is said of a stat, given the cards and the stat's name.
_CHANGES: Table[[CardFilter, str], Modifiers] = Table()
_IS = r"(?:each |both )?(?:is|are|becomes?|will be(?:come)?)(?: each| both| always)?"


def _becomes(stats: str) -> Lasting:
    return Lasting.BECOME_ORIGINAL if "original" in stats else Lasting.BECOME


@_CHANGES.rule(
    rf"{_IS} (?P<way>halved|doubled|tripled)",
    rf"{_IS} (?P<way>half|double|twice) (?:its|their) current {STATS}",
)
def _scaled(phrase: Phrase, cards: CardFilter, stats: str) -> Modifiers:
    way = phrase.words("way")
    factor = Amount(1, divisor=2) if way.startswith("hal") else Amount(3 if way == "tripled" else 2)
    if "original" not in stats:
        return (Modifier(Lasting.SCALE, cards, stats=frozenset(_stats(stats)), amount=factor),)
    own = CardFilter(ref=Ref.AFFECTED)
    return tuple(
        Modifier(
            Lasting.BECOME_ORIGINAL,
            cards,
            stats=frozenset({stat}),
            amount=replace(factor, measure=_ORIGINALS.get(stat, stat), of=own),
        )
        for stat in _stats(stats)
    )


@_CHANGES.rule(rf"(?:{_IS} )?(?P<verb>increase[ds]?|decrease[ds]?|reduced|lowered) by (?P<value>.+)")
def _moved(phrase: Phrase, cards: CardFilter, stats: str) -> Modifiers:
    return _by_stat(Lasting.GAIN, cards, stats, phrase["value"], phrase.scope, _sign(phrase))


@_CHANGES.rule(rf"{_IS} (?:switched|swapped)")
def _swapped(_phrase: Phrase, cards: CardFilter, stats: str) -> Modifiers:
    if len(_stats(stats)) == 1:  # between two monsters
        return (Modifier(_becomes(stats), cards, stats=frozenset(_stats(stats)), amount=UNSEEN_AMOUNT),)
    swapped = _ORIGINALS.values() if "original" in stats else _stats(stats)
    return (Modifier(Lasting.SWAP_STATS, cards, stats=frozenset(swapped)),)


@_CHANGES.rule(
    rf"(?:{_IS}|equals?) (?:equal to |the same as |changed to |treated as |reduced to )?(?P<value>.+)"
)
def _set(phrase: Phrase, cards: CardFilter, stats: str) -> Modifiers:
    value = phrase["value"]
    if re.fullmatch(r"(?:its|their) original values?", value.words):
        value = joined("its original", stats)
    return _by_stat(_becomes(stats), cards, stats, value, phrase.scope)


def _owner(text: Text, scope: Scope) -> CardFilter:
    return scope.it if text.words in ("its", "their", "") else need(read_affected(text, scope))


_OWNED = (
    rf"(?:(?P<owner>its|their)|(?P<named>.+?)(?:'s|(?<=s)')) (?:own )?(?P<stats>{STATS})",
    rf"(?:the|both the) (?P<stats>{STATS}) of (?P<owner>.+?)",
    rf"(?:the )?(?P<stats>{STATS})",
)


def _changed(phrase: Phrase, change: Text) -> Modifiers:
    cards = _owner(phrase["owner"] or phrase["named"], phrase.scope)
    return need(_CHANGES.read(change, phrase.scope, cards, phrase.words("stats")))


@WHOLE.rule(*(rf"{owned} (?P<change>(?:{_IS}|increases?|decreases?|equals?) .+)" for owned in _OWNED))
def _stat_changes(phrase: Phrase, _setting: Setting) -> Modifiers:
    return _changed(phrase, phrase["change"])


@WHOLE.rule(*(rf"(?P<verb>increase|decrease|reduce|lower)s? {owned} by (?P<value>.+)" for owned in _OWNED))
def _move_stat(phrase: Phrase, _setting: Setting) -> Modifiers:
    return _changed(
        phrase, joined("is increased by" if _sign(phrase) > 0 else "is reduced by", phrase["value"])
    )


@WHOLE.rule(*(rf"(?P<verb>halve|double|switch|swap) {owned}" for owned in _OWNED))
def _scale_stat(phrase: Phrase, _setting: Setting) -> Modifiers:
    done = {"halve": "halved", "double": "doubled"}.get(phrase.words("verb"), "switched")
    return _changed(phrase, joined("is", done))


@WHOLE.rule(
    *(rf"(?:change|reduce) {owned} to (?P<value>.+)" for owned in _OWNED),
    *(rf"(?:make|have) {owned} (?:become |(?=\d|equal|the same))(?P<value>.+)" for owned in _OWNED),
)
def _set_stat(phrase: Phrase, _setting: Setting) -> Modifiers:
    return _changed(phrase, joined("becomes", phrase["value"]))


@OF_CARDS.rule(rf"{_GAINS}{_NUMBER} {STATS},? each time (?:(?!attack|battle).)+")
def _gains_each_time(_phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(Lasting.RECURRING, cards),)


@WHOLE.rule(
    r"if (?P<state>you have only 1 [^,]+), (?P<cards>[^,]+) with the same (?P<trait>type|attribute)"
    r" (?P<said>gains? .+)"
)
def _like_the_only_sort(phrase: Phrase, _setting: Setting) -> Modifiers:
    state = need(read_condition(phrase["state"], phrase.scope))
    sort = need(state.left.of if isinstance(state, Compare) else None)
    cards = replace(phrase.cards("cards"), likenesses=(Likeness(Trait(phrase.words("trait")), sort),))
    return tuple(
        replace(it, conditions=(state,)) for it in need(OF_CARDS.read(phrase["said"], phrase.scope, cards))
    )


@WHOLE.rule(r"all effects that add or subtract atk or def are reversed")
def _reversed(_phrase: Phrase, _setting: Setting) -> Modifiers:
    return (Modifier(Lasting.REVERSE_GAINS),)


@WHOLE.rule(r"additions now subtract, and subtractions now add\b.*")
def _reminder_of_reversal(_phrase: Phrase, _setting: Setting) -> Modifiers:
    return (Modifier(Lasting.OTHER),)


@WHOLE.rule(r"damage calculation for this battle uses each monster's original atk and def")
def _as_printed(_phrase: Phrase, _setting: Setting) -> Modifiers:
    battlers, own = marked(MONSTERS, Mark.BATTLING), CardFilter(ref=Ref.AFFECTED)
    return tuple(
        Modifier(
            Lasting.BECOME,
            battlers,
            stats=frozenset({stat}),
            amount=Amount(1, original, own),
            duration=Duration.CALCULATION,
        )
        for stat, original in _ORIGINALS.items()
    )
