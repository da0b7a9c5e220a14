# Ruiz-Dolz et al. 2025 on a CPU: six corpora and four samplers, until dev stops rising.
study: sampling
description: The sampling study on all-MiniLM-L6-v2
corpora: [mtc, aaec, acsp, abstrct, us2016, qt30]
split: random
seeds: [0]
negative_share: 0.65
# Larger classes are scored on a sample of this size, weighted up.
scored_per_class: 1000

samplers:
  ub: {"@samplers": argmine.RandomSampler.v1}
  lcs: {"@samplers": argmine.LongContextSampler.v1}
  scs: {"@samplers": argmine.ShortContextSampler.v1}
  # Thresholds from STSb, as in the paper.
  sss:
    "@samplers": argmine.SimilaritySampler.v1
    encoder: &minilm sentence-transformers/all-MiniLM-L6-v2

models:
  minilm:
    model:
      "@architectures": argmine.PairRelationModel.v2
      max_length: 128
      encoder: {"@misc": argmine.Encoder.v1, name: *minilm, lr_scale: 0.15, mixed_precision: true}
    # The encoder's rate is lr_scale times the head's: 1.5e-4.
    training:
      batch_size: 32
      epochs: 40
      # An epoch is 25 steps on mtc and over 700 on qt30, so dev is scored by steps.
      # With a patience of 1, noise stopped qt30 within its first epoch.
      eval_frequency: 150
      patience: 2
      optimizer: {"@optimizers": Adam.v1, learn_rate: 1.0e-3}
