"""English words that shape a sentence. In other languages the punctuation still counts."""

COMMAS = ", ; 、 ，"
CONJUNCTIONS = "and or & nor"
ARTICLES = "the a an"
OPENING = "( ["
CLOSING = ") ]"
NEGATIONS = (
    "not n't n’t never no none neither nor without denied denies deny denying refused refuses "
    "declined declines rejected rejects unrelated false falsely wrongly mistakenly untrue"
)
HEDGES = (
    "if whether unless would could might may should will 'll plans plan planned planning hopes "
    "hope hoped wants want wanted intends intended considering considered rumoured rumored "
    "rumours rumors expected tried failed seeks sought ?"
)
