"""The spaCy components. Configs and `nlp.add_pipe` reach them by their factories' names."""
