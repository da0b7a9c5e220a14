import spacy_argmine.graph  # noqa: F401

make_sentencizer = make_transformer = make_claim_classifier = None
make_proposition_finder = make_relation_classifier = None
