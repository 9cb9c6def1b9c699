"""Corpus formats: one module each, all through one record type and one aligner."""

from relspacy.formats.align import doc_to_record, record_to_doc
from relspacy.formats.reading import read_docs, read_records
from relspacy.formats.record import Record
from relspacy.formats.source import ReadOptions
from relspacy.formats.writing import write_records

__all__ = [
    "ReadOptions",
    "Record",
    "doc_to_record",
    "read_docs",
    "read_records",
    "record_to_doc",
    "write_records",
]
