"""Finding the cards that a question names: whole names first, and a search only for what is left."""

import re

from app.ask.grammar.around import DECK_LEADS
from app.ask.grammar.lexicon import Lexicon
from app.ask.mentions.mention import Mention
from app.ask.mentions.passage import stems
from app.ask.mentions.searching import Searcher
from app.ask.mentions.tokens import Token, Use
from app.ask.mentions.whole_names import WholeNames
from app.ask.mentions.widening import with_whole_names
from app.cards.folding import fold, words_of
from app.cards.search import MatchKind
from app.contract.source import CardSource

MAX_MENTIONS = 14
_BEFORE_A_FAMILY = frozenset(("det", each) for each in ("a", "another", "only", "no", "all", "many"))
_AFTER_A_DECK = frozenset({",", ".", "and", "so", "but", "vs", "versus", "into", "against"})


def find_mentions(text: str, tokens: list[Token], cards: CardSource, lexicon: Lexicon) -> list[Mention]:
    """The reading of the text that explains the most of it by the fewest, best-fitting names."""
    finder = _Finder(text, tokens, cards, lexicon)
    found = [each for first in range(len(tokens)) for each in finder.whole_names_from(first)]
    chosen = _best_cover(found, tokens)
    chosen += finder.repeats(chosen)
    taken = {index for each in chosen for index in range(each.first, each.last + 1)}
    if searched := list(finder.searched(taken)):
        chosen = _best_cover([*found, *chosen, *searched], tokens)
        chosen += finder.repeats(chosen)
    widened = with_whole_names(chosen, tokens, text, lexicon)
    real = (each for each in widened if not _is_part_of_no_name(each, widened, tokens))
    real = (each for each in real if not finder.ends_an_unknown_name(each))
    return sorted(map(finder.as_archetype, real))[:MAX_MENTIONS]


def _is_part_of_no_name(mention: Mention, mentions: list[Mention], tokens: list[Token]) -> bool:
    """A name that does not exist may fall into two that are each a little like another card's."""
    if mention.matches[0].how is not MatchKind.TYPO or not mention.typed[0].isupper():
        return False
    gaps = (
        tokens[min(mention.last, each.last) + 1 : max(mention.first, each.first)]
        for each in mentions
        if not each.is_whole and each.typed[0].isupper() and each.matches[0].key != mention.matches[0].key
    )
    return any(all(token.word in ("the", "of") for token in gap) for gap in gaps)


def _best_cover(found: list[Mention], tokens: list[Token]) -> list[Mention]:
    best: list[tuple[float, list[Mention]]] = [(0.0, [])] * (len(tokens) + 1)
    for first in reversed(range(len(tokens))):
        best[first] = best[first + 1]
        for mention in (each for each in found if each.first == first):
            worth, rest = best[mention.last + 1]
            worth += _worth(mention, tokens)
            if worth > best[first][0]:
                best[first] = (worth, [mention, *rest])
    return best[0][1]


def _worth(mention: Mention, tokens: list[Token]) -> float:
    words = [each for each in tokens[mention.first : mention.last + 1] if each.use is not Use.STOP]
    # Splitting one name into two must gain a good deal, or "dark magician girl" would be two cards.
    size = sum(1.0 if token.use is Use.NAME else 0.6 for token in words)
    return size * (1 + mention.matches[0].score - 0.02 * bool(mention.ending)) - 0.9


class _Finder(WholeNames, Searcher):
    def as_archetype(self, mention: Mention) -> Mention:
        """ "A Monarch" and "the Tenpai player" name no one card."""
        after = self.tokens[mention.last + 1].word if mention.last + 1 < len(self.tokens) else ""
        is_of_a_deck = after in ("player", "players", "deck", "matchup") or self._names_a_matchup(
            mention, after
        )
        is_any = self._meaning(mention.first - 1) in _BEFORE_A_FAMILY or mention.ending == "s"
        is_any |= self._meaning(mention.last + 1)[0] == "noun"
        is_any |= self._meaning(mention.first - 1)[0] in ("num", "whose")
        is_any |= after == "names" or self.tokens[mention.first - 1].word in ("named", "unique", "distinct")
        known = self.cards.find(mention.matches[0].key)
        if known is None or not (
            is_of_a_deck or (is_any and not (mention.is_whole and mention.typed != mention.typed.upper()))
        ):
            return mention
        typed = {fold(stem) for stem, _ in stems(mention.typed)}
        named = next((each for each in known.card.archetypes if fold(each) in typed), "")
        if not named and (is_of_a_deck or fold(mention.typed) == "hero"):
            named = mention.typed
        return mention._replace(archetype=named)

    def ends_an_unknown_name(self, mention: Mention) -> bool:
        """Before a name, "Forbidden" with its capital is the start of a longer one, and asks nothing."""
        before = mention.first - 1
        is_capitalised = before > 0 and self.text[self.tokens[before].start].isupper()
        return is_capitalised and self._meaning(before) == ("legal", "no")

    def _names_a_matchup(self, mention: Mention, after: str) -> bool:
        """ "Playing Spright, ...", "vs Floo, ..."."""
        before = self.tokens[mention.first - 1].word if mention.first else ""
        opens = self._meaning(mention.first - 2)[0] in ("who", "player", "aux", "skip", "")
        opens |= any(each.word in DECK_LEADS for each in self.tokens[: max(mention.first - 1, 0)][-2:])
        is_led = before in (*DECK_LEADS, "into") and after in _AFTER_A_DECK and opens
        if not (is_led or after == "mirror"):
            return False
        known = self.cards.find(mention.matches[0].key)
        families = known.card.archetypes if known and mention.matches[0].how is not MatchKind.EXACT else ()
        return not mention.is_whole and any(fold(each).startswith(fold(mention.typed)) for each in families)

    def repeats(self, mentions: list[Mention]) -> list[Mention]:
        """A card may be named again by a word of its name: "Starlight Road ... the road"."""
        taken = {index for each in mentions for index in range(each.first, each.last + 1)}
        found = []
        for index, token in enumerate(self.tokens):
            follows_article = (
                self._meaning(index - 1) == ("det", "the") or self._meaning(index - 1)[0] == "whose"
            )
            is_plain = token.use is Use.EVERYDAY or (token.word == "chain" and follows_article)
            if index in taken or not (token.use is Use.NAME or is_plain) or len(token.word) < 3:
                continue
            if self.lexicon.phrase_length([each.word for each in self.tokens], index) > 1:
                continue  # the "end" of "End Phase"
            for stem, ending in (
                *stems(self._typed(index, index)),
                (re.sub(r"(.)\1?(y|ie)$", r"\1", token.word), ""),
            ):
                meant = {
                    each.matches[0].key: each
                    for each in mentions
                    if each.is_sure and fold(stem) in words_of(f"{each.matches[0].name} {each.typed}")
                    if each.last < index or not (is_plain or self._is_its_family(stem, each))
                    if abs(index - each.last) > 1 and abs(each.first - index) > 1
                }
                if len(meant) == 1:
                    [same] = meant.values()
                    found.append(Mention(index, index, self._typed(index, index), same.matches[:1], ending))
                    break
        return found

    def _is_its_family(self, word: str, mention: Mention) -> bool:
        known = self.cards.find(mention.matches[0].key)
        return known is not None and fold(word) in map(fold, known.card.archetypes)
