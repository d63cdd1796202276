"""The sentences of one effect, and all the passages of a text box."""

from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain

from app.effects.effect import Reading
from app.effects.span import Span
from app.reader.conditions.limits import LimitNote
from app.reader.grammar.cues import Cue
from app.reader.japanese.witness import Witness
from app.reader.passages.sentences import Sentence
from app.reader.text import Text

_SENTENCE_GAP = 3
_SHIELDS_ITS_HOST = Cue("equipped monster would be destroyed")


class Role(Enum):
    ACTIVATED = auto()
    LASTING = auto()
    RULE = auto()  # a summoning condition or procedure, or a name


@dataclass(slots=True, eq=False)
class Passage:
    sentences: list[Sentence]
    role: Role
    punctuated: bool = False  # it has the colon or semicolon of an activation
    is_card_activation: bool = False
    leans_back: bool = False  # with no Japanese to say otherwise, it belongs to the passage before
    follows: bool = False  # it reads as nothing but a sequel: "If you do, ..."
    stands_apart: bool = False  # it is an effect of its own, though it is printed in brackets
    rule: Reading | None = None
    provisos: list[Text] = field(default_factory=list)  # "Activate only when ...", and oaths
    limits: list[LimitNote] = field(default_factory=list)
    witness: Witness | None = None
    within: Witness | None = None  # the numbered effect that this is a further part of
    label: str = ""

    @property
    def head(self) -> Text:
        return self.sentences[0].text

    @property
    def texts(self) -> list[Text]:
        own = [text for each in self.sentences for text in (each.text, *chain(*each.bullets))]
        return sorted([*own, *self.provisos], key=lambda text: text.start)

    @property
    def words(self) -> str:
        return " ".join(text.words for text in self.texts)

    @property
    def span(self) -> Span:
        """Its own sentences, and the provisos that touch them: one printed further off serves others too."""
        own = [text.span for text in self.texts if text not in self.provisos]
        start, end = own[0].start, own[-1].end
        nearby = sorted((text.span for text in self.provisos), key=lambda span: abs(span.start - start))
        for span in nearby:
            if span.start - end <= _SENTENCE_GAP and start - span.end <= _SENTENCE_GAP:
                start, end = min(start, span.start), max(end, span.end)
        return Span(start, end, self.head.box)

    def text_at(self, span: Span) -> Text:
        return next((text for text in self.texts if span.start < text.span.end), self.head).within(span)

    def absorb(self, other: "Passage") -> None:
        self.sentences += other.sentences
        self.provisos += other.provisos

    def stands_alone(self, previous: "Passage") -> bool:
        """Whether this is an effect of its own even inside the numbered effect of the one before."""
        if self.punctuated or self.stands_apart or _SHIELDS_ITS_HOST.is_in(self.head):
            return True
        return self.role is Role.ACTIVATED and previous.role is Role.LASTING and not previous.witness


@dataclass(slots=True)
class Layout:
    passages: list[Passage] = field(default_factory=list)
    limits: list[LimitNote] = field(default_factory=list)
    provisos: list[Text] = field(default_factory=list)  # those that bind the card, or every effect
    for_next: list[Text] = field(default_factory=list)  # those that bind an effect still to come
