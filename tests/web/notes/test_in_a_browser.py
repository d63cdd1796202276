from playwright.sync_api import expect

from app.store.accounts.invitations import accept, setup_link
from app.web.accounts.identity import SESSION_COOKIE
from app.web.application import create_app
from tests.support.browser import check_page, phone, serving
from tests.support.web import make_settings


def test_a_judge_signs_in_writes_edits_and_finds_a_note(browser, tmp_path):
    app = create_app(make_settings(tmp_path))
    with serving(app) as url, phone(browser, url) as page:
        accept(app.state.database, setup_link(app.state.database), "José", "correct horse")
        page.goto("/cards/14087893")
        page.get_by_role("link", name="Write a note").tap()
        page.get_by_label("Name").fill("josé")
        page.get_by_label("Password").fill("correct horse")
        check_page(page)
        page.get_by_role("button", name="Sign in").tap()

        page.get_by_label("Title").fill("Moon against the mirror")
        page.get_by_label("Add a card").fill("mirror force")
        page.get_by_role("button", name="Add", exact=True).tap()
        expect(page.get_by_role("checkbox", name="Mirror Force")).to_be_checked()
        page.get_by_label("Text", exact=True).fill("La **activación** es legal.")
        page.get_by_role("button", name="Preview").tap()
        expect(page.locator("#preview strong")).to_have_text("activación")
        check_page(page)
        page.get_by_role("button", name="Save").tap()

        page.get_by_role("link", name="Edit").tap()
        page.get_by_label("Text", exact=True).fill("La **activación** no es legal. 데미지 스텝에는 안 된다.")
        page.get_by_role("button", name="Save").tap()
        expect(page.get_by_role("link", name="Book of Moon")).to_be_visible()
        check_page(page)
        page.get_by_role("link", name="History").tap()
        expect(page.locator("ins").first).to_have_text("no")
        check_page(page)

        page.goto("/notes")
        page.get_by_role("searchbox", name="Search the notes").fill("activacion 스텝")
        page.keyboard.press("Enter")
        page.wait_for_url("**/notes?q=*")
        expect(page.get_by_role("link", name="Moon against the mirror")).to_be_visible()
        check_page(page)
        for path in ("/account", "/judges"):
            page.goto(path)
            check_page(page)


def test_text_outlasts_a_network_cut_a_reload_and_the_back_button(browser, tmp_path):
    app = create_app(make_settings(tmp_path))
    with serving(app) as url, phone(browser, url) as page:
        session = accept(app.state.database, setup_link(app.state.database), "Kim", "correct horse")
        page.context.add_cookies([{"name": SESSION_COOKIE, "value": session, "url": url}])
        text, save = page.get_by_label("Text", exact=True), page.get_by_role("button", name="Save")
        page.goto("/notes/new?card=14087893")
        page.get_by_label("Title").fill("A call")
        text.fill("Hard-won text")
        for cut in (lambda route: route.abort(), lambda route: route.fulfill(status=502, body="Bad gateway")):
            page.route("**/notes/new", cut)
            save.tap()
            expect(page.get_by_text("The server did not answer")).to_be_visible()
            expect(text).to_have_value("Hard-won text")
            page.unroute("**/notes/new")

        page.goto("/notes/new")
        page.get_by_role("button", name="Restore the text").tap()
        expect(text).to_have_value("Hard-won text")
        expect(page.get_by_role("checkbox", name="Book of Moon")).to_be_checked()
        save.tap()
        expect(page.get_by_role("heading", name="A call")).to_be_visible()

        page.goto("/notes/new")
        expect(page.get_by_role("button", name="Restore the text")).to_be_hidden()
        page.get_by_label("Title").fill("Second")
        text.fill("Frist")
        save.tap()
        expect(page.get_by_role("heading", name="Second")).to_be_visible()
        page.go_back()
        page.get_by_label("Title").fill("Second")
        text.fill("First")
        save.tap()
        expect(page.get_by_role("heading", name="Second")).to_be_visible()
        notes = page.request.get("/api/v1/notes").json()["notes"]
        assert [note["body"] for note in notes] == ["First", "Hard-won text"]
