"""The one box: a typed question in, an answer out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from app.ask.answers import nearest, ways_on, what_ifs
from app.ask.answers.one_card import answer_name
from app.ask.answers.presenting import MOST_CHOICES
from app.ask.answers.putting import answer_to, chainless_subject, is_of_a_procedure
from app.ask.auditing import lost_cards, lost_figures
from app.ask.grammar.basics import basic_in
from app.ask.grammar.descriptions import with_effects_named
from app.ask.grammar.lexicon import Lexicon, Term, lexicon_of
from app.ask.grammar.reading import Reading, read
from app.ask.grammar.terms import terms_of
from app.ask.mentions.finding import find_mentions
from app.ask.mentions.mention import Mention
from app.ask.mentions.tokens import MAX_TOKENS, Token, language_of, tokens_of
from app.ask.picks import Picks
from app.ask.readings import agreed_answer, for_either_card, side_by_side
from app.ask.reply import Answer, Choice, Kind
from app.ask.staging.hints import best_cues, unactivated_effect
from app.ask.staging.stage import Stage
from app.ask.story import Allowed, Hint, Story, Thing, Use
from app.cards.folding import fold, words_of
from app.cards.model import Card
from app.cards.search import Match, MatchKind
from app.contract.limits import MAX_QUERY_LENGTH
from app.contract.source import CardSource
from app.effects.effect import KnownCard
from app.engine.ruling import Verdict
from app.engine.situation import Correction, RuleSet
from app.wording.cards import card_name
from app.wording.grammar import say
from app.wording.headline import Headline
from app.wording.language import _

_FIRM = (Verdict.YES, Verdict.NO)
_PUT_AS_WHETHER = (Kind.TIMING, Kind.CHAIN, Kind.ACTIVATION, Kind.REPLAY, Kind.ATTACK, Kind.SUMMON)
_MOST_READINGS = 6
_MOST_OFFERED, _FEWEST_NEAREST = 5, 2
_Corrections = Callable[[Iterable[Card]], Iterable[Correction]]


def answer(
    text: str,
    cards: CardSource,
    *,
    rules: RuleSet = RuleSet.TCG,
    picks: Sequence[str] = (),
    corrections: _Corrections = lambda cards: (),
) -> Answer:
    """`picks` are those of the choices that an earlier answer to the same text offered."""
    text = "".join(letter if letter.isprintable() else " " for letter in text[:MAX_QUERY_LENGTH])
    lexicon = lexicon_of(language_of(text))
    tokens = tokens_of(text, lexicon)
    box = _Box(text, tokens, lexicon, cards, rules, Picks.of(picks), corrections)
    mentions = box.settled(find_mentions(text, tokens[:MAX_TOKENS], cards, lexicon))
    unsure = [each for each in mentions if not each.is_sure]
    result = box.whichever_card(mentions, unsure) if unsure else box.answer(mentions)
    if not unsure:
        box.offer_ways_on(result, mentions)
    kept = box.picks.kept
    result.choices = [Choice(label, (*kept, *more)) for label, more in result.choices]
    result.choices += {each.label: each for each in box.other_cards(mentions)}.values() if not unsure else ()
    return result


@dataclass
class _Box:
    text: str
    tokens: list[Token]
    lexicon: Lexicon
    cards: CardSource
    rules: RuleSet
    picks: Picks
    corrections: _Corrections
    story: Story | None = None  # as it was first read
    terms: list[Term] = field(default_factory=list)

    def settled(self, mentions: list[Mention]) -> list[Mention]:
        """A short name that fits several cards means the one picked, or one that is named in full."""
        named = {each.matches[0].key for each in mentions if each.is_sure}
        result: list[Mention] = []
        for mention in mentions:
            chosen = [match for match in mention.matches if match.key == self.picks.cards.get(mention.first)]
            if not chosen and not mention.is_sure:
                chosen = [match for match in mention.matches if match.key in named]
            earlier = (
                each.matches[0] for each in result if each.last - each.first > mention.last - mention.first
            )
            is_short = mention.matches[0].how is MatchKind.NICKNAME
            chosen = chosen or [
                each for each in earlier if is_short and fold(mention.typed) in words_of(each.name)
            ]
            result.append(mention._replace(matches=chosen[:1]) if chosen else mention)
        return result

    def whichever_card(self, mentions: list[Mention], unsure: list[Mention]) -> Answer:
        """Each card that the name may stand for is tried. If all give the same answer, it stands."""
        mention = unsure[0]
        candidates = mention.likeliest[:_MOST_READINGS]
        choices = [self._card_choice(mention, match) for match in candidates]
        answers: list[Answer] = []
        for match in candidates if len(unsure) == 1 else ():
            answers.append(
                self.answer(
                    [each._replace(matches=[match]) if each is mention else each for each in mentions]
                )
            )
            if (
                answers[-1].headline.verdict not in _FIRM
                or answers[-1].headline.verdict != answers[0].headline.verdict
            ):
                break
        else:
            if answers:
                answers[0].choices = choices[1:]
                return answers[0]
        understood = say('More than one card fits "%(typed)s".', typed=mention.typed)
        headline = Headline(None, say('Which card do you mean by "%(typed)s"?', typed=mention.typed))
        return Answer(Kind.UNSURE, understood, headline, rules=self.rules, choices=choices)

    def other_cards(self, mentions: list[Mention]) -> list[Choice]:
        """Well-known cards that a short name could also stand for."""
        choices = (
            self._card_choice(mention, match)
            for mention in mentions
            if fold(mention.typed) != fold(mention.matches[0].name)
            for match in mention.rivals
        )
        return [Choice(label, (*self.picks.kept, *picks)) for label, picks in choices][:MOST_CHOICES]

    def _card_choice(self, mention: Mention, match: Match) -> Choice:
        known = self.cards.find(match.key)
        return Choice(card_name(known.card) if known else match.name, (f"card:{mention.first}:{match.key}",))

    def answer(self, mentions: list[Mention]) -> Answer:
        by_key: dict[str, KnownCard] = {}
        named = {}
        for mention in mentions:
            if known := by_key.get(key := mention.matches[0].key) or self.cards.find(key):
                by_key[key], named[mention.first] = known, (mention, known)
        cards = list(dict.fromkeys(known for mention, known in named.values() if not mention.archetype))
        terms = terms_of(self.tokens, named, self.lexicon)
        rules = next((RuleSet(term.value) for term in terms if term.is_("flag", "tcg", "ocg")), self.rules)
        stage = Stage(self.cards, rules, tuple(self.corrections(known.card for known in cards)))
        result = self._answer_to(terms, cards, stage)
        if result.kind is Kind.UNKNOWN and not self.picks.kept:
            asked = terms_of(self.tokens, named, self.lexicon, as_asked=True)
            again = replace(self)._answer_to(asked, cards, stage) if asked != terms else result
            result = again if again.headline.verdict in _FIRM else result
        result.cards, result.rules = cards, rules
        return result

    def _answer_to(self, terms: list[Term], cards: list[KnownCard], stage: Stage) -> Answer:
        self.terms = terms
        if rule := nearest.picked_rule(self.picks.said.get("rule", "")):
            return answer_to(Story(query=rule), stage) or self._not_understood(cards, [])
        if self.picks.nearest and (instead := self._nearest_answer(terms, stage)):
            return instead
        if foreign := next((term for term in terms if term.sort == "foreign"), None):
            refusal = ways_on.not_covered(foreign.value)
            refusal.ignored = [self.text[foreign.start : foreign.end]]
            return refusal
        if [term.sort for term in terms if term.sort not in ("stop", "flag")] == ["card"] and not any(
            term.is_("flag", "tag") for term in terms
        ):
            return answer_name(Thing(cards[0]), stage)
        each = [self._answer_to(one, cards, stage) for one in for_either_card(terms)]
        if each and (both := side_by_side(*each)):
            return both
        self.terms = terms
        return agreed_answer(partial(self._judged, terms, cards, stage), self.text)

    def _judged(
        self, terms: list[Term], cards: list[KnownCard], stage: Stage, taken: Mapping[str, str]
    ) -> tuple[Reading, Answer]:
        if basic := basic_in(terms):
            reading = Reading(Story(query=basic[0], is_reversed=basic[1]))
        else:
            reading = _best_reading(terms, {**self.picks.said, **taken})
        return reading, self._answer_to_reading(reading, cards, stage)

    def _answer_to_reading(self, reading: Reading, cards: list[KnownCard], stage: Stage) -> Answer:
        story = reading.story
        lost = [*lost_figures(reading.terms, story), *lost_cards(reading.terms, story)]
        ignored = self._words([*reading.unplaced, *_unmatched(story), *lost])
        self.picks.apply(story, self.cards)
        self.story = self.story or story
        result = ways_on.missing_fact(story) or answer_to(story, stage)
        if result and (not ignored or self.picks.ignores):
            result.assumed[:0] = (
                [say('Left out, as you asked: "%(typed)s".', typed=", ".join(ignored))] if ignored else []
            )
            if story.is_reversed and result.kind in _PUT_AS_WHETHER and result.headline.verdict in _FIRM:
                # "Whether it can be activated" beside a yes to "is it illegal" would read as a permission.
                result.understood += " " + _("The yes or no answers the question as you put it.")
            return result
        return self._not_understood(cards, ignored, result)

    def _nearest_answer(self, terms: list[Term], stage: Stage) -> Answer | None:
        """With the facts that were read, if they make a story; else of the cards alone."""
        kind, *keys = self.picks.nearest
        cards = list(filter(None, map(self.cards.find, keys)))
        result = None
        for story in (read(terms).story, Story()):
            if not nearest.ask_instead(story, kind, cards):
                return None
            self.picks.apply(story, self.cards)
            self.story, result = story, answer_to(story, stage)
            if result and (result.headline.verdict in _FIRM or result.kind is Kind.UNSURE):
                break
        if result:
            result.assumed.insert(
                0, _("This is the question that you picked, and not the one that you typed.")
            )
        return result

    def offer_ways_on(self, result: Answer, mentions: list[Mention]) -> None:
        """Never a dead end: a fact can be added, or a question that is near can be asked."""
        if self.story is None or result.kind in (Kind.UNKNOWN, Kind.RULE):
            return

        def retry(choice: Choice) -> Answer:
            picks = Picks.of((*self.picks.kept, *choice.picks))
            return replace(self, story=None, picks=picks).answer(mentions)

        if result.kind is Kind.UNSURE and result.choices:
            return  # It has one plain question, which more choices would only bury.
        is_open = result.headline.verdict is Verdict.DEPENDS
        if self.picks.is_settling and result.kind is not Kind.FACT:
            result.choices += what_ifs.that_change(self.story, result, retry)
        elif is_open and result.ruling:
            result.choices.append(Choice(_("Add a fact"), ("facts:1",)))
        if is_open and not self.picks.nearest:
            room = max(_MOST_OFFERED - len(result.choices), _FEWEST_NEAREST)
            result.choices += nearest.questions(result.cards, self.terms)[:room]
        result.choices = list({each.label: each for each in result.choices}.values())

    def _words(self, spans: list[tuple[int, int]]) -> list[str]:
        """Neighbours are shown together."""
        joined: list[list[int]] = []
        for start, end in sorted(set(spans)):
            if joined and not self.text[joined[-1][1] : start].strip():
                joined[-1][1] = max(end, joined[-1][1])
            elif end > start:
                joined.append([start, end])
        return [self.text[start:end] for start, end in joined]

    def _not_understood(
        self, cards: list[KnownCard], ignored: list[str], rest: Answer | None = None
    ) -> Answer:
        if ignored and (cards or rest):
            text = say(
                'These words were not understood, and could change the answer: "%(typed)s".',
                typed=", ".join(ignored),
            )
        elif cards:
            text = _("The cards were recognised, but not the question. Reword it, or build it on the board.")
        else:
            text = _(
                "No card was recognised. Type a card name, "
                'or a question such as "can I chain Book of Moon to Honest".'
            )
        choices = nearest.questions(cards, self.terms) if cards else nearest.rules(self.text)
        if rest:
            choices.insert(
                0, Choice(say("Without those words: %(question)s", question=rest.understood), ("ignore:1",))
            )
        understood = rest.understood if rest else _("The question was not understood.")
        result = Answer(Kind.UNKNOWN, understood, Headline(None, text), choices=choices, ignored=ignored)
        result.assumed = rest.assumed if rest else []
        return result


def _best_reading(terms: list[Term], taken: Mapping[str, str]) -> Reading:
    """Words that the grammar cannot place may be a description of an effect."""
    reading = read(terms, taken)
    unplaced = [*reading.unplaced, *_unmatched(reading.story)]
    if plainer := with_effects_named(terms, unplaced):
        second = read(plainer, taken)
        if not (second.unplaced or _unmatched(second.story)):
            return second
    return reading


def _unmatched(story: Story) -> list[tuple[int, int]]:
    """What was said of an effect that is like none of the card's."""
    plays = [*story.plays, *([story.query.play] if isinstance(story.query, Allowed) else [])]
    hints = [(thing, thing.hint) for thing in story.things]
    hints += [(play.card, play.hint) for play in plays if isinstance(play, Use)]
    return [span for thing, hint in hints if not _fits(story, thing, hint) for span in hint.words]


def _fits(story: Story, thing: Thing, hint: Hint) -> bool:
    if thing.known is None:
        return not hint.clues
    is_passive = thing is chainless_subject(story) and unactivated_effect(thing.known, hint) is not None
    return is_passive or is_of_a_procedure(story, thing) or best_cues(thing.known, hint).fits
