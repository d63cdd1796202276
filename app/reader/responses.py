"""Activations, as the effects that answer them and the bans on them describe them."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from app.cards.model import CardKind
from app.effects.response import Deed, Response
from app.effects.selection import CardFilter, Selection
from app.effects.terms import EVERYWHERE, ON_FIELD, Party, SummonMethod, Zone
from app.effects.verb import Verb
from app.reader.opening.grammar import Fields, phrase, read_run
from app.reader.opening.places import PLACES, holder_in, zones_in
from app.reader.phrases.nouns import read_filter, read_selection
from app.reader.phrases.phrasebook import reworded
from app.reader.scope import Scope
from app.reader.text import Text

_DEED_VERBS = {
    "destroy": Verb.DESTROY,
    "banish": Verb.BANISH,
    "send": Verb.SEND,
    "discard": Verb.DISCARD,
    "add": Verb.ADD_TO_HAND,
    "draw": Verb.DRAW,
    "equip": Verb.EQUIP,
    "set": Verb.SET,
    "summon": Verb.SPECIAL_SUMMON,
}
_DEED = re.compile(
    r"(?:(?P<method>special|fusion|ritual|synchro|xyz|link) )?(?P<verb>destroy|banish|send"
    r"|discard|add|draw|equip|set|summon)"
    r"(?:e?s|ing)? (?P<cards>.+?)(?: to (?:the|your|their) (?:gy|graveyard|hand))?"
)
_TO_PLACES = re.compile(rf"(?:add|return|shuffle)s? (?P<cards>.+?) (?:in)?to (?P<to>{PLACES})")
_SUMMON_FROM = re.compile(rf"special summons? from (?P<places>{PLACES})")
_PLAIN_DEEDS = (
    (
        re.compile(
            r"inflict(?:s|ing)? (?:effect )?damage(?: to (?:you|your opponent|a player|your life points))?"
        ),
        Verb.DAMAGE,
    ),
    (re.compile(r"negat(?:es?|ing) (?:the|an) activation(?: of .{1,80})?"), Verb.NEGATE_ACTIVATION),
    (re.compile(r"negat(?:es?|ing) the (?:[\w ]{1,24} )?summon(?: of .{1,40})?"), Verb.NEGATE_SUMMON),
    (re.compile(r"negat(?:es?|ing) (?:an|the|a monster's) attack"), Verb.NEGATE_ATTACK),
    (re.compile(r"(?:takes?|gains?) control of (?:a|1) monster(?:\(s\))?"), Verb.TAKE_CONTROL),
    (re.compile(r"make you discard(?: a card\(s\))?"), Verb.DISCARD),
    (re.compile(r"(?:increases?|gains?|make (?:a player|them|you) gain) (?:lp|life points)"), Verb.GAIN_LP),
)
_OR = re.compile(r",? (?:and/or|or|and) |, ")


def read_deeds(text: Text, scope: Scope) -> tuple[Deed, ...] | None:
    """What an effect includes: "Special Summons a monster(s)", "add a card from the Deck to the hand"."""
    for pattern, verb in _PLAIN_DEEDS:
        if pattern.fullmatch(text.words):
            return (Deed(verb=verb),)
    if moved := _TO_PLACES.fullmatch(text.words):
        cards = read_filter(text.group(moved, "cards"), scope)
        verbs = {
            Verb.ADD_TO_HAND if zone is Zone.HAND else Verb.RETURN_TO_DECK for zone in zones_in(moved["to"])
        }
        return tuple(Deed(verb=verb, cards=cards) for verb in sorted(verbs)) if cards else None
    if origin := _SUMMON_FROM.fullmatch(text.words):
        return (Deed(verb=Verb.SPECIAL_SUMMON, cards=CardFilter(zones=zones_in(origin["places"]))),)
    match = _DEED.fullmatch(text.words)
    cards = read_filter(text.group(match, "cards"), scope) if match else None
    if match is None or cards is None:
        return None
    methods = {SummonMethod(match["method"])} - {SummonMethod.SPECIAL} if match["method"] else set()
    return (Deed(verb=_DEED_VERBS[match["verb"]], cards=cards, methods=frozenset(methods)),)


def _read_some(text: Text, scope: Scope) -> Selection | None:
    """ "A card" in "that targets a card" does not rule out a second one; only "exactly" does."""
    if text.words.startswith("this 1 card"):
        text = reworded(text, 0, len("this 1"), "this")
    selection = read_selection(text, scope)
    if selection is None:
        cards = read_filter(text, scope)
        selection = Selection(cards=cards, span=text.span) if cards else None
    exact = text.words.startswith(("exactly", "only", "1 ")) and " or more" not in text.words[:12]
    return replace(selection, most=None) if selection and not exact else selection


def _read_only(text: Text, scope: Scope) -> Selection | None:
    selection = _read_some(text, scope)
    return replace(selection, most=selection.least) if selection else None


_THAT = r"(?:that|which) "
_QUALIFIERS = (
    phrase(rf"(?:{_THAT}targets?|targeting) <targets> \(?and no other cards?\)?", reader=_read_only),
    phrase(rf"(?:{_THAT}targets?|targeting) <targets>", reader=_read_some),
    phrase(rf"{_THAT}targets only <targets>", reader=_read_only),
    phrase(
        rf"(?:with an effect )?{_THAT}(?:would target and destroy|targets and destroys) <targets>",
        {"destroys_them": True},
        reader=_read_some,
    ),
    phrase(r"to destroy <would_destroy>", reader=_read_some),
    phrase(
        r"that activates when [^,]{1,60}|with (?:the same name|an attribute) [^,]{1,60}", {"unseen": True}
    ),
    phrase(r"\(except battle damage\)"),
    phrase(rf"{_THAT}(?:would destroy|destroys) <would_destroy>", reader=_read_some),
    phrase(
        rf"(?:{_THAT}(?:includes?|has|have) |with )(?:an|the) effect (?:that |to |of )"
        r"(?:could |would |can )?<includes>",
        reader=read_deeds,
    ),
    phrase(rf"{_THAT}(?:would |could |can |includes? )?<includes>", reader=read_deeds),
    phrase(rf"{_THAT}includes? (?:any|1|either) of (?:these|the following) effects", {"listed": True}),
    phrase(rf"(?:in|on|from) (?P<places>{PLACES})", lambda match: {"zones": zones_in(match["places"])}),
    phrase(
        rf"except (?:in|on|from) (?P<places>{PLACES})",
        lambda match: {"zones": EVERYWHERE - zones_in(match["places"])},
    ),
    phrase(r"except <spared>"),
    phrase(r"by your opponent", {"party": Party.OPPONENT}),
    phrase(
        r"in response to (?:the activation of )?your (?:card or effect|card|effect)(?: activation)?",
        {"answers_yours": True},
    ),
    phrase(r"in response to [^,]{1,120}", {"unseen": True}),
    phrase(
        r"in (?:this card's|the same) column(?: as [^,]{1,60})?|by (?:declaring|detaching) [^,]{1,60}",
        {"unseen": True},
    ),
    phrase(rf"{_THAT}tosses a coin(?: 2 or more times)?|{_THAT}targets 1 player", {"unseen": True}),
    phrase(r"that could have targeted this card", {"unseen": True}),
    phrase(r"when it resolves|at resolution"),
)
_KIND = r"(?:spell|trap|monster)"
_PLAIN = re.compile(
    r"(?:(?P<whose>an opponent's|your opponent's|your|their) |an? |any |other |another )?"
    r"(?:(?P<of>(?:the |an )?effects? of (?:an? )?))?"
    rf"(?P<kinds>(?:effect )?{_KIND}(?:s| cards?)?(?:/{_KIND}s?){{0,2}})?"
    r"(?: ?(?P<card>cards?))?(?P<effect>(?:(?:'s|s'|')? ?|/| or )effects?)?"
)
_EFFECT_OF = re.compile(r"(?:the |an |any )?(?:activated )?effects? of (?P<cards>.+)")
_ITS_EFFECT = re.compile(r"(?P<cards>.+?)(?P<either> or(?: its)?)?(?:'s|')? effects?")
_QUALIFIER_START = re.compile(r",? (?=(?:that|which|targeting|to|with|in|on|from|by|except)\b)|$")
_ACTIVATES = re.compile(
    r"(?P<who>you|your opponent|an opponent|they|a player|either player|any player) (?:activates?|uses?) "
)
_IS_ACTIVATED = re.compile(r",? (?:(?:is|are) activated\b|activates(?=$| (?:on|in) ))")
_OWN_EFFECT = re.compile(
    r"(?P<cards>.+?)(?P<already> that is already face-up on (?P<whose>the|your opponent's)"
    r" field)? activates (?:its|their|an) effects?"
)
_PARTIES = {
    "you": Party.YOU,
    "your": Party.YOU,
    "a player": Party.ANY,
    "either player": Party.ANY,
    "any player": Party.ANY,
}
_BACK_ROW_KINDS = frozenset({CardKind.SPELL, CardKind.TRAP})
_MOST_CUTS = 6


def read_responses(text: Text, scope: Scope) -> list[Response] | None:
    """A noun phrase of activations, or a list of them: "a Spell Card, or a LIGHT monster's effect"."""
    return _read_qualified(text, None, scope)


def read_activation(text: Text, scope: Scope) -> tuple[Response, ...] | None:
    """A clause, without its "when": "your opponent activates a monster effect"."""
    responses = None
    if active := _ACTIVATES.match(text.words):
        party = _PARTIES.get(active["who"], Party.OPPONENT)
        found = _read_qualified(text.cut(active.end()), None, scope)
        responses = found and [replace(response, party=party) for response in found]
    elif passive := _IS_ACTIVATED.search(text.words):
        responses = _read_qualified(text.cut(0, passive.start()), text.cut(passive.end()), scope)
    elif (own := _OWN_EFFECT.match(text.words)) and (cards := read_filter(text.group(own, "cards"), scope)):
        fields = next(_complete_runs(text.cut(own.end()), scope), None)
        if own["already"] and fields is not None:
            fields = {**fields, "effect_only": True, "zones": ON_FIELD, "party": holder_in(own["whose"])}
        responses = None if fields is None else [_qualified(_of_cards(cards, card_only=False), fields)]
    return tuple(replace(response, span=text.span) for response in responses) if responses else None


def _complete_runs(text: Text, scope: Scope) -> Iterator[Fields]:
    """In "would destroy a card on the field" the place is the victim's, as an exception would be."""
    runs = (fields for fields, left in read_run(_QUALIFIERS, text, scope) if not left.words.strip(" ,"))
    return iter(sorted(runs, key=lambda fields: ("zones" in fields) + ("spared" in fields)))


def _read_qualified(text: Text, tail: Text | None, scope: Scope) -> list[Response] | None:
    later = next(_complete_runs(tail, scope), None) if tail else {}
    if later is None:
        return None
    cuts = [cut.start() for cut in islice(_QUALIFIER_START.finditer(text.words), _MOST_CUTS)]
    for cut in cuts:
        fields = next(_complete_runs(text.cut(cut), scope), None)
        found = _read_list(text.cut(0, cut).strip(), scope) if fields is not None else None
        if found and fields is not None:
            return [replace(_qualified(each, {**fields, **later}), span=text.span) for each in found]
    return None


def _qualified(response: Response, found: Fields) -> Response:
    fields = {
        name: value for name, value in found.items() if name not in ("zones", "listed", "destroys_them")
    }
    if "destroys_them" in found:
        fields["would_destroy"] = found["targets"]
    if "zones" in found:
        fields["card"] = replace(response.card or CardFilter(), zones=found["zones"])
    if spared := fields.pop("spared", None):
        card = fields.get("card") or response.card or CardFilter(zones=EVERYWHERE)
        fields["card"] = replace(card, none_of=(*card.none_of, spared))
    return replace(response, **fields)


def _read_list(text: Text, scope: Scope, depth: int = 3) -> list[Response] | None:
    if plain := _read_plain(text):
        return [plain]
    for joint in islice(_OR.finditer(text.words), _MOST_CUTS) if depth else ():
        head, tail = text.cut(0, joint.start()), text.cut(joint.end())
        first = _read_plain(head)
        if first is None and (
            head.words.endswith(("card", "effect", "effects", "cards")) and tail.words != "effect"
        ):
            first = _read_named(head, scope)
        if first and (others := _read_list(tail, scope, depth - 1)):
            return _united(
                first, others, bare=not head.words.endswith(("card", "cards", "effect", "effects"))
            )
    named = _read_named(text, scope)
    return [named] if named else None


def _united(first: Response, others: list[Response], bare: bool) -> list[Response]:
    """Kinds that differ in nothing else make one response. In "Spell or Trap effect", "Spell" is bare."""
    second = others[0]
    if first.card or second.card:
        return [first, *others]
    if not second.kinds:  # "a Spell or Trap Card or effect"
        return [replace(first, card_only=False), *others[1:]]
    both_back_row = bool(first.kinds & _BACK_ROW_KINDS and second.kinds & _BACK_ROW_KINDS)
    if not first.kinds or (both_back_row and not bare and first.card_only != second.card_only):
        return [first, *others]
    card_only = second.card_only if both_back_row else first.card_only or second.card_only
    return [replace(first, kinds=first.kinds | second.kinds, card_only=card_only), *others[1:]]


def _read_plain(text: Text) -> Response | None:
    match = _PLAIN.fullmatch(text.words)
    if match is None or not (match["kinds"] or match["card"] or match["effect"]):
        return None
    kinds = frozenset(kind for kind in CardKind if kind in (match["kinds"] or ""))
    of_effects = bool(match["effect"] or match["of"])
    if not kinds and not of_effects:
        kinds = _BACK_ROW_KINDS
    party = _PARTIES.get(match["whose"], Party.OPPONENT) if match["whose"] else Party.ANY
    return Response(party=party, kinds=kinds, card_only=not of_effects and bool(kinds & _BACK_ROW_KINDS))


def _read_named(text: Text, scope: Scope) -> Response | None:
    match = _EFFECT_OF.fullmatch(text.words) or _ITS_EFFECT.fullmatch(text.words)
    cards = read_filter(text.group(match, "cards") if match else text, scope)
    return _of_cards(cards, card_only=match is None) if cards else None


def _of_cards(cards: CardFilter, card_only: bool) -> Response:
    card_only = card_only and CardKind.MONSTER not in cards.kinds
    return Response(party=cards.party, kinds=cards.kinds, card=cards, card_only=card_only)
