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
    "basics.equip": (
        N_("Equip Cards"),
        N_(
            "An Equip Spell is destroyed once its monster is no longer of the kind that it can be "
            "equipped to. A monster that equips itself goes to the GY if its target is gone, and "
            "stays put if it has been turned face-down or taken."
        ),
    ),
    "basics.trap-monster": (
        N_("Trap Monsters"),
        N_(
            "A Trap Monster is a monster only in a Monster Zone. One that is still a Trap goes back "
            "to a Spell & Trap Zone if it is Set, or negated as a Trap. One that returns from "
            "banishment goes to the GY."
        ),
    ),
    "basics.as-it-was": (
        N_("A monster that has left"),
        N_(
            "A trigger sees a monster that left the field with the name, Type and ATK that it had "
            "there. If the text also says where it goes, the card must fit there too."
        ),
    ),
    "basics.face-down": (
        N_("Face-down cards"),
        N_(
            "A card that is face-down on the field or in banishment has no name or Type that an "
            "effect can ask for, though its controller can Tribute it. A monster that is turned face- "
            "down forgets its materials and where it was summoned from."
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
