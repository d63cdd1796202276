"""How alike an English and a Japanese passage are, by the game terms and numbers that they share."""

import re
import unicodedata

_TERMS = (
    (("special summon",), ("特殊召喚",)),
    (("normal summon",), ("通常召喚", "が召喚", "を召喚", "で召喚", "の召喚")),
    (("destroy",), ("破壊",)),
    (("banish", "from play"), ("除外",)),
    (("gy", "graveyard"), ("墓地",)),
    (("send", "sent"), ("送",)),
    (("hand",), ("手札",)),
    (
        (
            "this card is in your hand",
            "this card from your hand",
            "discard this card",
            "this card (from your hand",
        ),
        ("このカードが手札", "手札のこのカード", "このカードを手札から", "このカードは手札から"),
    ),
    (
        ("this card is in your g", "this card from your g", "this card is in the g"),
        ("このカードが墓地に存在", "墓地のこのカード", "このカードを墓地から"),
    ),
    (("deck",), ("デッキ",)),
    (("extra deck",), ("EXデッキ", "エクストラデッキ")),
    (("draw",), ("ドロー",)),
    (("discard",), ("捨て",)),
    (("tribut",), ("リリース", "生け贄", "アドバンス")),
    (("atk",), ("攻撃力",)),
    (("def ", "/def"), ("守備力",)),
    (
        ("attack ", "attacks", "attacked"),
        ("攻撃で", "攻撃す", "攻撃し", "攻撃宣言", "攻撃対象", "回攻撃", "攻撃さ"),
    ),
    (("direct",), ("直接",)),
    (("battle",), ("戦闘", "バトル")),
    (("damage",), ("ダメージ",)),
    (("negate",), ("無効",)),
    (("target",), ("対象",)),
    (("equip",), ("装備",)),
    (("counter",), ("カウンター",)),
    (("level",), ("レベル",)),
    (("material",), ("素材",)),
    (("detach", "remove "), ("取り除",)),
    (("position",), ("守備表示", "攻撃表示", "表示形式")),
    (("lp", "life points"), ("LP", "ライフ")),
    (("spell",), ("魔法",)),
    (("trap",), ("罠",)),
    (("set ",), ("セット",)),
    (("standby",), ("スタンバイ",)),
    (("end phase",), ("エンドフェイズ",)),
    (("main phase",), ("メインフェイズ",)),
    (("opponent",), ("相手",)),
    (("cannot", "neither", "only "), ("できない", "されない", "できず", "ならない", "ならず", "されず")),
    (("unaffected",), ("効果を受けない",)),
    (("instead",), ("代わり",)),
    (("name",), ("カード名を", "カード名は", "同名")),
    (("treat", "become"), ("扱",)),
    (("add ", "added"), ("加え", "加わ")),
    (("return", "shuffle"), ("戻",)),
    (("fusion",), ("融合",)),
    (("synchro",), ("シンクロ", "S召喚", "S素材", "Sモンスター")),
    (("xyz",), ("エクシーズ", "X召喚", "Xモンスター")),
    (("link",), ("リンク", "L召喚", "L素材", "Lモンスター")),
    (("ritual",), ("儀式",)),
    (("pendulum",), ("Pゾーン", "P召喚", "Pモンスター", "Pスケール")),
    (("token",), ("トークン",)),
    (("tuner",), ("チューナー",)),
    (("flip",), ("リバース", "反転")),
    (("gain control", "take control", "give control", "switch control"), ("コントロール",)),
    (("leaves",), ("離れ",)),
    (("this turn", "the turn"), ("このターン", "ターン終了時")),
    (("activat",), ("発動し", "発動を", "発動できない", "発動は")),
)
_NUMBER = re.compile(r"\d{3,}")

Terms = frozenset[int | str]


def english_terms(words: str) -> Terms:
    return _terms(words + " ", 0)


def japanese_terms(words: str) -> Terms:
    return _terms(unicodedata.normalize("NFKC", words).upper(), 1)


def _terms(words: str, side: int) -> Terms:
    found: set[int | str] = set(_NUMBER.findall(words))
    for index, term in enumerate(_TERMS):
        for spelling in term[side]:
            if spelling in words:
                found.add(index)
                break
    return frozenset(found)


def likeness(english: Terms, japanese: Terms) -> float:
    """From 0 to 1: the share of all their terms that both have."""
    return len(english & japanese) / (len(english | japanese) or 1)


def containment(english: Terms, japanese: Terms) -> float:
    """From 0 to 1: the share of the English terms that the Japanese has too."""
    return len(english & japanese) / (len(english) or 1)
