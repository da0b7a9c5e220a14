# Why three cells of sampling-roberta are far from the paper's figures, with one change to each.
study: sampling
description: Checks on the sampling study on mtc, with roberta-base
corpora: [mtc]
split: random
seeds: [0]
negative_share: 0.65

samplers:
  ub: {"@samplers": argmine.RandomSampler.v1}
  scs: {"@samplers": argmine.ShortContextSampler.v1}
  # Thresholds from STSb, as in the paper. Nearly all of its negatives are dissimilar pairs.
  sss:
    "@samplers": argmine.SimilaritySampler.v1
    encoder: sentence-transformers/all-MiniLM-L6-v2

models:
  roberta:
    model: &roberta
      "@architectures": argmine.PairRelationModel.v2
      max_length: 256
      encoder:
        "@misc": argmine.Encoder.v1
        name: FacebookAI/roberta-base
        lr_scale: 1.0
        mixed_precision: true
    training: &training
      batch_size: 32
      epochs: 20
      patience: 3
      optimizer: {"@optimizers": Adam.v1, learn_rate: 1.0e-5, L2: 0.0, grad_clip: 0.0}
    only:
      - {sampler: [sss]}
  # The paper does not say how long it trained.
  six-epochs:
    model: *roberta
    training: {<<: *training, epochs: 6, patience: null}
    only:
      - {sampler: [ub, scs]}
