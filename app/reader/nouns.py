"""Noun phrases: a count, a description and qualifiers, or a list of such phrases."""

import re
from dataclasses import dataclass, field
from dataclasses import replace as rescoped
from functools import lru_cache

from msgspec.structs import replace

from app.effects.selection import Amount, CardFilter, Likeness, Measure, Ref, Selection, Trait
from app.effects.terms import ON_FIELD, Party, Zone
from app.reader.phrases import measuring, qualifiers, stock_qualifiers  # noqa: F401  (they fill the table)
from app.reader.phrases.counts import COUNT, read_pile, split_count
from app.reader.phrases.filters import MONSTERS, as_monster_cards, both, either, field_zones, members, placed
from app.reader.phrases.noun_words import read_core
from app.reader.phrases.phrasebook import cuts, joined, reworded
from app.reader.phrases.places import read_places
from app.reader.phrases.qualifying import qualified
from app.reader.phrases.references import antecedent, read_reference
from app.reader.scope import Scope
from app.reader.text import Text

LONGEST_PHRASE = 260
_OWNER = re.compile(
    r"(?:(?P<theirs>(?:your |the )?opponent's|their)|(?P<anyones>either player's)|your)(?: own)? "
)
_LIST = re.compile(r",? (?:and/or|and|or|plus|as well as) |, | \+ ")
_SAME_KIND = re.compile(r"same type of card(?: \(monster, spell,? or trap\))?")
_REFERS = re.compile(
    r"\b(?:(?:its?|they|them|their|theirs|that|those|these|both|same|different|less|lower|more|higher"
    r"|greater|each|mentions?|lists?|selected)\b|target"
    r"|the (?!field|gy|graveyard|deck|extra|hand|top)|all(?: \d|$)|(?:your|opponent's) monster$)"
    r"(?<!or lower)(?<!or higher)(?<!or less)(?<!or more)"
)
_NO_NOUN_HAS = re.compile(
    r"\b(?:then|also|gains?|loses?|inflict|negate|destroy|banish|draw|becomes?|until)\b"
)
_EACH = re.compile(
    r"(?<=\b1) (?P<of>each)(?= of | \")| \(1 (?:from|on) each (?:side of the )?field\)"
    r"|(?<!s) (?:on|from) each (?:player's )?(?:side of the )?field"
)
_ITEMS = re.compile(r" \((1 [^()]+ 1 [^()]+)\)|, (1 from [^,]+,? and 1 from [^,]+)")
_NEXT_ONE = re.compile(r",? (?:and/or|and|or) (?=1 )|, (?=1 )")
_FROM_EACH = re.compile(r"(?:, 1)? each(?= from )")
_MENTIONS_IT = re.compile(r"(?:mentions?|lists?) (?:it|either of them)\b")
_POOL = re.compile(r"those|them|these|that (?!declared)")
_ONE_OF_EACH_NAME = re.compile(r'1 "_+"(?:, "_+"){0,5},? and "_+"(?! (?:monster|card|spell|trap))')
_PLURAL = re.compile(r"(?:monster|card|spell|trap|token|tuner)(?:s|\(s\))|\"\(s\)|\"s\b")


def read_filter(text: Text, scope: Scope) -> CardFilter | None:
    """The cards that a phrase speaks of, however many."""
    group = read_group(text, scope)
    if group and (group.alike or group.unlike or group.total or group.including):
        return replace(group.cards, unseen=True)  # A filter cannot say how the cards relate to one another.
    return group.cards if group else None


def read_selection(text: Text, scope: Scope) -> Selection | None:
    """One selection. "1 X and 1 Y" is two, and needs `read_selections`."""
    selections = read_selections(text, scope)
    if not selections:
        return None
    if len(selections) == 1:
        return selections[0]
    return _merged(list(selections), text) if all(selection.every for selection in selections) else None


def read_group(text: Text, scope: Scope) -> Selection | None:
    """Like `read_selection`, but "X and Y" is pooled into one."""
    selections = read_selections(text, scope)
    if not selections:
        return None
    return selections[0] if len(selections) == 1 else _merged(list(selections), text)


def read_selections(text: Text, scope: Scope) -> tuple[Selection, ...] | None:
    """Every selection in a phrase: one for each part of an "and" list."""
    text = text.strip()
    if _NO_NOUN_HAS.search(text.words) or len(text.words) > LONGEST_PHRASE:
        return None
    if _MENTIONS_IT.search(text.words) and (listed := _listed(text, scope)):
        return listed
    if not _EACH.search(text.words) and (single := _single(text, scope)):
        if _ONE_OF_EACH_NAME.match(text.words):
            return tuple(replace(single, cards=cards, span=text.span) for cards in members(single.cards))
        return (replace(single, span=text.span),)
    if text.words.startswith(("both ", "either ")):
        text = text.cut(text.words.index(" ") + 1)
    return _one_of_each(text, scope) or _itemised(text, scope) or _listed(text, scope)


def read_description(text: Text, scope: Scope) -> CardFilter | None:
    """What follows "is": a noun phrase, or bare adjectives such as "LIGHT or DARK"."""
    if cards := read_filter(text, scope):
        return cards
    if text.words.endswith((" or", " and", "and/or", ",")):
        return None
    padded = Text(f"{text.raw} card", f"{text.words} card", text.start, text.box)
    core = read_core(padded)
    return core.cards if core and core.end == len(padded.words) else None


def read_holder(text: Text, scope: Scope) -> CardFilter | None:
    """What counters sit on: cards, or a whole field."""
    return read_places(f"on {text.words.removeprefix('anywhere on ')}", ON_FIELD, Party.ANY) or read_filter(
        text, scope
    )


def read_monsters_in(text: Text) -> CardFilter | None:
    place = read_places(text.words, field_zones(MONSTERS), Party.ANY)
    return place and both(MONSTERS, place)


def counted_by(selection: Selection, amount: Amount, exactly: bool) -> Selection:
    """A selection whose size is read off the game: "cards equal to the number of ..."."""
    if amount.measure is Measure.FIXED:
        return replace(selection, least=amount.value if exactly else 1, most=amount.value, every=False)
    return replace(selection, least=1, most=None, every=False, size=amount, up_to_size=not exactly)


@dataclass(slots=True, unsafe_hash=True)
class _Question:
    """A phrase, compared by its words and by as much of its scope as they could refer to."""

    key: tuple[object, ...]
    text: Text = field(compare=False)
    scope: Scope = field(compare=False)


def _single(text: Text, scope: Scope) -> Selection | None:
    """A phrase with one head. The same few phrases fill most cards, so answers are kept."""
    if not _REFERS.search(text.words) and 's"' not in text.raw:
        return _remembered(_Question((text.raw, scope.old_wording), text, scope))
    card = scope.card
    context = (
        scope.it,
        scope.that,
        scope.targets,
        scope.answers_link,
        scope.old_wording,
        card.name,
        card.tags,
        card.texts.get("en"),
    )
    return _remembered(_Question((text.raw, *context), text, scope))


@lru_cache(maxsize=4096)
def _remembered(question: _Question) -> Selection | None:
    return _read_single(question.text, question.scope)


def _read_single(text: Text, scope: Scope) -> Selection | None:
    if reference := read_reference(text, scope):
        selection, end = reference
        if whole := qualified(selection, text.cut(end), scope, ON_FIELD):
            return whole
    if pile := read_pile(text, scope):
        return pile
    selection, rest = split_count(text)
    if rest is not text and _POOL.match(rest.words):
        return _some_of(selection, rest, scope)
    if same_kind := _SAME_KIND.match(rest.words):
        like = Likeness(trait=Trait.KIND, to=antecedent(scope))
        return qualified(
            Selection(cards=CardFilter(likenesses=(like,))), rest.cut(same_kind.end()), scope, ON_FIELD
        )
    if owner := _OWNER.match(rest.words):
        party = Party.OPPONENT if owner["theirs"] else Party.ANY if owner["anyones"] else Party.YOU
        selection, rest = replace(selection, cards=CardFilter(party=party)), rest.cut(owner.end())
    core = read_core(rest)
    if core is None:
        return None
    if not COUNT.match(text.words) and _PLURAL.search(rest.words, 0, core.end):
        selection = replace(selection, most=None, every="(s)" not in rest.words[: core.end])
    selection = replace(selection, cards=both(_singular(core.cards, selection, scope), selection.cards))
    # Old text calls any monster a "Monster Card"; new text means those in the back row too.
    is_just_a_monster = scope.old_wording and core.cards.kinds == MONSTERS.kinds
    standing = ON_FIELD if core.as_card and not is_just_a_monster else field_zones(core.cards)
    whole = qualified(selection, rest.cut(core.end), scope, standing)
    return whole and replace(whole, cards=as_monster_cards(whole.cards))


def _singular(cards: CardFilter, counted: Selection, scope: Scope) -> CardFilter:
    """Old text puts the plural inside the quotes, where it looks like part of the name."""
    if counted.most == 1 or len(cards.names) != 1 or not (plural := min(cards.names)).endswith("s"):
        return cards
    name = plural[:-1]
    if name == scope.card.name or f'"{name}"' in scope.card.texts.get("en", ""):
        return replace(cards, names=frozenset({name}))
    is_doubtful = scope.old_wording and plural != scope.card.name and not counted.every
    return replace(cards, names=frozenset({name, plural})) if is_doubtful else cards


def _some_of(selection: Selection, text: Text, scope: Scope) -> Selection | None:
    """ "1 of those monsters"."""
    pool = _single(text, scope)
    if pool is None:
        return None
    partly = not selection.every and pool.cards.ref in (Ref.TARGET, Ref.PREVIOUS)
    return replace(
        selection, cards=replace(pool.cards, unseen=pool.cards.unseen or partly), strict=pool.strict
    )


def _one_of_each(text: Text, scope: Scope) -> tuple[Selection, ...] | None:
    """'1 each of "A" and "B"', "1 monster on each side of the field"."""
    each = _EACH.search(text.words)
    if each is None:
        return None
    if each["of"]:
        whole = _single(joined(text.cut(0, each.start()), text.cut(each.end()).strip()), scope)
        if whole and text.words.startswith("up to"):
            return (replace(whole, most=len(members(whole.cards)), span=text.span),)
        return (
            tuple(replace(whole, cards=cards, span=text.span) for cards in members(whole.cards))
            if whole
            else None
        )
    whole = _single(joined(text.cut(0, each.start()), text.cut(each.end()).strip()), scope)
    if whole is None:
        return None
    one = replace(whole, least=1, most=1, span=text.span)
    return tuple(
        replace(one, cards=placed(replace(one.cards, party=side), ON_FIELD))
        for side in (Party.YOU, Party.OPPONENT)
    )


def _itemised(text: Text, scope: Scope) -> tuple[Selection, ...] | None:
    """ "2 FIRE monsters (1 Tuner and 1 non-Tuner) in your GY"."""
    if spread := _FROM_EACH.search(text.words):
        return read_selections(reworded(text, *spread.span(), ","), scope)
    items = _ITEMS.search(text.words)
    whole = items and _single(reworded(text, *items.span(), ""), scope)
    if not items or not whole:
        return None
    parts = []
    for item in text.group(items, 1 if items[1] else 2).split(_NEXT_ONE):
        rest = item.cut(len("1 "))
        cards = read_description(rest, scope) or read_places(rest.words, field_zones(whole.cards), Party.ANY)
        if cards is None or not item.words.startswith("1 "):
            return None
        parts.append(Selection(cards=both(whole.cards, cards), span=text.span))
    return tuple(parts)


def _listed(text: Text, scope: Scope) -> tuple[Selection, ...] | None:
    for left, connector, right in cuts(text, _LIST):
        first = _single(left, scope) or _headless(left, right, scope)
        named = first and first.cards.names and _MENTIONS_IT.search(right.words)
        rest = first and read_selections(right, rescoped(scope, it=first.cards) if named else scope)
        if not first or not rest:
            continue
        first = replace(first, cards=_sharing(first.cards, rest[0].cards, right), span=left.span)
        if first.every and not COUNT.match(right.words) and rest[0].cards.ref is None:
            rest = (replace(rest[0], every=True, most=None), *rest[1:])
        if "or " not in connector and (connector != ", " or len(rest) > 1):
            return (first, *rest)
        return (_alternatives(first, rest[0], "and/or" in connector, text), *rest[1:])
    return None


def _headless(left: Text, right: Text, scope: Scope) -> Selection | None:
    """The first half of "1 LIGHT and 1 DARK monster"."""
    head = re.search(r" (?:monster|card|spell/trap|spell|trap)(?!caster)", right.words)
    if head is None or not (left.words[:1].isdigit() and right.words[:1].isdigit()):
        return None
    return _single(Text(left.raw + head[0], left.words + head[0], left.start, left.box), scope)


def _sharing(first: CardFilter, last: CardFilter, last_text: Text) -> CardFilter:
    """A place or an exception after the last item of a list holds for those with none of their own."""
    # "This card and 1 monster from your GY" are both there; with the hand this card may be on the field.
    shares = first.ref is None or (first.ref is Ref.THIS and last.zones == {Zone.GRAVEYARD})
    if first.zones or not shares or last.ref not in (None, Ref.THIS) or not last.zones:
        return first
    first = replace(first, other=first.other or (not first.ref and "except this card" in last_text.words))
    zones = last.zones
    if zones >= field_zones(last):
        zones = (zones - ON_FIELD) | field_zones(first)
    exceptions = tuple(no for no in last.none_of if no.zones or (no.names and "except" in last_text.words))
    party = last.party if first.party is Party.ANY else first.party
    return replace(first, zones=zones, party=party, none_of=first.none_of + exceptions)


def _alternatives(first: Selection, second: Selection, or_both: bool, text: Text) -> Selection:
    most = None
    if first.most is not None and second.most is not None:
        most = first.most + second.most if or_both else max(first.most, second.most)
    cards = either([first.cards, second.cards])
    counted = COUNT.match(text.cut(second.span.start - text.start).words) if second.span else None
    if not counted and second.cards.ref is None:
        return replace(first, cards=cards, span=text.span)
    return replace(first, cards=cards, least=min(first.least, second.least), most=most, span=text.span)


def _merged(selections: list[Selection], text: Text) -> Selection:
    mosts = [selection.most for selection in selections]
    every = all(selection.every for selection in selections)
    return Selection(
        cards=either([selection.cards for selection in selections]),
        least=1 if every else sum(selection.least for selection in selections),
        most=None if None in mosts else sum(most or 0 for most in mosts),
        every=every,
        span=text.span,
    )
