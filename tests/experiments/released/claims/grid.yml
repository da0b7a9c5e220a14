study: claims
corpora: [mtc.jsonl]
scenarios: [S1]
folds: 3
models:
  tiny:
    model: {"@architectures": argmine.SentenceClaimModel.v1, name: encoder, width: 8}
    training: {max_steps: 8, batch_size: 16, optimizer: {"@optimizers": Adam.v1, learn_rate: 1e-2}}
