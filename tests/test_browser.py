"""What teachers and students do, in Chromium."""

import re
from itertools import combinations
from math import dist
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, RESULT, settle, slider
from tests.support.runs import losses
from tests.test_name_files import CLASS
from ventana.core.settings import PAGES, read_link
from ventana.core.text import Voice
from ventana.core.ui.controls import value_in_words

CHART = '[data-testid="stVegaLiteChart"]'
expect.set_options(timeout=30_000)


def query(tab):
    return dict(parse_qsl(urlsplit(tab.url).query))


def click(tab, name, role="button"):
    tab.get_by_role(role, name=name).first.click()
    return settle(tab)


def nudge(tab, key, direction="ArrowRight"):
    slider(tab, key).press(direction)
    return settle(tab)


def upload(tab, name, contents):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": contents}
    tab.locator("input[type=file]").set_input_files(file)
    tab.wait_for_timeout(700)
    return settle(tab)


@pytest.mark.parametrize("locale", ["es-ES", "en-GB"])
@pytest.mark.parametrize("page", list(PAGES)[1:])
def test_a_projector_shows_sliders_and_picture_together_and_asks_nobody_else(visit, page, locale):
    tab, requests = visit("", locale, wait=False), []
    tab.on("request", lambda request: requests.append(request.url))
    tab.goto(tab.url + page)
    settle(tab)
    expect(tab.locator(RESULT)).to_be_visible()
    assert tab.locator("h1").inner_text().startswith("¿") == (locale == "es-ES")
    for part in (".st-key-sliders", f"{CHART}, .v-table, .v-chips"):
        box = tab.locator(part).first.bounding_box()
        assert box["y"] + box["height"] <= 720 and box["x"] + box["width"] <= 1280
    for chart in tab.locator(CHART).all():
        assert len(chart.get_attribute("aria-label")) > 20
    assert {urlsplit(url).hostname for url in requests} <= {"localhost", None}


@pytest.mark.parametrize("page", ["", *list(PAGES)[1:]])
def test_nothing_spills_off_a_phone(visit, page):
    main = visit(page, "es-ES", viewport=PHONE).get_by_test_id("stMain")
    assert main.evaluate("e => e.scrollWidth <= e.clientWidth")


def test_a_slider_retrains_and_leaves_a_ghost_named_by_what_changed(visit):
    tab = nudge(visit("training"), "h")
    expect(tab.locator(RESULT)).to_contain_text(f"{losses('h=300')['dev']:.3f}")
    expect(tab.locator(CHART).first).to_contain_text("before: h 200")
    assert query(tab) == {"h": "300"}
    assert tab.locator(".v-chips li.new, .v-chips li.word").count() == 20


def test_settings_survive_a_page_change_a_reload_and_a_language_change(visit):
    tab = nudge(visit("training?h=137&steps=100"), "m")
    click(tab, "Fixed length", "link")
    nudge(tab, "t_max")
    click(tab, "Español")
    tab.reload()
    click(settle(tab), "Entrenar", "link")
    assert query(tab) == {"h": "137", "steps": "100", "m": "11", "t_max": "7", "lang": "es"}
    expect(slider(tab, "m")).to_have_value("11")
    expect(tab.locator(".st-key-setting-h-es")).to_contain_text("137")


def assert_controls_show_the_link(tab, lang):
    settings, say = read_link(tab.url).settings, Voice(lang)
    controls = tab.locator('[class*="st-key-setting-"]').all()
    assert controls
    for control in controls:
        key = re.search(r"st-key-setting-(\w+)", control.get_attribute("class"))[1]
        value = getattr(settings, key)
        if control.get_by_role("slider").count():
            shown = control.get_by_test_id("stSliderThumbValue")
            expect(shown).to_have_text(value_in_words(say, key, value), timeout=3000)
        elif control.get_by_role("radio").count():
            option = control.get_by_role("radio", name=value_in_words(say, key, value), exact=True)
            expect(option).to_be_checked(timeout=3000)
        elif control.get_by_role("textbox").count():
            expect(control.get_by_role("textbox")).to_have_value(value, timeout=3000)


def test_controls_show_the_link_all_along_the_menu_and_in_either_language(visit):
    chosen = {"m": "7", "steps": "1000", "seq_steps": "1000", "lengths": "fixed", "name": "eva"}
    tab = visit(f"dataset?{urlencode(chosen)}", "es-ES")
    for page in [*list(PAGES)[2:], "compare", "training"]:
        click(tab, re.compile(f"^{Voice('es')(f'frame.pages.{page}')}$"), "link")
        assert_controls_show_the_link(tab, "es")
        assert_controls_show_the_link(click(tab, "English"), "en")
        assert_controls_show_the_link(click(tab, "Español"), "es")
        assert query(tab) == chosen | {"lang": "es"}


def test_controls_show_the_link_around_a_prediction(visit):
    tab = visit("sequences?ask=open")
    for section in ("2 · ", "3 · ", "4 · ", "5 · ", "4 · "):
        assert_controls_show_the_link(click(tab, section, "radio"), "en")
    tab.get_by_role("textbox").fill("it fails")
    assert_controls_show_the_link(click(tab, "Show the result"), "en")
    assert query(tab) == {"ask": "open", "section": "trap"}
    expect(click(tab, "1 · ", "radio").get_by_text("Your prediction")).to_have_count(0)
    assert query(tab) == {"section": "grid"}


def test_a_menu_link_that_has_not_caught_up_with_a_slider_keeps_its_move(visit):
    tab = visit("training?steps=100000&m=11&seed=77", wait=False)
    expect(tab.get_by_role("button", name="Stop")).to_be_visible()
    slider(tab, "steps").press("Home")
    tab.wait_for_url("**steps=1&**")
    tab.get_by_role("link", name="Data").click()
    tab.wait_for_url("**/dataset?**")
    assert query(settle(tab))["steps"] == "1"


def test_going_back_restores_the_sliders(visit):
    tab = nudge(visit("training?m=5&steps=100"), "m")
    tab.go_back()
    expect(slider(settle(tab), "m")).to_have_value("5")


def test_a_bad_value_gets_a_notice_and_the_default(visit):
    tab = visit("training?m=999")
    expect(tab.get_by_role("alert")).to_contain_text(
        "for m: it must be a whole number from 1 to 64"
    )
    expect(slider(tab, "m")).to_have_value("10")


def test_the_result_is_cleared_while_a_new_run_trains(visit):
    tab = visit("training?steps=100")
    slider(tab, "steps").press("End")
    expect(tab.get_by_role("button", name="Stop")).to_be_visible()
    expect(tab.locator(RESULT)).to_have_count(0)
    expect(tab.locator(CHART).first).to_be_visible()


def test_stopping_stepping_and_continuing_end_at_the_same_loss(visit):
    tab = visit("training?steps=30000&seed=41", wait=False)
    click(tab, "Stop")
    paused = tab.get_by_text("Paused at")
    step = int(re.search(r"step ([\d,]+)", paused.inner_text())[1].replace(",", ""))
    click(tab, "One step")
    expect(paused).to_contain_text(f"step {step + 1:,} ")
    click(tab, "Continue")
    expect(tab.locator(RESULT)).to_contain_text(f"{losses('steps=30000&seed=41')['dev']:.3f}")


def test_rewinding_replays_samples_on_steady_axes(visit):
    tab = visit("training")

    def seen():
        ticks = tab.locator(f"{CHART} .role-axis-label").all_text_contents()[:4]
        return ticks, tab.locator(".v-chips").last.inner_text()

    axes, names = seen()
    nudge(tab, "rewind", "Home")
    expect(tab.get_by_text("Paused at")).to_contain_text("step 0")
    assert seen()[0] == axes and seen()[1] != names
    nudge(tab, "rewind", "End")
    assert seen() == (axes, names)


def test_the_test_loss_is_sealed_until_asked_for(visit):
    tab, test = visit("training"), f"{losses('')['test']:.3f}"
    expect(tab.locator(RESULT)).not_to_contain_text("test loss")
    expect(click(tab, "Unseal").locator(RESULT)).to_contain_text(f"{test} test loss")


def test_a_demonstration_asks_before_it_shows(visit):
    tab = click(visit(""), "A huge learning rate", "link")
    expect(tab.locator(f"{RESULT}, {CHART}")).to_have_count(0)
    click(tab, "It will fall nicely")
    expect(tab.locator(RESULT)).to_contain_text("You said: It will fall nicely")
    expect(tab.locator(RESULT)).to_contain_text("diverged at step")
    expect(nudge(tab, "lr", "Home").locator(RESULT)).not_to_contain_text("You said")
    click(click(tab, "Home", "link"), "A tiny learning rate", "link")
    expect(tab.get_by_text("What do you expect?")).to_be_visible()


def test_the_finders_button_takes_its_rate_to_training(visit):
    tab = visit("lr_finder?m=4")
    rate = re.search(r"Train at (\S+)", tab.locator(RESULT).inner_text())[1]
    click(tab, "Train at", "link")
    assert urlsplit(tab.url).path == "/training"
    assert (float(query(tab)["lr"]), query(tab)["m"]) == (float(rate), "4")


def test_runs_are_compared_and_other_splits_are_flagged(visit):
    tab = click(nudge(visit("training?steps=100"), "block"), "Compare", "link")
    expect(tab.locator(RESULT)).to_contain_text("The best on dev is")
    expect(tab.locator(CHART)).to_contain_text("1 · block 3")
    tab.get_by_text("More settings").click()
    tab.get_by_role("spinbutton", name="Seed").fill("2")
    tab.keyboard.press("Enter")
    expect(tab.locator(RESULT)).to_contain_text("cannot be compared")
    expect(nudge(tab, "m").locator(RESULT)).to_contain_text("The best on dev is")

    click(tab, "Hand in", "radio")
    with tab.expect_download() as download:
        tab.get_by_role("button", name="runs.csv").click()
    assert len(download.value.path().read_text("utf-8-sig").splitlines()) == 5


def test_runs_keep_their_numbers_across_a_reload_and_stay_in_their_browser(visit):
    def numbers(tab):
        return tab.locator(".v-table tbody th").all_inner_texts()

    tab = nudge(nudge(visit("compare?steps=100"), "m"), "m", "ArrowLeft")
    tab.reload()
    assert numbers(settle(tab)) == ["2", "1"]
    expect(tab.locator(".v-table th.dev")).to_have_text("1")
    assert numbers(visit("compare?steps=200")) == ["1"]
    assert numbers(click(tab, "Keep only this run")) == ["1"]


def test_a_class_can_be_given_from_the_keyboard(visit):
    def reach(name, key):
        label = "(e => e.ariaLabel || e.labels?.[0]?.innerText || e.innerText)"
        for _ in range(80):
            tab.keyboard.press("Tab")
            if re.fullmatch(name, tab.evaluate(f"{label}(document.activeElement)").strip(), re.S):
                tab.keyboard.press(key)
                return settle(tab)
        pytest.fail(f"Tab never reached {name}")

    tab = visit("", "es-ES")
    expect(tab.locator("html")).to_have_attribute("lang", "es")
    reach("Entrenar con solo cien nombres", "Enter")
    expect(reach("Se separarán", "Space").locator(RESULT)).to_contain_text("Eso es sobreajuste")
    expect(reach("Rebobinar", "Home").get_by_text("En pausa")).to_contain_text("paso 0")
    expect(reach(r"\S*\s*Un paso", "Enter").get_by_text("En pausa")).to_contain_text("paso 1")
    reach(r"\S*\s*Más ajustes", "Enter")
    assert query(reach("tanh", "ArrowRight"))["activation"] == "relu"
    reach("Longitud fija", "Enter")
    reach("1 · Rellenar y cortar", "Enter")
    assert query(reach(r"Posiciones \(T_max\)", "ArrowLeft"))["t_max"] == "5"
    expect(tab.locator(RESULT)).to_contain_text("final es magnífico")
    expect(reach(r"Compartir\s*\S*", "Enter").get_by_alt_text("Código QR")).to_be_visible()


def test_a_shared_link_shows_the_chosen_sliders_and_waits_for_a_prediction(visit, server):
    teacher = click(visit("fixed_length?d1=8"), "Share")
    teacher.get_by_role("combobox", name="Controls that").click()
    teacher.get_by_role("option", name="T_max").click()
    settle(teacher).get_by_text("Controls that the class").click()
    teacher.get_by_text("Hide the result").click()
    expect(teacher.locator("pre")).to_contain_text("ask=open")
    teacher.keyboard.press("Escape")
    expect(click(settle(teacher), "Share").locator("pre")).to_contain_text("show=t_max&ask=open")
    expect(teacher.get_by_alt_text("QR code")).to_be_in_viewport(ratio=1)

    tab = visit(teacher.locator("pre").inner_text().removeprefix(f"{server.url}/"))
    expect(tab.get_by_role("slider")).to_have_count(1)
    expect(click(tab, "Share").locator("pre")).to_contain_text("show=t_max")
    tab.keyboard.press("Escape")
    expect(tab.locator(RESULT)).to_have_count(0)
    tab.get_by_role("textbox").fill("![x](y) fails")
    click(tab, "Show the result")
    expect(tab.get_by_text("![x](y) fails")).to_be_visible()
    expect(nudge(tab, "t_max").locator(RESULT)).to_contain_text("0.500")


def test_a_quiz_explains_each_answer_and_links_to_its_experiment(visit):
    tab = visit("fixed_length?section=quiz")
    tab.get_by_text("It has too few hidden units").click()
    expect(tab.get_by_role("alert")).to_contain_text(
        "Not that one. Each position has its own block"
    )
    click(tab, "See it in an experiment", "link")
    expect(tab.locator(RESULT)).to_contain_text("exactly 0")


def test_an_own_list_stays_text_private_and_safe_from_a_bad_file(visit):
    odd = ["=1+1", "**ana**", "![x](y)", "<img src=x>", "www.example.com", ":red[eva]"]
    tab = upload(visit("dataset?section=own"), "clase.txt", "\n".join(odd + CLASS).encode("cp1252"))
    assert tab.locator(".v-chips li.word").all_inner_texts()[:6] == odd
    expect(tab.locator(f"{RESULT} :is(img, a)")).to_have_count(0)
    digest = query(tab)["names"]

    upload(tab, "foto.png", b"\x89PNG\r\n\x1a\n\0\0\0")
    expect(tab.get_by_role("alert")).to_contain_text("looks like a picture")
    assert query(tab)["names"] == digest
    expect(click(tab, re.compile("Remove")).get_by_role("alert")).to_have_count(0)
    for page in ("Network", "Rate", "Train", "Generate", "Compare"):
        expect(click(tab, re.compile(f"^{page}$"), "link").locator(RESULT)).to_be_visible()

    stranger = visit("dataset")
    stranger.get_by_role("combobox").click()
    expect(stranger.get_by_role("option")).to_have_count(4)
    expect(visit(f"dataset?names={digest}").locator(RESULT)).to_contain_text("18 names")


def test_two_plausible_columns_are_asked_about_and_an_odd_header_can_be_dropped(visit):
    tab = visit("dataset?section=own")
    tab.get_by_role("textbox").fill("\n".join(["Abuela;Nieta", *(f"{n};{n}x" for n in CLASS)]))
    click(tab, "Use this text")
    expect(tab.get_by_role("alert")).to_contain_text("More than one column")
    tab.get_by_role("combobox", name="Column with").click()
    tab.get_by_role("option", name="Every cell").click()
    expect(settle(tab).locator(RESULT)).to_contain_text("from all the cells")
    tab.get_by_role("combobox", name="Column with").click()
    tab.get_by_role("option", name="2").click()
    click(settle(tab), "a header?")
    expect(tab.locator(".v-chips li.word").first).to_have_text("anax")


def test_a_header_can_be_dropped_from_a_list_typed_with_commas(visit):
    tab = visit("dataset?section=own")
    tab.get_by_role("textbox").fill(", ".join(["Amigos", *CLASS]))
    click(click(tab, "Use this text"), "a header?")
    expect(tab.locator(".v-chips li.word").first).to_have_text("ana")


def test_no_letter_of_the_embedding_plot_covers_another(visit):
    letters = visit("training?m=2").locator(CHART).nth(1).locator(".mark-text.role-mark text")
    expect(letters.filter(has_text="ñ")).to_be_visible()
    places = letters.evaluate_all(
        "all => all.map(e => e.textContent && e.getAttribute('transform'))"
    )
    points = [tuple(map(float, re.findall(r"-?[\d.]+", place))) for place in places if place]
    assert len(points) == 29
    assert min(dist(*pair) for pair in combinations(points, 2)) > 12


def test_a_teachers_sentences_train_all_three_models(visit, shared):
    reviews = (shared / "sentences/uci_yelp_labelled.txt").read_bytes()
    tab = upload(visit("sequences?section=own"), "yelp.txt", reviews)
    expect(tab.get_by_text("Read 1,000 sentences")).to_be_visible()
    expect(click(tab, "5 · Reviews", "radio").locator(RESULT)).to_contain_text("Your sentences: 79")
