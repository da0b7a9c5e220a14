# Ruiz-Dolz et al. 2025 on a CPU: all six corpora and four samplers, until dev stops rising.
study: sampling
description: The sampling study on all-MiniLM-L6-v2
corpora: [mtc, aaec, acsp, abstrct, us2016, qt30]
split: random
seeds: [0]
negative_share: 0.65
# Larger classes are scored on a sample of this size, weighted up.
scored_per_class: 2000

samplers:
  ub: {"@samplers": argmine.RandomSampler.v1}
  lcs: {"@samplers": argmine.LongContextSampler.v1}
  scs: {"@samplers": argmine.ShortContextSampler.v1}
  sss:
    "@samplers": argmine.SimilaritySampler.v2
    encoder: &minilm sentence-transformers/all-MiniLM-L6-v2

models:
  minilm:
    model:
      "@architectures": argmine.PairRelationModel.v2
      max_length: 128
      encoder: {"@misc": argmine.Encoder.v1, name: *minilm, lr_scale: 0.05, mixed_precision: true}
    # The encoder's rate is lr_scale times the head's: 5e-5.
    training:
      batch_size: 32
      epochs: 30
      patience: 2
      optimizer: {"@optimizers": Adam.v1, learn_rate: 1.0e-3}
