"""What holds for every board. Building each one also shows that the engine does not crash on it."""

import random

import pytest
from msgspec import to_builtins

from app.engine.rulebook import RULES
from tests.support.boards import random_situation
from tests.support.duel import reasons_in, rule_on

SEEDS = range(250)
OTHER_SIDE = str.maketrans("12", "21")


@pytest.fixture(scope="module")
def duels():
    situations = [random_situation(seed) for seed in SEEDS]
    return [(cards, attack, fields, rule_on(cards, attack, **fields)) for cards, attack, fields in situations]


def card_verdicts(ruling):
    for name, moment in (("now", ruling.now), *((window.window, window) for window in ruling.windows)):
        yield from ((name, card) for card in moment.cards)


def answers(ruling, original_id=lambda card_id: card_id):
    """Every verdict, free of the ids, the order and the sides in which it was given."""
    found = {
        "illegal": [each.event for each in ruling.illegal],
        "chain": [link.outcome for link in ruling.chain],
    }
    for moment, card in card_verdicts(ruling):
        found[moment, original_id(card.id)] = (
            card.verdict,
            card.summon,
            [each.verdict for each in card.effects],
        )
    if ruling.battle:
        found["replay"] = (ruling.replay.verdict, sorted(map(original_id, ruling.replay.targets)))
        found["battle"] = (ruling.battle.certain, sorted(map(original_id, ruling.battle.destroyed)))
        found["damage"] = sorted(ruling.battle.damage.values())
    return found


def unordered(value):
    """Plain data, free of the order in which the cards were listed."""
    if isinstance(value, dict):
        return {key: unordered(item) for key, item in value.items()}
    return sorted(map(unordered, value), key=repr) if isinstance(value, list | tuple) else value


def rewritten(value, keys, change):
    if isinstance(value, list):
        return [rewritten(item, keys, change) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        key: rewritten(item, keys, change) if key not in keys
        else [change(each) for each in item] if isinstance(item, list) else change(item)
        for key, item in value.items()
    }  # fmt: skip


def test_every_verdict_has_a_reason_from_the_rule_book(duels):
    for *_, ruling in duels:
        answered = [card for _, card in card_verdicts(ruling)]
        answered += [effect for card in answered for effect in card.effects]
        answered += [
            *ruling.chain,
            *ruling.illegal,
            *ruling.doubtful,
            *filter(None, (ruling.replay, ruling.battle)),
        ]
        assert all(each.reasons for each in answered)
        assert all(card.summon_reasons for card in ruling.now.cards if card.summon)
        assert {reason["rule"] for reason in reasons_in(ruling)} <= RULES.keys()


def test_every_quote_is_in_its_cards_text(duels):
    quoted = 0
    for cards, _, _, ruling in duels:
        for reason in filter(lambda reason: reason.get("quote"), reasons_in(ruling)):
            card = cards[reason["values"].get("source") or reason["values"]["card"]]["card"].card
            assert any(
                reason["quote"] in text for text in (*card.texts.values(), *card.pendulum_texts.values())
            )
            quoted += 1
    assert quoted > len(duels)


def test_making_a_board_partial_never_turns_a_yes_into_a_no(duels):
    for cards, attack, fields, complete in duels:
        if complete.illegal and fields["events"]:
            continue  # which effect an illegal `activate` means may itself turn on what is unlisted
        partial = dict(answers(rule_on(cards, attack, **fields, board="partial")))
        for moment, card in card_verdicts(complete):
            verdict, summon, _ = partial[moment, card.id]
            assert (card.verdict, verdict) != ("yes", "no"), (moment, card)
            assert (card.summon, summon) != ("yes", "no"), (moment, card)


def test_renaming_ids_changes_no_verdict(duels):
    for cards, attack, fields, ruling in duels:
        renamed = {card_id: f"{9 - index}{card_id}" for index, card_id in enumerate(cards)}
        again = rule_on(
            {renamed[card_id]: card for card_id, card in cards.items()},
            attack and tuple(map(renamed.get, attack)),
            **rewritten(fields, {"card", "target", "targets"}, renamed.get),
        )
        assert answers(again, lambda card_id: card_id[1:]) == answers(ruling)


def test_reordering_the_cards_changes_nothing(duels):
    for seed, (cards, attack, fields, ruling) in enumerate(duels):
        shuffled = dict(random.Random(seed).sample(list(cards.items()), len(cards)))
        again = rule_on(shuffled, attack, **fields)
        assert answers(again) == answers(ruling)
        assert unordered(to_builtins(again)) == unordered(to_builtins(ruling))


def test_swapping_the_sides_changes_no_verdict(duels):
    def swapped(value):
        return rewritten(value, {"seat", "turn_player"}, lambda seat: seat.translate(OTHER_SIDE))

    for cards, attack, fields, ruling in duels:
        assert answers(rule_on(swapped(cards), attack, **swapped(fields))) == answers(ruling)
