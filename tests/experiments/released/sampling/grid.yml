study: sampling
corpora: [mtc.jsonl, aaec.jsonl]
samplers:
  scs: {"@samplers": argmine.ShortContextSampler.v1}
models:
  tiny:
    model: {"@architectures": argmine.PairRelationModel.v1, name: encoder}
    training: {max_steps: 8, batch_size: 16, optimizer: {"@optimizers": Adam.v1, learn_rate: 1e-2}}
