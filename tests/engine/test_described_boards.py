"""Boards that are only partly known: zones listed in full, unnamed cards, and moves that may be replaced."""

import pytest

from app.contract.parse import parse_situation
from app.contract.write import situation_json
from tests.support.duel import (
    RESOLVE,
    activate,
    at,
    monster,
    rule_on,
    situation,
    spell,
    starter_cards,
    trap,
    verdict_on,
)

HUNT = spell("Target 1 DARK monster your opponent controls; destroy it.")
WIPE = spell("Destroy all monsters your opponent controls.")


@pytest.mark.parametrize(
    ("listed", "verdict"),
    [({}, "yes"), ({"2": ["monster"]}, "no"), ({"1": ["monster"]}, "yes"), ({"2": ["hand"]}, "yes")],
)
def test_only_a_zone_listed_in_full_can_lack_a_card(listed, verdict):
    cards = {"hunt": at(HUNT, "1", "hand"), "foe": at(monster(), "2")}
    assert verdict_on(rule_on(cards, board="partial", listed_in_full=listed), "hunt").verdict == verdict


@pytest.mark.parametrize(("tags", "verdict"), [(["synchro"], "yes"), (["xyz"], "no"), (["tuner"], "yes")])
def test_an_unnamed_card_has_one_frame(tags, verdict):
    hunt = spell("Target 1 Synchro Monster on the field; destroy it.")
    cards = {"hunt": at(hunt, "1", "hand"), "foe": at(None, "2", traits={"tags": tags})}
    assert verdict_on(rule_on(cards), "hunt").verdict == verdict


@pytest.mark.parametrize(
    ("abilities", "zone"),
    [([], "graveyard"), (["unaffected"], "monster"), (["effect_indestructible"], "monster")],
)
def test_an_ability_that_is_only_told(abilities, zone):
    cards = {"foe": at(None, "2", abilities=abilities), "wipe": at(WIPE, "1", "hand")}
    assert rule_on(cards, events=[activate("wipe"), RESOLVE]).board[0].zone == zone


@pytest.mark.parametrize(("replaceable", "zone"), [(False, "graveyard"), (True, "banished")])
def test_a_replaceable_move_goes_where_the_effects_in_force_send_it(replaceable, zone):
    void = trap("Any card sent to the GY is banished instead.", "continuous")
    cards = {"it": at(monster(), "1", "hand"), "void": at(void, "2", "spell_trap", position="face_up")}
    move = {"do": "move", "card": "it", "to": "graveyard", "replaceable": replaceable}
    assert rule_on(cards, events=[move]).board[0].zone == zone


def test_these_fields_are_written_back():
    cards = {"foe": at(None, "2", abilities=["piercing"], traits={"tags": ["xyz"], "level": 4})}
    given = situation(cards, listed_in_full={"2": ["monster"]})
    assert parse_situation(situation_json(given), starter_cards()) == given
