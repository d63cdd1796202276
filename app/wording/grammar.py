"""Putting values into a translated sentence."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from app.wording.language import _, current_language

# A Korean translation writes both forms of a particle, since a card's name decides between them.
_PARTICLES = {
    "은(는)": "은는",
    "이(가)": "이가",
    "을(를)": "을를",
    "과(와)": "과와",
    "(으)로": ("으로", "로"),
}
_PARTICLE = re.compile(rf"(\w{{1,4}}?)([^\w\s]{{0,4}})({'|'.join(map(re.escape, _PARTICLES))})")
_FINAL_CONSONANTS = 28
_RIEUL = 8
# The last syllable that a Korean reader says for a digit, for a letter's name, and for an English ending.
_DIGITS = "영일이삼사오육칠팔구"
_LETTERS = {"l": "엘", "m": "엠", "n": "엔", "r": "알"}
_ENDINGS = {
    r"le?": "을",
    r"[aeiouy][mn]e|[mn]|ng": "은",
    r"ck|(?<![aeiou])[aeiou][bckpt]": "읍",
}
_OPEN_SYLLABLE = "이"
_SPANISH_PREPOSITION = re.compile(r"\b(a|de) %\((\w+)\)s")


def fill(template: str, values: Mapping[str, object]) -> str:
    """A translated template with its values in, as a sentence."""
    if current_language() == "es":
        template = _SPANISH_PREPOSITION.sub(lambda match: _contracted(match, values), template)
    text = template % values
    if current_language() == "ko":
        text = _PARTICLE.sub(_choose_particle, text)
    return text


def say(message: str, /, **values: object) -> str:
    """Translate a message and fill it in."""
    return fill(_(message), values)


def _contracted(match: re.Match[str], values: Mapping[str, object]) -> str:
    """Spanish joins "a el" and "de el", but not where "El" begins a name."""
    value = str(values[match[2]])
    return f"{match[1]}{value[1:]}".replace("%", "%%") if value.startswith("el ") else match[0]


def _last_syllable(word: str) -> str:
    """As it is read aloud, or one that ends alike."""
    last = unicodedata.normalize("NFKC", word)[-1]
    if "가" <= last <= "힣":
        return last
    if last.isdecimal():
        return _DIGITS[int(last)]
    if last.isupper():
        return _LETTERS.get(last.lower(), _OPEN_SYLLABLE)
    heard = (sound for ending, sound in _ENDINGS.items() if re.search(rf"(?:{ending})$", word.lower()))
    return next(heard, "은" if last in "んン" else _OPEN_SYLLABLE)


def _choose_particle(match: re.Match[str]) -> str:
    word, closing, written = match.groups()
    final = (ord(_last_syllable(word)) - ord("가")) % _FINAL_CONSONANTS
    after_consonant, after_vowel = _PARTICLES[written][0], _PARTICLES[written][1]
    like_vowel = final == 0 or (final == _RIEUL and written == "(으)로")
    return word + closing + (after_vowel if like_vowel else after_consonant)


def all_of(items: Iterable[str]) -> str:
    """A, B and C."""
    return _listed(list(items), _("%(first)s and %(last)s"))


def one_of(items: Iterable[str]) -> str:
    """A, B or C."""
    return _listed(list(items), _("%(first)s or %(last)s"))


def in_series(items: Iterable[str]) -> str:
    """A, B, C."""
    return ("、" if current_language() == "ja" else ", ").join(items)


def as_clauses(clauses: Iterable[str]) -> str:
    """A; B; C. Korean and Japanese have no semicolon."""
    return {"ja": "。", "ko": ". "}.get(current_language(), "; ").join(clauses)


def _listed(items: list[str], pattern: str) -> str:
    if len(items) < 2:
        return "".join(items)
    # Card names have commas of their own.
    comma = "、" if current_language() == "ja" else "; " if any("," in item for item in items) else ", "
    return fill(pattern, {"first": comma.join(items[:-1]), "last": items[-1]})


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
