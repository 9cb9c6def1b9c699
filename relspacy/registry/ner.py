"""The network inside the bundled `ner`, and inside those that `train` fits."""

import spacy
from thinc.api import Model


@spacy.registry.architectures("relspacy.NameEncoder.v1")
def make_name_encoder(width: int, rows: int, dilations: list[int]) -> Model:
    from relspacy.pipeline.ner_network import build_name_encoder

    return build_name_encoder(width, rows, dilations)
