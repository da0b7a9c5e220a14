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
  # Further arguments of `argmine experiment run`: --vars.experiment_args " --ray local"
  experiment_args: ""

directories: [assets, corpus, training, metrics]

workflows:
  demo: [map-example]
  ready: [build-ready]
  all: [prepare, sample, train, train-sss, evaluate, evaluate-sss, example, summary]
  compare: [prepare, train-ub, train-lcs, train-scs, train-sss, compare-samplers]
  package: [score-package, build-package]
  sampling-laptop: [prepare-sampling, run-sampling-laptop]
  sampling-paper: [prepare-sampling, run-sampling-paper]
  claims-laptop: [prepare-claims, run-claims-laptop]
  claims-paper: [prepare-claims, run-claims-paper]
  sampling-minilm: [prepare-sampling, run-sampling-minilm]
  sampling-minilm-v2: [prepare-sampling, run-sampling-minilm-v2]
  sampling-roberta: [prepare-sampling, run-sampling-roberta]
  sampling-checks: [prepare-sampling, run-sampling-checks]
  claims-roberta: [prepare-claims, run-claims-roberta]
  accuracy: [prepare-accuracy, run-accuracy]
  accuracy-tuned: [prepare-accuracy, run-accuracy-tuned]
  accuracy-large: [prepare-accuracy, run-accuracy-large]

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

  - name: train-ub
    help: "Train the pair model on random pairs."
    script:
      - >-
        python -m spacy_argmine train "${vars.corpora}" -o training/relation-ub
        --config configs/relation-ub.cfg --backbone "${vars.pair_backbone}" --seed ${vars.seed}
        --gpu-id ${vars.gpu} --cache training/cache --no-test ${vars.pair_args}
    deps: [corpus, configs/relation-ub.cfg]
    outputs: [training/relation-ub]

  - name: train-lcs
    help: "Train the pair model on pairs across two documents."
    script:
      - >-
        python -m spacy_argmine train "${vars.corpora}" -o training/relation-lcs
        --config configs/relation-lcs.cfg --backbone "${vars.pair_backbone}" --seed ${vars.seed}
        --gpu-id ${vars.gpu} --cache training/cache --no-test ${vars.pair_args}
    deps: [corpus, configs/relation-lcs.cfg]
    outputs: [training/relation-lcs]

  - name: train-scs
    help: "Train the pair model on pairs within a document."
    script:
      - >-
        python -m spacy_argmine train "${vars.corpora}" -o training/relation-scs
        --config configs/relation-scs.cfg --backbone "${vars.pair_backbone}" --seed ${vars.seed}
        --gpu-id ${vars.gpu} --cache training/cache --no-test ${vars.pair_args}
    deps: [corpus, configs/relation-scs.cfg]
    outputs: [training/relation-scs]

  - name: train-sss
    help: "Train the pair model on very similar or very dissimilar pairs."
    script:
      - >-
        python -m spacy_argmine train "${vars.corpora}" -o training/relation-sss
        --config configs/relation-sss.cfg --backbone "${vars.pair_backbone}" --seed ${vars.seed}
        --gpu-id ${vars.gpu} --cache training/cache --no-test ${vars.pair_args}
    deps: [corpus, configs/relation-sss.cfg]
    outputs: [training/relation-sss]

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

  - name: prepare-sampling
    help: "Prepare the corpora of the sampling study."
    script:
      - python -m spacy_argmine prepare mtc,aaec,acsp,abstrct,us2016,qt30,stsb

  - name: prepare-claims
    help: "Prepare the corpora of the claim study."
    script:
      - python -m spacy_argmine prepare cmv,aaec,mtc,usdeb

  - name: prepare-accuracy
    help: "Prepare the corpora of both papers."
    script:
      - python -m spacy_argmine prepare mtc,mtc2,aaec,acsp,abstrct,us2016,qt30,cmv,usdeb

  - name: run-sampling-laptop
    help: "The sampling study, reduced for a laptop."
    script:
      - >-
        python -m spacy_argmine experiment run configs/sampling-laptop.yml
        --gpu-id ${vars.gpu} ${vars.experiment_args}
      - python -m spacy_argmine experiment report configs/sampling-laptop.yml -o results

  - name: run-sampling-paper
    help: "The sampling study, as in the paper, for a GPU."
    script:
      - >-
        python -m spacy_argmine experiment run configs/sampling-paper.yml
        --gpu-id ${vars.gpu} ${vars.experiment_args}
      - python -m spacy_argmine experiment report configs/sampling-paper.yml

  - name: run-claims-laptop
    help: "The claim study, reduced for a laptop."
    script:
      - >-
        python -m spacy_argmine experiment run configs/claims-laptop.yml
        --gpu-id ${vars.gpu} ${vars.experiment_args}
      - python -m spacy_argmine experiment report configs/claims-laptop.yml -o results

  - name: run-claims-paper
    help: "The claim study, as in the paper, for a GPU."
    script:
      - >-
        python -m spacy_argmine experiment run configs/claims-paper.yml
        --gpu-id ${vars.gpu} ${vars.experiment_args}
      - python -m spacy_argmine experiment report configs/claims-paper.yml

  - name: run-sampling-minilm
    help: "The sampling study on all six corpora, with MiniLM."
    script:
      - >-
        python -m spacy_argmine experiment run configs/sampling-minilm.yml
        --gpu-id ${vars.gpu} ${vars.experiment_args}
      - python -m spacy_argmine experiment report configs/sampling-minilm.yml -o results/sampling-minilm

  - name: run-sampling-minilm-v2
    help: "The same at a higher rate, with the paper's thresholds for sss."
    script:
      - >-
        python -m spacy_argmine experiment run configs/sampling-minilm-v2.yml
        --gpu-id ${vars.gpu} ${vars.experiment_args}
      - >-
        python -m spacy_argmine experiment report configs/sampling-minilm-v2.yml
        -o results/sampling-minilm-v2

  - name: run-sampling-roberta
    help: "The sampling study on mtc, with the paper's roberta-base."
    script:
      - >-
        python -m spacy_argmine experiment run configs/sampling-roberta.yml
        --gpu-id ${vars.gpu} ${vars.experiment_args}
      - python -m spacy_argmine experiment report configs/sampling-roberta.yml -o results/sampling-roberta

  - name: run-sampling-checks
    help: "Its cells that are far from the paper, with one change to each."
    script:
      - >-
        python -m spacy_argmine experiment run configs/sampling-checks.yml
        --gpu-id ${vars.gpu} ${vars.experiment_args}
      - python -m spacy_argmine experiment report configs/sampling-checks.yml -o results/sampling-checks

  - name: run-claims-roberta
    help: "The claim study on roberta-base."
    script:
      - >-
        python -m spacy_argmine experiment run configs/claims-roberta.yml
        --gpu-id ${vars.gpu} ${vars.experiment_args}
      - python -m spacy_argmine experiment report configs/claims-roberta.yml -o results/claims-roberta

  - name: run-accuracy
    help: "Our models on each of the papers' corpora."
    script:
      - >-
        python -m spacy_argmine experiment run configs/accuracy.yml
        --gpu-id ${vars.gpu} ${vars.experiment_args}
      - python -m spacy_argmine experiment report configs/accuracy.yml -o results/accuracy

  - name: run-accuracy-tuned
    help: "Our models, trained above the cut, on us2016, qt30, cmv and usdeb."
    script:
      - >-
        python -m spacy_argmine experiment run configs/accuracy-tuned.yml
        --gpu-id ${vars.gpu} ${vars.experiment_args}
      - python -m spacy_argmine experiment report configs/accuracy-tuned.yml -o results/accuracy-tuned

  - name: run-accuracy-large
    help: "Our models on larger encoders, on us2016, qt30, cmv and usdeb."
    script:
      - >-
        python -m spacy_argmine experiment run configs/accuracy-large.yml
        --gpu-id ${vars.gpu} ${vars.experiment_args}
      - python -m spacy_argmine experiment report configs/accuracy-large.yml -o results/accuracy-large
