# Abstracts. Every study and every figure is fictional.
# Model-written and model-labelled: training material, never evidence of quality or a source of fact.
#
# [1 ...] is a claim, [2+1 ...] a premise that supports 1, and [3-1 ...] a premise that attacks 1.
# A span keeps its leading connective and its closing punctuation. Unmarked text does not argue.
# A blank line starts a paragraph. A text's name is part of its id, so keep it.

walking-knee: >-
  Knee pain is common after the age of sixty. We randomly assigned 240 adults to a supervised
  walking programme or to usual care and followed them for one year. [1+6 Pain scores fell by 31% in
  the walking group, compared with 9% among controls.] [2+6 Walkers also used fewer painkillers.]
  [3+6 No serious injuries occurred.] [4+6 The improvement was clinically meaningful,] [5+4 as twice
  as many participants in the intervention arm were able to climb a flight of stairs unaided at
  twelve months (58% vs. 27%).] [6 Supervised walking is a safe and effective treatment for chronic
  knee pain.]

open-offices: >-
  [1 Open-plan offices reduce collaboration rather than encourage it.] We tracked 310 employees of
  two firms before and after their walls were removed. [2+1 Face-to-face conversation dropped by
  more than half following the move.] [3+1 Joint projects between teams became rarer as well.]
  [4-1 The decline might be put down to the upheaval of moving,] [5-4 but it was undiminished
  eighteen months later.]

cover-crops: >-
  We compared rye cover with bare fallow on 36 maize fields over five seasons. [1+3 Covered plots
  lost 60% less topsoil,] [2+3 and the water draining from them carried half as much nitrate.]
  [3 Winter cover should be standard practice on sloping land.] [4-3 Yields did dip slightly in the
  first year.] [5-4 However, they had fully recovered by the third.]

dialect-archive: >-
  This paper describes an archive of 420 hours of conversation recorded in eleven island
  communities. Speakers ranged in age from 18 to 94. Each recording was transcribed, aligned with
  the audio and tagged for part of speech. We outline the consent procedure, the file formats and
  the search interface. Section 5 lists the recordings that remain to be processed, and an appendix
  gives the transcription conventions.

benchmark-leak: >-
  [1+3 Nearly a fifth of the questions in a widely used reading test appear verbatim in web crawls.]
  [2+3 When we reworded those questions, the accuracy of six language models fell by 14 points.]
  [3+4 The models are evidently recalling answers instead of working them out.] [4 Scores on this
  benchmark should no longer be taken as a measure of comprehension.]

text-reminders: >-
  Background: Missed appointments are recorded routinely in outpatient clinics. Methods: Patients at
  nine sites (n = 5,200) received either a text message two days ahead or no reminder.

  [1+3 Non-attendance was 8% with reminders and 15% without (p < 0.001).] [2+3 Each recovered visit
  cost less than one dollar.] [3 We conclude that clinics should adopt text reminders as a matter of
  routine,] [4-3 although the benefit was small among patients over eighty.]

glass-beads: >-
  [1+2 The glass beads from the hilltop cemetery contain a plant ash found only in desert regions.]
  [2+3 They cannot, therefore, have been made locally.] [3 We argue that the settlement took part in
  long-distance trade far earlier than has been assumed.] [4+3 A set of foreign balance weights from
  the same layer strengthens this reading.] The finds are catalogued in the supplement.

supplement-null: >-
  [1 A daily herbal extract does not improve memory in healthy adults.] In a double-blind trial, 600
  volunteers took the extract or a placebo for six months. [2+1 Recall scores were virtually
  identical in the two arms.] [3+1 No dose showed any advantage on tests of attention.] [4-1 One
  subgroup, men under forty, appeared to benefit,] [5-4 but this difference vanished after
  correction for multiple comparisons.]

sleep-short: >-
  [1+2 Participants who slept less than six hours made twice as many errors.] [2 These results
  suggest that short sleep impairs attention.]

cash-transfers: >-
  Do unconditional payments discourage work? We study a lottery that gave 1,800 rural households a
  monthly grant for three years. [1-3 Recipients did spend fewer hours in casual wage labour.]
  [2-1 That fall was more than offset by time spent on their own businesses.] [3 Fears that cash
  support breeds idleness are unfounded in this setting.] [4+3 Indeed, earned income was 12% higher
  among recipients two years after the payments ended.]

concrete: >-
  [1 Crushed demolition waste can replace a third of the gravel in structural concrete.] [2+1 Beams
  cast with this mix bore the same loads as conventional ones.] [3+1 They are also likely to be
  durable,] [4+3 as 300 cycles of freezing and thawing produced no additional cracking.] [5+1 Supply
  is unlikely to be a constraint,] [6+5 given that the region sends more rubble to landfill each
  year than its builders could use.]

streetlight-moths: >-
  Insect numbers were sampled along 26 matched pairs of lit and unlit hedgerows. Sampling took place
  on dry nights between May and September. [1+4 Lit hedges held 45% fewer caterpillars.] [2+4 The
  loss was greatest under white lamps and slight under amber ones.] [3+4 Residents reported feeling
  equally safe under either colour.] [4 Local authorities should therefore choose amber lighting for
  rural roads.]

protocol: >-
  We present the protocol for a trial of home visits after hip surgery. Four hundred patients will
  be recruited at six hospitals and allocated by computer to weekly visits or telephone follow-up.
  The primary outcome is walking distance at twelve weeks. Secondary outcomes include falls,
  readmission and quality of life. Assessors will be unaware of allocation. Recruitment begins in
  the spring and is expected to last two years.

code-review: >-
  We examined 48,000 code changes from a mid-sized software company. [1+3 Reviewers found four times
  as many defects per line in changes under 200 lines as in longer ones.] [2+3 Large changes waited
  days for attention and were often approved without a single remark.] [3 Teams ought to keep their
  changes small.] [4-3 Splitting work takes extra effort from the author,] [5-4 yet the time is
  repaid by fewer rollbacks.]

exoplanet: >-
  [1-5 The periodic dimming of the target star has been attributed to an orbiting planet.] [2-1 A
  solid body, however, would block all wavelengths equally, whereas the dips we observe are much
  deeper in blue light.] [3+5 Their shape changes from one passage to the next.] [4+5 In addition,
  the star shows the infrared excess typical of warm grains.] [5 The signal is best explained by a
  cloud of dust.]

tutoring: >-
  [1 Small-group tutoring is a cost-effective way to close gaps in mathematics.] [2+1 Across 52
  schools, tutored pupils gained five months of progress over their peers.] [3+1 The gains were
  largest for those who started furthest behind.] [4+1 The programme is inexpensive,] [5+4 because
  it relies on trained undergraduates rather than qualified teachers.] [6+1 Importantly, the benefit
  is a lasting one.] [7+6 Two years after the final session, participants were still ahead of the
  comparison group on national examinations,] [8+6 and they were more likely to have chosen an
  advanced course in the subject.]

two-findings: >-
  We surveyed 2,100 commuters before and after a city introduced free buses. [1+2 Nine in ten new
  passengers had previously walked or cycled.] [2 Abolishing fares is thus a poor tool for cutting
  car traffic.]

  We then turned to household budgets. [3 The policy is effective as a measure against poverty.]
  [4+3 The poorest fifth of riders saved 6% of their income,] [5+3 and unemployed respondents
  attended more job interviews.]

antibiotic-course: >-
  Children with uncomplicated ear infections were given antibiotics for either five or ten days.
  [1+4 Cure rates were 89% and 90%, respectively.] [2+4 Diarrhoea and rash were half as frequent
  with the shorter course.] [3+4 Resistant bacteria were also less often found in that group at
  follow-up.] [4 Five days of treatment is preferable for most children.] Infants under one year
  were not enrolled.

consent-forms: >-
  [1+2 The average privacy policy in our sample takes 40 minutes to read,] [2+3 so no ordinary user
  can know what she is agreeing to.] [3 This article contends that consent is the wrong foundation
  for data protection law.] [4+3 Even a well-informed user has no real choice,] [5+4 given that
  refusing means exclusion from work and social life.] Part II reviews the case law, and Part III
  surveys the alternatives.

cache-policy: >-
  We introduce an eviction policy for web caches that tracks how recently each object was first
  requested. [1 The policy is a practical replacement for existing methods.] [2+1 On twelve
  production traces it lowers the miss rate by 11% on average.] [3+1 It scales well to many cores,]
  [4+3 since reads take no locks.] [5-1 Its main weakness is poor performance on long sequential
  scans.]

reef: >-
  [1-4 Transplanted corals grew quickly during their first summer.] [2-1 Only 7% of them, however,
  survived the following heat wave.] [3+4 Restoring a single hectare cost as much as guarding a
  thousand against overfishing.] [4 Transplantation alone cannot be relied upon to save degraded
  reefs.] [5+4 The method also narrows genetic diversity,] [6+5 because nurseries propagate
  thousands of fragments from a handful of fast-growing parent colonies.]

position-paper: >-
  This position paper grew out of a workshop on research assessment attended by librarians, funders
  and early-career scientists. [1 Journal rankings should play no part in hiring decisions.] We
  summarise the three sessions, reproduce the questions put to the closing panel, and list the
  working groups that were formed. A second meeting is planned for next year.

jury-video: >-
  Mock jurors (N = 480) watched the same confession filmed from one of two angles. [1+2 Those who
  saw only the suspect's face were far likelier to judge the statement voluntary than those who saw
  both parties.] [2+3 Camera position evidently biases verdicts.] [3 Police interviews should be
  filmed with the questioner in view.] [4+3 The change would cost practically nothing.] [5-3 Our
  participants were students and may differ from real juries,] [6-5 though a smaller sample of
  retired judges showed the same effect.]

helmet-short: >-
  [1 Ski helmets prevent serious injury.] [2+1 In our registry, skiers who wore one had 40% fewer
  skull fractures.] Records from eight resorts were included.

heat-pumps: >-
  Meters were fitted in 730 older houses for two winters. [1-4 It is widely believed that heat pumps
  fail in cold climates.] [2-1 The units we monitored kept rooms at the set temperature on 99% of
  days.] [3+4 Even at minus fifteen degrees, they delivered twice as much heat as the electricity
  they consumed.] [4 Heat pumps are a viable option for the existing northern housing stock.]

lake-survey: >-
  We report the methods of the fourth national survey of mountain lakes. Water was drawn from the
  deepest point of 190 lakes in late August and analysed for acidity, dissolved carbon and eleven
  metals. Sites above the tree line were reached on foot or by helicopter. The tables are arranged
  by catchment, and maps at the end of the volume show each sampling position.

pay-ranges: >-
  [1 Requiring salary ranges in job advertisements narrows the gender pay gap.] [2+1 After one
  province imposed such a rule, the gap among new hires shrank by a third,] [3+1 while it stayed
  flat in the neighbouring provinces that did not.] [4-1 The change could in principle reflect women
  moving into better-paid industries.] [5-4 However, we find an effect of the same size within
  individual firms.] [6+1 Interviews with recruiters point in the same direction:] [7+6 once a range
  was public, men and women opened negotiations with nearly identical requests.]

music-transfer: >-
  Earlier reports have linked music lessons to higher intelligence. We pooled 44 experiments
  involving 6,900 children. [1+3 Trials with random assignment showed an effect close to zero.]
  [2+3 Positive results came almost exclusively from studies in which families chose the lessons
  themselves.] [3 Musical training does not appear to raise general cognitive ability.]
  [4+3 Consistent with this, longer training brought no greater gains.] Implications for curriculum
  research are discussed.
