"""A question in another language, as English words."""

from app.ask.grammar import frames
from app.ask.grammar.frames import Word
from app.ask.grammar.lexicon import HEAD_FINAL, Lexicon
from app.ask.grammar.tongues import head_final, romance
from app.ask.grammar.tongues.glosses import glosses_of, words_of


def in_english(words: list[Word], lexicon: Lexicon) -> list[Word]:
    """Each keeps the place of the typed words that it stands for, and an unknown word stays as it is."""
    glosses = glosses_of(frames.plainly_put(words, lexicon.language), lexicon)
    if lexicon.language in HEAD_FINAL:
        glosses = head_final.reordered(glosses, lexicon.language)
    else:
        glosses = romance.reordered(glosses, lexicon.language)
    return frames.plainly_put(list(words_of(glosses)), "glossed")
