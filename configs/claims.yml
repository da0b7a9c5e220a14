# Schaefer et al. 2022: which training corpora let a claim detector cross domains.
study: claims
description: The claim study
size: paper
corpora: [cmv, aaec, mtc, usdeb]
titled: [aaec]
scenarios: [S1, S2, S3, S4, S5]
folds: 10
seeds: [0]

# Ours, in the place of the paper's Trankit and its neural discourse segmenter.
units:
  sentences: {factory: argmine_sentencizer}
  discourse: {factory: argmine_discourse_segmenter}

# The paper leaves these open.
matched:
  size: {size: smallest, corpora: [cmv, aaec, usdeb]}
  proportion: {claim_share: lowest}
  both: {size: smallest, claim_share: lowest}

models:
  roberta-argument:
    model: &sentence
      "@architectures": argmine.SentenceClaimModel.v2
      width: 256
      encoder: &encoder
        "@misc": argmine.Encoder.v1
        name: chkla/roberta-argument
        lr_scale: 0.02
        mixed_precision: true
    # The paper gives none of these. The encoder's rate is lr_scale times the head's: 2e-5.
    training: &training
      batch_size: 32
      epochs: 10
      patience: 2
      optimizer: {"@optimizers": Adam.v1, learn_rate: 1.0e-3}
  bert:
    model: {<<: *sentence, encoder: {<<: *encoder, name: google-bert/bert-base-cased}}
    training: *training
    only:
      - {scenario: [S1, S2, S3, S4, S5], units: [sentences]}

sizes:
  # For a GPU.
  paper: {}
  # Every scenario on an encoder that is frozen and cached, and the paper's training on mtc alone.
  laptop:
    models:
      frozen:
        model:
          <<: *sentence
          pooled: true
          encoder:
            <<: &roberta {<<: *encoder, name: FacebookAI/roberta-base}
            depth: 0.75
            top_layers: 4
            cut: 1.0
            cache: training/cache
        training:
          batch_size: 128
          epochs: 40
          max_steps: 700
          patience: 6
          dropout: 0.2
          optimizer: {"@optimizers": Adam.v1, learn_rate: 2.0e-3}
        only:
          - {units: [sentences]}
          - {scenario: [S1], corpus: [cmv, aaec, mtc]}
      fine-tuned:
        model: {<<: *sentence, encoder: *roberta}
        training: {<<: *training, batch_size: 16, patience: 3}
        only:
          - {scenario: [S1], corpus: [mtc], units: [sentences]}
