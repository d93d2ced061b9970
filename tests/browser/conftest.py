"""Headless Chromium, and a way to open report.html that fails on any error or request of the page."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="session")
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
