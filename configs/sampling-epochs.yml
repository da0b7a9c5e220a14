# sampling-roberta with six epochs, for the samplers that end far above the paper's figures there.
# The paper does not say how long it trained.
study: sampling
description: The sampling study on mtc, with roberta-base stopped after six epochs
corpora: [mtc]
split: random
seeds: [0]
negative_share: 0.65
statistics: []

samplers:
  ub: {"@samplers": argmine.RandomSampler.v1}
  scs: {"@samplers": argmine.ShortContextSampler.v1}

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
      epochs: 6
      patience: null
      optimizer: {"@optimizers": Adam.v1, learn_rate: 1.0e-5, L2: 0.0, grad_clip: 0.0}
