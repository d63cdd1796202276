"""Reasons about Tag Duels."""

from app.wording.language import N_

SENTENCES = {
    "tag.seats": {
        "": N_("turns go 1A, 2A, 1B, 2B; 1A faces 2B, and 1B faces 2A"),
        "no_party": N_("this effect of %(card)s names no player, so it works as in a single Duel"),
    },
    "tag.zones": {
        "": N_("each duelist has their own zones"),
        "own_zones": N_("%(card)s goes to its own duelist's zones, whatever the partner's hold"),
        "own_zones_full": N_(
            "the zones of the duelist who holds %(card)s are full, and a partner's free zone is no help"
        ),
    },
    "tag.lp": {
        "": N_("each team shares its LP, and starts with 16000"),
    },
    "tag.talk": {
        "": N_("partners may see each other's cards, and may talk, but only aloud"),
    },
    "tag.shared-gy": {
        "": N_("a partner's GY counts as yours for %(card)s"),
    },
    "tag.shared-material": {
        "": N_("a partner's monsters can serve as Tributes, materials and costs for %(card)s"),
    },
    "tag.own-extra": {
        "": N_("a duelist Summons only from their own Extra Deck, and with their own Pendulum Scales"),
        "own_scales": N_("%(card)s can be Pendulum Summoned only with its own duelist's two Pendulum Scales"),
        "summon_not_your_turn": N_(
            "%(card)s is in the partner's Extra Deck, so it waits for the partner's turn"
        ),
    },
    "tag.own-cards": {
        "": N_("nobody activates a partner's card"),
        "holder": N_("%(card)s is activated by the duelist who holds it, in that duelist's turn"),
        "waits_for_holder": N_("nobody activates a partner's card, so %(card)s waits for its holder's turn"),
        "not_the_holder": N_("%(card)s is the partner's card, so %(seat)s cannot activate it"),
        "summon_not_your_turn": N_("%(card)s is the partner's card, so it waits for the partner's turn"),
    },
    "tag.fast-effects": {
        "": N_("the three duelists whose turn it is not may use fast effects, such as %(card)s"),
        "not_from_hand": N_("a partner acts as in an opponent's turn, so %(card)s cannot come from the hand"),
    },
    "tag.attack": {
        "": N_("a duelist attacks with their own monsters, at either opponent's"),
        "allowed": N_("%(card)s may attack the monsters of either opponent"),
        "too_early": N_("in a Tag Duel no monster can attack before turn %(turn)s"),
        "not_turn_player": N_(
            "it is the turn of %(seat)s, who cannot attack with another duelist's %(card)s"
        ),
        "monsters_in_the_way": N_(
            "%(card)s cannot attack directly while either opponent controls a monster (%(cards)s)"
        ),
    },
    "tag.response-order": {
        "": N_("the right to respond goes round the table in the order %(seats)s"),
    },
    "tag.trigger-order": {
        "": N_(
            "triggers go on the chain from the turn player, then the partner, then the opponents, "
            "mandatory ones first"
        ),
        "jumped": N_("the mandatory effect of %(other)s had to go on the chain before %(card)s"),
    },
    "tag.turn-count": {
        "": N_(
            "counting all four duelists' turns, %(card)s runs out in turn %(turn)s, which is that of %(seat)s"
        ),
    },
    "tag.owner": {
        "": N_("%(card)s goes to its owner, %(seat)s"),
    },
    "tag.deck-limits": {
        "": N_("the Forbidden and Limited List counts both partners' Decks together"),
    },
    "tag.match": {
        "": N_("a Tag match is one Duel of 40 minutes"),
    },
    "tag.opponent-field": {
        "": N_("an effect on only the opponent's field or LP reaches both opponents"),
        "meant": N_("%(card)s touches only the opponent's field or LP, so it reaches %(seats)s"),
    },
    "tag.opponent-hand": {
        "": N_("an effect on the opponent's hand, Deck or GY reaches only the duelist who sits opposite"),
        "meant": N_(
            "%(card)s touches the opponent's hand, Deck or GY, so the whole effect goes to %(seats)s, "
            "who sits opposite"
        ),
    },
    "tag.both-players": {
        "": N_('"both players" means the card\'s holder and the duelist who sits opposite'),
        "meant": N_('"both players" on %(card)s means its holder and the duelist opposite, %(seats)s'),
    },
    "tag.everyone": {
        "": N_("an effect on all players, or on the whole field, reaches all four duelists"),
        "meant": N_("%(card)s covers all players or the whole field, so it reaches %(seats)s"),
    },
    "tag.you-team": {
        "": N_('"you control" and "your GY" include the partner\'s cards'),
        "meant": N_('for %(card)s, "your" cards are those of the whole team, %(seats)s'),
        "counts_partner": N_("the partner's cards count as yours for %(card)s"),
    },
    "tag.you-self": {
        "": N_("when an effect has you draw, discard or search, only its holder does so"),
        "meant": N_("%(card)s uses the hand or Deck of its holder alone, %(seats)s"),
    },
    "tag.restriction": {
        "": N_("a restriction applies to the whole team of each side that it names"),
        "meant": N_("the restriction of %(card)s applies to the whole team, %(seats)s"),
    },
    "conflict.tag-zones": {
        "": N_("the sources differ on a Tag Duel's zones; Konami's current field is followed here"),
    },
    "conflict.tag-your-hand": {
        "": N_('the sources differ on whether "your" hand and Deck include the partner\'s'),
    },
    "conflict.tag-opponent-gy": {
        "": N_("another source has \"your opponent's GY\" mean both opponents' GYs"),
    },
    "conflict.tag-honest": {
        "": N_("one source lets all four duelists use such a card; here its own condition must hold too"),
    },
    "conflict.tag-match": {
        "": N_("the sources differ on a Tag match's time limit, so check the event's policy"),
    },
    "conflict.tag-ocg": {
        "": N_("these are the TCG's Tag Duel rules; OCG events and video games differ"),
    },
}
