"""Compare `argmine serve` under parallel clients with `nlp.pipe`, on the starter texts.

    python scripts/bench/serve.py [PIPELINE] [--clients 16] [--texts 32] [--rounds 24]

The clients have a process of their own, so the CPU time is the server's alone. A shared
machine's speed drifts within seconds, so the rounds are many and short.
"""

import argparse
import json
import multiprocessing
import threading
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from http.client import HTTPConnection
from statistics import quantiles

LOOPBACK = "127.0.0.1"
LIST = 32


def main():
    import spacy_argmine
    from spacy_argmine import corpora
    from spacy_argmine.graph import decode, get_graph

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pipeline", nargs="?")
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--texts", type=int, default=32)
    parser.add_argument("--rounds", type=int, default=24)
    arguments = parser.parse_args()
    graphs = (g for name in ("starter", "starter2") for g in corpora.load(name).splits["train"])
    texts = [graph.text for graph in graphs][: arguments.texts]

    clients = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    nlp, port = spacy_argmine.load(arguments.pipeline), start_service(arguments.pipeline)

    def ask(bodies):
        return clients.submit(ask_all, port, bodies, arguments.clients).result()

    lists = [{"texts": texts[start : start + LIST]} for start in range(0, len(texts), LIST)]
    ways = {
        "nlp.pipe": lambda: [get_graph(doc) for doc in nlp.pipe(texts)],
        "a text a request": lambda: ask([{"text": text} for text in texts]),
        f"{LIST} texts a request": lambda: [graph for answer in ask(lists) for graph in answer],
    }
    results = {name: way() for name, way in ways.items()}
    walls, cpus = defaultdict(list), defaultdict(list)
    for turn in range(arguments.rounds):
        # Back and forth, so that a drift in speed favours none.
        for name in reversed(ways) if turn % 2 else ways:
            wall, cpu = time.perf_counter(), time.process_time()
            results[name] = ways[name]()
            walls[name].append(time.perf_counter() - wall)
            cpus[name].append(time.process_time() - cpu)

    words = sum(len(text.split()) for text in texts)
    print(f"{len(texts)} texts, {words:,} words, {arguments.rounds} times each way")
    expected = list(map(decisions, results["nlp.pipe"]))
    for name in ways:
        ratios = [base / own for base, own in zip(cpus["nlp.pipe"], cpus[name], strict=True)]
        low, _, high = quantiles(ratios)
        cpu, wall = (sum(times["nlp.pipe"]) / sum(times[name]) for times in (cpus, walls))
        found = results[name] if name == "nlp.pipe" else map(decode, results[name])
        same = sum(a == b for a, b in zip(map(decisions, found), expected, strict=True))
        print(
            f"{name}: {arguments.rounds * words / sum(cpus[name]):,.0f} words a CPU second. "
            f"Of nlp.pipe's rate: {cpu:.3f} in CPU time (quartiles {low:.2f} and {high:.2f}), "
            f"{wall:.2f} by the clock. "
            f"Same decisions in {same}."
        )


def start_service(pipeline):
    from spacy_argmine.analysis import PipelineChoice, Predictor
    from spacy_argmine.server import listen, run
    from spacy_argmine.server.service import Limits, Models, service_app

    listener = listen(LOOPBACK, 0)
    app = service_app(Models(Predictor(PipelineChoice.find(pipeline)), None, Limits()), "bench")
    threading.Thread(target=run, args=(app, listener), daemon=True).start()
    return listener.getsockname()[1]


def ask_all(port, bodies, clients):
    def ask(body):
        connection = HTTPConnection(LOOPBACK, port)
        headers = {"Content-Type": "application/json"}
        connection.request("POST", "/analyze", json.dumps(body).encode(), headers)
        with connection.getresponse() as response:
            return json.load(response)

    with ThreadPoolExecutor(clients) as pool:
        return list(pool.map(ask, bodies))


def decisions(graph):
    return (
        [claim[:3] for claim in graph.claims],
        [(p.fragments, p.label) for p in graph.propositions],
        [pair[:3] for pair in graph.pairs],
    )


if __name__ == "__main__":
    main()
