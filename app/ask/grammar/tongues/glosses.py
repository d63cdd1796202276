"""Each word or phrase of another language, as the English words that it stands for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from app.ask.grammar.frames import Word
from app.ask.grammar.lexicon import ING, PAST, PLURAL, THIRD, Lexicon, Sense, Term, inflections, meaning_of
from app.ask.mentions.tokens import Token, Use

PARTICIPLE = "participle"
TIMES = frozenset({"phase", "window", "turn", "step"})
KINDS = frozenset({"tag", "attribute", "type", "archetype"})
HEADS = frozenset({"card", "noun", "zone", "stat", "aspect", "player", "replay"}) | TIMES
# What a card may do with no player doing it, and with nothing to do it to.
INTRANSITIVE = frozenset(
    {"resolve", "work", "die", "survive", "trigger", "occur", "go", "leave", "fizzle", "miss", "return_self"}
)
OF_CARDS = frozenset({"negate", "stop", "destroy", "target", "banish", "bounce", "protect", "hit", "count"})
_IRREGULAR = {
    "be": "is was been being",
    "have": "has had had having",
    "do": "does did done doing",
    "go": "goes went gone going",
    "get": "gets got got getting",
    "send": "sends sent sent sending",
    "draw": "draws drew drawn drawing",
    "take": "takes took took taking",
    "lose": "loses lost lost losing",
    "win": "wins won won winning",
    "leave": "leaves left left leaving",
    "steal": "steals stole stolen stealing",
    "choose": "chooses chose chosen choosing",
    "pay": "pays paid paid paying",
    "come": "comes came came coming",
    "set": "sets set set setting",
    "hit": "hits hit hit hitting",
    "stop": "stops stopped stopped stopping",
    "flip": "flips flipped flipped flipping",
    "die": "dies died died dying",
}
_FORMS = (THIRD, PAST, PARTICIPLE, ING)
_NEVER_BEFORE_A_VERB = ("det", "whose", "prep", "num", "ordinal", "verb")


@dataclass(eq=False)
class Gloss:
    """English words, with the sort and value of their first term. A verb among them has a ~ after it."""

    text: str
    sort: str
    value: str
    token: Token
    marks: set[str] = field(default_factory=set)
    term: Term | None = None
    parts: list["Gloss"] = field(default_factory=list)  # of a noun phrase, in English order

    def is_(self, sort: str, *values: str) -> bool:
        return self.sort == sort and (not values or self.value in values)

    def has(self, *marks: str) -> bool:
        return not self.marks.isdisjoint(marks)

    def saying(self, text: str) -> "Gloss":
        """Other English words for the same typed ones."""
        return Gloss(text, *_sort_of(text), self.token)

    def inflected(self, form: str = "") -> "Gloss":
        words = [_inflected(word[:-1], form) if word.endswith("~") else word for word in self.text.split()]
        return replace(self, text=" ".join(words))


NONE = Gloss("", "", "", Token("", 0, 0, Use.GRAMMAR))


def at(glosses: list[Gloss], index: int) -> Gloss:
    return glosses[index] if 0 <= index < len(glosses) else NONE


def _inflected(verb: str, form: str) -> str:
    if form and verb in _IRREGULAR:
        return _IRREGULAR[verb].split()[_FORMS.index(form)]
    wanted = PAST if form == PARTICIPLE else form
    return min((word for word, each in inflections(verb, "~", "en") if each == wanted), key=len)


def glosses_of(words: list[Word], lexicon: Lexicon) -> list[Gloss]:
    texts = ["" if word.term else word.text for word in words]
    found: list[Gloss] = []
    index = 0
    while index < len(words):
        length = lexicon.phrase_length(texts, index)
        word, phrase = words[index], words[index : index + length]
        if word.term:
            found.append(Gloss(word.text, word.term.sort, word.term.value, word.token, term=word.term))
        elif phrase:
            token = word.token._replace(end=max(word.token.end, phrase[-1].token.end))
            found += _glosses(_sense_of(phrase, lexicon, at(found, len(found) - 1)), token)
        else:
            sort = "stop" if word.token.use is Use.STOP else "num" if word.text.isdecimal() else "unknown"
            found.append(Gloss(word.text, sort, word.text, word.token))
        index += length or 1
    return found


def _sense_of(phrase: list[Word], lexicon: Lexicon, before: Gloss) -> Sense:
    """An accent tells "activó" from "activo", and an article "el ataque" from "ataqué"."""
    plain = " ".join(word.text for word in phrase)
    typed = " ".join(word.token.accented or word.text for word in phrase)
    if _is_a_particle(plain, lexicon, before):
        plain = typed = plain[1:]
    senses = lexicon.senses.get(typed) or lexicon.senses.get(plain) or [Sense(plain, "")]
    first, *others = sorted(senses, key=lambda each: "mood" in each.marks)
    is_a_noun = meaning_of(first.english)[0][0] in ("aspect", "noun", "stat", "cause")
    verb = next((each for each in others if "~" in each.english), None)
    return verb if verb and is_a_noun and before.sort not in _NEVER_BEFORE_A_VERB else first


def _is_a_particle(ending: str, lexicon: Lexicon, before: Gloss) -> bool:
    """の and が are endings after 発動する, and particles after 発動 or a name."""
    senses = lexicon.senses.get(ending[1:], ()) if ending.startswith("-") and lexicon.language == "ja" else ()
    is_inflected = before.sort == "mark" or before.has("do")
    return not is_inflected and any(each.english.startswith("post=") for each in senses)


def _glosses(sense: Sense, token: Token) -> Iterator[Gloss]:
    """Of several, the first verb takes the marks, and a later one is an infinitive."""
    texts = sense.english.split(" + ")
    marked = next((text for text in texts if "~" in text or text in ("can", "mark=do")), None)
    for text in texts:
        marks = (
            set(sense.marks.split()) if marked in (None, text) else {"infinitive"} if "~" in text else set()
        )
        sort, value = _sort_of(text)
        marks = set() if sort == "chatter" else marks
        if sort != "skip":
            yield Gloss(text.replace("+", "s" if PLURAL in marks else ""), sort, value, token, marks)


def _sort_of(text: str) -> tuple[str, str]:
    (sort, value, _), *others = meaning_of(text)
    if sort in ("tag", "cause") and others and others[0][0] in ("noun", "stat"):
        return others[0][:2]
    if text == "direct attack":
        return "aspect", "attack"
    if "~" in text and value != "be":
        return "verb", value
    return ("noun", "tribute") if text.startswith("tribute") else (sort, value)


def words_of(glosses: Iterable[Gloss]) -> Iterator[Word]:
    for gloss in glosses:
        if gloss.parts:
            yield from words_of(gloss.parts)
        elif gloss.term or (gloss.sort in ("unknown", "num", "stop") and gloss.text == gloss.token.word):
            yield Word(gloss.text, gloss.token, gloss.term)
        else:
            yield from (_word(text, gloss.token) for text in gloss.inflected().text.split())


def _word(text: str, token: Token) -> Word:
    sort, is_a_term, value = text.partition("=")
    term = Term(sort, value, "", token.start, token.end, value) if is_a_term else None
    return Word(text, Token(text, token.start, token.end, Use.STOP if text in ",.?" else Use.GRAMMAR), term)


def possessive(player: Gloss) -> Gloss:
    if player.value in ("1", "2"):
        return player.saying({"1": "my", "2": "my opponents"}[player.value])
    return player.saying(player.text.removesuffix("s") + "s")


def clause(subject: list[Gloss], verb: Gloss, marks: set[str], *, is_asked: bool) -> list[Gloss]:
    """A subject and its verb, with the helping verbs that the marks call for."""
    helper, rest = _helper(subject, verb, marks)
    denial = [verb.saying("not")] if "not" in marks else []
    if helper.startswith("d") and not (is_asked or denial):
        return [*subject, rest[0].inflected({"do": "", "does": THIRD, "did": PAST}[helper]), *rest[1:]]
    if is_asked and denial:
        return [verb.saying({"can": "cant", "am": "arent"}.get(helper, helper + "nt")), *subject, *rest]
    if is_asked:
        return [verb.saying(helper), *subject, *rest]
    return [*subject, verb.saying(helper), *denial, *rest]


def _helper(subject: list[Gloss], verb: Gloss, marks: set[str]) -> tuple[str, list[Gloss]]:
    said = " ".join(each.text for each in subject)
    is_plural = said in ("they", "we") or any(each.has(PLURAL) for each in subject[:1])
    is_being = verb.is_("aux", "be") or not marks.isdisjoint(("passive", "ongoing"))
    form = PARTICIPLE if "passive" in marks else ING if "ongoing" in marks else ""
    rest = [] if verb.is_("aux", "be") else [verb.inflected(form) if form else verb]
    plain = [verb.saying("be"), *rest] if is_being else rest
    if "can" in marks:
        return "can", plain
    if "must" in marks:
        rest, is_being = [verb.saying("have~ to"), *plain], False
    if is_being and PAST in marks:
        return "were" if is_plural else "was", rest
    if is_being:
        return "am" if said == "i" else "are" if is_plural else "is", rest
    return "did" if PAST in marks else "do" if is_plural or said == "i" else "does", rest
