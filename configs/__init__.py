"""The shipped training configs, installed as `spacy_argmine.configs`."""
