"""A question as a row of terms, each with one sense."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import zip_longest

from app.ask.grammar import frames, head_final
from app.ask.grammar.frames import Word
from app.ask.grammar.lexicon import HEAD_FINAL, ING, PAST, THIRD, Lexicon, Term, is_everyday, mended
from app.ask.mentions.mention import Mention
from app.ask.mentions.tokens import Token, Use
from app.effects.effect import KnownCard

_LONGEST_PHRASE = 8
_PRINTED_NAME = re.compile(r"(\w+) (token|counter)")
NOTHING = Term("")
NOUN_WORDS = frozenset(
    {"card", "noun", "tag", "attribute", "type", "archetype", "position", "aspect", "zone", "stat"}
)
NOUN_STARTS = NOUN_WORDS - {"zone", "position"} | {
    "det",
    "whose",
    "its",
    "it",
    "num",
    "ordinal",
    "player",
    "that",
}
ADVERBS = frozenset({"flag", "when", "not", "want"})
_METHODS = frozenset({"synchro", "xyz", "link", "fusion", "pendulum", "ritual", "normal"})
_CARD_FORMS = {"ed": PAST, "able": PAST, "ing": ING, "s": THIRD}


def terms_of(
    tokens: list[Token], named: Mapping[int, tuple[Mention, KnownCard]], lexicon: Lexicon
) -> list[Term]:
    """`named` is by the index of each mention's first token."""
    terms = [term for term in _looked_up(tokens, named, lexicon) if term.sort != "skip"]
    if lexicon.language in HEAD_FINAL:
        terms = head_final.reordered(terms)
    for settle in (_implied_subject, _small_words, _card_as_verb, _helping_verb):
        terms = [each for index in range(len(terms)) for each in settle(_Around(terms, index))]
    return terms


def _looked_up(
    tokens: list[Token], named: Mapping[int, tuple[Mention, KnownCard]], lexicon: Lexicon
) -> Iterator[Term]:
    typed = _without_printed_names(list(_words(tokens, named, lexicon)), lexicon)
    words = frames.plainly_put(typed, lexicon.language)
    texts = ["" if word.term else word.text for word in words]
    at, is_bare = 0, False
    while at < len(words):
        word, length = words[at], _phrase_length(texts, at, lexicon)
        start, end = word.token.start, words[at + max(length - 1, 0)].token.end
        if word.term:
            found = [word.term]
        elif length:
            phrase = " ".join(texts[at : at + length])
            found = [
                Term(*meaning, start, max(end, word.token.end), phrase) for meaning in lexicon.phrases[phrase]
            ]
        elif word.text == frames.BARE:
            found = []
        else:
            found = [Term(_sort_of(word.token), word.token.word, "", start, end, word.token.word)]
        yield from (replace(term, form="") if is_bare else term for term in found)
        at, is_bare = at + (length or 1), word.text == frames.BARE


def _words(
    tokens: list[Token], named: Mapping[int, tuple[Mention, KnownCard]], lexicon: Lexicon
) -> Iterator[Word]:
    """With each name as one word, and slips mended."""
    inside = {index for mention, _ in named.values() for index in range(mention.first + 1, mention.last + 1)}
    for index, token in enumerate(tokens):
        if index in named:
            mention, known = named[index]
            end = tokens[mention.last].end
            if mention.archetype:
                term = Term("archetype", mention.archetype, known.card.kind, token.start, end)
            else:
                term = Term("card", "", mention.ending, token.start, end, card=known)
            yield Word(frames.CARD + mention.ending, token._replace(end=end), term)
        elif index not in inside:
            yield Word((token.use is Use.NAME and mended(token.word, lexicon.language)) or token.word, token)


def _without_printed_names(words: list[Word], lexicon: Lexicon) -> list[Word]:
    """What a card's own text calls its Tokens or counters says no more than "Tokens" does."""
    texts = [word.term.card.card.texts.get("en", "") for word in words if word.term and word.term.card]
    printed = set(_PRINTED_NAME.findall(" ".join(texts).casefold()))
    return [
        word
        for word, following in zip_longest(words, words[1:])
        if word.text in lexicon.phrases
        or following is None
        or (word.token.word, following.text.removesuffix("s")) not in printed
    ]


def _sort_of(token: Token) -> str:
    if token.use is Use.STOP:
        return "stop"
    if token.word.isdecimal() and len(token.word) < 6:
        return "num"
    return "chatter" if token.use is Use.EVERYDAY or is_everyday(token.word) else "unknown"


def _phrase_length(words: list[str], at: int, lexicon: Lexicon) -> int:
    longest, phrase = 0, ""
    for length, word in enumerate(words[at : at + _LONGEST_PHRASE], start=1):
        phrase = f"{phrase} {word}" if phrase else word
        longest = length if word and phrase in lexicon.phrases else longest
        if not word or phrase not in lexicon.beginnings:
            break
    return longest


class _Around:
    """One term and its neighbours."""

    def __init__(self, terms: list[Term], index: int) -> None:
        self.terms, self.index, self.term = terms, index, terms[index]

    def at(self, offset: int) -> Term:
        index = self.index + offset
        return self.terms[index] if 0 <= index < len(self.terms) else NOTHING

    def offset_past_adverbs(self, step: int, start: int = 0) -> int:
        offset = start + step
        while self.at(offset).sort in ADVERBS:
            offset += step
        return offset

    @property
    def before(self) -> Term:
        return self.at(self.offset_past_adverbs(-1))

    @property
    def after(self) -> Term:
        return self.at(self.offset_past_adverbs(1))

    def clause(self, step: int) -> list[Term]:
        """The terms from here to the nearest stop or joining word."""
        found: list[Term] = []
        while (term := self.at(step * (len(found) + 1))).sort not in ("", "stop", "join"):
            found.append(term)
        return found


def _implied_subject(here: _Around) -> list[Term]:
    """Spanish and Portuguese verbs say "I" by their ending."""
    if here.term.sort != "me":
        return [here.term]
    is_told = here.before.sort in ("who", "player", "card", "noun", "can", "aux") and here.at(1).sort != "can"
    return [] if is_told or here.before.sort == "who" else [here.term.like("who", "1")]


def _small_words(here: _Around) -> list[Term]:
    term, before, after = here.term, here.at(-1), here.at(1)
    goes_on = after.sort in NOUN_WORDS or after.sort in (
        "num",
        "ordinal",
        "turn",
        "phase",
        "window",
        "quality",
    )
    if term.sort in ("unknown", "chatter", "archetype") and after.is_("flag", "player"):
        return [term.like("player", "2")]
    if term.sort in ("unknown", "archetype") and after.word == "deck":
        return []
    if term.sort == "that":
        return _that(here, goes_on)
    if term.sort == "its":
        is_owning = after.sort in ("aspect", "stat", "noun", "ordinal", "zone", "quality", "det") or (
            after.sort == "verb" and after.form not in (PAST, ING) and after.value != "set"
        )
        is_owning |= before.sort in ("verb", "prep") or here.at(2).sort == "aspect"
        is_owning &= not (after.sort == "det" and before.sort not in ("verb", "prep"))
        return [term] if is_owning else [term.like("it", "it"), term.like("aux", "be")]
    if term.is_("whose", "her"):
        is_owning = goes_on or (after.sort == "verb" and not after.form) or here.at(2).sort == "aspect"
        return [term.like("whose", "2") if is_owning else term.like("it", "it")]
    if term.is_("num", "1") and term.word == "one" and before.sort in ("det", "ordinal", "whose", "position"):
        return [term] if goes_on or before.value == "only" else [term.like("noun", "one")]
    if (
        term.word == "summons"
        and before.sort == "num"
        and here.at(-2).sort in ("join", "prep", "verb", "aux")
    ):
        return [term.like("aspect", "summon")]
    if term.is_("prep", "of") and before.sort == "num" and after.is_("stat", "atk", "def", "lp"):
        return []
    if term.word == "using" and (
        before.is_("prep", "from", "without", "by") or before.is_("join", "after", "before")
    ):
        return [term.like("verb", "use", ING)]
    if term.is_("stat", "atk") and before.sort in ("who", "can") and after.sort in (*NOUN_STARTS, "flag"):
        return [term.like("verb", "attack")]
    if term.is_("when", "last_turn") and before.sort in ("whose", "player") and here.at(-2).sort == "prep":
        return [term.like("rel", "last"), term.like("turn")]
    if term.is_("num", "2") and before.sort in ("legal", "want") and after.sort == "verb":
        return [term.like("prep", "to")]
    if term.is_("verb", "go") and after.is_("prep", "to") and here.at(2).sort == "verb":
        return []
    if term.is_("state", "free") and term.word == "available" and "zone" not in (before.sort, after.sort):
        return [term.like("legal", "live")]
    if term.word == "out" and before.sort in ("card", "archetype") and after.sort in ("it", "card", "whose"):
        return [term.like("verb", "remove")]
    if term.sort == "num" and before.is_("tag", "link") and len(term.value) == 1:
        return []
    if term.is_("tag", "normal") and before.sort in ("who", "player") and after.sort in ("card", "det"):
        return [term.like("verb", "summon"), term.like("method", "normal")]
    if term.is_("verb", "hit") and after.is_("flag", "struck"):
        return [term.like("aux", "get"), term.like("verb", "attack", PAST)]
    if term.is_("flag", "struck"):
        return [term.like("flag", "directly")]
    if term.is_("prep", "of") and after.sort == "zone" and before.sort == "verb":
        return [term.like("prep", "from")]
    if term.is_("prep", "to") and term.word == "a" and before.sort in ("", "stop", "join"):
        return []
    if term.is_("verb", "go") and after.sort not in ("prep", "flag"):
        return (
            [] if after.sort == "verb" else [term.like("verb", "leave" if term.form == PAST else "resolve")]
        )
    if term.sort == "tag" and term.value in _METHODS and here.before.sort in ("who", "can") and not goes_on:
        return [term.like("verb", "summon"), term.like("method", term.value)]
    if term.is_("prep", "under") and term.word in ("through", "thru") and after.sort not in NOUN_STARTS:
        return []
    if (
        term.is_("join", "after")
        and term.word == "once"
        and after.sort not in ("who", "card", "whose", "it", "det")
    ):
        return [term.like("flag", "once")]
    if term.is_("join", "after", "before") and after.sort in ("stop", "", "join", "can", "aux"):
        return [term.like("when", "later" if term.value == "after" else "earlier")]
    if term.is_("ordinal", "1") and after.sort in ("stop", "", "join", "who", "can"):
        return []
    return [term]


def _that(here: _Around, goes_on: bool) -> list[Term]:
    term, before, after = here.term, here.at(-1), here.after
    if before.sort in ("true", "say") or (before.sort == "flag" and before.value == "whether"):
        return [] if before.sort != "true" else [term.like("join", "that")]
    if goes_on and term.word != "which" and before.sort not in ("card", "noun"):
        return [term.like("det", "the")]
    is_relative = before.sort in NOUN_WORDS or (before.sort == "stop" and term.word == "which")
    if is_relative and after.sort in ("verb", "aux", "who", "player", "can"):
        return [term.like("join", "which")]
    return [term.like("det", "the") if goes_on else term.like("it", "that")]


def _card_as_verb(here: _Around) -> list[Term]:
    """ "I ash his search", "it got veilered": the card is used, on whatever follows."""
    term, before, after = here.term, here.before, here.at(1)
    if term.sort != "card":
        return [term]
    plain = Term("card", "", "", term.start, term.end, card=term.card)
    if term.form == "'s" and not (before.sort == "who" and after.sort in NOUN_STARTS):
        is_owning = after.sort in (*NOUN_WORDS, "ordinal", "prep", "quality", "num") or (
            after.sort == "verb" and after.form not in (PAST, ING)
        )
        is_owning &= after.sort != "position" and not after.is_("prep", "in")
        return [plain, term.like("poss") if is_owning else term.like("aux", "be")]
    has_object = after.sort in NOUN_STARTS - {"aspect", "stat"} or after.word in ("me", "him", "us")
    if term.form not in ("ed", "ing", "able") and not _is_in_a_verbs_place(here, has_object):
        return [plain] if not term.form or after.sort != "aspect" else [plain, term.like("poss")]
    ability = [term.like("can")] if term.form == "able" else []
    is_cut_short = before.is_("aux", "have") and term.form == "ing"
    verb = term.like("verb", "use", _CARD_FORMS.get(term.form, "") if not is_cut_short else "")
    verb.word = "card"
    return [*ability, verb, plain, *([term.like("prep", "on")] if has_object else [])]


def _is_in_a_verbs_place(here: _Around, has_object: bool) -> bool:
    before, after = here.before, here.at(1)
    earlier = here.clause(-1)
    opener = here.at(here.offset_past_adverbs(-1, here.offset_past_adverbs(-1)))
    if before.sort == "who":
        return opener.sort not in ("prep", "verb") and not opener.is_("aux", "be", "was")
    if here.at(-1).sort == "want" or (before.sort in ("can", "must") and opener.sort in ("who", "player")):
        return True
    if before.is_("prep", "to") and opener.sort == "legal":
        return True
    has_verb = any(each.sort == "verb" for each in earlier)
    if before.sort == "player" and not has_verb and opener.sort != "prep":
        is_last_verb = all(each.sort not in ("verb", "aux", "legal") for each in here.clause(1))
        return has_object or here.term.form == "s" or (opener.sort == "can" and is_last_verb)
    is_opening = not earlier or before.sort == "link"
    if (
        not earlier
        and here.at(-1).is_("join", "and")
        and after.is_("det", "the")
        and here.at(2).is_("det", "another")
    ):
        return True
    return is_opening and after.sort in ("it", "whose") and here.at(2).sort not in ("turn", "phase")


def _helping_verb(here: _Around) -> list[Term]:
    """ "Have", "get" and "do" are verbs in their own right where no other follows."""
    term, after = here.term, here.after
    if term.is_("verb", "declare") and any(each.is_("aspect", "attack") for each in here.clause(1)[:2]):
        return [term.like("verb", "use", term.form)]
    if term.sort != "aux" or term.value not in ("have", "get", "got", "do"):
        return [term]
    following = here.at(here.offset_past_adverbs(1) + 1)
    is_participle = after.sort == "verb" and (after.form == PAST or after.value in ("set", "hit"))
    if is_participle and following.sort == "method":
        following = here.at(here.offset_past_adverbs(1) + 2)
    is_adjective = is_participle and after.value == "set" and following.sort in NOUN_WORDS - {"zone"}
    if term.value == "do":
        return (
            [term.like("verb", "damage")]
            if after.sort in ("stat", "cause", "num") and here.before.sort
            else [term]
        )
    if (is_participle and not is_adjective) or after.sort in ("aux", "can") or after.is_("state", "applying"):
        return [term]
    if term.value == "have":
        rest = here.clause(1)
        is_inverted = not here.clause(-1) and any(each.word == "been" for each in rest)
        return [term] if is_inverted else [term.like("verb", "have")]
    return [term.like("verb", "get", PAST if term.value == "got" else "")]
