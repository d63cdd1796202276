"""The verbs of events: "this card is destroyed by battle, or sent to the GY by a card effect"."""

from msgspec.structs import replace

from app.effects.happening import Happening
from app.effects.response import Response
from app.effects.selection import Amount, CardFilter, Mark, Measure, Relation, Selection
from app.effects.span import Span
from app.effects.terms import Party, Period, Position, SummonMethod, Window, Zone
from app.effects.trigger import Timing, Trigger
from app.effects.verb import Verb
from app.reader.conditions.activations import Responses, of_cards, source_of
from app.reader.conditions.incidents import (
    ATTACKED,
    ATTACKING,
    BY_BATTLE,
    BY_EFFECT,
    MOVES,
    Incident,
    Incidents,
    Role,
    also,
    as_trigger,
    in_manner,
    resolved,
)
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.numbers import Figures
from app.reader.lexicon.places import Place
from app.reader.lexicon.traits import CounterName
from app.reader.lexicon.words import IS, LP, OR, WAS, A
from app.reader.nouns.filters import ANY_CARD, MONSTERS, both, bounded, marked, none_of
from app.reader.nouns.placing import in_places
from app.reader.shared_phrases import EVENT

_H = Happening
_MOVE = Incident(_H.SENT_TO_GY, is_move=True)
_SURVIVOR = none_of(marked(Mark.DESTROYED_BY_BATTLE))
_CHOSEN = "(targeted | selected | chosen | declared | designated)"
AS_TARGET = "(for an attack | as (an | the | its) attack target | as the target of (an | its | their) attack)"
_AGAINST = "(on | against | targeting | that targets)"
_TO_PLAYER = f"(to (<victim:player> | <victim:whose> {LP}))"

# One verb with its object. Then its manners, and then lists of them.
PARTICIPLE = Phrase[Incidents]("participle of an event", passes_rank=True)  # after "is"
CARD_VERB = Phrase[Incidents]("what a card does", passes_rank=True)
PLAYER_VERB = Phrase[Incidents]("what a player does", passes_rank=True)
CLAUSE = Phrase[Incidents]("told event", passes_rank=True)
INCIDENTS = Phrase[Incidents]("incidents")


def _verbs(phrase: Phrase[Incidents], meanings: dict[str, Incident]) -> None:
    """A pattern may mark its `past` form, and name an `object`, `other`, `place` or `victim`."""
    for pattern, incident in meanings.items():
        phrase.rule(pattern, incident=incident)(_verb)


def _verb(
    incident: Incident,
    past: bool = False,
    object: Selection | None = None,
    other: CardFilter | None = None,
    place: Place | None = None,
    victim: Party | None = None,
) -> Incidents:
    incident = replace(incident, past=past, other=also(other, incident.other), party=victim or incident.party)
    if place:
        incident = replace(incident, origin=in_places((place,)))
    if object:
        incident = replace(_counted(incident, object), subject=also(object.cards, incident.subject))
    return (incident,)


def _counted(incident: Incident, cards: Selection) -> Incident:
    return replace(incident, least=cards.least, most=cards.most or incident.most)


def _other(deed: Verb, role: Role = Role.SUBJECT) -> Incident:
    return Incident(_H.OTHER, deed=deed, role=role)


_OBJECT = "<object:cards affected?>"
_OTHER = "<other:cards!>"
_verbs(
    PARTICIPLE,
    {
        "destroyed": Incident(_H.DESTROYED),
        "sent | added | returned | shuffled": _MOVE,
        "sent there": Incident(_H.SENT_TO_GY),
        "banished | removed from play": Incident(_H.BANISHED),
        "tributed | offered as a tribute": Incident(_H.TRIBUTED),
        "discarded": Incident(_H.DISCARDED),
        "drawn": Incident(_H.DRAWN),
        "used": Incident(_H.USED_AS_MATERIAL),
        "set": Incident(_H.SET),
        "removed from <place>": Incident(_H.LEAVES),
        "flipped [face-up] | turned face-up | changed from face-down to face-up": Incident(_H.FLIPPED),
        "flipped face-down": Incident(
            _H.POSITION_CHANGED, other=CardFilter(positions=frozenset({Position.SET}))
        ),
        f"{_CHOSEN} ({AS_TARGET} | by an attack) [of {_OTHER}] | the target of an attack": Incident(
            _H.TARGETED_FOR_ATTACK
        ),
        f"({_CHOSEN} (for | by | as the target of) | the target of) <other:possessor> attack": Incident(
            _H.TARGETED_FOR_ATTACK
        ),
        "[being] attacked": Incident(_H.BATTLES, agent=ATTACKED),
        f"attacking [{_OTHER}]": Incident(_H.BATTLES, agent=ATTACKING),
        "attacking directly": Incident(_H.BATTLES, agent=ATTACKING, direct=True),
        f"battling [{_OTHER}] | involved in (a | the) battle": Incident(_H.BATTLES),
        f"equipped with {_OTHER}": Incident(_H.EQUIPPED, may_be_a_state=True),
        "equipped to <object:group>": Incident(_H.EQUIPPED, role=Role.OTHER, may_be_a_state=True),
        "excavated [from (the | your) deck] and sent": replace(
            _MOVE, origins=frozenset({Zone.DECK}), deed=Verb.EXCAVATE, unseen=True
        ),
        f"detached from {_OTHER} [and sent to the gy] | detached and sent to the gy": Incident(
            _H.SENT_TO_GY, origins=frozenset({Zone.NONE})
        ),
        "excavated": _other(Verb.EXCAVATE),
        "revealed": _other(Verb.REVEAL),
        f"attached to {_OTHER}": _other(Verb.ATTACH),
    },
)


@PARTICIPLE.rule("[successfully] <summoned>")
@PARTICIPLE.rule("<summoned> (/ | or) <or_set=set>", yields=-1)
@PARTICIPLE.rule(
    r"summoned \( excluding special summon \)", summoned=frozenset({SummonMethod.NORMAL, SummonMethod.FLIP})
)
@PARTICIPLE.rule("summoned by a <summoned:methods> summon", yields=-1)
def is_summoned(summoned: frozenset[SummonMethod], or_set: bool = False) -> Incidents:
    summon = Incident(_H.SUMMONED, methods=summoned)
    return (summon, Incident(_H.SET, subject=MONSTERS)) if or_set else (summon,)


@PARTICIPLE.rule("(changed | switched) [from <before:position>] to <position>")
def is_turned(position: Position, before: Position | None = None) -> Incidents | None:
    after, came = (CardFilter(positions=frozenset({each})) if each else None for each in (position, before))
    return None if position is before else (Incident(_H.POSITION_CHANGED, other=after, before=came),)


@PARTICIPLE.rule("placed [face-up] (in | on) <place> [as a continuous (spell | trap)]")
@PARTICIPLE.rule("placed <state>")
@CARD_VERB.rule("move~ to (<place> | another <place:zone>)")
def is_placed(place: Place | None = None, state: CardFilter | None = None) -> Incidents:
    if place and place.deck_place:
        return (replace(_MOVE, destination=in_places((place,))),)
    return (replace(_other(Verb.PLACE), subject=state, destination=place and in_places((place,))),)


_ATTACKS = "([successfully] (attack~ | <past=attacked>))"
_DECLARES = "(declare~ | <past=declared | made>)"
_verbs(
    CARD_VERB,
    {
        "(leave~ | (has | have) left | <past=left>) <place> | move~ out of <place>": Incident(_H.LEAVES),
        "return~ | <past=returned>": _MOVE,
        f"{_DECLARES} (an | its) attack [{_AGAINST} {_OTHER}]": Incident(_H.ATTACK_DECLARED),
        f"{_DECLARES} (a direct attack [{_AGAINST} you] | an attack {_AGAINST} you directly)": Incident(
            _H.ATTACK_DECLARED, direct=True
        ),
        f"(targets | selects) <object:group> {AS_TARGET}": Incident(_H.TARGETED_FOR_ATTACK, role=Role.OTHER),
        "becomes ((an | the) attack target | the target of an attack)": Incident(_H.TARGETED_FOR_ATTACK),
        f"{_ATTACKS} [{_OTHER}]": Incident(_H.BATTLES, agent=ATTACKING),
        f"{_ATTACKS} [you | your opponent ['s {LP}] | your {LP}] directly": Incident(
            _H.BATTLES, agent=ATTACKING, direct=True
        ),
        f"(battle~ | <past=battled>) [[with | against] {_OTHER}]": Incident(_H.BATTLES),
        f"(destroy~ | <past=destroyed>) {_OBJECT}": Incident(_H.DESTROYED, role=Role.CAUSE),
        f"sends {_OBJECT}": replace(_MOVE, role=Role.CAUSE),
        "becomes set": Incident(_H.SET),
        "changes control": Incident(_H.CONTROL_CHANGED),
        "changes [its] battle position": Incident(_H.POSITION_CHANGED),
        f"becomes equipped with {_OTHER}": Incident(_H.EQUIPPED),
        "(becomes equipped | equips) to <object:group>": Incident(_H.EQUIPPED, role=Role.OTHER),
        f"(pays | paid) {LP} to activate its effect": Incident(_H.LP_PAID),
    },
)
CARD_VERB.rule(
    f"{_ATTACKS} [,] or (is | was) attacked [by [,] {_OTHER}]",
    "is attacking or [is] being attacked",
    incident=Incident(_H.BATTLES),
    yields=-2,
)(_verb)
CARD_VERB.rule(
    f"(did | does) not destroy {_OTHER} by battle", incident=Incident(_H.BATTLES, other=_SURVIVOR), yields=-2
)(_verb)
CARD_VERB.means(
    "(did | does) not destroy (it | that monster) [by battle]",
    (Incident(_H.BATTLES, other=both(MONSTERS, _SURVIVOR)),),
    yields=-3,
)


@CARD_VERB.rule("would be <summoned>")
def would_be_summoned(summoned: frozenset[SummonMethod]) -> Incidents:
    return (Incident(_H.WOULD_BE_SUMMONED, methods=summoned),)


CARD_VERB.means(
    "would be destroyed by [a | that | this] battle",
    (Incident(_H.DESTROYED, causes=BY_BATTLE, timing=Timing(windows=frozenset({Window.DURING}))),),
)

HARM = Phrase[Incidents]("harm")
_BATTLE_HARM, _EFFECT_HARM = Incident(_H.BATTLE_DAMAGE), Incident(_H.EFFECT_DAMAGE)
HARM.words(
    {
        "battle damage": (_BATTLE_HARM,),
        "effect damage": (_EFFECT_HARM,),
        "[battle [damage] or effect] damage": (_BATTLE_HARM, _EFFECT_HARM),
        "direct [battle] damage": (replace(_BATTLE_HARM, direct=True),),
        "piercing [battle] damage": (
            replace(_BATTLE_HARM, agent=ATTACKING, other=CardFilter(positions=frozenset({Position.DEFENSE}))),
        ),
    }
)
MUCH_HARM = Phrase[Incidents]("so much harm")
MUCH_HARM.passes("[any] <harm>")


@MUCH_HARM.rule("<figures> [points of] <harm>")
def so_much(figures: Figures, harm: Incidents) -> Incidents:
    least = 0 if figures.relation is Relation.AT_MOST else min(figures.values)
    most = None if figures.relation is Relation.AT_LEAST else max(figures.values)
    return tuple(replace(each, least_damage=least, most_damage=most) for each in harm)


_INFLICTS = "([successfully] (inflict~ | does | deals | causes | <past=inflicted> | <would=would inflict>))"
_TAKES = f"(take~ | receive~ | <past=took | taken> | <would=would take | {IS} about to take>)"


@CARD_VERB.rule(f"{_INFLICTS} <harm:so much harm> [{_TO_PLAYER}]")
@CLAUSE.rule(f"<harm:so much harm> (is | <past=was>) inflicted [{_TO_PLAYER}]")
@PLAYER_VERB.rule(f"{_INFLICTS} <harm:so much harm> {_TO_PLAYER}", role=Role.CAUSE)
@PLAYER_VERB.rule(f"{_TAKES} <harm:so much harm> [to (your | their) {LP}]", role=Role.PARTY)
def harms(
    harm: Incidents,
    role: Role = Role.SUBJECT,
    victim: Party = Party.ANY,
    past: bool = False,
    would: bool = False,
) -> Incidents | None:
    if would:
        harm = tuple(
            replace(each, happening=_H.WOULD_TAKE_BATTLE_DAMAGE)
            for each in harm
            if each.happening is _H.BATTLE_DAMAGE
        )
    return tuple(replace(each, role=role, party=victim, past=past) for each in harm) or None


_verbs(
    PLAYER_VERB,
    {
        f"(gain~ | increase~ (your | their) | <past=gained>) {LP}": Incident(_H.LP_GAINED, role=Role.PARTY),
        f"(pay~ | <past=paid>) {LP}": Incident(_H.LP_PAID, role=Role.PARTY),
        f"(draw~ | <past=drew | drawn>) [{_OBJECT}]": Incident(_H.DRAWN, role=Role.PARTY),
        f"set~ {_OBJECT}": Incident(_H.SET, role=Role.PARTY),
        f"(discard~ | <past=discarded>) {_OBJECT}": Incident(_H.DISCARDED, role=Role.HOLDER),
        f"(tribute~ | <past=tributed>) {_OBJECT}": Incident(_H.TRIBUTED, role=Role.HOLDER),
        f"(add~ | send~ | <past=added | sent>) {_OBJECT}": replace(_MOVE, role=Role.HOLDER),
        f"(banish | banishes | <past=banished>) {_OBJECT}": Incident(_H.BANISHED, role=Role.CAUSE),
        f"(destroy~ | <past=destroyed>) {_OBJECT}": Incident(_H.DESTROYED, role=Role.CAUSE),
        f"(move~ {_OBJECT} out of | make~ {_OBJECT} leave) <place>": Incident(_H.LEAVES, role=Role.CAUSE),
        f"flip~ {_OBJECT} face-up": Incident(_H.FLIPPED, role=Role.CAUSE),
        f"equip~ {_OTHER} to <object:group>": Incident(_H.EQUIPPED, role=Role.CAUSE),
        f"(excavate~ | <past=excavated>) {_OBJECT}": _other(Verb.EXCAVATE, Role.PARTY),
        f"reveal~ {_OBJECT}": _other(Verb.REVEAL, Role.PARTY),
        "negate~ (an attack | <object:group> 's attack)": Incident(_H.ATTACK_NEGATED, role=Role.CAUSE),
        f"(target~ | declare~ | select~ | choose~) <object:group> {AS_TARGET}": Incident(
            _H.TARGETED_FOR_ATTACK, role=Role.OTHER
        ),
        (
            f"({_DECLARES} an attack [{_AGAINST} {_OTHER}] | {_ATTACKS} [{_OTHER}]) [with <object:group>]"
        ): Incident(_H.ATTACK_DECLARED, role=Role.HOLDER, subject=MONSTERS),
        f"{_DECLARES} a direct attack | {_ATTACKS} [you] directly": Incident(
            _H.ATTACK_DECLARED, role=Role.HOLDER, subject=MONSTERS, direct=True
        ),
    },
)


@PLAYER_VERB.rule(
    f"[<would=would> | successfully] [<method> ([summon~] ({OR} | /) <method>)*] (summon~ | <past=summoned>)"
    f" [(/ | or) <or_set=set~>] [{_OBJECT}]"
)
def summons(
    method: tuple[SummonMethod, ...],
    object: Selection | None = None,
    would: bool = False,
    past: bool = False,
    or_set: bool = False,
) -> Incidents:
    summon = Incident(
        _H.WOULD_BE_SUMMONED if would else _H.SUMMONED, methods=frozenset(method), role=Role.PARTY
    )
    sets = _verb(Incident(_H.SET, subject=MONSTERS, role=Role.PARTY), past, object) if or_set else ()
    return _verb(summon, past, object) + sets


for _each in (PARTICIPLE, CARD_VERB, PLAYER_VERB):
    _each.rule(f"<incidents:{_each.name}> <manner:manner of it>")(in_manner)
    _each.rule(f"<incidents:{_each.name}> , <manner:manner of it>", yields=1)(in_manner)


def _listed(verb: Phrase[Incidents], name: str) -> Phrase[Incidents]:
    """A list of verbs. A manner after a closing comma is of them all."""
    several = Phrase[Incidents](name, passes_rank=True)
    several.passes(f"<{verb.name}>")
    several.rule(f"<first:{name}> (<apart=, [or]> | or | and/or) <second:{verb.name}>", yields=3)(_either)
    several.rule(f"<incidents:{name}> , <manner:manner of it>")(in_manner)
    several.rule(f"<first:{name}> [,] (and | but) <second:{verb.name}>", yields=1)(_and_then)
    return several


def _either(first: Incidents, second: Incidents, apart: bool = False) -> Incidents:
    """In "sent to the GY or banished by a card effect" the cause binds both."""
    last = second[-1]
    if apart or len(second) > 1 or last.happening not in MOVES - {_H.DESTROYED}:
        return first + second
    shared = {"causes": last.causes, "by": last.by, "by_card": last.by_card}
    is_bare = [
        each.happening in MOVES and not (each.causes or each.by_card) and each.by is Party.ANY
        for each in first
    ]
    return (
        tuple(replace(each, **shared) if bare else each for each, bare in zip(first, is_bare, strict=True))
        + second
    )


def _and_then(first: Incidents, second: Incidents) -> Incidents | None:
    """In "attacks directly and inflicts battle damage" the battle only describes the event after it."""
    battle = first[0]
    if len(first) > 1 or battle.happening is not _H.BATTLES:
        return None
    foe = also(battle.other, battle.by_card)
    return tuple(
        replace(
            each,
            agent=also(each.agent, battle.agent),
            rival=also(each.rival, foe),
            direct=each.direct or battle.direct,
        )
        for each in second
    )


PARTICIPLES = _listed(PARTICIPLE, "participles of an event")
CARD_VERBS = _listed(CARD_VERB, "all that a card does")
PLAYER_VERBS = _listed(PLAYER_VERB, "all that a player does")
PREDICATE = Phrase[Incidents]("event predicate", passes_rank=True)
_AUXILIARY = (
    "[<past=has | have> [<denied=not> | already] | <past=did> <denied=not> | (does | do) <denied=not>]"
)


@PREDICATE.rule(
    (
        f"({IS} | gets | <past={WAS} | must have been>) [<denied=not>"
        " | either] <incidents:participles of an event>"
    ),
)
@PREDICATE.rule(f"{_AUXILIARY} <incidents:all that a card does>", yields=1)
def in_tense(incidents: Incidents, past: bool = False, denied: bool = False) -> Incidents:
    return tuple(replace(each, past=each.past or past, denied=denied) for each in incidents)


PREDICATES = _listed(PREDICATE, "event predicates")


@CLAUSE.rule("<cards:cards affected> [,] <incidents:event predicates>")
def of_card(cards: Selection, incidents: Incidents) -> Incidents | None:
    if cards.least > 1 and all(each.happening is _H.BATTLES and not each.other for each in incidents):
        return tuple(
            replace(each, agent=also(cards.cards, each.agent), other=cards.cards) for each in incidents
        )
    if cards.alike or cards.unlike or cards.total or cards.distinct_names:
        return None
    agent = cards.cards
    return tuple(
        replace(_counted(each, cards) if each.role is Role.SUBJECT else each, agent=also(agent, each.agent))
        for each in incidents
    )


@CLAUSE.rule("<cards> (battle~ | <past=battled> | are battling) each other [<period>]")
def each_other(cards: CardFilter, past: bool = False, period: Period | None = None) -> Incidents:
    return (Incident(_H.BATTLES, subject=cards, other=cards, past=past, period=period),)


@CLAUSE.rule(
    "(<cards:possessor> [<direct=direct>] attack | an attack by <cards>) <incidents:all that a card does>"
)
def by_its_attack(cards: CardFilter, incidents: Incidents, direct: bool = False) -> Incidents | None:
    """ "This card's attack destroys a monster" is said of the attacker, and by battle."""
    attack = (("causes", BY_BATTLE), ("agent", both(cards, ATTACKING)), ("direct", direct or None))
    return in_manner(incidents, (attack,))


@CLAUSE.rule(f"<player> {_AUXILIARY} <incidents:all that a player does>")
def of_player(player: Party, incidents: Incidents, past: bool = False, denied: bool = False) -> Incidents:
    return tuple(_done_by(player, each) for each in in_tense(incidents, past, denied))


def _done_by(player: Party, incident: Incident) -> Incident:
    theirs = CardFilter(party=player)
    match incident.role:
        case Role.CAUSE:
            return replace(incident, by=player)
        case Role.HOLDER if incident.subject and incident.subject.ref is None:
            return replace(incident, subject=both(incident.subject, theirs))
        case Role.HOLDER:
            return incident
        case Role.OTHER:
            return replace(incident, other=both(MONSTERS, theirs))
    return replace(incident, party=player)


@CLAUSE.rule("<effects:sources of a link> <incidents:all that a card does>", yields=3)
def of_effect(effects: Responses, incidents: Incidents) -> Incidents | None:
    """ "An opponent's card effect sends a card to the GY"."""
    source = source_of(effects)
    if source is None or any(each.role is not Role.CAUSE for each in incidents) or effects[0].card_only:
        return None
    return tuple(replace(each, causes=BY_EFFECT, by=source[0], by_card=source[1]) for each in incidents)


_CHANGES = "(changes | shifts | switches | (is | <past=was>) (changed | switched))"
_verbs(
    CLAUSE,
    {
        f"an attack is declared [{_AGAINST} {_OTHER}]": Incident(_H.ATTACK_DECLARED),
        "a direct attack is declared": Incident(_H.ATTACK_DECLARED, direct=True),
        "an attack is occurring | a battle occurs | damage calculation is performed": Incident(_H.BATTLES),
        "(an | <object:group> 's) attack is negated": Incident(_H.ATTACK_NEGATED),
        f"(the battle position of <object:group> | <object:group> 's battle position) {_CHANGES}": Incident(
            _H.POSITION_CHANGED
        ),
        rf"the battle position of <object:group> {_CHANGES} \( and (is now | remains) face-up \)": Incident(
            _H.POSITION_CHANGED, other=CardFilter(face_up=True)
        ),
        (
            f"([the] control of <object:group> | <object:group> 's control) {_CHANGES} [to <victim:player>]"
        ): Incident(_H.CONTROL_CHANGED),
    },
)
CLAUSE.rule("<incidents:told event> [,] <manner:manner of it>", yields=4)(in_manner)


@CLAUSE.rule(
    "(an attack is <declared=declared> | a monster <declared=declares an attack> | a battle occurs"
    " | damage calculation is performed) (involving | that involves | between)"
    " <first:group?> [[,] and (<second:cards> | <theirs=your opponent's>)]",
    "an attack involving <first:group> is occurring",
    "battle between <first:group> and <second:cards>",
)
def involving(
    first: Selection, second: CardFilter | None = None, declared: bool = False, theirs: bool = False
) -> Incidents | None:
    if first.least > 1 and (first.cards.any_of or second):
        return None
    second = replace(MONSTERS, party=Party.OPPONENT) if theirs else second
    one = Incident(
        _H.ATTACK_DECLARED if declared else _H.BATTLES,
        first.cards,
        first.cards if first.least > 1 else second,
    )
    return (one, replace(one, subject=one.other, other=one.subject)) if declared else (one,)


@CLAUSE.rule(
    f"({A} | the <ordinal>) <counter> {IS} (placed on | <removed=removed from>) <cards>",
    f"<cards> has ({A} | {A} <ordinal>) <counter> placed on it",
)
def counter_moves(
    counter: CounterName, cards: CardFilter, ordinal: int = 0, removed: bool = False
) -> Incidents:
    if ordinal:
        cards = both(cards, bounded(Measure.COUNTERS, Relation.EQUAL, Amount(ordinal), counter.name))
    deed = Verb.REMOVE_COUNTER if removed else Verb.ADD_COUNTER
    return (replace(_other(deed), subject=cards, counter=counter.name),)


@CLAUSE.rule(f"[{A} | <last=the last>] [xyz] material~ {IS} detached from <cards>", yields=-2)
def detached(cards: CardFilter, last: bool = False) -> Incidents:
    left = bounded(Measure.MATERIALS, Relation.EQUAL, Amount(0)) if last else ANY_CARD
    return (Incident(_H.DETACHED, both(cards, left)),)


@CLAUSE.rule(
    "the activation of <activations> (is | was) negated",
    "<activations> activation is negated",
    "<player> negate~ the activation of <activations>",
    happening=_H.LINK_NEGATED,
)
@CLAUSE.rule(
    "<activations> (resolves | has been activated and has resolved)",
    "resolving <activations?> [that was activated]",
    happening=_H.LINK_RESOLVED,
)
def of_link(activations: Responses, happening: Happening, player: Party = Party.ANY) -> Incidents:
    return tuple(Incident(happening, activation=each, by=player) for each in activations)


@CLAUSE.rule("<player> negate~ the <methods> summon of <cards> [, or the activation of <activations>]")
def negates_summon(
    player: Party, methods: frozenset[SummonMethod], cards: CardFilter, activations: Responses = ()
) -> Incidents:
    summon = Incident(
        _H.LINK_NEGATED, cards, methods=methods, by=player, deed=Verb.NEGATE_SUMMON, unseen=True
    )
    return (summon, *of_link(activations, _H.LINK_NEGATED, player))


@CLAUSE.rule("the effect activation of <cards> is negated")
def effect_negated(cards: CardFilter) -> Incidents:
    return of_link((of_cards(cards),), _H.LINK_NEGATED)


INCIDENTS.rule("<incidents:told event>")(resolved)


@EVENT.rule("<incidents>")
def event(incidents: Incidents, span: Span) -> tuple[Trigger, ...] | None:
    if any(each.past or each.denied or each.period for each in incidents):
        return None
    return tuple(replace(as_trigger(each), span=span) for each in incidents)


@EVENT.rule("<responses:activating>")
def link_event(responses: Responses) -> tuple[Trigger, ...]:
    """Where "when a Spell is activated" answers the link, "if" waits for the chain to resolve."""
    return tuple(_once_resolved(each) for each in responses)


def _once_resolved(response: Response) -> Trigger:
    says_more = bool(
        response.includes
        or response.targets
        or response.would_destroy
        or response.unseen
        or response.answers_yours
    )
    card = response.card or ANY_CARD
    return Trigger(
        _H.LINK_RESOLVED,
        subject=replace(card, kinds=response.kinds),
        party=response.party,
        activation=response,
        unseen=says_more,
        span=response.span,
    )
