"""A question in another language, as English words."""

from app.ask.grammar import frames
from app.ask.grammar.frames import Word
from app.ask.grammar.lexicon import HEAD_FINAL, Lexicon, Term
from app.ask.grammar.tongues import head_final, romance
from app.ask.grammar.tongues.glosses import Gloss, glosses_of, words_of


def in_english(words: list[Word], lexicon: Lexicon) -> list[Word]:
    """Each keeps the place of the typed words that it stands for, and an unknown word stays as it is."""
    typed = glosses_of(frames.plainly_put(words, lexicon.language), lexicon)
    if lexicon.language in HEAD_FINAL:
        glosses = head_final.reordered(typed, lexicon.language)
    else:
        glosses = romance.reordered(typed, lexicon.language)
    english = list(words_of(glosses))
    return [*frames.plainly_put(english, "glossed"), *_left_out(typed, english)]


def _left_out(typed: list[Gloss], english: list[Word]) -> list[Word]:
    """A name or an unknown word that found no place in the new order must still block a verdict."""
    kept = {word.token.start for word in english}
    lost = (each.token for each in typed if each.sort in ("card", "unknown") and each.token.start not in kept)
    return [Word("", token, Term("unknown", "", "", token.start, token.end)) for token in lost]
