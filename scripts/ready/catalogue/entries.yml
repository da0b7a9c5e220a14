# In the form of the package's catalogue.

everyday:
  title: >-
    Everyday comments, reviews, posts and essays (model-written and model-labelled; its scores are
    no evidence of quality)
  licence: MIT
  citation: spacy-argmine
  commercial_use: true
  labelled_by: model

polis:
  title: >-
    Polis, real statements from public conversations (model-labelled; its scores are no evidence of
    quality)
  licence: CC BY 4.0; our labels MIT
  citation: >-
    The Computational Democracy Project; gathered with the Polis software (compdemocracy.org/polis,
    compdemocracy.org/case-studies)
  commercial_use: true
  labelled_by: model
  source:
    name: polis
    url: https://codeload.github.com/compdemocracy/openData/tar.gz/0bc2ce0f32c673f68da20b57bce15c457aa787b5
    saved_as:
      - openData-0bc2ce0f32c673f68da20b57bce15c457aa787b5.tar.gz
      - openData-0bc2ce0f32c673f68da20b57bce15c457aa787b5.zip
    pattern: |-
      ((?x:
        15-per-hour-seattle
        | american-assembly\.bowling-green
        | brexit-consensus
        | canadian-electoral-reform
        | football-concussions
        | london\.youth\.policing
        | march-on\.operation-marchin-orders
        | scoop-hivemind\.affordable-housing
        | scoop-hivemind\.biodiversity
        | scoop-hivemind\.freshwater
        | scoop-hivemind\.taxes
        | scoop-hivemind\.ubi
      )/comments\.csv)
    sha256: 66e41b29cf54c66e14bbaaa7a7a65e5e221769b9ad7b89454546b6a07c0c1ba4

gum:
  title: >-
    GUM, passages of biographies, news and travel guides that do not argue (labels derived by rule
    from the corpus authors' discourse annotation)
  licence: annotations CC BY 4.0; texts CC BY-SA 3.0 (Wikipedia, Wikivoyage), CC BY 2.5 (Wikinews)
  citation: >-
    Zeldes 2017, The GUM Corpus: Creating Multilayer Resources in the Classroom
  commercial_use: true
  labelled_by: rule
  source:
    name: gum
    url: https://codeload.github.com/amir-zeldes/gum/tar.gz/72ce5ac14978a324c2fd18d49484e65292cbe316
    saved_as:
      - gum-72ce5ac14978a324c2fd18d49484e65292cbe316.tar.gz
      - gum-72ce5ac14978a324c2fd18d49484e65292cbe316.zip
    pattern: '(dep/GUM_(?:bio|news|voyage)_\w+\.conllu|splits\.md)'
    sha256: 6d16758a55573fa3792c7e9ae3e950a7022dbbd45bbc42c3d45924b5e28a7634
