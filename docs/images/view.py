"""Makes view.png from the bundled pipeline's output on view.jsonl, which it was not trained on."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

import relspacy
from relspacy.collection import Collection, extract

source = Path(__file__).with_suffix(".jsonl")
html = relspacy.render(extract(Collection(source)), title="articles").html
arguments = ["--disable-background-networking"] + ["--no-sandbox"] * (os.geteuid() == 0)
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=arguments)
    page = browser.new_page(viewport={"width": 1360, "height": 790}, device_scale_factor=1.25)
    page.set_content(html)
    row = page.locator("#relations .row:has-text('birthplace')").first
    row.click()
    row.evaluate("row => { row.parentNode.scrollTop = row.previousSibling.offsetTop }")
    row.hover()
    page.screenshot(path=source.with_suffix(".png"))
