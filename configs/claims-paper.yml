# Schaefer et al. 2022 with its own encoders, fine-tuned, for a GPU.
study: claims
description: The claim study, as in the paper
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
      "@architectures": argmine.SentenceClaimModel.v1
      name: chkla/roberta-argument
      width: 256
      lr_scale: 0.02
    # The paper gives none of these. The encoder's rate is lr_scale times the head's: 2e-5.
    training: &training
      batch_size: 32
      epochs: 10
      patience: 2
      optimizer: {"@optimizers": Adam.v1, learn_rate: 1.0e-3}
  bert:
    model: {<<: *sentence, name: google-bert/bert-base-cased}
    training: *training
    only:
      - {scenario: [S1, S2, S3, S4, S5], units: [sentences]}
