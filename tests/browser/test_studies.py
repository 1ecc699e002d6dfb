"""A study in the browser: planned, played, answered, coded and compared."""

import json
import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from scenarios.loading.loader import shipped_ids
from tests.browser.screens import LAPTOP, PHONE, press
from tests.browser.typist import Typist
from tests.studies.trial import PLAN, SCENARIO, Table, Trial, stray_game

CONSENT = "We study what you **say**."
THREAT = "🙂 Go home. 𝒲e will burn the bridge, or else."


def assert_is_usable(screen):
    for theme in ("dark", "light"):
        screen.page.evaluate("(theme) => { document.documentElement.dataset.theme = theme }", theme)
        assert screen.violations() == []
    assert not screen.overflows_sideways()


def visit(screen, path):
    assert screen.page.goto(screen.server.url + path).ok
    return screen.page


def by_link(devices, trial, link, size=LAPTOP):
    return devices(trial.server, f"/studies/{trial.id}/join#{link['token']}", size)


def seated(devices, table, seat, name, size=PHONE, role=None):
    screen = devices(table.server, f"/join/{table.id}#{table.invitations[seat]}", size, name, role)
    screen.wait_until_drawn()
    return screen


def played(server, *notes):
    trial = Trial(server)
    [table] = trial.start(1)
    table.play(5, *(("north", note) for note in notes))
    return trial, table


def coder_of(trial):
    return trial.call("POST", "/links").json()


def tags_of(trial, table, link):
    """On each message, as its code and the words that it is on."""
    path = f"/v1/studies/{trial.id}/coding/{table.id}"
    texts = trial.server.call("GET", path, link["token"]).json()
    return [text["tags"] and [(t["code"], t["quote"]) for t in text["tags"]] for text in texts]


def type_keys(screen, keys):
    for key in keys.split():
        screen.page.keyboard.press(key)


def test_plays_are_started_asked_and_coded(server, admin, devices):
    trial = Trial(server, consent=CONSENT)
    page = visit(admin, f"/studies/{trial.id}")
    page.get_by_label("Plays to start").fill("2")
    press(page, "Start the plays")
    expect(admin(".plays > li")).to_have_count(2)
    assert not re.search("Warned|Control group|warning calm", page.inner_text("body"))
    table = Table(server, trial.get("/plays")[0]["game"])

    ann = seated(devices, table, "north", "Ann")
    expect(ann("#study-sheet strong")).to_have_text("say")
    press(ann.page, "Yes, I agree")
    ann.page.get_by_role("spinbutton", name="Will tension reach 8?").fill("0")
    press(ann.page, "Send my answers")
    expect(admin(".plays > li").first).to_contain_text(
        re.compile(r"1 replied.*before\s\(1\)", re.S)
    )

    table.play(5, ("north", THREAT))
    link = coder_of(trial)
    coder = by_link(devices, trial, link)
    expect(coder("#text")).to_have_text(THREAT)
    type_keys(coder, "ArrowLeft Shift+ArrowLeft 1 2")
    expect(coder("#tags li")).to_have_count(2)
    expect(coder("#saving")).to_have_text("All saved")
    assert tags_of(trial, table, link) == [[("threat", "or else"), ("offer", "")]]


def test_a_play_is_listed_by_its_games_own_name_for_the_turn(server):
    plan = {"name": "Rounds", "scenario": "waterloo", "plays": 2, "seed": 1}
    plan["treatments"] = [{"id": "a", "name": "A"}]
    plan["outcomes"] = [{"id": "won", "name": "Won", "winner": "french"}]
    made = server.call("POST", "/v1/studies", json={"plan": plan})
    assert made.status_code == 201, made.text
    study = f"/studies/{made.json()['id']}"
    [game] = server.call("POST", f"/v1{study}/plays", json={"plays": 1}).json()["games"]
    Table(server, game).answer("umpire", True)
    assert ">Round 1<" in server.call("GET", f"{study}/progress").json()["html"]


@pytest.mark.long
def test_a_plan_is_made_and_added_to_with_no_yaml(server, admin):
    page = admin.page
    page.get_by_role("link", name="Studies").click()
    page.get_by_label("Every play starts from").select_option("strait-crisis")
    assert_is_usable(admin)
    press(page, "Plan the study")
    page.get_by_label("Name of the study").fill("A tense start")
    tense = admin("[data-member=treatments] > .items > .item").nth(1)
    tense.get_by_label("Treatment").fill("Tense")
    for kind, which, value in (("start", "tension", "8"), ("rule", "turns", "2")):
        press(tense, "Add a change")
        change = tense.locator(".item").last
        change.get_by_role("combobox").first.select_option(kind)
        change.get_by_role("combobox").last.select_option(which)
        change.get_by_role("spinbutton").fill(value)
    outcomes = admin("[data-member=outcomes]")
    outcomes.get_by_label("Outcome", exact=True).fill("War")
    outcomes.get_by_label("What is measured").select_option("track")
    outcomes.get_by_role("radio", name="Tension").check()
    outcomes.get_by_label("at least").fill("10")
    press(page, "Add a questionnaire")
    page.get_by_label("Its title").fill("Outlook")
    page.get_by_label("Question", exact=True).fill("Will there be war?")
    page.get_by_label("Its answer").select_option("forecast")
    page.get_by_label("outcome that settles it").fill("Wars")
    admin.expects_refusals = True
    press(page, "Register the plan")
    expect(admin("[data-member=questions] .item .refusal")).to_contain_text("Did you mean 'War'?")
    assert_is_usable(admin)
    page.get_by_label("outcome that settles it").fill("War")
    press(page, "Register the plan")
    page.wait_for_url("**/plan")

    study = f"/v1/studies/{page.url.split('/')[-2]}"
    plan = server.call("GET", study).json()["plan"]
    changes = {"tracks": {"tension": {"start": 8}}, "rules": {"turns": 2}}
    assert [each["changes"] for each in plan["treatments"]] == [{}, changes]
    assert [(each["track"], each["at_least"]) for each in plan["outcomes"]] == [("tension", 10)]
    assert plan["questionnaires"][0]["events"] == {"will-there-be-war": "war"}
    page.get_by_label("Runs of each treatment").fill("10")
    press(page, "Ask the bots")
    expect(admin("#sample-size .answer")).to_contain_text("Bots played each treatment 10 times")

    server.call("POST", f"{study}/plays", json={"plays": 1})
    page.get_by_role("link", name="Revise the plan").click()
    expect(admin("[data-member=outcomes]")).not_to_contain_text("count as planned")
    expect(admin("[data-member=treatments]")).to_contain_text("can't change")
    expect(page.get_by_role("button", name="Revise the plan")).to_be_in_viewport()
    press(page, "Add a code")
    page.get_by_label("Code", exact=True).fill("Угроза")
    page.get_by_label("When it applies").fill("Says that force will follow.")
    press(page, "Add an outcome")
    page.get_by_label("Outcome", exact=True).last.fill("Threats")
    page.get_by_label("What is measured").last.select_option("code")
    page.get_by_label("Which code").fill("Угроза")
    expect(admin("#names option")).to_have_attribute("value", "Угроза")
    press(page, "Revise the plan")
    expect(admin("dt", has_text="Threats")).to_contain_text("Added after play began")
    expect(admin("dt", has_text="War")).to_have_text("War")
    assert_is_usable(admin)


@pytest.mark.long
def test_the_form_gives_back_an_uploaded_plan_as_it_was(server, admin):
    changes = {
        "briefing": "Folded, so it ends in a break.\n",
        "seats": {"north": {"brief": "Beware", "name": "Norland"}, "south": {"brief": "Go"}},
        "pieces": {
            "guard": {"place": "hill"},
            "scouts": None,
            "x": {"name": "Y", "kind": "cavalry"},
        },
        "injects": {"a-leak": {"turn": 2, "subject": "A leak", "text": "It is out."}},
        "tracks": {"tension": {"start": 0}},
        "rules": {"turns": 3},
    }
    spend = {"id": "s", "name": "Spend", "kind": "allocation", "options": ["A", "B"], "total": 5}
    age = {"id": "age", "name": "Age", "kind": "number", "max": 120, "example": "40"}
    plan = PLAN | {
        "consent": "Folded too.\n",
        "treatments": [
            *PLAN["treatments"],
            {"id": "all", "name": "Everything", "changes": changes},
        ],
        "forms": [*PLAN["forms"], {"id": "rare", "name": "Rare", "fields": [spend, age]}],
        "questionnaires": [*PLAN["questionnaires"], {"id": "r", "form": "rare", "when": "after"}],
    }
    page = visit(admin, "/studies")
    scenario = SCENARIO | {"marking": "OFFICIAL"}
    for label, content in (("The plan, in YAML", plan), ("Its scenario's files", scenario)):
        file = {"name": "a.yaml", "mimeType": "text/yaml", "buffer": json.dumps(content).encode()}
        page.get_by_label(label).set_input_files(file)
    press(page, "Register the plan")
    page.wait_for_url("**/plan")
    study = f"/v1/studies/{page.url.split('/')[-2]}"
    before = server.call("GET", study).json()

    page.get_by_role("link", name="Revise the plan").click()
    press(page, "Revise the plan")
    page.wait_for_url("**/plan")
    assert server.call("GET", study).json() == before
    for tab in ("Plays", "Coding", "Findings", "Links", "Plan"):
        page.get_by_role("link", name=tab, exact=True).click()
        expect(admin("[aria-current]")).to_have_text(tab)
        expect(admin(".marking")).to_have_text("OFFICIAL")


@pytest.mark.long
def test_every_scenario_has_every_kind_of_change_on_offer(admin):
    for scenario in shipped_ids():
        page = visit(admin, f"/studies/new?scenario={scenario}")
        press(page, "Add a change")
        kinds = admin(".item .item select").first
        for kind in ("brief", "briefing", "add-inject", "rule", "add-piece"):
            kinds.select_option(kind)
            expect(admin(".item .item .one-of > div > *").first).to_be_visible()


@pytest.mark.long
def test_a_study_starts_from_the_moment_on_show(server, admin):
    game = server.new_game("strait-crisis")
    game.autoplay(6)
    at = game.view()["version"]
    game.autoplay(6)
    page = visit(admin, f"/games/{game.id}/umpire?at={at}")
    expect(admin("body.past")).to_be_attached()
    press(page, "Start a study from here")
    page.get_by_label("Name of the study").fill("From here")
    press(page, "Register the plan")
    page.wait_for_url("**/plan")
    plan = server.call("GET", f"/v1/studies/{page.url.split('/')[-2]}").json()["plan"]
    assert plan["branch"] == {"game": game.id, "at": at}


@pytest.mark.long
def test_an_analyst_runs_the_room_by_link(server, devices):
    trial, stray = Trial(server), stray_game(server)
    trial.start(2)
    analyst = by_link(devices, trial, trial.get("/links")[0])
    page, first = analyst.page, analyst(".plays > li").first
    press(first, "Leave out")
    page.get_by_label("Why?").fill("A fire alarm")
    press(page, "Leave it out")
    expect(first).to_contain_text("Left out")
    page.get_by_label("Show the treatments").check()
    expect(first).to_contain_text("A fire alarm")
    expect(analyst(".plays")).to_contain_text("Warned group")
    press(first, "Put back")

    press(first, "Settle a forecast")
    for words in ("Will it rain?", "It did not happen"):
        page.get_by_role("radio", name=words).check()
    press(page, "Settle it")
    press(first, "Enter from paper")
    for words in ("Your views (after)", "South"):
        page.get_by_role("radio", name=words).check()
    press(page, "Next")
    page.get_by_label("Who filled it in").fill("Participant 7")
    page.get_by_role("radio", name="High").check()
    assert_is_usable(analyst)
    press(page, "Enter the answers")
    expect(first).to_contain_text("after (1)")

    press(page, "Take in a game")
    page.get_by_label("The game's id").fill(stray.id)
    page.get_by_label("Its umpire's token").fill(stray.tokens["umpire"])
    page.get_by_role("radio", name="Control group").check()
    press(page, "Take it in")
    expect(analyst(".plays > li").last).to_contain_text("Joined game 1")
    assert_is_usable(analyst)
    play = trial.get("/plays")[0]
    assert (play["left_out"], play["settled"]) == (None, {"before/rain": False})

    page.get_by_role("link", name="Print every table's codes").click()
    expect(analyst(".qr:visible")).to_have_count(2 * 3)  # Two teams and a projector.
    assert not re.search("Warned|Control group|warning calm", page.content())
    assert_is_usable(analyst)
    page.emulate_media(media="print")
    expect(analyst(".umpires .qr:visible")).to_have_count(2)
    page.emulate_media(media="screen")

    page.get_by_role("link", name="Links").click()
    press(page, "Add a coder")
    expect(analyst("[data-holder]")).to_have_count(2)
    press(page, "New link")
    with page.expect_navigation():
        press(page, "Replace the link")
    expect(analyst("[data-holder] input").first).to_have_value(
        re.compile(f"#{trial.get('/links')[0]['token']}$")
    )
    assert_is_usable(analyst)
    with page.expect_navigation():
        press(page, "Leave the study")
    assert page.request.get(f"{server.url}/studies/{trial.id}").status == 401


@pytest.mark.long
def test_a_player_answers_after_the_game_and_withdraws(server, devices):
    trial = Trial(server, consent=CONSENT)
    [table] = trial.start(1)
    ann = seated(devices, table, "south", "Ann")
    sheet = ann("#study-sheet")
    expect(sheet).to_contain_text("We study what you say.")
    ann.page.keyboard.press("Escape")
    expect(sheet).to_be_visible()
    assert_is_usable(ann)
    press(sheet, "Yes, I agree")
    expect(sheet.get_by_role("spinbutton").first).to_have_value("")
    sheet.get_by_role("slider").first.tap()
    expect(sheet.get_by_role("spinbutton").first).to_have_value("50")
    assert_is_usable(ann)
    press(sheet, "Not now")

    table.play(5)
    expect(ann("#questionnaires .card")).to_have_count(2)
    assert_is_usable(ann)
    press(ann("#questionnaires .card").last, "Answer the questionnaire")
    expect(sheet.get_by_role("radio")).to_have_count(3)
    expect(sheet.locator(":checked")).to_have_count(0)
    assert_is_usable(ann)
    asked = ann.page.request.get(f"{ann.page.url}/api/questionnaires").json()["open"]
    for questionnaire, answers in zip(asked[::-1], ({"trust": 3}, {"brink": 35}), strict=True):
        expect(sheet.locator("h2")).to_have_text(questionnaire["title"])
        form = sheet.locator("> div")
        with ann.page.expect_request(re.compile("api/questionnaires/")) as sent:
            Typist(table).answer(form, questionnaire["form"], answers)
        assert sent.value.post_data_json == answers
    expect(sheet).to_be_hidden()
    assert trial.get("/plays")[0]["answered"] == {"before": 1, "after": 1}

    press(ann.page, "Your part in the study")
    press(sheet, "Withdraw")
    expect(sheet).to_be_hidden()
    in_the_room = trial.server.call("GET", f"/studies/{trial.id}/progress").json()["html"]
    assert not re.search("declined|Left out|Put back", in_the_room)
    [play] = trial.get("/plays")
    assert (play["answered"], play["declined"]) == ({}, 1)


@pytest.mark.long
def test_observers_write_notes_after_the_game(server, devices, join):
    roles = [{"id": "lead", "name": "Lead", "may": "release"}]
    roles.append({"id": "rapporteur", "name": "Rapporteur", "may": "record"})
    changes = {"seats": {"north": {"roles": roles}}}
    trial = Trial(server, treatments=[{"id": "a", "name": "A", "changes": changes}])
    [table] = trial.start(1)
    table.join("Rae", "north", "rapporteur")
    table.change("umpire", "Rae", status="in")
    table.play(5)

    analyst, rapporteur = join(table, "analyst"), join(table, "Rae", PHONE)
    press(analyst.page, "Bookmark this moment")
    analyst("#dialog").get_by_label("Note").fill("They never spoke")
    press(analyst("#dialog"), "Bookmark")
    expect(analyst("#dialog")).to_be_hidden()
    rapporteur.go_to("Notes").get_by_role("textbox").fill("North was split")
    press(rapporteur.page, "Save the note")
    expect(rapporteur("#deliberation-notes")).to_contain_text("North was split")
    dataset = trial.file("dataset.csv").decode()
    assert "They never spoke" in dataset
    assert "North was split" in dataset


@pytest.mark.long
@pytest.mark.both_browsers
def test_coders_lose_nothing_and_an_analyst_reconciles(server, admin, devices):
    trial, table = played(server, "Good morning.", THREAT, "Take the hill, and leave us the ford.")
    one, other = coder_of(trial), coder_of(trial)
    coder = by_link(devices, trial, one)
    expect(coder("#text")).to_have_text("Good morning.")
    assert PLAN["name"] not in coder.page.content()
    coder.expects_refusals = True
    coder.page.route("**/coding/*/*", lambda route: route.abort())
    type_keys(coder, "n 2 u s s 1 2 u j 2")
    expect(coder("#saving")).to_contain_text("Not saved yet: 3")
    assert_is_usable(coder)
    coder.page.on("dialog", lambda dialog: dialog.accept())
    coder.page.reload()
    expect(coder("#tags li")).to_contain_text("Offer")
    coder.page.unroute("**/coding/*/*")
    expect(coder("#saving")).to_have_text("All saved")
    sentence = "𝒲e will burn the bridge, or else."
    assert tags_of(trial, table, one) == [[], [("threat", sentence)], [("offer", "")]]

    second = by_link(devices, trial, other, PHONE)
    press(second.page, "None applies")
    press(second.page, "None applies")
    expect(second("#text")).to_contain_text("Take the hill")
    box = second("#text").bounding_box()
    second.drag((box["x"] + 4, box["y"] + 20), (box["x"] + 53, box["y"] + 20))
    assert second.page.evaluate("String(getSelection())").strip() == "Take"
    press(second("#codes"), "Threat")
    expect(second("#saving")).to_have_text("All saved")
    assert tags_of(trial, table, other) == [[], [], [("threat", "Take")]]
    assert_is_usable(second)

    visit(admin, f"/studies/{trial.id}/coding")
    expect(admin("#text")).to_have_text("Good morning.")
    type_keys(admin, "d")
    expect(admin("#about")).to_contain_text("Disputed")
    press(admin.page, "Work out Krippendorff's alpha")
    # Threat is on two of six readings, and both times the other coder differs: 1 - 5 * 4 / 16.
    expect(admin("#agreement tr", has_text="Threat")).to_contain_text("−0.250")
    assert_is_usable(admin)
    type_keys(admin, "k 1 u d Shift+A d 1 2 d")
    expect(admin("#said")).to_have_text("No text is disputed.")
    expect(admin("#saving")).to_have_text("All saved")
    agreed = [None, [("threat", sentence)], [("threat", ""), ("offer", "")]]
    assert tags_of(trial, table, trial.get("/links")[0]) == agreed

    type_keys(coder, "1")
    expect(coder("#trouble")).to_contain_text("has been reconciled")
    expect(coder("#tags li")).to_have_count(1)


@pytest.mark.long
def test_a_code_that_has_no_key_is_found_by_its_name(server, devices):
    codes = [{"id": f"c{n}", "name": f"Code {n}", "definition": "It applies."} for n in range(40)]
    trial = Trial(server, codebook=[*PLAN["codebook"], *codes])
    tables, link = trial.start(2), coder_of(trial)
    for table, note in zip(tables, ("Hello.", THREAT), strict=True):
        table.play(5, ("north", note))
    coder = by_link(devices, trial, link)
    expect(coder("#text")).to_have_text("Hello.")
    type_keys(coder, "d ArrowLeft")
    expect(coder("#said")).to_contain_text("else")
    type_keys(coder, "/")
    expect(coder("#find-code")).to_be_focused()
    type_keys(coder, "3 9 Enter")
    expect(coder("#saving")).to_have_text("All saved")
    assert_is_usable(coder)
    assert [tags_of(trial, table, link) for table in tables] == [[None], [[("c39", "else")]]]


@pytest.mark.long
def test_the_demo_study_is_made_read_and_handed_over(admin):
    page = visit(admin, "/studies")
    press(page, "Make the demo study")
    expect(admin("#demo progress")).to_be_visible()
    page.wait_for_url("**/findings", timeout=150_000)
    expect(admin("#found")).to_contain_text("'Tense start' differs", timeout=90_000)
    assert_is_usable(admin)
    with page.expect_download(timeout=90_000) as saved:
        press(page, "REFI-QDA project")
    assert "project.qde" in ZipFile(saved.value.path()).namelist()
