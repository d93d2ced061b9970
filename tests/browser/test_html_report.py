"""The HTML report in headless Chromium. Run with `tox -e browser`."""

import json
import os
import shutil
from pathlib import Path

import pytest
from helpers import run, wheel
from playwright.sync_api import expect, sync_playwright

HOSTILE = "<img src=x onerror=\"document.title='hacked'\"></script>"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    executable = os.environ.get("OPDIFF_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    assert executable, "install Chromium, or set OPDIFF_CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=QUIET)


@pytest.fixture
def visit(browser):
    many = [f"a_rather_long_operator_name_that_goes_on_and_on_{number}" for number in range(100)]
    lists = {
        "1.0": {"ops": ["add", "arange"], "big": ["keep"]},
        "1.1": {"ops": ["add", "arange", "mul"], "big": ["keep"]},
        "1.2": {"ops": ["add", "mul", HOSTILE], "big": ["keep", *many]},
    }
    wheels = [wheel(version, {"deep/" * 12 + "ops.yaml": json.dumps(data)}) for version, data in lists.items()]
    run("changelog", *wheels, "--format", "html", "-o", "report.html")
    pages, problems = [], []

    def open_page(**options):
        page = browser.new_page(**options)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda request: "report.html" in request.url or problems.append(request.url))
        page.goto(Path("report.html").resolve().as_uri())
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not problems


def rows(page):
    return page.locator("li[data-kind]:visible")


def test_removals_come_first_and_names_stay_text(visit):
    page = visit()
    expect(rows(page)).to_have_text(["arange", HOSTILE, "mul"])
    assert page.title() == "demo 1.0 → 1.2: op list changes"


def test_search_opens_collapsed_sections(visit):
    page = visit()
    page.get_by_label("Search by op name").fill("ON_42")
    expect(rows(page)).to_have_text(["a_rather_long_operator_name_that_goes_on_and_on_42"])
    page.get_by_label("Search by op name").fill("")
    expect(rows(page)).to_have_count(3)


def test_filters_by_kind(visit):
    page = visit()
    page.get_by_role("checkbox", name="added").uncheck()
    expect(rows(page)).to_have_text(["arange"])


def test_a_link_opens_its_section(visit):
    page = visit()
    page.locator("details[id$='/big'] a").click()
    expect(rows(page)).to_have_count(103)


def test_the_chart_has_a_bar_for_each_count(visit):
    expect(visit().locator("svg text:not(.version)")).to_have_text(["+1", "+101", "\N{MINUS SIGN}1"])


def test_it_reads_with_scripts_off(visit):
    page = visit(java_script_enabled=False)
    expect(page.get_by_label("Search by op name")).to_be_hidden()
    page.locator("details[id$='/big'] > summary > code").click()
    expect(rows(page)).to_have_count(103)


def test_it_fits_a_phone(visit):
    page = visit(viewport={"width": 360, "height": 640})
    page.get_by_label("Search by op name").fill("a")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_light_and_dark(visit):
    light, dark = (
        visit(color_scheme=s).evaluate("getComputedStyle(document.body).backgroundColor") for s in ("light", "dark")
    )
    assert light == "rgb(255, 255, 255)" != dark
