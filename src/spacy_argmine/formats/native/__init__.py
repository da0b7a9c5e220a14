"""The two formats that hold a whole graph: our JSONL, and spaCy's DocBin."""
