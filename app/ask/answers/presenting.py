"""A finding, worded as an answer, with the board behind it and the other readings as choices."""

from collections.abc import Iterator

from msgspec import structs

from app.ask.answers.finding import OPPOSITES, Finding
from app.ask.reply import Answer, Choice, Kind
from app.ask.staging.hints import activated, label_of
from app.ask.staging.scene import Fork
from app.ask.staging.trial import Trial, judged
from app.ask.story import ASKER, OPPONENT, Use
from app.contract.write import situation_json
from app.effects.terms import ON_FIELD, Position, Zone
from app.engine.ruling import Verdict
from app.engine.situation import Activate, Placed
from app.wording.cards import card_name
from app.wording.effect_names import effect_name
from app.wording.grammar import capitalised, say
from app.wording.headline import Headline, card_headline, opening_of, stated
from app.wording.labels import zone_phrase
from app.wording.language import N_, _
from app.wording.reasons import is_assumption, sentence, word_reasons, word_ruling

MOST_CHOICES = 6
_HAS = {ASKER: N_("You have %(card)s %(place)s."), OPPONENT: N_("Your opponent has %(card)s %(place)s.")}
_TURNS = {ASKER: N_("It is your turn."), OPPONENT: N_("It is your opponent's turn.")}
_OPENINGS = {Verdict.YES: N_("Yes. %(sentence)s"), Verdict.NO: N_("No. %(sentence)s")}
_WHICH_IS_STRONGER, _IN_WHICH_ORDER = N_("Which monster is stronger?"), N_("Was that in the same chain?")
_VARIANTS = {  # each with its question, its label and its pick
    "wins": (_WHICH_IS_STRONGER, N_("The attacker is stronger"), "battle:wins"),
    "loses": (_WHICH_IS_STRONGER, N_("The attacker is weaker"), "battle:loses"),
    "chained": (_IN_WHICH_ORDER, N_("It was chained"), "order:chained"),
    "afterwards": (_IN_WHICH_ORDER, N_("The first card had resolved"), "order:afterwards"),
}


def presented(found: Finding, *, is_reversed: bool = False) -> Answer:
    trial, scene = found.trial, found.trial.scene
    asked = scene.cast.get(found.about) if found.about else None
    verdict = found.verdict
    if is_reversed and verdict:
        verdict = OPPOSITES.get(verdict, verdict)
    assumes = [each for each in found.reasons if is_assumption(each.rule, each.values)]
    proof = [each for each in found.reasons if each not in assumes] or found.reasons
    headline = stated(verdict, found.statement, trial.names, proof, assumes)
    event = scene.event_of(found.play) if isinstance(found.play, Use) else None
    shown = None
    if isinstance(event, Activate) and (shown := _just_before(trial, event)):
        now = card_headline(shown.ruling, shown.names, event.card, effect=event.effect)
        if now and now.verdict is found.verdict:
            if shown.ruling.chain and shown.ruling.chain[-1].open:
                headline = turned_round(now) if is_reversed else now
        else:
            shown = None
    if found.undecided:
        headline = Headline(Verdict.DEPENDS, _follow_up(found.undecided[0]))
    answer = on_a_board(shown or trial, found.kind, found.understood or _("What happens."), headline, asked)
    if shown and isinstance(event, Activate):
        answer.effect, answer.targets = event.effect, event.targets or ()
    answer.assumed = list(dict.fromkeys(_assumed(trial)))
    answer.choices = _choices(found.undecided or found.others, trial, is_open=bool(found.undecided))
    answer.kind = Kind.UNSURE if found.undecided and answer.choices else answer.kind
    return answer


def on_a_board(trial: Trial, kind: Kind, understood: str, headline: Headline, asked: str | None) -> Answer:
    word_ruling(trial.ruling, trial.names)
    word_reasons([*headline.reasons, *headline.assumes], trial.names)
    told = trial.scene.with_copies(*trial.scene.cast.values())
    return Answer(
        kind,
        understood,
        headline,
        situation=situation_json(trial.situation),
        parsed=trial.situation,
        ruling=trial.ruling,
        names=trial.names,
        asked=asked,
        props=tuple(card.id for card in trial.situation.cards if card.id not in told),
    )


def turned_round(headline: Headline) -> Headline:
    """For a question that was put in reverse, of a headline that was worded the plain way."""
    if headline.verdict not in OPPOSITES:
        return headline
    assert headline.verdict
    verdict = OPPOSITES[headline.verdict]
    text = say(_OPENINGS[verdict], sentence=_without_its_verdict(headline))
    return structs.replace(headline, verdict=verdict, text=text)


def _without_its_verdict(headline: Headline) -> str:
    """A "Yes, but" cannot be cut from its sentence, so the leading reason speaks for it."""
    assert headline.verdict
    for opening in (opening_of(headline.verdict), say(_OPENINGS[headline.verdict], sentence="")):
        if headline.text.startswith(opening):
            return capitalised(headline.text.removeprefix(opening))
    return headline.reasons[0].text if headline.reasons else headline.text


def _just_before(trial: Trial, event: Activate) -> Trial | None:
    scene = trial.scene.fork()
    events = scene.stage.events
    del events[next(index for index, each in enumerate(events) if each is event) :]
    return judged(scene)


def _follow_up(fork: Fork) -> str:
    if fork.variant:
        return _(_VARIANTS[fork.variant][0])
    if fork.thing.known:
        return say("Which effect of %(card)s?", card=card_name(fork.thing.known.card))
    return _("That depends on which card it is. Name it.")


def _choices(forks: list[Fork], trial: Trial, *, is_open: bool) -> list[Choice]:
    taken = {fork.thing: fork.cue for fork in trial.scene.forks}
    choices: dict[str, tuple[str, ...]] = {}
    for fork in forks:
        known, cue = fork.thing.known, fork.cue
        if fork.variant:
            _question, label, pick = _VARIANTS[fork.variant]
            choices[_(label)] = (pick,)
        elif known and cue:
            label = f"{card_name(known.card)}: {effect_name(known, cue.effect.label)}"
            label += f" ({cue.choice})" if cue.choice else ""
            picks = (f"of:{known.card.key}", f"effect:{label_of(cue)}")
            other = taken.get(fork.thing)
            if other is None or label_of(other) != label_of(cue) or (other is cue and is_open):
                choices.setdefault(label, picks)
            elif cue.by_battle != other.by_battle:
                way = N_("%(effect)s, in a battle") if cue.by_battle else N_("%(effect)s, outside a battle")
                choices[say(way, effect=label)] = (*picks, "by:battle" if cue.by_battle else "by:effect")
    return [Choice(*each) for each in choices.items()][:MOST_CHOICES]


def _assumed(trial: Trial) -> Iterator[str]:
    scene, names = trial.scene, trial.names
    stage = scene.stage
    if any(map(trial.is_shortfall, trial.ruling.illegal)):
        yield _("Whatever the earlier plays need is taken as met, though this small board does not show it.")
    for fork in scene.forks:
        if fork.known and not fork.thing.known:
            yield say(
                "%(card)s stands in for the card that was only described.", card=card_name(fork.known.card)
            )
        elif fork.known and fork.cue and len(activated(fork.known)) > 1:
            name = effect_name(fork.known, fork.cue.effect.label)
            said = say("The effect of %(card)s is: %(effect)s", card=card_name(fork.known.card), effect=name)
            yield sentence(said)
    if not scene.story.is_tag:
        if stage.turn_player:
            yield _(_TURNS[stage.turn_player])
        named = (card for card in stage.cards.values() if card.known)
        yield from (say(_HAS[card.seat], card=names[card.id], place=_place(card)) for card in named)
    yield from stage.occasions
    for event in stage.events:
        if isinstance(event, Activate) and stage.cards[event.card].known:
            if event.targets:
                yield capitalised(
                    say("%(card)s targets %(other)s.", card=names[event.card], other=names[event.targets[0]])
                )
            if event.declares:
                yield say("%(card)s declares %(name)s.", card=names[event.card], name=event.declares)


def _place(card: Placed) -> str:
    if card.position is Position.SET and card.zone is Zone.MONSTER:
        return _("in face-down Defense Position")
    if card.position is Position.SET:
        return _("Set this turn") if card.set_this_turn else _("Set since an earlier turn")
    if card.zone is Zone.MONSTER:
        return _("in Attack Position") if card.position is Position.ATTACK else _("in Defense Position")
    return _("face-up on the field") if card.zone in ON_FIELD else zone_phrase(card.zone)
