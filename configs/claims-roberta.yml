# Schaefer et al. 2022 on a CPU: S1 to S5 on frozen roberta-base, and S1 on mtc fine-tuned.
study: claims
description: The claim study on roberta-base
corpora: [cmv, aaec, mtc, usdeb]
titled: [aaec]
scenarios: [S1, S2, S3, S4, S5]
folds: 10
seeds: [0]

models:
  frozen:
    model:
      "@architectures": argmine.SentenceClaimModel.v2
      width: 256
      pooled: true
      encoder:
        "@misc": argmine.Encoder.v1
        name: &roberta FacebookAI/roberta-base
        depth: 0.75
        top_layers: 4
        cut: 1.0
        mixed_precision: true
        cache: training/cache
    training:
      batch_size: 128
      epochs: 40
      max_steps: 700
      patience: 6
      dropout: 0.2
      optimizer: {"@optimizers": Adam.v1, learn_rate: 2.0e-3}
  # The paper's model: every layer learns, at 2e-5, and the GRU reads every piece.
  fine-tuned:
    model:
      "@architectures": argmine.SentenceClaimModel.v2
      width: 256
      encoder: {"@misc": argmine.Encoder.v1, name: *roberta, lr_scale: 0.02, mixed_precision: true}
    training:
      batch_size: 16
      epochs: 10
      patience: 3
      optimizer: {"@optimizers": Adam.v1, learn_rate: 1.0e-3}
    only:
      - {scenario: [S1], corpus: [mtc]}
