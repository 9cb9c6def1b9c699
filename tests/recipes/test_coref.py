import spacy

from recipes.coref import train
from recipes.coref_data import corpus_examples, with_sentences
from relspacy.formats.markup import parse_markup
from relspacy.pipeline.coref.component import CorefResolver
from relspacy.pipeline.mentions.component import MentionFinder

TEXT = "# d{n}\n[Tom Lee|a:PERSON] met [Paul Hill|b:PERSON]. {{He|{answer}}} sang.\n"


def test_the_weights_follow_the_annotators_and_not_a_built_in_preference():
    nlp = with_sentences(spacy.blank("en"))
    for answer, name in (("a", "Tom Lee"), ("b", "Paul Hill")):
        records = parse_markup("".join(TEXT.format(n=n, answer=answer) for n in range(20)))
        examples = list(corpus_examples(records, nlp))
        model = train([(example, 1.0) for example in examples], {})
        doc = CorefResolver(model=model)(MentionFinder()(examples[0].doc))
        assert [entity.name for entity in doc._.entities if len(entity.mentions) == 2] == [name]
