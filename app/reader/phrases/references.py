"""Phrases that point at a particular card: "it", "that target", "the attacking monster"."""

import re

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.selection import THIS_CARD, CardFilter, Mark, Ref, Selection
from app.effects.terms import ON_FIELD, Party, Zone
from app.reader.phrases.filters import MONSTERS, both
from app.reader.phrases.noun_words import read_core
from app.reader.scope import Scope
from app.reader.text import Text

_END = r"(?![\w'(/-])"
_THING = r"(?:monster|card|spell/trap|spell|trap|token|one)s?(?:\(s\))?(?: cards?)?"
_OPPONENTS = r"(?:your |the |that |an )?opponent's"
_BATTLERS = (
    (rf"{_OPPONENTS} attacking monster|the attacking opponent's monster", Ref.ATTACKER, Party.OPPONENT),
    (r"(?:your|that) attacking monster you control|your attacking monster", Ref.ATTACKER, Party.YOU),
    (r"(?:the|that) attacking monster|the attacker|the monster that attacked$", Ref.ATTACKER, Party.ANY),
    (
        r"(?:the|that) (?:attack target(?: monster)?|attacked monster|monster being attacked)",
        Ref.ATTACK_TARGET,
        Party.ANY,
    ),
    (r"your attacked monster", Ref.ATTACK_TARGET, Party.YOU),
    (
        r"(?:your|that) battling monster you control|your battling monster|the battling monster you control",
        Ref.YOUR_BATTLER,
        Party.ANY,
    ),
    (
        rf"{_OPPONENTS} battling monster|(?:the|that) battling "
        r"(?:opponent's monster|monster your opponent controls)"
        rf"|(?:the|that|any|an?|{_OPPONENTS}) monsters? "
        r"(?:(?:that )?(?:it|this card) (?:is battling|battles|battled)"
        r"|(?:that is )?battling (?:it|this card)|that (?:battled|battles?) (?:with )?(?:it|this card))",
        Ref.THEIR_BATTLER,
        Party.ANY,
    ),
    (r"the monster (?:this card|it) attacked", Ref.THEIR_BATTLER, Party.ANY),
    (r"the monster that declared (?:that|the) attack", Ref.ATTACKER, Party.ANY),
    (r"the (?:monster|card) that activated (?:its|that|the) effect", Ref.ACTIVATED, Party.ANY),
    (r"the monster (?:that|which) destroyed (?:it|this card)(?: by battle)?", Ref.THEIR_BATTLER, Party.ANY),
    (
        r"(?:the|that|your) equipped monster|(?:the|a) monster (?:that is )?equipped with (?:this card|it)"
        r"|the monster (?:that )?(?:this card|it) (?:is|was) equipped to"
        r"|the monster that was (?:previously )?equipped with this card",
        Ref.EQUIPPED,
        Party.ANY,
    ),
)
_FIXED = [
    (re.compile(f"(?:{words}){_END}"), CardFilter(ref=ref, party=party)) for words, ref, party in _BATTLERS
]
_THIS = re.compile(r"this |itself")
_PRONOUN = re.compile(rf"(?:it/them|it \(them\)|it|them|they)(?P<all> both| all)?{_END}")
_TARGET = re.compile(
    r"(?:(?P<whole>both(?: of)?|all(?: \d+| three)?(?: of)?) )?(?:(?:that|those|these|the|each) )?(?:\d )?"
    r"(?P<nth>first |second |third |1st |2nd )?"
    r"(?P<state>face-up |face-down |set |other |opponent's )?(?:targets?(?:\(s\))?(?: monsters?)?"
    rf"|targeted {_THING}){_END}"
)
_NTH_MONSTER = re.compile(rf"(?P<whole>)the (?P<nth>first |second |third )(?P<state>)(?:monster|card){_END}")
_BOTH_BATTLERS = re.compile(r"both those \w+ monsters|those 2 monsters that would battle")
_JUST_MOVED = re.compile(
    r"the (?:monster|card) (?:that was )?(?P<how>sent|banished|tributed|discarded|removed)"
    r"(?: to the (?:gy|graveyard)| from play)?(?P<cost> to activate this (?:card|effect)| for this effect)?"
)
_MADE_OF_THIS = re.compile(r"the (?:\w+ )?monster that used this card as material")
_WHOLE = re.compile(rf"(?:both|all \d+|all)(?: of them| (?:of )?(?:those|these) {_THING}| {_THING}$|$)")
_PARTICIPLE = re.compile(
    r"(?:the|that|those) (?P<how>destroyed|sent|banished|discarded|removed|tributed|revealed|summoned"
    r"|special summoned|returned"
    r"|added|drawn|excavated|chosen|selected|shuffled|detached|negated|remaining|other|activated"
    r"|shown|placed|attached|(?:fusion|ritual|synchro|xyz|link) summoned|targeting|activating) "
    rf"|the (?:rest|others?|remainder)(?: of the cards)?{_END}"
)
# By the stem of the verb with which a cost would have done it.
_PAID = {
    "removed": "remov",
    "sent": "send",
    "banished": "banish",
    "discarded": "discard",
    "tributed": "tribut",
    "revealed": "reveal",
    "returned": "return",
    "shuffled": "shuffl",
    "detached": "detach",
    "shown": "show",
}
_DEMONSTRATIVE = re.compile(r"(?:that|those|these)(?: same| \d)? (?!many|number|declared)")
_DEFINITE = re.compile(rf"(?:the|your|(?:your|the) opponent's) {_THING}$")

_PLURAL_HEAD = re.compile(r"(?:those|these) ")
_TWO_BATTLERS = re.compile(r"(?:with|and|battles|attacks) an opponent's|attack is declared involving")

SOME_EARLIER_CARDS = CardFilter(ref=Ref.PREVIOUS, unseen=True)

Reference = tuple[Selection, int]


def _printed(scope: Scope) -> str:
    return f"{scope.card.pendulum_texts.get('en', '')} {scope.card.texts.get('en', '')}"


def antecedent(scope: Scope) -> CardFilter:
    """What "that monster" stands for: never the card whose text it is."""
    if scope.that is not None:
        return scope.that
    if scope.it.ref is not Ref.THIS:
        return scope.it
    if scope.targets:
        return CardFilter(ref=Ref.TARGET)
    if scope.answers_link:
        return CardFilter(ref=Ref.ACTIVATED)
    if Tag.EQUIP in scope.card.tags:
        return CardFilter(ref=Ref.EQUIPPED)
    return CardFilter(ref=Ref.TARGET) if Tag.CONTINUOUS in scope.card.tags else SOME_EARLIER_CARDS


def read_reference(text: Text, scope: Scope) -> Reference | None:
    """The reference that opens the text, and where it ends."""
    words = text.words
    if match := _PRONOUN.match(words):
        cards = antecedent(scope) if match[0].startswith("the") and scope.it.ref is Ref.THIS else scope.it
        return Selection(cards=cards, whole=bool(match["all"])), match.end()
    if _THIS.match(words):
        return _this(text)
    if not words.startswith(
        ("th", "your ", "both", "all", "each", "a monster", "any monster", "an opponent", "opponent")
    ):
        return None
    for pattern, cards in _FIXED:
        if match := pattern.match(words):
            return Selection(cards=cards), match.end()
    if match := _BOTH_BATTLERS.match(words):
        return _whole("both", scope), match.end()
    if (match := _JUST_MOVED.fullmatch(words)) and (moved := _just_moved(match, scope)):
        return Selection(cards=moved), match.end()
    if match := _MADE_OF_THIS.match(words):
        return Selection(cards=SOME_EARLIER_CARDS), match.end()
    if len(scope.targets) > 1 and (match := _NTH_MONSTER.match(words)):
        return _target(match, scope), match.end()
    if match := _TARGET.match(words):
        return _target(match, scope), match.end()
    if (
        (match := _WHOLE.match(words))
        and match[0] not in ("all monsters", "all cards")
        and _is_whole(match[0])
    ):
        return _whole(match[0], scope), match.end()
    if match := _PARTICIPLE.match(words):
        return _participle(text, match, scope)
    if match := _DEMONSTRATIVE.match(words):
        core = read_core(text.cut(match.end()))
        if (
            core
            and _PLURAL_HEAD.match(words)
            and _has_several_targets(scope)
            and scope.it.ref is Ref.PREVIOUS
        ):
            return Selection(cards=CardFilter(ref=Ref.TARGET)), match.end() + core.end
        return (
            (
                _described(core.cards, words[match.end() + core.end :], scope),
                match.end() + core.end,
            )
            if core
            else None
        )
    if match := _DEFINITE.match(words):
        return _definite(words, scope)
    return None


def _is_whole(words: str) -> bool:
    return not re.match(r"all [a-z]", words) or " th" in words


def _this(text: Text) -> Reference | None:
    if itself := re.match("itself|this one", text.words):
        return Selection(cards=THIS_CARD), itself.end()
    core = read_core(text.cut(len("this ")))
    if core is None:
        return None
    cards = replace(core.cards, ref=Ref.THIS, kinds=frozenset())
    if Tag.EQUIP in cards.tags or Mark.IS_EQUIP in cards.marks:
        cards = replace(cards, zones=frozenset({Zone.SPELL_TRAP}))
    return Selection(cards=cards), len("this ") + core.end


def _target(match: re.Match[str], scope: Scope) -> Selection:
    which = None
    if match["nth"] and len(scope.targets) > 1:
        which = min({"first ": 0, "1st ": 0, "third ": 2}.get(match["nth"], 1), len(scope.targets) - 1)
    elif match["state"] == "opponent's ":
        which = _which(CardFilter(party=Party.OPPONENT), scope)
    face_up = {"face-up ": True, "face-down ": False, "set ": False}.get(match["state"])
    cards = _one_target(which, face_up, scope)
    if match["state"] == "other " and _has_several_targets(scope):
        cards = some_of_them(scope)
    return Selection(cards=cards, strict="targeted" not in match[0], whole=bool(match["whole"]), which=which)


def _one_target(which: int | None, face_up: bool | None, scope: Scope) -> CardFilter:
    """A filter has no index, so it tells one of several targets by its side or its place."""
    sides = [target.cards.party for target in scope.targets]
    side = sides[which] if which is not None and sides.count(sides[which]) == 1 else Party.ANY
    places = [target.cards.zones for target in scope.targets]
    place = places[which] if which is not None and side is Party.ANY else None
    zones = place if place and places.count(place) == 1 else frozenset[Zone]()
    return CardFilter(ref=Ref.TARGET, face_up=face_up, party=side, zones=zones)


def _whole(words: str, scope: Scope) -> Selection:
    """ "Both monsters" are the two that battle, unless the text has named others."""
    cards = CardFilter(ref=Ref.TARGET) if scope.targets else antecedent(scope)
    battlers = cards.ref not in (Ref.TARGET, Ref.COST, Ref.PREVIOUS) or cards == SOME_EARLIER_CARDS
    if battlers and words.startswith("both") and re.search("battle|attack", _printed(scope)):
        return Selection(
            cards=both(MONSTERS, CardFilter(marks=frozenset({Mark.BATTLING}))), most=None, every=True
        )
    return Selection(cards=cards, whole=True)


def some_of_them(scope: Scope) -> CardFilter:
    """ "1 of them", "the other": a part of the cards in hand that the situation does not single out."""
    return CardFilter(ref=Ref.TARGET, unseen=True) if _has_several_targets(scope) else SOME_EARLIER_CARDS


def _has_several_targets(scope: Scope) -> bool:
    return len(scope.targets) > 1 or any(target.most != 1 for target in scope.targets)


def _participle(text: Text, match: re.Match[str], scope: Scope) -> Reference | None:
    how, end = match["how"], match.end()
    if how:
        core = read_core(text.cut(end))
        if core is None:
            return (Selection(cards=some_of_them(scope)), end - 1) if how == "other" else None
        end += core.end
    if how in ("excavated", "drawn"):
        cards = SOME_EARLIER_CARDS
    elif how == "other" and (which := _which(_placed_by(text.words[end:], MONSTERS), scope)) is not None:
        return Selection(cards=CardFilter(ref=Ref.TARGET), which=which), end
    elif how in (None, "remaining", "other"):
        cards = some_of_them(scope)
    elif how in ("activated", "negated", "targeting", "activating") and scope.answers_link:
        cards = CardFilter(ref=Ref.ACTIVATED)
    elif how == "selected" and scope.targets and not _has_several_targets(scope):
        cards = CardFilter(ref=Ref.TARGET)
    elif how == "banished" and any(Zone.BANISHED in each.cards.zones for each in scope.targets):
        return _banished_target(scope), end
    elif scope.it.ref is Ref.PREVIOUS:
        cards = scope.it
    elif how in _PAID and _is_what_was_paid(_PAID[how], scope):
        cards = CardFilter(ref=Ref.COST)
    else:
        cards = antecedent(scope)
    return Selection(cards=cards), end


def _just_moved(match: re.Match[str], scope: Scope) -> CardFilter | None:
    """ "The monster sent to the GY" is the cost, or else what the last step sent."""
    if match["cost"] or _has_cost(_PAID[match["how"]], scope):
        return CardFilter(ref=Ref.COST)
    return next((cards for cards in (scope.it, scope.that) if cards and cards.ref is Ref.PREVIOUS), None)


def _has_cost(stem: str, scope: Scope) -> bool:
    cost = rf"\b{stem}\w* (?:this card and )?(?:\d|up to|any)[^;:.]*;"
    return re.search(cost, _printed(scope), re.IGNORECASE) is not None


def _is_what_was_paid(stem: str, scope: Scope) -> bool:
    """Where an event or an earlier step may be meant, it is the cost only if a cost did that to a card."""
    has_rival = scope.it.ref is Ref.EVENT or (scope.that is not None and scope.that.ref is Ref.PREVIOUS)
    return not has_rival or _has_cost(stem, scope)


def _banished_target(scope: Scope) -> Selection:
    which = next(index for index, each in enumerate(scope.targets) if Zone.BANISHED in each.cards.zones)
    return Selection(cards=CardFilter(ref=Ref.TARGET), which=which if len(scope.targets) > 1 else None)


def _which(described: CardFilter, scope: Scope) -> int | None:
    """The one target among several that a description fits."""
    fitting = [
        index
        for index, target in enumerate(scope.targets)
        if described.party in (Party.ANY, target.cards.party)
        and (not described.kinds or not target.cards.kinds or described.kinds & target.cards.kinds)
        and (not described.zones or not described.zones.isdisjoint(target.cards.zones))
        and described.names <= target.cards.names
        and described.archetypes <= target.cards.archetypes
        and described.tags <= target.cards.tags | target.cards.all_tags
    ]
    return fitting[0] if len(fitting) == 1 and len(scope.targets) > 1 else None


def _placed_by(rest: str, described: CardFilter) -> CardFilter:
    """As much of the place that follows as tells one target from another."""
    if rest.startswith((" in your g", " from your g")):
        return replace(described, party=Party.YOU, zones=frozenset({Zone.GRAVEYARD}))
    if rest.startswith(" you control"):
        return replace(described, party=Party.YOU, zones=ON_FIELD)
    return (
        replace(described, party=Party.OPPONENT) if rest.startswith(" your opponent controls") else described
    )


def _described(described: CardFilter, rest: str, scope: Scope) -> Selection:
    """ "That opponent's monster", "that Set card"."""
    described = _placed_by(rest, described)
    cards = antecedent(scope)
    if scope.targets and _is_plainly_a_target(described, scope):
        cards = CardFilter(ref=Ref.TARGET)
    if scope.targets and (cards.ref is Ref.TARGET or described.party is not Party.ANY):
        theirs = any(target.cards.party is not Party.YOU for target in scope.targets)
        if described.party is not Party.OPPONENT or theirs:
            which = _which(described, scope)
            return Selection(cards=_one_target(which, described.face_up, scope), which=which)
    in_battle = cards.ref in (
        Ref.YOUR_BATTLER,
        Ref.THEIR_BATTLER,
        Ref.ATTACKER,
        Ref.ATTACK_TARGET,
        Ref.EQUIPPED,
    )
    in_battle |= cards.ref is Ref.EVENT and bool(_TWO_BATTLERS.search(_printed(scope)))
    if described.party is Party.OPPONENT and not scope.answers_link:
        if in_battle or (scope.it.ref is Ref.THIS and cards.ref is not Ref.EVENT) or cards.ref is Ref.TARGET:
            return Selection(cards=CardFilter(ref=Ref.THEIR_BATTLER))
    elif described.party is Party.YOU and in_battle:
        return Selection(cards=CardFilter(ref=Ref.YOUR_BATTLER))
    return Selection(cards=cards)


def _is_plainly_a_target(described: CardFilter, scope: Scope) -> bool:
    """ "That targeted monster", or "that Spell" where a Spell was targeted, whatever was named since."""
    is_back_row = bool(described.kinds) and described.kinds.isdisjoint(MONSTERS.kinds)
    return described.ref is Ref.TARGET or (
        is_back_row and any(each.cards.kinds == described.kinds for each in scope.targets)
    )


def _definite(words: str, scope: Scope) -> Reference | None:
    """A bare "the monster"; "your monster" counts only when a battle or a target says which."""
    if words == "the opponent's monster":
        return _described(replace(MONSTERS, party=Party.OPPONENT), "", scope), len(words)
    if words.startswith("the "):
        return Selection(cards=antecedent(scope)), len(words)
    known = scope.targets or scope.it.ref in (
        Ref.YOUR_BATTLER,
        Ref.THEIR_BATTLER,
        Ref.ATTACKER,
        Ref.ATTACK_TARGET,
    )
    known = known or (scope.it.ref is Ref.EVENT and _TWO_BATTLERS.search(_printed(scope)) is not None)
    if not known or not words.endswith("monster"):
        return None
    party = Party.OPPONENT if "opponent" in words else Party.YOU
    return _described(replace(MONSTERS, party=party), "", scope), len(words)
