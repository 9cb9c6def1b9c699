from dataclasses import replace

from benchmarks.collection import ARTICLES
from benchmarks.speed.given_entities import predictions, thesis_classifiers
from benchmarks.speed.timing import Contender, race, speed_row
from benchmarks.speed.workload import joined
from relspacy.formats import Record, read_records, record_to_doc
from relspacy.formats.checks import checked
from relspacy.pipeline.loading import find_classifier


def test_the_peer_in_strings_does_the_same_work_as_the_thesis_classifier():
    records = list(read_records(ARTICLES))[:20]
    nlp, peer = thesis_classifiers(records[:16])
    split = nlp.get_pipe("relspacy_sentencizer")
    docs = [split(record_to_doc(nlp, replace(record, relations=None))) for record in records[16:]]
    ours = predictions(list(find_classifier(nlp).pipe(docs)))
    assert ours
    assert predictions(peer.pipe(docs)) == ours


def test_no_document_is_timed_twice():
    records, seen = [Record(str(number)) for number in range(6)], []
    race(records, Record("warm-up"), Contender(lambda record: record.text, seen.extend))
    assert sorted(seen) == [*"012345", "warm-up"]


def test_a_missed_target_is_not_called_met():
    assert speed_row("", [Record("a b")], "", (1.0, 2.9), 3)[-2:] == ["2.9", "3: missed"]
    assert speed_row("", [Record("a b")], "", (1.0, 3.1), 3)[-2:] == ["3.1", "3: met"]


def test_joined_documents_keep_their_mentions_and_relations():
    records = list(read_records(ARTICLES))[:3]

    def facts(record):
        names = {entity.id: entity.name_in(record.text) for entity in record.entities}
        return [(names[r.head], r.label, names[r.tail]) for r in record.relations]

    assert facts(checked(joined(records))) == [fact for x in records for fact in facts(x)]
