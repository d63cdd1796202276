"""Conditions on which cards there are: "you control no monsters", "X is in your GY"."""

import re

from msgspec.structs import replace

from app.effects.condition import AllOf, AnyOf, Condition, Exists, Not, Only, Unseen
from app.effects.selection import THIS_CARD, CardFilter
from app.effects.terms import Party
from app.reader.lasting.filters import excepting
from app.reader.lasting.table import NotUnderstoodError, Phrase, Table, joined, need, without
from app.reader.nouns.filters import both, either
from app.reader.phrases.nouns import number_of, read_filter
from app.reader.phrases.phrasebook import reworded
from app.reader.scope import Scope
from app.reader.text import Text

PRESENCE: Table[[], Condition] = Table()

_ZONES_IN_A_ROW = 5
PLAYER = (
    r"you|your opponent|they|either player|a player|both players|each player|neither player"
    r"|both you and your opponent each"
)
PLACE = r"(?:face-up |already |also |currently )*(?:(?:in|on|among) .+|banished|removed from play)"
_COUNT = re.compile(
    r"(?:(?P<none>no)|(?:at least )?(?P<least>\d+)(?: or more|\+)?(?! or (?:less|fewer))"
    r"|exactly (?P<exactly>\d+)"
    r"|(?P<most>\d+) or (?:less|fewer)|(?:less|fewer) than (?P<under>\d+)|more than (?P<over>\d+)"
    r"|(?P<low>\d+) (?:to|or) (?P<high>\d+)|any) (?:(?:copies )?of )?"
)
_DIFFERENT_NAMES = re.compile(r",? (?:each )?with different (?:original |card )?names(?: from each other)?")
_DIFFERENT_TRAITS = re.compile(
    r",? with (?:different|the same) (?:original )?(?:name|level|rank|type|attribute|link rating)s?"
    r"(?: from each other| as each other)?(?! as| from| than)\b|(?<=\d) different(?= )"
    r"|,? (?:whose effects are negated,?|that has a coin tossing effect|that (?:can be special summoned"
    r"|must be special summoned with \"_+\"))"
    r"| (?:that has|with) [\w\" ]+ as (?:xyz )?material$| with \d+ or more different \w+s"
)
_NEXT_ITEM = re.compile(
    r'(?:,? and|(?<="),) (?!\d+ (?:or \w+ )?(?:atk|def)\b)'
    r'(?=(?:an?|another|no|at least|this|\d+\+?) |"_+"(?:,|$| and| in| on))'
)
_NEXT_CHOICE = re.compile(r",? (?:and/)?or (?=(?:an?|another|\d+\+?) (?!(?:atk|def|or (?:higher|lower))\b))")
_LAST_PLACE = re.compile(r' (?:in|on) (?:your|the|their|either) [^"]+$')
_LAST_HEAD = re.compile(r" (monster|card)s?\b")
_HEADLESS = re.compile(r"(?:an?|\d) (?!.*(?:monster|card|spell|trap|token|tuner|\"))[\w-]+")
_BOTH_KINDS = re.compile(r"both (?P<first>[a-z-]+) and (?P<second>[a-z-]+) (?P<rest>monsters.*)")
_LEAD = re.compile(r"^(?:both|all (?:\d )?of|either) ")


def _counted(noun: Text, place: Text | str, scope: Scope) -> Exists:
    if re.match(r"the same number|an equal number|as many|more (?!than \d)|fewer (?!than \d)", noun.words):
        raise NotUnderstoodError
    if spelt := re.match(r"(at least |exactly )?(one|two|three|four|five)\b", noun.words):
        noun = reworded(noun, *spelt.span(2), str(number_of(spelt[2])))
    least, most = 1, None
    if count := _COUNT.match(noun.words):
        given = {name: int(value) for name, value in count.groupdict().items() if value and value.isdigit()}
        if count["none"] or "most" in given or "under" in given:
            least, most = 0, given.get("most", given.get("under", 1) - 1)
        elif "exactly" in given:
            least = most = given["exactly"]
        else:
            least, most = given.get("least", given.get("low", given.get("over", 0) + 1)), given.get("high")
        noun = noun.cut(count.end())
    if its := re.search(r"with its same name", noun.words):
        noun = joined(
            noun.cut(0, its.start()).strip(), "with the same name as this card", noun.cut(its.end()).strip()
        )
    unnamed = without(noun, _DIFFERENT_NAMES)
    plain = without(unnamed, _DIFFERENT_TRAITS)
    cards = placed(plain, place, scope)
    if "other pendulum zone" in joined(noun, place).words:
        cards = replace(cards, other=True)
    if plain is not unnamed or re.search(r"(?:highest|lowest) \w+ on the field", noun.words):
        cards = replace(cards, unseen=True)
    return Exists(cards, least, most, distinct_names=unnamed is not noun)


def placed(noun: Text, place: Text | str, scope: Scope) -> CardFilter:
    """The cards that `noun` names, in a place that the sentence gives apart from it."""
    exception = re.search(",? (?:except|other than) ", noun.words)
    cut = exception.start() if exception else len(noun.words)
    if cards := read_filter(joined(noun.cut(0, cut), place, noun.cut(cut + 1).strip()), scope):
        return cards
    cards = need(read_filter(noun, scope))
    return both(cards, need(read_filter(joined("a card", place), scope))) if place else cards


def present(nouns: Text, place: Text | str, scope: Scope) -> Condition:
    """Every item of a list such as '"X" and a Dragon monster' is there."""
    if pair := _BOTH_KINDS.fullmatch(nouns.words):
        kinds = (joined(nouns.group(pair, which), nouns.group(pair, "rest")) for which in ("first", "second"))
        return AllOf(tuple(_counted(kind, place, scope) for kind in kinds))
    nouns = without(nouns, _LEAD)
    items = nouns.split(_NEXT_ITEM) if re.search(r" and (?!/)", nouns.words) else [nouns]
    if len(items) > 1:
        if head := _LAST_HEAD.search(items[-1].words):
            items = [joined(item, head[1]) if _HEADLESS.fullmatch(item.words) else item for item in items]
        shared = None if place else _LAST_PLACE.search(items[-1].words)
        where = items[-1].cut(shared.start() + 1) if shared else place
        places = ("" if not place and re.search(" (?:in|on) ", item.words) else where for item in items)
        each = [present(item, there, scope) for item, there in zip(items, places, strict=True)]
        return AllOf(
            tuple(_besides_the_first(each[0], it, item) for it, item in zip(each, items, strict=True))
        )
    choices = nouns.split(_NEXT_CHOICE)
    each_placed = place or all(re.search(" (?:in|on) ", choice.words) for choice in choices)
    if each_placed and len(choices) > 1 and not nouns.words.startswith("no "):
        return AnyOf(tuple(_counted(choice, place, scope) for choice in choices))
    return _counted(nouns, place, scope)


def _held_by(condition: Condition, party: Party) -> Condition:
    if isinstance(condition, Exists) and condition.cards.party is Party.ANY:
        return replace(condition, cards=replace(condition.cards, party=party))
    return condition


def _besides_the_first(first: Condition, later: Condition, said: Text) -> Condition:
    """In "1 Tuner and no other monsters", the others are other than that one."""
    if isinstance(first, Exists) and isinstance(later, Exists) and said.words.startswith("no other "):
        return replace(later, cards=excepting(replace(later.cards, other=False), first.cards))
    return later


def _for_player(phrase: Phrase, yours: Text | str, theirs: Text | str, nouns: tuple[Text, Text]) -> Condition:
    player = phrase.words("player")
    if player == "you":
        return present(nouns[0], yours, phrase.scope)
    if player in ("your opponent", "they"):
        return present(nouns[1], theirs, phrase.scope)
    sides = (
        _held_by(present(nouns[0], yours, phrase.scope), Party.YOU),
        _held_by(present(nouns[1], theirs, phrase.scope), Party.OPPONENT),
    )
    if player == "neither player":
        return Not(AnyOf(sides))
    return AllOf(sides) if player.startswith(("both", "each")) else AnyOf(sides)


def negated(condition: Condition) -> Condition:
    if isinstance(condition, Exists) and (condition.least, condition.most) == (1, None):
        return replace(condition, least=0, most=0)
    return condition.condition if isinstance(condition, Not) else Not(condition)


def _only(among: CardFilter, fits: CardFilter, phrase: Phrase) -> Condition:
    only = Only(among, replace(fits, zones=among.zones))
    least = phrase.number("least", 1)
    return AllOf((only, Exists(among, least))) if least > 1 else only


_MINIMUM = r"(?: \(min\. (?P<least>\d+)\))?"


@PRESENCE.rule(
    r"the (?:1 and )?only (?P<among>.+?) (?:is|are) (?P<fits>.+?)" + _MINIMUM,
    r"(?P<fits>this|.+?) (?:is|are) the only (?P<among>.+?)" + _MINIMUM,
    r"(?:all|every) (?:of )?(?:the )?(?P<among>.+?)(?: \(min\. \d+\))? (?:are|is) (?P<fits>.+?)" + _MINIMUM,
)
def _all_are(phrase: Phrase) -> Condition:
    among, noun = phrase.cards("among"), phrase["fits"]
    if noun.words == "this":
        return Only(among, THIS_CARD)
    if noun.words.startswith(("the same ", "of the same ")):
        return AllOf((Exists(among), Unseen()))
    readings = (noun, joined(noun, "monsters"), joined("cards", noun))
    fits = need(next(filter(None, (read_filter(words, phrase.scope) for words in readings)), None))
    if count := re.match(r"(?:exactly )?(\d+) (?!or)", noun.words):
        return AllOf((Only(among, fits), Exists(among, int(count[1]), int(count[1]))))
    return _only(among, fits, phrase)


@PRESENCE.rule(
    r"(?P<player>you|your opponent) (?:controls? only|only controls?) (?P<fits>.+?)" + _MINIMUM,
    r"you have only (?P<fits>.+?) (?P<place>in your \w+)" + _MINIMUM,
)
def _have_only(phrase: Phrase) -> Condition:
    fits, place = (
        phrase.cards("fits"),
        phrase["place"]
        or ("your opponent controls" if phrase.words("player") == "your opponent" else "you control"),
    )
    among = need(
        read_filter(joined("monsters" if "monster" in phrase.words("fits") else "cards", place), phrase.scope)
    )
    if count := re.match(r"(\d+) ", phrase.words("fits")):
        return AllOf((Only(among, fits), Exists(among, int(count[1]), int(count[1]))))
    return _only(among, fits, phrase)


@PRESENCE.rule(r"only (?P<player>you|your opponent) controls? (?P<nouns>.+)")
def _one_side_only(phrase: Phrase) -> Condition:
    yours, theirs = (
        present(phrase["nouns"], side, phrase.scope) for side in ("you control", "your opponent controls")
    )
    return AllOf((yours, negated(theirs)) if phrase.words("player") == "you" else (theirs, negated(yours)))


_HAS = (
    rf"(?P<player>{PLAYER}) (?P<not>do not |does not |don't |must not |not )?(?:still |also |already "
    r"|currently |must )?"
)


@PRESENCE.rule(
    _HAS + r"controls? (?P<nouns>.+)", _HAS + r"ha(?:ve|s) (?P<nouns>.+) under (?:your|their|his/her) control"
)
def _controls(phrase: Phrase) -> Condition:
    nouns = phrase["nouns"]
    holds = _for_player(phrase, "you control", "your opponent controls", (nouns, nouns))
    return negated(holds) if phrase["not"] else holds


def _with_owner(nouns: Text, owner: str) -> Text:
    their = re.search(r"\b(?:their|his/her)\b", nouns.words)
    return (
        joined(nouns.cut(0, their.start()).strip(), owner, nouns.cut(their.end()).strip()) if their else nouns
    )


@PRESENCE.rule(_HAS + r"ha(?:ve|s) (?P<nouns>.+ (?:in|on|among) .+|.*banished.*)")
def _has(phrase: Phrase) -> Condition:
    nouns = phrase["nouns"]
    if nor := re.search(r",? nor (?:in |on )?(?:your )?", nouns.words):
        nouns = joined(nouns.cut(0, nor.start()), "or", nouns.cut(nor.end()))
    holds = _for_player(phrase, "", "", (_with_owner(nouns, "your"), _with_owner(nouns, "your opponent's")))
    holds = _held_by(holds, Party.YOU if phrase.words("player") == "you" else Party.OPPONENT)
    return negated(holds) if phrase["not"] else holds


@PRESENCE.rule(r"there (?:is|are|exists?) (?:now )?(?P<not>not )?(?P<nouns>.+)")
def _there_is(phrase: Phrase) -> Condition:
    holds = present(phrase["nouns"], "", phrase.scope)
    return negated(holds) if phrase["not"] else holds


@PRESENCE.rule(
    r"(?P<nouns>.+?) (?:is|are|remains?|stays|exists?|must be) (?P<not>not |no longer )?(?:still |present )?"
    rf"(?P<place>{PLACE})"
)
def _is_there(phrase: Phrase) -> Condition:
    place = without(phrase["place"], re.compile(r"already |also |currently "))
    nouns, scope = phrase["nouns"], phrase.scope
    face_up = place.words.startswith("face-up ")
    where = place.cut(len("face-up ")) if face_up else place
    if where.words in ("banished", "removed from play"):
        where = Text.of("that is banished")
    holds = _face_up(present(nouns, where, scope)) if face_up else present(nouns, where, scope)
    return negated(holds) if phrase["not"] else holds


def _face_up(condition: Condition) -> Condition:
    if isinstance(condition, AllOf | AnyOf):
        return replace(condition, conditions=tuple(map(_face_up, condition.conditions)))
    if isinstance(condition, Exists):
        return replace(condition, cards=replace(condition.cards, face_up=True))
    return condition


@PRESENCE.rule(r"(?P<one>.+) (?:is|are) (?P<first>(?:in|on) .+?) or (?P<second>banished|(?:in|on) .+)")
def _is_in_either(phrase: Phrase) -> Condition:
    places = (
        phrase["first"],
        "that is banished" if phrase.words("second") == "banished" else phrase["second"],
    )
    return Exists(either(tuple(placed(phrase["one"], place, phrase.scope) for place in places)))


@PRESENCE.rule(r"your opponent controls (?P<nouns>.+?),? (?:and|but) you do not")
def _only_they_do(phrase: Phrase) -> Condition:
    yours = present(_with_owner(phrase["nouns"], "your"), "you control", phrase.scope)
    return AllOf((present(phrase["nouns"], "your opponent controls", phrase.scope), negated(yours)))


@PRESENCE.rule(r"(?P<none>you control no (?:monsters|cards)),? or only (?P<fits>.+)")
def _none_or_only(phrase: Phrase) -> Condition:
    only = PRESENCE.read(joined("you control only", phrase["fits"]), phrase.scope)
    return AnyOf((need(PRESENCE.read(phrase["none"], phrase.scope)), need(only)))


@PRESENCE.rule(
    r"(?P<player>you|your opponent) controls? (?:a card in each|monsters in all) of (?:your|their) "
    r"(?P<zones>.+ zones)"
)
def _all_zones_taken(phrase: Phrase) -> Condition:
    owner = "in your" if phrase.words("player") == "you" else "in your opponent's"
    return Exists(
        placed(Text.of("cards"), joined(owner, phrase["zones"]), phrase.scope), least=_ZONES_IN_A_ROW
    )


@PRESENCE.rule(
    r"(?P<pile>(?:your|your opponent's) (?:hand|gy|graveyard)) (?:is empty|(?:has|contains) (?P<nouns>.+)"
    r"|is (?P<size>\d+ or (?:more|less))(?: cards)?)"
)
def _pile_holds(phrase: Phrase) -> Condition:
    return present(
        phrase["nouns"] or joined(phrase["size"] or "no", "cards"), joined("in", phrase["pile"]), phrase.scope
    )
