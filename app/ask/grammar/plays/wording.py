"""What a clause says of an effect: what it does, pays, targets or declares."""

from app.ask.grammar import traits
from app.ask.grammar.clauses import Clause
from app.ask.grammar.fitting import anything, is_in_play
from app.ask.grammar.phrases import ACTS, KINDS, ZONES, NotUnderstood, Noun
from app.ask.grammar.plays import aims, verbs
from app.ask.grammar.plays.reader import (
    DESTINATIONS,
    OF_HIDDEN_CARDS,
    PAYMENTS,
    Plays,
    costs,
    does,
    does_declare,
    pays_with_itself,
)
from app.ask.grammar.statements import being
from app.ask.matching import Doer, doers_among, doing
from app.ask.staging.hints import activated
from app.ask.staging.stage import is_this_card
from app.ask.story import (
    Act,
    Summoning,
    Thing,
    Use,
)
from app.cards.model import CardKind
from app.effects.terms import Zone

EXACT_WORDS = ("destr", "search", "add", "draw", "drew")
_TOLD_IF_DONE = ("negate", "flip", "use", "attack", "target", "destroy", "switch")
_LOOSELY = {
    Act.SEND: (Act.DESTROY, Act.TRIBUTE, Act.SUMMON),
    Act.DESTROY: (Act.REMOVE,),
    Act.SEARCH: (Act.SUMMON, Act.SET, Act.SEND),
    Act.SHUFFLE: (Act.BOUNCE,),
    Act.BOUNCE: (Act.SHUFFLE, Act.SUMMON),
}


def read_details(reader: Plays, play: Use) -> None:
    described: Thing | None = None
    for detail in list(reader.clause.details):
        host = detail.host.thing if detail.host else None
        is_of_the_other = (
            host is not None and host is not play.card and detail.lead in ("ing", "which", "past")
        )
        verb = detail.verb.value if detail.verb else ""
        act = ACTS.get(verb)
        if is_of_the_other and host and detail.lead == "ing" and verb in ("declare", "target", "choose"):
            is_of_the_other = play.on is not None and play.answers is host
        elif is_of_the_other and host and act and detail.lead == "ing" and host.known:
            is_of_the_other = (
                does(host, act) or costs(host, act) or not (does(play.card, act) or costs(play.card, act))
            )
        elif is_of_the_other and host and act and detail.lead == "ing":
            is_of_the_other = host.means_effect or not host.is_monster
        if described and act and (does(described, act) or costs(described, act)) and detail.lead != "on":
            describe(reader, described, detail)  # "that discards it to search"
        elif detail.lead == "on" and act and (other := play.answers or play.on):
            detail.take("method")
            if any(each.triggers for each in activated(other.known)) if other.known else False:
                other.hint.after.append(act)
            elif act is Act.SUMMON and not any(isinstance(each, Summoning) for each in reader.story.plays):
                reader.story.plays.append(Summoning(other, time=reader.time))
        elif (is_of_the_other and host) or (
            host
            and detail.lead == "to"
            and host is not play.card
            and act
            and not does(play.card, act)
            and does(host, act)
        ):
            describe(reader, described := host, detail)
        else:
            read_detail(reader, play, detail)
        reader.clause.details.remove(detail)
        reader.clause.rest += detail.rest


def describe(reader: Plays, thing: Thing, detail: Clause) -> None:
    """ "Diabellstar setting a card", "a Stardust that was milled", "a Spell that searches"."""
    detail.subjects = detail.subjects or [Noun(0, 0, head="it", thing=thing)]
    if detail.verb is None:
        being.read_being(reader.refs, detail, None)
        return
    if detail.is_negated:
        _not_done(detail)
        return
    if detail.verb.value == "have":
        for noun in detail.take_nouns("", test=lambda noun: noun.head == "figure"):
            traits.describe(reader.refs, thing, noun)
        return
    act = ACTS.get(detail.verb.value)
    if detail.is_passive and act and pays_with_itself(thing, act) and (origin := detail.take_zone("from")):
        reader.refs.locate(thing, origin)  # "Honest sent from the hand" is its own cost.
        return
    if detail.is_passive or detail.subjects[0].thing is not thing or detail.verb.value in ("attack", "use"):
        if detail.subjects[0].thing is not thing and not detail.take_noun(
            "", test=lambda noun: noun.head == "it"
        ):
            detail.rest.insert(0, Noun(0, 0, head="it", thing=thing))
        inner = Plays(reader.refs, detail, reader.time)
        reader.story.plays += filter(None, [verbs.read_verb(inner), *inner.later])
        return
    play = reader.open_use(thing) or Use(thing, hint=thing.hint)
    in_clause, reader.refs.in_clause = reader.refs.in_clause, [thing]
    read_detail(Plays(reader.refs, detail, reader.time), play, detail)
    reader.refs.in_clause = in_clause
    thing.means_effect = True
    if play not in reader.story.plays:
        thing.hint = play.hint
        if play.on or play.paid:
            play.time, play.is_implied = reader.time, True
            reader.story.plays.append(play)


def _not_done(detail: Clause) -> None:
    """ "That has not been negated": nothing is done to a card unless that is told."""
    if "can" in detail.helpers or not (detail.is_passive or "have" in detail.helpers):
        raise NotUnderstood
    if detail.verb is None or detail.verb.value not in _TOLD_IF_DONE:
        raise NotUnderstood
    detail.take("when", "this_turn", "now")
    detail.take_noun("", test=lambda noun: noun.aspect == "effect" and not noun.head)


def read_detail(reader: Plays, play: Use, detail: Clause) -> None:
    verb, refs = detail.verb.value if detail.verb else "", reader.refs
    if detail.take_noun("", test=lambda noun: "no" in noun.dets):
        if verb != "target" or play.card.known:  # An unnamed effect targets only if that is said.
            raise NotUnderstood
    elif detail.lead == "on" and verb in ACTS:
        detail.take("method")
        play.hint.after.append(ACTS[verb])
    elif verb in ("declare", "choose") and (verb == "declare" or does_declare(play.card)):
        read_declared(reader, play, detail)
    elif verb in ("target", "choose", "hit"):
        aimed = detail.take_nouns("")
        if aimed and aimed[0].head == "it" and play.answers and not play.answers.is_monster:
            aimed[0].thing = play.answers  # "I chain it to his Spell, targeting it"
        play.hint.acts += [Act.TARGET] if play.card.known is None else []
        play.on = aims.aimed_at(reader, aimed[0], play) if aimed else play.on
        play.more_targets += [refs.bind(each) for each in aimed[1:]]
        if play.on and (origin := detail.take_zone("from")):
            refs.locate(play.on, origin)
    elif not verb and detail.take("state", "unused"):
        return
    elif verb == "resolve" and not detail.nouns:
        play.is_resolved = True
    elif verb == "use":
        detail.take_noun("")
        if origin := detail.take_zone("from", "in"):
            refs.locate(play.card, origin)
    elif verb in ("dodge", "protect", "survive", "chain") and not does(play.card, ACTS.get(verb, Act.NEGATE)):
        for noun in detail.take_nouns("", "from", "to"):
            thing = refs.bind(noun, is_in_play)
            play.on = play.on or (thing if verb == "protect" and thing.is_monster else None)
    elif verb == "take" and does(play.card, Act.STEAL):
        effect_that(reader, play, Act.STEAL, detail)
    elif verb == "get" and any(it.head == "token" for it in detail.nouns) and not does(play.card, Act.SUMMON):
        raise NotUnderstood  # They would come of some other card, which is a second question.
    elif verb in (*ACTS, "get", "have"):
        effect_that(reader, play, nearest_act(play.card, act_of(reader, detail, play.card), detail), detail)
    else:
        raise NotUnderstood


def act_of(reader: Plays, clause: Clause, agent: Thing | None = None) -> Act:
    assert clause.verb
    verb = clause.verb.value
    if verb in ("get", "have"):
        return Act.SUMMON if agent and does(agent, Act.SUMMON) and not does(agent, Act.SEARCH) else Act.SEARCH
    act = ACTS[verb]
    to = next((noun for noun in clause.nouns if noun.head == "zone" and noun.prep in ("to", "into")), None)
    if act in (Act.SEND, Act.BOUNCE, Act.SHUFFLE, Act.REMOVE):
        act = {"graveyard": Act.SEND, "field": Act.SUMMON, **DESTINATIONS}.get(to.zone, act) if to else act
    if act in (Act.SEND, Act.BOUNCE) and clause.peek("position", "attack", "defense") and not to:
        return Act.SWITCH  # "It went to Defense Position."
    if act is Act.HEAL and any(noun.stat == "atk" or "atk" in noun.figures for noun in clause.nouns):
        return Act.BOOST
    return act


def nearest_act(card: Thing, act: Act, clause: Clause) -> Act:
    """What the card really does, where the word is loose: a destruction "sends", a banishment "kills"."""
    is_exact = clause.verb is not None and clause.verb.word.startswith(EXACT_WORDS)
    if does(card, act) or costs(card, act) or is_exact:
        return act
    return next((each for each in _LOOSELY.get(act, ()) if does(card, each)), act)


def effect_that(
    reader: Plays, play: Use, act: Act, clause: Clause, patients: list[Noun] | None = None
) -> None:
    """The effect does this, or has it as its cost."""
    hint, user = play.hint, play.card
    hint.acts += [act] if act not in hint.acts else []
    hint.words += [(clause.verb.start, clause.verb.end)] if clause.verb else []
    (
        clause.take("method"),
        clause.take("position"),
        clause.take("prep", "to", "in"),
        clause.take("state", "up"),
    )
    is_cost = clause.take("cause", "cost") is not None or (costs(user, act) and not does(user, act))
    is_cost |= clause.lead == "by" and costs(user, act)
    clause.take("cause", "effect"), clause.take("cause", "material"), clause.take("method")
    clause.take("rel", "ago")
    origin = clause.take_zone("from", "in", "on")
    if clause.verb and clause.verb.word.startswith("mill"):
        origin = origin or Noun(0, 0, head="zone", zone=Zone.DECK)
    clause.take_zone("to", "into"), clause.take_player("", "to", "on", "for")
    for noun in clause.take_nouns("", "for", "by", "to", test=lambda noun: noun.head in ("figure", "zone")):
        hint.count = noun.count if noun.count and noun.count < 10 else hint.count
    if clause.take_noun("on", test=lambda noun: noun.aspect == "summon"):
        hint.after.append(Act.SUMMON)
    for noun in (
        patients
        if patients is not None
        else clause.take_nouns("", *(("with", "into") if act is Act.SUMMON else ()))
    ):
        is_itself = (
            noun.head == "itself"
            or noun.thing is user
            or (noun.card is not None and noun.card is user.known and not noun.dets)
        )
        is_itself |= noun.head == "it" and (
            pays_with_itself(user, act) or acts_on_itself(reader, user, act, noun)
        )
        noun.place = noun.place or (origin if not is_itself else None)
        if is_itself:
            hint.on_itself = True
            if origin:
                hint.used_from = ZONES[origin.zone]
                user.zone = user.zone or (
                    ZONES[origin.zone] if origin.zone != "field" and not reader.story.uses_of(user) else None
                )
        elif act is Act.BANISH and noun.card and does_declare(user):
            play.declares = noun.card.card.name
        elif is_cost and (
            noun.card or (act in PAYMENTS and (noun.head not in ("some", "one") or noun.owner))
        ):
            play.paid.append((act, reader.refs.bind(noun, is_in_play, seat=user.seat)))
        elif not is_cost:
            acted_on(reader, play, act, noun)
    hint.zones |= {ZONES[origin.zone]} if origin else set()


def acts_on_itself(reader: Plays, user: Thing, act: Act, noun: Noun) -> bool:
    doers = list(doers_among([user], doing(act)))
    if doers and all(is_this_card(each.acts_on) for each in doers):
        return True
    return act is Act.SUMMON and user.is_monster and reader.refs.last(anything, but=[user]) is None


def _is_described(noun: Noun) -> bool:
    return bool(noun.figures) or any(each.sort in ("attribute", "type", "tag") for each in noun.traits)


def _only_echoes(noun: Noun, doers: list[Doer]) -> bool:
    """It is described just as the text describes it."""
    wanted = (each.acts_on for each in doers)
    said = {each.value for each in noun.traits}
    return not noun.figures and any(said <= {*it.types, *it.attributes, *it.tags} for it in wanted)


def acted_on(reader: Plays, play: Use, act: Act, noun: Noun) -> None:
    """A card that is only described is staged where it could matter which it is."""
    play.hint.kinds |= {KINDS[noun.head]} if noun.head in KINDS else set()
    play.hint.kinds |= {CardKind.SPELL, CardKind.TRAP} if noun.head == "backrow" else set()
    play.hint.count = noun.count or play.hint.count
    if act in (Act.BANISH, Act.FLIP):  # "Banishes a card face-down"
        noun.traits = [each for each in noun.traits if each.value != "set" or each.end < noun.end]
    if noun.place and noun.thing:
        reader.refs.locate(noun.thing, noun.place)
    if noun.place:
        play.hint.zones.add(ZONES[noun.place.zone])
    is_hidden = act in OF_HIDDEN_CARDS or (noun.place is not None and noun.place.zone in ("deck", "extra"))
    doers = list(doers_among([play.card], doing(act)))
    if noun.card and doers and all(each.hidden_pick for each in doers):
        play.picks.append(picked := reader.refs.bind(noun))
        picked.zone, picked.ally = doers[0].hidden_pick, play.card
        return
    is_hidden |= bool(doers) and not noun.place and all(each.acts_on.zones == {Zone.DECK} for each in doers)
    is_hidden &= not (
        (
            does(play.card, Act.TARGET)
            and act in (Act.SEARCH, Act.SUMMON)
            and (_is_described(noun) or bool(noun.owner))
            and not noun.place
        )
        or (does(play.card, Act.TARGET) and noun.place is not None and noun.place.zone == "graveyard")
    )
    is_hidden &= not (act is Act.SET and noun.owner and not noun.place)  # "turns his monsters face-down"
    if is_hidden and reader.is_asked and _is_described(noun) and not (noun.card or _only_echoes(noun, doers)):
        raise NotUnderstood  # The Deck is not on the board, so what is taken from it cannot be checked.
    is_vague = not (
        noun.card
        or noun.owner
        or noun.head in ("it", "attacker", "defender", "aim")
        or noun.traits
        or noun.asides
        or noun.figures
        or noun.dets & {"the", "another"}
        or (act is Act.STEAL and noun.head == "monster")
        or (act is not Act.SUMMON and noun.head == "token")
        or noun.ordinal
        or (noun.place and noun.place.owner and noun.place.zone in ("field", "graveyard"))
    )
    is_vague |= noun.head == "backrow" and not (noun.traits or (noun.owner and reader.story.attack))
    if noun.aspect and act is Act.NEGATE:
        play.answers = play.answers or aims.event_of(reader, noun)
    elif not noun.aspect and (
        noun.thing or not (is_vague or (is_hidden and not noun.card and noun.head != "it"))
    ):
        thing = aims.aimed_at(reader, noun, play)
        if thing and noun.place and noun.place.owner == "its":
            thing.ally = play.card
        if play.on is None:
            play.on = thing
        elif thing and thing is not play.on and thing is not play.answers:
            play.answers, play.on = (
                (play.on, thing) if reader.story.uses_of(play.on) else (play.answers, play.on)
            )
            play.more_targets += [thing] if play.on is not thing else []
    elif act in (Act.SUMMON, Act.SET, Act.SEARCH) and not (noun.aspect or reader.is_asked):
        reader.refs.products.append((play, act, noun))


def read_declared(reader: Plays, play: Use, clause: Clause) -> None:
    noun = clause.take_noun("")
    if noun is None:
        raise NotUnderstood
    trait = next((each.value for each in noun.traits if each.sort in ("tag", "type", "attribute")), None)
    known = noun.card or (reader.refs.bind(noun).known if noun.head == "it" else None)
    play.declares = known.card.name if known else trait or (noun.head if noun.head in KINDS else None)
    if play.declares is None:
        raise NotUnderstood
