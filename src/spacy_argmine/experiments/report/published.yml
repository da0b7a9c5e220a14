# The figures that the two papers report, under our names for their corpora.

# Ruiz-Dolz, Gemechu, Kikteva and Reed 2025. Table 1.
relations:
  mtc: {support: 272, attack: 108}
  aaec: {support: 4841, attack: 497}
  acsp: {support: 8069, attack: 697}
  abstrct: {support: 2290, attack: 344}
  us2016: {support: 3083, attack: 650}
  qt30: {support: 7501, attack: 737}
# Tables 2, 3 and 5. We have no copy of Table 4, which gives scs by corpus.
pools:
  lcs: {mtc: 2976, aaec: 92581, acsp: 2230313, abstrct: 18093, us2016: 149642, qt30: 447338, total: 2940943}
  scs: {total: 1745314}
  sss: {mtc: 2468, aaec: 161719, acsp: 646965, abstrct: 9295, us2016: 377341, qt30: 2165146, total: 3362934}
# Table 6: macro-F1 in percent. Its ub rows come from the ARIES benchmark, with DialoGPT-medium.
in_dataset:
  ub:
    RoBERTa: {mtc: 63, aaec: 75, acsp: 82, abstrct: 84, us2016: 76, qt30: 83}
    DialoGPT: {mtc: 66, aaec: 78, acsp: 84, abstrct: 82, us2016: 79, qt30: 85}
  scs:
    RoBERTa: {mtc: 47, aaec: 52, acsp: 51, abstrct: 69, us2016: 57, qt30: 61}
    DialoGPT: {mtc: 31, aaec: 45, acsp: 70, abstrct: 60, us2016: 64, qt30: 62}
  lcs:
    RoBERTa: {mtc: 67, aaec: 67, acsp: 75, abstrct: 87, us2016: 87, qt30: 91}
    DialoGPT: {mtc: 49, aaec: 79, acsp: 75, abstrct: 76, us2016: 81, qt30: 86}
  sss:
    RoBERTa: {mtc: 71, aaec: 90, acsp: 70, abstrct: 84, us2016: 81, qt30: 94}
    DialoGPT: {mtc: 52, aaec: 84, acsp: 59, abstrct: 78, us2016: 81, qt30: 83}
cross_dataset:
  scs:
    RoBERTa: {mtc: 41, aaec: 42, acsp: 45, abstrct: 40, us2016: 43, qt30: 47}
    DialoGPT: {mtc: 30, aaec: 40, acsp: 51, abstrct: 35, us2016: 48, qt30: 50}
  lcs:
    RoBERTa: {mtc: 38, aaec: 37, acsp: 44, abstrct: 41, us2016: 40, qt30: 50}
    DialoGPT: {mtc: 29, aaec: 30, acsp: 40, abstrct: 32, us2016: 34, qt30: 39}
  sss:
    RoBERTa: {mtc: 35, aaec: 29, acsp: 36, abstrct: 29, us2016: 33, qt30: 36}
    DialoGPT: {mtc: 31, aaec: 30, acsp: 43, abstrct: 33, us2016: 38, qt30: 40}

# Schaefer, Knaebel and Stede 2022. Table 1: documents, sentences and claims.
claim_corpora:
  cmv: {documents: 107, count: 3966, claims: 1356}
  aaec: {documents: 402, count: 6743, claims: 2108}
  mtc: {documents: 112, count: 451, claims: 112}
  usdeb: {documents: 42, count: 38309, claims: 14418}
# Table 2: the percentage of sentences whose claim lies in these thirds.
claim_positions:
  cmv: {BM: 3, ME: 2, BME: 26}
  aaec: {BM: 2, ME: 4, BME: 25}
  mtc: {BM: 2, ME: 1, BME: 20}
  usdeb: {BM: 3, ME: 3, BME: 30}
# Tables 3 and 4, by scenario, corpus and test: the claims' F1, precision and recall; macro-F1.
claim_scores:
  S1 cmv cmv: [72, 74, 69, 79]
  S1 aaec aaec: [67, 70, 64, 76]
  S1 mtc mtc: [73, 82, 69, 82]
  S1 usdeb usdeb: [73, 75, 71, 78]
  S2 all all: [72, 72, 72, 78]
  S3 cmv all: [71, 71, 71, 77]
  S3 aaec all: [71, 70, 71, 77]
  S3 mtc all: [72, 71, 73, 78]
  S3 usdeb all: [49, 72, 37, 65]
  S4 cmv cmv: [46, 56, 39, 62]
  S4 aaec aaec: [55, 56, 55, 67]
  S4 mtc mtc: [59, 52, 68, 71]
  S4 usdeb usdeb: [37, 75, 25, 58]
  S5 cmv aaec: [55, 49, 63, 65]
  S5 cmv mtc: [45, 38, 57, 60]
  S5 cmv usdeb: [47, 66, 37, 62]
  S5 aaec cmv: [21, 66, 13, 51]
  S5 aaec mtc: [33, 61, 24, 60]
  S5 aaec usdeb: [22, 86, 13, 50]
  S5 mtc cmv: [13, 24, 9, 43]
  S5 mtc aaec: [11, 50, 6, 46]
  S5 mtc usdeb: [30, 36, 28, 46]
  S5 usdeb cmv: [54, 53, 55, 64]
  S5 usdeb aaec: [57, 52, 65, 67]
  S5 usdeb mtc: [57, 44, 82, 67]
