"""Does the card or the player survive, and does something protect them?"""

from app.ask.grammar.fitting import can_act, is_in_play
from app.ask.grammar.phrases import NotUnderstood
from app.ask.grammar.plays import aims
from app.ask.grammar.plays.reader import does
from app.ask.grammar.queries.asker import Asking
from app.ask.grammar.queries.fates import patient_of, some_effect
from app.ask.story import (
    ASKER,
    Act,
    Attacking,
    Fate,
    Happens,
    Has,
    Hint,
    Quality,
    Query,
    Resolves,
    Sense,
    Stops,
    Thing,
    Use,
    Wins,
    across,
)
from app.cards.model import CardKind
from app.effects.happening import Cause
from app.effects.terms import Position, Zone


def survives(asking: Asking) -> Query:
    clause, subject = asking.clause, asking.clause.subject
    if subject is None:
        raise NotUnderstood
    asking.reverse()
    if asking.seat:
        clause.take_noun("", test=lambda noun: noun.head == "it" or noun.aspect == "attack")
        return Wins(across(asking.seat))
    thing = patient_of(asking, subject)
    if (
        thing.known
        and not thing.is_monster
        and not clause.nouns
        and (query := _of_a_spell_or_trap(asking, thing))
    ):
        asking.reverse()
        return query
    cause = Cause(told.value) if (told := clause.take("cause")) else None
    threat = clause.take_noun("", "to", "from", "by", "against", "under")
    if threat and threat.aspect == "attack":
        aims.event_of(asking.plays, threat)
        threat = None
    by: Thing | None
    if (
        threat
        and not threat.card
        and threat.head != "it"
        and not threat.owner
        and (threat.aspect or threat.head != "monster")
    ):
        by = some_effect(asking, thing, Act.DESTROY, threat)
    elif threat is None and cause is Cause.EFFECT and not asking.present_plays:
        return Fate(thing, Act.DESTROY, some_effect(asking, thing, Act.DESTROY))
    else:
        by = asking.refs.bind(threat) if threat else None
    if by and asking.verb != "survive" and not _attacks(asking, by, thing):
        return Stops(by, thing, Sense.AFFECTS)
    if by is None and cause is None and asking.is_threatened(thing) and not _has_figures(asking.story.attack):
        cause = Cause.EFFECT
    return Fate(thing, Act.REMOVE, None if by and _attacks(asking, by, thing) else by, cause)


def _of_a_spell_or_trap(asking: Asking, thing: Thing) -> Query | None:
    story = asking.story
    if asking.verb == "survive" and story.things == [thing] and not story.horizon:
        return Has(thing, Quality.STAYS_ON_FIELD)
    is_spent = thing.known is not None and not thing.known.card.stays_on_field
    return Resolves(thing) if asking.verb == "immune" and is_spent and story.uses_of(thing) else None


def _has_figures(attack: Attacking | None) -> bool:
    """Whether the story tells enough of a battle for the question to be about that too."""
    battlers = (attack.attacker, attack.target) if attack else (None,)
    is_compared = any(each and each.is_stronger is not None for each in battlers)
    return is_compared or all(each and (each.known or each.atk or each.defense) for each in battlers)


def _attacks(asking: Asking, threat: Thing, victim: Thing) -> bool:
    """A monster with no effect to threaten with threatens by attacking."""
    if not threat.is_monster or threat.means_effect or does(threat, Act.REMOVE) or does(threat, Act.NEGATE):
        return False
    if not asking.story.attack:
        asking.story.plays.append(Attacking(threat, victim))
    return True


def protects(asking: Asking) -> Query:
    """ "Does Lance save it from Bottomless?", "does Kuriboh save me?"."""
    clause, refs, story, subject = asking.clause, asking.refs, asking.story, asking.clause.subject
    means = subject if subject and subject.is_thing else clause.take_noun("with", "by")
    if means is None:
        raise NotUnderstood
    saver = refs.bind(means, can_act)
    if player := clause.take_player(""):
        return _protects_a_player(asking, saver, refs.seat(player.owner) or ASKER)
    noun = clause.take_noun("")
    cause = Cause(told.value) if (told := clause.take("cause")) else None
    threat = clause.take_noun("from", "against")
    if noun is None and threat and threat.card and does(saver, Act.NEGATE):
        return Stops(saver, refs.bind(threat), Sense.STOPS)
    thing = (
        refs.bind(noun, is_in_play, seat=saver.seat or ASKER)
        if noun
        else refs.new(Thing(seat=ASKER, kind=CardKind.MONSTER))
    )
    saver.seat = saver.seat or thing.seat
    query: Query | None = None
    if threat and threat.aspect == "attack":
        refs.attack(across(thing.seat or ASKER)).target = thing
    elif threat and not _attacks(asking, by := refs.bind(threat, seat=across(thing.seat or ASKER)), thing):
        cause = Cause.EFFECT
        story.plays += [] if story.uses_of(by) else [Use(by, on=thing, time=asking.time)]
        query = Stops(by, thing, Sense.AFFECTS) if by.known and not does(by, Act.REMOVE) else None
    elif not story.plays:
        story.plays.append(Attacking(refs.new(Thing(kind=CardKind.MONSTER, is_stronger=True)), thing))
    _put_to_use(asking, saver, thing)
    asking.reverse()
    return query or Fate(thing, Act.REMOVE, cause=cause)


def _put_to_use(asking: Asking, saver: Thing, thing: Thing | None) -> None:
    is_waiting = not saver.is_placed or saver.position is Position.SET or saver.zone is Zone.HAND
    if is_waiting and saver is not thing and not asking.story.uses_of(saver):
        on = thing if does(saver, Act.TARGET) else None
        hint = Hint(acts=[Act.PROTECT] * does(saver, Act.PROTECT))
        asking.story.plays.append(Use(saver, on=on, hint=saver.hint or hint, time=asking.time))


def _protects_a_player(asking: Asking, saver: Thing, seat: str) -> Query:
    saver.seat = saver.seat or seat
    damage = asking.clause.take_noun("from", "against", test=lambda noun: noun.stat == "damage")
    if not asking.story.plays and damage is None:
        raise NotUnderstood
    if not asking.story.plays:
        asking.refs.attack(across(seat)).attacker.is_stronger = True
    _put_to_use(asking, saver, None)
    asking.reverse()
    if seat in asking.story.lp and damage is None:
        return Wins(across(seat))
    return Happens(Act.DAMAGE, seat, cause=Cause(damage.cause) if damage and damage.cause else None)
