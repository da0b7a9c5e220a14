"""The figures that the two papers report, under our names for their corpora."""

_SIX = "mtc", "aaec", "acsp", "abstrct", "us2016", "qt30"


def _by_corpus(*values: int) -> dict[str, int]:
    return dict(zip(_SIX, values, strict=True))


# Ruiz-Dolz, Gemechu, Kikteva and Reed 2025: Table 1.
RELATIONS = {
    "support": _by_corpus(272, 4841, 8069, 2290, 3083, 7501),
    "attack": _by_corpus(108, 497, 697, 344, 650, 737),
}
# Tables 3 and 5. We have no copy of Table 4, which gives scs by corpus.
POOLS = {
    "lcs": _by_corpus(2976, 92581, 2230313, 18093, 149642, 447338),
    "sss": _by_corpus(2468, 161719, 646965, 9295, 377341, 2165146),
}
# Table 2.
POOL_TOTALS = {"lcs": 2940943, "scs": 1745314, "sss": 3362934}
POOL_TOTALS_OF = frozenset(_SIX)
# Table 6: macro-F1 in percent. Its ub rows come from the ARIES benchmark, with DialoGPT-medium.
IN_DATASET = {
    ("ub", "RoBERTa"): _by_corpus(63, 75, 82, 84, 76, 83),
    ("ub", "DialoGPT"): _by_corpus(66, 78, 84, 82, 79, 85),
    ("scs", "RoBERTa"): _by_corpus(47, 52, 51, 69, 57, 61),
    ("scs", "DialoGPT"): _by_corpus(31, 45, 70, 60, 64, 62),
    ("lcs", "RoBERTa"): _by_corpus(67, 67, 75, 87, 87, 91),
    ("lcs", "DialoGPT"): _by_corpus(49, 79, 75, 76, 81, 86),
    ("sss", "RoBERTa"): _by_corpus(71, 90, 70, 84, 81, 94),
    ("sss", "DialoGPT"): _by_corpus(52, 84, 59, 78, 81, 83),
}
CROSS_DATASET = {
    ("scs", "RoBERTa"): _by_corpus(41, 42, 45, 40, 43, 47),
    ("scs", "DialoGPT"): _by_corpus(30, 40, 51, 35, 48, 50),
    ("lcs", "RoBERTa"): _by_corpus(38, 37, 44, 41, 40, 50),
    ("lcs", "DialoGPT"): _by_corpus(29, 30, 40, 32, 34, 39),
    ("sss", "RoBERTa"): _by_corpus(35, 29, 36, 29, 33, 36),
    ("sss", "DialoGPT"): _by_corpus(31, 30, 43, 33, 38, 40),
}

# Schaefer, Knaebel and Stede 2022. Table 1: documents, sentences and claims.
CLAIM_CORPORA = {
    "cmv": (107, 3966, 1356),
    "aaec": (402, 6743, 2108),
    "mtc": (112, 451, 112),
    "usdeb": (42, 38309, 14418),
}
# Table 2: the percentage of sentences whose claim lies in these thirds.
CLAIM_POSITIONS = {
    "cmv": {"BM": 3, "ME": 2, "BME": 26},
    "aaec": {"BM": 2, "ME": 4, "BME": 25},
    "mtc": {"BM": 2, "ME": 1, "BME": 20},
    "usdeb": {"BM": 3, "ME": 3, "BME": 30},
}
# Tables 3 and 4, by scenario, corpus and test: the claims' F1, precision and recall; macro-F1.
CLAIM_SCORES = {
    ("S1", "cmv", "cmv"): (72, 74, 69, 79),
    ("S1", "aaec", "aaec"): (67, 70, 64, 76),
    ("S1", "mtc", "mtc"): (73, 82, 69, 82),
    ("S1", "usdeb", "usdeb"): (73, 75, 71, 78),
    ("S2", "all", "all"): (72, 72, 72, 78),
    ("S3", "cmv", "all"): (71, 71, 71, 77),
    ("S3", "aaec", "all"): (71, 70, 71, 77),
    ("S3", "mtc", "all"): (72, 71, 73, 78),
    ("S3", "usdeb", "all"): (49, 72, 37, 65),
    ("S4", "cmv", "cmv"): (46, 56, 39, 62),
    ("S4", "aaec", "aaec"): (55, 56, 55, 67),
    ("S4", "mtc", "mtc"): (59, 52, 68, 71),
    ("S4", "usdeb", "usdeb"): (37, 75, 25, 58),
    ("S5", "cmv", "aaec"): (55, 49, 63, 65),
    ("S5", "cmv", "mtc"): (45, 38, 57, 60),
    ("S5", "cmv", "usdeb"): (47, 66, 37, 62),
    ("S5", "aaec", "cmv"): (21, 66, 13, 51),
    ("S5", "aaec", "mtc"): (33, 61, 24, 60),
    ("S5", "aaec", "usdeb"): (22, 86, 13, 50),
    ("S5", "mtc", "cmv"): (13, 24, 9, 43),
    ("S5", "mtc", "aaec"): (11, 50, 6, 46),
    ("S5", "mtc", "usdeb"): (30, 36, 28, 46),
    ("S5", "usdeb", "cmv"): (54, 53, 55, 64),
    ("S5", "usdeb", "aaec"): (57, 52, 65, 67),
    ("S5", "usdeb", "mtc"): (57, 44, 82, 67),
}
