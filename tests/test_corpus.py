from scripts.check_corpus import CORPUS, check


def test_the_corpus_keeps_to_its_guide():
    problems, counts = check(sorted(CORPUS.rglob("*.rel")))
    assert problems == []
    assert counts["related"] > 0


def test_a_relation_across_sentences_is_reported(tmp_path):
    path = tmp_path / "far.rel"
    text = "# far\n[Aas|aas:PERSON] left. It rained in [Oslo|oslo:GPE].\n> aas at/located oslo\n"
    path.write_text(text, encoding="utf-8")
    (problem,), _ = check([path])
    assert "share no sentence" in problem
