"""The one box: a typed question in, an answer out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from msgspec import structs

from app.ask import activation, attacks, battles, chain, one_card
from app.ask.aftermath import answer_aftermath
from app.ask.fates import answer_fate
from app.ask.intent import read_question
from app.ask.lexicon import outline
from app.ask.mentions import Mention, by_card, find_mentions
from app.ask.missed_timing import answer_missed_timing
from app.ask.question import ASKER, Attack, Fact, Harm, Part, Question, Sense, Topic
from app.ask.reply import Answer, Choice, Kind
from app.ask.rules import answer_rule
from app.ask.scene import aims_at_the_field, effects_meant
from app.ask.second_copy import answer_second_copy
from app.ask.slots import is_in_a_slot, names_a_format, unknown_words, with_short_repeats
from app.ask.staging.abilities import gets_in_the_way, harms, only_answers_links
from app.ask.staging.stage import Stage
from app.ask.standing import answer_passive, answer_summon
from app.ask.tokens import Token, Use, tokens_of
from app.ask.traits import admit_unchecked, trait_places, unread_clause
from app.cards.folding import fold
from app.cards.model import Card
from app.cards.search import Match
from app.contract.limits import MAX_QUERY_LENGTH
from app.contract.source import CardSource
from app.engine.ruling import Verdict
from app.engine.situation import Correction, RuleSet
from app.wording.cards import card_name
from app.wording.grammar import say
from app.wording.headline import Headline
from app.wording.language import _

_MOST_PICKS = 12
_MOST_CHOICES = 6


def answer(
    text: str,
    cards: CardSource,
    *,
    rules: RuleSet = RuleSet.TCG,
    picks: Sequence[str] = (),
    corrections: Callable[[Iterable[Card]], Iterable[Correction]] = lambda cards: (),
) -> Answer:
    """`picks` are those of the choices that an earlier answer to the same text offered."""
    text = "".join(letter if letter.isprintable() else " " for letter in text[:MAX_QUERY_LENGTH])
    picks = tuple(picks[:_MOST_PICKS])
    picked = dict(pick.rpartition(":")[::2] for pick in picks)
    tokens = tokens_of(text)
    found = find_mentions(text, tokens, cards)
    traits = trait_places(tokens, found)
    tokens = [each._replace(use=Use.COMMON) if at in traits else each for at, each in enumerate(tokens)]
    mentions = _meant([each for each in found if each.first not in traits], tokens, picked)
    if unsure := next((mention for mention in mentions if not mention.is_sure), None):
        return _which_card(unsure, cards, picks, rules)
    keys = [group[0].matches[0].key for group in by_card(mentions, tokens)]
    parts = [Part(known) for known in map(cards.find, keys) if known]
    line = outline(text, tokens, mentions)
    question = read_question(line, parts, rules)
    _apply_picks(question, picked)
    unknown = unknown_words(text, tokens, mentions)
    if unknown and question.topic in (Topic.NAME, Topic.UNCLEAR) and (parts or not answer_rule(line)):
        return _no_such_card(unknown, parts, question.rules)
    result = _answer(
        question, Stage(cards, question.rules, tuple(corrections(part.known.card for part in parts)))
    )
    result = (
        result
        or (answer_rule(line) if not parts or question.topic is Topic.RULE else None)
        or _not_understood(question)
    )
    result.cards, result.rules = [part.known for part in parts], question.rules
    if question.tells_a_claim and result.headline.verdict:  # A bare yes would seem to back the claim.
        result.headline = structs.replace(result.headline, text=f"{result.understood} {result.headline.text}")
    if unknown:
        result.assumed.insert(0, say('No card was found for "%(typed)s", so it was left out.', typed=unknown))
    if traits and parts:
        admit_unchecked(result, " ".join(text[tokens[at].start : tokens[at].end] for at in traits))
    elif clause := unread_clause(text, tokens, mentions):
        admit_unchecked(result, clause, matters=True)
    card_picks = tuple(pick for pick in picks if pick.startswith("card:"))
    result.choices = [Choice(label, card_picks + more) for label, more in result.choices]
    result.choices += {each.label: each for each in _other_cards(mentions, cards, card_picks)}.values()
    return result


def _meant(mentions: list[Mention], tokens: list[Token], picked: dict[str, str]) -> list[Mention]:
    is_only_a_name = len(mentions) == 1 and all(token.use is not Use.GRAMMAR for token in tokens)
    if not is_only_a_name:
        mentions = [each for each in mentions if not each.is_faint or is_in_a_slot(each, tokens, mentions)]
    mentions = [each for each in mentions if not names_a_format(each, tokens)]
    mentions = with_short_repeats(tokens, mentions)
    named = {mention.matches[0].key for mention in mentions if mention.is_sure}
    return [_settled(mention, picked.get(_pick_name(mention)), named) for mention in mentions]


def _settled(mention: Mention, picked: str | None, named: set[str]) -> Mention:
    """A short name that fits several cards means the one picked, or one that the question names in full."""
    chosen = [match for match in mention.matches if match.key == picked]
    if not chosen and not mention.is_sure:
        chosen = [match for match in mention.matches if match.key in named]
    return mention._replace(matches=chosen[:1]) if chosen else mention


def _no_such_card(typed: str, parts: list[Part], rules: RuleSet) -> Answer:
    headline = Headline(None, say('No card was found for "%(typed)s". Check the spelling.', typed=typed))
    known = [part.known for part in parts]
    return Answer(Kind.UNKNOWN, _("The question was not understood."), headline, known, rules)


def _pick_name(mention: Mention) -> str:
    return f"card:{mention.first}"


def _choice(mention: Mention, match: Match, cards: CardSource, picks: tuple[str, ...]) -> Choice:
    known = cards.find(match.key)
    kept = tuple(pick for pick in picks if not pick.startswith(f"{_pick_name(mention)}:"))
    return Choice(
        card_name(known.card) if known else match.name, (*kept, f"{_pick_name(mention)}:{match.key}")
    )


def _which_card(mention: Mention, cards: CardSource, picks: tuple[str, ...], rules: RuleSet) -> Answer:
    choices = [_choice(mention, match, cards, picks) for match in mention.likeliest[:_MOST_CHOICES]]
    understood = say('More than one card fits "%(typed)s".', typed=mention.typed)
    headline = Headline(None, say('Which card do you mean by "%(typed)s"?', typed=mention.typed))
    return Answer(Kind.UNSURE, understood, headline, rules=rules, choices=choices)


def _other_cards(mentions: list[Mention], cards: CardSource, picks: tuple[str, ...]) -> list[Choice]:
    """Well-known cards that a short name could also stand for."""
    return [
        _choice(mention, match, cards, picks)
        for mention in mentions
        if fold(mention.typed) != fold(mention.matches[0].name)
        for match in mention.rivals
    ][:_MOST_CHOICES]


def _apply_picks(question: Question, picked: dict[str, str]) -> None:
    for part in question.links[:1] + ([question.asked] if question.either_order and question.asked else []):
        if picked.get("of", part.known.card.key) != part.known.card.key:
            continue
        if "effect" in picked:
            part.effect = picked["effect"]
        if "by" in picked:
            part.by_battle = picked["by"] == "battle"
        if "of" in picked and question.either_order and part is question.asked:
            question.asked, question.links = question.links[0], [part]
    if "of" in picked:
        question.either_order = False


_BY_TOPIC: dict[Topic, Callable[[Question, Stage], Answer | None]] = {
    Topic.TIMING: one_card.answer_timing,
    Topic.FACT: one_card.answer_fact,
    Topic.TAG: one_card.answer_tag,
    Topic.MISSED_TIMING: answer_missed_timing,
    Topic.REPLAY: attacks.answer_replay,
    Topic.ATTACK_GOES_ON: attacks.answer_attack_goes_on,
    Topic.AFTER_REPLAY: attacks.answer_after_replay,
    Topic.BATTLE: battles.answer_battle,
    Topic.ATTACK: attacks.answer_attack,
    Topic.FATE: answer_fate,
    Topic.AFTERMATH: answer_aftermath,
    Topic.SUMMON: answer_summon,
    Topic.SECOND_COPY: answer_second_copy,
}


def _answer(question: Question, stage: Stage) -> Answer | None:
    needs_no_card = question.topic is Topic.BATTLE or (question.topic is Topic.REPLAY and question.manner)
    if not question.parts and not needs_no_card:
        return None
    if question.topic in (Topic.UNCLEAR, Topic.RULE):
        return None
    if question.topic is Topic.NAME:
        return one_card.answer_name(question.parts[0], stage)
    if question.topic in (Topic.ACTIVATION, Topic.OUTCOME):
        return (
            _one_against_another(question, stage)
            if question.links
            else activation.answer_activation(question, stage)
        )
    found = _BY_TOPIC[question.topic](question, stage)
    if found is None and question.topic is Topic.MISSED_TIMING:
        return one_card.answer_fact(replace(question, fact=Fact.CAN_MISS_TIMING), stage)
    return found


def _one_against_another(question: Question, stage: Stage) -> Answer | None:
    """A chain if that makes sense; else one in the other's way, a battle, or one used on the other."""
    asked, link = question.asked, question.links[-1]
    assert asked
    attempts = chain.attempts_at(question, stage)
    if attempts and question.windows:
        attempts = [each for each in attempts if each.trial.scene.stage.window in question.windows]
        if not attempts:  # No staging fits the moment that was asked about.
            return one_card.answer_timing(question, stage)
    is_pair = len(question.links) == 1 and not question.says_chain
    answers_it = bool(attempts) and attempts[0].waits_for_something and attempts[0].result is not Verdict.NO
    if is_pair and not answers_it and (found := _outside_a_chain(question, attempts, stage)):
        return found
    if attempts:
        return chain.answer_from(attempts)
    if question.says_chain or (is_pair and only_answers_links(asked.known) and not effects_meant(link)):
        return chain.nothing_to_answer(question)
    if is_pair and link.known.card.is_monster and aims_at_the_field(asked):
        asked.aimed_at = asked.aimed_at or link
    return activation.answer_activation(
        replace(question, links=[], present=question.present + question.links), stage
    )


def _outside_a_chain(question: Question, attempts: list[chain.Attempt], stage: Stage) -> Answer | None:
    asked, link = question.asked, question.links[0]
    assert asked
    orders = ((asked, link), (link, asked)) if question.either_order else ((asked, link),)
    may_stand = question.either_order or question.topic is Topic.OUTCOME or not attempts
    may_stand &= not (question.either_order and asked.position)  # "A vs B in defense" is a battle.
    for standing, used in orders:
        if may_stand and gets_in_the_way(standing.known):
            return _in_the_way(question, standing, used, stage)
    if attempts and attempts[0].is_a_response:
        return None
    if question.either_order and asked.known.card.is_monster and link.known.card.is_monster:
        fight = Attack(link.seat or ASKER, link, asked, defender_position=asked.position)
        return battles.answer_battle(replace(question, attack=fight, links=[]), stage)
    for doer, victim in () if question.attack or question.windows else orders:
        if harms(doer.known) and (victim.known.card.is_monster or victim.known.card.stays_on_field):
            used_on = replace(
                question, asked=doer, victim=victim, harm=Harm.ANY, links=[], sense=Sense.STOPPED
            )
            return answer_fate(used_on, stage)
    return None


def _in_the_way(question: Question, standing: Part, used: Part, stage: Stage) -> Answer | None:
    """What it does to the other's continuous effects; else to its activation; else to its summon."""
    applies_unasked = any(effect.modifiers and not effect.activates for effect in used.known.reading.effects)
    if (
        applies_unasked
        and used.known.card.is_monster
        and (found := answer_passive(question, standing, used, stage))
    ):
        return found
    if effects_meant(used):
        turned = activation.under(replace(question, sense=Sense.STOPPED), standing, used)
        return activation.answer_activation(turned, stage)
    return answer_summon(
        replace(question, asked=used, links=[], present=[standing], sense=Sense.STOPPED), stage
    )


def _not_understood(question: Question) -> Answer:
    if question.topic is Topic.UNCLEAR:
        text = _("The cards were recognised, but not the question. Reword it, or build it on the board.")
    elif question.parts:
        text = _("That situation is more than one line can set up. Build it on the board.")
    else:
        text = _(
            "No card was recognised. Type a card name, "
            'or a question such as "can I chain Book of Moon to Honest".'
        )
    return Answer(Kind.UNKNOWN, _("The question was not understood."), Headline(None, text))
