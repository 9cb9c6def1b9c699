"""A mention in its sentence, and what is known so far of an entity."""

from dataclasses import dataclass, field

from relspacy.pipeline.mentions.lexicon import Noun, Place, Pronoun

# A mention's part in its sentence, the most prominent first.
SUBJECT, CLAUSE_SUBJECT, SUBJECT_OWNER, OBJECT, OWNER, OBLIQUE, MODIFIER = ROLES = (
    *("subject", "clause subject", "subject's owner"),
    *("object", "owner", "oblique", "modifier"),
)
SUBJECTS = (SUBJECT, CLAUSE_SUBJECT)
_MOST_NOUNS = 12
GENDERS = {"he": "male", "she": "female"}
OWNING_ROLES = (SUBJECT_OWNER, OWNER, MODIFIER)


@dataclass(slots=True, eq=False)
class Mention:
    start_char: int
    end_char: int
    kind: str
    label: str
    type: str | None  # One of the five, if the label means one.
    start: int  # In `Tokens`.
    end: int
    phrase: int  # Where its noun phrase starts.
    sentence: int
    text: str = ""  # Of a name.
    role: str = OBLIQUE
    noun: Noun | None = None
    pronoun: Pronoun | None = None
    owner: "Mention | None" = None  # The mention just before it in its phrase: "Kenya's president".
    owned: "Mention | None" = None  # The one of which it is the `owner`.
    complement: "Mention | None" = None  # The one that a preposition attaches: "mayor of Lyon".
    partner: "Mention | None" = None  # The one that an apposition makes it equal to.
    quotation: int | None = None  # Where the quotation that holds it opens.
    speaks: bool = False
    subject: "Mention | None" = None  # Of its clause, or else the last before it.
    is_not_subject: bool = False  # Whether grammar forbids the two to be one.
    cluster: "Cluster | None" = None
    score: float = 1.0


@dataclass(slots=True, eq=False)
class Cluster:
    label: str
    type: str | None
    place: Place | None = None
    names: list[Mention] = field(default_factory=list)
    plural: bool = False
    gender: str | None = None  # As stated by a title or a noun.
    female_share: float | None = None  # Among the bearers of its name.
    has_full_name: bool = False
    nouns: tuple[str, ...] = ()  # That describe it: "bank", "mayor".
    groups: tuple[str, ...] = ()  # Of those nouns: "company", "office".

    # The rest follows a reader through the text.
    count: int = 0
    last: Mention | None = None
    role: str = MODIFIER  # Its most prominent in the sentence of `last`.
    pronoun: str | None = None
    spoke_in: int = -99

    def describe(self, noun: Noun) -> None:
        if noun.singular not in self.nouns and len(self.nouns) < _MOST_NOUNS:
            self.nouns += (noun.singular,)
            self.groups += (noun.group,)
        self.gender = self.gender or noun.gender

    def agreement(self, gender: str) -> float:
        """How likely the entity is to be of this gender, by its titles, pronouns or name."""
        if self.gender:
            return float(self.gender == gender)
        if self.female_share is None:
            return 0.5
        share = self.female_share if gender == "female" else 1 - self.female_share
        # A lone name may be a surname, which says nothing.
        return share if self.has_full_name else 0.5 + 0.7 * (share - 0.5)
