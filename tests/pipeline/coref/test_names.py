import pytest
import spacy


@pytest.mark.parametrize(
    "marked",
    [
        "[Ingrid Aas|a:P] left. Ms. [Aas|a] smiled. [Ingrid|a] waved.",
        "[Aas|a:P] resigns\n\n[Ingrid Aas|a] left.",
        "[William J. Clinton|a:P] left. [Bill Clinton|a] smiled.",
        "[Enrique Peña Nieto|a:P] left. [Pena Nieto|a] smiled.",
        "[Xi Jinping|a:P] left. [Xi|a] smiled.",
        "[Martin Luther King Jr.|a:P] spoke. [King|a] left.",
        "[Newell Convers Wyeth|a:P], known as [N. C. Wyeth|a], painted.",
        "[Fjellvik Lines Inc.|a:O] grew. [Fjellvik Lines|a] hired. [Fjellvik|a] shrank.",
        "The [World Health Organization|a:O] met. The [WHO|a] agreed.",
        "[IMF|a:O] warns\n\nThe [International Monetary Fund|a] met.",
        "The [Bank for Savings|a:O] ([BfS|a]) grew.",
        "The [Ministry of Health|a:O] met. The [Health Ministry|a] agreed.",
        "The [U.S.|a:G] voted. The [United States|a] agreed, as [American|a] law asks.",
    ],
)
def test_variants_of_a_name_are_one_entity(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "[George W. Bush|a:P] spoke. [George H. W. Bush|b:P] listened. Mrs. [Bush|c:P] left.",
        "[George H. W. Bush|b:P] spoke. Mrs. [Bush|c:P] left. [George W. Bush|a:P] listened.",
        "Mrs. [Bush|c:P] left. [George W. Bush|a:P] listened. Mrs. [Bush|c] returned.",
        "President [Bush|a:P] spoke. Former President [Bush|b:P] listened.",
        "Former President [Bush|b:P] met President [Bush|a:P].",
        "[John Smith|a:P] retired. [John Smith Jr.|b:P] took over.",
        "[Paul Novak|a:P] spoke. [Paula Novak|b:P] listened.",
        "[Walt Disney|a:P] founded [Disney|b:O]. [Disney|b] grew.",
        "[Sony Music|a:O] grew. [Sony|b:O] shrank. [Sony Music|a] belongs to [Sony|b].",
        "[Leeds United|a:O] lost. [Leeds|b:G] wept.",
        "The [Bank of Orbix|a:O] grew. [Orbix|b:O] shrank.",
        "[Barry University Law School|a:O] grew. [Barry University|b:O] shrank.",
        "[UNITED NATIONS|a:O] ([AP|b:O]) — Talks began.",
        "[Korea|a:G] split. [South Korea|b:G] grew.",
    ],
)
def test_namesakes_stay_apart(check, marked):
    check(marked)


def test_a_shared_surname_goes_to_the_main_person_with_a_lower_score(resolve):
    main, _ = resolve("[Ingrid Aas|a:P] hired her brother, [Odd Aas|b:P]. [Aas|a] smiled.")
    assert main.mentions[-1].text == "Aas"
    assert 0.5 < main.mentions[-1].score < 0.9


@pytest.mark.parametrize(
    ("marked", "name"),
    [
        ("[French|a:G] wine left [France|a].", "France"),
        ("[Norwegian|a:G] fish left.", "Norway"),
        ("[Aas|a:P] resigns\n\n[Ingrid\nAas|a] left.", "Ingrid Aas"),
        ("[OSLO|a:G] — Snow fell on [Oslo|a].", "Oslo"),
        ("Mrs. [Bush|a:P] left.", "Mrs. Bush"),
    ],
)
def test_an_entity_takes_its_best_name(resolve, marked, name):
    assert [entity.name for entity in resolve(marked)] == [name]


def test_a_surname_mistaken_for_an_organization_still_joins_its_person(resolve):
    (entity,) = resolve("[Ingrid Aas|a:P] left. [Aas|b:O] smiled.")
    assert (entity.label, len(entity.mentions)) == ("PERSON", 2)


def test_other_types_group_by_their_exact_spelling_in_any_language():
    nlp = spacy.blank("de")
    names = ["Fluorouracil", "fluorouracil", "FU", "CD4+", "CD4"]
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "Stoff", "pattern": n} for n in names])
    nlp.add_pipe("relspacy_mentions", config={"label_map": {"Stoff": "Chemical"}})
    nlp.add_pipe("relspacy_coref")
    entities = nlp("Fluorouracil (FU) senkt CD4+ und CD4, wie fluorouracil und FU auch.")._.entities
    assert [(e.label, len(e.mentions)) for e in entities] == [("Chemical", n) for n in (4, 1, 1)]
