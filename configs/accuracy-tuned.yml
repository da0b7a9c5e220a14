# The config `argmine` with adapters above a cut, on the corpora where it is behind the papers.
study: accuracy
description: Our models, trained above the cut
seeds: [0]

trials:
  tuned:
    us2016: &dialogue
      train: [us2016]
      heads: [relation_classifier]
      negative_share: 0.65
      settings:
        # Of the nine layers that are kept, five are frozen and cached.
        <<: &adapters
          components.transformer.frozen: false
          components.transformer.model:
            "@architectures": argmine.WindowedTransformer.v2
            window: 512
            encoder:
              "@misc": argmine.Encoder.v1
              name: ${vars.backbone}
              depth: 0.75
              top_layers: 4
              cut: 0.56
              adapter_rank: 16
              lr_scale: 0.1
              mixed_precision: true
        components.relation_classifier.min_links: 0.0
    qt30: {<<: *dialogue, train: [qt30]}
    cmv:
      train: [cmv]
      heads: [claim_classifier]
      settings: &pooled
        <<: *adapters
        components.claim_classifier.model:
          "@architectures": argmine.PooledClaimModel.v1
          tok2vec: {"@architectures": argmine.TransformerListener.v1}
    usdeb: {train: [usdeb], heads: [claim_classifier], settings: {<<: *pooled, vars.epochs: 4}}
