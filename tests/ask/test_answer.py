"""Each kind of question gets its reading, its smallest board and its answer."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app.ask.reply import Kind
from app.contract.parse import parse_situation
from app.effects.terms import DAMAGE_STEP, Window
from app.engine.judge import judge
from app.engine.situation import Correction, Retarget
from tests.support.asking import asked, gist, links, name_of, named, placed
from tests.support.duel import starter_cards

ASH = "Ash Blossom & Joyous Spring"
KALUT = "Blackwing - Kalut the Moon Shadow"
MST = "Mystical Space Typhoon"


def test_timing_in_the_damage_step_needs_no_board(ask):
    answer = ask("can i ash in damage step")
    assert (named(answer), set(answer.windows)) == ([ASH], DAMAGE_STEP)
    assert gist(answer) == ("timing", "no", "ds.closed")
    assert answer.situation is None
    assert answer.ruling is None


def test_one_window_and_the_rules_are_read_from_the_question(ask):
    answer = ask("ocg: is droplet allowed during damage calc")
    assert (named(answer), answer.windows, answer.rules) == (["Forbidden Droplet"], (Window.DURING,), "ocg")
    assert gist(answer) == ("timing", "no", "ds.atk-def")


def test_the_last_window(ask):
    text = ask("whats the last time i can activate kalut").headline.text
    assert (
        text == "The last moment to activate Blackwing - Kalut the Moon Shadow is before damage calculation."
    )


@pytest.mark.parametrize(
    ("text", "link", "card", "window", "verdict"),
    [
        ("can i chain book of moon to honest", "Honest", "Book of Moon", Window.BEFORE, "no"),
        ("gorz vs solemn judgment", "Gorz the Emissary of Darkness", "Solemn Judgment", Window.AFTER, "no"),
        ("solemn judgment vs gorz", "Gorz the Emissary of Darkness", "Solemn Judgment", Window.AFTER, "no"),
        (
            "does stardust negate man eater bug after it gets attacked",
            "Man-Eater Bug",
            "Stardust Dragon",
            Window.AFTER,
            "yes",
        ),
        ("does stardust negate man eater bug", "Man-Eater Bug", "Stardust Dragon", None, "yes"),
        ("can you ash maxx c", 'Maxx "C"', ASH, None, "yes"),
        (
            "why cant i chain called by to mystic tomato",
            "Mystic Tomato",
            "Called by the Grave",
            Window.END,
            "no",
        ),
        ("can i ash sangan", "Sangan", ASH, None, "yes"),
        ("why cant i ash sangan", "Sangan", ASH, Window.END, "no"),
        ("can rota be ashed", "Reinforcement of the Army", ASH, None, "yes"),
        ("opp activates raigeki, can i respond with stardust?", "Raigeki", "Stardust Dragon", None, "yes"),
        (
            "i attack into a set ryko, can i chain divine wrath",
            "Ryko, Lightsworn Hunter",
            "Divine Wrath",
            Window.AFTER,
            "yes",
        ),
        ("chaining book of moon to kalut legal?", KALUT, "Book of Moon", Window.BEFORE, "no"),
        ("opp's kalut vs my book of moon", KALUT, "Book of Moon", Window.BEFORE, "no"),
        ("can i veiler maxx c", 'Maxx "C"', "Effect Veiler", None, "no"),
    ],
)
def test_the_first_link_is_staged_where_it_is_really_activated(ask, text, link, card, window, verdict):
    answer = ask(text)
    assert (answer.kind, links(answer)[0], asked(answer)) == ("chain", link, card)
    assert (answer.ruling.now.window, answer.headline.verdict) == (window, verdict)
    assert placed(answer, link).seat != placed(answer, card).seat
    assert all(each.event == len(answer.parsed.events) - 1 for each in answer.ruling.illegal)


def test_it_is_the_card_that_was_answered_that_may_still_go_off(ask):
    answer = ask("he mst'd my mirror force, does it still go off")
    assert (answer.kind, links(answer), asked(answer)) == ("chain", ["Mirror Force", MST], "Mirror Force")
    assert (answer.ruling.now.window, answer.headline.verdict) == (Window.BATTLE_STEP, "yes")
    assert placed(answer, "Mirror Force").seat != placed(answer, MST).seat
    assert not answer.ruling.illegal


def test_a_searcher_destroyed_by_battle_is_in_the_graveyard(ask):
    answer = ask("why cant i chain called by to mystic tomato")
    assert {each.id: each.zone for each in answer.ruling.board}["mystic-tomato"] == "graveyard"


def test_being_chained_is_not_negating(ask):
    answer = ask("does mst negate mirror force")
    assert links(answer) == ["Mirror Force", MST]
    assert answer.headline.text == (f"No: {MST} can be chained to Mirror Force, but does not negate it.")
    assert ask("does mirror force still resolve if i mst it").headline.verdict == "yes"


def test_a_yes_on_a_chain_says_what_it_does(ask):
    assert ask("can i chain mst to call of the haunted").headline.text.endswith("resolves with no effect.")
    assert ask("can you ash maxx c").headline.text.endswith("negates its effect.")


def test_a_chain_of_three(ask):
    answer = ask("my pot of duality got ashed, can i called by it")
    assert (links(answer), asked(answer)) == (["Pot of Duality", ASH], "Called by the Grave")
    assert answer.headline.verdict == "yes"


@pytest.mark.parametrize(
    ("text", "verdict", "rule"),
    [
        ("he attacks directly, i use call of the haunted, is there a replay?", "yes", "replay.count-changed"),
        ("opp attacks my monster, i compulse it, can he pick a new target", "yes", "replay.count-changed"),
        ("opp attacks my gemini elf, i book of moon it, is that a replay", "no", "replay.no-cause"),
        ("opponent attacks direct, i drop battle fader, replay?", "no", "attack.stopped"),
        (
            "he attacks directly and i use back to the front, does he get to redeclare",
            "yes",
            "replay.count-changed",
        ),
    ],
)
def test_replays(ask, text, verdict, rule):
    answer = ask(text)
    assert gist(answer) == ("replay", verdict, rule)
    assert placed(answer, links(answer)[0]).seat == "1"


def test_a_card_after_a_replay(ask):
    answer = ask("mirror force after a replay?")
    assert isinstance(answer.parsed.events[-1], Retarget)
    assert (asked(answer), *gist(answer)[1:]) == ("Mirror Force", "no", "replay.not-declaration")


@pytest.mark.parametrize(
    ("text", "card", "verdict"),
    [
        (
            "CL1 rota, CL2 coth on stratos, will stratos miss the timing",
            "Elemental HERO Stratos",
            "yes",
        ),
        ("call of the haunted on stratos, does it miss timing", "Elemental HERO Stratos", "no"),
        ("i tribute peten for jinzo does it miss timing", "Peten the Dark Clown", "yes"),
        ("does dupe frog miss timing if used as synchro material", "Dupe Frog", "yes"),
        ("does sangan miss timing if it is destroyed at cl2", "Sangan", "no"),
    ],
)
def test_missed_timing(ask, text, card, verdict):
    answer = ask(text)
    assert (answer.kind, asked(answer), answer.headline.verdict) == ("missed_timing", card, verdict)


def test_a_battle(ask):
    answer = ask("what happens if my gemini elf attacks his set spirit reaper")
    elf, reaper = placed(answer, "Gemini Elf"), placed(answer, "Spirit Reaper")
    assert (answer.parsed.attack.attacker, answer.parsed.attack.target) == (elf.id, reaper.id)
    assert (elf.seat, reaper.seat, reaper.position) == ("1", "2", "set")
    assert answer.headline.text.startswith("No monster is destroyed and there is no battle damage")


def test_battle_damage_is_told_from_the_askers_side(ask):
    assert "you take 1400 battle damage" in ask("my sangan gets attacked by jinzo who wins").headline.text


def test_a_direct_attack_past_two_monsters(ask):
    answer = ask("opp has two marauding captains, can i attack directly")
    captains = [card for card in answer.parsed.cards if card.known]
    assert [card.seat for card in captains] == ["2", "2"]
    assert (name_of(answer, answer.parsed.attack.attacker), answer.parsed.attack.target) == (None, None)
    assert gist(answer) == ("attack", "no", "attack.target")


def test_a_ban_on_attacking_is_no_mere_choice_of_target(ask):
    assert gist(ask("he controls gravity bind, can my blue eyes attack?")) == (
        "attack",
        "no",
        "attack.declare",
    )


def test_tag_wording(ask):
    answer = ask("in a tag duel who draws for dark bribe")
    assert (answer.kind, answer.situation["format"]) == ("tag", "tag")
    assert "2B" in answer.headline.text
    assert "1B" in ask("2A activates dark bribe who draws").headline.text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("can i activate mirror force under jinzo", ("activation", "no", "act.prohibited")),
        ("does jinzo stop mirror force", ("activation", "yes", "act.prohibited")),
        ("can i use mst from hand on my opponents turn", ("activation", "no", "act.quick-play-hand")),
        ("can i activate torrential the turn i set it", ("activation", "no", "act.set-this-turn")),
        ("can i use veiler in the battle phase", ("activation", "no", "act.condition")),
        ("does mirror force target", ("fact", "no", None)),
        ("is ash once per turn", ("fact", "yes", None)),
        ("does mst negate", ("fact", "no", None)),
        ("blue eyes vs dark magician", ("battle", None, "battle.calculation")),
    ],
)
def test_other_questions(ask, text, expected):
    assert gist(ask(text)) == expected


def test_a_summon_is_answered_by_the_card_that_waits_for_one(ask):
    assert ask("bottomless vs cyber dragon").headline.verdict == "yes"
    assert ask("can i torrential monster reborn").headline.verdict == "yes"


@pytest.mark.parametrize(
    ("text", "like"),
    [
        ("데미지 스텝에 우라라 발동 가능?", "can i ash in damage step"),
        ("하루 우라라로 증식의 G 막을 수 있나요", "does ash negate maxx c"),
        ("오네스트에 달의 서 체인 돼?", "can i chain book of moon to honest"),
        ("태그 듀얼에서 마궁의 뇌물은 누가 드로우하나요", "in a tag duel who draws for dark bribe"),
        ("¿puedo encadenar Tifón del Espacio Místico a Fuerza de Espejo?", "can i chain mst to mirror force"),
        ("¿hasta cuándo puedo usar Kalut?", "whats the last time i can activate kalut"),
        ("¿puedo usar Cilindro Mágico después de una repetición?", "magic cylinder after a replay"),
        ("posso ativar Força do Espelho na etapa de dano?", "mirror force in the damage step"),
        ("posso usar Livro da Lua em resposta ao Honesto?", "can i chain book of moon to honest"),
        (
            "o oponente ataca diretamente, eu ativo Chamado dos Assombrados, tem replay?",
            "opp attacks direct, i use coth, replay?",
        ),
        ("Força do Espelho depois do replay?", "mirror force after a replay?"),
        ("増殖するGに灰流うららをチェーンできますか", "can you ash maxx c"),
        ("青眼の白龍でマシュマロンを攻撃したらどうなりますか", "blue eyes attacks marshmallon"),
    ],
)
def test_other_languages_read_like_english(ask, text, like):
    answer, english = ask(text), ask(like)
    assert english.kind not in (Kind.UNKNOWN, Kind.UNSURE)
    assert (answer.understood, answer.headline.text) == (english.understood, english.headline.text)


def test_an_unsure_card_is_offered_not_guessed(ask):
    unsure = ask("can i chain hole to honest")
    assert (unsure.kind, unsure.headline.verdict, unsure.situation) == ("unsure", None, None)
    picks = dict(unsure.choices)["Trap Hole"]
    assert named(ask("can i chain hole to honest", picks=picks)) == ["Trap Hole", "Honest"]


def test_everyday_words_are_not_taken_for_cards(ask):
    answer = ask(
        "a monster is revealed, which lowers my options; is a dragon safe, or can i use honest in damage step"
    )
    assert named(answer) == ["Honest"]
    assert "revealed" in " ".join(answer.ignored)


def test_a_card_that_is_not_known_is_never_dropped_in_silence(ask):
    for text in ("can i chain ash to zzyzx", "my zzyzx attacks his sangan"):
        answer = ask(text)
        assert answer.headline.verdict is None
        assert "zzyzx" in " ".join(answer.ignored)


def test_other_effects_and_moments_are_offered(ask):
    text = "can i ash sangan"
    assert "Then comes the moment for Sangan: this card goes to the GY." in ask(text).assumed
    [in_battle] = ask(text).choices
    assert ask(text, picks=in_battle.picks).headline.verdict == "no"
    text = "honest vs book of moon"
    other_effect = ask(text).choices[0]
    assert ask(text, picks=other_effect.picks).ruling.chain[0].effect == "1"


def test_the_situation_can_be_judged_again_as_it_is_given(ask):
    for text in (
        "gorz vs solemn judgment",
        "in a tag duel who draws for dark bribe",
        "can i chain mst to solemn",
    ):
        answer = ask(text)
        again = judge(parse_situation(answer.situation, starter_cards()))
        assert [card.verdict for card in again.now.cards] == [
            card.verdict for card in answer.ruling.now.cards
        ]


def test_a_correction_is_followed(ask):
    def corrections(cards):
        return [
            Correction(
                card_key=card.key, effect="1", windows=DAMAGE_STEP, allowed=True, note_id="n", title="T"
            )
            for card in cards
        ]

    answer = ask("book of moon in the damage step", corrections=corrections)
    assert gist(answer) == ("timing", "yes", "note.correction")


def test_with_no_card_the_rule_book_answers(ask):
    assert ask("what is a replay").rule == "replay.count-changed"
    assert [ask(text).kind for text in ("", "???", "asdfgh qwerty")] == ["unknown"] * 3


WORDS = [
    "ash", "honest", "mst", "gorz", "sangan", "scapegoat", "jinzo", "call of the haunted", "can i", "chain",
    "to", "on", "vs", "attacks", "attacked", "direct", "replay", "after", "miss timing", "cl1", "cl2", "tag",
    "partner", "has 2", "tokens", "set", "my", "his", "negate", "with", "under", "damage step", ",", "에",
]  # fmt: skip


@settings(max_examples=150, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.one_of(st.text(), st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join)), st.lists(st.text()))
def test_anything_typed_gets_an_answer(ask, text, picks):
    answer = ask(text, picks=picks)
    assert answer.headline.text
    assert answer.understood


@pytest.mark.parametrize("name", ["Honesto", "Força do Espelho", "Fuerza de Espejo"])
def test_a_full_name_in_another_language_offers_no_other_card(ask, name):
    assert (ask(name).kind, ask(name).choices) == ("card", [])


@pytest.mark.parametrize(
    ("text", "cards", "verdict"),
    [
        ("can i use honest in the damage step if my monster is dark", ["Honest"], "no"),
        ("can i use honest in the damage step on a winged beast", ["Honest"], "depends"),
        ("can i use rush recklessly in the damage step if my monster is dark", ["Rush Recklessly"], "yes"),
        ("can i use book of moon in the damage step on a dragon", ["Book of Moon"], "no"),
        ("can i chain book of moon to a dark hole", ["Book of Moon", "Dark Hole"], "yes"),
    ],
)
def test_an_attribute_or_type_is_not_a_card(ask, text, cards, verdict):
    answer = ask(text)
    assert (named(answer), answer.headline.verdict) == (cards, verdict)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [("can i veiler gemini elf", "no"), ("can i mst gemini elf", "no"), ("can i compulse gemini elf", "yes")],
)
def test_a_monster_with_nothing_to_answer_is_the_target(ask, text, verdict):
    answer = ask(text)
    assert answer.headline.verdict == verdict
    assert verdict == "yes" or answer.headline.reasons[0].rule == "act.target"
