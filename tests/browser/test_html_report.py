"""The HTML report in headless Chromium. Run with `tox -e browser`."""

import json
import os
import shutil
from pathlib import Path

import pytest
from helpers import pair, run, wheel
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
def open_report(browser):
    pages, problems = [], []

    def open_page(suffix="", **options):
        page = browser.new_page(**options)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda request: "report.html" in request.url or problems.append(request.url))
        page.goto(Path("report.html").resolve().as_uri() + suffix)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not problems


@pytest.fixture
def visit(open_report):
    many = [f"a_rather_long_operator_name_that_goes_on_and_on_{number}" for number in range(100)]
    lists = {
        "1.0": {"ops": ["add", "arange"], "big": ["keep"]},
        "1.1": {"ops": ["add", "arange", "mul"], "big": ["keep"]},
        "1.2": {"ops": ["add", "mul", HOSTILE], "big": ["keep", *many]},
    }
    wheels = [wheel(version, {"deep/" * 12 + "ops.yaml": json.dumps(data)}) for version, data in lists.items()]
    run("changelog", *wheels, "-o", "report.html")
    return open_report


def search(page, text):
    page.get_by_label("Search", exact=True).fill(text)


def rows(page):
    return page.locator("li[data-kind]:visible")


def test_removals_come_first_and_names_stay_text(visit):
    page = visit()
    expect(rows(page)).to_have_text(["arange", HOSTILE, "mul"])
    assert page.title() == "demo 1.0 → 1.2: op list changes"


def test_search_opens_collapsed_sections(visit):
    page = visit()
    page.get_by_label("Search", exact=True).fill("ON_42")
    expect(rows(page)).to_have_text(["a_rather_long_operator_name_that_goes_on_and_on_42"])
    page.get_by_label("Search", exact=True).fill("")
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
    expect(page.get_by_label("Search", exact=True)).to_be_hidden()
    page.locator("details[id$='/big'] > summary code").click()
    expect(rows(page)).to_have_count(103)


def test_it_fits_a_phone(visit):
    page = visit(viewport={"width": 360, "height": 640})
    page.get_by_label("Search", exact=True).fill("a")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_light_and_dark(visit):
    light, dark = (
        visit(color_scheme=s).evaluate("getComputedStyle(document.body).backgroundColor") for s in ("light", "dark")
    )
    assert light == "rgb(255, 255, 255)" != dark


def test_a_history_calls_its_totals_a_sum_and_links_each_release(visit):
    page = visit()
    expect(page.locator(".totals li")).to_have_text(["1 op removed in sum", "102 ops added in sum"])
    page.get_by_role("heading", name="1.1", exact=True).get_by_role("link").click()
    assert page.url.endswith("#v1.1")


def test_the_warning_of_an_unreadable_file_survives_a_search(open_report):
    run("changelog", wheel("1", {"a.yaml": "[x]"}), wheel("2", {"a.yaml": "[x"}), "-o", "report.html", code=2)
    page = open_report()
    search(page, "x")
    expect(page.get_by_text("Not compared")).to_be_visible()
    expect(page.get_by_role("status")).to_contain_text("No change matches")


def test_a_new_section_counts_its_ops_and_follows_the_search(open_report):
    run("diff", *pair("cpu: [add]", "cpu: [add]\ngpu: [sub, Mul, mul_, abs]"), "-o", "report.html")
    page = open_report()
    expect(rows(page)).to_have_text(["abs", "Mul", "mul_", "sub"])
    expect(page.locator(".count")).to_have_text("4 ops")
    search(page, "mul")
    expect(page.locator(".count")).to_have_text("2 of 4 ops")
    page.get_by_label("exact name").check()
    expect(rows(page)).to_have_text(["Mul"])


def test_a_link_and_a_reload_keep_the_filter(visit):
    page = visit()
    search(page, "ran")
    page.get_by_role("checkbox", name="added").uncheck()
    shared = visit(page.url.partition("report.html")[2])
    page.reload()
    for view in (page, shared):
        expect(rows(view)).to_have_text(["arange"])
        expect(view.get_by_label("Search", exact=True)).to_have_value("ran")
        expect(view.get_by_role("checkbox", name="added")).not_to_be_checked()


def test_back_returns_to_the_filter(visit):
    page = visit()
    page.get_by_role("checkbox", name="added").uncheck()
    page.goto("about:blank")
    page.go_back()
    expect(rows(page)).to_have_text(["arange"])
    page.locator("svg a[href='#v1.1'] rect").click()
    expect(page.locator("article[id='v1.1']")).to_be_visible()
    page.go_back()
    expect(rows(page)).to_have_text(["arange"])
    expect(page.get_by_role("checkbox", name="added")).not_to_be_checked()


def test_what_the_reader_opened_stays_open(visit):
    page = visit()
    page.locator("details[id$='/big'] > summary code").click()
    search(page, "mul")
    search(page, "")
    page.get_by_role("checkbox", name="removed").uncheck()
    expect(rows(page)).to_have_count(102)


@pytest.mark.parametrize(
    ("old", "new", "query", "found"),
    [
        ("- {name: a, depends: [x]}", "- {name: a, depends: [x, needed]}", "needed", "a: gained a dependency"),
        ("- {func: a(), dispatch: {CPU: k}}", "- {func: a(), dispatch: {CPU: k, XPU: k}}", "xpu", "a: gained a kernel"),
        ("cpu: [a]\ngpu: [b]", "cpu: [a, c]\ngpu: [b, d]", "gpu", "d"),
        ("backend: XLA\nops: [a]", "backend: NPU\nops: [a, b]", "backend", "setting backend is now NPU"),
    ],
)
def test_search_finds_more_than_op_names(open_report, old, new, query, found):
    run("diff", *pair(old, new), "-o", "report.html")
    page = open_report()
    search(page, query)
    expect(rows(page)).to_contain_text([found])
    expect(rows(page)).to_have_count(1)


def test_what_breaks_is_unfolded_side_by_side_and_mass_changes_are_rolled_up(open_report):
    old = "".join(f"- func: op{n}(Tensor x{n}) -> Tensor\n  dispatch: {{CPU: k}}\n" for n in range(30))
    run("diff", *pair(old, old.replace("CPU:", "'CPU, XPU':").replace("x7", "y")), "-o", "report.html")
    page = open_report()
    expect(page.locator(".bundle > summary")).to_contain_text(["Breaking", "gained a kernel for XPU 30 ops"])
    expect(rows(page)).to_have_count(1)
    expect(page.locator(".pair code")).to_have_text(["op7(Tensor x7) -> Tensor", "op7(Tensor y) -> Tensor"])
    before, after = (side.bounding_box() for side in page.locator(".pair > div").all())
    assert before["y"] == after["y"] and before["x"] < after["x"]
    page.get_by_label("breaking only").check()
    expect(page.locator(".bundle:visible")).to_have_count(1)


def test_only_removals_shows_removed_files(open_report):
    old = wheel("1", {"ops.yaml": "[a]", "gone.yaml": "[x, y]", "bare.yaml": ""})
    run("diff", old, wheel("2", {"ops.yaml": "[a, b]"}), "-o", "report.html")
    page = open_report("?hide=added,settings")
    expect(page.locator(".list:visible > summary")).to_have_text(["gone.yaml: list removed", "bare.yaml"])


@pytest.mark.parametrize("scripts", [True, False])
def test_print_has_every_row(visit, scripts):
    page = visit(java_script_enabled=scripts)
    page.emulate_media(media="print")
    heights = page.locator("details[id$='/big']").bounding_box()["height"], rows(page).first.bounding_box()["height"]
    assert heights[0] > 30 * heights[1]


def test_printing_unfolds_and_folds_again(visit):
    page = visit()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(rows(page)).to_have_count(103)
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(rows(page)).to_have_count(3)


@pytest.mark.parametrize("width", [360, 660, 1200])
def test_a_linked_heading_is_in_view(visit, width):
    link = visit().locator("details[id$='/big'] a").get_attribute("href")
    page = visit(link, viewport={"width": width, "height": 640})
    heading, controls = (page.locator(selector).bounding_box() for selector in (":target > summary", "#controls"))
    assert max(controls["y"] + controls["height"], 0) <= heading["y"] < 200
