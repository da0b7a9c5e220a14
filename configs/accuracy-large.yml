# The config `argmine` on larger encoders, on the corpora where it is behind the papers.
study: accuracy
description: Our models on larger encoders
seeds: [0]

trials:
  # Frozen, to choose each corpus's encoder.
  dev:
    cmv/base: &claims
      train: [cmv]
      heads: [claim_classifier]
      split: dev
      settings: &pooled
        components.transformer.model: &frozen
          "@architectures": argmine.WindowedTransformer.v2
          window: 512
          encoder: &encoder
            "@misc": argmine.Encoder.v1
            name: ${vars.backbone}
            depth: 0.75
            top_layers: 4
            cut: 1.0
            mixed_precision: true
        components.claim_classifier.model:
          "@architectures": argmine.PooledClaimModel.v1
          tok2vec: {"@architectures": argmine.TransformerListener.v1}
    cmv/nli:
      <<: *claims
      settings: &nli {<<: *pooled, vars.backbone: cross-encoder/nli-deberta-v3-base}
    cmv/large:
      <<: *claims
      settings: &large {<<: *pooled, vars.backbone: FacebookAI/roberta-large}
    usdeb/base: {<<: *claims, train: [usdeb]}
    usdeb/nli: {<<: *claims, train: [usdeb], settings: *nli}
    usdeb/large: {<<: *claims, train: [usdeb], settings: *large}
    us2016/base: &dialogue
      train: [us2016]
      heads: [relation_classifier]
      split: dev
      settings: &links
        components.transformer.model: *frozen
        components.relation_classifier.min_links: 0.0
    us2016/nli:
      <<: *dialogue
      settings: {<<: *links, vars.backbone: cross-encoder/nli-deberta-v3-base}
    us2016/large:
      <<: *dialogue
      settings: &large_links {<<: *links, vars.backbone: FacebookAI/roberta-large}

  # On usdeb, neither encoder beats roberta-base.
  test:
    cmv: {<<: *claims, split: test, settings: *nli, seeds: [0, 1, 2]}
    us2016: &adapted
      train: [us2016]
      heads: [relation_classifier]
      settings:
        <<: *large_links
        components.transformer.frozen: false
        components.transformer.model:
          <<: *frozen
          # Of the 18 layers that are kept, 14 are frozen and cached.
          encoder: {<<: *encoder, cut: 0.78, adapter_rank: 16, lr_scale: 0.1}
        # With 12 epochs, qt30's dev peaks early.
        vars.epochs: 6
        vars.min_steps: 150
    qt30: {<<: *adapted, train: [qt30]}
