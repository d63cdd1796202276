"""Grouping the sentences of an English text into one passage for each effect."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain

from app.cards.model import Card, CardKind, Tag
from app.effects.effect import Reading
from app.effects.span import Span
from app.reader.japanese.witness import Witness
from app.reader.layout.limits import LimitNote, Reach, read_limit_sentence
from app.reader.layout.old_wording import cut_opening, looks_activated
from app.reader.layout.sentences import Sentence, find_outside_brackets
from app.reader.procedures import read_card_rule
from app.reader.scope import Scope
from app.reader.text import Text

_SENTENCE_GAP = 3
_SHIELDS_ITS_HOST = re.compile(r"equipped monster would be destroyed")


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

    def words_at(self, span: Span) -> str:
        return " ".join(text.within(span).words for text in self.texts if text.start < span.end)

    def absorb(self, other: "Passage") -> None:
        self.sentences += other.sentences
        self.provisos += other.provisos

    def stands_alone(self, previous: "Passage") -> bool:
        """Whether this is an effect of its own even inside the numbered effect of the one before."""
        if self.punctuated or _SHIELDS_ITS_HOST.search(self.head.words):
            return True
        return self.role is Role.ACTIVATED and previous.role is Role.LASTING and not previous.witness


@dataclass(slots=True)
class Layout:
    passages: list[Passage] = field(default_factory=list)
    limits: list[LimitNote] = field(default_factory=list)
    provisos: list[Text] = field(default_factory=list)  # those that bind the card, or every effect
    for_next: list[Text] = field(default_factory=list)  # those that bind an effect still to come


_CARD_PROVISO = re.compile(
    r"(?:you can (?:only )?activate this card (?:only )?|activate (?:this card )?only "
    r"|activate this card (?=when|during|if|while|at the)"
    r"|this card can (?:only )?be activated (?:only )?|activate (?=when|during|if|while|at the))"
    r"(?=when|if|during|while|at|in |after|before|on |as chain)"
    r"(?!.*from your hand)(?!.*the turn it was set)"
    r"|equip (?:this card )?only to|this card can only be equipped to|you can only equip this card to"
    r"|you cannot activate this card|this card cannot be activated|cannot be activated"
)
PROVISO = re.compile(
    r"(?:the turn|during the turn|in the (?:same )?turn)(?: in which| that)? "
    r"(?:you (?:activate|use) (?:this|either|any|these|each|1 of)|this (?:card|effect)"
    r"(?:'s effect)? is (?:activated|used))"
    r"|to (?:activate|resolve|use)(?: and (?:to )?resolve)? th(?:is|ese) (?:card|effect)"
    r"|in response to (?:this (?:card|effect)|the activation of this (?:card|effect))"
    r"|^\(?this is a quick effect|^this effect (?:can|cannot) (?:only |also )?be (?:activated|used)"
    r"|^you can (?:only |also )?(?:activate|use) this effect|^(?:this card's|this effect's"
    r"|the) activation (?:and|of this|cannot)(?! (?:the )?(?:activated )?effects? of (?!this))"
)
_BINDS_THE_NEXT = re.compile(r"^if summoned this way, the following effect cannot be activated")
_EVERY_EFFECT = re.compile(r"either(?! player)|any of|these effects|each of|this card's effects")
_FOLLOWS = re.compile(
    r"\(|(?:otherwise|then|also|and|but|however|after that|if not|if so|it|they|their|its"
    r"|that|those|these|either way)\b"
    r"|(?:if|when) (?:you|they|it|he/she) (?:do|does|did|cannot|call|don't)\b(?! not (?:control|have))"
    r"|if (?:it|they|that|those|the result|summoned this way|this effect)\b|when summoned this way"
    r"|you must also|you can also (?:special summon|add|destroy|draw)|at that time"
    r"|if (?:all|both) \d* ?results?|for the rest of|this turn\b|until the|during this turn"
    r"|after this (?:card|effect)(?! (?:has been|was|is) flipped)|(?:when|if) this token\b"
)
_UPKEEP = re.compile(r"if you (?:do not|cannot), (?:destroy this card|this card is destroyed)$")
_LEANS = re.compile(
    r"\b(?:this|that) (?:turn|effect|way|battle|attack|target)\b|\bthat (?:\w+ )?(?:monster|card)\b|\bthose\b"
    r"|\bthe (?:selected|targeted|summoned|declared|chosen|revealed|excavated|sent|added"
    r"|remaining|rest)\b|\bthese\b|\bnext\b"
    r"|\byou (?:paid|removed)\b|\bthat \w+ monster's|\binstead$|\byou can also\b|\btreat it\b|\bthis (?:atk"
    r"|atk/def) change|\btokens?\b"
    r"|^(?:special summon|add|send|destroy|draw|shuffle|place|return|banish|inflict|select|take)\b"
)
_STANDS = re.compile(
    r"^(?:an opponent's monster that battles|gains|this card gains|while(?! that)|when equipped|apply these"
    r"|the first time"
    r"|this attack position card)\b|\bgains? (?:this|these|the following) effect|\bwould\b.* instead"
)
_OFFERS_A_LIST = re.compile(r"\byou can activate 1 of (?:these|the following) effects")
_HANDS_ON = re.compile(
    r"has this card as material gains|this card from your (?:gy|graveyard) instead"
    r"|^when this card resolves, shuffle"
)
_TAKES_ITS_PLACE = re.compile(
    r"^(?:(?!you can).)*?(?:^|[:;] )special summon this card (?:in [\w ]+ position )?as an? "
    r"|^(?!.*you can).*equip it with this card"
)
_WHILE_IT_STAYS = re.compile(r"(?:while|as long as) this card (?:is|remains) (?:face-up )?on the field")
_NOT_ITS_ACTIVATION = re.compile(
    r"this (?:set |face-down )?card (?:(?:in|on) [^,:;]{1,60})?(?:is|was) (?:destroyed|sent"
    r"|banished|discarded|in your g|in the g)"
    r"|(?:banish|remove from play) (?:this card|both this card|it)\b(?![^;]{0,80}hand, field)"
    r"[^;]{0,80}(?:gy|graveyard)"
)
_SAYS_ITS_ACTIVATION = re.compile(
    r".*you can flip this card face-up;|activate only |(?:when|if) "
    r"(?:this card (?:is activated|resolves)|you activate this card)|activate (?:this card )?by "
    r"|(?:.*[:,] )?(?:you can )?activate this card\b(?! from your hand| the turn)"
    r"|(?:select|pay|discard|tribute|send"
    r"|banish|remove)\b[^:;]* to activate this card(?:;|$)"
)
_AN_AFTERTHOUGHT = re.compile(r"(?:when|if) (?:this card resolves|you activate this card), (?!you can )")
_A_PERMISSION = re.compile(r"you can activate (?:this card|it) (?:from your hand|the turn it was set)")
_CARRIES_ON = re.compile(r"(?:special summon|equip|take control|destroy (?:it|that)|its?)\b")
_PAYS = re.compile(r"(?:target|select|pay|discard|tribute|send|banish|remove|reveal)\b")
_ANNOUNCES = re.compile(
    r"(?:gains?|has|have|with|apply|applies|gets?)\b.{0,80}effect(?:s|\(s\))?\b[^:;]{0,120}[:;]$"
)


def is_punctuated(text: Text) -> bool:
    marks = [at for mark in ":;" if (at := find_outside_brackets(text, mark)) >= 0]
    return bool(marks) and not (min(marks) == len(text.words) - 1 and _ANNOUNCES.search(text.words))


def group_sentences(sentences: list[Sentence], scope: Scope, listed: bool = False) -> Layout:
    layout = Layout()
    for sentence in sentences:
        _place(sentence, layout, scope)
    if not scope.card.is_monster and not listed:
        _find_card_activation(layout, scope.card)
    return layout


def _place(sentence: Sentence, layout: Layout, scope: Scope) -> None:
    text, passages = sentence.text, layout.passages
    previous = passages[-1] if passages else None
    punctuated = is_punctuated(text)
    note = read_limit_sentence(text)
    if note and not sentence.bullets:
        layout.limits.append(note)
        if scope.old_wording and note.rest and previous and previous.role is Role.LASTING:
            next(each for each in reversed(passages) if not each.follows).role = Role.ACTIVATED
        if note.rest and is_punctuated(note.rest):
            _place(Sentence(note.rest), layout, scope)
        elif note.rest and note.reach in (Reach.EVERY, Reach.FOLLOWING):
            layout.provisos.append(note.rest)
        elif note.rest:
            _place_proviso(note.rest, layout)
    elif punctuated:
        passages.append(Passage([sentence], Role.ACTIVATED, punctuated=True, provisos=layout.for_next))
        layout.for_next = []
    elif not scope.card.is_monster and _CARD_PROVISO.match(text.words):
        layout.provisos.append(text)
        if sentence.bullets:
            passages.append(Passage([sentence], Role.ACTIVATED))
    elif _BINDS_THE_NEXT.search(text.words):
        layout.for_next.append(text)
    elif not sentence.bullets and (rule := _read_rule(text, scope)) is not None:
        passages.append(Passage([sentence], Role.RULE, rule=rule))
    elif PROVISO.search(text.words) and not sentence.bullets and not _is_itself_the_activation(text):
        _place_proviso(text, layout)
    elif (
        previous
        and _FOLLOWS.match(text.words)
        and not (scope.card.stays_on_field and text.words.startswith("it") and not _just_summons(previous))
    ):
        if _UPKEEP.match(text.words) and not (previous.punctuated or previous.is_card_activation):
            previous.role = Role.LASTING
        if text.words.startswith("("):
            previous.sentences.append(sentence)
        else:
            sequel = previous.role is not Role.RULE
            passages.append(Passage([sentence], Role.LASTING, leans_back=sequel, follows=sequel))
    else:
        activated = looks_activated(text) if scope.old_wording else bool(_OFFERS_A_LIST.search(text.words))
        closed = previous is not None and any(note.start > previous.head.start for note in layout.limits)
        leans = previous is not None and not closed and _leans_back(text, previous, activated)
        passages.append(Passage([sentence], Role.ACTIVATED if activated else Role.LASTING, leans_back=leans))


def _just_summons(passage: Passage) -> bool:
    """What is then said of "it" is part of that effect, not one of the card that stays."""
    return ": you can special summon " in passage.head.words and not passage.head.words.startswith("activate")


def _is_itself_the_activation(text: Text) -> bool:
    """ "Tribute 1 monster to activate this card", unlike "You must control X to activate this card"."""
    return "must" not in text.words and bool(
        _SAYS_ITS_ACTIVATION.match(text.words) or _PAYS.match(cut_opening(text)[1].words)
    )


def _read_rule(text: Text, scope: Scope) -> Reading | None:
    """An old "When X happens, you can Special Summon this card" is a trigger, not a procedure."""
    if scope.old_wording and text.words.startswith(("when", "during")) and looks_activated(text):
        return None
    return read_card_rule(text, scope)


def _place_proviso(text: Text, layout: Layout) -> None:
    previous = next((each for each in reversed(layout.passages) if each.role is not Role.RULE), None)
    if previous and not _EVERY_EFFECT.search(text.words) and not text.words.endswith("activate this card"):
        previous.provisos.append(text)
    else:
        layout.provisos.append(text)


def _leans_back(text: Text, previous: Passage, activated: bool) -> bool:
    if previous.role is not Role.ACTIVATED:
        return False
    if _STANDS.search(text.words):
        return False
    if activated and re.match(r"when|while|once per|during|you can|each time|if this card", text.words):
        return False
    return _LEANS.search(text.words) is not None


def _find_card_activation(layout: Layout, card: Card) -> None:
    """Mark the passage that is what the Spell or Trap Card does when it is activated."""
    effects = [passage for passage in layout.passages if passage.role is not Role.RULE]
    effects = [each for each in effects if each.punctuated or not _A_PERMISSION.search(each.head.words)]
    found = next((each for each in effects if _SAYS_ITS_ACTIVATION.match(each.head.words)), None)
    if found and not card.stays_on_field and _AN_AFTERTHOUGHT.match(found.head.words):
        found = None
    if found is None and card.stays_on_field:
        found = next((each for each in effects if _TAKES_ITS_PLACE.search(each.head.words)), None)
    if found is None and not card.stays_on_field:
        found = next((each for each in effects if not _is_used_from_elsewhere(each)), None)
    elif found is None and effects and _is_a_command(effects[0], card):
        found = effects[0]
    if found:
        for later in effects[effects.index(found) + 1 :]:
            if not _carries_on(later, found, card):
                break
            later.leans_back = True
        found.is_card_activation, found.role, found.leans_back = True, Role.ACTIVATED, False


def _is_used_from_elsewhere(passage: Passage) -> bool:
    return _NOT_ITS_ACTIVATION.search(passage.head.words.partition(";")[0]) is not None


def _carries_on(later: Passage, activation: Passage, card: Card) -> bool:
    """Whether a sentence is more of what the card does as it resolves."""
    words = later.head.words
    if later.punctuated or later.follows:
        return later.follows
    if card.stays_on_field:
        return _CARRIES_ON.match(words) is not None
    if later.role is Role.ACTIVATED and "equip" in activation.head.words:
        return False
    return not (_is_used_from_elsewhere(later) or _WHILE_IT_STAYS.match(words) or _HANDS_ON.search(words))


def _is_a_command(passage: Passage, card: Card) -> bool:
    """On a card that stays, "Target 1 monster; ..." with no "you can" is done as it is activated."""
    words = passage.head.words
    if re.match(r"(?:target|select|choose|declare|special summon|take control|toss|roll)\b", words):
        return True
    if not re.match(r"(?:pay|discard|tribute|send|banish|remove|reveal)\b", words):
        return False
    return (
        passage.punctuated or Tag.EQUIP in card.tags or (card.kind is CardKind.TRAP and " to " not in words)
    )


def join_leaning(passages: list[Passage]) -> list[Passage]:
    kept: list[Passage] = []
    for passage in passages:
        previous = next((each for each in reversed(kept) if each.role is not Role.RULE), None)
        if passage.leans_back and previous:
            previous.absorb(passage)
        else:
            kept.append(passage)
    return kept
