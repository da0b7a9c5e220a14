# The config `argmine`, trained on one corpus at a time, and scored at home and on the others.
study: accuracy
description: Our models on the papers' corpora
seeds: [0]
test_splits: {abstrct: test-neoplasm}
whole: [mtc]
settings: {vars.runtime: torch}

trials:
  test:
    mtc:
      train: [mtc, mtc2]
      heads: &both [claim_classifier, relation_classifier]
      folds: 5
      away: [aaec, acsp, abstrct, us2016, qt30]
      seeds: &three [0, 1, 2]
      # The floor on the links is for genres that a model has not met.
      settings: &no_floor {components.relation_classifier.min_links: 0.0}
    mtc-alone: {train: [mtc], heads: *both, folds: 5, settings: *no_floor}
    aaec:
      train: [aaec]
      heads: [claim_classifier, proposition_finder, relation_classifier]
      away: [mtc, acsp, abstrct, us2016, qt30]
      seeds: *three
      settings: *no_floor
    abstrct: &relations
      train: [abstrct]
      heads: [relation_classifier]
      away: [mtc, aaec, acsp, us2016, qt30]
      seeds: *three
      settings: *no_floor
    acsp:
      <<: *relations
      train: [acsp]
      away: [mtc, aaec, abstrct, us2016, qt30]
      settings:
        components.relation_classifier.min_links: 0.0
        # About five times as fast.
        <<: &small
          vars.backbone: sentence-transformers/all-MiniLM-L6-v2
          components.transformer.model.encoder.depth: 1.0
          components.transformer.model.encoder.top_layers: 3
    us2016:
      <<: *relations
      train: [us2016]
      away: [mtc, aaec, acsp, abstrct, qt30]
      negative_share: 0.65
    qt30:
      <<: *relations
      train: [qt30]
      away: [mtc, aaec, acsp, abstrct, us2016]
      negative_share: 0.65
    cmv: &claims
      train: [cmv]
      heads: [claim_classifier]
      seeds: *three
      settings:
        components.claim_classifier.model: &pooled
          "@architectures": argmine.PooledClaimModel.v1
          tok2vec: {"@architectures": argmine.TransformerListener.v1}
    usdeb: {<<: *claims, train: [usdeb]}

  # One corpus and the starter corpora, with the floor.
  across:
    starters: &across
      train: [starter, starter2]
      heads: [relation_classifier]
      at_home: false
      away: [mtc, aaec, acsp, abstrct, us2016, qt30]
    mtc: {<<: *across, train: [mtc, starter, starter2], away: [aaec, acsp, abstrct, us2016, qt30]}
    aaec: {<<: *across, train: [aaec, starter, starter2], away: [mtc, acsp, abstrct, us2016, qt30]}
    acsp:
      <<: *across
      train: [acsp, starter, starter2]
      away: [mtc, aaec, abstrct, us2016, qt30]
      settings: *small
    abstrct:
      {<<: *across, train: [abstrct, starter, starter2], away: [mtc, aaec, acsp, us2016, qt30]}
    us2016:
      {<<: *across, train: [us2016, starter, starter2], away: [mtc, aaec, acsp, abstrct, qt30]}
    qt30: {<<: *across, train: [qt30, starter, starter2], away: [mtc, aaec, acsp, abstrct, us2016]}

  # Claims, with each corpus left out.
  without:
    cmv: &without
      train: [aaec, mtc, usdeb]
      heads: [claim_classifier]
      at_home: false
      away: [cmv]
      settings:
        components.claim_classifier.model: {<<: *pooled, relative: true}
    aaec: {<<: *without, train: [cmv, mtc, usdeb], away: [aaec]}
    mtc: {<<: *without, train: [cmv, aaec, usdeb], away: [mtc]}
    usdeb: {<<: *without, train: [cmv, aaec, mtc], away: [usdeb]}
  without-with-starters:
    cmv: {<<: *without, train: [aaec, mtc, usdeb, starter, starter2]}
    aaec: {<<: *without, train: [cmv, mtc, usdeb, starter, starter2], away: [aaec]}
    mtc: {<<: *without, train: [cmv, aaec, usdeb, starter, starter2], away: [mtc]}
    usdeb: {<<: *without, train: [cmv, aaec, mtc, starter, starter2], away: [usdeb]}

  # cmv's files repeat their thread's opening post.
  folds:
    cmv/by-thread: {<<: *claims, folds: 5, seeds: [0]}
    cmv/by-file: {<<: *claims, folds: 5, seeds: [0], groups: false}

  # With adapters on the top layers, where the frozen encoder is behind the papers.
  adapters:
    us2016: &adapted
      train: [us2016]
      heads: [relation_classifier]
      negative_share: 0.65
      settings:
        <<: &adapters
          components.transformer.frozen: false
          components.transformer.model.encoder.cut: 0.56
          components.transformer.model.encoder.adapter_rank: 16
          components.transformer.model.encoder.lr_scale: 0.1
          components.transformer.model.encoder.mixed_precision: true
          components.transformer.model.encoder.save: trained
        components.relation_classifier.min_links: 0.0
    qt30: {<<: *adapted, train: [qt30]}
    cmv:
      train: [cmv]
      heads: [claim_classifier]
      settings: &adapted_claims {<<: *adapters, components.claim_classifier.model: *pooled}
    usdeb: {train: [usdeb], heads: [claim_classifier], settings: {<<: *adapted_claims, vars.epochs: 4}}

sizes:
  laptop: {settings: *small}
