"""The parts that have benchmarks of their own: sentences, readers and collections."""

from benchmarks import collection, readers, sentences
from benchmarks.speed.timing import count_words, speed_row, speed_table
from benchmarks.speed.workload import Workload
from recipes.gum import read_gum
from relspacy.display.tables import Table


def sentence_tables(workload: Workload) -> list[Table]:
    records = list(read_gum(workload.corpora))[: workload.size(81)]
    texts, words = [record.text for record in records], count_words(records)
    splitters = (sentences.spacy_splitter("relspacy_sentencizer"), sentences.pysbd_splitter())
    rows = []
    for work in ("First pass", "Second pass"):
        seconds = [words / sentences.words_a_second(split, texts) for split in splitters]
        rows.append(speed_row(work, records, "pySBD", seconds, 10))
    note = "With tokenizing. spaCy's tokenizer is slow on a word the first time that it sees it."
    return [speed_table("Sentence splitting", rows, note)]


def reader_tables(workload: Workload) -> list[Table]:
    runs = 1 if workload.quick else 2
    return [
        readers.corpus_table(workload.corpora, runs),
        readers.sample_table(workload.size(100)),
        readers.scaling_table(workload.size(1000), runs),
    ]


def collection_tables(workload: Workload) -> list[Table]:
    """These print their own lines, in wall-clock time, as one of them uses two cores."""
    for part in (collection.processes, collection.memory, collection.search):
        part(workload.scratch)
    return []
