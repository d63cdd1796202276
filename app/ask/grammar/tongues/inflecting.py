"""Every form of a verb, from its dictionary form. Each comes with marks that say which form it is."""

import re
from collections.abc import Iterator

Forms = Iterator[tuple[str, str]]

_PARTS = ("1", "3", "3 plural", "1 past", "3 past", "3 plural past", "participle", "3 mood", "ing")
_ENDINGS = {
    ("es", "ar"): "o a an é ó aron ado e ando",
    ("es", "er"): "o e en í ió ieron ido a iendo",
    ("es", "ir"): "o e en í ió ieron ido a iendo",
    ("es", "uir"): "yo ye yen í yó yeron ido ya yendo",
    ("pt", "ar"): "o a am ei ou aram ado e ando",
    ("pt", "ear"): "io ia iam ei ou aram ado ie ando",
    ("pt", "er"): "o e em i eu eram ido a endo",
    ("pt", "ir"): "o e em i iu iram ido a indo",
}
_IRREGULAR = {
    ("es", "dar"): "doy da dan di dio dieron dado dé dando",
    ("es", "estar"): "estoy está están estuve estaba estaban estado esté estando",
    ("es", "hacer"): "hago hace hacen hice hizo hicieron hecho haga haciendo",
    ("es", "ir"): "voy va van fui fue fueron ido vaya yendo",
    ("es", "poder"): "puedo puede pueden pude pudo pudieron podido pueda pudiendo",
    ("es", "poner"): "pongo pone ponen puse puso pusieron puesto ponga poniendo",
    ("es", "querer"): "quiero quiere quieren quise quiso quisieron querido quiera queriendo",
    ("es", "salir"): "salgo sale salen salí salió salieron salido salga saliendo",
    ("es", "ser"): "soy es son fui fue fueron sido sea siendo",
    ("es", "tener"): "tengo tiene tienen tuve tuvo tuvieron tenido tenga teniendo",
    ("es", "detener"): "detengo detiene detienen detuve detuvo detuvieron detenido detenga deteniendo",
    ("es", "traer"): "traigo trae traen traje trajo trajeron traido traiga trayendo",
    ("es", "morir"): "muero muere mueren morí murió murieron muerto muera muriendo",
    ("es", "elegir"): "elijo elige eligen elegí eligió eligieron elegido elija eligiendo",
    ("es", "resolver"):
        "resuelvo resuelve resuelven resolví resolvió resolvieron resuelto resuelva resolviendo",
    ("es", "devolver"):
        "devuelvo devuelve devuelven devolví devolvió devolvieron devuelto devuelva devolviendo",
    ("pt", "dar"): "dou dá dão dei deu deram dado der dando",
    ("pt", "destruir"): "destruo destroi destroem destruí destruiu destruiram destruido destrua destruindo",
    ("pt", "estar"): "estou está estão estive estava estavam estado estiver estando",
    ("pt", "fazer"): "faço faz fazem fiz fez fizeram feito fizer fazendo",
    ("pt", "ir"): "vou vai vão fui foi foram ido vá indo",
    ("pt", "poder"): "posso pode podem pude podia podiam podido puder podendo",
    ("pt", "conseguir"):
        "consigo consegue conseguem consegui conseguiu conseguiram conseguido consiga conseguindo",
    ("pt", "perder"): "perco perde perdem perdi perdeu perderam perdido perca perdendo",
    ("pt", "querer"): "quero quer querem queria quis quiseram querido quiser querendo",
    ("pt", "sair"): "saio sai saem saí saiu sairam saido saia saindo",
    ("pt", "ser"): "sou é são fui foi foram sido for sendo",
    ("pt", "ter"): "tenho tem têm tive teve tiveram tido tiver tendo",
    ("pt", "trazer"): "trago traz trazem trouxe trouxe trouxeram trazido trouxer trazendo",
}  # fmt: skip
_STRESSED_ON_THE_STEM = ("1", "3", "3 plural", "3 mood")
_BEFORE_E = {"c": "qu", "g": "gu", "z": "c", "ç": "c"}


def conjugated(verb: str, language: str) -> Forms:
    if language == "ja":
        return _japanese(verb)
    return _korean(verb.removesuffix("다")) if language == "ko" else _romance(verb, language)


def _romance(verb: str, language: str) -> Forms:
    """A stem that changes is written after a slash: negar/nieg."""
    infinitive, _, stressed = verb.partition("/")
    yield infinitive, "infinitive"
    irregular = _IRREGULAR.get((language, infinitive), "").split()
    for form, marks in zip(irregular or _regular(infinitive, stressed, language), _PARTS, strict=True):
        yield form, marks
        if marks == "participle":
            yield from ((form[:-1] + ending, marks) for ending in ("a", "os", "as"))
        elif marks == "3 mood" and language == "es":
            yield form + "n", "3 plural mood"
    yield from ((infinitive[:-1] + "mos", "1"), (infinitive + "ia", "3"), (infinitive + "á", "3"))
    yield infinitive + ("é" if language == "es" else "ei"), "1"
    if language == "pt":
        yield from ((infinitive + "em", "3 plural"), (infinitive[:-1] + "sse", "3 mood"))


def _regular(infinitive: str, stressed: str, language: str) -> Iterator[str]:
    endings = _ENDINGS.get((language, infinitive[-3:])) or _ENDINGS[language, infinitive[-2:]]
    for ending, marks in zip(endings.split(), _PARTS, strict=True):
        stem = stressed if stressed and marks in _STRESSED_ON_THE_STEM else infinitive[:-2]
        if infinitive.endswith("ar") and ending[0] in "eé" and (stem[-1], language) != ("z", "pt"):
            stem = stem[:-1] + _BEFORE_E.get(stem[-1], stem[-1])
        yield stem + ending


# By last kana: the stems before ない, ます, た and ば.
_GODAN = {"う": "わいっえ", "く": "かきいけ", "ぐ": "がぎいげ", "す": "さししせ", "つ": "たちって"}
_GODAN |= {"ぬ": "なにんね", "ぶ": "ばびんべ", "む": "まみんめ", "る": "らりっれ"}


def _japanese(verb: str) -> Forms:
    """Only the stems: endings are words of the lexicon. A verb such as 捨て/る has only one."""
    if "/" in verb:
        yield verb.partition("/")[0], "do vowel"
        return
    yield verb, "do"
    *plain, able = (verb[:-1] + kana for kana in _GODAN[verb[-1]])
    yield from ((stem, "do") for stem in plain)
    yield from ((able, "do can"), (able + "ば", "do if"))


_FIRST_SYLLABLE, _VOWELS, _FINALS = 0xAC00, "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ", 28
_FINAL = {"": 0, "ㄴ": 4, "ㄹ": 8, "ㅁ": 16, "ㅂ": 17, "ㅆ": 20}
_CONTRACTED = {"ㅗ": "ㅘ", "ㅜ": "ㅝ", "ㅣ": "ㅕ", "ㅡ": "ㅓ", "ㅚ": "ㅙ"}


def _korean(stem: str, *, has_a_passive: bool = True) -> Forms:
    """The forms in which an ending merges with the stem. Other endings are words of the lexicon."""
    yield stem, "do"
    if (ord(stem[-1]) - _FIRST_SYLLABLE) % _FINALS in (_FINAL[""], _FINAL["ㄹ"]):
        before_a_noun, to_come, *plain = (_closed(stem, final) for final in "ㄴㄹㅁㅂ")
    else:
        before_a_noun, to_come, *plain = (stem + ending for ending in "은을음습")
    yield from ((before_a_noun, "do relative done"), (to_come, "do relative"))
    yield from ((form, "do") for form in plain)
    for form in _infinitives(stem):
        yield from ((form, "do"), (_closed(form, "ㅆ"), "do past"))
        if has_a_passive and not re.search("[하되지있없]$", stem):
            passives = _korean(form + "지", has_a_passive=False)
            yield from ((passive, f"{marks} passive") for passive, marks in passives)


def _closed(word: str, final: str) -> str:
    last = ord(word[-1])
    return word[:-1] + chr(last - (last - _FIRST_SYLLABLE) % _FINALS + _FINAL[final])


def _infinitives(stem: str) -> list[str]:
    if stem.endswith("하"):
        return [stem[:-1] + "해", stem + "여"]
    syllable, final = divmod(ord(stem[-1]) - _FIRST_SYLLABLE, _FINALS)
    vowel = _VOWELS[syllable % len(_VOWELS)]
    spelt_out = stem + ("아" if vowel in "ㅏㅗ" else "어")
    if final:
        return [spelt_out]
    shift = _VOWELS.index(_CONTRACTED.get(vowel, vowel)) - _VOWELS.index(vowel)
    return [stem[:-1] + chr(ord(stem[-1]) + shift * _FINALS), spelt_out]
