"""A question as a row of terms, each with one sense."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import zip_longest

from app.ask.grammar import frames
from app.ask.grammar.around import Around
from app.ask.grammar.frames import Word
from app.ask.grammar.lexicon import Lexicon, Term, framed_words, is_everyday, lexicon_of, mended
from app.ask.grammar.persons import with_persons_settled
from app.ask.grammar.senses import small_word
from app.ask.grammar.tongues.english import in_english
from app.ask.grammar.verb_senses import card_as_verb, helping_verb
from app.ask.mentions.mention import Mention
from app.ask.mentions.tokens import Token, Use
from app.effects.effect import KnownCard

_PRINTED_NAME = re.compile(r"(\w+) (token|counter)")


def terms_of(
    tokens: list[Token],
    named: Mapping[int, tuple[Mention, KnownCard]],
    lexicon: Lexicon,
    *,
    as_asked: bool = False,
) -> list[Term]:
    """`named` is by the index of each mention's first token. `as_asked` turns a claim into a question."""
    terms = [term for term in _looked_up(tokens, named, lexicon, as_asked) if term.sort != "skip"]
    for settle in (small_word, card_as_verb, helping_verb):
        terms = [each for index in range(len(terms)) for each in settle(Around(terms, index))]
    return with_persons_settled(terms)


def _looked_up(
    tokens: list[Token], named: Mapping[int, tuple[Mention, KnownCard]], lexicon: Lexicon, as_asked: bool
) -> Iterator[Term]:
    typed = _without_printed_names(list(_words(tokens, named, lexicon)), lexicon)
    if lexicon.language != "en":
        typed, lexicon = in_english(typed, lexicon), lexicon_of("en")
    words = frames.plainly_put(frames.plainly_put(typed, "claims") if as_asked else typed, "en")
    texts = ["" if word.term else word.text for word in words]
    at, is_bare = 0, False
    while at < len(words):
        word, length = words[at], lexicon.phrase_length(texts, at)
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
            if _is_its_token(tokens, mention, known):
                is_named_too = sum(other is known for _, other in named.values()) > 1
                maker = Term("card", "", "", token.start, tokens[mention.last - 1].end, card=known)
                yield from () if is_named_too else [Word(frames.CARD, token, maker)]
                yield Word(tokens[mention.last].word, tokens[mention.last])
                continue
            end = tokens[mention.last].end
            if mention.archetype:
                term = Term("archetype", mention.archetype, known.card.kind, token.start, end)
            else:
                term = Term("card", "", mention.ending, token.start, end, card=known)
            yield Word(frames.CARD + mention.ending, token._replace(end=end), term)
        elif index not in inside:
            yield Word((token.use is Use.NAME and mended(token.word, lexicon.language)) or token.word, token)


def _is_its_token(tokens: list[Token], mention: Mention, known: KnownCard) -> bool:
    """The name of a Token is listed as a nickname of the card that makes it."""
    return tokens[mention.last].word in ("token", "tokens") and "Token" not in known.card.name


def _without_printed_names(words: list[Word], lexicon: Lexicon) -> list[Word]:
    """What a card's own text calls its Tokens or counters says no more than "Tokens" does."""
    texts = [word.term.card.card.texts.get("en", "") for word in words if word.term and word.term.card]
    printed = set(_PRINTED_NAME.findall(" ".join(texts).casefold()))
    return [
        word
        for word, following in zip_longest(words, words[1:])
        if word.text in lexicon.phrases
        or following is None
        or (word.term and following.text.startswith("token"))
        or (word.token.word, following.text.removesuffix("s")) not in printed
    ]


def _sort_of(token: Token) -> str:
    if token.use is Use.STOP:
        return "stop"
    if token.word.isdecimal() and len(token.word) < 6:
        return "num"
    is_of_a_phrase = token.use is Use.EVERYDAY and token.word not in framed_words()
    return "chatter" if is_of_a_phrase or is_everyday(token.word) else "unknown"
