"""Whom an effect's words name, for a Tag Duel.

This goes mostly by the words rather than the read effect, so that a clause that was not understood
still names its players.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from app.cards.model import Card
from app.effects.effect import Effect
from app.effects.lasting import Lasting
from app.effects.mention import Mention, Reach
from app.effects.selection import Mark
from app.effects.span import Span
from app.effects.terms import ON_FIELD, Party, Zone
from app.effects.verb import Verb
from app.reader.text import Text

_PLACES = {
    "hand": Zone.HAND,
    "extra deck": Zone.EXTRA,
    "fusion deck": Zone.EXTRA,
    "deck": Zone.DECK,
    "gy": Zone.GRAVEYARD,
    "graveyard": Zone.GRAVEYARD,
    "banish": Zone.BANISHED,
    "removed from play": Zone.BANISHED,
}
_PLACE = re.compile(rf"\b(?:{'|'.join(_PLACES)})")
_PLACE_WORD = rf"(?:{'|'.join(_PLACES)})(?:s|ed|ment)?\b"
_LIST_WORD = r"face-up|face-down|main|entire|whole|own|field|side of the field|monster zones?|and/or|and|or"
# A list such as "your opponent's field, hand, or GY" reaches each of its places.
_PLACE_LIST = rf"(?:(?:{_LIST_WORD}|{_PLACE_WORD})[,/ ]+){{0,8}}{_PLACE_WORD}"
_THEM = r"(?:your|an|the) opponent"

_CLAUSE_END = re.compile(r"(?<=[.:;])\s|\n|●|,? (?:then|also|and if (?:you|they) do|but)\b,?")
_SENTENCE_END = re.compile(r"\.\s|\n|●")
_NO_PARTY = re.compile(
    r"you can only (?:use|activate|special summon|control|gain) [^.]*(?:per turn|per duel|_\")|"
    r"this (?:card|effect) (?:is always|cannot be activated)|^\(this card is (?:also|always|not)"
)
# "During your opponent's turn" only tells the time, and either opponent can set off the rest.
_OCCASION = re.compile(
    rf"(?:{_THEM}'s|your|their|each player's|either player's) (?:next |\w+ |\w+ next )?"
    r"(?:turns?|(?:draw|standby|main|battle|end) (?:phase|step)s?|damage (?:step|calculation))\b|"
    rf"\b(?:when|if|each time|after|whenever|and|or|while) {_THEM} (?:has |would )?"
    r"(?:activate|declare|attack|normal|special|flip|summon|ritual|fusion|synchro|xyz|link|pendulum|set)"
    r"(?:(?! while | and your? | your?\b)[^,])*|"
    rf"{_THEM}'s (?:\S+ ){{0,4}}(?:declares? an? (?:direct )?attack|attacks\b|is activated|activates)"
)
_CAUSE = re.compile(
    rf"(?:by|because of) {_THEM}(?:'s (?:\S+ ){{0,2}}(?:card|effect|attack)s?\b)?(?! control)"
)

_NEITHER = re.compile(r"\b(?:neither|no) player\b|\b(?:players|each player) (?:cannot|can only)")
_BOUND = r"(?:cannot|can only|can't|may not|must skip|skips)\b"
_YOU_BOUND = re.compile(
    rf"\b(?:you|controller of this card|this card's controller) {_BOUND}(?! activate this card)|"
    r"\bskip your(?! opponent)|\brestrictions? appl(?:y|ies) to you\b"
)
_THEY_BOUND = re.compile(
    rf"\b(?:{_THEM}|they|he/she|he or she) {_BOUND}|\bskip (?:{_THEM}'s|their)|"
    rf"(?:{_THEM} controls|{_THEM}'s (?:\S+ ){{0,3}}monsters) cannot\b"
)
_BOTH = re.compile(r"\b(?:both players?|each player|you and your opponent)\b")
_ALL_PLAYERS = re.compile(
    r"\b(?:all players|(?:any|either) player|(?:either|any|both) (?:sides? of the )?fields?)\b|"
    r"\bon the field\b|\b(?:all|anywhere|any) (?:\S+ ){0,4}from the field\b|"
    r"^(?:you can )?(?:destroy|negate|banish|return|change) all (?!.*\b"
    r"(?:controls?|opponent|your|their|its?|this card)\b)"
)
_THIS_ON_THE_FIELD = re.compile(
    r"\b(?:this (?:face-up |set |face-down )?(?:card|monster)|that (?:card|monster)|including|it)"
    r"(?:'s name)? (?:\S+ ){0,4}on the field|"
    r"while (?:face-up )?on the field"
)
_THEIRS_ON_THE_FIELD = re.compile(r"opponent(?:'s (?:\S+ ){1,4}| controls? )on the field")
_EITHER_GY = re.compile(
    r"\b(?:either|any|each|both) (?:player's |players' )?(?:gy|graveyard)|\b(?:gy|graveyard)s\b"
)
_THEIR_PLACES = re.compile(rf"\b(?:{_THEM}'s|their|his/her|his or her) {_PLACE_LIST}")
_THEY_TOUCH_OWN = re.compile(
    rf"\b(?:{_THEM}|they) (?:can |must |also |randomly |then )*(?P<verb>draw|discard|excavate)s?\b"
)
_THEIR_SIDE = re.compile(r"\bopponent\b|\bthey control\b|\btheir (?:side of the )?field\b")
_YOUR_PLACES = re.compile(rf"\byour {_PLACE_LIST}")
_YOU_TOUCH_OWN = re.compile(
    r"(?:^|\byou (?:can )?|\b(?:and|to|or) |, )(?P<verb>draw|discard|excavate)\b"
    r"(?![^,]*\b(?:opponent's|their) )"
)
_YOUR_SIDE = re.compile(
    r"\byou (?:\w+ ){0,2}control\b|\byour (?!opponent|choice)|\btribut(?:e|ing) (?:\d|any|all|up to)|"
    r"\b(?:pay|gain|lose|you have) (?:\S+ ){0,3}(?:lp|life points)\b|"
    r"\byou (?:would )?take\b|\btake \S+ damage\b"
)
_YOUR_FIELD_IN_LIST = re.compile(
    rf"\byour (?:(?:{_LIST_WORD}|{_PLACE_WORD})[,/ ]+){{0,8}}(?:field|monster zone)"
)
_COUNTS = re.compile(r"\b(?:for each|number of|if you have|while you have|if there|x the)\b")
_OTHER_PLAYER_ACTS = re.compile(
    rf"\b(?:{_THEM}|they|controller|owner|player) (?:\w+ )?(?:pay|gain|lose|tribute)s?\b"
)

# The new wording of the opponent's effect, in which the two sides change places.
_REWORDED = re.compile(r'effect becomes "(_+)"')
_SWAPPED = {
    Reach.OPPONENT_HAND: Reach.YOU_SELF,
    Reach.OPPONENT_FIELD: Reach.YOU_TEAM,
    Reach.YOU_SELF: Reach.OPPONENT_HAND,
    Reach.YOU_TEAM: Reach.OPPONENT_FIELD,
}

_ON_ANY_CARD = frozenset({Lasting.NEGATED, Lasting.GAIN, Lasting.BECOME})
_PLACE_MARKS = frozenset({Mark.IN_EXTRA_ZONE, Mark.FROM_EXTRA_DECK, Mark.IN_THIS_COLUMN})

Found = Iterator[tuple[Reach, Zone | None]]


def _clauses(text: Text) -> Iterator[tuple[Text, str]]:
    """Each clause, with the rest of its sentence."""
    start = 0
    for end in (*_CLAUSE_END.finditer(text.words), None):
        stop = end.start() if end else len(text.words)
        if clause := text.cut(start, stop).strip(" ,.:;\n"):
            yield clause, _SENTENCE_END.split(text.words[max(start, stop - 1) :], maxsplit=1)[0]
        start = end.end() if end else stop


def _blanked(words: str, *patterns: re.Pattern[str]) -> str:
    for pattern in patterns:
        words = pattern.sub(" ", words)
    return words


def _zones(places: re.Pattern[str], verbs: re.Pattern[str], words: str) -> list[Zone]:
    named = [_PLACES[place] for listed in places.findall(words) for place in _PLACE.findall(listed)]
    return named + [Zone.HAND if verb == "discard" else Zone.DECK for verb in verbs.findall(words)]


def _bans(words: str) -> Found:
    """A ban binds a whole team whatever zone it names, so only your own side counts besides."""
    neither = _NEITHER.search(words)
    if neither or _YOU_BOUND.search(words):
        yield Reach.BINDS_YOU, None
    if neither or _THEY_BOUND.search(words):
        yield Reach.BINDS_OPPONENT, None
        if _YOUR_SIDE.search(_blanked(words, _OCCASION)):
            yield Reach.YOU_TEAM, None


def _theirs(words: str) -> Found:
    for zone in _zones(_THEIR_PLACES, _THEY_TOUCH_OWN, words):
        yield Reach.OPPONENT_HAND, zone
    if _THEIR_SIDE.search(words):
        yield Reach.OPPONENT_FIELD, None


def _yours(words: str, *, resolving: bool) -> Found:
    acts_alone = resolving and not _COUNTS.search(words)
    words = _blanked(words, _THEY_TOUCH_OWN, _OTHER_PLAYER_ACTS)
    for zone in _zones(_YOUR_PLACES, _YOU_TOUCH_OWN, words):
        is_hidden = zone in (Zone.HAND, Zone.DECK, Zone.EXTRA)
        yield Reach.YOU_SELF if is_hidden and acts_alone else Reach.YOU_TEAM, zone
    if _YOUR_SIDE.search(_blanked(words, _YOUR_PLACES)) or _YOUR_FIELD_IN_LIST.search(words):
        yield Reach.YOU_TEAM, None


def _in_clause(words: str, *, is_condition: bool, resolving: bool, about_opponent: bool) -> Found:
    if _NO_PARTY.search(words):
        return
    if bound := list(_bans(words)):
        yield from bound
        return
    words = _blanked(words, _OCCASION, _THIS_ON_THE_FIELD)
    if is_condition:
        words = _blanked(words, _CAUSE)
    if _BOTH.search(words):
        yield Reach.BOTH_PLAYERS, None
        return
    if _ALL_PLAYERS.search(_blanked(words, _THEIRS_ON_THE_FIELD)):
        yield Reach.EVERYONE, None
    if _EITHER_GY.search(words):
        yield from ((Reach.OPPONENT_HAND, Zone.GRAVEYARD), (Reach.YOU_TEAM, Zone.GRAVEYARD))
    if about_opponent:
        yield from _theirs(words)
    yield from _yours(words, resolving=resolving)


def read_mentions(text: Text, *, activated: bool = True, costs: tuple[Span, ...] = ()) -> tuple[Mention, ...]:
    """The first mention of each kind. `costs` marks those that old wordings set off by no semicolon."""
    about_opponent = "opponent" in text.words
    found: dict[tuple[Reach, Zone | None], Mention] = {}
    for clause, rest in _clauses(text):
        span = clause.span
        is_cost = ";" in rest or any(cost.start <= span.start and span.end <= cost.end + 1 for cost in costs)
        resolving = activated and not is_cost and ":" not in rest
        for reach, zone in _in_clause(
            clause.words, is_condition=":" in rest, resolving=resolving, about_opponent=about_opponent
        ):
            found.setdefault((reach, zone), Mention(reach=reach, span=span, zone=zone))
    if reworded := _REWORDED.search(text.words):
        inner = text.group(reworded, 1)
        for each in read_mentions(Text.of(inner.raw)):
            reach = _SWAPPED.get(each.reach, each.reach)
            found.setdefault((reach, None), Mention(reach=reach, span=inner.span))
    return tuple(found.values())


def _sideless(effect: Effect) -> Iterator[Mention]:
    """Cards on the field that are targeted, removed or changed with no word on whose they are."""
    removed = (each.cards for each in effect.actions if each.cards and each.verb is Verb.DESTROY)
    named = [(each.cards, each.span) for each in (*effect.targets, *removed)]
    named += [
        (each.cards, each.span) for each in effect.modifiers if each.cards and each.kind in _ON_ANY_CARD
    ]
    for cards, span in named:
        is_plain = cards.party is Party.ANY and not (cards.ref or cards.any_of or cards.marks - _PLACE_MARKS)
        if is_plain and cards.zones <= ON_FIELD and not cards.unseen:
            yield Mention(reach=Reach.EVERYONE, span=span or effect.span)


def with_mentions(effects: list[Effect], card: Card) -> list[Effect]:
    texts = {box: Text.on(card, box) for box in {effect.span.box for effect in effects}}

    def mentions(effect: Effect) -> tuple[Mention, ...]:
        text = texts[effect.span.box].cut(effect.span.start, effect.span.end)
        costs = tuple(cost.span for cost in effect.costs if cost.span)
        return (*read_mentions(text, activated=effect.activates, costs=costs), *_sideless(effect))

    return [replace(effect, mentions=mentions(effect)) for effect in effects]
