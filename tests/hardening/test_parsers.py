"""Each of our own parsers reads damaged input, or refuses it in its own words."""

import json
from contextlib import suppress

import msgspec
import pytest
from msgspec.structs import replace

from app.ask.answer import answer
from app.ask.reply import reply_json
from app.cards.decks.deck_list import read_deck
from app.cards.decks.findings import BadList
from app.cards.decks.limit_list import published_limits, read_limit_list
from app.cards.decks.team_check import check_team
from app.cards.formats.card_file import BadCardFile, read_card_file
from app.cards.name_index import build_index
from app.contract.limits import MAX_QUERY_LENGTH
from app.contract.reply import card_json
from app.effects.effect import KnownCard, Reading
from app.reader.patience import TooTangled
from app.reader.read import read_card
from app.store.catalog.generations import pack, unpack
from app.store.exchange import jsonl, sheet
from app.store.exchange.decoding import decode
from app.store.exchange.entries import merge
from app.store.refusals import Refusal
from app.web.notes.markdown import body_html, excerpt
from app.wording.decks import finding_text
from tests.support.card_files import entry, monster, printed_in
from tests.support.fuzzing import AWKWARD, ROUNDS, bent, damaged, mangled, trying

# Invented, in the wordings of several eras.
TEXTS = [
    "When an opponent's monster declares an attack: You can discard 1 card, then target 1 Level 4 or lower"
    " LIGHT Warrior monster you control; it gains 700 ATK until the end of this turn, also draw 1 card.",
    'If this card is Normal or Special Summoned: Add 1 "Test" Spell/Trap from your Deck or GY to your hand,'
    ' except "Test Card". You can only use this effect of "Test Card" once per turn.',
    "Face-up monsters your opponent controls cannot attack or activate their effects, and lose 300 ATK for"
    " each Spell Counter on this card, while you control 2 or more monsters with different names.",
    "Activate 1 of these effects;\n● Pay 500 LP; destroy 1 card on the field.\n● During the End Phase, if"
    " you have no cards in your hand, banish all Set cards, and if you do, gain 1000 LP.",
    "2 Level 4 monsters\nOnce per turn, when a monster effect is activated (Quick Effect): You can detach 3"
    " materials from this card; negate the activation, and if you do, banish that card.",
    "FLIP: Select 1 monster on the field and return it to its owner's hand. Destroy this card during your"
    " 2nd Standby Phase after activation. Cannot be Normal Summoned/Set.",
]
JAPANESE = "①：自分メインフェイズに 発動できる。 １枚ドローする。\n②：このカードは 戦闘では 破壊されない。"
QUESTIONS = [
    "can i chain {} to {} in the damage step",
    "my {} attacks their set {} and they flip it, is there a replay?",
    "does {} miss the timing if i tribute it for {}",
    "in a tag duel who is the opponent for {} , 1B has {}",
    "they control {} with 2500 atk, can i summon {} on their turn",
    "데미지 스텝에 {} 발동 가능? {} 체인",
    "¿puedo encadenar {} a {} durante el cálculo de daño?",
]
DECKS = [
    "#main\n68601507\n14087893 \n#extra\n!side\n14087893",
    "My deck\nMain Deck (40)\n3 Book of Moon\nHonest x2\n1x Mirror Forse (SDK-001)\nSide:\n2, Divine Wrath",
    "ydke://o8YWBNX21gA=!!1fbWAA==!",
]
LIMIT_LIST = "#[2026.01 TCG]\n!2026.01 TCG\n$whitelist\n#forbidden\n14087893 0 --Book\n68601507 1\n"
NOTE = {"title": "A call", "body": "It *can* [be](https://example.org) used.", "cards": ["Book of Moon"]}
NOTE_FILES = [
    "title,body,cards,rules,created_at\nA call,It can.,Book of Moon,tcg,2026-01-31\n",
    json.dumps(NOTE),
]


def test_card_text(printed, chance):
    texts = [*TEXTS, *filter(None, (card.texts.get("en") for card in printed))]
    for _ in range(150 * ROUNDS):
        card = chance.choice(printed)
        text = mangled(chance.choice(texts), chance, texts)
        japanese = chance.choice(("", mangled(card.texts.get("ja", JAPANESE), chance)))
        card = replace(card, texts={"en": text, "ja": japanese}, pendulum_texts={"en": text})
        with trying((card.name, card.texts)), suppress(TooTangled):
            reading = unpack(pack(read_card(card)), Reading)
            assert card_json(KnownCard(card, reading))["name"] == card.name


def test_questions(printed, catalog, chance):
    for _ in range(60 * ROUNDS):
        asked = chance.choice(QUESTIONS).format(*(card.name for card in chance.sample(printed, 2)))
        asked = chance.choice((asked, mangled(asked, chance, QUESTIONS)))[:MAX_QUERY_LENGTH]
        picks = chance.choice(([], [], [chance.choice(("", "effect:", "card:")) + chance.choice(AWKWARD)]))
        with trying((asked, picks)):
            assert msgspec.json.encode(reply_json(answer(asked, catalog, picks=picks)))


def test_card_searches(printed, catalog, chance):
    for typed in [*AWKWARD, *(mangled(chance.choice(printed).name, chance) for _ in range(100 * ROUNDS))]:
        with trying(typed):
            assert all(catalog.find(match.key) for match in catalog.search(typed, 3))
            catalog.find(typed)


def broken_copies(samples, chance, count):
    for _ in range(count * ROUNDS):
        sample = chance.choice(samples)
        yield mangled(sample, chance, samples).encode(chance.choice(("utf-8", "utf-16")))
        yield damaged(sample.encode(), chance)


def test_deck_lists(catalog, chance):
    for saved in broken_copies(DECKS, chance, 50):
        with trying(saved), suppress(BadList):
            deck = read_deck(saved, catalog)
            check = check_team({"A": deck, "B": deck}, published_limits("tcg"), catalog)
            assert all(finding_text(finding).encode() for finding in (*check.problems, *check.notices))


def test_limit_lists(chance):
    for saved in broken_copies([LIMIT_LIST], chance, 100):
        with trying(saved), suppress(BadList):
            assert set(read_limit_list(saved, "tcg").by_passcode.values()) <= {0, 1, 2, 3}


def test_note_files(client, catalog, chance):
    bent_notes = (json.dumps(bent(NOTE, chance)).encode() for _ in range(30 * ROUNDS))
    for saved in (*broken_copies(NOTE_FILES, chance, 30), *bent_notes):
        with trying(saved), suppress(Refusal):
            text = decode(saved).text
            entries = jsonl.read(text) if jsonl.recognises(text) else iter(sheet.read(text)[0])
            merge(client.app.state.database, catalog, entries, "Import")


@pytest.mark.parametrize(
    "piece", ["[", "*a", "> ", "|-", "`a``", "[a](", "http://a.", "<blink>", "![", "- ", "~~a"]
)
def test_markdown(piece):
    body = piece * (20_000 // len(piece))
    with trying(piece):
        assert "<blink>" not in body_html(body)
        assert excerpt(body) is not None


def test_card_files(tmp_path, chance):
    ygoprodeck = {"id": 3, "name": "Third", "type": "Spell Card", "race": "Normal", "desc": TEXTS[0]}
    entries = [entry("First", 1, TEXTS[1], sets=printed_in("ABC-001")), monster("Second", 2), ygoprodeck]
    path = tmp_path / "cards.json"
    for _ in range(100 * ROUNDS):
        saved = json.dumps(bent(entries, chance)).encode()
        path.write_bytes(chance.choice((saved, saved, damaged(saved, chance))))
        with trying(path.read_bytes()), suppress(BadCardFile):
            records = read_card_file(path)
            assert pack(build_index(records)) and pack(records)
