"""A typed question, cut into words."""

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

MAX_TOKENS = 90


class Use(Enum):
    GRAMMAR = "grammar"
    COMMON = "common"
    NAME = "name"  # no word that we know, so perhaps a card's


class Token(NamedTuple):
    word: str  # in lower case, without accents or apostrophes, and with slips in key words mended
    start: int
    end: int
    use: Use


_HANGUL = "가-힣"
_JAPANESE = "々ぁ-ゖァ-ヺー一-鿿"
_RUN = re.compile(
    rf"(?P<korean>[{_HANGUL}]+)|(?P<japanese>[{_JAPANESE}]+)"
    rf"|[^\W_{_HANGUL}{_JAPANESE}]+(?:['’`][a-zA-Z]{{1,3}}\b)?"
)
_KOREAN_PARTICLE = re.compile(
    "(?:에게|한테|에서|에다|으로|이랑|에는|에도|로도|[은는이가을를에로와과랑도의])$"
)
_KOREAN_GRAMMAR = re.compile(
    "(?:데미지|대미지|[데대뎀댐]스|[뎀댐]|스[텝탭]|계산|발동|체인|가능|불가|공격|직접|직공|상대|무효|효과|사용|소환|전투|배틀"
    "|리플레이|되돌|되감|롤백|타이밍|태그|듀얼|몬스터|뒷면|앞면|수비|세트|파괴|선언|개시|시작|종료|마지막|언제|어떻|어떤"
    "|누가|누구|드로우|필드|묘지|메인|엔드|페이즈|리버스|대상|특수|일반|카드|질문|경우|파트너|놓[치칠쳐친]|막[을아히는나혀]"
    "|있|없|되나|되는|되죠|되요|되면|되어|될까|돼|됩|됨|하면|하나|하는|했|할까|합니|쓰[면나는]|썼|써도|맞으면|대해|대하|대응"
    "|발생|일어|뽑|걸[면어리]|당[하했한]|중에|전에|후에|시에|때에|도중|이후|다음|자신|나요|인가|건가|거나).*"
    "|[수할쓸때시중전후왜안못내제나저턴패걸장두다]|내가|제가|나의|나는|턴에|패에서|두장"
)
_JAPANESE_GRAMMAR = re.compile(
    "ダメージステップ|ダメステ|ダメージ計算|ダメージ|バトルステップ|バトルフェイズ|メインフェイズ|エンドフェイズ|タッグデュエル"
    "|タッグ|ダイレクトアタック|タイミング|チェーン|モンスター|リプレイ|リバース|ドロー|ターン|セット|フィールド|カード"
    "|巻き戻し|巻き戻[りる]|直接攻撃|攻撃宣言|攻撃|守備表示|守備|裏側|表側|表示|発動|発生|無効|効果|使用|特殊召喚|召喚|戦闘|破壊|対象"
    "|相手|自分|開始時|終了時|最後|可能|場合|墓地|手札|に対して|どうなり|どうなる|できますか|できません|できます|できない"
    "|できる|出来る|出来ます|使えますか|使えない|使える|使え|使った|打てる|撃てる|止められ|防げ|逃し|逃す|起こり|起こる|起き"
    "|されたら|された|したら|しますか|しました|した|して|する|ますか|ですか|ます|です|ある|いる|いつ|なぜ|まで|から|誰"
    "|[をにはがのでとかもへ]|(?<=計算)[時前後中]|(?<=ステップ)[時中]|(?<=宣言)時|(?<=戻し)後|(?<=の)後"
)
_OFTEN_MISTYPED = (
    "activate", "activates", "activated", "attack", "attacks", "attacked", "calculation", "damage",
    "directly", "effect", "happens", "negate", "negates", "opponent", "opponents", "replay", "respond",
    "response", "summon", "summons", "timing", "during", "before", "facedown", "defense",
)  # fmt: skip
_INFLECTION = re.compile("(?:ing|ed|es|s)$")
_SCRAMBLED = {"chian": "chain", "cahin": "chain", "stpe": "step", "setp": "step", "cna": "can", "teh": "the"}


def tokens_of(text: str) -> list[Token]:
    found: list[Token] = []
    for run in _RUN.finditer(text):
        if run["korean"]:
            found += _korean(run[0], run.start())
        elif run["japanese"]:
            found += _japanese(run[0], run.start())
        else:
            found.append(_spaced(run[0], run.start()))
    return found[:MAX_TOKENS]


def _spaced(typed: str, start: int) -> Token:
    letters = unicodedata.normalize("NFKD", typed.casefold())
    word = "".join(letter for letter in letters if letter.isalnum())
    if word not in _known_words():
        word = _mended(word)
    is_count = re.fullmatch(r"\d{1,5}|\dx|x\d|\d(?:st|nd|rd|th)", word)
    use = _known_words().get(word) or (Use.COMMON if is_count or _is_inflected(word) else Use.NAME)
    return Token(word, start, start + len(typed), use)


def _is_inflected(word: str) -> bool:
    """Whether it is a form of a word that we know: "lowers", "halving"."""
    stem = _INFLECTION.sub("", word)
    return stem != word and len(stem) > 2 and (stem in _known_words() or f"{stem}e" in _known_words())


def _mended(word: str) -> str:
    if len(word) < 5:
        return _SCRAMBLED.get(word, word)
    slips = 1 if len(word) < 9 else 2
    near = process.extractOne(word, _OFTEN_MISTYPED, scorer=OSA.distance, score_cutoff=slips)
    return near[0] if near and near[0][0] == word[0] else _SCRAMBLED.get(word, word)


def _korean(word: str, start: int) -> Iterator[Token]:
    """A particle is written onto the name before it, so it is cut off as a word of its own."""
    particle = _KOREAN_PARTICLE.search(word)
    stem = word[: particle.start()] if particle else word
    end = start + len(word)
    if not stem or _KOREAN_GRAMMAR.fullmatch(word) or _KOREAN_GRAMMAR.fullmatch(stem):
        yield Token(word, start, end, Use.GRAMMAR)
        return
    yield Token(stem, start, start + len(stem), Use.NAME)
    if particle:
        yield Token(particle[0], start + len(stem), end, Use.GRAMMAR)


def _japanese(run: str, start: int) -> Iterator[Token]:
    """There are no spaces, so what lies between the words that we know is taken for a name."""
    done = 0
    for known in _JAPANESE_GRAMMAR.finditer(run):
        if known.start() > done:
            yield Token(run[done : known.start()], start + done, start + known.start(), Use.NAME)
        yield Token(known[0], start + known.start(), start + known.end(), Use.GRAMMAR)
        done = known.end()
    if done < len(run):
        yield Token(run[done:], start + done, start + len(run), Use.NAME)


@cache
def _known_words() -> dict[str, Use]:
    words: dict[str, Use] = {}
    use = Use.GRAMMAR
    for line in files("app.ask").joinpath("words.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            use = Use(line.strip("[]"))
        elif not line.startswith("#"):
            words = dict.fromkeys(line.split(), use) | words
    return words
