"""The sentence splitter's default word lists. Case counts, and periods are left off."""


def _words(listing: str) -> tuple[str, ...]:
    return tuple(listing.split())


# These stand before a name, so no sentence ends with one.
TITLES = _words("""
    Adm Amb Asst Atty Brig Capt Cdr Cllr Cmdr Col Comdr Cpl Det Dr Dra Drs Ens Fr Ft Gen Gens Gov
    Govs Hon Insp Lieut Lt Maj Messrs Mlle Mme Mr Mrs Ms Msgr Mt Mx Pfc Pres Prof Profs Pvt Rep
    Reps Rev Revd Rt Sec Sen Sens Sgt Spc Sra Srta Ste Supt cf e.g i.e v viz vs
""")

# These close a name ("Orbix Inc.", "Tampa, Fla."), so a capital after one starts a sentence,
# unless it is one of the sequels: "Orbix Inc. Chairman Odd Aas".
FIRMS = _words("Bhd Co Corp Cos Inc Ltd")
STATES = _words("""
    Ala Ariz Ark Calif Colo Conn D.C Del Fla Ga Ill Ind Kan Kans Ky La Mass Md Mich Minn Miss Mo
    Mont N.C N.D N.H N.J N.M N.Y Neb Nev Okla Ont Ore Pa Penn Que R.I S.C S.D Tenn Tex Va Vt W.Va
    Wash Wis Wyo
""")
SEQUELS = _words("""
    Acting Board Chair Chairman Chairwoman Chief Class Co Deputy Director Executive Finance Founder
    General Group Head Headquarters Holdings Inc International Limited Ltd Manager Managing Mayor
    Police President Secretary Senior Sheriff Spokesman Spokeswoman Treasurer Vice
    Monday Tuesday Wednesday Thursday Friday Saturday Sunday Jan Feb Aug Sept Oct Nov Dec
""")

# A sentence ends with one of these only before one of the openers. So it is with initials, and
# with any word whose period the language's tokenizer keeps.
ABBREVIATIONS = (
    FIRMS
    + STATES
    + _words("""
    Assn Assoc Bros Cie Dept Div Esq Govt Inst Intl Jnr Jr Mfg Natl Pte Pty Snr Sr Univ Yahoo!
    Apt Ave Bldg Blvd Ct Hwy Ln Mts Pkwy Rd Rte Sq St
    Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec Mon Tue Tues Wed Thu Thur Thurs Fri
    al approx ca co dept div ed eds esp est etc incl lit resp sp spp st var
""")
)

# These are abbreviations only before a number: "No. 10", but "He said no. She left."
BEFORE_NUMBERS = _words("""
    Art Ch Eq Fig Figs No Nos Nr N° Op Pt Ref Rs Tel Vol Vols ch ext fig figs fl no nos op pp vol
""")

# Words that often open a sentence and seldom continue a name.
OPENERS = _words("""
    A About According Additionally After All Also Although Among An And Another Are As At Because
    Before Both But By Can Could Despite Did Does During Each Earlier Even Finally For From
    Furthermore Had Has Have He Her Here His How However I If In Instead Is It Its Last Later Many
    Meanwhile Moreover Most Mr Mrs Ms My Neither Nevertheless No None Not Now On Once One Only
    Other Others Our Please Previously Prior Several She Since So Some Still Such That The Their
    Then There Therefore These They This Those Though Thus Today Under Unlike Until Was We Were
    What When Where Which While Who Why With Would Yet You Your
""")

# A line that ends with one of these goes on in the next.
CONTINUING = _words("""
    , ; & - a an and as at by for from her his in its of on or that the their to was with
""")

# After a quoted question or cry, these show that the sentence goes on: "Why?" Aas asked.
SPEECH_VERBS = _words("added asked asks cried replied said says shouted told wrote yelled")
