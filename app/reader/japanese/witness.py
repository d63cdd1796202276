"""What the Japanese text says of each effect. Only its fixed formulas are read."""

import re
from dataclasses import dataclass

from app.effects.span import Span
from app.effects.terms import Window, Zone
from app.reader.text import Text

CIRCLED = "①②③④⑤⑥⑦⑧⑨"
_NUMBER = re.compile(f"([{CIRCLED}])[：:]")
_SENTENCE_END = re.compile(r"。(?![^（）]{0,80}）)|\n")
_FOLLOWS_ON = re.compile(r"\s*(?:この効果|その|さらに|それ|●|（|この時|この方法|違った|当た|ハズレ|そうし)")
_ACTIVATES = re.compile(r"発動(?:(?P<can>できる|する(?:事|こと)ができる|可能)|する|動する)(?:（[^（）]*）)?$")
_PERMISSION = re.compile(
    r"(?:手札からも?|セットしたターン(?:でも|に)|カードは[^、。]{0,24}ターンでも)発動できる$"
)
_CARD_ACTIVATION = re.compile(
    r"このカードを発動(?:でき|する)|このカードの発動時|このカードは発動後|発動後このカード"
    r"|^このカードは[^。]{1,80}して発動する事もできる|特殊召喚し、このカードを装備する$"
)
_EITHER_TURN = re.compile(r"相手ターンでも(?:発動|使用)|(?:自分・相手|お互いの)ターンに(?![１-９])")
_ANSWERS = re.compile(r"発動(?:した|された)時")
_STOPS_SUMMON = re.compile(r"召喚(?:する|される)際")
_BY_BATTLE = re.compile(r"戦闘(?:で|によって)[^、。効]{0,20}破壊(?:した|され|する度)")
_WINDOWS = (
    ("ダメージステップ開始時からダメージ計算前", {Window.START, Window.BEFORE}),
    ("ダメージステップ開始時(?!に[表裏攻守])", {Window.START}),
    ("ダメージ計算前", {Window.BEFORE}),
    ("ダメージ計算時", {Window.DURING}),
    ("ダメージ計算後", {Window.AFTER}),
    ("ダメージステップ終了時(?!まで)", {Window.END}),
    ("戦闘を行った(?:場合|時)", {Window.AFTER}),
    ("攻撃宣言時", {Window.DECLARATION}),
)
_WINDOW_PATTERNS = tuple((re.compile(words), frozenset(windows)) for words, windows in _WINDOWS)
_ALLOWS = re.compile(r"ダメージステップでも発動(?:可能|できる)")
_EXCLUDES = re.compile(r"ダメージステップ(?:で|に)は発動できない|ダメージステップ以外")
_EVENT = re.compile(r"(?<!てい)(?<!なかっ)(?<!だっ)た(?:場合|時)(?:に|、)")
_PLACES = {
    Zone.HAND: re.compile(
        r"手札(?:・墓地)?のこのカード[をと]|このカードを手札(?:・墓地)?から|このカードが手札(?:・墓地)?に存在"
    ),
    Zone.GRAVEYARD: re.compile(
        r"墓地のこのカード[をと]|このカードを(?:手札・)?墓地から|このカードが(?:手札・)?墓地に存在"
    ),
}
_CHANGES_STATS = re.compile(
    r"(?:攻撃力|守備力)[はを・][^。]{0,60}(?:アップ|ダウン|(?:倍|半分|０|数値)に[なす])"
)
_WHEN = re.compile(r"(?:た|れる)時(?:に|、)")
_IF = re.compile(r"た場合(?:に|、)")


@dataclass(frozen=True, slots=True)
class Witness:
    text: Text
    number: int | None = None  # None in a text from before effects were numbered

    @property
    def head(self) -> Text:
        """The first sentence, which holds the conditions of activation."""
        end = _SENTENCE_END.search(self.text.words)
        return self.text.cut(0, end.start()) if end else self.text

    @property
    def activates(self) -> bool | None:
        """Numbered texts always say so; older ones may activate without the word."""
        head = self.head.words
        if _ACTIVATES.search(head) and not _PERMISSION.search(head):
            return True
        return self.activates_card or (False if self.number else None)

    @property
    def activates_card(self) -> bool:
        return _CARD_ACTIVATION.search(self.head.words) is not None

    @property
    def optional(self) -> bool | None:
        if match := _ACTIVATES.search(self.head.words):
            # Old texts write "pay ... and activate" for effects that nobody is made to use.
            return True if match["can"] else False if self.number else None
        offers = self.head.words.endswith("できる") or "払う事で" in self.head.words  # "by paying"
        return True if offers and not self.number else None

    @property
    def either_turn(self) -> bool:
        return _EITHER_TURN.search(self._outside_bullets) is not None

    @property
    def answers_link(self) -> bool:
        return _ANSWERS.search(self.head.words) is not None

    @property
    def by_battle(self) -> bool:
        return _BY_BATTLE.search(self.text.words) is not None

    @property
    def awaits_summon(self) -> bool:
        return _STOPS_SUMMON.search(self.head.words) is not None

    @property
    def awaits_event(self) -> bool:
        """Before effects were numbered, 場合 served for states as well."""
        return (_EVENT if self.number else _WHEN).search(self.head.words) is not None

    @property
    def zones(self) -> frozenset[Zone]:
        """Where it says that this card is, if not on the field."""
        words = self._outside_bullets
        return frozenset(zone for zone, pattern in _PLACES.items() if pattern.search(words))

    @property
    def changes_stats(self) -> bool:
        return _CHANGES_STATS.search(self.text.words) is not None

    @property
    def misses_timing(self) -> bool | None:
        when, if_ = _WHEN.search(self.head.words), _IF.search(self.head.words)
        return None if bool(when) == bool(if_) else bool(when)

    @property
    def windows(self) -> tuple[frozenset[Window], Span] | None:
        head = self.head
        for pattern, windows in _WINDOW_PATTERNS:
            if match := pattern.search(head.words):
                return windows, head.group(match).span
        return None

    @property
    def allows_damage_step(self) -> Span | None:
        return self._find(_ALLOWS)

    @property
    def excludes_damage_step(self) -> Span | None:
        return self._find(_EXCLUDES)

    @property
    def bullets(self) -> list["Witness"]:
        return [Witness(piece.strip(" \n"), self.number) for piece in self.text.split(re.compile("●"))[1:]]

    @property
    def _outside_bullets(self) -> str:
        return self.text.words.partition("●")[0]

    def _find(self, pattern: re.Pattern[str]) -> Span | None:
        match = pattern.search(self._outside_bullets)
        return self.text.group(match).span if match else None


def split_witnesses(box: Text) -> tuple[Text, list[Witness]]:
    """The words before the first circled number, and the effects."""
    marks: list[re.Match[str]] = []
    for mark in _NUMBER.finditer(box.words):
        if CIRCLED.index(mark[1]) >= len(marks):
            marks.append(mark)
    if not marks:
        return box.cut(0, 0), _old_effects(box)
    ends = [mark.start() for mark in marks[1:]] + [len(box.words)]
    effects = [
        Witness(box.cut(mark.end(), end).strip(" \n"), number)
        for number, (mark, end) in enumerate(zip(marks, ends, strict=True), 1)
    ]
    return box.cut(0, marks[0].start()), effects


def _old_effects(box: Text) -> list[Witness]:
    starts = [0]
    for end in _SENTENCE_END.finditer(box.words):
        opens_with_activation = box.words[starts[-1] : end.start()].endswith(("発動する", "発動できる"))
        if not _FOLLOWS_ON.match(box.words, end.end()) and not opens_with_activation:
            starts.append(end.end())
    pieces = (
        box.cut(start, end).strip(" \n") for start, end in zip(starts, [*starts[1:], None], strict=True)
    )
    return [Witness(piece) for piece in pieces if piece]
