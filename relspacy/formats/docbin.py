"""spaCy's `.spacy` files: a DocBin, with the annotations in its user data."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from relspacy.annotation import store
from relspacy.annotation.records import EntityRecord, MentionRecord
from relspacy.errors import RelspacyError
from relspacy.formats.align import doc_to_record, record_to_doc, set_ents
from relspacy.formats.jsonl import record_from_json, record_to_json
from relspacy.formats.record import Record
from relspacy.formats.source import Source, located


def read(source: Source) -> Iterator[Record]:
    data = source.data
    try:
        doc_bin = DocBin(store_user_data=True).from_bytes(data)
        docs = list(doc_bin.get_docs(Vocab()))
    except Exception as error:  # spaCy lets through whatever a spoilt file causes.
        raise RelspacyError(f"not a whole DocBin ({str(error).partition('.')[0]})") from None
    if docs and not any(doc._.get(store.EXTENSION) or doc.ents for doc in docs):
        raise RelspacyError(
            "it holds no annotations. Save Docs with DocBin(store_user_data=True), "
            "or their entities and relations are dropped."
        )
    for number, doc in enumerate(docs, 1):
        with located(f"document {number}"):
            yield _record(doc, source)


def _record(doc: Doc, source: Source) -> Record:
    record = doc_to_record(doc)
    if record.entities is None and doc.has_annotation("ENT_IOB") and len(doc):
        source.skip(
            "relations of Docs saved without relspacy's user data (their doc.ents are read)"
        )
        entities = [
            EntityRecord(f"e{n}", span.label_, (MentionRecord(span.start_char, span.end_char),))
            for n, span in enumerate(doc.ents)
        ]
        record = replace(record, entities=entities)
    # A trip through JSON checks it all, and turns msgpack's tuples back into lists.
    return record_from_json(json.loads(json.dumps(record_to_json(record), default=str)))


def write(records: Iterable[Record], path: Path, lost: Counter[str], nlp: Language) -> None:
    doc_bin = DocBin(store_user_data=True)
    for record in records:
        doc = record_to_doc(nlp, record)
        store.write_identity(doc, record.id, record.meta)
        try:
            doc_bin.add(set_ents(doc))
        except (OverflowError, TypeError) as error:
            raise RelspacyError(
                f"A DocBin cannot hold the meta of {record.id!r}: {error}"
            ) from None
        kept = len(doc_to_record(doc, tokens=False).sentences or ()) if record.sentences else 0
        lost += {"sentence boundaries inside a mention": len(record.sentences or ()) - max(kept, 1)}
    doc_bin.to_disk(path)
