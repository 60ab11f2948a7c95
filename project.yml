title: "Learn a domain's terms from reviews"
description: >
  From unlabelled reviews and a few seed words for each label, learn a lexicon and its patterns, score it,
  and tag new reviews. As it stands, it runs offline on a small sample of model-written reviews.
  Point it at your own files by editing the variables, or as in:
  `python -m spacy project run all . --vars.reviews my.csv --vars.seeds my.yml --vars.new_reviews my.csv`

# spaCy cannot pass a backslash or a double quote in a variable, so write paths with / on Windows too.
# It takes a separate value that starts with -- for an option of its own, so join such a value with =:
#   python -m spacy project run summarize . --vars.summary_options="--heads --top 20"
# In that form it deletes a -- inside a file's name or a condition, so set such a value below instead.
vars:
  reviews: "assets/reviews.jsonl"          # what it learns from
  seeds: "assets/seeds.yml"
  decisions: "assets/decisions.tsv"        # from the report or `lexboot suggest`, or an edited output/terms.tsv
  new_reviews: "assets/new_reviews.jsonl"  # what `tag` and `summarize` read
  by: ""                                   # for `summarize`: a field by which to split the reviews,
  by_month: ""                             # a date field by whose month to split them,
  groups: ""                               # and a file of named groups of terms, which `report` and `analyze` take too
  summary_options: ""                      # further options of `summarize`, such as "--heads --top 20"
  report_options: ""                       # of `report`
  analysis_options: ""                     # of `analyze`
  gold: "assets/gold.jsonl"                # labelled spans (.jsonl) or labelled terms (.tsv, .csv, .xlsx)
  method: "default"                        # a file in configs/methods, without .cfg
  base: ""                                 # a spaCy pipeline to build on, such as en_core_web_md
  n_process: -1                            # all cores
  package_name: "lexicon"
  package_version: "1.0.0"
  gold_terms: ""                           # for `experiments`: labelled terms, which `lexboot sample` starts
  gold_adjectives: ""                      # labelled adjectives, if gold_terms does not hold them
  tuning_seeds: ""                         # other seeds for the parameter sweeps

directories: ["assets", "configs", "scripts", "training", "metrics", "output", "packages"]

workflows:
  all:
    - preprocess
    - train
    - evaluate
    - tag
    - summarize
    - report

commands:
  - name: preprocess
    help: "Tokenise the reviews into DocBin shards."
    script:
      - >-
        python scripts/lexboot.py preprocess "${vars.reviews}" --output corpus --base "${vars.base}"
        --method "configs/methods/${vars.method}.cfg" --n-process ${vars.n_process}
    deps:
      - "${vars.reviews}"
      - "configs/methods/${vars.method}.cfg"
    outputs:
      - "corpus/corpus.json"

  - name: train
    help: "Learn the lexicon and patterns, save them as a spaCy pipeline, and export them as tables."
    script:
      - >-
        python scripts/lexboot.py learn corpus --seeds "${vars.seeds}" --output training/model
        --decisions "${vars.decisions}"
        --config "configs/methods/${vars.method}.cfg" --base "${vars.base}" --n-process ${vars.n_process}
      - "python scripts/export_terms.py training/model"
    deps:
      - "corpus/corpus.json"
      - "${vars.seeds}"
      # spaCy joins two bare variables into one path where they follow each other.
      - "configs/methods/${vars.method}.cfg"
      - "${vars.decisions}"
    outputs:
      - "training/model"
      - "output/terms.tsv"

  - name: evaluate
    help: "Score the pipeline against labelled data. The sample's labels score only the sample's pipeline."
    script:
      - 'python scripts/evaluate.py training/model "${vars.gold}" metrics/scores.json'
    deps:
      - "training/model"
      - "${vars.gold}"
      - "scripts/evaluate.py"
    outputs:
      - "metrics/scores.json"

  - name: tag
    help: "Tag the new reviews."
    script:
      - >-
        python scripts/lexboot.py tag training/model "${vars.new_reviews}" --output output/tagged.jsonl
        --n-process ${vars.n_process}
    deps:
      - "training/model"
      - "${vars.new_reviews}"
    outputs:
      - "output/tagged.jsonl"

  - name: summarize
    help: "Count each term's mentions, praise and complaints in the new reviews."
    script:
      - >-
        python scripts/lexboot.py summarize training/model "${vars.new_reviews}" --output output/summary.csv
        --by "${vars.by}" --by-month "${vars.by_month}" --groups "${vars.groups}"
        --n-process ${vars.n_process} ${vars.summary_options}
    # With no outputs to compare, it always runs: its options may name files that have changed.
    deps:
      - "training/model"
      - "${vars.new_reviews}"

  - name: report
    help: "Write a page on which to browse the lexicon, and to accept, reject or relabel its terms."
    script:
      - >-
        python scripts/lexboot.py report training/model "${vars.reviews}" --output output/report.html
        --groups "${vars.groups}"
        --n-process ${vars.n_process} ${vars.report_options}
    # It always runs, as `summarize` does.
    deps:
      - "training/model"
      - "${vars.reviews}"

  - name: analyze
    help: "Analyse the reviews with no seeds. It keeps the seeds and groups that you edit in its folder."
    script:
      - >-
        python scripts/lexboot.py analyze "${vars.reviews}" --output output/analysis
        --base "${vars.base}" --groups "${vars.groups}" --n-process ${vars.n_process} ${vars.analysis_options}
    # It always runs, as its folder holds inputs too.
    deps:
      - "${vars.reviews}"

  - name: experiments
    help: "Rerun the experiments of Ahmadi (2012) on the reviews, scored against gold_terms."
    script:
      - >-
        python scripts/lexboot.py experiments "${vars.reviews}" --seeds "${vars.seeds}"
        --terms "${vars.gold_terms}" --adjectives "${vars.gold_adjectives}" --tuning-seeds "${vars.tuning_seeds}"
        --base "${vars.base}" --n-process ${vars.n_process} --output metrics/experiments
    # With no outputs to compare, it always runs: some of its inputs are optional, and so cannot be deps.
    deps:
      - "${vars.reviews}"

  - name: package
    help: "Make the pipeline into a Python package, for `pip install`."
    script:
      - >-
        python -m spacy package training/model packages --name ${vars.package_name}
        --version ${vars.package_version} --build none --force
    deps:
      - "training/model"
    outputs_no_cache:
      - "packages/"

  - name: clean
    help: "Remove what the steps wrote, except packages, the analysis, and what holds your work."
    script:
      - "python scripts/clean.py"
    deps:
      - "scripts/clean.py"
