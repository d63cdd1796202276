"""The rules of Tag Duels, in our own words."""

from app.wording.language import N_

TITLES_AND_STATEMENTS = {
    "tag.seats": (
        N_("Seats and turns"),
        N_(
            "Duelist A is registered first, sits on the right and plays first. Turns go 1A, 2A, 1B, 2B. 1A "
            "faces 2B, and 1B faces 2A."
        ),
    ),
    "tag.zones": (
        N_("Each duelist's zones"),
        N_("Each duelist has their own field, Deck, Extra Deck and GY. A partner's free zone is no help."),
    ),
    "tag.lp": (
        N_("Team LP and winning"),
        N_(
            "A team shares 16000 LP. It loses when those run out or one of its members cannot draw. One "
            "member's special victory wins for both."
        ),
    ),
    "tag.talk": (
        N_("Table talk"),
        N_(
            "Partners may see each other's hands and Set cards. They talk only aloud, and agree before using "
            "each other's cards."
        ),
    ),
    "tag.shared-gy": (N_("A shared GY"), N_("Your partner's GY counts as yours, whether that helps or not.")),
    "tag.shared-material": (
        N_("A partner's monsters"),
        N_("Your partner's monsters can be your Tributes, materials and costs."),
    ),
    "tag.own-extra": (
        N_("Your own Extra Deck and scales"),
        N_("You summon only from your own Extra Deck, and Pendulum Summon only with your own two scales."),
    ),
    "tag.own-cards": (
        N_("Your own cards"),
        N_(
            "You cannot activate your partner's cards, so a speed 1 card can be used only in its holder's "
            "own turn."
        ),
    ),
    "tag.fast-effects": (
        N_("Fast effects at four seats"),
        N_("The other three duelists may use fast effects. The partner acts as in an opponent's turn."),
    ),
    "tag.attack": (
        N_("Attacking in a Tag Duel"),
        N_(
            "The first attack is on turn 4. You attack with your own monsters, at either opponent's, and "
            "directly only if both have none."
        ),
    ),
    "tag.response-order": (
        N_("Response order at four seats"),
        N_(
            "The duelist seated after the one who acted may respond first, and then the others in turn order."
        ),
    ),
    "tag.trigger-order": (
        N_("Trigger order at four seats"),
        N_(
            "The turn player goes first, then their partner, then the opponents as they choose: first for "
            "mandatory triggers, then for optional ones."
        ),
    ),
    "tag.turn-count": (
        N_("Counting turns"),
        N_("“Turns” counts all four duelists' turns; “your opponent's turns” counts both opponents'."),
    ),
    "tag.owner": (
        N_("Owners"),
        N_(
            "A card's owner is the duelist whose Deck it began in. A destroyed Pendulum Monster goes to that "
            "duelist's Extra Deck."
        ),
    ),
    "tag.deck-limits": (
        N_("Team deck limits"),
        N_(
            "Forbidden, Limited and Semi-Limited cards are counted over the team's Main, Extra and Side "
            "Decks. Each duelist may play three of any other card."
        ),
    ),
    "tag.match": (
        N_("The match"),
        N_(
            "One duel, in 40 minutes. When time is called, the turn is finished and each other duelist takes "
            "one more. The Head Judge's call is final."
        ),
    ),
    "tag.opponent-field": (
        N_("The opponent's field"),
        N_("An effect that touches only the opponent's field or LP reaches both opponents."),
    ),
    "tag.opponent-hand": (
        N_("The opponent's hand, Deck or GY"),
        N_(
            "If any part of an effect touches the opponent's hand, Deck, Extra Deck, GY or banishment, all "
            "of it goes to the duelist opposite."
        ),
    ),
    "tag.both-players": (
        N_("“Both players”"),
        N_("“Both players” and “each player” mean you and the duelist opposite."),
    ),
    "tag.everyone": (
        N_("Everyone"),
        N_("An effect on all players, or on all such cards on the field, reaches all four seats."),
    ),
    "tag.you-team": (
        N_("“You” as the team"),
        N_(
            "What you control, your GY and your banishment take in your partner's. So do your hand and Deck "
            "in a count, condition or cost."
        ),
    ),
    "tag.you-self": (
        N_("“You” alone"),
        N_("When an effect has you draw, discard, search or summon from your hand or Decks, only you do it."),
    ),
    "tag.restriction": (
        N_("Bans and skips"),
        N_("A restriction or skip applies to the whole team of each side that it names."),
    ),
}
