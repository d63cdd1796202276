"""Who is battling whom: "this card attacks a Defense Position monster"."""

import dataclasses
from dataclasses import dataclass

from msgspec.structs import replace

from app.effects.condition import AllOf, AnyOf, Condition, Exists
from app.effects.selection import CardFilter, Mark, Ref
from app.effects.terms import Party
from app.reader.lasting.filters import marked
from app.reader.lasting.table import Phrase, Table, need
from app.reader.phrases.nouns import read_filter
from app.reader.scope import Scope
from app.reader.text import Text

_FACING = {
    Mark.ATTACKING: Mark.BEING_ATTACKED,
    Mark.BEING_ATTACKED: Mark.ATTACKING,
    Mark.BATTLING: Mark.BATTLING,
}


@dataclass(frozen=True, slots=True)
class Battle:
    """A monster in one of `roles`, and the monster that it faces if the text names one."""

    monster: CardFilter
    roles: tuple[Mark, ...]
    foe: CardFilter | None = None

    @property
    def battler(self) -> CardFilter:
        role = self.roles[0] if len(self.roles) == 1 else Mark.BATTLING
        return marked(self.monster, role)

    @property
    def condition(self) -> Condition:
        cases = tuple(case for role in self.roles for case in self._cases(role))
        return cases[0] if len(cases) == 1 else AnyOf(cases)

    def _cases(self, role: Mark) -> list[Condition]:
        battler = marked(self.monster, role)
        if self.foe is None or role is Mark.ATTACKING_DIRECTLY:
            return [Exists(battler)]
        if role is not Mark.BATTLING:
            return [AllOf((Exists(battler), Exists(_as_attacked(marked(self.foe, _FACING[role])))))]
        if battler.ref is Ref.THIS or battler.party is Party.YOU:
            return [AllOf((Exists(battler), Exists(replace(marked(self.foe, role), party=Party.OPPONENT))))]
        return [*self._cases(Mark.ATTACKING), *self._cases(Mark.BEING_ATTACKED)]


def _as_attacked(foe: CardFilter) -> CardFilter:
    """A monster that was attacked face-down is face-up by the time that damage is calculated."""
    if foe.face_up is not False or foe.any_of:
        return foe
    either_way = (CardFilter(face_up=False), CardFilter(marks=frozenset({Mark.FLIPPED_BY_ATTACK})))
    return replace(foe, face_up=None, any_of=either_way)


_BATTLES: Table[[], Battle] = Table()


def _foe(phrase: Phrase, monster: CardFilter) -> CardFilter | None:
    if not phrase["foe"]:
        return None
    about = monster if monster.ref else CardFilter(ref=Ref.YOUR_BATTLER)
    return need(read_filter(phrase["foe"], dataclasses.replace(phrase.scope, it=about, that=about)))


@_BATTLES.rule(
    r"(?P<monster>.+?) (?:attacks?,? or is attacked(?: by,?)?|battles?(?: with)?|is battling)"
    r"(?: (?P<foe>.+))?",
)
def _battles(phrase: Phrase) -> Battle:
    monster = phrase.cards("monster")
    return Battle(monster, (Mark.BATTLING,), _foe(phrase, monster))


@_BATTLES.rule(
    r"(?P<monster>.+?) (?:attacks?|is attacking) (?:you |your opponent |your opponent's life points"
    r" )?directly"
)
def _attacks_directly(phrase: Phrase) -> Battle:
    return Battle(phrase.cards("monster"), (Mark.ATTACKING_DIRECTLY,))


@_BATTLES.rule(r"(?:they|your opponent) attacks? (?P<monster>this (?:card|monster))")
def _player_attacks(phrase: Phrase) -> Battle:
    return Battle(phrase.cards("monster"), (Mark.BEING_ATTACKED,))


@_BATTLES.rule(r"(?P<monster>.+?) (?:attacks?|is attacking)(?: (?P<foe>.+))?", r"attacking (?P<foe>.+)")
def _attacks(phrase: Phrase) -> Battle:
    monster = phrase.cards_if_any("monster") or phrase.scope.it
    return Battle(monster, (Mark.ATTACKING,), _foe(phrase, monster))


@_BATTLES.rule(r"(?:(?P<monster>.+?) is (?:being )?)?attacked(?: by (?P<foe>.+))?")
def _is_attacked(phrase: Phrase) -> Battle:
    monster = phrase.cards_if_any("monster") or phrase.scope.it
    return Battle(monster, (Mark.BEING_ATTACKED,), _foe(phrase, monster))


@_BATTLES.rule(r"battle between (?P<monster>(?:this|your|the|an?) .+?) and (?P<foe>.+)")
def _between(phrase: Phrase) -> Battle:
    monster = phrase.cards("monster")
    return Battle(monster, (Mark.BATTLING,), _foe(phrase, monster))


def read_battle(text: Text, scope: Scope) -> Battle | None:
    return _BATTLES.read(text, scope) if "attack" in text.words or "battl" in text.words else None
