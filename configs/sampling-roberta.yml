# Ruiz-Dolz et al. 2025 on a CPU: its own roberta-base and settings, on its smallest corpus.
study: sampling
description: The sampling study on mtc, with roberta-base
corpora: [mtc]
split: random
seeds: [0, 1]
negative_share: 0.65

samplers:
  ub: {"@samplers": argmine.RandomSampler.v1}
  lcs: {"@samplers": argmine.LongContextSampler.v1}
  scs: {"@samplers": argmine.ShortContextSampler.v1}
  sss:
    "@samplers": argmine.SimilaritySampler.v2
    encoder: sentence-transformers/all-MiniLM-L6-v2

models:
  roberta:
    model:
      "@architectures": argmine.PairRelationModel.v2
      max_length: 256
      encoder:
        "@misc": argmine.Encoder.v1
        name: FacebookAI/roberta-base
        lr_scale: 1.0
        mixed_precision: true
    training:
      batch_size: 32
      # The paper gives no number of epochs, so dev decides.
      epochs: 20
      patience: 3
      optimizer: {"@optimizers": Adam.v1, learn_rate: 1.0e-5, L2: 0.0, grad_clip: 0.0}
