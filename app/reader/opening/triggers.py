"""Events that set off an effect: "this card is destroyed by battle, or sent to the GY by an effect"."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec.structs import replace

from app.cards.model import CardKind
from app.effects.happening import Cause, Happening
from app.effects.selection import THIS_CARD, CardFilter, Mark, Ref
from app.effects.terms import ON_FIELD, Party, SummonMethod, Zone
from app.effects.trigger import Trigger
from app.reader.nouns.filters import both
from app.reader.opening.event_qualifiers import QUALIFIERS
from app.reader.opening.event_verbs import ACTIVE_VERBS, IMPERSONAL_EVENTS, PASSIVE_VERBS, PLAYER_VERBS
from app.reader.opening.event_words import BATTLE, EFFECT
from app.reader.opening.grammar import Fields, Phrase, read_cards, read_run
from app.reader.opening.places import PLACES, zones_in
from app.reader.phrases.phrasebook import reworded
from app.reader.scope import Scope
from app.reader.text import Text

_PLAYERS = {
    "you": Party.YOU,
    "your opponent": Party.OPPONENT,
    "the opponent": Party.OPPONENT,
    "they": Party.OPPONENT,
    "a player": Party.ANY,
    "either player": Party.ANY,
    "any player": Party.ANY,
    "the turn player": Party.TURN_PLAYER,
    "you or your opponent": Party.ANY,
}
_PLAYER = re.compile("(" + "|".join(sorted(_PLAYERS, key=len, reverse=True)) + ") ")
_VERB_START = re.compile(
    r",? (?=(?:is|are|was|would|leaves?|declares?|targets|selects|destroys?|destroyed"
    r"|inflicts?|inflicted|does|did|deals|causes|sends"
    r"|successfully|attacks?|attacked|battles?|battled|changes|becomes|moves|returns?|has|paid)\b)"
)
_IS = re.compile(r"(?:is|are|gets) (?:either )?")
_OR = re.compile(r",? (?:and/)?or |, ")
_THIS = re.compile(
    r"this (?P<kind>(?:[\w-]+ ){0,4}?)(?:card|monster"
    r"|material)(?P<way> summoned this way)?(?P<owned> you control"
    r"| in (?:your|its owner's) (?:possession|control))?"
    rf"(?: (?:in|on) (?P<places>{PLACES}))?(?: you (?:own and )?control)?"
)
_THIS_OR = re.compile(r"this card,? or (?P<others>.+)")
_AFTER_COMMA = re.compile(r", you control$")
_FROM_THIS = re.compile(r"^(?!.* that was ).* (?:using|by tributing) this (?:card|monster)\b")
_ALONE = re.compile(r" \(and no other \w+\)$")
_WITH_HISTORY = re.compile(
    r"(?P<cards>.+?) (?:that was (?:\w+ summoned by tributing .+|originally .+)|in its owner's possession"
    r"|in this card's adjacent zone)"
)
_HOST = re.compile(
    r"(?:the|a) monster (?:you control )?(?:(?:that's |that is )?equipped with this card"
    r"|this card is equipped to)"
    r"(?: by (?:this card's|this|its) effect)?"
)
_AND = re.compile(r" and ")
_BETWEEN = re.compile(r"(?:(?P<declared>an attack is declared)|a battle occurs) (?:involving|between) ")
_THEIR_ATTACK = re.compile(
    r"(?:(?P<whose>.+?)'s (?P<direct>direct )?attack|an attack by (?P<by>.+?)) (?=destroys|inflicts)"
)
_BY_BATTLE = re.compile(r"(?:by|in|as a result of) battle")
_SENT_ON = re.compile(r"(?= and sends )|$")
_ROLES = {"attacking": Mark.ATTACKING, "attacked": Mark.BEING_ATTACKED}
MOVES = frozenset(
    {
        Happening.DESTROYED,
        Happening.SENT_TO_GY,
        Happening.BANISHED,
        Happening.TRIBUTED,
        Happening.DISCARDED,
        Happening.LEAVES,
        Happening.ADDED_TO_HAND,
        Happening.RETURNED_TO_DECK,
    }
)
_DAMAGE = frozenset({Happening.BATTLE_DAMAGE, Happening.WOULD_TAKE_BATTLE_DAMAGE, Happening.EFFECT_DAMAGE})
_SHARED = ("causes", "by", "by_card")
_MONSTER = CardFilter(kinds=frozenset({CardKind.MONSTER}))
_TURNED_OVER = CardFilter(marks=frozenset({Mark.FLIPPED_BY_ATTACK}))
_BEATEN = CardFilter(marks=frozenset({Mark.DESTROYED_BY_BATTLE}))
_THEIR_MONSTER = replace(_MONSTER, party=Party.OPPONENT)
_MOST_VERBS = 4
_CAUSE = re.compile(r"(?:by|from|to activate|because of|due to|as|for) ")
_CAUSE_AFTER_COMMA = re.compile(r".., (?:by|because of|to activate|as|for) ")
_BARE_CAUSE = re.compile(r"(?:your|an?|the|their) [^,]{0,60}effect")


def read_triggers(text: Text, scope: Scope) -> tuple[Trigger, ...] | None:
    """The events of one clause, without its "if" or "when". None unless every word is understood."""
    for found in _readings(text, scope):
        return tuple(trigger for fields in _share_causes(found) for trigger in _built(fields, text))
    return None


def _readings(text: Text, scope: Scope) -> Iterator[list[Fields]]:
    if text.words.startswith("battling ") and (rival := read_subject(text.cut(len("battling ")), scope)):
        yield [{"happening": Happening.BATTLES, "subject": THIS_CARD, "other": rival}]
    yield from _attack_between(text, scope)
    yield from _by_an_attack(text, scope)
    yield from _predicates(text, scope, IMPERSONAL_EVENTS)
    if player := _PLAYER.match(text.words):
        party = _PLAYERS[player[1]]
        for found in _predicates(text.cut(player.end()), scope, PLAYER_VERBS):
            yield [{"party": party, "actor": party, **fields} for fields in found]
    for verb in islice(_VERB_START.finditer(text.words), _MOST_VERBS):
        for found in _predicates(text.cut(verb.end()), scope, ACTIVE_VERBS):
            if subjects := _read_subjects(text.cut(0, verb.start()), scope):
                yield [{"subject": subject, **fields} for subject in subjects for fields in found]
            break


def _read_subjects(text: Text, scope: Scope) -> list[CardFilter]:
    """What happens to this card has other rules, and another place, than what happens to another."""
    if either := _THIS_OR.fullmatch(text.words):
        others = text.group(either, "others")
        if shared := _AFTER_COMMA.search(others.words):
            others = reworded(others, shared.start(), shared.start() + 1, "")
        if cards := read_subject(others, scope):
            return [THIS_CARD, cards]
    subject = read_subject(text, scope)
    return [subject] if subject else []


def read_subject(text: Text, scope: Scope) -> CardFilter | None:
    if text.words.startswith(("only ", "any player's ")):
        text = text.cut(5 if text.words.startswith("only ") else 13)
    if alone := _ALONE.search(text.words):
        text = text.cut(0, alone.start())
    if _HOST.fullmatch(text.words) or (text.words == "that monster" and scope.it.ref is Ref.EQUIPPED):
        return CardFilter(ref=Ref.EQUIPPED)
    cards = read_cards(text, scope)
    if cards is None and (known := _WITH_HISTORY.fullmatch(text.words)):
        cards = read_cards(text.group(known, "cards"), scope)
        return cards and replace(cards, unseen=True)
    if cards is None and (this := _THIS.fullmatch(text.words)):
        zones = zones_in(this["places"] or "") or ON_FIELD
        return replace(THIS_CARD, zones=zones, unseen=bool(this["kind"] or this["way"]))
    return cards


def _predicates(
    text: Text, scope: Scope, verbs: Sequence[Phrase], passive: bool = False, depth: int = _MOST_VERBS
) -> Iterator[list[Fields]]:
    """Verbs with their qualifiers, joined by "or", to the end of the text.

    In "attacks directly and inflicts battle damage" the battle only describes the event after it.
    """
    choices = [(verbs, text, False)]
    if verbs is ACTIVE_VERBS:
        if auxiliary := _IS.match(text.words):
            choices.insert(0, (PASSIVE_VERBS, text.cut(auxiliary.end()), True))
        elif passive:
            choices.insert(0, (PASSIVE_VERBS, text, True))
    for table, ahead, is_passive in choices:
        for verb in table:
            if not verb.words.match(ahead.words):
                continue
            for fields, rest in verb.read(ahead, scope):
                for more, left in read_run(QUALIFIERS, rest, scope):
                    first = {**fields, **more}
                    if not left.words.strip(" ,"):
                        yield [first]
                    elif depth and (joint := _OR.match(left.words)):
                        for others in _predicates(left.cut(joint.end()), scope, verbs, is_passive, depth - 1):
                            apart = joint[0] == ", or " and not _CAUSE_AFTER_COMMA.search(left.words)
                            yield [{**first, "apart": apart}, *others]
                        yield from _other_causes(fields, first, left.cut(joint.end()), scope)
                    elif (
                        depth
                        and first["happening"] is Happening.BATTLES
                        and (joint := _AND.match(left.words))
                    ):
                        for found in _predicates(left.cut(joint.end()), scope, verbs, is_passive, depth - 1):
                            yield [{**first, **each} for each in found]


def _other_causes(verb: Fields, first: Fields, text: Text, scope: Scope) -> Iterator[list[Fields]]:
    """One verb with two causes: "destroyed by battle with X, or by an opponent's card effect"."""
    if first.keys().isdisjoint(_SHARED):
        return
    if _BARE_CAUSE.match(text.words):
        text = reworded(text, 0, 0, "by ")
    for more, left in read_run(QUALIFIERS, text, scope) if _CAUSE.match(text.words) else ():
        if not left.words.strip(" ,") and not more.keys().isdisjoint(_SHARED):
            common = {name: more[name] for name in ("ends_in", "spared") if name in more}
            place = {"origins": first["origins"]} if "origins" in first else {}
            yield [{**common, **first}, {**verb, **place, **more}]


def _attack_between(text: Text, scope: Scope) -> Iterator[list[Fields]]:
    lead = _BETWEEN.match(text.words)
    for joint in _AND.finditer(text.words) if lead else ():
        assert lead
        subject = read_cards(text.cut(lead.end(), joint.start()), scope)
        rival = text.cut(joint.end())
        other = _THEIR_MONSTER if rival.words == "your opponent's" else read_cards(rival, scope)
        if subject and other:
            happening = Happening.ATTACK_DECLARED if lead["declared"] else Happening.BATTLES
            yield [
                {"happening": happening, "subject": subject, "other": other, "either": bool(lead["declared"])}
            ]


def _by_an_attack(text: Text, scope: Scope) -> Iterator[list[Fields]]:
    """ "This card's attack destroys a monster" is said of the attacker, and by battle."""
    lead = _THEIR_ATTACK.match(text.words)
    attacker = lead and read_subject(text.group(lead, "whose" if lead["whose"] else "by"), scope)
    if not (lead and attacker):
        return
    deed = text.cut(lead.end())
    if deed.words.startswith("destroys") and not _BY_BATTLE.search(deed.words):
        end = next(_SENT_ON.finditer(deed.words)).start()
        deed = reworded(deed, end, end, " by battle")
    attack = {"subject": attacker, "role": "attacking", "direct": True if lead["direct"] else None}
    for found in _predicates(deed, scope, ACTIVE_VERBS):
        yield [{**attack, **fields} for fields in found]


def _share_causes(found: list[Fields]) -> list[Fields]:
    """In "sent to the GY, or banished, by a card effect" the cause binds both. It takes both commas."""
    last = found[-1]
    shared = {name: last[name] for name in _SHARED if name in last}
    if last["happening"] not in MOVES or last["happening"] is Happening.DESTROYED:
        return found
    return [
        {**shared, **fields}
        if fields["happening"] in MOVES and fields.keys().isdisjoint(_SHARED) and not fields.get("apart")
        else fields
        for fields in found
    ]


def _built(found: Fields, text: Text) -> list[Trigger]:
    fields: dict[str, Any] = {**found, "span": text.span}
    actor, holder = fields.pop("actor", Party.ANY), fields.pop("holder", Party.ANY)
    role, either = fields.pop("role", None), fields.pop("either", False)
    happening = fields["happening"]
    fields.pop("apart", None)
    if (was_set := fields.pop("was_set", None)) is not None and (subject := fields.get("subject")):
        fields["subject"] = both(subject, _TURNED_OVER if was_set else CardFilter(none_of=(_TURNED_OVER,)))
    if spared := fields.pop("spared", None):
        subject = fields.get("subject") or CardFilter()
        fields["subject"] = replace(subject, none_of=(*subject.none_of, spared))
    if fields.pop("takes_this_along", False):
        return [_sent_with_host(fields)]
    involving, or_battle = fields.pop("involving", False), fields.pop("or_battle", False)
    if fields.pop("survives", False):
        rival = fields.get("other") or _MONSTER
        fields["other"] = replace(rival, none_of=(*rival.none_of, _BEATEN))
    if fields.pop("mutual", False):
        fields["other"] = fields.get("subject")
    if fields.pop("swap", False):
        fields["subject"], fields["other"] = fields.get("other"), fields.get("subject")
    if fields.pop("agent", False):
        fields |= {"by": actor, "party": Party.ANY, "by_card": fields.pop("other", None)}
    elif fields.pop("attacks", False):
        attacker = "other" if happening is Happening.TARGETED_FOR_ATTACK else "subject"
        fields |= {attacker: _placed(fields.get(attacker, _MONSTER), actor, None), "party": Party.ANY}
    elif happening in MOVES and actor is not Party.ANY:
        holder, fields["party"] = actor, Party.ANY
    if happening in (Happening.BATTLES, Happening.TARGETED_FOR_ATTACK) and "by_card" in fields:
        fields["other"] = fields.pop("by_card")
    elif happening is Happening.ATTACK_DECLARED and "by_card" in fields:
        fields["subject"] = _placed(fields.pop("by_card"), actor, None)
    if (subject := fields.get("subject")) is not None:
        fields["subject"] = _placed(subject, holder, role)
        if happening in MOVES and subject.zones and not fields.get("origins"):
            fields["origins"] = subject.zones
    if happening is Happening.POSITION_CHANGED and fields.get("subject"):
        # The engine sees the card as it stands after the change.
        fields["subject"] = replace(
            fields["subject"], positions=fields.get("now_in", frozenset()), face_up=None
        )
    fields.pop("now_in", None)
    if happening in _DAMAGE and fields.get("by_card") == THIS_CARD and fields.get("causes") == EFFECT:
        fields |= {"by_card": None, "causes": frozenset(), "unseen": True}  # "with this effect"
    if happening is Happening.DISCARDED:
        fields["origins"] = frozenset({Zone.HAND})
    any_damage = fields.pop("any_damage", False)
    trigger = Trigger(**fields)
    if happening in _DAMAGE and (any_damage or actor is trigger.party is not Party.ANY):
        if any_damage and or_battle:
            by_battle = replace(trigger, happening=Happening.BATTLE_DAMAGE, by=Party.ANY, causes=frozenset())
            return [by_battle, *_damage_taken(trigger, any_damage, involving, role)]
        return _damage_taken(trigger, any_damage, involving, role)
    if involving and trigger.subject and trigger.other:  # either the winner or the loser is the one named
        return [trigger, replace(trigger, subject=both(trigger.subject, trigger.other), other=None)]
    if happening is Happening.SUMMONED and _FROM_THIS.search(text.words):
        return [
            Trigger(
                Happening.USED_AS_MATERIAL, THIS_CARD, methods=trigger.methods, unseen=True, span=text.span
            )
        ]
    if happening is Happening.SUMMONED:
        return _by_method(trigger)
    if either:
        return [trigger, replace(trigger, subject=trigger.other, other=trigger.subject)]
    if or_battle:
        return [replace(trigger, causes=BATTLE, by=Party.ANY, by_card=None, unseen=False), trigger]
    return [trigger]


def _by_method(trigger: Trigger) -> list[Trigger]:
    """In "Normal Summoned or Special Summoned from the GY" the origin is the Special Summon's alone."""
    plain = trigger.methods & {SummonMethod.NORMAL, SummonMethod.FLIP}
    if not plain or plain == trigger.methods or not trigger.origins or Zone.HAND in trigger.origins:
        return [trigger]
    return [
        replace(trigger, methods=plain, origins=frozenset()),
        replace(trigger, methods=trigger.methods - plain),
    ]


def _sent_with_host(fields: Fields) -> Trigger:
    """ "When the equipped monster is destroyed and this card is sent to the GY" is about this card."""
    origins = frozenset({Zone.SPELL_TRAP})
    causes = frozenset({Cause.RULE})
    return Trigger(
        happening=Happening.SENT_TO_GY,
        subject=THIS_CARD,
        origins=origins,
        causes=causes,
        unseen=True,
        span=fields["span"],
    )


def _placed(subject: CardFilter, holder: Party, role: str | None) -> CardFilter:
    if holder is not Party.ANY and subject.party is Party.ANY and subject.ref is None:
        subject = replace(subject, party=holder)
    return replace(subject, marks=subject.marks | {_ROLES[role]}) if role else subject


def _damage_taken(trigger: Trigger, any_kind: bool, involving: bool, role: str | None) -> list[Trigger]:
    """Here the subject is the monster that inflicts it; one that it "involves" may be on either side."""
    named = trigger.other or trigger.by_card
    dealer = _placed(named or _MONSTER, Party.ANY, "attacking") if role == "attacked" else named
    happening = Happening.BATTLE_DAMAGE if any_kind else trigger.happening
    in_battle = replace(
        trigger, happening=happening, subject=dealer, other=None, by_card=None, causes=frozenset()
    )
    by_battle = [in_battle, replace(in_battle, subject=None, other=named)] if involving else [in_battle]
    if trigger.happening is not Happening.EFFECT_DAMAGE or trigger.direct or trigger.causes == BATTLE:
        return by_battle
    by_effect = replace(trigger, causes=frozenset())
    return [*by_battle, by_effect] if any_kind and trigger.causes != EFFECT else [by_effect]
