"""Adds what news has and encyclopedias lack: datelines, party tags and headlines."""

import random

from recipes.ner_data import GPE, ORGANIZATION, PERSON, listed, tokenizer
from relspacy.pipeline.ner_words import PARAGRAPH
from relspacy.training.ner_tagging import Name, Passage, passage_of

AGENCIES = listed("AP AP Reuters Reuters AFP UPI Xinhua CNN Bloomberg dpa PTI Kyodo IANS Yonhap")
MONTHS = listed("Jan. Feb March April May June July Aug. Sept Oct. Nov Dec.")
STATES = listed("""Ala. Ariz. Ark. Calif. Colo. Conn. Del. Fla. Ga. Ill. Ind. Kan. Ky. La. Md.
    Mass. Mich. Minn. Miss. Mo. Mont. Neb. Nev. N.H. N.J. N.M. N.Y. N.C. N.D. Okla. Ore. Pa. R.I.
    S.C. S.D. Tenn. Vt. Va. Wash. W.Va. Wis. Wyo. Texas Ohio Iowa Maine Utah""")
SMALL_WORDS = listed("a an and as at by for in of on or the to with")

Piece = str | tuple[str, tuple[str, ...]]


class Newswire:
    def __init__(self, cities: list[str], countries: list[str]) -> None:
        self.rng, self._cities, self._countries = random.Random(0), cities, countries

    def __call__(self, passage: Passage) -> Passage:
        draw = self.rng.random()
        if draw < 0.04:
            return joined(self._dateline(), passage)
        if draw < 0.05:
            return self._with_party_tag(passage)
        if draw < 0.11 and len(passage.words) < 20:
            return _as_headline(passage)
        return passage

    def _dateline(self) -> Passage:
        choice, draw = self.rng.choice, self.rng.random
        city = choice(self._cities if draw() < 0.7 else ["Washington", "New York", "London"])
        pieces: list[Piece] = [(city.upper() if draw() < 0.8 else city, GPE)]
        if draw() < 0.5:
            pieces += [", ", (choice(choice([STATES, self._countries])), GPE)]
        if draw() < 0.3:
            pieces += [f", {choice(MONTHS)} {self.rng.randint(1, 30)}"]
        if draw() < 0.65:
            pieces += [" (", (choice(AGENCIES), ORGANIZATION), ")"]
        return _assembled([*pieces, choice([" —", " --", " -", " –", " _", ":"])])

    def _with_party_tag(self, passage: Passage) -> Passage:
        """As in "Ana Ruiz, D-Calif., said"."""
        words, names = passage
        for i, (start, end, types) in enumerate(names):
            if types == PERSON and end - start > 1 and "".join(words[end : end + 1]).isalpha():
                opening, closing = self.rng.choice([",,", "()"])
                tag = [
                    f"{opening} {self.rng.choice('DR')}-",
                    (self.rng.choice(STATES), GPE),
                    f" {closing}",
                ]
                rest = [Name(a - end, b - end, kinds) for a, b, kinds in names[i + 1 :]]
                head = Passage(words[:end], names[: i + 1])
                return joined(head, _assembled(tag), Passage(words[end:], rest))
        return passage


def _as_headline(passage: Passage) -> Passage:
    words = [
        w.title() if w.isalpha() and w.islower() and w not in SMALL_WORDS else w
        for w in passage.words
    ]
    return Passage([*words[:-1], PARAGRAPH] if words[-1] == "." else words, passage.names)


def _assembled(pieces: list[Piece]) -> Passage:
    text, spans = "", []
    for piece in pieces:
        if not isinstance(piece, str):
            piece, types = piece
            spans.append((len(text), len(text) + len(piece), types))
        text += piece
    return passage_of(tokenizer(text), spans)


def joined(*passages: Passage) -> Passage:
    words: list[str] = []
    names = []
    for passage in passages:
        names += [Name(a + len(words), b + len(words), types) for a, b, types in passage.names]
        words += passage.words
    return Passage(words, names)
