"""Cards that are spoken of by their part in a play: the target, the attacker, the other one."""

from typing import TYPE_CHECKING

from app.ask.grammar.fitting import is_in_play
from app.ask.grammar.phrases import Noun
from app.ask.staging.abilities import can_target
from app.ask.staging.hints import activated
from app.ask.story import ASKER, OPPONENT, Thing, Use, across, is_present
from app.cards.model import CardKind
from app.engine.situation import Seat

if TYPE_CHECKING:
    from app.ask.grammar.referents import Referents

_ATTACKERS = {"im": ASKER, "i": ASKER} | dict.fromkeys(("hes", "he", "they", "theyre"), OPPONENT)


def fellow_target(refs: "Referents") -> Thing | None:
    """ "The other", where one target of a card that may have several has been spoken of."""
    for play in [each for each in refs.story.plays if isinstance(each, Use) and is_present(each)]:
        effects = activated(play.card.known) if play.card.known else []
        wanted = [target for effect in effects for target in effect.targets if target.most != 1]
        if wanted and play.on and play.on.known is None and play.on.count == 1 and not play.more_targets:
            play.more_targets.append(refs.new(Thing(seat=play.on.seat, kind=play.on.kind)))
            return play.more_targets[0]
    return None


def beside_the_target(refs: "Referents") -> Thing | None:
    """ "The other one", after an attack on one of two."""
    unspoken = (each for each in refs.story.things if each not in refs.spoken and not refs.takes_part(each))
    return next((each for each in unspoken if refs.story.attack and each.is_monster and each.on_field), None)


def _is_an_aimed_card(thing: Thing) -> bool:
    return thing.known is not None and not is_in_play(thing) and can_target(thing.known)


def aimed_card(refs: "Referents", seat: Seat | None) -> Thing:
    refs.tell_of_the_first_link()
    uses = [each for each in refs.story.plays if isinstance(each, Use)]
    uses = list(filter(is_present, uses)) or uses
    if seat and refs.story.attack is None:
        own = [it for it in uses if it.card.seat == seat]
        uses = own if any(it.card.known and can_target(it.card.known) for it in own) else uses
    aiming = [it.card for it in uses if _is_an_aimed_card(it.card)]
    uses = [it for it in uses if it.on not in aiming] or uses  # Its own target is meant, and not itself.
    uses = [it for it in uses if not (it.is_chained and it.on and it.on.is_another)] or uses
    if refs.story.attack is None and (found := next((it.on for it in reversed(uses) if it.on), None)):
        return found
    if refs.story.attack is None and uses:
        uses[0].on = refs.new(Thing())
        return uses[0].on
    bare = refs.last(lambda thing: thing in refs.bare and _is_an_aimed_card(thing))
    if refs.story.attack is None and bare and bare.known:
        return refs.aim_at(None, bare.known, seat)
    aimers = [each for each in dict.fromkeys(refs.in_clause) if each.known and can_target(each.known)]
    if refs.story.attack is None and aimers[1:] and (known := aimers[-1].known):
        return refs.aim_at(None, known, seat)
    if refs.story.attack is None and aimers:
        return refs.new(Thing(kind=CardKind.MONSTER, on_field=True))
    return battler(refs, Noun(0, 0, head="defender"), seat)


def battler(refs: "Referents", noun: Noun, seat: Seat | None) -> Thing:
    is_defender = noun.head == "defender"
    attacking = next((_ATTACKERS[word] for word in noun.word.split() if word in _ATTACKERS), None)
    if refs.story.attack is None and attacking is None and seat:
        attacking = seat
    attack = refs.attack(attacking)
    attack.is_direct |= noun.word.startswith("direct")
    if not is_defender and (noun.head == "attacker" or seat in (None, attack.attacker.seat)):
        return attack.attacker
    if attack.target is None:
        attack.target = Thing(
            seat=attack.attacker.seat and across(attack.attacker.seat), kind=CardKind.MONSTER
        )
        refs.story.things.append(attack.target)
    return attack.target
