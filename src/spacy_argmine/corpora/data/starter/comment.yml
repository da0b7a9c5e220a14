# Public comments. The places and proposals are fictional.
# Model-written and model-labelled: training material, never evidence of quality or a source of fact.
#
# [1 ...] is a claim, [2+1 ...] a premise that supports 1, and [3-1 ...] a premise that attacks 1.
# A span keeps its leading connective and its closing punctuation. Unmarked text does not argue.
# A blank line starts a paragraph. A text's name is part of its id, so keep it.

night-bus: >-
  Dear members of the transit board, I am writing about item 7 on Thursday's agenda. [1 Please do
  not cancel the 41 night bus.] [2+1 It is the only way home for the cleaners and porters who finish
  at the hospital after midnight.] [3+1 We cannot switch to taxis,] [4+3 because a single fare eats
  two hours of our pay.] [5-1 Your report says that the route loses money.] [6-5 So does every road
  in the county, and nobody proposes closing those.] Thank you for your time.

overdraft: >-
  I have banked at the same branch for 22 years. Last March a subscription payment took my account
  three dollars below zero. [1+4 I was charged $35 for that, and another $35 for each coffee I
  bought before I noticed.] [2+4 It costs the bank next to nothing to cover such a small amount.]
  [3+4 These fees land almost entirely on people who are already broke.] [4 The agency should cap
  overdraft charges at the actual cost.]

quarry: >-
  [1-3 I understand that the quarry extension would bring about twenty jobs.] [2-1 But the guest
  houses it would ruin employ three times as many.] [3 The application must be refused.] [4+3 The
  lane is unsafe for heavy lorries,] [5+4 as it has no pavement and narrows to a single track
  outside the primary school.] [6+3 Blasting would also drive off the falcons that nest on the east
  face.]

hearing-question: >-
  Hello, could someone tell me whether the hearing on the 14th will be streamed online? I work until
  six and am not sure I can get to the town hall in time. Also, the link to appendix C on your
  website opens a blank page on my tablet. I can pick up a paper copy if there is one at the front
  desk. Many thanks.

library-fines: >-
  [1 Get rid of library fines.] [2+1 They keep away exactly the families who need free books the
  most.] [3+1 Chasing them costs nearly as much in staff time as they bring in.] [4-1 Some of my
  neighbors worry that nothing would ever get returned,] [5-4 but the next county dropped its fines
  years ago and its books come back just as fast as ours.]

airline-seats: >-
  [1+2 Airlines now split up families on purpose unless they pay to choose seats.] [2+5 That turns a
  basic need into a hidden surcharge.] [3+5 In an evacuation, parents would push against the flow to
  reach their kids.] [4+5 It is also unfair to the stranger who ends up minding someone else's
  toddler.] [5 Children under thirteen should be seated next to an adult in their party at no
  charge.]

crosswalk-short: >-
  [1+2 Three people have been hit at that corner since June.] [2 We need a traffic light there.]

food-trucks: >-
  I own a taco truck and have held a city permit for six years. [1+3 Under the draft ordinance I
  could not park within 500 feet of any restaurant,] [2+3 and I would have to move every thirty
  minutes, which is less time than my grill takes to heat.] [3+4 In practice it bans us from
  downtown.] [4 I urge the council to vote no.] [5-4 Restaurant owners claim we take their
  customers.] [6-5 Nobody cancels an anniversary dinner because they walked past a burrito.] I am
  happy to answer questions.

fishing-quota: >-
  These comments are submitted on behalf of the inshore fishers' cooperative, which has 64 member
  vessels.

  [1 The Department should reserve a fixed share of the quota for boats under ten metres.]
  [2+1 Small vessels employ far more people for each tonne landed than the trawler fleet does.]
  [3+1 Their gear leaves the seabed intact.] [4+1 Without a reserved share they will soon be gone,]
  [5+4 since they cannot outbid investment funds at auction.] [6+1 The measure would also sustain
  the harbours themselves.] [7+6 Our members buy their fuel, ice and repairs in the villages where
  they live, whereas the largest vessels land their catch abroad and are seldom seen in port.]

  Our landing figures for the past five seasons are attached.

leaf-blowers: >-
  [1+4 The noise starts at 7am and goes right through closed windows.] [2+4 The fumes set off my
  son's asthma every single week.] [3+4 Battery models do the same job now for about the same
  price.] [4 Just ban the gas leaf blowers already!] Sorry for any typos, I'm writing this on my
  phone in the school pickup line.

granny-flats: >-
  Good evening. I live on the north side and this is my first time speaking here. [1-3 People keep
  saying that backyard cottages will wreck the character of the neighborhood.] [2-1 You can't even
  see most of them from the street.] [3 I strongly support allowing them on every residential lot.]
  [4+3 They let aging parents live near their children without moving into a facility.] [5+3 They
  also add homes at no cost to the taxpayer.] That's all, thanks.

reporting-deadline: >-
  [1 The proposed 24-hour deadline for reporting data breaches is unworkable.] [2+1 A firm rarely
  knows on the first day which records were taken.] [3+1 The rule would also harm the customers it
  is meant to protect,] [4+3 because engineers would be filling in forms when they ought to be
  closing the hole.] [5+1 Small businesses, moreover, have nobody on duty at weekends.] [6+1 Nor
  could the regulator itself cope with the result.] [7+6 Faced with heavy penalties for lateness,
  companies would report every false alarm, burying the few serious cases under thousands of trivial
  ones.]

pool: >-
  My daughter learned to swim at the Eastside pool, and so did I. [1-8 Yes, the boiler needs
  replacing and that won't be cheap.] [2-1 However, a national grant would cover most of the bill.]
  [3+8 The next nearest pool is two bus rides away.] [4+8 In a town with a river running through it,
  swimming lessons save lives.] [5+8 Closure wouldn't even save much money.] [6+5 The empty building
  would still have to be insured and guarded,] [7+5 and three schools would need to hire coaches
  every week to get their classes to the other side of the district.] [8 The council has to keep it
  open.]

records-notice: >-
  This comment is filed to correct our earlier submission, dated 3 February. The table on page four
  listed the depot's floor area in square feet under a heading that read square metres. A revised
  table is enclosed, and the remaining pages are unchanged. Our office has also moved, and the new
  postal address appears on the cover sheet. Please confirm receipt by email.

wind-farm: >-
  We farm the land directly below the ridge. [1+3 The lease payments would keep five family farms in
  business through bad years.] [2+3 Sheep graze right up to the base of a turbine, so hardly an acre
  is lost.] [3 The wind farm should get its permit.] [4-3 It will change the view, I grant you,]
  [5-4 but that skyline has had a phone mast and a row of pylons on it since I was a boy.]

robocalls-short: >-
  [1 Phone companies should be fined for letting scam calls through,] [2+1 since they are the only
  ones in a position to block them.] I got six of them today.

allergen-labels: >-
  I am the parent of a nine-year-old with a sesame allergy. We carry two injectors everywhere we go.
  [1+2 Manufacturers now print "may contain" on nearly everything to protect themselves,] [2+4 so
  the warning no longer tells us anything.] [3+4 Laboratories can already measure traces cheaply and
  accurately.] [4 The regulation should permit that phrase only above a tested threshold.] I
  appreciate the opportunity to comment.

two-park-points: >-
  I have two comments on the park master plan. [1 The toilets should stay open all year.] [2+1 Older
  people simply won't go for a walk if there is nowhere to stop.]

  My other comment is about the sports area. [3-6 I know the football club would love floodlights,]
  [4-3 but they train on Saturday mornings and would hardly use them.] [5+6 The pitch lies right
  beside the bats' feeding ground along the stream.] [6 The lights should be dropped from the plan.]
  [7+6 They would shine straight into the bedrooms of the care home, too.]

truck-rest: >-
  [1+2 Every rest area on my route is full by five in the afternoon.] [2+3 That leaves drivers
  choosing between breaking the hours rule and sleeping on an exit ramp.] [3 The state needs to
  build more truck parking before it tightens enforcement.] [4+3 Tickets won't change anybody's
  behavior when there is no legal place to stop.] [5+3 More spaces would make the highway safer for
  everybody else, too.] [6+5 A trailer parked on the shoulder at night is close to invisible until
  you are right on top of it,] [7+5 and a man who has spent an hour circling for a spot is in no
  shape to be driving forty tons.]

school-merger: >-
  [1 Closing the village school would be a serious mistake.] [2+1 Five-year-olds would spend ninety
  minutes a day on a coach.] [3+1 The building is also our polling station, clinic and only meeting
  room.] [4-1 The authority points to falling pupil numbers.] [5-4 Those figures are out of date,]
  [6+5 as they were collected before the eighty new houses by the mill were approved.]

plain-support: >-
  To whom it may concern: I received your postcard about the proposed footbridge over the railway
  and went to look at the drawings in the foyer on Monday. My husband and I have lived at this
  address since the estate was built. [1 The bridge should be approved as designed.] Please add me
  to the mailing list for any further notices about it. Kind regards, a resident of the east ward.

water-rates: >-
  [1+3 Under the flat charge, a widow in a one-bedroom flat pays the same as a house with a swimming
  pool.] [2+3 Nobody has any reason to fix a dripping tap.] [3 Water should be billed by the meter.]
  [4-3 Large families could end up paying more,] [5-4 though a free allowance for each person would
  take care of that.]

cameras-schools: >-
  Members of the board, I am a junior at the high school. I read the vendor's proposal over the
  weekend. [1+2 Face recognition misidentifies students with darker skin far more often,] [2+5 which
  means the same kids would get pulled out of class again and again.] [3+5 The contract doesn't say
  who else gets to see our data.] [4+5 For the same money you could hire two counselors.] [5 Please
  reject this system.]

fireworks: >-
  [1 The town should replace the fireworks with a light show.] [2+1 Last year's display set fire to
  the dunes.] [3+1 The bangs terrify animals for miles around,] [4+1 and we spend the next morning
  picking plastic casings off the beach.] [5-1 I admit that lasers won't give people quite the same
  thrill.] [6+1 Projectors would work out cheaper in the long run,] [7+6 since we could use them
  again at midwinter and rent them to other towns the rest of the year.]

nurse-ratios: >-
  [1-4 Hospital associations argue that fixed staffing ratios are too rigid.] [2-1 Yet they have had
  twenty years of flexibility and used it only to cut shifts.] [3+4 A nurse with nine patients
  cannot notice in time when one of them starts to decline.] [4 A legal minimum for every ward is
  long overdue.] [5+4 It would ease the shortage as well,] [6+5 because many of us who quit would
  come back to a safe workload.]

market-day: >-
  Hi all, quick update from the residents' association. The Saturday market moves to the station car
  park from next week while the square is being repaved. Stalls open at eight as usual. The work is
  scheduled to take six weeks, and the number 9 bus will stop outside the chemist during that time.
  Does anyone have a gazebo we could borrow for the plant swap?

cancel-subscription: >-
  [1+3 It took me one click to join my gym and a notarized letter to leave.] [2+3 Companies design
  these obstacles deliberately, knowing that many people will give up and keep paying.]
  [3 Cancelling a subscription should by law be as easy as signing up.] [4+3 Honest businesses would
  gain from such a rule.] [5+4 At the moment I won't try any new service at all, however good it
  looks, for fear of never getting out again.]

floodplain: >-
  I object as a neighbouring landowner. My reference number is on the enclosed form. [1+2 The meadow
  has been under water in four of the last ten winters.] [2+3 Any houses put there will be
  impossible to insure.] [3 This site is not suitable for development.] [4+3 Paving it would also
  push the water into the lower village.]

  [5-3 The developer has offered to dig a holding pond,] [6-5 but it would fill within an hour of
  the river topping its bank.]
