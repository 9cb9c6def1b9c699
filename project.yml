title: "Relation extraction with relspacy"
description: >-
  Trains a relation pipeline on a corpus, scores it, reruns the thesis's experiments and builds
  the wheels. For a corpus of your own: `spacy project run all . --vars.corpus "my export"`.
  See docs/project.md.

vars:
  corpus: "corpus"  # A file or folder, in any format that relspacy reads.
  test: ""  # A test set. If empty, a fifth of the corpus's documents.
  train_only: "constructions"  # If the corpus has this subfolder, it is never tested on.
  format: ""
  encoding: "utf-8-sig"
  mapping: ""
  coref_label: ""
  lang: "en"
  ner: "auto"
  config: "configs/default.cfg"
  name: "relations"  # The pipeline's package is <lang>_<name>.
  version: "0.1.0"
  output: "output"
  corpora: "assets"  # The public corpora. What is missing here is downloaded.

workflows:
  all: [convert, train, evaluate, experiment, package]
  benchmark: [benchmark-assets, benchmark-accuracy, benchmark-plain-text]
  bundle: [bundle-assets, bundle-ner, bundle-coref, bundle-relations]

# No step lists outputs, so none is skipped: a skipped step would miss a change to the library.
commands:
  - name: convert
    help: "Convert the corpus to JSONL and split it by document"
    script:
      - >-
        python scripts/split_corpus.py "${vars.corpus}" "${vars.output}/corpus"
        --test "${vars.test}" --train-only "${vars.train_only}" --format "${vars.format}"
        --encoding "${vars.encoding}" --mapping "${vars.mapping}"
        --coref-label "${vars.coref_label}"

  - name: train
    help: "Train the pipeline"
    script:
      - >-
        python -m relspacy train "${vars.output}/corpus/train.jsonl"
        --output "${vars.output}/model" --config "${vars.config}"
        --ner "${vars.ner}" --lang "${vars.lang}"

  - name: evaluate
    help: "Score it on given entities and on plain text, and write the HTML reports"
    script:
      - >-
        python scripts/score_pipeline.py "${vars.output}/model"
        "${vars.output}/corpus/test.jsonl" "${vars.output}"

  - name: experiment
    help: "Write the thesis's tables for this corpus"
    script:
      - >-
        python -m relspacy experiment "${vars.output}/corpus/experiment.jsonl"
        "${vars.output}/corpus/test.jsonl" --lang "${vars.lang}" --future-work
        --output "${vars.output}/experiments.html" --output "${vars.output}/experiments.md"

  - name: package
    help: "Build the library's wheel and the pipeline's in dist/"
    script:
      - >-
        python scripts/build_wheels.py "${vars.output}/model" dist
        --name "${vars.name}" --version "${vars.version}"

  - name: benchmark-assets
    help: "Download the benchmarks' corpora, or verify those at hand"
    script:
      - >-
        python -m benchmarks.assets redocred docred semeval2010-task8 bc5cdr
        --corpora "${vars.corpora}"

  - name: benchmark-accuracy
    help: "Measure accuracy on given entities, and write the thesis's tables"
    script:
      - python -m benchmarks.accuracy --corpora "${vars.corpora}" --output "${vars.output}/benchmark"

  - name: benchmark-plain-text
    help: "Measure the bundled model on plain text"
    script:
      - python -m benchmarks.plain_text --corpora "${vars.corpora}"

  - name: bundle-assets
    help: "Download the corpora that the bundled models learn from, or verify those at hand"
    script:
      - python -m benchmarks.assets --corpora "${vars.corpora}"

  - name: bundle-ner
    help: "Train the bundled entity recognizer"
    script:
      - python -m recipes.ner_teacher --corpora "${vars.corpora}"
      - python -m recipes.ner --corpora "${vars.corpora}"
      - python -m recipes.ner --corpora "${vars.corpora}" --resume --steps 4000

  - name: bundle-coref
    help: "Train the bundled co-reference weights"
    script:
      - python -m recipes.coref --corpora "${vars.corpora}"

  - name: bundle-relations
    help: "Train the bundled relation model"
    script:
      - python -m recipes.relations --corpora "${vars.corpora}"
