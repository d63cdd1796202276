"""Names and nicknames typed in full, and whether everyday words that spell one are meant as it."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from app.ask.mentions.mention import WELL_KNOWN, Mention
from app.ask.mentions.passage import Passage, stems
from app.ask.mentions.tokens import Use
from app.cards.folding import fold
from app.cards.name_index import read_nicknames
from app.cards.search import Match, MatchKind

_LONGEST_NAME = 14  # in tokens
_NEVER_AT_AN_EDGE = frozenset(
    {"who", "whose", "aux", "can", "join", "prep", "it", "its", "that", "not", "post"}
)
_CAPITALISED_TERMS = frozenset(
    {"tag", "aspect", "noun", "zone", "stat", "attribute"}
)  # "an Xyz Effect Monster"
_MOST_SMALL_WORDS = 4
_SHOWN = ("face", "faceup", "active", "up")
_BEFORE_A_NAME = frozenset({"use", "chain", "flip", "have", "negate", "set"})


@cache
def well_known() -> dict[str, tuple[str, bool]]:
    """By folded name or nickname: the English name, and whether it is a nickname."""
    known = read_nicknames()
    nicknames = {fold(each): (name, True) for name, called in known.items() for each in called}
    return nicknames | {fold(name): (name, False) for name in known}


@lru_cache(4096)
def _folded(word: str) -> str:
    return fold(word)


class WholeNames(Passage):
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
            for stem, ending in stems(typed):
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
        english, is_nickname = well_known().get(folded, ("", False))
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
            fame = float(fold(card.name) in well_known())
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
            if words[-1].word == "a" and mention.matches[0].how is MatchKind.NICKNAME:
                return False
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
        is_shown = any(each.word in _SHOWN for each in self.tokens[mention.last + 1 :][:1])
        is_used |= is_shown and (sort, value) == ("aux", "have")  # "he has mistake face up"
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
            and self.tokens[index].word in well_known()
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
        if mention.typed.isdecimal() and before[0] in ("aux", "can"):  # "does 101 target?"
            return self._meaning(mention.last + 1)[0] in ("verb", "")
        following = [each.word for each in self.tokens[mention.last + 1 : mention.last + 3]]
        if not mention.first and following in (["is", "up"], ["is", "out"], ["is", "active"]):
            return True  # With nothing before it, "mine" stands for nothing else.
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
                or (after[0] == "who" and self.tokens[mention.last + 1].word in ("him", "me", "them"))
            ) and mention.typed != "hope"
        return before[0] in ("verb", "prep", "whose", "aux", "can", "link", "join", "player") or (
            self.tokens[mention.first - 1].word == "off"
            or after[0] in ("verb", "prep", "aux", "aspect", "link")
            or mention.typed[0].isupper()
        )
