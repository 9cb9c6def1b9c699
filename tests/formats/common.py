"""`samples/` holds one small annotated text in every format."""

from pathlib import Path

SAMPLES = Path(__file__).parent / "samples"
SAMPLE_NAMES = sorted(path.name for path in SAMPLES.iterdir())


def sample(name):
    """The sample's files, by name."""
    path = SAMPLES / name
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    return {file.name: file.read_text(encoding="utf-8") for file in files}


def words(record):
    """The type of each entity, and the words of its mentions."""
    return [(e.label, *(record.text[m.start : m.end] for m in e.mentions)) for e in record.entities]


def facts(*records):
    found = []
    for record in records:
        names = {entity.id: entity.name_in(record.text) for entity in record.entities}
        found += [(names[r.head], r.label, names[r.tail]) for r in record.relations]
    return found
