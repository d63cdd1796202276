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
            "effect can ask for, though its controller can Tribute it. A monster that is turned "
            "face-down forgets its materials and where it was summoned from."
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
    "basics.deck": (
        N_("The three Decks"),
        N_(
            "A Main Deck holds 40 to 60 cards, and an Extra Deck or Side Deck up to 15. Together they may "
            "hold 3 copies of a card."
        ),
    ),
    "basics.start": (
        N_("The start of a Duel"),
        N_("Each player begins with 8000 LP and 5 cards in hand."),
    ),
    "basics.winning": (
        N_("Losing a Duel"),
        N_(
            "You lose when your LP reach 0, or when you must draw and cannot. An empty Deck alone is no "
            "loss. If both players reach 0 at once, it is a draw."
        ),
    ),
    "basics.normal-summon": (
        N_("One Normal Summon a turn"),
        N_(
            "In your own turn you get one Normal Summon, Tribute Summon or Set. Levels 5 and 6 take 1 "
            "Tribute, and higher Levels 2. Flip Summons and Special Summons do not use it up, and have no "
            "limit."
        ),
    ),
    "basics.summon-kinds": (
        N_("Kinds of Summon"),
        N_(
            "A Tribute Summon is a Normal Summon. Fusion, Ritual, Synchro, Xyz, Pendulum and Link Summons "
            "are Special Summons, which can be made in Defense Position. A Flip Summon is neither. Setting,"
            " being flipped by an attack or effect, and changing control are not Summons."
        ),
    ),
    "basics.changing-position": (
        N_("Changing a battle position"),
        N_(
            "Once a turn, in your Main Phase, you may change a monster's position, unless it arrived or "
            "attacked this turn. A Flip Summon is to Attack Position, and only an effect turns a monster "
            "face-down."
        ),
    ),
    "basics.attacking": (
        N_("Who may attack"),
        N_(
            "A monster can attack in the turn it is Summoned, and need not attack at all. The Battle Phase "
            "is optional, but without it there is no Main Phase 2."
        ),
    ),
    "basics.xyz": (
        N_("Xyz Monsters"),
        N_(
            "An Xyz Monster has a Rank and no Level. Its materials are not on the field. They go to the GY "
            "when it leaves the field, and stay attached if it is turned face-down or changes control."
        ),
    ),
    "basics.materials": (
        N_("Materials and Tributes"),
        N_(
            "Synchro, Xyz and Link Materials must be face-up on your field, and a Synchro Summon takes a "
            "Tuner. Any monster that you control can be Tributed or be Fusion Material, even face-down."
        ),
    ),
    "basics.pendulum": (
        N_("Pendulum Monsters"),
        N_(
            "A Pendulum Monster that would go from the field to the GY goes face-up to the Extra Deck; from"
            " elsewhere it goes to the GY. You can Pendulum Summon once a turn."
        ),
    ),
    "basics.revival": (
        N_("Summoning it properly first"),
        N_(
            "An Extra Deck or Ritual Monster can be Special Summoned from the GY only if it was first "
            "Summoned in its own way."
        ),
    ),
    "basics.no-chain": (
        N_("What starts no chain"),
        N_(
            "Only an activation starts a chain. A Summon made without an effect, a Set, an attack, a change"
            " of position, a cost and a continuous effect do not."
        ),
    ),
    "basics.spells": (
        N_("Setting Spells and Traps"),
        N_(
            "In your Main Phase you may Set as many Spells and Traps as you have zones for. A Spell other "
            "than a Quick-Play can be activated in the turn it was Set."
        ),
    ),
    "basics.field-spell": (
        N_("Field Spells"),
        N_(
            "Each player can have one Field Spell, face-up or Set. A new one sends only that player's old "
            "one to the GY."
        ),
    ),
    "basics.equipped": (
        N_("The equipped monster"),
        N_("An Equip Card is destroyed when its monster leaves the field or is turned face-down."),
    ),
    "basics.owner": (
        N_("A card's owner"),
        N_("Whoever controls it, a card goes to its owner's GY, hand or Deck."),
    ),
    "basics.destroy": (
        N_("What counts as destroying"),
        N_(
            "Only battle and effects that say “destroy” destroy a card. A card that is destroyed, Tributed "
            "or discarded is also sent to the GY; a banished one is not."
        ),
    ),
    "basics.zones": (
        N_("Zones"),
        N_(
            "Each player has 5 Main Monster Zones, 5 Spell & Trap Zones and a Field Zone, and can use one "
            "Extra Monster Zone."
        ),
    ),
    "basics.cost": (
        N_("What is not an effect"),
        N_(
            "A cost is paid on activation and cannot be negated. Neither a cost, a Tribute for a Summon nor"
            " a battle is an effect, and an attack does not target as an effect does."
        ),
    ),
    "basics.field": (
        N_("The field"),
        N_(
            "The field is the Monster, Spell & Trap and Field Zones, and you control the cards in yours, "
            "face-down ones too. The hand, Deck, GY and banishment are separate places. You cannot move or "
            "destroy your own cards at will."
        ),
    ),
    "basics.searching": (
        N_("Searching the Deck"),
        N_(
            "You look through your Deck only when an effect says so. You show the card that you add, and "
            "then shuffle. A draw adds a card to the hand, but is not a search."
        ),
    ),
    "basics.new-card": (
        N_("A card starts afresh"),
        N_(
            "A card that leaves the field or is turned face-down loses what effects had done to it, and "
            "counts as a new card."
        ),
    ),
    "basics.damage": (
        N_("Damage and LP"),
        N_(
            "Battle damage, effect damage, paying LP and losing LP are four different things. LP have no "
            "upper limit."
        ),
    ),
    "basics.protection": (
        N_("What a protection covers"),
        N_(
            "A protection covers only what it names. An unaffected monster can be targeted and destroyed by"
            " battle, one that effects cannot target can be attacked, and one that cannot be destroyed can "
            "be banished."
        ),
    ),
}
