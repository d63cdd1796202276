"""What is a card like, and whom does it mean?"""

from app.ask.grammar.fitting import can_act, is_lasting
from app.ask.grammar.phrases import ACTS, NotUnderstood, Noun
from app.ask.grammar.plays import wording
from app.ask.grammar.queries.asker import TAG_SEATS, Asking
from app.ask.matching import does_in_passing
from app.ask.staging.abilities import own_triggers
from app.ask.story import (
    ASKER,
    OPPONENT,
    PARTNER,
    Act,
    Allowed,
    Basic,
    Has,
    Moving,
    Quality,
    Query,
    Resolves,
    Summoning,
    Thing,
    Use,
    When,
    WhoIsMeant,
)
from app.effects.happening import Happening

_REACHING = ("work", "hit", "destroy", "die", "remove", "banish")
_ESCAPES = ("survive", "immune", "dodge", "protect", "belong", "end_up")


def ask_state(asking: Asking) -> Query:
    """ "Is it still on the field?", "is it a Tuner?"."""
    clause, subject = asking.clause, asking.clause.subject
    if subject is None or not subject.is_thing:
        raise NotUnderstood
    if clause.take("state", "applying") or clause.take("position", "face_up"):
        return Resolves(asking.refs.bind(subject, is_lasting))
    return is_a(asking)


def is_a(asking: Asking) -> Query:
    clause, subject = asking.clause, asking.clause.subject
    noun = clause.take_noun("", "as")
    is_linked = "do" not in clause.helpers or clause.verb is not None
    if subject is None or noun is None or not subject.is_thing or not is_linked:
        raise NotUnderstood
    thing = asking.refs.bind(subject)
    if noun.aspect == "cost" and not noun.head:
        clause.take_zone("from", "in"), clause.take_zone("to")
        return Has(thing, Quality.COST, act=next(iter(thing.hint.acts), None))
    if noun.aspect == "effect" and not noun.head:
        if noun.hint.is_quick:
            return Has(thing, Quality.QUICK)
        quality = next((each for each in Quality if each.value == noun.word), None)
        if quality is None:
            raise NotUnderstood
        return Has(thing, quality)
    if noun.card or noun.aspect or asking.story.plays or len(asking.story.things) > 1:
        raise NotUnderstood
    like = asking.refs.bind(Noun(0, 0, head=noun.head, traits=noun.traits, figures=noun.figures, dets={"a"}))
    asking.story.things.remove(like)
    return Has(thing, Quality.PRINTED, like)


def ask_quality(asking: Asking) -> Query | None:
    clause, subject = asking.clause, asking.clause.subject
    verb = clause.verb.value if clause.verb else ""
    if (
        subject
        and verb in ACTS
        and (clause.peek("cause", "cost") or any(noun.aspect == "cost" for noun in clause.nouns))
        and not asking.can
    ):
        return is_a_cost(asking, ACTS[verb])
    if (
        subject is None
        and verb in ACTS
        and any(noun.aspect == "cost" and not noun.head for noun in clause.nouns)
    ):
        return is_a_cost(asking, ACTS[verb])
    quality = clause.peek("quality")
    is_of_its_effect = verb in ("use", "trigger", "search", "draw") or (
        verb == "resolve" and clause.verb is not None and clause.verb.word != "go"
    )
    if "must" in clause.helpers and is_of_its_effect:
        bound = clause.take_noun("", "with") or (
            subject if subject and subject.is_thing else Noun(0, 0, head="it")
        )
        clause.take_noun("", test=lambda noun: bool(noun.aspect) and not noun.head)
        thing = asking.refs.bind(bound, can_act)
        if asking.present_plays and not asking.story.uses_of(thing):  # and has its moment come?
            asking.story.also.append(
                (Allowed(Use(thing, hint=thing.hint, time=asking.time, is_set_off=True)), False)
            )
        return Has(thing, Quality.MANDATORY)
    if "must" in clause.helpers and verb not in (*ACTS, "retarget", "take", "go"):
        raise NotUnderstood
    if quality is None or (
        verb not in ("", "have", "count", "cause", "use")
        or (verb == "use" and quality.value == "quick" and asking.seat)
    ):
        return None
    clause.take("quality"), clause.take("det", "a"), clause.take("prep", "as"), clause.take("wh")
    clause.take_noun(
        "",
        test=lambda noun: (
            noun.aspect == "effect" and not noun.head and not noun.owner and noun is not subject
        ),
    )
    noun = subject if subject and subject.is_thing else clause.take_noun("", "of")
    if noun is None:
        raise NotUnderstood
    thing = asking.refs.bind(noun, can_act)
    describe_card(asking, thing)
    for play in asking.story.plays:
        if isinstance(play, Summoning) and quality.value == "starts_chain" and _sets_nothing_off(play, thing):
            return Has(thing, Quality.SUMMON_STARTS_CHAIN)
        if isinstance(play, Summoning | Moving) and play.card is thing:
            thing.hint.after.append(play.act if isinstance(play, Moving) else Act.SUMMON)
    speed = clause.take_noun("", test=lambda noun: noun.head == "one" and noun.count is not None)
    if quality.value == Quality.TEAM_COPIES:
        return Has(thing, Quality.TEAM_COPIES, amount=speed.count if speed else None)
    paid = clause.take("paid")
    return Has(
        thing,
        Quality(quality.value),
        speed=speed.count if speed else None,
        act=Act(paid.value) if paid else None,
    )


def _sets_nothing_off(summon: Summoning, thing: Thing) -> bool:
    effects = own_triggers(thing.known) if thing.known else []
    waits = any(each.happening is Happening.SUMMONED for effect in effects for each in effect.triggers)
    return summon.card is thing and not (waits or thing.means_effect)


def is_a_cost(asking: Asking, act: Act) -> Query:
    clause, subject = asking.clause, asking.clause.subject
    clause.take("cause", "cost")
    nouns = [*clause.subjects, *clause.take_nouns("", "for", "of", "with", "on")]
    named = next((noun for noun in nouns if noun.card), None) or (
        subject if subject and subject.is_thing else Noun(0, 0, head="it")
    )
    figure = clause.take_noun("", test=lambda noun: noun.head == "figure")
    clause.take_zone("from", "in"), clause.take_zone("to")
    thing = asking.refs.bind(named)
    thing.hint = thing.hint or next((noun.hint for noun in nouns if noun.hint), thing.hint)
    thing.hint.acts += [play.act for play in asking.story.plays if isinstance(play, Moving)]
    return Has(thing, Quality.COST, act=act, amount=figure.count if figure else None)


def decides(asking: Asking) -> Query:
    """ "Do I choose which?"."""
    noun = asking.clause.take_noun("for", "with")
    thing = (
        asking.refs.bind(noun) if noun else asking.refs.last(lambda thing: bool(asking.story.uses_of(thing)))
    )
    if thing is None or thing.seat is None or asking.seat is None:
        raise NotUnderstood
    return Has(thing, Quality.HOLDER_CHOOSES if thing.seat == asking.seat else Quality.OPPONENT_CHOOSES)


def describe_card(asking: Asking, thing: Thing) -> None:
    for detail in list(asking.clause.details):
        if detail.lead == "on" and detail.verb and detail.verb.value in ACTS:
            thing.hint.after.append(ACTS[detail.verb.value])
        else:
            subject = asking.clause.subject
            is_of_the_subject = subject is not None and detail.host is subject and detail.lead == "which"
            wording.describe(asking.plays, (subject and is_of_the_subject and subject.thing) or thing, detail)
        asking.clause.details.remove(detail)
        asking.clause.rest += detail.rest


def ask_when(asking: Asking) -> Query | None:
    clause = asking.clause
    edge = clause.take("edge", "last", "first")
    if edge is None and not (clause.lead == "when" and clause.is_inverted and clause.opens_sentence):
        return None
    clause.take("wh"), clause.take("det", "the")
    noun = clause.take_noun("", "for") or (
        clause.subject if clause.subject and clause.subject.is_thing else None
    )
    if noun is None or (
        clause.verb and clause.verb.value not in ("use", "chain", "trigger", "discard", "flip")
    ):
        raise NotUnderstood
    return When(asking.refs.bind(noun), edge.value if edge else None)


def _is_from_the_partners_extra_deck(asking: Asking) -> bool:
    """By a card of the asker's. If so, the words that say it are taken."""
    clause, subject = asking.clause, asking.clause.subject
    if subject is None or not (subject.card and subject.owner == ASKER):
        return False
    if not clause.take_noun("from", test=lambda noun: (noun.zone, noun.owner) == ("extra", PARTNER)):
        return False
    for noun in (subject, *clause.take_nouns("")):
        asking.refs.bind(noun)
    clause.take("method")
    return True


def ask_tag(asking: Asking) -> Query | None:
    """Whom a card's words stand for."""
    clause, refs = asking.clause, asking.refs
    verb = clause.verb.value if clause.verb else ""
    asked = [
        noun for noun in (*clause.subjects, *clause.nouns) if noun.owner in ("1B", "both2", "2A", "both")
    ]
    if verb == "summon" and _is_from_the_partners_extra_deck(asking):
        return Basic("tag.own-extra", holds=False)
    if asking.story.is_tag and verb == "work" and not asked:
        asked = [noun for noun in clause.nouns if noun.head == "player" and noun.owner == OPPONENT]
    if asking.story.is_tag and (long := clause.peek("wh", "much")) and long.word == "how long":
        for noun in (each for each in (*clause.subjects, *clause.nouns) if each.card):
            refs.bind(noun)
        clause.rest = []
        return Basic("tag.turn-count")
    is_who = clause.peek("wh", "who") is not None
    if not (asking.story.is_tag or any(noun.owner != "both" for noun in asked)) or not (is_who or asked):
        return None
    if verb in ("use", "chain", "summon", "attack", "stop", "negate", "tribute", *_ESCAPES) or (
        asking.can and not is_who
    ):
        return None
    if not is_who and any(isinstance(play, Use) and play.negated for play in asking.story.plays):
        return None
    named = next((noun for noun in (*clause.subjects, *clause.nouns) if noun.card), None)
    thing = refs.bind(named) if named else refs.last(lambda thing: thing.known is not None)
    if thing and not is_who and verb in ("draw", "search") and thing.seat and asking.story.uses_of(thing):
        return None  # The board shows who does it.
    if thing and not is_who and verb in ACTS and does_in_passing(thing, ACTS[verb]):
        return None  # Its text need name no player to reach them.
    if thing is None or (len(asking.story.things) > 1 and not is_who) or any(noun.card for noun in asked):
        return None
    clause.take("wh", "who")
    clause.take_nouns(
        "",
        "from",
        "for",
        "with",
        "on",
        "of",
        "to",
        "by",
        test=lambda noun: noun.card is None or noun is named,
    )
    seats = {
        "2": ("2B",),
        "1B": ("1B",),
        "2A": ("2A",),
        "both2": ("2A", "2B"),
        "both": ("1A", "1B", "2A", "2B"),
    }
    asking.story.is_tag = True
    seat = thing.seat or ASKER
    claim = () if is_who else seats[asked[0].owner]
    return WhoIsMeant(thing, TAG_SEATS.get(seat, seat), claim, is_of_its_reach=verb in _REACHING)
