# The catalogue. Each key is a field of `Entry`, or under `source` of `Source`.
# commercial_use is true only where the licence clearly allows it.

starter:
  title: Starter corpus (model-written and model-labelled; its scores are no evidence of quality)
  licence: MIT
  citation: spacy-argmine
  commercial_use: true
  labelled_by: model

starter2:
  title: >-
    Starter corpus, part 2: whole essays, reports, messages and dialogues (model-written and
    model-labelled; its scores are no evidence of quality)
  licence: MIT
  citation: spacy-argmine
  commercial_use: true
  labelled_by: model

mtc:
  title: Argumentative microtexts
  licence: CC BY-NC-SA 4.0
  citation: Peldszus & Stede 2015, An annotated corpus of argumentative microtexts
  commercial_use: false
  source: &mtc
    name: mtc
    url: https://codeload.github.com/peldszus/arg-microtexts/tar.gz/6707c133de713130cabe647f2f218681d65fdc15
    saved_as:
      - arg-microtexts-6707c133de713130cabe647f2f218681d65fdc15.tar.gz
      - arg-microtexts-6707c133de713130cabe647f2f218681d65fdc15.zip
    pattern: 'corpus/((?:en|de)/micro_\w+\.(?:xml|txt))'
    sha256: 50c75d63cec4f82eff7c182871d2df9a7f2b6b3ab9f23059bf4cec58e872a7d6

mtc-de:
  title: Argumentative microtexts, German
  licence: CC BY-NC-SA 4.0
  citation: Peldszus & Stede 2015, An annotated corpus of argumentative microtexts
  commercial_use: false
  lang: de
  source: *mtc

mtc2:
  title: Argumentative microtexts, part 2
  licence: CC BY-NC-SA 4.0
  citation: >-
    Skeppstedt, Peldszus & Stede 2018, More or less controlled elicitation of argumentative text
  commercial_use: false
  source:
    name: mtc2
    url: https://codeload.github.com/discourse-lab/arg-microtexts-part2/tar.gz/99b652352212d69b76200f7ad85660b5b597c42a
    saved_as:
      - arg-microtexts-part2-99b652352212d69b76200f7ad85660b5b597c42a.tar.gz
      - arg-microtexts-part2-99b652352212d69b76200f7ad85660b5b597c42a.zip
    pattern: 'corpus/(micro_c\d+\.(?:xml|txt))'
    sha256: 7ca6c1e69305b0591f327ab45dd5db3a7cff76b08eef0e165a6728e1aa2f6f0a

abstrct:
  title: AbstRCT, abstracts of clinical trials
  licence: CC BY-NC-SA 4.0
  citation: >-
    Mayer, Cabrio & Villata 2020, Transformer-based Argument Mining for Healthcare Applications
  commercial_use: false
  source:
    name: abstrct
    url: https://codeload.github.com/launchnlp/MIDGARD/tar.gz/c4915868997bb7891429c03faa1ac0adead3fb33
    saved_as:
      - MIDGARD-c4915868997bb7891429c03faa1ac0adead3fb33.tar.gz
      - MIDGARD-c4915868997bb7891429c03faa1ac0adead3fb33.zip
      - abstrct-master.tar.gz
      - abstrct-master.zip
    pattern: 'AbstRCT_corpus/data/((?:train|dev|test)/\w+/\d+\.(?:txt|ann))'
    sha256: 55fe5f2d978a49a7277f800a1c758c65bccafd0bf1a7ac7a41bdc1f655651a5d

cdcp:
  title: Cornell eRulemaking Corpus, public comments
  licence: ODbL and DbCL
  citation: >-
    Park & Cardie 2018, A Corpus of eRulemaking User Comments for Measuring Evaluability of
    Arguments (the release of Niculae, Park & Cardie 2017)
  commercial_use: true
  source:
    name: cdcp
    url: https://codeload.github.com/AGalassi/StructurePrediction18/tar.gz/607c9fc24a28429a96bcca61929a62b934504936
    saved_as:
      - StructurePrediction18-607c9fc24a28429a96bcca61929a62b934504936.tar.gz
      - StructurePrediction18-607c9fc24a28429a96bcca61929a62b934504936.zip
      - cdcp_acl17.zip
    pattern: '((?:train|test)/\d+\.(?:txt|ann\.json))'
    sha256: 3f2c44836dcb8039cb245496f519aa6c50706c59224b5ec6eab9b08e5ef80737

aaec:
  title: Argument Annotated Essays, version 2
  licence: >-
    Academic and research use only; the data may not be published, displayed, passed on or used
    commercially (license.pdf in the download)
  citation: Stab & Gurevych 2017, Parsing Argumentation Structures in Persuasive Essays
  commercial_use: false
  source:
    name: aaec
    url: https://tudatalib.ulb.tu-darmstadt.de/handle/tudatalib/2422
    saved_as:
      - ArgumentAnnotatedEssays-2.0.zip
    pattern: '(brat-project-final/essay\d+\.(?:txt|ann)|train-test-split\.csv)'
    sha256: 4a0c1a54b317e6416c568b8ff3ff3420117b1761befe163f3a222c209daa962b
    # In the official zip, train-test-split.csv ends in a carriage return.
    other_sha256: 3e19847495cd9f0a60e5aa461e965371c9a28d83df040170b3e9d393775f14a4
    inner_zips: [ArgumentAnnotatedEssays-2.0.zip, brat-project-final.zip]
    by_hand: true

acsp:
  title: SciArg, computer graphics papers
  licence: not stated; the texts are published papers
  citation: >-
    Lauscher, Glavaš & Ponzetto 2018, An Argument-Annotated Corpus of Scientific Publications
    (texts: Fisas et al. 2016)
  commercial_use: false
  source:
    name: acsp
    url: https://raw.githubusercontent.com/submit-anonymously/argumentation/f275da0210ad702f3f829a90e09fe1204324b126/compiled_corpus.zip
    saved_as:
      - compiled_corpus.zip
    pattern: '(A\d\d\.(?:txt|ann))'
    sha256: e514a51433d0b83ddeb74cc8f70db21eaacc1ea2a9d7af931f66ba967c38efb5

us2016:
  title: US2016, election debates and reactions to them
  licence: not stated
  citation: >-
    Visser, Konat, Duthie, Koszowy, Budzynska & Reed 2020, Argumentation in the 2016 US presidential
    elections
  commercial_use: false
  source:
    name: us2016
    url: https://codeload.github.com/recap-utr/arguebase-public/tar.gz/807123a3d5033cd5099ac7cf638b8e1936887b69
    saved_as:
      - arguebase-public-807123a3d5033cd5099ac7cf638b8e1936887b69.tar.gz
      - arguebase-public-807123a3d5033cd5099ac7cf638b8e1936887b69.zip
    pattern: '(?:us2016|us-2016/format=aif,lang=en)/(nodeset\d+\.(?:json|txt))'
    sha256: 8e05bacc4fcd3c96de77500589ffc5ca647e1da26a9b90cd566009ad566b71dd

qt30:
  title: QT30, broadcast debates
  licence: not stated
  citation: >-
    Hautli-Janisz, Kikteva, Siskou, Gorska, Becker & Reed 2022, QT30: A Corpus of Argument and
    Conflict in Broadcast Debate
  commercial_use: false
  source:
    name: qt30
    url: https://codeload.github.com/recap-utr/arguebase-public/tar.gz/807123a3d5033cd5099ac7cf638b8e1936887b69
    saved_as:
      - arguebase-public-807123a3d5033cd5099ac7cf638b8e1936887b69.tar.gz
      - arguebase-public-807123a3d5033cd5099ac7cf638b8e1936887b69.zip
    pattern: 'qt30(?:/format=aif,lang=en)?/(nodeset\d+\.(?:json|txt))'
    sha256: 0e09a358b7001a9df56090fc5cc5f8e08ead0fb4dde856dc5b90344ab7fc8f8a

cmv:
  title: Change My View, forum threads, version 2
  licence: not stated
  citation: >-
    Hidey, Musi, Hwang, Muresan & McKeown 2017, Analyzing the Semantic Types of Claims and Premises
    in an Online Persuasive Forum (relations: Chakrabarty et al. 2019, AMPERSAND)
  commercial_use: false
  source:
    name: cmv
    url: https://codeload.github.com/chridey/change-my-view-modes/tar.gz/d1fe2b305539cecb975165eb90620634093ad9e9
    saved_as:
      - change-my-view-modes-d1fe2b305539cecb975165eb90620634093ad9e9.tar.gz
      - change-my-view-modes-d1fe2b305539cecb975165eb90620634093ad9e9.zip
    pattern: 'v2\.0/((?:positive|negative)/\d+\.xml)'
    sha256: b95df21f91058a4e96deb06a20dae0cccb24a54fef27e441f43a3c574d54bb22

usdeb:
  title: USElecDeb60To16, presidential debates
  licence: not stated
  citation: >-
    Haddadan, Cabrio & Villata 2019, Yes, we can! Mining Arguments in 50 Years of US Presidential
    Campaign Debates
  commercial_use: false
  source:
    name: usdeb
    url: https://raw.githubusercontent.com/ElecDeb60To16/Dataset/66b934f5dded3d3587fc231bd3ee64036cee3c04/ElecDeb60To16.zip
    saved_as:
      - ElecDeb60To16.zip
    pattern: '(\d+_\d{4}\.(?:txt|ann))'
    sha256: 8f189efd2db9004d1db6811a985d3dc7629827ea4f5f40237a9765397ec6da83

argkp:
  title: ArgKP-2021, arguments with their stance and key points
  licence: CDLA-Sharing-1.0
  citation: >-
    Bar-Haim et al. 2020, From Arguments to Key Points; Friedman et al. 2021, Overview of the 2021
    Key Point Analysis Shared Task
  commercial_use: true
  source:
    name: argkp
    url: https://codeload.github.com/IBM/KPA_2021_shared_task/tar.gz/2f5e2d5ad5a387fe731da2f00b423ce1d845c5d2
    saved_as:
      - KPA_2021_shared_task-2f5e2d5ad5a387fe731da2f00b423ce1d845c5d2.tar.gz
      - KPA_2021_shared_task-2f5e2d5ad5a387fe731da2f00b423ce1d845c5d2.zip
    pattern: '((?:kpm|test)_data/(?:arguments|key_points|labels)_(?:train|dev|test)\.csv)'
    sha256: 241edec00fb772ed92e554bd77ee77d51f1dcfa91d8ae13715c3aadcca941301

perspectrum:
  title: Perspectrum, perspectives for and against claims
  licence: CC BY-SA 4.0
  citation: Chen, Khashabi, Yin, Callison-Burch & Roth 2019, Seeing Things from a Different Angle
  commercial_use: true
  source:
    name: perspectrum
    url: https://codeload.github.com/CogComp/perspectrum/tar.gz/b42c27b85f20f2a35c0a0895698fa242ccf160ab
    saved_as:
      - perspectrum-b42c27b85f20f2a35c0a0895698fa242ccf160ab.tar.gz
      - perspectrum-b42c27b85f20f2a35c0a0895698fa242ccf160ab.zip
    pattern: '((?:dataset_split|perspective_pool|perspectrum_with_answers)_v1\.0\.json)'
    sha256: fa027f5cd1ddd98c253f28f12a0f74038a791b870d6f2296cd6e7d00a66e4c38

stsb:
  title: STS Benchmark, sentence pairs that calibrate the similarity sampler
  licence: >-
    scores CC BY-SA 4.0; the texts have licences of their own, among them Microsoft Research's terms
    (LICENSE in the download)
  citation: >-
    Cer, Diab, Agirre, Lopez-Gazpio & Specia 2017, SemEval-2017 Task 1 (CSV edition: Philip May)
  commercial_use: false
  source:
    name: stsb
    url: https://codeload.github.com/PhilipMay/stsb-multi-mt/tar.gz/30de0dec4ee199b7f42351d3f1a0b19592955385
    saved_as:
      - stsb-multi-mt-30de0dec4ee199b7f42351d3f1a0b19592955385.tar.gz
      - stsb-multi-mt-30de0dec4ee199b7f42351d3f1a0b19592955385.zip
    pattern: '(stsb-en-(?:train|dev|test)\.csv)'
    sha256: 454f0375c72fb8b3c1a0c7984e7fc69ec24801ee4a7144baeaaa9141a3b3f4f0
