"""Spanish and Portuguese say after a noun what English says before it."""

from dataclasses import replace

from app.ask.grammar.lexicon import PLURAL
from app.ask.grammar.tongues.glosses import HEADS, KINDS, TIMES, Gloss, at, possessive

_BEFORE = frozenset({"det", "whose", "num", "ordinal", "rel"}) | KINDS
_AS_ADJECTIVES = ("rival", "enemigo", "contrario", "adversario")  # "un monstruo rival"
_NEW = ("nuevo", "nueva", "novo", "nova")
_OF_A_CARD = frozenset({"effect", "cost", "atk", "def", "level", "materials", "activation"})


def with_noun_phrases(glosses: list[Gloss]) -> list[Gloss]:
    """Each noun phrase becomes one gloss of the sort `phrase`, whose value is the sort of its head."""
    found: list[Gloss] = []
    index = 0
    while index < len(glosses):
        phrase, index = _phrase_at(glosses, index)
        found.append(phrase)
    return found


def head_of(phrase: Gloss) -> Gloss:
    return next((each for each in phrase.parts if each.sort == phrase.value), phrase)


def _phrase_at(glosses: list[Gloss], start: int) -> tuple[Gloss, int]:
    index = start
    while _is_before_a_head(glosses, index, start):
        index += 1
    before, head = glosses[start:index], at(glosses, index)
    if head.sort in HEADS or (head.sort in ("who", "it") and not before):
        index += 1
    elif before:
        head = before.pop()
    else:
        return head, index + 1
    phrase = _Phrase(before, head)
    while head.sort not in ("who", "it", "player") and (end := phrase.extended(glosses, index)) > index:
        index = end
    return phrase.gloss(), index


def _is_before_a_head(glosses: list[Gloss], index: int, start: int) -> bool:
    gloss = at(glosses, index)
    if gloss.sort == "position":
        return index > start and at(glosses, index + 1).sort in ("noun", "card")
    is_headless = gloss.is_("det", "the") and any(each.sort != "det" for each in glosses[start:index])
    return gloss.sort in _BEFORE and not is_headless


class _Phrase:
    def __init__(self, before: list[Gloss], head: Gloss) -> None:
        self.before, self.head, self.after = list(before), head, list[Gloss]()

    def extended(self, glosses: list[Gloss], index: int) -> int:
        """Takes in what is said of the head at this index, and gives the index after that."""
        gloss, head = at(glosses, index), self.head
        is_linked = gloss.is_("prep", "of")
        said = at(glosses, index + is_linked)
        if said.sort in KINDS and (head.sort == "noun" or head.sort in KINDS):
            self.before.append(said)
        elif said.sort == "manner" and head.is_("aspect", "summon"):
            self.before.append(said.saying(said.value))
        elif (said.is_("tag") and head.is_("aspect", "summon")) or (
            said.is_("tag") and head.is_("stat", "materials")
        ):
            self.before.append(said)
        elif said.sort in KINDS and head.is_("det", "a", "another"):
            self.before, self.head = [*self.before, head, said], head.saying("monster")
        elif gloss.sort == "owner" or (gloss.token.word in _AS_ADJECTIVES and head.sort != "card"):
            self._own(gloss)
        elif gloss.is_("whose", "1") and head.sort == "noun" and at(glosses, index + 1).sort not in HEADS:
            self.before = [
                gloss,
                *(each for each in self.before if not each.is_("det", "a")),
            ]  # "um monstro meu"
        elif gloss.sort == "whose" and head.sort in TIMES and at(glosses, index + 1).sort == "stop":
            self.before = [gloss.saying("in"), gloss]
        elif gloss.is_("det", "another") and gloss.token.word in _NEW and head.sort in ("noun", "aspect"):
            self.before = [gloss.saying("the"), gloss.saying("new")]
        elif (gloss.sort == "rel" and head.sort in TIMES) or gloss.is_("det", "same"):
            self.before.append(gloss)
        elif gloss.sort == "position" or (gloss.sort == "num" and self._is_numbered(at(glosses, index + 1))):
            self.after.append(gloss)
        elif said.is_("stat", "level", "rank") and at(glosses, index + is_linked + 1).sort == "num":
            self.before += glosses[index + is_linked : index + is_linked + 2]
            return index + is_linked + 2
        else:
            return self._linked(glosses, index) if is_linked else index
        return index + is_linked + 1

    def _is_numbered(self, following: Gloss) -> bool:
        is_countable = self.head.sort in TIMES or self.head.is_("stat", "level", "rank")
        return (is_countable or self.head.is_("aspect", "effect")) and following.sort not in HEADS

    def _linked(self, glosses: list[Gloss], index: int) -> int:
        link, head = glosses[index], self.head
        other, end = _phrase_at(glosses, index + 1) if index + 1 < len(glosses) else (link, index)
        if other.value == "player" or other.value == "who":
            self._own(head_of(other))
        elif head.text in ("1", "a") and other.value == "stat" and len(other.parts) > 1:
            self.head, self.after = head.saying("monster"), [link.saying("with"), other]
        elif other.value == "num" and len(head_of(other).value) > 2 and head.sort in ("noun", "det"):
            self.before += [head, head_of(other)] if head.sort == "det" else [head_of(other)]
            self.head = head.saying("monster")  # "un monstruo de 2500"
        elif head.sort == "num" and other.value == "stat":
            self.before.append(head)
            self.head = head_of(other)
        elif other.value == "stat" and head.sort in ("noun", "card", "det"):
            self.after += [link.saying("with"), other]
        elif head.is_("aspect", "effect") and other.value == "noun" and end == index + 2:
            self.before = [*(self.before or [link.saying("a")]), head_of(other)]
        elif (
            other.sort == "phrase"
            and other.value != "zone"
            and head.sort in ("aspect", "stat", "noun", "det")
        ):
            self.after += [link, other]
        else:
            return index
        return end

    def _own(self, owner: Gloss) -> None:
        is_a_pronoun = owner.sort in ("owner", "who") and owner.has("pronoun")
        mine = owner.saying("his") if is_a_pronoun else possessive(owner)
        self.before = [mine, *(each for each in self.before if not _gives_way_to_an_owner(each))]

    def gloss(self) -> Gloss:
        head, before = self.head, self.before
        is_definite = head.sort in ("card", "player") or any(each.sort == "whose" for each in before)
        before = [each for each in before if not (is_definite and each.is_("det", "the"))]
        if head.sort == "player":
            before = [each for each in before if each.sort not in ("whose", "det")]
        if head.sort in ("aspect", "stat") and head.value in _OF_A_CARD:
            before = [each.saying("its") if each.text == "his" else each for each in before]
        if [each.value for each in before] == ["only", "a"] or head.text == "tribute":
            before = [each.saying("1") if each.is_("det", "a") else each for each in before]
        if head.text.startswith("aspect=") and before:
            head = replace(head, text=head.value)
        after = self.after
        if head.is_("det", "a", "the") and after and after[0].sort == "position":
            head, before, after = head.saying("card"), [*before, head, after[0]], after[1:]
        if head.is_("det", "a") and not (before or after):
            head = head.saying("one")
        is_bare = head.is_("noun", "monster", "spell", "trap", "token") and not head.has(PLURAL)
        if is_bare and all(each.sort in KINDS for each in before):
            before = [head.saying("a"), *before]
        parts = [*before, head, *after]
        text = head.text if len(parts) == 1 else ""
        return replace(
            head, text=text, sort="phrase", value=head.sort, parts=parts, marks=head.marks & {PLURAL}
        )


def _gives_way_to_an_owner(gloss: Gloss) -> bool:
    return gloss.sort == "whose" or gloss.is_("det", "the", "a")
