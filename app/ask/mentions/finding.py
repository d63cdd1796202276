"""Finding the cards that a question names: whole names first, and a search only for what is left."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from app.ask.grammar.around import DECK_LEADS
from app.ask.grammar.lexicon import Lexicon, is_english, mended
from app.ask.mentions.likeness import explains, may_end_here
from app.ask.mentions.mention import WELL_KNOWN, Mention
from app.ask.mentions.tokens import Token, Use
from app.ask.mentions.widening import with_whole_names
from app.cards.folding import fold, words_of
from app.cards.name_index import read_nicknames
from app.cards.search import Match, MatchKind
from app.contract.source import CardSource

MAX_MENTIONS = 14
_MAX_SEARCHES = 60
_LONGEST_NAME = 14  # in tokens
_LONGEST_SEARCH = 6
_CANDIDATES = 6
_ENDINGS = re.compile(r"['’`-]?(?:able|ing|ed)$|['’`][sd]$|es$|[sd]$", re.IGNORECASE)
_IN_NAMES = frozenset({"noun", "type", "attribute", "tag", "skip", "zone", "stat", "num", "state", "foreign"})
_NEVER_AT_AN_EDGE = frozenset(
    {"who", "whose", "aux", "can", "join", "prep", "it", "its", "that", "not", "post"}
)
_BEFORE_A_FAMILY = frozenset(("det", each) for each in ("a", "another", "only", "no", "all", "many"))
_CAPITALISED_TERMS = frozenset(
    {"tag", "aspect", "noun", "zone", "stat", "attribute"}
)  # "an Xyz Effect Monster"
_AFTER_A_DECK = frozenset({",", ".", "and", "so", "but", "vs", "versus", "into", "against"})
_MOST_SMALL_WORDS = 4
_BEFORE_A_NAME = frozenset({"use", "chain", "flip", "have", "negate", "set"})


@cache
def _well_known() -> dict[str, tuple[str, bool]]:
    """By folded name or nickname: the English name, and whether it is a nickname."""
    known = read_nicknames()
    nicknames = {fold(each): (name, True) for name, called in known.items() for each in called}
    return nicknames | {fold(name): (name, False) for name in known}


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
    return sorted(map(finder.as_archetype, with_whole_names(chosen, tokens, text, lexicon)))[:MAX_MENTIONS]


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


def _stems(typed: str) -> Iterator[tuple[str, str]]:
    """Plurals, possessives, and names used as verbs: "captains", "ash's", "veilered", "ashable"."""
    yield typed, ""
    if (ending := _ENDINGS.search(typed)) is None or ending.start() < 2:
        return
    stem, letters = typed[: ending.start()], ending[0].lower().lstrip("'’`-")
    kind = {"d": "ed", "es": "s"}.get(letters, letters)
    yield stem, "'s" if letters == "s" and len(ending[0]) > 1 else kind
    if letters in ("ed", "es", "ing", "able"):
        yield stem + "e", kind
        if len(stem) > 3 and stem[-1] == stem[-2]:
            yield stem[:-1], kind


class _Finder:
    def __init__(self, text: str, tokens: list[Token], cards: CardSource, lexicon: Lexicon) -> None:
        self.text, self.tokens, self.cards, self.lexicon = text, tokens, cards, lexicon
        self.searches = 0

    def _typed(self, first: int, last: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[last].end]

    def _meaning(self, index: int) -> tuple[str, str]:
        word = self.tokens[index].word if 0 <= index < len(self.tokens) else ""
        return self.lexicon.phrases.get(word, (("", "", ""),))[0][:2]

    def whole_names_from(self, first: int) -> Iterator[Mention]:
        tokens, folded, small = self.tokens, "", 0
        if tokens[first].use is Use.STOP or tokens[first].word == "and":
            return
        for last in range(first, min(first + _LONGEST_NAME, len(tokens))):
            token = tokens[last]
            if token.use is Use.STOP or token.word == "and":
                continue
            is_capitalised = self.text[token.start].isupper() and last > first
            is_odd = is_capitalised or any(
                each.use in (Use.NAME, Use.EVERYDAY) for each in tokens[first : last + 1]
            )
            is_odd = (
                (is_odd or last == first + 1) and self._may_be_an_edge(first) and self._may_be_an_edge(last)
            )
            typed = self.text[token.start : token.end]
            for stem, ending in _stems(typed):
                name = self.text[tokens[first].start : token.start] + stem
                mention = self._whole(first, last, name, folded + _folded(stem), is_odd)
                if mention and self._is_meant(mention := mention._replace(ending=ending)):
                    yield mention
                    break
            folded += _folded(typed)
            small += self._meaning(last)[0] in _NEVER_AT_AN_EDGE and not is_capitalised
            if small > _MOST_SMALL_WORDS or not self.cards.begins_a_name(folded):
                return

    def _may_be_an_edge(self, index: int) -> bool:
        is_capitalised = self.text[self.tokens[index].start].isupper()
        is_small = self._meaning(index)[0] in _NEVER_AT_AN_EDGE and self.tokens[index].word.isascii()
        return is_capitalised or not is_small

    def _whole(self, first: int, last: int, name: str, folded: str, is_odd: bool) -> Mention | None:
        matches = []
        english, is_nickname = _well_known().get(folded, ("", False))
        if english and (known := self.cards.find(english)):
            how = MatchKind.NICKNAME if is_nickname else MatchKind.EXACT
            matches.append(Match(known.card.key, known.card.passcode, english, name, how, 0.98, 1.0, 1.0))
        is_small_number = folded.isdecimal() and len(folded) < 6
        if (
            (is_nickname or not english)
            and is_odd
            and not is_small_number
            and (known := self.cards.find(name))
        ):
            card = known.card
            fame = float(fold(card.name) in _well_known())
            if all(each.key != card.key for each in matches):
                matches.append(
                    Match(card.key, card.passcode, card.name, name, MatchKind.EXACT, 0.97, 1.0, fame)
                )
        return Mention(first, last, self._typed(first, last), matches) if matches else None

    def _is_meant(self, mention: Mention) -> bool:
        """Everyday words may happen to spell a card's name."""
        words = list(self.tokens[mention.first : mention.last + 1])
        has_stop = any(each.use is Use.STOP and self.text[each.end : each.end + 1] == " " for each in words)
        if has_stop and not self._is_printed_with_a_stop(mention.matches[0]):
            return False
        if any(each.use is Use.NAME for each in words):
            return True
        phrase = " ".join(each.word for each in words)
        is_famous = mention.matches[0].popularity >= WELL_KNOWN
        is_alone = len(words) == len(self.tokens)
        is_capitalised = all(each[0].isupper() for each in mention.typed.split()[:: max(len(words) - 1, 1)])
        sort, value = self._meaning(mention.first - 1)
        is_used = (sort == "verb" and value in _BEFORE_A_NAME) or sort == "link"
        is_used |= is_famous and self._is_a_card_as_a_verb(mention.first - 1)
        if not phrase.isascii():
            return phrase not in self.lexicon.phrases or is_alone
        if len(words) > 1:
            if phrase in self.lexicon.phrases:
                return is_alone or (is_capitalised and is_famous)
            opener = self._meaning(mention.first)[0]
            is_plain = all(each.use is Use.GRAMMAR for each in words) and not (is_alone or is_capitalised)
            if is_plain and opener in ("prep", "aux", "who") and mention.matches[0].how is MatchKind.NICKNAME:
                return False  # "To add" and "got a" spell nicknames only when run together.
            sorts = {self._meaning(index)[0] for index in range(mention.first, mention.last + 1)}
            if sorts <= _CAPITALISED_TERMS and not (is_famous or is_alone or is_used):
                return False
            if is_alone or is_capitalised or is_used:
                return True
            if opener == "verb" and all(each.use is Use.GRAMMAR for each in words):
                is_nickname = mention.matches[0].how is MatchKind.NICKNAME
                return is_famous and (
                    is_nickname
                    or sort in ("whose", "prep", "verb")
                    or not mention.first
                    or self._is_subject(mention)
                )
            return is_famous or any(each.use is Use.EVERYDAY for each in words)
        if words[0].use is Use.GRAMMAR:
            is_offered = is_famous and not mention.ending and self._is_in_a_names_place(mention, is_used)
            return (is_alone and not mention.ending) or is_offered
        is_a_name = (is_used and not mention.ending) or self._is_written_as_a_name(mention)
        return is_alone or is_a_name or (is_famous and self._stands_like_a_card(mention))

    def _is_printed_with_a_stop(self, match: Match) -> bool:
        known = self.cards.find(match.key)
        local = known.card.names.get(self.lexicon.language, "") if known else ""
        return bool(re.search(r"[,.:!?-]", match.name + local))

    def _is_a_card_as_a_verb(self, index: int) -> bool:
        """As in "can I Ash Wanted?", where another name comes next."""
        is_after_a_subject = index > 0 and self._meaning(index - 1)[0] in ("who", "player")
        return (
            is_after_a_subject
            and self.tokens[index].use is Use.NAME
            and self.tokens[index].word in _well_known()
        )

    def _is_in_a_names_place(self, mention: Mention, is_used: bool) -> bool:
        """For a nickname that is also a word of the grammar: "his Snatch", "under Mine"."""
        sort, before = self._meaning(mention.first)[0], self._meaning(mention.first - 1)
        is_governed = is_used or before[0] == "whose" or before == ("prep", "under")
        is_governed |= before == ("prep", "to") and mention.typed.endswith("ing")  # "dies to Smashing"
        is_last = self._meaning(mention.last + 1)[0] in ("", "prep", "join", "state", "aux", "when")
        if (
            mention.typed.endswith("ing")
            and before[0] == "aux"
            and self._meaning(mention.last + 1)[0] == "verb"
        ):
            return before[1] in ("do", "will")  # "does Smashing kill it?"
        is_a_pronoun = sort == "whose" and is_used
        return (is_used and sort == "skip") or (
            is_governed and is_last and sort != "stat" and not is_a_pronoun
        )

    def _is_written_as_a_name(self, mention: Mention) -> bool:
        """With a capital that the start of a sentence does not explain: "while Mistake is active"."""
        if not 0 < mention.first < len(self.tokens) - 1 or not mention.typed.istitle() or mention.ending:
            return False
        before, after = self.tokens[mention.first - 1], self.tokens[mention.last + 1]
        return before.use is Use.GRAMMAR and not self.text[after.start].isupper()

    def _is_subject(self, mention: Mention) -> bool:
        is_first = mention.first == 0 or self._meaning(mention.first - 1)[0] in ("aux", "can")
        return is_first and self._meaning(mention.last + 1)[0] in ("verb", "aux", "prep")

    def _stands_like_a_card(self, mention: Mention) -> bool:
        """For a nickname that is also an everyday word: "book", "ring", "honest"."""
        before, after = self._meaning(mention.first - 1), self._meaning(mention.last + 1)
        if self.lexicon.language != "en" and self.tokens[mention.first].word not in self.lexicon.own_words:
            return True
        if mention.matches[0].how is MatchKind.EXACT:
            return self.tokens[mention.first - 1].word not in ("be", "being")
        is_asked = before[0] == "who" and self._meaning(mention.first - 2)[0] == "can"
        neighbours = self.tokens[max(mention.first - 1, 0) : mention.last + (1 if is_asked else 2)]
        if (
            sum(each.use is Use.EVERYDAY for each in neighbours) > 1
            or self.tokens[mention.first - 1].word == "be"
        ):
            return False
        if before[0] == "who":
            return (
                after[0] in ("it", "whose", "det", "", "that", "flag", "prep", "join")
                and mention.typed != "hope"
            )
        return before[0] in ("verb", "prep", "whose", "aux", "can", "link", "join", "player") or (
            self.tokens[mention.first - 1].word == "off"
            or after[0] in ("verb", "prep", "aux", "aspect", "link")
            or mention.typed[0].isupper()
        )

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
        typed = {fold(stem) for stem, _ in _stems(mention.typed)}
        named = next((each for each in known.card.archetypes if fold(each) in typed), "")
        if not named and (is_of_a_deck or fold(mention.typed) == "hero"):
            named = mention.typed
        return mention._replace(archetype=named)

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
            for stem, ending in (
                *_stems(self._typed(index, index)),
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

    def searched(self, taken: set[int]) -> Iterator[Mention]:
        """Around each word that is still unexplained, and each pair of everyday words."""
        spans = dict.fromkeys(
            span for index in range(len(self.tokens)) for span in self._spans_at(index, taken)
        )
        for first, last in spans:
            found = [
                each
                for stem, ending in _stems(self._typed(first, last))
                if (each := self._search(first, last, stem, ending))
            ]
            if found:
                yield max(found, key=lambda each: each.matches[0].score - 0.02 * bool(each.ending))

    def _is_a_short_name(self, index: int) -> bool:
        """An everyday word that is what players call a whole family of cards: "they Ash my pot"."""
        return self.tokens[index].word in _FAMILIES

    def _may_be_in_a_name(self, index: int) -> bool:
        token = self.tokens[index]
        is_capitalised = self.text[token.start].isupper() and index > 0 and token.word != "i"
        return token.use in (Use.NAME, Use.EVERYDAY) or self._meaning(index)[0] in _IN_NAMES or is_capitalised

    def _spans_at(self, index: int, taken: set[int]) -> Iterator[tuple[int, int]]:
        tokens, token = self.tokens, self.tokens[index]
        if index in taken or token.use not in (Use.NAME, Use.EVERYDAY):
            return
        is_in_a_slot = self._meaning(index - 1)[0] in ("verb", "whose", "det") or not taken.isdisjoint(
            (index - 1, index + 1)
        )
        if token.use is Use.EVERYDAY and not is_in_a_slot:
            return
        for size in range(1, _LONGEST_SEARCH + 1):
            for first in range(max(index - size + 1, 0), min(index, len(tokens) - size) + 1):
                last = first + size - 1
                inner = range(first, last + 1)
                if any(tokens[each].word in (".", "?") for each in inner) or (
                    size == 1 and token.use is Use.EVERYDAY and not self._is_a_short_name(index)
                ):
                    continue
                small = [each for each in inner if not self._may_be_in_a_name(each) and each not in taken]
                is_joined = all(
                    tokens[each].word in _JOINING or tokens[each].use is Use.STOP for each in small
                )
                if not small or (is_joined and first not in small and last not in small):
                    yield first, last

    def _search(self, first: int, last: int, stem: str, ending: str) -> Mention | None:
        self.searches += 1
        if self.searches > _MAX_SEARCHES or len(fold(stem)) < 3:
            return None
        *others, final = [each for each in self.tokens[first : last + 1] if each.use is not Use.STOP]
        words = [*others, final._replace(word=fold(stem[final.start - self.tokens[first].start :]))]
        matches = [
            match
            for match in self.cards.search(stem, _CANDIDATES)
            if explains(match, stem, words) and may_end_here(match, stem, words)
        ]
        if len(stem) < 2 and not stem.isascii():
            return None
        if not matches or (
            matches[0].how is MatchKind.TYPO and ending not in ("", "s", "'s") and len(stem) < 6
        ):
            return None
        best = matches[0]
        is_a_participle = not ending and final.word.endswith(("ed", "ing")) and best.popularity < WELL_KNOWN
        is_like_a_nickname = best.how is MatchKind.TYPO and best.matched != best.name and len(stem) < 7
        if first == last and stem.isascii() and (is_a_participle or is_like_a_nickname):
            return None
        is_a_word = first == last and is_english(self.tokens[first].word)
        if (
            is_a_word
            and fold(stem) not in words_of(best.matched)
            and not (best.popularity >= WELL_KNOWN and best.how is MatchKind.PREFIX and not ending)
        ):
            return None
        is_a_word_of_theirs = first == last and stem.islower() and self.lexicon.language in ("es", "pt")
        opens_a_known_name = best.popularity >= WELL_KNOWN and fold(best.matched).startswith(fold(stem)[:4])
        if is_a_word_of_theirs and best.matched != best.name and not (opens_a_known_name or best.score > 0.9):
            return None
        is_slip = first == last and mended(final.word, self.lexicon.language) is not None
        if is_slip and (matches[0].how in (MatchKind.TYPO, MatchKind.PARTIAL) or matches[0].popularity < 0.2):
            return None
        return Mention(first, last, self._typed(first, last), matches, ending)


_FAMILIES = frozenset({"pot", "hero", "welcome", "lady"})
_JOINING = frozenset(
    {"of", "the", "and", "de", "del", "do", "da", "dos", "la", "el", "の", "-의", "in", "for", "to"}
)


@lru_cache(4096)
def _folded(word: str) -> str:
    return fold(word)
