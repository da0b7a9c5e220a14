"""Time each architecture in turns with a plain PyTorch loop, on the same encoder and batches.

The plain loop has the least head that does the job, and fused AdamW. It trains on batches that were
tokenized beforehand. Ours runs spaCy's step, with the batcher and the sentencizer. On a CPU the
times are CPU time, so set OMP_NUM_THREADS=1.

    python scripts/bench/training.py [--encoder tiny|NAME] [--corpus mtc] [--steps 20] [--gpu-id 0]
"""

import argparse
import time
from collections.abc import Callable, Iterator
from itertools import chain, islice, repeat
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import spacy
import torch
from spacy.language import Language
from spacy.training import Example
from spacy.util import minibatch
from thinc.api import Adam, get_torch_default_device
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer, logging

from spacy_argmine.corpora import load
from spacy_argmine.graph import Graph, make_doc, set_sentences
from spacy_argmine.models import activate_gpu
from spacy_argmine.sampling import get_sampler, pairs_in
from spacy_argmine.sampling.batcher import make_pair_batcher
from spacy_argmine.sampling.document_batcher import make_document_batcher
from spacy_argmine.sampling.sentence_batcher import make_sentence_batcher

SMALL = "sentence-transformers/all-MiniLM-L6-v2"
BATCHERS = {
    "pair": lambda: make_pair_batcher(get_sampler("ub"), documents=False),
    "sentence": make_sentence_batcher,
    "context": make_document_batcher,
}
TURNS = 5


class Plain(nn.Module):
    """The encoder under a linear layer: on a pair's mean, a sentence's GRU, or every piece."""

    def __init__(self, name: str, kind: str) -> None:
        super().__init__()
        config = AutoConfig.from_pretrained(name, attention_probs_dropout_prob=0.0)
        self.encoder = AutoModel.from_pretrained(name, config=config, use_kernels=False)
        self.encoder.get_input_embeddings().requires_grad_(False)
        self.tokenizer, self.kind = AutoTokenizer.from_pretrained(name), kind
        self.gru = nn.GRU(config.hidden_size, 256, batch_first=True)
        self.output = nn.Linear(256 if kind == "sentence" else config.hidden_size, 3)
        self.to(device := get_torch_default_device())
        self.device, self.optimizer = device, torch.optim.AdamW(self.parameters(), 2e-5, fused=True)

    def tokenize(self, texts: list[Any]) -> Any:
        limit = 512 if self.kind == "context" else 128
        return self.tokenizer(
            texts, padding=True, truncation=True, max_length=limit, return_tensors="pt"
        )

    def forward(self, batch: Any) -> Tensor:
        batch = {name: values.to(self.device) for name, values in batch.items()}
        with torch.autocast("cuda", torch.bfloat16, enabled=self.device.type == "cuda"):
            states = self.encoder(**batch).last_hidden_state.float()
        mask = batch["attention_mask"]
        if self.kind == "pair":
            states = (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        if self.kind == "sentence":
            states = self.gru(states)[0][range(len(mask)), mask.sum(1) - 1]
        return self.output(states).flatten(0, -2)

    def learn(self, batches: list[Any]) -> None:
        self.train()
        for batch in batches:
            self(batch).log_softmax(-1)[:, 0].mean().neg().backward()
            nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            self.optimizer.step()
            self.optimizer.zero_grad()

    @torch.no_grad()
    def predict(self, texts: list[Any]) -> None:
        self.eval()
        for batch in minibatch(sorted(texts, key=lambda text: len("".join(text))), 32):
            self(self.tokenize(batch)).cpu()


def build(kind: str, name: str) -> Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("argmine_sentencizer")
    on_gpu = get_torch_default_device().type == "cuda"
    encoder = {"@misc": "argmine.Encoder.v1", "name": name, "mixed_precision": on_gpu}

    def model(architecture: str) -> dict[str, Any]:
        return {"model": {"@architectures": f"argmine.{architecture}.v2", "encoder": encoder}}

    if kind == "pair":
        nlp.add_pipe("argmine_relation_classifier", config=model("PairRelationModel"))
    elif kind == "sentence":
        nlp.add_pipe("argmine_claim_classifier", config=model("SentenceClaimModel"))
    else:
        nlp.add_pipe("argmine_transformer", config=model("WindowedTransformer") | {"frozen": False})
        for head in ("claim_classifier", "proposition_finder", "relation_classifier"):
            nlp.add_pipe(f"argmine_{head}")
    return nlp


def learn(nlp: Language, optimizer: Any, batches: Iterator[list[Example]]) -> None:
    for batch in batches:
        nlp.update(batch, drop=0.1, sgd=False, annotates=["argmine_sentencizer"])
        for _, pipe in nlp.pipeline[1:]:
            pipe.finish_update(optimizer)


def texts_of(kind: str, batch: list[Example]) -> list[Any]:
    if kind == "pair":
        return [(pair.source, pair.target) for example in batch for pair in pairs_in(example)]
    return [example.predicted.text for example in batch]


def units_of(kind: str, nlp: Language, graph: Graph) -> list[Any]:
    """Return what the encoder reads of a document."""
    if kind == "pair":
        texts = [graph.text[start:end] for start, end in graph.extents.values()]
        return [
            (a, b) for i, a in enumerate(texts) for j, b in enumerate(texts) if 0 < abs(i - j) <= 24
        ]
    if kind == "sentence":
        return [sentence.text for sentence in set_sentences(nlp.make_doc(graph.text)).sents]
    return [graph.text]


def seconds(job: Callable[..., Any], *arguments: Any) -> float:
    device = get_torch_default_device()
    clock = time.process_time if device.type == "cpu" else time.perf_counter
    start = clock()
    job(*arguments)
    if device.type != "cpu":
        torch.accelerator.synchronize()
    return clock() - start


def compare(kind: str, name: str, graphs: list[Graph], steps: int) -> None:
    nlp, plain = build(kind, name), Plain(name, kind)
    examples = [Example(nlp.make_doc(graph.text), make_doc(nlp, graph)) for graph in graphs]
    optimizer = nlp.initialize(lambda: examples, sgd=Adam(1e-3, L2=0.01, use_averages=False))
    ours, theirs = (chain.from_iterable(map(BATCHERS[kind](), repeat(examples))) for _ in range(2))
    asked = graphs[: 2 * steps]
    units = [unit for graph in asked for unit in units_of(kind, nlp, graph)]
    training, predicting = [], []
    for _ in range(1 + TURNS):
        batches = [plain.tokenize(texts_of(kind, batch)) for batch in islice(theirs, steps)]
        training.append(
            (seconds(learn, nlp, optimizer, islice(ours, steps)), seconds(plain.learn, batches))
        )
        docs = [make_doc(nlp, g.without("relations")) if kind == "pair" else g.text for g in asked]
        predicting.append((seconds(list, nlp.pipe(docs)), seconds(plain.predict, units)))
    for job, times, count in (("a step", training, steps), ("a document", predicting, len(asked))):
        own, other = (1000 * median(side) / count for side in zip(*times[1:], strict=True))
        print(f"| {kind} | {job} | {own:.1f} | {other:.1f} | {own / other:.2f} |", flush=True)


def save_tiny(folder: str) -> str:
    """With so little arithmetic, a CPU shows the overhead as a GPU does."""
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1}
    config = AutoConfig.from_pretrained(SMALL, num_attention_heads=1, **sizes)
    AutoModel.from_config(config).save_pretrained(folder)
    AutoTokenizer.from_pretrained(SMALL).save_pretrained(folder)
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("architectures", nargs="*", default=list(BATCHERS))
    parser.add_argument("--encoder", default="tiny")
    parser.add_argument("--corpus", default="starter")
    parser.add_argument("--steps", type=int, default=20, help="in each turn")
    parser.add_argument("--gpu-id", default="auto")
    options = parser.parse_args()
    activate_gpu(options.gpu_id)
    logging.disable_progress_bar()
    torch.backends.cuda.enable_cudnn_sdp(False)  # The plain loop gains from it too.
    graphs = load(options.corpus).splits["train"]
    print(f"{options.encoder} on {get_torch_default_device()}")
    print("| architecture | for | ours, ms | plain, ms | ratio |\n|---|---|--:|--:|--:|")
    with TemporaryDirectory() as folder:
        name = save_tiny(folder) if options.encoder == "tiny" else options.encoder
        for kind in options.architectures:
            compare(kind, name, graphs, options.steps)


if __name__ == "__main__":
    main()
