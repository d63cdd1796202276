"""The plays so far, told as a numbered list."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from app.effects.terms import Phase, Position, Window
from app.engine import situation as events
from app.engine.ruling import Reason, Ruling, Verdict
from app.engine.situation import CardId, Event, Situation, Status
from app.wording.grammar import all_of, capitalised, say
from app.wording.labels import (
    phase_label,
    position_label,
    step_label,
    summon_label,
    team_label,
    window_label,
    zone_label,
)
from app.wording.language import N_, _

Names = Mapping[CardId, str]

STATUS_LABELS = {
    Status.DIRECT_ATTACK: N_("Can attack directly"),
    Status.CANNOT_ATTACK: N_("Cannot attack"),
    Status.CANNOT_BE_ATTACKED: N_("Cannot be attacked"),
    Status.PIERCING: N_("Inflicts piercing damage"),
    Status.BATTLE_INDESTRUCTIBLE: N_("Cannot be destroyed by battle"),
    Status.EFFECTS_NEGATED: N_("Effects negated"),
}


@dataclass(frozen=True)
class Line:
    text: str
    window: Window | None = None
    parts: list[str] = field(default_factory=list)  # its cost, or what its resolution did
    verdict: Verdict | None = None  # set where the play was illegal or doubtful
    reasons: list[Reason] = field(default_factory=list)


_TOSSES = {
    events.Toss.HEADS: N_("heads"),
    events.Toss.TAILS: N_("tails"),
    events.Toss.RIGHT: N_("called right"),
    events.Toss.WRONG: N_("called wrong"),
}


def story_of(situation: Situation, ruling: Ruling, names: Names) -> list[Line]:
    objections = {doubt.event: (Verdict.DEPENDS, doubt.reasons) for doubt in ruling.doubtful}
    objections |= {illegal.event: (Verdict.NO, illegal.reasons) for illegal in ruling.illegal}
    lines = [Line(say("Earlier this turn: %(play)s", play=_told(play, names))) for play in situation.earlier]
    if attack := situation.attack:
        text = _attack(names[attack.attacker], attack.target and names[attack.target])
        lines.append(Line(capitalised(text), None, [], *objections.get(None, (None, []))))
    is_attacking = situation.attack is not None
    for index, event in enumerate(situation.events):
        ends_battle = is_attacking and event == events.EnterPhase(phase=Phase.BATTLE)
        if isinstance(event, events.DeclareAttack | events.EnterPhase | events.EndTurn):
            is_attacking = isinstance(event, events.DeclareAttack)
        text = _("The attack is over.") if ends_battle else _told(event, names)
        window = None if isinstance(event, events.Pass) else event.at
        parts = list(_parts(event, names))
        lines.append(Line(text, window, parts, *objections.get(index, (None, []))))
    return lines


def _attack(attacker: str, target: str | None) -> str:
    if target:
        return say("%(card)s attacks %(target)s.", card=attacker, target=target)
    return say("%(card)s attacks directly.", card=attacker)


def _parts(event: Event, names: Names) -> Iterator[str]:
    if isinstance(event, events.Activate):
        yield from (say("Cost: %(play)s", play=_told(paid, names)) for paid in event.cost or ())
    elif isinstance(event, events.Resolve):
        yield from (_told(result, names) for result in event.results or ())
        yield from (_decided(choice, names) for choice in event.choices)


def _decided(choice: events.Choice, names: Names) -> str:
    if choice.cards or choice.position:
        chosen = [names[card] for card in choice.cards or ()]
        chosen += [position_label(choice.position)] if choice.position else []
        return say("Chosen: %(cards)s.", cards=all_of(chosen))
    if choice.option:
        return say("Chosen: option %(number)s.", number=choice.option)
    if choice.declines:
        return _("The optional part is not used.")
    if choice.coins or choice.dice:
        results = [_(_TOSSES[coin]) for coin in choice.coins or ()] + list(map(str, choice.dice or ()))
        return say("Result: %(results)s.", results=", ".join(results))
    if choice.declares:
        return say("Declared: %(value)s.", value=choice.declares)
    return _("The optional part is used.")


def _told(event: Event, names: Names) -> str:
    if isinstance(event, events.DeclareAttack):
        return capitalised(_attack(names[event.attacker], event.target and names[event.target]))
    card = names.get(getattr(event, "card", ""), "")
    target = names.get(getattr(event, "target", ""))
    return capitalised(_about_card(event, card, names) if card else _about_duel(event, target))


def _about_card(event: Event, card: str, names: Names) -> str:
    match event:
        case events.Activate(targets=targets) if targets:
            aimed = all_of(names[target] for target in targets)
            return say("%(card)s is activated, targeting %(targets)s.", card=card, targets=aimed)
        case events.Summon(attempt=True):
            return say("%(card)s would be summoned.", card=card)
        case events.Summon():
            return f"{summon_label(event.how)}: {card}"
        case events.Move(destroyed=True):
            return say("%(card)s is destroyed.", card=card)
        case events.Move():
            return f"{card} → {zone_label(event.to)}" + (f" ({event.seat})" if event.seat else "")
        case events.ChangePosition():
            return f"{card} → {position_label(event.position)}"
        case events.SetCard():
            return f"{card} → {position_label(Position.SET)}"
        case events.Choose():
            choice = events.Choice(cards=event.cards, option=event.option, declines=event.declines)
            return f"{card}: {_decided(choice, names)}"
        case events.ChangeCounters():
            change = f"{event.change:+}"
            return say(
                "%(card)s: %(change)s counters (%(name)s).", card=card, change=change, name=event.counter
            )
        case events.ChangeStats():
            values = (("ATK", event.atk), ("DEF", event.defense))
            return f"{card} → " + ", ".join(f"{value} {stat}" for stat, value in values if value is not None)
        case events.ChangeStatus(gains=gains) if gains:
            return f"{card}: {_(STATUS_LABELS[gains])}"
        case events.ChangeStatus(loses=loses) if loses:
            return say("%(card)s: “%(status)s” no longer applies.", card=card, status=_(STATUS_LABELS[loses]))
    return say("%(card)s is activated.", card=card)


def _about_duel(event: Event, target: str | None) -> str:
    match event:
        case events.Resolve():
            return _("The chain resolves.")
        case events.EnterPhase():
            return f"→ {step_label(event.step) if event.step else phase_label(event.phase)}"
        case events.EndTurn(phase=Phase.MAIN1):
            return _("The turn ends.")
        case events.EndTurn():
            return " → ".join((_("The turn ends."), phase_label(event.phase)))
        case events.ChangeLp():
            return f"{team_label(event.team)}: {event.change:+} LP"
        case events.Negate():
            return say("Chain Link %(link)s is negated.", link=event.link)
        case events.NegateAttack():
            return _("The attack is negated.")
        case events.CalculateDamage():
            return _("An effect performs damage calculation.")
        case events.CancelAttack():
            return _("Replay: the attack is cancelled.")
        case events.Redirect() if target:
            return say("An effect moves the attack to %(target)s.", target=target)
        case events.Redirect():
            return _("An effect makes the attack direct.")
        case events.Retarget() if target:
            return say("Replay: the attack goes to %(target)s.", target=target)
        case events.Retarget():
            return _("Replay: the attack is direct.")
    return f"→ {window_label(event.at)}" if event.at else _("Nobody responds.")
