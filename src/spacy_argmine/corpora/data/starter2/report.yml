# Papers, reports and rulings. Every study, case and figure is fictional.
# Model-written and model-labelled: training material, never evidence of quality or a source of fact.
#
# [1 ...] is a claim, [2+1 ...] a premise that supports 1, and [3-1 ...] a premise that attacks 1.
# [4*+1 ...] or [4*-1 ...] is a claim that supports or attacks 1 and has reasons of its own.
# A span keeps its leading connective and its closing punctuation. Unmarked text does not argue.
# A blank line starts a paragraph. A text's name is part of its id, so keep it.

replica-introduction: >-
  1 Introduction

  A replicated store keeps each record on several machines and must decide which of them will answer
  a read. Most deployments send the request to the nearest copy. [1 Distance is a poor guide to
  response time.] [2+1 Within one data centre the network accounts for under a tenth of the wait,]
  [3+1 and the closest machine is as likely as any other to be stalled by disk maintenance.]

  One remedy is to send every read twice and keep the first answer. [4-6 Although duplication does
  trim the slowest responses,] [5+6 it doubles the load at the very hours when there is no capacity
  to spare,] [6 so it cannot serve as a general policy.]

  We instead have each replica attach its queue length to the replies it already sends. [7*+10 The
  scheme costs almost nothing,] [8+7 since it adds two bytes to a packet and no packets to the
  network.] [9+10 On three production traces it halves the 99th-percentile latency.] [10 Queue
  feedback is therefore a better default than proximity.] [11 Its behaviour across continents
  remains an open question.] Section 2 sets out the model, Section 3 the protocol and Section 4 the
  experiments.

log-anomalies-related-work: >-
  2 Related work

  Earlier detectors of faults in server logs fall into three families. The oldest matches each line
  against patterns written by operators. [1+3 A pattern stops matching whenever a developer rewords
  a message,] [2+3 and nobody writes one for a failure that has yet to happen.] [3 Rules alone
  cannot keep pace with a changing service.]

  A second family counts event types in fixed windows and flags unusual totals. [4 These methods
  deserve more attention than they now receive.] [5+4 They train in seconds.] [6+4 In two recent
  replications they came within a point of the best neural system.] [7-4 Counting discards the order
  of events,] [8-7 but order distinguished only 3% of the faults in the public collections.]

  The third family predicts the next line with a sequence model. [9*+12 The published scores for
  these models are inflated:] [10+9 most evaluations shuffle the sessions before splitting them,
  which lets a model train on the future.] [11+12 No study reports how many alerts an operator would
  face in a day.] [12 Their practical value has yet to be established.] We borrow the windowing of
  the second family and evaluate all three on a chronological split.

footbridge-discussion: >-
  Discussion

  [1 The cracks in the footbridge deck were caused by restrained thermal movement.] [2+1 Their width
  followed the daily temperature cycle with a lag of about two hours,] [3+2 as the gauge records in
  Figure 6 show.] [4*+1 The northern bearings had also stopped sliding.] [5+4 Paint applied across
  the joint nine years ago was still unbroken.] [6*+1 Overloading during the annual regatta can be
  excluded as a cause,] [7+6 for the heaviest crowd on record amounted to just 55% of the design
  load.]

  We took twelve cores from the deck and tested them for strength and chloride content. Sampling
  positions are given in the appendix. [8+10 Every core exceeded the specified strength,] [9+10 and
  salt had penetrated less than a third of the way to the reinforcement.] [10*+12 The concrete
  itself is sound.] [11+12 New bearings can be fitted for a fifteenth of the price of a new span.]
  [12 Repair is preferable to replacement.]

  [13 These findings should be applied to longer bridges only with caution,] [14+13 because wind and
  traffic contribute a far larger share of the stress in such structures.] Monitoring at the site
  will continue for another two winters.

lake-snails-discussion: >-
  4. Discussion

  We set out to learn why pond snails grow thicker shells in lakes that contain crayfish.
  [1+4 Hatchlings from crayfish-free lakes thickened their shells within six weeks of exposure to
  the predator's scent.] [2+4 Those from invaded lakes, reared in clean water, grew shells of
  ordinary thickness.] [3+4 Lake of origin explained a mere 4% of the variance.] [4 The difference
  seen in the wild is thus mainly a developmental response rather than an inherited one.] [5-4 One
  population did stay thick-shelled under every treatment.]

  [6 The defence appears to be costly.] [7+6 Induced snails laid a quarter fewer eggs,] [8+6 and
  they reached maturity eleven days later than their siblings.] [9*+6 A heavy shell also hampers
  feeding.] [10+9 In the grazing trials, thickened animals cleared algae from a tile at two thirds
  of the usual rate.]

  Our design included a single predator and a constant temperature of 18 °C. [11 How the animals
  detect the threat is still unknown.] [12+13 Since fish swallow snails whole and prefer different
  shapes,] [13 future experiments ought to present both predators together.] The breeding lines have
  been retained for that purpose.

toll-removal-economics: >-
  6 Interpretation

  The toll on the estuary crossing was abolished in the spring of the sample's fifth year. We
  compare towns on the far bank with towns equally distant from the city by untolled roads. [1 Our
  estimates can reasonably be read as causal.] [2+1 The two groups followed parallel paths for
  sixteen quarters before the change,] [3+1 and the date was fixed by the repayment of a bond, with
  no regard to local conditions.] [4*+1 Buyers do not seem to have anticipated the decision,]
  [5+4 since sales were flat until the week it was announced.]

  [6+8 Commuters saved about 1,300 a year in charges,] [7+8 while annual rents on the far bank rose
  by roughly 1,050.] [8*+11 Most of the gain passed to the owners of property.] [9*+11 Those owners
  are comparatively well off,] [10+9 as the income breakdown in Table 7 makes clear.] [11 Abolition
  was a regressive measure.]

  [12 The effect on employment cannot be determined from these data,] [13+12 for the confidence
  interval covers both a 2% loss and a 3% gain.] We do not model congestion, and we leave freight to
  a companion paper.

referee-soil-sensor: >-
  Report of Referee 2

  The manuscript describes a printed sensor for soil moisture and reports a ninety-day trial in a
  greenhouse. I have read the main text and the supplement.

  [1 The fabrication method is a real advance.] [2+1 It needs neither a clean room nor precious
  metals,] [3+1 and 47 of the 50 devices worked at the first attempt.] [4 The paper is also
  pleasantly written.]

  [5*+11 The accuracy figures, however, cannot be trusted.] [6+5 The calibration curve was fitted to
  the same readings on which the error is reported.] [7+5 The reference probe has a stated tolerance
  wider than the error being claimed.] [8*+11 Nor has durability been demonstrated,] [9+8 given that
  the pots were never frozen, flooded or fertilised.] [10-11 While the idea is well suited to this
  journal,] [11 I cannot recommend acceptance without major revision.]

  I have two smaller remarks. [12+13 The six curves in Figure 3 are indistinguishable in greyscale,]
  [13 so the authors should label them directly.] [14 The word "biodegradable" ought to come out of
  the title;] [15+14 the substrate is polyester.] I am willing to look at a revised version.

referee-savings-experiment: >-
  Comments to the editor

  This submission tests whether showing workers a projection of their retirement income raises their
  pension contributions. The authors find no effect in a sample of 31,000 employees.

  [1 I recommend publication.] [2*+1 The null result is informative,] [3+2 because the study is
  large enough to exclude any increase above a fifth of a percentage point.] [4+1 The analysis
  follows the registered plan to the letter.] [5+1 Several governments are about to mandate such
  projections on the strength of much smaller trials.] [6-1 The other reviewer objects that
  employees may simply have left the letter unopened, making the test an empty one.] [7-6 In the
  follow-up survey, seven in ten could recall their own projected figure.]

  Section 5 divides the sample by age, sex, pay and tenure, and highlights a positive response among
  recently hired men. [8+10 Twenty-four subgroups were examined,] [9+10 and just this one crosses
  the usual threshold.] [10*+11 That is very probably chance.] [11 The finding should be removed
  from the abstract.] [12 A table of summary statistics would be a welcome addition.] I have no
  connection with the authors or their funder.

brief-rural-buses: >-
  Policy brief: transport in the upland districts

  The county subsidises fourteen fixed bus routes under contracts that end next March. Officers have
  examined three options, which are costed in Annex B.

  [1+3 The average daytime service carries four passengers in a vehicle built for forty.] [2+3 Half
  of all upland households live more than a mile from a stop.] [3*+4 The present network serves
  residents badly.] [4 The nine quietest routes should be replaced with minibuses booked on demand.]
  [5+4 A pilot in the eastern valley raised ridership by 60% on an unchanged budget.]
  [6*+4 Recruitment would become easier too,] [7+6 because the smaller vehicles can be driven on an
  ordinary licence.] [8-4 Journey times will become less predictable.]

  [9 School services must keep their timetables,] [10+9 as several hundred pupils need to reach the
  same place at the same minute.]

  Some members have asked about abolishing fares. [11-12 Attractive as free travel would be to those
  on low incomes,] [12 it is not the best use of the money available.] [13+12 Only one survey
  respondent in twenty named price as the obstacle.] [14+12 The lost revenue would equal the entire
  cost of the evening service.]

brief-water-meters: >-
  Summary for ministers

  About two fifths of households in the region pay for water by volume. The remainder pay a flat
  charge based on the value of the home.

  [1 Supply will fall short of demand within fifteen years.] [2+1 The population is growing by 1.2%
  annually,] [3+1 and the main aquifer has dropped in eight of the past ten summers.] [4*+1 Little
  more can be taken from the rivers,] [5+4 which already run at their legal minimum for most of
  August.]

  [6+9 Homes that receive a meter cut their use by about an eighth.] [7*+9 Meters also help to stop
  waste underground:] [8+7 last year their night-time readings exposed 4,000 leaking supply pipes.]
  [9 Metering should be made universal.] [10-9 Large families in small houses would see their bills
  rise.] [11-10 The existing social tariff caps the charge for any household with three or more
  children.]

  [12 A decision on the proposed reservoir can safely be deferred,] [13+12 since the land is already
  in public hands and construction takes only six years.] [14 Desalination is not a serious option
  for this coast.] The department will publish its demand model alongside the consultation in
  October.

audit-purchasing-cards: >-
  Findings and opinion

  We examined 400 transactions made with staff purchasing cards during the financial year and
  interviewed the heads of six departments. Fieldwork ended on 12 May.

  [1*+7 Approval controls are not operating as intended.] [2+1 In 61 cases the cardholder and the
  approver were the same person.] [3*+1 Spending limits are being deliberately evaded,] [4+3 as
  shown by nineteen invoices that were paid in two halves only minutes apart.] [5+7 Eleven cards
  belonging to former employees were still active.] [6-7 Although we found no purchase that was
  evidently for private use,] [7 the overall risk in this area must be rated high.]

  Management commented on a draft of this report. [8 In its view the missing receipts for travel
  involve no breach of policy,] [9+8 because each payment was small.] [10-8 Paragraph 14 of the
  financial regulations requires a receipt for every payment, whatever the amount.]

  [11+12 The bank's portal can block self-approval at no extra charge,] [12 so that setting should
  be switched on immediately.] [13 The training given to new cardholders is adequate.] We will
  review progress in six months and report to the audit committee.

incident-certificate: >-
  Incident review: payment gateway unavailable

  At 02:00 on Sunday the gateway began refusing connections from shops. The engineer on call was
  paged at 02:47, and service resumed at 04:10. Roughly 18,000 payments were declined.

  [1+3 The first error was logged in the very second that an internal certificate expired.]
  [2+3 Traffic recovered as soon as a new one was installed.] [3 The expiry was the direct cause of
  the outage.] [4*+3 The database patch of the previous evening played no part:] [5+4 reversing it
  at 03:15 made no difference to the error rate.]

  [6 Detection was unacceptably slow.] [7+6 Our target is five minutes, and the page took
  forty-seven.] [8+6 The alarm was eventually raised by a customer.] [9 No blame attaches to the
  engineer on call,] [10+9 who followed the written procedure at every step.]

  Two actions came out of the review meeting. [11*+14 Calendar reminders have proved unreliable:]
  [12+11 this is the third lapse in two years.] [13+14 The issuing service already supports
  unattended renewal.] [14 All certificates should be renewed automatically.] [15 The health check
  needs to use the same encrypted port as customers do,] [16+15 for on the plain port it reported
  success throughout the night.]

incident-ammonia: >-
  Analysis

  The release occurred in the compressor room of a cold store while two fitters were replacing a
  valve. About thirty kilograms of ammonia escaped. Both workers left unaided and were discharged
  from hospital that evening.

  [1 The line had not been properly isolated.] [2+1 Investigators found the upstream valve a quarter
  turn open,] [3+1 and the gauge recorded four bar when the flange was loosened.] [4-1 The work
  permit bears a tick against "pressure released".] [5*-4 That entry is worthless as evidence,]
  [6+5 since the form was filled in at the office before anyone had visited the plant.]

  [7+10 The site drawings omit a bypass added four years ago.] [8+10 Two earlier near misses were
  reported and never looked into.] [9+10 The post of safety engineer has been vacant since January.]
  [10*+11 The failings extend well beyond a single shift.] [11 An independent review of the
  company's maintenance arrangements is warranted.]

  [12-13 Despite a short delay in unlocking the rear gate,] [13 the evacuation was well handled.]
  [14+13 All 84 staff were accounted for upwind of the building within seven minutes.] This report
  does not address civil or criminal liability.

design-event-times: >-
  Proposal: how appointment times are stored

  The scheduling service currently converts every appointment to universal time on entry and
  discards the original zone. This document covers future appointments only.

  [1 We should store the local time together with the name of its zone.] [2*+1 Converting in advance
  is unsafe,] [3+2 because governments change their clock rules at a few weeks' notice.] [4+3 One
  did so last April, just twenty days before the clocks were due to move.] [5+1 Users who book a
  weekly meeting at nine expect it to stay at nine all year.] [6*+1 The change carries little risk.]
  [7+6 A prototype replayed a month of real requests without a single mismatch.]

  We also considered keeping a numeric offset. [8+9 Regions that share an offset in winter may
  diverge in summer,] [9 so an offset is no substitute for a zone name.] [10 Audit timestamps should
  stay as they are.] [11+10 They record instants that have already passed.]

  The migration adds two columns and fills them from each account's profile. [12+14 Some 6% of
  profiles have no zone set,] [13+14 and a wrong guess would silently move a booking.] [14 The
  owners of those accounts must be asked to confirm.]

design-library-heating: >-
  Options for heating the central library

  The two gas boilers date from the construction of the east wing. The design team surveyed the
  building in February and logged room temperatures for four weeks.

  [1+3 The boilers broke down five times last winter,] [2+3 and their manufacturer no longer
  supplies parts.] [3 Replacement cannot be put off any longer.]

  [4 Air-source heat pumps are the most suitable choice.] [5+4 They would cut the building's
  emissions by about two thirds.] [6*+4 The existing radiators can be kept,] [7+6 as the reading
  rooms held 20 °C during a cold week with the water turned down to 45 °C.] [8-4 The purchase price
  is nearly twice that of new boilers.] [9*+4 The fans are unlikely to disturb the neighbouring
  flats,] [10+9 the predicted level at the nearest window being below the night-time background.]

  [11-13 Boreholes would give somewhat better efficiency.] [12+13 A railway tunnel runs eleven
  metres beneath the only open ground,] [13 and a ground-source system must accordingly be ruled
  out.] [14 The roof should be insulated whichever option is chosen.] Drawings and a provisional
  programme are attached, with the works scheduled for the summer closure.

tribunal-dismissal: >-
  Reasons

  The claimant worked as a warehouse supervisor for eleven years. She was dismissed on 3 June after
  a stock count revealed that a pallet of tools was missing. We heard evidence over two days.

  [1 We accept that the respondent honestly believed her to be responsible.] [2+1 Its managers'
  private messages at the time say exactly what they told us on oath.]

  [3*+9 The investigation fell outside the range open to a reasonable employer.] [4+3 Nobody viewed
  the recording from the loading bay camera,] [5+3 and the four other keyholders were never
  questioned.] [6-3 The respondent pleads that it is a small firm with no personnel department.]
  [7-6 It takes no specialist to watch an hour of video.] [8+9 The appeal was heard by the very
  manager who had made the original decision.] [9 It follows that the dismissal was unfair.]

  [10 The claimant also maintains that she is owed pay for twelve days of leave carried over from
  earlier years.] [11-10 Under clause 9 of her contract, untaken leave lapses each December.]
  [12+13 As neither side has produced figures for lost earnings,] [13 a separate hearing on remedy
  will be necessary.]

court-flooded-cellar: >-
  Judgment

  The appellant owns a restaurant whose cellar was flooded on the night of 8 November. The
  respondent insurer refused the claim, and the court below upheld that refusal. Two questions
  arise.

  The first concerns notice. [1 The insurer contends that the loss was reported too late.] [2+1 The
  policy allows fourteen days, and the letter arrived on the sixteenth.] [3-1 By section 22 of the
  Act, Sundays and public holidays do not count towards such a period.] [4-1 The insurer's own log
  records a telephone report on the morning after the flood.]

  The second is whether the exclusion for "rising ground water" applies. [5 In our judgment it does
  not.] [6*+5 The water came from a burst main.] [7+6 Samples taken from the cellar contained
  chlorine,] [8+6 and the inflow ceased within an hour of the street supply being shut off.] [9-5 It
  is true that the water travelled through soil before it entered the building.] [10-9 But on that
  reasoning every leak from a buried pipe would be excluded, when the schedule expressly covers such
  leaks.]

  [11+12 The trial judge made no finding on the value of the ruined stock,] [12 so the assessment of
  damages must go back to the lower court.]

planning-appeal: >-
  Appeal decision

  The application seeks permission to convert a disused chapel into five flats. The council refused
  it on grounds of appearance and parking. I visited the site on a weekday evening.

  [1+3 The stone front and its tall windows would be retained,] [2+3 and the new rooflights could
  not be seen from any public place.] [3*+10 The character of the conservation area would be
  preserved.] [4*+10 I am also satisfied that parking would remain manageable.] [5+4 I counted
  twenty-two free spaces within a short walk.] [6-4 The local standard is one off-street space per
  dwelling, and the scheme provides two in all.] [7-6 That standard is expressed to apply only to
  sites more than 800 metres from a station; this one is 300 metres away.] [8+10 Without a new use
  the building will go on decaying,] [9+8 for the congregation has dispersed and no one has funds to
  mend the roof.] [10 Permission ought to be granted.]

  I turn to the conditions suggested by the parties. [11 Obscured glass is necessary in the eastern
  stairwell,] [12+11 which looks directly into a neighbour's bedroom.] [13 A ban on Saturday working
  would be excessive.] The approved drawings are listed in the schedule below.

philosophy-forgiveness: >-
  II. Forgiving and forgetting

  Suppose that a friend betrays a confidence, and that some years later you notice you are no longer
  angry. Have you forgiven her? [1 On a familiar account, forgiveness simply is the end of
  resentment.] [2+1 We do, after all, doubt someone who says that he forgives while he is visibly
  seething.] [3-1 Yet resentment can be ended by a blow to the head, and amnesia pardons nobody.]

  [4+6 We ask people to forgive us, and we thank them when they do.] [5+6 Neither asking nor
  thanking makes sense for something that merely befalls a person.] [6 Forgiving must be, at least
  in part, an act.]

  It is a further question whether that act can ever be owed. [7 I think that it cannot.]
  [8+7 Whatever is owed may be demanded,] [9+7 and a wrongdoer who demands forgiveness has plainly
  overstepped.] [10-7 Admittedly, we criticise those who nurse a trivial grievance for decades.]
  [11*-10 But such criticism implies no debt,] [12+11 since we criticise the ungenerous in the same
  way without supposing that anyone has a right to their gifts.] [13 Forgiving oneself is a harder
  case altogether.] I take it up in the next section.

philosophy-testimony: >-
  Most of what any of us believes was learned from other people. This chapter asks what entitles us
  to those beliefs, and begins with the answer that each hearer must first confirm that informants
  are generally reliable.

  [1+3 No individual can check more than a sliver of what she is told.] [2+3 Such checks as she does
  make rely on maps, labels and instruments that she has taken on trust.] [3*+5 The required
  confirmation is impossible to obtain.] [4+5 Small children, moreover, know their own birthdays
  long before they could assess anybody's record.] [5 So we must be entitled to believe others
  without first proving them reliable.] [6-5 This may look like a licence for gullibility.] [7-6 An
  entitlement that holds by default can still be lost at the first sign of evasion or
  self-interest.]

  [8 Disagreement among experts poses a deeper difficulty.] [9+8 The layperson cannot weigh their
  arguments without becoming an expert herself.] [10-11 Though a large majority is often right,]
  [11 counting heads will not settle the matter,] [12+11 because a hundred specialists who copied
  one teacher supply no more evidence than the teacher did.] I shall use the word "independence" for
  what those hundred lack, and define it more exactly below.

phage-introduction: >-
  Introduction

  Soft rot is a bacterial disease of potatoes that develops during storage. Growers at present
  manage it by drying and cooling the crop. [1 Additional means of control are urgently needed.]
  [2+1 Losses reach a fifth of the harvest after a wet autumn,] [3+1 and the only effective chemical
  wash has been withdrawn from sale.] [4*+1 Breeding offers no early relief,] [5+4 with the first
  resistant varieties still at least a decade from the market.]

  Bacteriophages are viruses that infect bacteria. [6+8 They multiply precisely where their host is
  abundant.] [7+8 They leave no taste or toxic residue on food.] [8 These properties make them
  attractive candidates for protecting stored tubers.] [9-8 Sunlight inactivates them within hours.]
  [10-9 Potato stores are kept dark.]

  [11*+14 A single phage is unlikely to work for long,] [12+11 as resistant mutants appeared within
  three days in every published trial.] [13+14 A cell can seldom alter several surface receptors at
  once and remain virulent.] [14 Treatments should therefore combine phages that attach at different
  sites.] Here we isolate seventeen phages from washing water, identify the receptor of each, and
  test a mixture of four in a commercial store over one winter.
