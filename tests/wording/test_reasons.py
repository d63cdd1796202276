import msgspec
import pytest

from app.engine.card_timing import timing_of
from app.engine.judge import judge
from app.engine.situation import RuleSet
from app.wording.cards import names_in
from app.wording.reasons import reason_text, word_json, word_ruling, word_timings
from tests.support.duel import activate, at, reasons_in, situation, starter_cards

NAMES = {"a": "Waboku", "b": "the attacking monster"}
BATTLE = situation(
    {
        "elf": at("Gemini Elf", "1A"),
        "other": at("Gemini Elf", "2A"),
        "force": at("Mirror Force", "2A", "spell_trap"),
        "mst": at("Mystical Space Typhoon", "1A", "hand"),
    },
    attack=("elf", "other"),
    events=[activate("force")],
    format="tag",
)


def test_every_reason_of_a_ruling_is_worded():
    texts = [reason.get("text", "") for reason in reasons_in(word_ruling(judge(BATTLE), names_in(BATTLE)))]
    assert len(texts) > 40
    assert all(text.endswith(".") and "%(" not in text for text in texts)


def test_a_stored_ruling_is_worded_like_a_fresh_one():
    stored = msgspec.json.decode(msgspec.json.encode(judge(BATTLE)))
    fresh = msgspec.json.decode(msgspec.json.encode(word_ruling(judge(BATTLE), names_in(BATTLE))))
    assert word_json(stored, names_in(BATTLE)) == fresh


def test_namesakes_are_told_apart():
    names = names_in(BATTLE)
    assert (names["elf"], names["other"]) == ("Gemini Elf (Player 1A)", "Gemini Elf (Player 2A)")


@pytest.mark.parametrize(
    ("rule", "values", "text"),
    [
        ("attack.declare", {"why": "allowed", "card": "b"}, "The attacking monster can declare an attack."),
        (
            "attack.target",
            {"why": "allowed", "card": "b", "other": None},
            "The attacking monster can attack directly.",
        ),
        (
            "act.cost",
            {"why": "cost_assumed", "card": "a"},
            "This assumes that the cost of Waboku can be paid.",
        ),
        (
            "act.cost",
            {"why": "from_a_later_version", "card": "a"},
            "The whole cost of Waboku must be payable.",
        ),
        (
            "act.location",
            {"why": "wrong_zone", "card": "a"},
            "This effect of Waboku cannot be used from where the card is.",
        ),
        ("act.cost", {"why": "cost_unmet", "card": "gone"}, "The cost of an unlisted card cannot be paid."),
        ("no.such-rule", {}, "The rule no.such-rule applies."),
    ],
)
def test_a_reason_always_has_a_sentence(rule, values, text):
    assert reason_text(rule, values, NAMES) == text


def test_a_name_is_never_read_as_a_template():
    assert "100% (card)s" in reason_text("act.set-this-turn", {"card": "a"}, {"a": "100% (card)s"})


def test_remembered_sentences_follow_the_names_and_the_language(korean):
    stored = [{"rule": "act.set-this-turn", "values": {"card": "a"}}]
    assert word_json(stored, {"a": "달의 서"})[0]["text"] == "달의 서는 이번 턴에 세트되었습니다."
    assert word_json(stored, {"a": "싸이크론"})[0]["text"] == "싸이크론은 이번 턴에 세트되었습니다."


def test_the_engines_own_timings_are_left_unworded():
    timings = timing_of(starter_cards().find("Honest"), RuleSet.TCG)
    assert "Honest" in word_timings(timings, "Honest")[0].reasons[0].text
    assert timings[0].reasons[0].text == ""
