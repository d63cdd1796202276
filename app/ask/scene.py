"""What every kind of question shares: setting out its cards, judging, and wording the answer."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import structs

from app.ask.question import ASKER, OPPONENT, Battler, Part, Question, Stranger, across
from app.ask.reply import Answer, Kind
from app.ask.staging import aiming, occasions
from app.ask.staging.abilities import does, keeps_in_force, stays_in_play, summons_itself
from app.ask.staging.occasions import Cue
from app.ask.staging.stage import Stage, field_zone, likeliest, narrowed
from app.cards.model import Tag
from app.contract.write import situation_json
from app.effects.effect import Effect, EffectKind
from app.effects.lasting import Lasting
from app.effects.terms import ON_FIELD, Phase, Position, Window, Zone
from app.engine.judge import judge
from app.engine.ruling import Objection, Reason, Ruling
from app.engine.situation import Activate, CardId, Format, ImpossibleSituation, Move, Seat, Situation
from app.wording.cards import Names, card_name, names_in
from app.wording.grammar import capitalised, say
from app.wording.headline import Headline
from app.wording.labels import phase_label, window_phrase, zone_phrase
from app.wording.language import N_, _
from app.wording.reasons import word_reasons, word_ruling

_TAG_SEATS = {ASKER: "1A", OPPONENT: "2A"}
_RULES_OF_THE_MOMENT = (
    "ds.",
    "attack.",
    "chain.spell-speed",
    "chain.includes",
    "act.prohibited",
    "act.open-state",
)
_PARTNER = "1B"
_HAS = {ASKER: N_("You have %(card)s %(place)s."), OPPONENT: N_("Your opponent has %(card)s %(place)s.")}
_TURNS = {ASKER: N_("It is your turn."), OPPONENT: N_("It is your opponent's turn.")}


@dataclass
class Scene:
    """A stage, and which of its cards plays each part of the question."""

    question: Question
    stage: Stage
    cast: dict[Part, CardId] = field(default_factory=dict)

    def fork(self) -> "Scene":
        return Scene(self.question, self.stage.fork(), dict(self.cast))

    def id_of(self, aim: Part | Battler | None) -> CardId | None:
        if isinstance(aim, Part):
            return self.cast.get(aim)
        if aim is None or (attack := self.stage.attack) is None:
            return None
        if aim is Battler.BYSTANDER:
            defenders = self.stage.monsters_of(across(self.stage.cards[attack.attacker].seat))
            return next((card for card in defenders if card != attack.target), None)
        return attack.attacker if aim is Battler.ATTACKER else attack.target

    def situation(self) -> Situation:
        situation = self.stage.situation()
        return _in_a_tag_duel(situation, self) if self.question.is_tag else situation

    def judged(self) -> "Trial | None":
        situation = self.situation()
        try:
            return Trial(self, situation, judge(situation))
        except ImpossibleSituation:
            return None


@dataclass
class Trial:
    scene: Scene
    situation: Situation
    ruling: Ruling

    @cached_property
    def names(self) -> Names:
        return names_in(self.situation)

    @cached_property
    def objection(self) -> Objection | None:
        """A play that the question itself describes and the rules refuse.

        Any other refusal only shows that the props fall short of what a card needs, and the play
        counts as made.
        """
        question = self.scene.question
        attack = question.attack
        if attack and attack.attacker and (attack.defender or attack.direct):
            return next(iter(self.ruling.illegal), None)
        is_set_up = question.windows or question.phase or question.turn or question.present
        if not (is_set_up or attack or len(question.links) > 1):
            return None
        return next((each for each in self.ruling.illegal if _is_about_the_moment(each.reasons[0])), None)

    def answer(self, kind: Kind, understood: str, headline: Headline, asked: CardId | None = None) -> Answer:
        word_ruling(self.ruling, self.names)
        word_reasons([*headline.reasons, *headline.assumes], self.names)
        return Answer(
            kind,
            understood,
            headline,
            assumed=list(dict.fromkeys([*self.scene.stage.assumed, *self._setting()])),
            situation=situation_json(self.situation),
            parsed=self.situation,
            ruling=self.ruling,
            names=self.names,
            asked=asked,
        )

    def _setting(self) -> Iterator[str]:
        stage = self.scene.stage
        if self.ruling.illegal and not self.objection:
            yield _(
                "Whatever the earlier plays need is taken as met, though this small board does not show it."
            )
        if stage.turn_player and not self.scene.question.is_tag:
            yield _(_TURNS[stage.turn_player])
        for card in stage.cards.values():
            if card.known and not self.scene.question.is_tag:
                yield say(_HAS[card.seat], card=card_name(card.known.card), place=_place(self.scene, card.id))
        yield from stage.occasions
        for event in stage.events:
            if isinstance(event, Activate) and event.targets and stage.cards[event.card].known:
                target = self.names[event.targets[0]]
                yield capitalised(
                    say("%(card)s targets %(other)s.", card=self.names[event.card], other=target)
                )


def _is_about_the_moment(reason: Reason) -> bool:
    is_mistimed = reason.values.get("why") in ("wrong_phase", "wrong_turn", "wrong_step", "other_window")
    return is_mistimed or reason.rule.startswith(_RULES_OF_THE_MOMENT)


def _place(scene: Scene, card_id: CardId) -> str:
    card = scene.stage.cards[card_id]
    if card.position is Position.SET and card.zone is Zone.MONSTER:
        return _("in face-down Defense Position")
    if card.position is Position.SET:
        return _("Set this turn") if card.set_this_turn else _("Set since an earlier turn")
    if card.zone is Zone.MONSTER:
        return _("in Attack Position") if card.position is Position.ATTACK else _("in Defense Position")
    return _("face-up on the field") if card.zone in ON_FIELD else zone_phrase(card.zone)


def _in_a_tag_duel(situation: Situation, scene: Scene) -> Situation:
    partners = {card for part, card in scene.cast.items() if part.is_partners}
    seated = {card.id: _PARTNER if card.id in partners else _TAG_SEATS[card.seat] for card in situation.cards}
    return structs.replace(
        situation,
        format=Format.TAG,
        turn_player=situation.turn_player and _TAG_SEATS[situation.turn_player],
        cards=tuple(
            structs.replace(card, seat=seated[card.id], owner=seated[card.id]) for card in situation.cards
        ),
    )


def moment_of(stage: Stage) -> str:
    if stage.window:
        return window_phrase(stage.window)
    return say(
        "in the %(phase)s",
        phase=_("Main Phase") if stage.phase in (None, Phase.MAIN1) else phase_label(stage.phase),
    )


def name_of(part: Part) -> str:
    return card_name(part.known.card)


def open_scene(
    question: Question, stage: Stage, *, others_seat: Seat = OPPONENT, attack_seat: Seat = OPPONENT
) -> Scene:
    """The time, the cards that stand on the field, and the attack, as far as the question tells them."""
    scene = Scene(question, stage.fork())
    stage = scene.stage
    stage.phase, stage.turn_player, stage.complete = question.phase, question.turn, question.is_whole_board
    for part in question.present:
        stand(scene, part, part.seat or others_seat)
    for stranger in question.strangers:
        place_stranger(stage, stranger, stranger.seat or others_seat)
    if attack := question.attack:
        seat = attack.seat or question.turn or attack_seat
        if attack.attacker:
            stand(scene, attack.attacker, seat)
        if attack.defender:
            stand(scene, attack.defender, across(seat), attack.defender_position)
        attacker = scene.id_of(attack.attacker) or stage.prop(None, seat)
        target = scene.id_of(attack.defender)
        if not target and not attack.direct:
            target = stage.prop(None, across(seat))
            stage.change(target, position=attack.defender_position or Position.ATTACK)
        if attack.attacker_value is not None:
            stage.change(attacker, atk=attack.attacker_value)
        if target and attack.defender_value is not None:
            stage.set_fighting_value(target, attack.defender_value)
        if any(part.aimed_at is Battler.BYSTANDER for part in question.parts):
            stage.prop(None, across(seat))
        for part in question.present:
            _tie_to(attacker, scene, part)
        stage.declare(attacker, target)
    return scene


def _tie_to(monster: CardId, scene: Scene, part: Part) -> None:
    """A face-up card that keeps its target from attacking was activated on it."""
    own = next((each for each in effects_meant(part) if each.kind is EffectKind.ACTIVATION), None)
    if own and own.targets and keeps_in_force(part.known, Lasting.CANNOT_ATTACK) and not part.is_token:
        scene.stage.earlier.append(Activate(card=scene.cast[part], effect=own.label, targets=(monster,)))


def place_stranger(stage: Stage, stranger: Stranger, seat: Seat) -> CardId:
    card = stage.unnamed(stranger.kind, seat, stranger.zone, stranger.position)
    stage.change(card, token=stranger.is_token)
    return card


def stand(scene: Scene, part: Part, seat: Seat, position: Position | None = None) -> None:
    """Put the card face-up on the field; one that does not stay there was used earlier this turn."""
    stage, known = scene.stage, part.known
    if part.is_token:
        for _copy in range(part.count):
            scene.cast[part] = stage.place(None, seat, Zone.MONSTER, Position.DEFENSE, token=True)
        return
    stays = stays_in_play(known)
    zone, stance = (
        (field_zone(known), position or part.position or Position.FACE_UP)
        if stays
        else (Zone.GRAVEYARD, None)
    )
    for _copy in range(part.count if stays else 1):
        scene.cast[part] = stage.place(known, seat, zone, stance)
    if part.has_attacked:
        stage.change(scene.cast[part], attacks_declared=1, attacked=True)
    if (part.was_used or not stays) and (used := next(iter(effects_meant(part)), None)):
        stage.earlier.append(Activate(card=scene.cast[part], effect=used.label))
    if Tag.EQUIP in known.card.tags:
        stage.change(
            scene.cast[part], equipped_to=next(iter(stage.monsters_of(seat)), None) or stage.prop(None, seat)
        )


def effects_meant(part: Part) -> list[Effect]:
    """Its activated effects, narrowed by whatever the question says of which."""
    effects = [each for each in part.known.reading.effects if each.activates and not each.granted_to]
    if named := [effect for effect in effects if part.effect in (effect.label, effect.family)]:
        return named
    if part.zone:
        effects = [
            each for each in effects if part.zone in (*each.zones, occasions.usual_zone(part.known, each))
        ] or effects
    if part.does:
        effects = [each for each in effects if does(each, part.does)] or effects
    # A Pendulum Monster's name alone means the monster.
    is_monster = part.known.card.is_monster
    return sorted(effects, key=lambda each: is_monster and (each.label == "0" or each.label.startswith("P")))


def aims_at_the_field(part: Part) -> bool:
    aims = [effect.targets[0].cards.zones for effect in effects_meant(part) if effect.targets]
    return bool(aims) and all(zones <= ON_FIELD for zones in aims)


def cues_meant(part: Part) -> list[Cue]:
    return [cue for effect in effects_meant(part) for cue in occasions.cues_of(effect)]


def fastest_cue(part: Part, *, in_battle: bool = False) -> Cue | None:
    """For a card that is used in answer to something."""
    return min(
        cues_meant(part),
        key=lambda cue: (
            in_battle and not cue.by_battle,
            cue.effect.spell_speed < 2,
            in_battle == bool(cue.response),
        ),
        default=None,
    )


def activate(scene: Scene, part: Part, cue: Cue, wish: CardId | None = None) -> None:
    """Add the part's link, aimed at what the question says, or else at `wish` or at props."""
    stage, card = scene.stage, scene.cast[part]
    aim = part.aimed_at
    if isinstance(aim, Part) and aim not in scene.cast and cue.effect.targets:
        scene.cast[aim] = place_as_target(stage, aim, cue.effect, stage.cards[card].seat)
    targets = aiming.choose_targets(stage, card, cue.effect, scene.id_of(aim) or wish)
    cost = (Move(card=card, to=Zone.GRAVEYARD),) if part.pays_with_itself and cue.effect.costs else None
    stage.events.append(
        Activate(card=card, effect=cue.effect.label, targets=targets, cost=cost, choice=cue.choice)
    )


def place_as_target(stage: Stage, part: Part, effect: Effect, holder: Seat) -> CardId:
    wanted = narrowed(effect.targets[0].cards)
    seat = part.seat or aiming.target_seat(effect, wanted, holder)
    zone = part.zone or likeliest(wanted.zones) or field_zone(part.known)
    is_shown = part.known.card.is_monster or part.known.card.stays_on_field
    return stage.place(part.known, seat, zone, part.position or (Position.FACE_UP if is_shown else None))


def use(
    scene: Scene, part: Part, cue: Cue, seat: Seat, window: Window | None = None, wish: CardId | None = None
) -> None:
    """Place the card and activate it: in answer to the open chain, or at a moment made for it."""
    stage = scene.stage
    is_answer = bool(stage.events) and isinstance(stage.events[-1], Activate)
    if part not in scene.cast:
        place = occasions.put_in_place(stage, part.known, cue.effect, seat, part.zone) if is_answer else None
        scene.cast[part] = place or occasions.enter(stage, part.known, cue, seat, part.zone)
    if not is_answer:
        occasions.bring_about(stage, scene.cast[part], cue, window)
    activate(scene, part, cue, wish)


def battle_tricks(part: Part) -> list[Cue]:
    """A monster that is used from the hand in a battle is known for that effect."""
    return [cue for cue in cues_meant(part) if cue.by_battle and Zone.HAND in cue.effect.zones]


def summoning_cue(part: Part) -> Cue | None:
    """How it summons itself from the hand by its own effect, if it does."""
    return next((cue for cue in cues_meant(part) if summons_itself(cue.effect)), None)
