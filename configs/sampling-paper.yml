# Ruiz-Dolz et al. 2025 with its own models and settings, for a GPU.
study: sampling
description: The sampling study, as in the paper
corpora: [mtc, aaec, acsp, abstrct, us2016, qt30]
split: random
seeds: [0, 1]
negative_share: 0.65

thresholds:
  encoders: [&embedder sentence-transformers/all-roberta-large-v1]

samplers:
  ub: {"@samplers": argmine.RandomSampler.v1}
  lcs: &lcs {"@samplers": argmine.LongContextSampler.v1}
  scs: &scs {"@samplers": argmine.ShortContextSampler.v1}
  sss: &sss {"@samplers": argmine.SimilaritySampler.v1, encoder: *embedder, similar_share: null}
  # The paper leaves these two open.
  sss-half: {<<: *sss, similar_share: 0.5, fill_share: true}
  mixture:
    "@samplers": argmine.MixedSampler.v1
    parts: {lcs: *lcs, scs: *scs, sss: *sss}

models:
  roberta:
    model: &pair
      "@architectures": argmine.PairRelationModel.v1
      name: FacebookAI/roberta-base
      max_length: 256
      lr_scale: 1.0
    training: &training
      batch_size: 32
      # The paper gives no number of epochs, so dev decides.
      epochs: 20
      patience: 3
      optimizer: {"@optimizers": Adam.v1, learn_rate: 1.0e-5, L2: 0.0, grad_clip: 0.0}
  dialogpt:
    model: {<<: *pair, name: microsoft/DialoGPT-small}
    training: *training
