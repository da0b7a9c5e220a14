title: spacy-argmine
description: >-
  Trains pipelines that map the arguments in raw text: claims, propositions, and support and
  attack links. Set a variable like this: `spacy project run all . --vars.seed 1`.

vars:
  # `auto` takes as many of the default corpora as can be had. Corpora that you name, with commas
  # between them, must all be there, and both kinds of pipeline then train on them.
  corpora: auto
  # Encoders, by hub name or folder. `auto` is the one in the config.
  backbone: auto
  pair_backbone: auto
  seed: 0
  # `auto` takes a usable GPU, and then fine-tunes the encoder. Or a GPU's number, or -1.
  gpu: auto
  # Further arguments of `argmine train` and `argmine sample`. On the command line, start them
  # with a space, or spaCy takes them for its own: --vars.train_args " --set vars.epochs=20"
  train_args: ""
  pair_args: ""
  sample_args: ""
  # The pipeline under training/ that `package` builds a wheel of.
  pipeline: argmine
  # The study that `study` runs, as STUDY-SIZE, and further arguments of `argmine experiment run`.
  grid: sampling-laptop
  experiment_args: ""

directories: [assets, corpus, training, metrics]

workflows:
  demo: [map-example]
  ready: [build-ready]
  all: [prepare, sample, train, train-sss, evaluate, evaluate-sss, example, summary]
  compare: [prepare, train-sss, train-other-samplers, compare-samplers]
  package: [score-package, build-package]
  study: [run-study]

commands:
  - name: map-example
    help: "Map an example text with the ready pipeline, as the page demo.html."
    script:
      - python -m spacy_argmine analyze fast docs/example.txt -o demo.html

  - name: build-ready
    help: "Train the ready pipelines again, in place of those in the package."
    script:
      - python -m scripts.ready

  - name: prepare
    help: "Fetch, verify and split the corpora."
    script:
      - python -m spacy_argmine prepare "${vars.corpora}"
      - python -m scripts.ready_maps "${vars.corpora}"
    # It skips finished corpora itself, and must notice one that has become available.
    no_skip: true

  - name: sample
    help: "Count the unrelated pairs that each sampler finds."
    script:
      - >-
        python -m spacy_argmine sample "${vars.corpora}" --examples 0 --seed ${vars.seed}
        --sampler ub,lcs,scs,sss --gpu-id ${vars.gpu}
        -o metrics/pools.json ${vars.sample_args}
    deps: [corpus]
    outputs: [metrics/pools.json]

  - name: train
    help: "Train the recommended pipeline: our context models."
    script:
      - >-
        python -m spacy_argmine train "${vars.corpora}" -o training/argmine
        --backbone "${vars.backbone}" --seed ${vars.seed} --gpu-id ${vars.gpu}
        --cache training/cache --no-test ${vars.train_args}
    deps: [corpus, configs/argmine.cfg, configs/argmine-gpu.cfg, configs/multilingual.cfg]
    outputs: [training/argmine]

  - name: train-sss
    help: "Train the pair model on very similar or very dissimilar pairs."
    script:
      - >-
        python -m spacy_argmine train "${vars.corpora}" -o training/relation-sss
        --config configs/relation-sss.cfg --backbone "${vars.pair_backbone}" --seed ${vars.seed}
        --gpu-id ${vars.gpu} --cache training/cache --no-test ${vars.pair_args}
    deps: [corpus, configs/relation-sss.cfg]
    outputs: [training/relation-sss]

  - name: train-other-samplers
    help: "Train it on random pairs, on pairs across two documents, and on pairs within one."
    script:
      - >-
        python -m spacy_argmine train "${vars.corpora}" -o training/relation-ub --sampler ub
        --config configs/relation-sss.cfg --backbone "${vars.pair_backbone}" --seed ${vars.seed}
        --gpu-id ${vars.gpu} --cache training/cache --no-test ${vars.pair_args}
      - >-
        python -m spacy_argmine train "${vars.corpora}" -o training/relation-lcs --sampler lcs
        --config configs/relation-sss.cfg --backbone "${vars.pair_backbone}" --seed ${vars.seed}
        --gpu-id ${vars.gpu} --cache training/cache --no-test ${vars.pair_args}
      - >-
        python -m spacy_argmine train "${vars.corpora}" -o training/relation-scs --sampler scs
        --config configs/relation-sss.cfg --backbone "${vars.pair_backbone}" --seed ${vars.seed}
        --gpu-id ${vars.gpu} --cache training/cache --no-test ${vars.pair_args}
    deps: [corpus, configs/relation-sss.cfg]
    outputs: [training/relation-ub, training/relation-lcs, training/relation-scs]

  - name: evaluate
    help: "Score the recommended pipeline on the test sets of its corpora."
    script:
      - >-
        python -m spacy_argmine evaluate training/argmine --gpu-id ${vars.gpu}
        -o metrics/argmine.json
    deps: [corpus, training/argmine]
    outputs: [metrics/argmine.json]

  - name: evaluate-sss
    help: "Score the pair model on the test sets of its corpora."
    script:
      - >-
        python -m spacy_argmine evaluate training/relation-sss --gpu-id ${vars.gpu}
        -o metrics/relation-sss.json
    deps: [corpus, training/relation-sss]
    outputs: [metrics/relation-sss.json]

  - name: compare-samplers
    help: "Score the four pair models side by side, on the same test pairs."
    script:
      - >-
        python -m spacy_argmine evaluate
        training/relation-ub,training/relation-lcs,training/relation-scs,training/relation-sss
        --gpu-id ${vars.gpu} -o metrics/samplers.json

  - name: example
    help: "Print the argument graph of an example text."
    script:
      - python -m spacy_argmine analyze training/argmine docs/example.txt

  - name: summary
    help: "Say what each pipeline was trained on, and how it scores."
    script:
      - python scripts/summary.py training/argmine training/relation-sss

  - name: score-package
    help: "Score the pipeline to be packaged, for its model card."
    script:
      - >-
        python -m spacy_argmine evaluate "training/${vars.pipeline}"
        --gpu-id ${vars.gpu} -o "metrics/${vars.pipeline}.json"
    deps: [corpus, "training/${vars.pipeline}"]
    outputs: ["metrics/${vars.pipeline}.json"]

  - name: build-package
    help: "Build a wheel of a pipeline, with its model card, under packages/."
    script:
      - python scripts/package.py training/${vars.pipeline} packages

  - name: run-study
    help: "Run a study's cells that are not done, and report it under metrics/."
    script:
      - python -m spacy_argmine prepare stsb
      - >-
        python -m spacy_argmine experiment run ${vars.grid} --gpu-id ${vars.gpu}
        ${vars.experiment_args}
      - python -m spacy_argmine experiment report ${vars.grid} -o metrics/${vars.grid}
