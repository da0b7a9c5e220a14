# Ruiz-Dolz et al. 2025 on a laptop: three corpora, a small encoder, and capped pairs.
study: sampling
description: The sampling study, reduced for a laptop
corpora: [mtc, abstrct, us2016]
statistics: [mtc, aaec, acsp, abstrct, us2016, qt30]
split: random
seeds: [0, 1]
negative_share: 0.65
# Larger classes are scored on a sample of this size, weighted up.
scored_per_class: 1000

thresholds:
  encoders: [&embedder sentence-transformers/paraphrase-MiniLM-L3-v2]

samplers:
  ub: {"@samplers": argmine.RandomSampler.v1}
  lcs: &lcs {"@samplers": argmine.LongContextSampler.v1}
  scs: &scs {"@samplers": argmine.ShortContextSampler.v1}
  sss: &sss {"@samplers": argmine.SimilaritySampler.v1, encoder: *embedder, similar_share: null}
  sss-half: {<<: *sss, similar_share: 0.5, fill_share: true}
  mixture:
    "@samplers": argmine.MixedSampler.v1
    parts: {lcs: *lcs, scs: *scs, sss: *sss}

models:
  bert-tiny:
    model:
      "@architectures": argmine.PairRelationModel.v1
      name: google/bert_uncased_L-2_H-128_A-2
      max_length: 96
      lr_scale: 1.0
    training:
      batch_size: 32
      epochs: 100
      max_steps: 200
      patience: null
      optimizer:
        "@optimizers": Adam.v1
        learn_rate:
          "@schedules": warmup_linear.v1
          initial_rate: 5.0e-4
          warmup_steps: 20
          total_steps: 200
