# Schaefer et al. 2022 on a laptop: every scenario, on a small encoder that is frozen and cached.
study: claims
description: The claim study, reduced for a laptop
corpora: [cmv, aaec, mtc, usdeb]
titled: [aaec]
scenarios: [S1, S2, S3, S4, S5]
folds: 10
seeds: [0]

units:
  sentences: {factory: argmine_sentencizer}
  discourse: {factory: argmine_discourse_segmenter}

matched:
  size: {size: smallest, corpora: [cmv, aaec, usdeb]}
  proportion: {claim_share: lowest}
  both: {size: smallest, claim_share: lowest}

models:
  frozen:
    model: &frozen
      "@architectures": argmine.SentenceClaimModel.v1
      name: sentence-transformers/paraphrase-MiniLM-L3-v2
      width: 128
      top_layers: 3
      frozen: true
      pooled: true
      cache: training/cache
    training: &head
      batch_size: 128
      epochs: 20
      max_steps: 300
      patience: 4
      dropout: 0.2
      optimizer: {"@optimizers": Adam.v1, learn_rate: 2.0e-3}
    only:
      - {units: [sentences]}
      - {scenario: [S1], corpus: [cmv, aaec, mtc]}
  # The paper's model on the same encoder: every weight learns, and the GRU reads every piece.
  fine-tuned:
    model: {<<: *frozen, top_layers: 1, frozen: false, pooled: false, cache: null, lr_scale: 0.1}
    training:
      batch_size: 16
      epochs: 3
      patience: 3
      optimizer: {"@optimizers": Adam.v1, learn_rate: 1.0e-3}
    only:
      - {scenario: [S1], corpus: [mtc], units: [sentences]}
