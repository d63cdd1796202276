"""Which cards a resolving action acts on: those that its text names, or those that are chosen."""

from collections.abc import Callable
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from app.effects.action import Action
from app.effects.effect import EffectKind
from app.effects.happening import Cause, Happening
from app.effects.history import Done
from app.effects.selection import CardFilter, Ref, Selection
from app.effects.span import Span
from app.effects.terms import DECKS, Party, Position, Zone
from app.effects.verb import Verb
from app.engine.actions import eligibility, obstacles, options
from app.engine.actions.proposals import DESTINATIONS
from app.engine.continuous import in_force, restrictions
from app.engine.duel.cards import printed_name
from app.engine.duel.reasons import because_of
from app.engine.duel.records import Occurrence
from app.engine.duel.truth import Truth
from app.engine.queries import groups, matching, occurrences, pasts, pools
from app.engine.queries.found import Found
from app.engine.resolving import decisions
from app.engine.resolving.dry_run import DryRun
from app.engine.resolving.performance import Performance, is_all_or_nothing
from app.engine.situation import Placed

_CHOSEN_BEFORE = (Ref.TARGET, Ref.PREVIOUS, Ref.COST, Ref.ANSWERED_TARGET)

_BEFALL_SEVERAL = frozenset(
    {Happening.SUMMONED, Happening.ADDED_TO_HAND, Happening.DRAWN, Happening.DESTROYED}
)
_SINGLED_OUT = (Done.EXCAVATED, Done.REVEALED, Done.CHOSEN)
Doing = Callable[[Performance, list[Placed]], Truth]


class Taken(Struct, frozen=True):
    sure: list[Placed]
    maybe: list[Placed] = []
    count: int = 0  # how many more it surely takes, from `maybe` or from cards that are not listed
    open: bool = False  # cards that are not listed may be among them


def choose(run: Performance, action: Action, selection: Selection) -> Taken:
    if run.dry:
        return _tried(run, run.dry, action, selection)
    if _is_for_each_player(selection):
        return _for_each_player(run, action, selection)
    if not pools.points_at_cards(selection.cards):
        return _decided(run, action, selection, _offered(run, action, selection))
    if (lot := _of_the_lot(run, action, selection)) is not None:
        has_no_choice = action.verb is Verb.CHOOSE and len(lot.listed) <= selection.least
        takes_all = selection.every or selection.rest or has_no_choice
        return Taken(lot.sure, lot.maybe) if takes_all else _decided(run, action, selection, lot)
    pointed = _pointed_at(run, action, selection)
    if pointed is None:
        return _decided(run, action, selection, _may_be_meant(run, action, selection))
    allowed = [card for card in pointed if _allows(run, action, card)]
    if selection.rest and run.handled and run.previous is not None:
        return Taken([card for card in allowed if card.id not in run.handled])
    is_one_of_them = _is_a_part(action, selection, len(allowed)) or _may_be_one(run, selection, len(allowed))
    if is_one_of_them:
        return _decided(run, action, replace(selection, every=False, most=None), Found([], allowed, False))
    if action.verb is Verb.SWITCH_CONTROL and selection.whole and len(allowed) < len(pointed):
        return Taken([])
    run.fixed |= {card.id for card in allowed}
    unsettled = run.state.unsettled - run.handled
    return Taken(
        [it for it in allowed if it.id not in unsettled], [it for it in allowed if it.id in unsettled]
    )


def _of_the_lot(run: Performance, action: Action, selection: Selection) -> Found | None:
    """ "1 of them" and "the rest" are among the cards that were singled out and not yet moved."""
    wanted = selection.cards
    is_of_them = all(past.done in _SINGLED_OUT for past in wanted.history)
    if run.lot is None or wanted.ref is not Ref.PREVIOUS or not (wanted.unseen and is_of_them):
        return None
    described = replace(wanted, ref=None, history=(), unseen=False)
    left = Found([card for card in map(run.state.current, run.lot) if card], [], False)
    if selection.every and run.previous and described == CardFilter() and len(run.previous) < len(left.sure):
        left = left.without({card.id for card in run.previous})
    fitting = left.narrowed(lambda card: matching.fits(described, card, run.stand, anywhere=True, peek=True))
    return fitting.narrowed(lambda card: _allows(run, action, card))


def _may_be_one(run: Performance, selection: Selection, count: int) -> bool:
    """ "1 of those cards" and "that card(s)" are read alike. What answers a summon takes all its monsters."""
    event = run.link.event
    is_of_the_event = selection.cards.ref is Ref.EVENT and not selection.every and count > 1
    return is_of_the_event and event is not None and Happening.SUMMONED not in event.happenings


def _is_a_part(action: Action, selection: Selection, count: int) -> bool:
    """ "1 of them" and "the rest", as against all "that were banished by this effect"."""
    cards = selection.cards
    takes_all = selection.every or (selection.as_possible and selection.most is None)
    is_its_doing = any(past.this_way or past.by_card for past in cards.history)
    if not cards.unseen or (is_its_doing and (takes_all or count <= selection.least)):
        return False
    return count > 1 or (cards.ref is Ref.PREVIOUS and action.verb is not Verb.CHOOSE)


def _is_for_each_player(selection: Selection) -> bool:
    """Cards from both Decks come as stand-ins, one lot for each."""
    cards = selection.cards
    is_apart = not (selection.every or selection.alike or selection.unlike or cards.ref)
    return cards.party is Party.BOTH and is_apart and not pools.zones_of(cards) <= DECKS


def _for_each_player(run: Performance, action: Action, selection: Selection) -> Taken:
    """ "Each player discards 1 card" is one choice on each side, carried out at one time."""
    sides = (replace(selection.cards, party=party) for party in (Party.YOU, Party.OPPONENT))
    own, theirs = (
        choose(run, replace(action, party=cards.party), replace(selection, cards=cards))
        if action.party is Party.BOTH
        else choose(run, action, replace(selection, cards=cards))
        for cards in sides
    )
    is_short = any(0 < len(it.sure) < selection.least and not (it.maybe or it.open) for it in (own, theirs))
    if (selection.whole and Taken([]) in (own, theirs)) or (is_short and not selection.as_possible):
        return Taken([])
    return Taken(
        own.sure + theirs.sure,
        own.maybe + theirs.maybe,
        max(own.count, theirs.count),
        own.open or theirs.open,
    )


def act_on(run: Performance, action: Action, taken: Taken, do: Doing) -> Truth:
    """Do it to the cards that it surely takes, and try it on those that it may."""
    if run.stops_short:
        return bool(taken.sure or taken.count)
    done = do(run, taken.sure) if taken.sure else False
    if not (taken.maybe or taken.count or taken.open):
        run.previous = run.previous if taken.sure else ()
        return done
    surely = run.previous if done and run.previous else ()
    could = run.perhaps(action, lambda tried: do(tried, taken.maybe)) if taken.maybe else False
    run.previous, run.candidates = None, (*surely, *(run.candidates if could is not False else ()))
    if done or (taken.count and (could or taken.open)):
        return True
    return None if done is None or could is not False or taken.open else False


def _tried(run: Performance, dry: DryRun, action: Action, selection: Selection) -> Taken:
    wanted, as_cost = selection.cards, run.cause is Cause.COST
    if _follows_its_cards(wanted, as_cost=as_cost):
        is_needed = dry.goes_on or action.verb in (Verb.MOVE, Verb.APPLY)  # their handlers test the cards
        pointed = _pointed_at(run, action, selection) if wanted.ref and is_needed else None
        dry.is_blind |= pointed is None
        return Taken(pointed) if pointed else Taken([], count=1, open=True)
    stand = run.stand
    if wanted.ref is Ref.ACTIVATED and stand.answered and not run.state.current(stand.answered.card):
        return Taken([])
    found = options.choices_for(action, selection, stand, as_cost=as_cost)
    if dry.is_first and not options.names_a_card(selection):
        found = found.without(dry.paid)
    taken = for_a_dry_run(run, dry, selection, found)
    if not (taken.sure or taken.count):
        dry.finding.ban = obstacles.ban_on_listed(action, selection, stand, as_cost)
        if dry.is_first and dry.has_other_ways and not as_cost:
            unpaid = options.choices_for(action, selection, dry.start)
            dry.finding.hopeless = groups.enough(unpaid, selection, dry.start) is False
    return taken


def _follows_its_cards(wanted: CardFilter, *, as_cost: bool) -> bool:
    """Cards that were chosen or answered already need not be fit for every later step."""
    if any(each.ref in (*_CHOSEN_BEFORE, Ref.ACTIVATED) for each in wanted.any_of):
        return True
    return wanted.ref in _CHOSEN_BEFORE or (wanted.ref is Ref.ACTIVATED and not (as_cost or wanted.zones))


def for_a_dry_run(run: Performance, dry: DryRun, selection: Selection, found: Found) -> Taken:
    """One way to take the whole selection from these cards; nothing if there is none."""
    stand, wanted = run.stand, selection.cards
    stated = [card for card in found.sure if card.id in dry.stated and not selection.every]
    if stated and len(stated) >= selection.least:
        found = Found(stated, [], False)
    truth = groups.enough_for_each_player(found, selection, stand)
    if truth is False:
        return Taken([])
    own = sum(card.seat == stand.seat or not stand.on_side(Party.YOU, card.seat) for card in found.sure)
    if truth and own < selection.least:
        dry.finding.partner_zones = pools.zones_of(wanted)
    takes_all = selection.every or wanted.party is Party.BOTH
    if truth and found.sure and (takes_all or not dry.goes_on):
        dry.is_blind |= bool(found.maybe) or not selection.every
        return Taken(found.sure if selection.every else found.sure[:1])
    listed = groups.ways_to_take(found.sure, selection, stand) if truth else ()
    if cards := dry.pick(chain(listed, [[]] if found.open or found.maybe else [])):
        return Taken(cards)
    dry.needs(None if selection.least else True)
    dry.is_blind |= bool(found.listed)
    return Taken([], count=max(1, selection.least), open=True)


def _allows(run: Performance, action: Action, card: Placed) -> bool:
    if action.verb is Verb.APPLY or eligibility.allows(action, card, run.stand) is not False:
        return True
    seat = run.stand.seat_of(action.party)
    if ban := in_force.surely(
        restrictions.on_doing(run.state, seat, action.verb, card, action.method, run.link.card)
    ):
        run.reasons.append(because_of(ban, "act.prohibited", "on_resolution", card))
    return False


def _offered(run: Performance, action: Action, selection: Selection) -> Found:
    """The same cards that decided whether it could be activated."""
    if action.verb is Verb.APPLY:
        found = matching.find(selection.cards, run.stand)
        return found.narrowed(lambda card: card.id != run.link.card.id or not run.link.card_activation)
    found = options.choices_for(action, selection, run.stand, as_cost=run.cause is Cause.COST)
    if run.link.declares and selection.cards.unseen:
        named = [card for card in found.listed if printed_name(card) == run.link.declares]
        return Found(named[:1], [], False) if named else found
    spared = found.without(_needed_next(run, action))
    return spared if not selection.every and len(spared.sure) >= selection.least else found


def _needed_next(run: Performance, action: Action) -> frozenset[str]:
    """A player may not give up the only cards that the next step could take."""
    following = run.next_step
    if action.verb not in DESTINATIONS or following is None or following is action or not following.cards:
        return frozenset()
    wanted = following.cards
    if wanted.cards.ref is Ref.THIS and Zone.HAND in wanted.cards.zones:
        return frozenset({run.link.card.id})
    if wanted.cards.ref or wanted.every or DESTINATIONS[action.verb] in pools.zones_of(wanted.cards):
        return frozenset()
    found = options.choices_for(following, wanted, run.stand)
    has_no_choice = not (found.open or found.maybe) and len(found.sure) == wanted.least
    return frozenset(card.id for card in found.sure if has_no_choice)


def _may_be_meant(run: Performance, action: Action, selection: Selection) -> Found:
    """The situation does not say what was targeted, or what the step before took."""
    ref = selection.cards.ref
    pool = run.link.could_target if ref in (Ref.TARGET, Ref.EQUIPPED) else run.candidates
    pool = run.link.could_have_paid or pool if ref is Ref.COST else pool
    if not pool and not run.link.effect.targets:
        opens = ref is Ref.PREVIOUS and run.link.number and action.span == _first_span(run)
        pool = _by_description(run, selection.cards) or tuple(
            run.state.in_zone(Zone.MONSTER) if opens else ()
        )
        return Found([], [card for card in pool if _allows(run, action, card)], True)
    cards = [card for card in map(run.state.current, pool) if card and _allows(run, action, card)]
    is_closed = bool(pool) and run.state.shows_all({card.zone for card in pool})
    return Found(cards, [], not is_closed)


def _first_span(run: Performance) -> Span | None:
    """Where the first step speaks of cards named before it, nothing tells which monsters those are."""
    effect = run.link.effect
    is_bare = bool(effect.actions) and not (effect.triggers or effect.responses or effect.costs)
    return effect.actions[0].span if is_bare and effect.kind is EffectKind.ACTIVATION else Span(0, 0)


def _by_description(run: Performance, wanted: CardFilter) -> tuple[Placed, ...]:
    """The listed cards that "that monster" could be, where the text says in which place it lies."""
    was_banished = any(past.done is Done.BANISHED for past in wanted.history)
    zones = wanted.zones or frozenset({Zone.BANISHED} if was_banished else ())
    described = replace(wanted, ref=None, zones=zones, history=())
    return tuple(matching.find(described, run.stand, peek=True).listed) if zones else ()


def _decided(run: Performance, action: Action, selection: Selection, found: Found) -> Taken:
    pointed = pools.points_at_cards(selection.cards)
    if selection.cards.ref is Ref.TARGET and len(run.link.effect.targets) == 1 and not selection.cards.unseen:
        selection = run.link.effect.targets[0]
    if selection.every and not pointed:
        return Taken(found.sure, found.maybe, open=found.open)
    if (given := decisions.given_cards(run, found, selection)) is not None:
        return Taken(given)
    least, most = decisions.sizes(run, selection)
    if most == 0:
        return Taken([])
    is_blind = selection.from_top or selection.from_bottom
    if selection.as_possible and selection.most is None and not pointed:
        return Taken(found.sure, found.maybe, open=found.open)
    if not (found.open or found.maybe or pointed) and len(found.sure) <= least:
        return Taken([] if len(found.sure) < least and is_all_or_nothing(action, selection) else found.sure)
    if not found.listed and not found.open:
        return Taken([])
    if not pointed and not is_blind:
        decisions.leave_open(run, action, [card.id for card in found.listed], selection)
    zones = pools.zones_of(selection.cards)
    is_open = found.open and (pointed or not zones <= DECKS or selection.cards.party is not Party.BOTH)
    return Taken([], found.listed, least if found.sure or found.open else 0, is_open)


def _as_found(run: Performance, wanted: CardFilter) -> tuple[Placed, ...] | None:
    """ "The materials used for its summon", each where that summon left it."""
    found = matching.find(wanted, run.stand) if wanted.ref is Ref.SPENT else None
    if found is None or found.open or found.maybe:
        return None
    return tuple(replace(card, life=card.life + 1) for card in found.sure)


def _nth_targets(run: Performance, targets: tuple[Placed, ...], which: int) -> tuple[Placed, ...]:
    """By its description; where several fit, by the order in which they are given."""
    named = run.link.effect.targets
    fitting = tuple(it for it in targets if matching.fits(named[which].cards, it, run.stand) is not False)
    are_single = all(each.most == 1 for each in named)
    if are_single and not named[which].least and len(targets) <= sum(it.least for it in named):
        return ()  # an additional one that was not taken
    is_in_order = are_single and which < len(targets) and targets[which] in fitting
    return (targets[which],) if is_in_order and len(fitting) > 1 else fitting


def _pointed_at(run: Performance, action: Action, selection: Selection) -> list[Placed] | None:
    ref, link = selection.cards.ref or Ref.THIS, run.link
    pointed = run.stand.referents(ref)
    if pointed is None and not run.candidates:
        pointed = pasts.remembered(selection.cards, run.stand) or _as_found(run, selection.cards)
    if pointed is None:
        return None
    if ref is Ref.TARGET and selection.which is not None and len(link.effect.targets) > selection.which:
        pointed = _nth_targets(run, pointed, selection.which)
    elif ref is Ref.TARGET and selection.cards.zones:  # "the target on the field", of several
        pointed = tuple(card for card in pointed if card.zone in selection.cards.zones) or pointed
    if ref is Ref.THIS:
        pointed = (replace(link.card, life=link.life),)
    elif ref is Ref.EVENT and link.event and link.event.card:
        pointed = (replace(link.event.card, life=link.event.life),)
        if link.event.other and not run.stand.on_side(selection.cards.party, link.event.card.seat):
            pointed = (link.event.other,)
        pointed += _met_with(run, link.event, selection)
    elif ref in (Ref.COST, Ref.ATTACKER, Ref.ATTACK_TARGET, Ref.THEIR_BATTLER, Ref.YOUR_BATTLER):
        over = ref is Ref.COST or (run.state.attack and run.state.attack.result)
        pointed = tuple(run.state.cards[card.id] if over else card for card in pointed)
    cards = []
    for card in pointed:
        now = run.state.cards[card.id] if card.id in run.handled else run.state.current(card)
        if now is None:
            run.note("resolve.this-card" if ref is Ref.THIS else "resolve.target", "gone", card, action)
        elif (
            ref is Ref.TARGET
            and selection.strict
            and card.id not in run.handled
            and not _still_qualifies(run, now)
        ):
            run.note("resolve.target", "no_longer_fits", card, action)
        elif selection.cards.bounds and now.zone is Zone.MONSTER and now.position is Position.SET:
            run.note("resolve.target", "face_down", card, action)
        elif (
            matching.fits(
                replace(selection.cards, ref=None, history=(), unseen=False)
                if ref is Ref.SPENT
                else replace(selection.cards, ref=None, unseen=False),
                now,
                run.stand,
                anywhere=True,
                peek=True,
            )
            is not False
        ):
            cards.append(now)
    return [] if selection.whole and len(cards) < len(pointed) else cards


def _met_with(run: Performance, event: Occurrence, selection: Selection) -> tuple[Placed, ...]:
    """ "That monster(s)" is all that met the trigger at one time; "those", all that are at hand."""
    triggers = [it for it in run.link.effect.triggers if it.happening in event.happenings & _BEFALL_SEVERAL]
    at_hand = run.state.answerable if selection.every else run.state.history
    together = (it for it in at_hand if selection.every or it.beat == event.beat >= 0)
    return tuple(
        replace(each.card, life=each.life)
        for each in (together if triggers else ())
        if each.card and each.card != event.card
        if any(it.happening in each.happenings and occurrences.fits(it, each, run.stand) for it in triggers)
    )


def _still_qualifies(run: Performance, card: Placed) -> bool:
    """ "Target that monster" takes over the numbers that its trigger asks for."""
    wanted, triggers = run.link.effect.targets, run.link.effect.triggers
    if len(triggers) == 1 and triggers[0].subject and [it.cards.ref for it in wanted] == [Ref.EVENT]:
        numbers = CardFilter(bounds=triggers[0].subject.bounds)
        if card.zone is Zone.MONSTER and matching.fits(numbers, card, run.stand) is False:
            return False
    return not wanted or any(matching.fits(each.cards, card, run.stand) is not False for each in wanted)
