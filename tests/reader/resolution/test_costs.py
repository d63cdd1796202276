import pytest

from app.reader.costs.payment import read_payment
from app.reader.pre_psct.bodies import read_old_body
from tests.support.phrases import reading


@pytest.mark.parametrize(
    ("words", "verbs", "targets"),
    [
        ("Pay 1000 LP", ["pay_lp"], 0),
        ("detach 1 Xyz Material from this card, then target 1 card on the field", ["detach"], 1),
        ("target 1 monster you control and discard 1 card", ["discard"], 1),
        ("banish this card and Tribute 1 monster", ["banish", "tribute"], 0),
        ("remove 2 Spell Counters from your field", ["remove_counter"], 0),
        ("Activate this card by Tributing 2 monsters", ["tribute"], 0),
        ("target 1 monster you control and 1 card your opponent controls", [], 2),
        ("declare 1 card name", ["declare"], 0),
        ("activate 1 of these effects", [], 0),
    ],
)
def test_costs_and_targets(words, verbs, targets):
    payment = reading(read_payment, words)
    assert ([cost.verb for cost in payment.costs], len(payment.targets), payment.unread) == (
        verbs,
        targets,
        (),
    )


@pytest.mark.parametrize(
    ("words", "zones"), [("discard 1 card", {"hand"}), ("Tribute 1 monster", {"monster"})]
)
def test_the_verb_says_where_a_cost_comes_from(words, zones):
    cards = reading(read_payment, words).costs[0].cards.cards
    assert (cards.party, cards.zones) == ("you", zones)


@pytest.mark.parametrize(
    ("words", "part"), [("sing 1 song", "cost"), ("target 1 handsome monster", "target")]
)
def test_what_is_not_understood_is_kept(words, part):
    assert [clause.part for clause in reading(read_payment, words).unread] == [part]


def test_a_target_is_measured_against_the_card_paid():
    payment = reading(
        read_payment, "Tribute 1 Link Monster, then target cards on the field equal to its Link Rating"
    )
    assert payment.targets[0].size.of.ref == "cost"


@pytest.mark.parametrize(
    ("words", "costs", "targets", "actions"),
    [
        ("Pay 500 Life Points to draw 1 card", ["pay_lp"], 0, ["draw"]),
        ("Select 1 monster on the field and remove it from play", [], 1, ["banish"]),
        ("Discard 1 card to select and destroy 1 monster on the field", ["discard"], 1, ["destroy"]),
        ("Destroy 1 monster on your side of the field to draw 1 card", [], 1, ["destroy", "draw"]),
        ("Add 1 monster from your Deck to your hand", [], 0, ["add_to_hand"]),
        ("Destroy 1 monster you control and 1 card your opponent controls", [], 2, ["destroy", "destroy"]),
    ],
)
def test_old_wordings(words, costs, targets, actions):
    payment, resolution = reading(read_old_body, words, old_wording=True)
    assert [cost.verb for cost in payment.costs] == costs
    assert len(payment.targets) == targets
    assert [action.verb for action in resolution.actions] == actions


def test_an_old_clause_that_hides_a_target_leaves_the_activation_in_doubt():
    payment, _ = reading(read_old_body, "Select 1 handsome monster and destroy it", old_wording=True)
    assert [clause.part for clause in payment.unread] == ["target"]


@pytest.mark.parametrize("cards", ['1 "Moth" and this card', 'this card and 1 "Moth"'])
def test_this_card_shares_the_gy_with_the_other_cost(cards):
    costs = reading(read_payment, f"banish {cards} from your GY").costs
    assert [cost.cards.cards.zones for cost in costs] == [{"graveyard"}] * 2
