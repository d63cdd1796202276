"""A modifier whose conditions are not known, or a field that a verb ignores, leaves a doubt."""

import pytest

from app.effects.action import Action, Modifier
from app.effects.condition import Unseen
from app.effects.lasting import Lasting
from app.effects.selection import CardFilter
from app.effects.terms import Party, Phase, Position
from app.effects.verb import Verb
from app.engine.vocabulary import accounts
from app.engine.vocabulary.gaps import gaps_in
from tests.support.built import MONSTERS, TARGET, having, shown
from tests.support.duel import RESOLVE, activate, at, monster, rule_on, spell

UNKNOWN = (Unseen(),)
DEFENDING = CardFilter(positions=frozenset({Position.DEFENSE}))


def board(modifier):
    return {"source": at(having(modifier), "2"), "m": at(monster(), "1"), "new": at(monster(), "1", "hand")}


@pytest.mark.parametrize(
    "modifier",
    [
        Modifier(Lasting.FORCED_POSITION, MONSTERS, traits=DEFENDING, conditions=UNKNOWN),
        Modifier(Lasting.CONTROLS, MONSTERS, Party.YOU, conditions=UNKNOWN),
    ],
)
def test_what_it_may_do_to_a_card_is_in_doubt(modifier):
    ruling = rule_on(board(modifier), events=[{"do": "summon", "card": "new", "how": "normal"}])
    assert not shown(ruling)["new"].certain


@pytest.mark.parametrize(
    ("modifier", "event"),
    [
        (
            Modifier(Lasting.POSITION_LOCKED, MONSTERS, conditions=UNKNOWN),
            {"do": "position", "card": "m", "position": "defense"},
        ),
        (
            Modifier(Lasting.SKIP, phases=frozenset({Phase.BATTLE}), conditions=UNKNOWN),
            {"do": "phase", "phase": "battle"},
        ),
    ],
)
def test_what_it_may_forbid_is_doubtful(modifier, event):
    assert [each.event for each in rule_on(board(modifier), events=[event]).doubtful] == [0]


def test_a_field_is_applied_only_by_the_verbs_that_read_it():
    gaps = [list(gaps_in(Action(verb, TARGET, onto=TARGET))) for verb in (Verb.EQUIP, Verb.DESTROY)]
    assert gaps == [[], ["Action.onto"]]


def test_an_unread_step_that_speaks_of_lp_puts_them_in_doubt():
    cards = {"x": at(spell("Shuffle a wombat sideways and lose LP for each such wombat."), "1", "hand")}
    assert not rule_on(cards, events=[activate("x"), RESOLVE]).lp_certain


def test_a_field_that_a_step_does_not_share_with_all_names_its_verbs():
    named = accounts.APPLIED[Action] - accounts.APPLIED_BY.keys()
    assert {"cards", "party", "amount", "position", "side", "to"}.isdisjoint(named)
    assert list(gaps_in(Action(Verb.DRAW, position=Position.SET))) == ["Action.position"]
    assert {*accounts.APPLIED_BY["cards"], *accounts.NO_BEARING_BY["cards"]} <= set(Verb)
