"""Each verb leads to its own reading."""

from app.ask.grammar.phrases import ACTS, NotUnderstood
from app.ask.grammar.plays import attacking, card_verbs, deeds, summoning, uses
from app.ask.grammar.plays.reader import Plays
from app.ask.story import (
    Play,
    across,
)


def read_verb(reader: Plays) -> Play | None:
    verb = reader.clause.verb
    assert verb
    for noun in [each for each in reader.clause.nouns if each.card and each.place and not each.prep]:
        if (
            noun.place
            and verb.value in ("use", "chain", "resolve")
            and reader.seat
            and reader.refs.seat(noun.place.owner) == across(reader.seat)
        ):
            noun.place = None  # "on his board" is what it is used on
    readers = {
        "use": uses.use_card,
        "chain": uses.use_card,
        "trigger": uses.use_card,
        "resolve": card_verbs.resolve,
        "work": card_verbs.resolve,
        "summon": summoning.read_summon,
        "revive": summoning.read_summon,
        "return_self": summoning.read_summon,
        "attack": attacking.read_attack,
        "hit": attacking.hit,
        "set": card_verbs.set_card,
        "flip": card_verbs.flip,
        "negate": card_verbs.negate,
        "stop": card_verbs.negate,
        "declare": card_verbs.declare,
        "choose": card_verbs.choose,
        "equip": card_verbs.read_equip,
        "cancel": attacking.replay_choice,
        "retarget": attacking.replay_choice,
        "take": attacking.take,
    }
    if verb.value not in readers and verb.value not in ACTS:
        raise NotUnderstood
    return readers.get(verb.value, deeds.any_deed)(reader)
