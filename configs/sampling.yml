# Ruiz-Dolz et al. 2025: how the choice of unrelated pairs shapes a relation classifier.
study: sampling
description: The sampling study
size: paper
corpora: [mtc, aaec, acsp, abstrct, us2016, qt30]
split: random
seeds: [0]
negative_share: 0.65

thresholds:
  encoders: [&embedder sentence-transformers/all-roberta-large-v1]

samplers: &samplers
  ub: {"@samplers": argmine.RandomSampler.v1}
  lcs: {"@samplers": argmine.LongContextSampler.v1}
  scs: {"@samplers": argmine.ShortContextSampler.v1}
  # Without a tail, the thresholds come from STSb, as in the paper.
  sss: &sss
    "@samplers": argmine.SimilaritySampler.v2
    encoder: *embedder
    tail: null
    ordered: false
    similar_share: null

models:
  roberta: &roberta
    model: &pair
      "@architectures": argmine.PairRelationModel.v2
      max_length: 256
      encoder: &encoder
        "@misc": argmine.Encoder.v1
        name: FacebookAI/roberta-base
        lr_scale: 1.0
        mixed_precision: true
    training: &training
      batch_size: 32
      # The paper gives no number of epochs, so dev decides.
      epochs: 20
      patience: 3
      optimizer: {"@optimizers": Adam.v1, learn_rate: 1.0e-5, L2: 0.0, grad_clip: 0.0}
  dialogpt:
    model: {<<: *pair, encoder: {<<: *encoder, name: microsoft/DialoGPT-small}}
    training: *training

sizes:
  # For a GPU.
  paper: {}
  # All six corpora on a small encoder.
  laptop:
    thresholds: {}
    # Larger classes are scored on a sample of this size, weighted up.
    scored_per_class: 1000
    samplers: &small_samplers
      <<: *samplers
      sss: {<<: *sss, encoder: &minilm sentence-transformers/all-MiniLM-L6-v2, similar_share: 0.5}
    models:
      minilm:
        # The encoder's rate is lr_scale times the head's: 1.5e-4.
        model: {<<: *pair, max_length: 128, encoder: {<<: *encoder, name: *minilm, lr_scale: 0.15}}
        training:
          batch_size: 32
          epochs: 40
          # An epoch is 25 steps on mtc and over 700 on qt30, so dev is scored by steps.
          eval_frequency: 150
          patience: 2
          optimizer: {"@optimizers": Adam.v1, learn_rate: 1.0e-3}
  # The paper's model on its smallest corpus, which a CPU can train.
  mtc:
    corpora: [mtc]
    thresholds: {}
    samplers: *small_samplers
    models: {roberta: *roberta}
