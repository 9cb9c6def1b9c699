import os
import shutil
from dataclasses import replace

import pytest
import spacy

from relspacy.annotation.records import EntityRecord, MentionRecord, RelationRecord
from relspacy.display import page as page_module
from relspacy.display.page import render
from relspacy.errors import RelspacyError
from relspacy.formats import Record, record_to_doc
from relspacy.formats.markup import parse_markup

CURIE, OTHER = parse_markup("""\
# curie
😀 [Marie Curie|c:PERSON] founded the [University of [Paris|p:GPE]|u:ORGANIZATION].
{She|c} married [Pierre Curie|h:PERSON] and lived in [Paris|p].
> c role/founder u
> c ~social/spouse h
> c at/residence p
# other
[José Ruiz|j:PERSON] visited [Paris|p:GPE].
> j at/located p
""")
CURIE = replace(
    CURIE,
    relations=[r._replace(score=s) for r, s in zip(CURIE.relations, (0.9, 0.6, 0.3), strict=True)],
)


@pytest.fixture(scope="module")
def browser():
    sync_api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    arguments = ["--disable-background-networking"] + ["--no-sandbox"] * (os.geteuid() == 0)
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=arguments)


@pytest.fixture
def show(browser):
    """Opens HTML, and fails the test if it raises an error or asks for any other resource."""
    page = browser.new_page(viewport={"width": 1300, "height": 800}, offline=True)
    faults = []
    for event in ("pageerror", "request", "console"):
        page.on(event, lambda fault: faults.append(fault))

    def open_page(html):
        page.set_content(html)
        return page

    yield open_page
    page.close()
    assert faults == []


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def wait_for_summary(page, text):
    page.locator("#summary").get_by_text(text, exact=True).wait_for(timeout=10_000)


def test_the_text_is_whole_and_mentions_keep_their_place_after_an_emoji(show):
    page = show(render(CURIE).html)
    assert page.text_content("#text") == CURIE.text
    assert texts(page, "#text .nested") == ["Paris"]
    page.hover("#text .pronoun")
    assert texts(page, "#text .lit") == ["Marie Curie", "She"]


def test_a_relation_shows_its_direction_score_and_evidence(show):
    page = show(render(CURIE).html)
    assert texts(page, ".fact")[:2] == [
        "Marie Curie role/founder → University of Paris",
        "Marie Curie social/spouse ↔ Pierre Curie",
    ]
    assert texts(page, ".score") == ["0.90", "0.60", "0.30"]
    page.click("#relations .row >> nth=1")
    assert "".join(texts(page, "#text .evidence")) == "She married Pierre Curie and lived in Paris."
    assert (page.locator(".edge").count(), page.locator(".edge polygon").count()) == (3, 2)


def test_the_filters_reach_every_document(show):
    page = show(render([CURIE, OTHER]).html)
    page.click("#labels >> text=at")
    wait_for_summary(page, "2 of 4 relations in 2 documents")
    page.fill("#score", "0.5")
    wait_for_summary(page, "1 of 4 relations in 1 document")
    page.fill("#score", "0")
    page.fill("#name", "MARIE")
    page.locator(".fact", has_text="residence").wait_for()
    page.fill("#name", "jose")
    page.locator(".fact", has_text="José Ruiz").wait_for()
    assert texts(page, "#document-id") == ["other"]


def test_the_graph_of_all_documents_merges_an_entity(show):
    page = show(render([CURIE, OTHER]).html)
    page.click("#graph-all")
    assert sorted(texts(page, ".node text")) == [
        *("José Ruiz", "Marie Curie", "Paris", "Pierre Curie", "University of Paris")
    ]
    page.click(".node:has-text('José')")
    assert texts(page, "#document-id") == ["other"]


def test_the_keyboard_alone_reaches_documents_mentions_and_relations(show):
    page = show(render([OTHER, CURIE]).html)
    for key in ("/", "Tab", "Tab", "Tab", "ArrowDown", "Tab", "End", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    assert texts(page, ".fact") == ["Marie Curie social/spouse ↔ Pierre Curie"]
    for key in ("Escape", "Tab", "End"):
        page.keyboard.press(key)
    assert texts(page, ".edge.lit text") == ["residence"]


def test_errors_against_gold_include_entities_that_were_never_found(show):
    founder, _, residence = CURIE.relations
    predicted = replace(
        CURIE,
        entities=[entity for entity in CURIE.entities if entity.id != "h"],
        relations=[founder, residence._replace(label="role")],
    )
    page = show(render(predicted, gold=[OTHER, CURIE]).html)
    assert texts(page, ".tag") == ["correct", "wrong", "missed", "missed"]
    assert texts(page, ".unfound") == ["Pierre Curie"]
    page.click("#verdicts >> text=wrong")
    assert texts(page, ".fact") == ["Marie Curie role/residence → Pariswrong"]


def test_users_text_stays_text_everywhere(show):
    odd = "</script><!--<img src=x onerror=console.log(1)>{{7*7}}\"'&amp;"
    entities = [
        EntityRecord("a", odd, (MentionRecord(0, 9),), odd),
        EntityRecord("b", "__proto__", (MentionRecord(5, 20),)),
    ]
    record = Record(odd, odd, entities, [RelationRecord("a", odd, "b", odd)], meta={odd: odd})
    page = show(render([record, OTHER], title=odd).html)
    assert page.locator("img").count() == 0
    assert texts(page, "h1, #document-id, #text") == [odd] * 3
    assert texts(page, ".link") == [f"{odd}/{odd} →"]


def test_a_narrow_screen_needs_no_sideways_scrolling(show):
    page = show(render([CURIE, replace(OTHER, id="x" * 300, text=OTHER.text + "y" * 500)]).html)
    page.set_viewport_size({"width": 360, "height": 700})
    page.click("#documents .row >> nth=1")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_thousand_documents_draw_few_elements_and_no_boxes_overlap(show):
    first, *rest = OTHER.entities
    records = [
        replace(OTHER, id=f"d{n}", entities=[first._replace(name=f"Person {n}"), *rest])
        for n in range(1000)
    ]
    page = show(render(records).html)
    page.click("#graph-all")
    assert page.locator("*").count() < 3000
    assert "of 1,001 entities" in page.text_content("#graph-count")
    assert page.evaluate("""() => {
        const rects = [...document.querySelectorAll(".node rect")];
        const boxes = rects.map(rect => rect.getBoundingClientRect());
        return boxes.length > 10 && boxes.every(a => boxes.every(b => a === b ||
            a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top));
    }""")
    page.fill("#name", "person 999")
    wait_for_summary(page, "1 of 1,000 relations in 1 document")
    assert texts(page, "#document-id") == ["d999"]


def test_evidence_at_the_end_of_a_long_document_is_scrolled_into_sight(show):
    filler = "[Ann|a:PERSON] slept.\n\n" * 1500
    (record,) = parse_markup(f"# d\n{filler}[Ann|a] left [Oslo|o:GPE].\n> a at o")
    page = show(render(record).html)
    assert page.text_content("#text") == record.text
    page.click("#relations .row")
    expect = pytest.importorskip("playwright.sync_api").expect
    expect(page.locator("#text .lit", has_text="Oslo")).to_be_in_viewport()


def test_a_doc_displays_in_a_notebook_beside_an_empty_one(show):
    nlp = spacy.blank("en")
    page = show(render(record_to_doc(nlp, CURIE))._repr_html_() + render(nlp(""))._repr_html_())
    frames = [page.frame_locator(f"iframe >> nth={n}") for n in (0, 1)]
    assert [frame.locator("#summary:not(:empty)").text_content() for frame in frames] == [
        "3 relations in 1 document",
        "0 relations in 1 document",
    ]


def test_what_cannot_be_shown_is_refused(monkeypatch):
    with pytest.raises(RelspacyError, match=r"Try nlp\(text\)"):
        render("Plain text")
    with pytest.raises(RelspacyError, match=r"No gold document .* 'curie'"):
        render(CURIE, gold=OTHER)
    monkeypatch.setattr(page_module, "MAX_CHARACTERS", 100)
    with pytest.raises(RelspacyError, match="up to 100 characters"):
        render([CURIE, CURIE])
