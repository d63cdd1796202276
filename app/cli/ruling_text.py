"""A ruling laid out for the terminal. Names and reasons go in as `Text`, so they are never read as markup."""

from collections.abc import Iterable, Iterator
from datetime import date

from rich.console import Console
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from app.engine.ruling import CardVerdict, Outcome, Reason, Ruling, Verdict, WindowStatus
from app.engine.situation import CardId, Format, Situation
from app.wording import labels
from app.wording.cards import names_in
from app.wording.effect_names import effect_name
from app.wording.grammar import all_of, capitalised, one_of
from app.wording.headline import headline
from app.wording.steps import doubts_in, steps_of
from app.wording.story import story_of

Row = tuple[Text, Text]
Section = tuple[str, list[Row]]

_SIGNS = {Verdict.YES: ("✓", "green"), Verdict.DEPENDS: ("?", "yellow"), Verdict.NO: ("✗", "red")}
_OUTCOMES = {Outcome.RESOLVES: Verdict.YES, Outcome.DEPENDS: Verdict.DEPENDS}
_MARGIN = 11


def print_ruling(situation: Situation, ruling: Ruling, data_date: date | None) -> None:
    console, report = Console(highlight=False), _Report(situation, ruling)
    answer = headline(ruling, report.names)
    colour = _SIGNS[answer.verdict][1] if answer.verdict else "blue"
    console.print(
        Panel(
            Text(answer.text, "bold"), title=situation.rules.upper(), title_align="left", border_style=colour
        )
    )
    for line in filter(None, (answer.detail, *(reason.text for reason in answer.assumes))):
        console.print(Text(line))
    for title, rows in report.sections():
        if rows:
            console.print(Text(f"\n{title}", "bold underline"))
            console.print(_table(rows))
    dated = f" Card data imported on {data_date}." if data_date else ""
    console.print(Text(f"\n{situation.rules.upper()} rules.{dated} The Head Judge's call is final.", "dim"))


def _table(rows: list[Row]) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(width=_MARGIN)
    table.add_column(overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def _mark(verdict: Verdict, word: str | None = None) -> Text:
    sign, colour = _SIGNS[verdict]
    return Text(f"{sign} {word or labels.verdict_label(verdict)}", f"bold {colour}")


def _row(
    margin: Text | str, lead: str, reasons: Iterable[Reason] = (), assumes: Iterable[Reason] = ()
) -> Row:
    lines = [Text(lead, "bold")] if lead else []
    for reason in (*reasons, *assumes):
        quote = f" “{reason.quote}”" if reason.quote else ""
        lines.append(Text.assemble(reason.text, (quote, "italic"), (f" [{reason.rule}]", "dim")))
    return Text(margin) if isinstance(margin, str) else margin, Text("\n").join(lines)


class _Report:
    def __init__(self, situation: Situation, ruling: Ruling) -> None:
        self.situation = situation
        self.ruling = ruling
        self.names = names_in(situation)
        self.known = {placed.id: placed.known for placed in situation.cards}
        self.refused: dict[tuple[CardId, str], list[Reason]] = {}  # as last printed
        self.passive = {
            (placed.id, effect.label)
            for placed in situation.cards
            for effect in (placed.known.reading.effects if placed.known else ())
            if not effect.activates
        }

    def sections(self) -> Iterator[Section]:
        ruling = self.ruling
        yield "Plays in question", list(self.objections())
        yield "Attack", list(self.attack())
        if ruling.attack and ruling.attack.verdict is Verdict.NO:
            return  # The engine plays it out all the same, but at the table it does not happen.
        yield "Chain, last link first", list(self.chain())
        yield "What happens, step by step", list(self.steps())
        yield "Replay", list(self.replay())
        yield "Now", list(self.now())
        for window in ruling.windows:
            title = (
                f"{labels.window_label(window.window)} ({labels.window_status_label(window.status).lower()})"
            )
            rows = [] if window.status is WindowStatus.SKIPPED else list(self.verdicts(window.cards))
            yield title, rows or [_row("", "", window.reasons)]
        yield "Battle", list(self.battle())
        yield "Tag Duel", list(self.tag())
        yield "Winner", [_row("", self.side(ruling.winner))] if ruling.winner else []

    def name(self, card: CardId) -> str:
        return capitalised(self.names[card])

    def effect(self, card: CardId, label: str) -> str:
        return f"{self.name(card)}, {effect_name(self.known[card], label)}"

    def side(self, team: str) -> str:
        return labels.team_label(team) if self.situation.format is Format.TAG else labels.seat_label(team)

    def choices(self, targets: list[CardId], direct: bool, *others: str) -> str:
        return one_of(
            [*(self.names[one] for one in targets), *(["a direct attack"] if direct else []), *others]
        )

    def objections(self) -> Iterator[Row]:
        for line in story_of(self.situation, self.ruling, self.names):
            if line.verdict:
                word = "Illegal" if line.verdict is Verdict.NO else "Doubtful"
                yield _row(_mark(line.verdict, word), line.text, line.reasons)

    def attack(self) -> Iterator[Row]:
        if attack := self.ruling.attack:
            choices = self.choices(attack.targets, attack.direct) or "none"
            yield _row(_mark(attack.verdict), f"Allowed targets: {choices}.", attack.reasons)

    def chain(self) -> Iterator[Row]:
        for link in reversed(self.ruling.chain):
            mark = _mark(_OUTCOMES.get(link.outcome, Verdict.NO), f"Link {link.link}")
            lead = f"{self.effect(link.card, link.effect)}: {labels.outcome_label(link.outcome)}"
            yield _row(mark, lead, link.reasons)

    def steps(self) -> Iterator[Row]:
        for number, step in enumerate(steps_of(self.situation, self.ruling, self.names), 1):
            margin = Text(f"{number}.") if step.is_certain else _mark(Verdict.DEPENDS, f"{number}.")
            yield margin, Text.assemble(step.text, (f" {step.cause}", "dim"))
        if doubts := doubts_in(self.ruling):
            yield _row(_mark(Verdict.DEPENDS), "", doubts)

    def replay(self) -> Iterator[Row]:
        if replay := self.ruling.replay:
            choices = f"Choose {self.choices(replay.targets, replay.direct, 'no attack')}."
            yield _row(_mark(replay.verdict), "" if replay.verdict is Verdict.NO else choices, replay.reasons)

    def now(self) -> Iterator[Row]:
        now = self.ruling.now
        if now.response_order:
            yield _row("Order", " → ".join(map(labels.seat_label, now.response_order)), now.reasons)
        if now.triggers:
            yield _row("Triggers", " → ".join(" / ".join(map(self.name, group)) for group in now.triggers))
        yield from self.verdicts(now.cards)

    def verdicts(self, cards: list[CardVerdict]) -> Iterator[Row]:
        """An effect that is refused for the same reasons as just before is only named."""
        before, self.refused, unchanged = self.refused, {}, []
        for card in sorted(cards, key=lambda card: list(Verdict).index(card.verdict)):
            for effect in card.effects:
                if effect.verdict is Verdict.NO and (card.id, effect.effect) in self.passive:
                    continue
                lead = self.effect(card.id, effect.effect)
                if effect.verdict is Verdict.NO:
                    self.refused[card.id, effect.effect] = effect.reasons
                    if before.get((card.id, effect.effect)) == effect.reasons:
                        unchanged.append(lead)
                        continue
                yield _row(
                    _mark(effect.verdict),
                    lead + " (mandatory)" * effect.mandatory,
                    effect.reasons,
                    effect.assumes,
                )
                if impact := effect.if_chained:
                    yield _row(
                        "", f"Then link {impact.link}: {labels.outcome_label(impact.outcome)}", impact.reasons
                    )
            if not card.effects and card.verdict is not Verdict.NO:
                yield _row(_mark(card.verdict), self.name(card.id), card.reasons)
            if card.summon and (card.summon is not Verdict.NO or not self.ruling.windows):
                yield _row(_mark(card.summon), f"{self.name(card.id)}, summon", card.summon_reasons or ())
        if unchanged:
            yield _mark(Verdict.NO), Text(f"As above: {'; '.join(unchanged)}", "dim")

    def battle(self) -> Iterator[Row]:
        if battle := self.ruling.battle:
            damage = [f"{self.side(team)} takes {points}" for team, points in battle.damage.items() if points]
            yield _row("Destroyed", all_of(map(self.name, battle.destroyed)) or "Nothing")
            yield _row("Damage", all_of(damage) or "None")
            yield _row("" if battle.certain else _mark(Verdict.DEPENDS), "", battle.reasons)

    def tag(self) -> Iterator[Row]:
        if not (tag := self.ruling.tag):
            return
        if tag.reasons:
            yield _row("", "", tag.reasons)
        for card in tag.cards:
            for effect in card.effects:
                parties = (("you", effect.you), ("your opponent", effect.opponent))
                meant = "; ".join(f"“{party}” is {all_of(seats)}" for party, seats in parties if seats)
                lead = f"{self.effect(card.id, effect.effect)}: {meant or 'it names no player'}"
                yield _row("", lead, effect.reasons)
            if expiry := card.expires:
                yield _row(
                    "", f"{self.name(card.id)} runs out in turn {expiry.turn} ({expiry.seat})", expiry.reasons
                )
