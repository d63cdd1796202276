from playwright.sync_api import expect

from app.contract.state import encode_state
from tests.support.board import place, place_all, tap, tap_card
from tests.support.browser import check_page, phone
from tests.support.situations import listed


def test_the_crane_and_divine_wrath_example_by_taps_alone(page):
    page.goto("/board")
    place(page, "Player 1, Monster Zone", "yamato", "Bujin Yamato")
    place(page, "Player 1, Hand", "crane", "Bujingi Crane")
    place(page, "Player 1, Hand", "crane", "Bujingi Crane")
    place(page, "Player 2, Monster Zone", "mystical elf", "Mystical Elf", position="Set")
    place(page, "Player 2, Spell & Trap Zone", "divine wr", "Divine Wrath")
    place(page, "Player 2, Hand", "o-lion", "O-Lion")
    tap_card(page, "Bujin Yamato")
    tap_card(page, "Mystical Elf")
    tap(page, "During damage calculation", ".stages")
    tap(page, "Activate: Bujingi Crane")
    tap_card(page, "Divine Wrath")
    check_page(page)
    page.get_by_label("O-Lion").check()
    tap(page, "Chain it", ".sheet")
    expect(page.locator(".stack-of-links li").last).to_contain_text("Activation negated")
    check_page(page)

    tap(page, "Resolve")
    expect(page.locator(".usable")).to_contain_text("O-Lion")
    expect(page.locator(".usable")).not_to_contain_text("Crane")
    tap(page, "Bujingi Crane", ".pile[aria-label=Hand]")
    expect(page.locator('.sheet a[href="/rules/ds.one-chain"]')).to_be_visible()


def test_a_replay_is_caused_and_chosen_and_the_address_keeps_it(page):
    page.emulate_media(color_scheme="dark")
    page.goto("/board")
    place(page, "Player 1, Monster Zone", "gemini elf", "Gemini Elf")
    place(page, "Player 2, Spell & Trap Zone", "call of the h", "Call of the Haunted")
    place(page, "Player 2, GY", "battle ox", "Battle Ox")
    tap_card(page, "Gemini Elf")
    tap(page, "Attack directly")
    tap(page, "Activate: Call of the Haunted")
    tap(page, "Resolve")
    expect(page.locator(".replay").get_by_role("button")).to_have_text(["Attack Battle Ox", "Do not attack"])
    check_page(page)

    tap(page, "Attack Battle Ox")
    expect(page.locator("#call")).to_contain_text("200")
    page.reload()
    expect(page.locator(".story")).to_contain_text("the attack goes to Battle Ox")
    page.go_back()
    expect(page.locator(".replay")).to_be_visible()
    tap(page, "Undo")
    expect(page.locator(".stack-of-links")).to_contain_text("Call of the Haunted")
    page.get_by_role("button", name="Share").tap()
    page.wait_for_url("**/{share,r/}*")


def test_four_seats_fit_and_an_error_keeps_what_was_typed(page):
    page.goto("/board?format=tag")
    place(page, "Player 2B, Monster Zone", "jinzo", "Jinzo")
    check_page(page)
    tap(page, "Change")
    page.get_by_label("Team 1").fill("plenty")
    tap(page, "Save")
    expect(page.get_by_label("Team 1")).to_have_value("plenty")
    expect(page.get_by_role("alert")).to_contain_text("whole number")
    check_page(page)
    page.keyboard.press("Escape")
    expect(page.locator(".sheet")).to_have_count(0)


def test_a_card_is_placed_without_javascript(browser, live_url):
    with phone(browser, live_url, java_script_enabled=False) as plain:
        plain.goto("/board")
        plain.get_by_role("button", name="Player 1, Hand").click()
        plain.get_by_label("Card name").fill("honest")
        plain.get_by_role("button", name="Search").click()
        plain.locator("#found button").first.click()
        expect(plain.locator(".pile")).to_contain_text("Honest")


def test_what_a_chain_did_is_told_by_taps(page):
    cards = [listed("typhoon", "Mystical Space Typhoon", "1", "hand")]
    cards += [listed(name, name, "2", "spell_trap") for name in ("Waboku", "Mirror Force")]
    page.goto(f"/board?s={encode_state({'cards': cards, 'events': [{'do': 'activate', 'card': 'typhoon'}]})}")
    tap(page, "Say what happened")
    page.locator(".sheet").get_by_label("Waboku").select_option(label="Destroyed")
    check_page(page)
    tap(page, "Resolve", ".sheet")
    expect(page.locator(".pile", has_text="Waboku")).to_be_visible()


def test_two_whole_turns_and_undo_back_to_the_start(page):
    page.goto("/board")
    empty = page.locator(".duel-table").inner_text()
    place_all(page, "Player 1, Hand", "Reinforcement of the Army, Mirror Force")
    place_all(page, "Player 2, Hand", "Gemini Elf")

    tap(page, "Activate: Reinforcement of the Army")
    tap(page, "Resolve")
    page.get_by_label("Card name").fill("warrior lady")
    tap(page, "D.D. Warrior Lady", "#found")
    expect(page.locator(".is-near .pile[aria-label=Hand]")).to_contain_text("Warrior Lady")
    tap_card(page, "Warrior Lady")
    tap(page, "No response", ".sheet")
    tap(page, "Summon…")
    expect(page.locator(".sheet .segmented label")).to_have_text(["Attack Position", "Set"])
    check_page(page)
    tap(page, "Monster Zone 2", ".landings")
    tap_card(page, "Warrior Lady")
    tap(page, "Attack directly")
    tap(page, "End of the Damage Step", ".stages")
    tap(page, "End the battle")
    expect(page.locator(".is-far .seat-lp")).to_have_text("6500 LP")
    tap(page, "Next phase")
    expect(page.locator(".stages [aria-current]")).to_have_text("Main 2")
    tap_card(page, "Mirror Force")
    tap(page, "Set it")
    tap(page, "Next turn")

    expect(page.locator(".is-far .turn-mark")).to_be_visible()
    tap_card(page, "Gemini Elf")
    tap(page, "Summon…")
    tap(page, "Monster Zone 3", ".landings")
    tap_card(page, "Gemini Elf")
    tap_card(page, "Warrior Lady")
    expect(page.locator(".usable")).to_contain_text("Mirror Force")
    tap(page, "End of the Damage Step", ".stages")
    tap(page, "End the battle")
    tap(page, "Next turn")
    expect(page.locator(".is-near .seat-lp")).to_have_text("7600 LP")
    expect(page.locator(".is-near .pile[aria-label=GY]")).to_contain_text("Warrior Lady")
    expect(page.locator(".story")).not_to_contain_text("Not allowed")
    page.locator(".story li").last.scroll_into_view_if_needed()
    expect(page.locator("#call")).to_be_in_viewport(ratio=1)
    check_page(page)

    page.reload()
    undone = 0
    while page.locator("#undo:enabled").count():
        tap(page, "Undo")
        undone += 1
    assert (undone, page.locator(".duel-table").inner_text()) == (18, empty)


def test_fourteen_cards_take_at_most_twenty_taps(page):
    page.goto("/board")
    page.evaluate("window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)")
    place_all(page, "Player 1, Monster Zone", "Bujin Yamato, Gemini Elf, Jinzo")
    place_all(page, "Player 1, Spell & Trap Zone", "Mirror Force\nWaboku")
    place_all(page, "Player 1, Hand", "honest, bujingi crane")
    place_all(page, "Player 1, GY", "Giant Rat")
    place_all(page, "Player 2, Monster Zone", "Mystical Elf, Man-Eater Bug", position="Set")
    place_all(page, "Player 2, Spell & Trap Zone", "divine wrath, book of moon")
    place_all(page, "Player 2, Field Zone", "Necrovalley")
    place_all(page, "Player 2, Hand", "Battle Ox")
    expect(page.locator(".duel-table .tile:not(.is-empty)")).to_have_count(14)
    assert page.evaluate("window.taps") == 17


def test_a_502_or_a_lost_connection_keeps_the_board_and_what_was_typed(page):
    page.goto(f"/board?s={encode_state({'cards': [listed('elf', 'Gemini Elf', '1', 'monster')]})}")
    tap(page, "Player 1, Hand")
    page.get_by_label("Card name").fill("Honest\nShrink")
    add, address = page.get_by_role("button", name="Add these cards"), page.url
    add.wait_for()
    check_page(page)
    for fail in (lambda route: route.fulfill(status=502, body="Bad Gateway"), lambda route: route.abort()):
        page.route("**/board?*", fail)
        add.tap()
        expect(page.locator("#connection")).to_contain_text("could not be reached")
        expect(page.get_by_label("Card name")).to_have_value("Honest\nShrink")
        expect(page.locator(".duel-table")).to_contain_text("Gemini Elf")
        assert page.url == address
        page.unroute("**/board?*")
        page.locator("#connection").tap()
    tap(page, "Add these cards")
    expect(page.locator(".pile .tile")).to_have_count(2)
