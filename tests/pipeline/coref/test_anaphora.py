import pytest


@pytest.mark.parametrize(
    "marked",
    [
        "[Marie Curie|a:P] founded the [Radium Institute|b:O]. {She|a} lived in [Paris|c:G].",
        "[Qorvath Ebbing|a:P] sings. {He|a} lives in [Lima|b:G].",
        "[Qorvath Ebbing|a:P] sings. {She|a} lives in [Lima|b:G].",
        "[Andrea Rossi|a:P] sings. {He|a} lives in [Lima|b:G].",
        "[Laura Chen|a:P] hired [Mark Evans|b:P]. {He|b} sings, and {she|a} paints.",
        "[Peter Novak|a:P] met [Zyranthe Okoro|b:P]. {She|b} sings.",
        "[Laura Chen|a:P] met [Quillon Adeyemi|b:P]. {He|b} sings.",
        "[Qorvath Ebbing|a:P] met [Laura Chen|b:P]. {She|b} sings.",
        "[Qorvath Ebbing|a:P] met [Peter Novak|b:P]. {He|b} sings.",
        "[Peter Novak|a:P] sings. She paints.",
        "After {he|a} left [Orbix|b:O], [Odd Aas|a:P] moved.",
        "[Lena Fischer|a:P] sings. [Sara Cole|b:P] is {her|a} sister.",
        "[Lena Fischer|a:P] sings. [Sara Cole|b:P] hired {her|a}.",
        "[Orbix|a:O] makes batteries. {It|a} is based in [Austin|b:G].",
        "[Maria Lopez|a:P] founded [Orbix|b:O]. {She|a} sold {it|b} in 2015.",
        "[Orbix|a:O] launched a phone. It costs $400.",
        "[Ana Ruiz|a:P] and [Tom Becker|b:P] founded [Orbix|c:O]. They live in [Oslo|d:G].",
        "[Orbix|a:O], which [Acme|b:O] sued, said {its|a} profit fell.",
        "[Odd Aas|a:P] met [Tom Lee|b:P]. [Paul Novak|c:P] declared {himself|c} unwell.",
        "He left before she came.",
    ],
)
def test_pronouns_go_to_the_entity_a_reader_would_choose_or_to_none(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "[Orbix|a:O] hired [Ana Ruiz|b:P] in [Oslo|c:G]. {The company|a} is growing.",
        "[Halden Bank|a:O] sued [Leeds University|b:O]. {The university|b} denied it.",
        "[Ana Ruiz|a:P] flew from [Lima|b:G] to [Kenya|c:G]. {The country|c} was hot.",
        "Sen. [Ana Ruiz|a:P] met [Tom Becker|b:P]. {The senator|a} left.",
        "[Ana Ruiz|a:P] hired {her|a} {brother|b}, [Odd Aas|b:P]. {Her|a} {brother|b} sings.",
        "[Ana Ruiz|a:P] hired {her|a} {brother|b} [Odd|b:P].",
        "[Ana Ruiz|a:P], 45, {the mayor|a} of [Lyon|b:G], left.",
        "{The mayor|a} of [Lyon|b:G], [Ana Ruiz|a:P], left.",
        "[Orbix|a:O]'s {parent|b}, [Norden Group|b:O], grew.",
        "Snow fell on {the town|a} of [Ely|a:G].",
        "Snow fell on [Kunene|a:G] {province|a}.",
        "[Orbix|a:O] sold {its|a} [Quikfix|b:O] {unit|b}.",
        "[Peru|a:G]'s {president|b}, [Ana Ruiz|b:P] said nothing.",
        "According to [Ana Ruiz|a:P], {a detective|b:P} for the [Lyon Police|c:O] lied.",
        "[Ana Ruiz|a:P], whose {husband|b}, [Tom Becker|b:P], sings, left.",
        "The [Ikeja|a:G] {district|a} of [Lagos|b:G] grew.",
        "The town is [Spanish|a:G].",
        "[Tom Lee|a:P] met {his|a} {wife|b}, [Eva|b:P]. [Eva Lee|b] sings.",
        "Snow fell on the capital of [France|a:G].",
        "After meeting [Ana Ruiz|a:P], {a spokesman|b:P} said nothing.",
        "[Israeli|a:G] {troops|b:P} left. {The soldiers|b} rested.",
        "The people saw the road and a company.",
    ],
)
def test_nominals_join_their_entity_stand_alone_or_go(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        '"{I|a} like [Tom Becker|b:P]," [Ana Ruiz|a:P] told [Sam Lee|c:P].',
        "[Ana Ruiz|a:P] told [Sam Lee|c:P]: “{My|a} work is done.”",
        "'{I|a} won,' said [Ana Ruiz|a:P].",
        '[Ana Ruiz|a:P] left. "{I|a} won," {she|a} said. "{My|a} work is done."',
        '"{We|a} are moving," [Orbix|a:O] said.',
        '"{We|a} are moving," [Orbix|a:O] chief [Ana Ruiz|b:P] said.',
        '"We are moving," [Ana Ruiz|b:P] said.',
        "I met [Ana Ruiz|a:P].",
    ],
)
def test_the_first_person_is_the_speaker_and_only_in_quotations(check, marked):
    check(marked)


def test_an_unnamed_entity_is_named_by_its_whole_phrase(resolve):
    assert resolve("[Israeli|a:G] troops left.")[1].name == "Israeli troops"


def test_a_doubtful_pronoun_scores_lower_than_a_clear_one(resolve):
    clear = resolve("[Tom Becker|a:P] met [Ana Ruiz|b:P]. He sang.")[0].mentions[-1]
    doubtful = resolve("[Tom Becker|a:P] met [Paul Novak|b:P]. He sang.")[0].mentions[-1]
    assert clear.text == doubtful.text == "He"
    assert doubtful.score < clear.score <= 1


@pytest.mark.parametrize(
    ("marked", "label"),
    [
        ("[Velora|a:G] is growing. The company hired.", "ORGANIZATION"),
        ("[Nadia Haddad|a:O] is here. She sings.", "PERSON"),
        ("[Kenya|a:G] is growing. The company hired.", "GPE"),
        ("[Goldman Sachs|a:O] is here. He sings.", "ORGANIZATION"),
        ("[Ana Ruiz|a:P] is here. The company hired.", "PERSON"),
    ],
)
def test_an_anaphor_corrects_the_type_of_an_unfamiliar_name_only(resolve, marked, label):
    assert resolve(marked)[0].label == label
