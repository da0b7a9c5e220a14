"""The catalogue's corpora: where each comes from, whom to credit, and what reads it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal

from spacy_argmine.corpora._corpus import Splits
from spacy_argmine.corpora._source import Source
from spacy_argmine.corpora._starter import read_everyday, read_starter
from spacy_argmine.corpora.catalogue import (
    _aaec,
    _abstrct,
    _acsp,
    _aifdb,
    _cdcp,
    _cmv,
    _gum,
    _microtexts,
    _polis,
    _stance,
    _usdeb,
)
from spacy_argmine.formats import Report

AUTO = ("starter", "starter2", "mtc", "mtc2", "cdcp", "abstrct", "stsb")


@dataclass(frozen=True)
class Entry:
    """A corpus of the catalogue.

    `read` takes the source's unpacked files, and returns the official splits, or else everything
    as `train`. A corpus inside the package has `read_shipped` instead, and stsb, which holds no
    graphs, has neither. `commercial_use` is True only where the licence clearly allows it.
    """

    name: str
    title: str
    licence: str
    citation: str
    source: Source | None = None
    read: Callable[[Path, Report], Splits] | None = None
    lang: str = "en"
    read_shipped: Callable[[], Splits] | None = None
    commercial_use: bool = False
    labelled_by: Literal["people", "model", "rule"] = "people"


def _repository(
    name: str, repository: str, commit: str, *also: str, data: str, sha256: str
) -> Source:
    url = f"https://codeload.github.com/{repository}/tar.gz/{commit}"
    saved_as = f"{repository.split('/')[1]}-{commit}"
    return Source(name, url, (f"{saved_as}.tar.gz", f"{saved_as}.zip", *also), data, sha256)


def _file(name: str, repository: str, commit: str, file: str, *, data: str, sha256: str) -> Source:
    url = f"https://raw.githubusercontent.com/{repository}/{commit}/{file}"
    return Source(name, url, (file,), data, sha256)


def _shipped(name: str, title: str, read: Callable[[], Splits]) -> Entry:
    return Entry(
        name,
        f"{title} (model-written and model-labelled; its scores are no evidence of quality)",
        "MIT",
        "spacy-argmine",
        read_shipped=read,
        commercial_use=True,
        labelled_by="model",
    )


_ARGUEBASE = ("recap-utr/arguebase-public", "807123a3d5033cd5099ac7cf638b8e1936887b69")

_MTC = Entry(
    "mtc",
    "Argumentative microtexts",
    "CC BY-NC-SA 4.0",
    "Peldszus & Stede 2015, An annotated corpus of argumentative microtexts",
    _repository(
        "mtc",
        "peldszus/arg-microtexts",
        "6707c133de713130cabe647f2f218681d65fdc15",
        data=r"corpus/((?:en|de)/micro_\w+\.(?:xml|txt))",
        sha256="50c75d63cec4f82eff7c182871d2df9a7f2b6b3ab9f23059bf4cec58e872a7d6",
    ),
    partial(_microtexts.read, subfolder="en"),
)

_ENTRIES = (
    _shipped("starter", "Starter corpus", lambda: {"train": read_starter("starter")}),
    _shipped(
        "starter2",
        "Starter corpus, part 2: whole essays, reports, messages and dialogues",
        lambda: {"train": read_starter("starter2")},
    ),
    _shipped("everyday", "Everyday comments, reviews, posts and essays", read_everyday),
    _MTC,
    replace(
        _MTC,
        name="mtc-de",
        title="Argumentative microtexts, German",
        read=partial(_microtexts.read, subfolder="de"),
        lang="de",
    ),
    Entry(
        "mtc2",
        "Argumentative microtexts, part 2",
        "CC BY-NC-SA 4.0",
        "Skeppstedt, Peldszus & Stede 2018, More or less controlled elicitation of "
        "argumentative text",
        _repository(
            "mtc2",
            "discourse-lab/arg-microtexts-part2",
            "99b652352212d69b76200f7ad85660b5b597c42a",
            data=r"corpus/(micro_c\d+\.(?:xml|txt))",
            sha256="7ca6c1e69305b0591f327ab45dd5db3a7cff76b08eef0e165a6728e1aa2f6f0a",
        ),
        _microtexts.read,
    ),
    Entry(
        "abstrct",
        "AbstRCT, abstracts of clinical trials",
        "CC BY-NC-SA 4.0",
        "Mayer, Cabrio & Villata 2020, Transformer-based Argument Mining for Healthcare "
        "Applications",
        _repository(
            "abstrct",
            "launchnlp/MIDGARD",
            "c4915868997bb7891429c03faa1ac0adead3fb33",
            "abstrct-master.tar.gz",
            "abstrct-master.zip",
            data=r"AbstRCT_corpus/data/((?:train|dev|test)/\w+/\d+\.(?:txt|ann))",
            sha256="55fe5f2d978a49a7277f800a1c758c65bccafd0bf1a7ac7a41bdc1f655651a5d",
        ),
        _abstrct.read,
    ),
    Entry(
        "cdcp",
        "Cornell eRulemaking Corpus, public comments",
        "ODbL and DbCL",
        "Park & Cardie 2018, A Corpus of eRulemaking User Comments for Measuring Evaluability "
        "of Arguments (the release of Niculae, Park & Cardie 2017)",
        _repository(
            "cdcp",
            "AGalassi/StructurePrediction18",
            "607c9fc24a28429a96bcca61929a62b934504936",
            "cdcp_acl17.zip",
            data=r"((?:train|test)/\d+\.(?:txt|ann\.json))",
            sha256="3f2c44836dcb8039cb245496f519aa6c50706c59224b5ec6eab9b08e5ef80737",
        ),
        _cdcp.read,
        commercial_use=True,
    ),
    Entry(
        "aaec",
        "Argument Annotated Essays, version 2",
        "Academic and research use only; the data may not be published, displayed, passed on "
        "or used commercially (license.pdf in the download)",
        "Stab & Gurevych 2017, Parsing Argumentation Structures in Persuasive Essays",
        Source(
            "aaec",
            "https://tudatalib.ulb.tu-darmstadt.de/handle/tudatalib/2422",
            ("ArgumentAnnotatedEssays-2.0.zip",),
            r"(brat-project-final/essay\d+\.(?:txt|ann)|train-test-split\.csv)",
            "4a0c1a54b317e6416c568b8ff3ff3420117b1761befe163f3a222c209daa962b",
            inner_zips=("ArgumentAnnotatedEssays-2.0.zip", "brat-project-final.zip"),
            by_hand=True,
            # In the official zip, train-test-split.csv ends in a carriage return.
            other_sha256="3e19847495cd9f0a60e5aa461e965371c9a28d83df040170b3e9d393775f14a4",
        ),
        _aaec.read,
    ),
    Entry(
        "acsp",
        "SciArg, computer graphics papers",
        "not stated; the texts are published papers",
        "Lauscher, Glavaš & Ponzetto 2018, An Argument-Annotated Corpus of Scientific "
        "Publications (texts: Fisas et al. 2016)",
        _file(
            "acsp",
            "submit-anonymously/argumentation",
            "f275da0210ad702f3f829a90e09fe1204324b126",
            "compiled_corpus.zip",
            data=r"(A\d\d\.(?:txt|ann))",
            sha256="e514a51433d0b83ddeb74cc8f70db21eaacc1ea2a9d7af931f66ba967c38efb5",
        ),
        _acsp.read,
    ),
    Entry(
        "us2016",
        "US2016, election debates and reactions to them",
        "not stated",
        "Visser, Konat, Duthie, Koszowy, Budzynska & Reed 2020, Argumentation in the 2016 US "
        "presidential elections",
        _repository(
            "us2016",
            *_ARGUEBASE,
            data=r"(?:us2016|us-2016/format=aif,lang=en)/(nodeset\d+\.(?:json|txt))",
            sha256="8e05bacc4fcd3c96de77500589ffc5ca647e1da26a9b90cd566009ad566b71dd",
        ),
        _aifdb.read,
    ),
    Entry(
        "qt30",
        "QT30, broadcast debates",
        "not stated",
        "Hautli-Janisz, Kikteva, Siskou, Gorska, Becker & Reed 2022, QT30: A Corpus of Argument "
        "and Conflict in Broadcast Debate",
        _repository(
            "qt30",
            *_ARGUEBASE,
            data=r"qt30(?:/format=aif,lang=en)?/(nodeset\d+\.(?:json|txt))",
            sha256="0e09a358b7001a9df56090fc5cc5f8e08ead0fb4dde856dc5b90344ab7fc8f8a",
        ),
        _aifdb.read,
    ),
    Entry(
        "cmv",
        "Change My View, forum threads, version 2",
        "not stated",
        "Hidey, Musi, Hwang, Muresan & McKeown 2017, Analyzing the Semantic Types of Claims and "
        "Premises in an Online Persuasive Forum (relations: Chakrabarty et al. 2019, AMPERSAND)",
        _repository(
            "cmv",
            "chridey/change-my-view-modes",
            "d1fe2b305539cecb975165eb90620634093ad9e9",
            data=r"v2\.0/((?:positive|negative)/\d+\.xml)",
            sha256="b95df21f91058a4e96deb06a20dae0cccb24a54fef27e441f43a3c574d54bb22",
        ),
        _cmv.read,
    ),
    Entry(
        "usdeb",
        "USElecDeb60To16, presidential debates",
        "not stated",
        "Haddadan, Cabrio & Villata 2019, Yes, we can! Mining Arguments in 50 Years of US "
        "Presidential Campaign Debates",
        _file(
            "usdeb",
            "ElecDeb60To16/Dataset",
            "66b934f5dded3d3587fc231bd3ee64036cee3c04",
            "ElecDeb60To16.zip",
            data=r"(\d+_\d{4}\.(?:txt|ann))",
            sha256="8f189efd2db9004d1db6811a985d3dc7629827ea4f5f40237a9765397ec6da83",
        ),
        _usdeb.read,
    ),
    Entry(
        "argkp",
        "ArgKP-2021, arguments with their stance and key points",
        "CDLA-Sharing-1.0",
        "Bar-Haim et al. 2020, From Arguments to Key Points; Friedman et al. 2021, Overview of "
        "the 2021 Key Point Analysis Shared Task",
        _repository(
            "argkp",
            "IBM/KPA_2021_shared_task",
            "2f5e2d5ad5a387fe731da2f00b423ce1d845c5d2",
            data=r"((?:kpm|test)_data/(?:arguments|key_points|labels)_(?:train|dev|test)\.csv)",
            sha256="241edec00fb772ed92e554bd77ee77d51f1dcfa91d8ae13715c3aadcca941301",
        ),
        _stance.read_argkp,
        commercial_use=True,
    ),
    Entry(
        "perspectrum",
        "Perspectrum, perspectives for and against claims",
        "CC BY-SA 4.0",
        "Chen, Khashabi, Yin, Callison-Burch & Roth 2019, Seeing Things from a Different Angle",
        _repository(
            "perspectrum",
            "CogComp/perspectrum",
            "b42c27b85f20f2a35c0a0895698fa242ccf160ab",
            data=r"((?:dataset_split|perspective_pool|perspectrum_with_answers)_v1\.0\.json)",
            sha256="fa027f5cd1ddd98c253f28f12a0f74038a791b870d6f2296cd6e7d00a66e4c38",
        ),
        _stance.read_perspectrum,
        commercial_use=True,
    ),
    Entry(
        "polis",
        "Polis, real statements from public conversations (model-labelled; its scores are no "
        "evidence of quality)",
        "CC BY 4.0; our labels MIT",
        "The Computational Democracy Project; gathered with the Polis software "
        "(compdemocracy.org/polis, compdemocracy.org/case-studies)",
        _repository(
            "polis",
            "compdemocracy/openData",
            "0bc2ce0f32c673f68da20b57bce15c457aa787b5",
            data=rf"((?:{'|'.join(map(re.escape, _polis.CONVERSATIONS))})/comments\.csv)",
            sha256="66e41b29cf54c66e14bbaaa7a7a65e5e221769b9ad7b89454546b6a07c0c1ba4",
        ),
        _polis.read,
        commercial_use=True,
        labelled_by="model",
    ),
    Entry(
        "gum",
        "GUM, passages of biographies, news and travel guides that do not argue (labels derived "
        "by rule from the corpus authors' discourse annotation)",
        "annotations CC BY 4.0; texts CC BY-SA 3.0 (Wikipedia, Wikivoyage), CC BY 2.5 (Wikinews)",
        "Zeldes 2017, The GUM Corpus: Creating Multilayer Resources in the Classroom",
        _repository(
            "gum",
            "amir-zeldes/gum",
            "72ce5ac14978a324c2fd18d49484e65292cbe316",
            data=r"(dep/GUM_(?:bio|news|voyage)_\w+\.conllu|splits\.md)",
            sha256="6d16758a55573fa3792c7e9ae3e950a7022dbbd45bbc42c3d45924b5e28a7634",
        ),
        _gum.read,
        commercial_use=True,
        labelled_by="rule",
    ),
    Entry(
        "stsb",
        "STS Benchmark, sentence pairs that calibrate the similarity sampler",
        "scores CC BY-SA 4.0; the texts have licences of their own, among them Microsoft "
        "Research's terms (LICENSE in the download)",
        "Cer, Diab, Agirre, Lopez-Gazpio & Specia 2017, SemEval-2017 Task 1 (CSV edition: "
        "Philip May)",
        _repository(
            "stsb",
            "PhilipMay/stsb-multi-mt",
            "30de0dec4ee199b7f42351d3f1a0b19592955385",
            data=r"(stsb-en-(?:train|dev|test)\.csv)",
            sha256="454f0375c72fb8b3c1a0c7984e7fc69ec24801ee4a7144baeaaa9141a3b3f4f0",
        ),
    ),
)

CATALOGUE = {entry.name: entry for entry in _ENTRIES}
