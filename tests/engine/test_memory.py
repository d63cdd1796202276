"""What a card is taken to have been: on the field, at its summon, and face-down."""

import pytest

from app.effects.action import Action, Modifier
from app.effects.happening import Cause
from app.effects.history import Done
from app.effects.lasting import Lasting
from app.effects.selection import THIS_CARD, Amount, CardFilter, Measure, Past, Ref
from app.effects.verb import Verb
from tests.support.built import TARGET, doing, having, lasting, shown
from tests.support.duel import (
    RESOLVE,
    activate,
    at,
    monster,
    rule_on,
    rules_in,
    says,
    spell,
    trap,
    verdict_on,
)

PASS = {"do": "pass"}
DESTROY = doing(Action(verb=Verb.DESTROY, cards=TARGET), targets=True)
MAKE_DRAGON = lasting(
    Modifier(
        Lasting.CHANGE_TRAITS, CardFilter(ref=Ref.TARGET), traits=CardFilter(types=frozenset({"Dragon"}))
    )
)


@pytest.mark.parametrize(
    ("event", "verdict"),
    [
        ("a face-up Dragon monster you control is destroyed by card effect", "yes"),
        ("a face-up Warrior monster you control is destroyed by card effect", "no"),
        ("a Dragon monster you control is destroyed by card effect and sent to the GY", "no"),
        ("a Warrior monster is sent to the GY", "yes"),
        ("a Dragon monster is sent to the GY", "no"),
    ],
)
def test_a_trigger_sees_what_a_monster_was_and_what_it_arrives_as(event, verdict):
    cards = {
        "m": at(monster(), "1"),
        "change": at(MAKE_DRAGON, "1", "hand"),
        "kill": at(DESTROY, "1", "hand"),
        "watcher": at(trap(f"When {event}: Draw 1 card."), "1", "spell_trap"),
    }
    events = [activate("change", targets=["m"]), RESOLVE, activate("kill", targets=["m"]), RESOLVE]
    assert verdict_on(rule_on(cards, events=events), "watcher").verdict == verdict


@pytest.mark.parametrize(("how", "verdict"), [("synchro", "yes"), ("special", "no")])
def test_only_a_properly_summoned_monster_is_revived(how, verdict):
    cards = {
        "m": at("Stardust Dragon", "1", "graveyard", summoned=how),
        "r": at("Monster Reborn", "1", "hand"),
    }
    answer = verdict_on(rule_on(cards), "r")
    assert (answer.verdict, "summon.proper" in rules_in(answer)) == (verdict, verdict == "no")


def test_a_negated_summon_is_no_proper_one():
    cards = {
        "m": at("Stardust Dragon", "1", "extra"),
        "r": at("Monster Reborn", "1", "hand"),
        "no": at("Solemn Judgment", "2", "spell_trap"),
    }
    summon = {"do": "summon", "card": "m", "how": "synchro", "attempt": True}
    assert says(rule_on(cards, events=[summon, activate("no"), RESOLVE, PASS]), "r") == ("no", "act.target")


def test_a_monster_remembers_its_tributes_until_it_is_turned_face_down():
    used = Past(done=Done.USED, causes=frozenset({Cause.MATERIAL}), by_card=THIS_CARD)
    amount = Amount(measure=Measure.ORIGINAL_ATK, of=CardFilter(ref=Ref.SPENT, history=(used,), unseen=True))
    king = having(Modifier(Lasting.GAIN, THIS_CARD, stats=frozenset({Measure.ATK}), amount=amount))
    cards = {"king": at(king, "1", "hand"), "m": at(monster(atk=700, name="Fodder"), "1")}
    events = [
        {"do": "move", "card": "m", "to": "graveyard"},
        {"do": "summon", "card": "king", "how": "normal"},
    ]
    turns = [{"do": "position", "card": "king", "position": each} for each in ("set", "attack")]
    boards = (shown(rule_on(cards, events=each))["king"] for each in (events, events + turns))
    assert [(it.atk, it.certain) for it in boards] == [(1700, True), (1000, True)]


@pytest.mark.parametrize(("position", "verdict"), [("face_up", "yes"), ("set", "no")])
def test_a_card_banished_face_down_has_no_type(position, verdict):
    fetch = trap("Target 1 of your banished Warrior monsters; add it to your hand.")
    cards = {"m": at(monster(), "1", "banished", position=position), "t": at(fetch, "1", "spell_trap")}
    assert verdict_on(rule_on(cards), "t").verdict == verdict


def test_the_tributed_monster_of_a_continuous_effect_is_that_of_its_summon():
    text = "The ATK of this card becomes the combined original ATK of the Tributed monsters."
    cards = {"king": at(monster(text, level=6), "1", "hand"), "m": at(monster(atk=700, name="Fodder"), "1")}
    events = [
        {"do": "move", "card": "m", "to": "graveyard"},
        {"do": "summon", "card": "king", "how": "tribute"},
    ]
    king = shown(rule_on(cards, events=events))["king"]
    assert (king.atk, king.certain) == (700, True)


@pytest.mark.parametrize(("tribute", "zone"), [("giver", "monster"), ("other", "graveyard")])
def test_a_material_protects_the_monster_that_it_made(tribute, zone):
    text = "A monster that was Tribute Summoned using this card cannot be destroyed by card effects."
    cards = {
        "giver": at(monster(text), "1"),
        "other": at(monster(), "1"),
        "big": at(monster(level=5), "1", "hand"),
        "x": at(spell("Destroy all monsters on the field."), "1", "hand"),
    }
    summon = [
        {"do": "move", "card": tribute, "to": "graveyard"},
        {"do": "summon", "card": "big", "how": "tribute"},
    ]
    assert shown(rule_on(cards, events=[*summon, activate("x"), RESOLVE]))["big"].zone == zone


def test_a_monster_that_takes_a_name_copies_that_monsters_effects_and_not_its_own():
    text = (
        "Once per turn: You can target 1 Effect Monster in your GY; banish that target, and if you do, "
        "until the End Phase, this card's name becomes that monster's, and replace this effect with that "
        "monster's original effects."
    )
    cards = {"m": at(monster(text), "1"), "model": at(monster("This card gains 500 ATK."), "1", "graveyard")}
    assert shown(rule_on(cards, events=[activate("m", targets=["model"]), RESOLVE]))["m"].atk == 1500
