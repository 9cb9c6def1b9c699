"""The sentence splitter."""

from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc


@Language.factory(
    "relspacy_sentencizer",
    default_config={"extended": True, "titles": None, "abbreviations": None, "openers": None},
    assigns=["token.is_sent_start", "doc.sents"],
)
def make_sentencizer(
    nlp: Language,
    name: str,
    extended: bool,
    titles: list[str] | None,
    abbreviations: list[str] | None,
    openers: list[str] | None,
) -> Callable[[Doc], Doc]:
    from relspacy.pipeline.sentencizer import Sentencizer

    return Sentencizer(
        extended=extended, titles=titles, abbreviations=abbreviations, openers=openers
    )
