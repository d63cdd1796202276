"""What can be told of a clause that was not understood: its verbs, and where their cards are."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace as rescoped

from app.effects.action import Action, Join
from app.effects.condition import Unseen
from app.effects.selection import CardFilter, Ref, Selection
from app.effects.terms import ON_FIELD, SummonMethod, Zone
from app.effects.verb import Verb
from app.reader.grammar.tokens import tokenise
from app.reader.nouns.antecedents import ANYTHING, naming
from app.reader.nouns.filters import SOME_EARLIER_CARDS
from app.reader.resolution.step import inflected
from app.reader.scope import Scope
from app.reader.text import Text

Words = Sequence[str]

# A verb in any form: missing one would turn "may include" into a confident "does not".
# Each has the words of which one must follow it, if it needs any.
_SIGNS: tuple[tuple[str, str, Verb], ...] = (
    ("destroy", "", Verb.DESTROY),
    ("banish", "", Verb.BANISH),
    ("remove", "play game", Verb.BANISH),
    ("send return", "gy gys", Verb.SEND),
    ("add return put place", "hand hands", Verb.ADD_TO_HAND),
    ("shuffle return place put add", "deck decks", Verb.RETURN_TO_DECK),
    ("use", "material materials", Verb.SEND),
    ("draw", "", Verb.DRAW),
    ("tribute", "", Verb.TRIBUTE),
    ("discard", "", Verb.DISCARD),
    ("inflict take", "damage", Verb.DAMAGE),
    ("gain", "lp life", Verb.GAIN_LP),
    ("equip", "to with", Verb.EQUIP),
    ("negate", "activation", Verb.NEGATE_ACTIVATION),
    ("negate", "attack", Verb.NEGATE_ATTACK),
    ("summon", "", Verb.SPECIAL_SUMMON),
)
_MOVES = (Verb.SEND, Verb.ADD_TO_HAND, Verb.RETURN_TO_DECK)
_PARTICIPLES = {"send": "sent", "draw": "drawn", "take": "taken", "put": "", "equip": "", "use": ""}
_METHODS = {method.value: method for method in SummonMethod if method.broadly is SummonMethod.SPECIAL}
_NOT_BEFORE_A_DEED = frozenset({
    "a", "an", "the", "your", "its", "this", "not", "would", "of", "was", "were", "as", "normal",
})  # fmt: skip
_NOT_AFTER_A_DEED = frozenset({"phase", "piercing", "spell", "card", "summon", "summoned"})
_OPENS_NO_DEED = frozenset({"cannot", "neither", "if", "when", "time", "unless", "while", "before"})
_BEFORE_A_PLAIN_DEED = frozenset({
    ",", "and", "or", "either", "can", "then", "also", "immediately", "must", "you", "to", "opponent",
    "player", "they",
})  # fmt: skip
_ENDS_A_SOURCE = frozenset({"to", "into", "with", "that", "whose", "by", "using", "except", "equal", "for"})
_ZONES = {
    "hand": {Zone.HAND}, "deck": {Zone.DECK}, "excavate": {Zone.DECK}, "extra": {Zone.EXTRA},
    "gy": {Zone.GRAVEYARD}, "banished": {Zone.BANISHED}, "banishment": {Zone.BANISHED},
    "field": set(ON_FIELD), "control": set(ON_FIELD),
}  # fmt: skip


def _participle(verb: str) -> str:
    return _PARTICIPLES.get(verb, f"{verb.removesuffix('e')}ed")


def unread_verbs(text: Text, scope: Scope) -> tuple[Action, ...]:
    """Each action is conditional, so that nothing is concluded from its details."""
    words = [token.word for token in tokenise(text)]
    hits = [(at, verb) for at in range(len(words)) for verb in _verbs_at(words, at)]
    is_later = "phase" in words or "leaves" in words or words[:2] == ["each", "time"]
    opens_on_a_time = words[:1] in (["during"], ["at"]) and "phase" in words[:8]
    actions = []
    for at, verb in hits:
        end = next((other for other, _ in hits if other > at), len(words))
        start = at - 1 if verb is Verb.SPECIAL_SUMMON else at
        is_plain = (not start or words[start - 1] in _BEFORE_A_PLAIN_DEED) and not words[at].endswith("ing")
        method = _METHODS[words[start]] if verb is Verb.SPECIAL_SUMMON else None
        actions.append(
            Action(
                verb,
                Selection(_object(words, at, end, scope)),
                method=None if method is SummonMethod.SPECIAL else method,
                join=Join.ALSO,
                optional=not is_plain,
                conditions=(Unseen(span=text.span),),
                glimpsed=True,
                delayed=opens_on_a_time or (verb is Verb.DESTROY and is_later),
                span=text.span,
            )
        )
    return tuple(actions)


@cache
def _forms(verbs: str) -> dict[str, bool]:
    """Each form of these verbs, and whether it is active."""
    active = {form: True for verb in verbs.split() for form in inflected(verb)}
    return dict.fromkeys(map(_participle, verbs.split()), False) | active


def _verbs_at(words: Words, at: int) -> list[Verb]:
    found = []
    for verbs, needed, meaning in _SIGNS:
        if (is_active := _forms(verbs).get(words[at])) is None:
            continue
        start = at - 1 if meaning is Verb.SPECIAL_SUMMON else at
        if start < at and (start < 0 or words[start] not in _METHODS):
            continue
        rest = _destinations(words[at:]) if meaning in _MOVES and verbs != "use" else words[at:]
        is_completed = not needed or not set(rest).isdisjoint(needed.split())
        if (
            is_completed
            and _may_be_done(words[:start], is_active)
            and _NOT_AFTER_A_DEED.isdisjoint(words[at + 1 : at + 2])
        ):
            found.append(meaning)
    return found


def _destinations(words: Words) -> list[str]:
    goals = (at for at, word in enumerate(words) if word in ("to", "into", "on"))
    return [word for at in goals for word in words[at + 1 : at + 8]]


def _may_be_done(before: Words, is_active: bool) -> bool:
    if not is_active and {"is", "are", "be"}.isdisjoint(before[-2:]):
        return False
    opened = max((at for at, word in enumerate(before) if word in (",", "then")), default=-1)
    clause = before[opened + 1 :]
    is_barred = not _OPENS_NO_DEED.isdisjoint(clause) or "can only" in " ".join(clause)
    leading = [word for word in before[-2:] if word not in ("be", "being")]
    return not is_barred and _NOT_BEFORE_A_DEED.isdisjoint(leading[-1:])


def _object(words: Words, at: int, end: int, scope: Scope) -> CardFilter:
    """Where a verb's cards are. Failing that, a ref with the zones that the clause names."""
    rest = words[at + 1 : end]
    if rest[:2] == ["this", "card"] and words[at] == "tribute":
        return CardFilter(ref=Ref.THIS)
    if stated := zones_named(_source(rest)):
        if rest[:2] == ["this", "card"] and not {"and", "along"}.isdisjoint(rest):
            return CardFilter(ref=Ref.THIS, any_of=(CardFilter(zones=stated),))
        return CardFilter(zones=stated, unseen=True)
    if rest[:2] == ["this", "card"] and "and" not in rest[:3]:
        return CardFilter(ref=Ref.THIS)
    if scope.targets and not {"target", "targets", "targeted"}.isdisjoint(rest[:3]):
        return CardFilter(ref=Ref.TARGET)
    sources = [
        word
        for index, word in enumerate(words)
        if {"to", "into"}.isdisjoint(words[max(index - 3, 0) : index])
    ]
    named = zones_named(sources)
    if named == {Zone.DECK} and not {"excavate", "reveal", "take", "choose", "look"}.isdisjoint(words[:at]):
        return CardFilter(zones=named, unseen=True)
    return CardFilter(ref=scope.it.ref or Ref.PREVIOUS, any_of=(CardFilter(zones=named),))


def _source(words: Words) -> Words:
    start = next((at for at, word in enumerate(words) if word in ("from", "in")), len(words))
    ends = (at for at in range(start, len(words)) if words[at] in _ENDS_A_SOURCE and words[at - 1] != "up")
    return words[start : next(ends, len(words))]


def zones_named(words: Words) -> frozenset[Zone]:
    pairs = zip(["", *words], words, strict=False)
    named = (word.removesuffix("s") for before, word in pairs if before != "extra")
    return frozenset(zone for word in named for zone in _ZONES.get(word, ()))


def after_unread(clause: Text, scope: Scope) -> Scope:
    """After words that were not understood, "it" may be a monster that they named."""
    words = [token.word for token in tokenise(clause)]
    names_one = "monster" in words and "this card" not in " ".join(words)
    scope = naming(scope, ANYTHING)
    return rescoped(scope, it=SOME_EARLIER_CARDS) if names_one and scope.it.ref is Ref.THIS else scope
