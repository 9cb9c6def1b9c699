"""Every factory and registered function: the target of the entry points.

spaCy imports this with every `Language()`, so each function imports what it builds only
when it is called.
"""

import relspacy.annotation  # noqa: F401 (adds the Doc extensions)
from relspacy.registry import classifier, entities, ner, readers, scorers, sentences  # noqa: F401
