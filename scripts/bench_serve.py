"""Compare `argmine serve` under parallel clients with `nlp.pipe`, on the starter texts.

    python scripts/bench_serve.py [PIPELINE] [--clients 16] [--texts 128]

The clients have a process of their own, so that their work does not hold up the server's.
"""

import argparse
import json
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from http.client import HTTPConnection

import spacy_argmine
from spacy_argmine import corpora
from spacy_argmine.analysis import Pipeline, Predictor
from spacy_argmine.graph import decode, get_graph
from spacy_argmine.server import LOOPBACK, listen, run
from spacy_argmine.server.service import Limits, service_app


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pipeline", nargs="?", default="fast")
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--texts", type=int, default=128)
    arguments = parser.parse_args()
    graphs = (g for name in ("starter", "starter2") for g in corpora.load(name).splits["train"])
    texts = [graph.text for graph in graphs][: arguments.texts]

    clients = ProcessPoolExecutor(1)
    clients.submit(int).result()  # Started now, before there are threads.
    nlp = spacy_argmine.load(arguments.pipeline)
    nlp("Warm up. It takes a moment.")
    port = start_service(arguments.pipeline)
    ways = {
        "nlp.pipe": lambda: [get_graph(doc) for doc in nlp.pipe(texts)],
        "service": lambda: clients.submit(ask_all, port, texts, arguments.clients).result(),
    }
    results, seconds = {}, {name: [0.0, 0.0] for name in ways}
    for name in [*ways, *reversed(ways)]:  # In this order, a drift in speed favours neither.
        wall, cpu = time.perf_counter(), time.process_time()
        results[name] = ways[name]()
        seconds[name][0] += time.perf_counter() - wall
        seconds[name][1] += time.process_time() - cpu

    words = sum(len(text.split()) for text in texts)
    print(f"{len(texts)} texts, {words:,} words, twice each way")
    for name, (wall, cpu) in seconds.items():
        print(f"{name}: {2 * words / wall:,.0f} words/s, {2 * words / cpu:,.0f} words/CPU s")
    pairs = list(zip(*results.values(), strict=True))
    alike = [(a, b) for a, b in pairs if scores(a).keys() == scores(b).keys()]
    gap = max(abs(scores(a)[key] - scores(b)[key]) for a, b in alike for key in scores(a))
    print(f"Same decisions in {len(alike)} of {len(pairs)}; scores differ by at most {gap:.4f}")


def start_service(pipeline):
    listener = listen(LOOPBACK, 0)
    predict = Predictor(Pipeline.find(pipeline))
    app = service_app(predict, spacy_argmine.relate, pipeline, Limits())
    threading.Thread(target=run, args=(app, listener), daemon=True).start()
    ask_all(port := listener.getsockname()[1], ["Warm up. It takes a moment."], 1)
    return port


def ask_all(port, texts, clients):
    def ask(text):
        connection = HTTPConnection(LOOPBACK, port)
        body, headers = json.dumps({"text": text}), {"Content-Type": "application/json"}
        connection.request("POST", "/analyze", body, headers)
        with connection.getresponse() as response:
            return decode(json.load(response))

    with ThreadPoolExecutor(clients) as pool:
        return list(pool.map(ask, texts))


def scores(graph):
    """Map each of a graph's decisions to its score."""
    return {
        **{claim[:3]: claim.score for claim in graph.claims},
        **{(p.fragments, p.label): p.score for p in graph.propositions},
        **{pair[:3]: pair.score for pair in graph.pairs},
    }


if __name__ == "__main__":
    main()
