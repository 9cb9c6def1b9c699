"""A model as bytes: msgpack with a format version, compressed. Never pickle."""

import zlib
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import numpy as np
import srsly
from scipy.sparse import csr_array

from relspacy.errors import RelspacyError
from relspacy.features.base import FeatureSet
from relspacy.features.vocabulary import Vocabulary
from relspacy.learners.linear import LinearModel
from relspacy.pipeline.relations.calibration import Calibration
from relspacy.pipeline.relations.encoding import Encoder
from relspacy.pipeline.relations.model import RelationModel
from relspacy.pipeline.relations.rules import Rules
from relspacy.pipeline.relations.schema import Schema
from relspacy.pipeline.relations.subtypes import Subtypes

FORMAT_VERSION = 1
_MAX_DENSE_CELLS = 20_000_000

FeatureStates = dict[str, dict[str, Any]]


def to_bytes(model: RelationModel, states: FeatureStates, threshold: float | None) -> bytes:
    subtypes = model.subtypes
    content = {
        "features": states,
        "threshold": threshold,
        "by_entity_pair": model.encoder.by_entity_pair,
        "schema": _fields(model.encoder.schema),
        "keys": model.vocabulary.keys,
        "linear": _pack(model.linear),
        "subtypes": subtypes and _fields(subtypes) | {"linear": _pack(subtypes.linear)},
        "rules": _fields(model.rules),
        "calibration": _fields(model.calibration),
        "strongest": model.strongest,
    }
    packed = zlib.compress(srsly.msgpack_dumps(content), 1)
    return srsly.msgpack_dumps({"version": FORMAT_VERSION, "content": packed})


def from_bytes(
    data: bytes, feature_sets: Mapping[str, FeatureSet]
) -> tuple[RelationModel, FeatureStates, float | None]:
    content = _unwrap(data)
    states, subtypes = content["features"], content["subtypes"]
    for name, state in states.items():
        if name not in feature_sets:
            raise RelspacyError(
                f"The model was trained with the feature set {name!r}, which its config lacks."
            )
        feature_sets[name].restore(state)
    used = [feature_sets[name] for name in states]
    model = RelationModel(
        Encoder(Schema(**content["schema"]), used, content["by_entity_pair"]),
        Vocabulary(content["keys"]),
        _unpack(content["linear"]),
        subtypes and Subtypes(**subtypes | {"linear": _unpack(subtypes["linear"])}),
        Rules(**content["rules"]),
        Calibration(**content["calibration"]),
        {label: list(map(tuple, found)) for label, found in content["strongest"].items()},
    )
    return model, states, content["threshold"]


def _unwrap(data: bytes) -> dict[str, Any]:
    try:
        outer = srsly.msgpack_loads(data)
        if outer["version"] > FORMAT_VERSION:
            raise RelspacyError(
                f"The relation model has format {outer['version']}, and this relspacy reads up "
                f"to {FORMAT_VERSION}. Upgrade relspacy."
            )
        return srsly.msgpack_loads(zlib.decompress(outer["content"]))
    except RelspacyError:
        raise
    except (ValueError, TypeError, KeyError, zlib.error):
        raise RelspacyError("The relation model is damaged. Copy or train it again.") from None


def _fields(record: Any) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in fields(record)}


def _pack(linear: LinearModel) -> dict[str, Any]:
    if isinstance(linear.weights, np.ndarray):
        return _fields(linear)
    sparse = linear.weights
    parts = [sparse.data, sparse.indices, np.diff(sparse.indptr)]
    return {"sparse": parts, "shape": sparse.shape, "bias": linear.bias}


def _unpack(packed: dict[str, Any]) -> LinearModel:
    if "sparse" not in packed:
        return LinearModel(**packed)
    (values, classes, lengths), (rows, columns) = packed["sparse"], packed["shape"]
    edges = np.append(0, lengths.cumsum()).astype(np.int32)
    weights = csr_array((values, classes, edges), (rows, columns))
    is_small = rows * columns <= _MAX_DENSE_CELLS
    return LinearModel(weights.toarray() if is_small else weights, packed["bias"])
