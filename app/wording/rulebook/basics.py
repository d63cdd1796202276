"""The basics that players ask about, in our own words."""

from app.wording.language import N_

TITLES_AND_STATEMENTS = {
    "basics.link": (
        N_("Link Monsters"),
        N_("A Link Monster has no DEF and no Level, and is never in Defense Position or face-down."),
    ),
    "basics.token": (
        N_("Tokens"),
        N_(
            "A Token is a Normal Monster that exists only face-up on the field. It can be Tributed or used "
            "as material, but not as Xyz Material."
        ),
    ),
    "basics.public": (
        N_("Public knowledge"),
        N_(
            "Either player may look through the GYs and count any pile. Hands, Decks, face-down Extra Decks "
            "and Set cards stay hidden from the opponent."
        ),
    ),
    "basics.tribute": (
        N_("Tributing an unaffected monster"),
        N_("A Tribute for a Summon or a cost is not an effect, so an unaffected monster can be Tributed."),
    ),
    "basics.hand-size": (
        N_("Hand size"),
        N_("A player with more than 6 cards in hand as their turn ends discards down to 6."),
    ),
    "basics.position": (
        N_("The first turn and the Normal Summon"),
        N_(
            "The player who goes first does not draw on turn 1. A Normal Summon is in face-up Attack "
            "Position; to defend, the monster is Set."
        ),
    ),
}
