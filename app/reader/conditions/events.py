"""Whole events: "this card is destroyed by battle, or sent to the GY by a card effect"."""

from msgspec.structs import replace

from app.cards.model import CardKind
from app.effects.condition import Unseen
from app.effects.happening import Happening
from app.effects.response import Response
from app.effects.selection import Amount, CardFilter, Measure, Relation, Selection
from app.effects.span import Span
from app.effects.terms import BACK_ROW, Party, Period, SummonMethod, Zone
from app.effects.trigger import Trigger
from app.effects.verb import Verb
from app.reader.conditions.activations import Responses, of_cards, source_of
from app.reader.conditions.comparisons import chain_length
from app.reader.conditions.event_verbs import (
    AGAINST,
    CARD_VERB,
    CLAUSE,
    INCIDENTS,
    OTHER_CARD,
    PARTICIPLE,
    PLAYER_VERB,
    counted,
    enter_verbs,
    other_event,
)
from app.reader.conditions.incidents import (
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
from app.reader.lexicon.traits import CounterName
from app.reader.lexicon.words import IS, WAS, A
from app.reader.nouns.filters import ANY_CARD, MONSTERS, both, bounded
from app.reader.shared_phrases import EVENT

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
    is_its_own = last.happening is Happening.DESTROYED and not (last.by_card and last.causes == BY_EFFECT)
    if apart or len(second) > 1 or last.happening not in MOVES or is_its_own:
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
    if len(first) > 1 or battle.happening is not Happening.BATTLES:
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


def in_tense(incidents: Incidents, past: bool = False, denied: bool = False) -> Incidents:
    return tuple(replace(each, past=each.past or past, denied=denied) for each in incidents)


PREDICATE.rule(
    (
        f"({IS} | gets | <past={WAS} | must have been>) [<denied=not>"
        " | either] <incidents:participles of an event>"
    ),
)(in_tense)
PREDICATE.rule(f"{_AUXILIARY} <incidents:all that a card does>", yields=1)(in_tense)


PREDICATES = _listed(PREDICATE, "event predicates")


@CLAUSE.rule("<cards:cards affected> [,] <incidents:event predicates>")
def of_card(cards: Selection, incidents: Incidents) -> Incidents | None:
    if cards.least > 1 and all(each.happening is Happening.BATTLES and not each.other for each in incidents):
        return tuple(
            replace(each, agent=also(cards.cards, each.agent), other=cards.cards) for each in incidents
        )
    if cards.alike or cards.unlike or cards.total or cards.distinct_names:
        return None
    agent = cards.cards
    return tuple(
        replace(counted(each, cards) if each.role is Role.SUBJECT else each, agent=also(agent, each.agent))
        for each in incidents
    )


@CLAUSE.rule("<cards> (battle~ | <past=battled> | are battling) each other [<period>]")
def each_other(cards: CardFilter, past: bool = False, period: Period | None = None) -> Incidents:
    return (Incident(Happening.BATTLES, subject=cards, other=cards, past=past, period=period),)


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
enter_verbs(
    CLAUSE,
    {
        f"an attack is declared [{AGAINST} {OTHER_CARD}]": Incident(Happening.ATTACK_DECLARED),
        "a direct attack is declared": Incident(Happening.ATTACK_DECLARED, direct=True),
        "an attack is occurring | a battle occurs | damage calculation is performed": Incident(
            Happening.BATTLES
        ),
        "(an | <object:group> 's) attack is negated": Incident(Happening.ATTACK_NEGATED),
        f"(the battle position of <object:group> | <object:group> 's battle position) {_CHANGES}": Incident(
            Happening.POSITION_CHANGED
        ),
        rf"the battle position of <object:group> {_CHANGES} \( and (is now | remains) face-up \)": Incident(
            Happening.POSITION_CHANGED, other=CardFilter(face_up=True)
        ),
        (
            f"([the] control of <object:group> | <object:group> 's control) {_CHANGES} [to <victim:player>]"
        ): Incident(Happening.CONTROL_CHANGED),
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
    if first.least > 2 or (first.least > 1 and (first.cards.any_of or second)):
        return None
    second = replace(MONSTERS, party=Party.OPPONENT) if theirs else second
    one = Incident(
        Happening.ATTACK_DECLARED if declared else Happening.BATTLES,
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
    return (replace(other_event(deed), subject=cards, counter=counter.name),)


@CLAUSE.rule(f"[{A} | <last=the last>] [xyz] material~ {IS} detached from <cards>", yields=-2)
def detached(cards: CardFilter, last: bool = False) -> Incidents:
    left = bounded(Measure.MATERIALS, Relation.EQUAL, Amount(0)) if last else ANY_CARD
    return (Incident(Happening.DETACHED, both(cards, left)),)


def of_link(activations: Responses, happening: Happening, player: Party = Party.ANY) -> Incidents:
    return tuple(Incident(happening, activation=each, by=player) for each in activations)


CLAUSE.rule(
    "the activation of <activations> (is | was) negated",
    "<activations> activation is negated",
    "<player> negate~ the activation of <activations>",
    happening=Happening.LINK_NEGATED,
)(of_link)
CLAUSE.rule(
    "<activations> (resolves | has been activated and has resolved)",
    "resolving <activations?> [that was activated]",
    happening=Happening.LINK_RESOLVED,
)(of_link)


@CLAUSE.rule("<player> negate~ the <methods> summon of <cards> [, or the activation of <activations>]")
def negates_summon(
    player: Party, methods: frozenset[SummonMethod], cards: CardFilter, activations: Responses = ()
) -> Incidents:
    summon = Incident(
        Happening.LINK_NEGATED, cards, methods=methods, by=player, deed=Verb.NEGATE_SUMMON, unseen=True
    )
    return (summon, *of_link(activations, Happening.LINK_NEGATED, player))


@CLAUSE.rule("the effect activation of <cards> is negated")
def effect_negated(cards: CardFilter) -> Incidents:
    return of_link((of_cards(cards),), Happening.LINK_NEGATED)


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
    is_of_cards = response.card_only and CardKind.MONSTER not in response.kinds  # only those have an origin
    return Trigger(
        Happening.LINK_RESOLVED,
        subject=replace(card, kinds=response.kinds),
        party=response.party,
        origins=frozenset(BACK_ROW | {Zone.HAND} if is_of_cards else ()),
        activation=response,
        unseen=says_more,
        span=response.span,
    )


@CLAUSE.rule("a chain (with | of) <figures> links resolves")
def chain_resolves(figures: Figures) -> Incidents:
    """No situation keeps the length of a chain that is over."""
    return (Incident(Happening.LINK_RESOLVED, conditions=(Unseen(test=chain_length(figures)),)),)
