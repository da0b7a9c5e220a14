# Reviews. The products, places and works are fictional.
# Model-written and model-labelled: training material, never evidence of quality or a source of fact.
#
# [1 ...] is a claim, [2+1 ...] a premise that supports 1, and [3-1 ...] a premise that attacks 1.
# A span keeps its leading connective and its closing punctuation. Unmarked text does not argue.
# A blank line starts a paragraph. A text's name is part of its id, so keep it.

kettle: >-
  Bought this in January to replace one that lasted twelve years. [1 Don't waste your money.]
  [2+1 The lid hinge snapped after five weeks,] [3+1 and the water tastes of plastic no matter how
  often you rinse it.] [4+1 It's actually dangerous,] [5+4 because the handle gets too hot to hold.]
  [6-1 It does boil fast, I'll give it that.]

noodle-bar: >-
  We went on a rainy Tuesday, four adults and a toddler. [1+4 The broth was deep and smoky, clearly
  simmered all day.] [2+4 The noodles are pulled to order and have a wonderful chew.] [3+4 Our
  waiter brought a small bowl for the little one without being asked.] [4 This is easily the best
  lunch in the neighbourhood.] It's on the corner behind the post office.

space-film: >-
  [1-3 The effects are gorgeous, as you would expect on that budget.] [2-1 But spectacle wears thin
  long before the third hour.] [3 The film is a failure.] [4+3 It is impossible to care about the
  crew,] [5+4 since they speak only to explain the plot to one another.] [6+3 The ending, meanwhile,
  is nothing more than a trailer for the sequel.]

not-opened: >-
  Ordered this as a birthday present for my nephew, who turns eight next month. It came on Wednesday
  in a plain brown box. I haven't opened it, and the site keeps emailing me to leave a review, so
  here I am. Does anybody know if it takes AA or AAA batteries? Will update after the party once he
  has had a go.

hiking-boots: >-
  [1 These are excellent boots for long distances.] [2+1 I walked 300 miles in them without a single
  blister.] [3+1 They kept my feet dry through bogs and two river crossings.] [4-1 The price made me
  wince,] [5-4 but they can be resoled and should outlast three cheaper pairs.] [6+1 The grip on wet
  rock is superb, too.]

airport-hotel: >-
  [1+2 The walls are so thin that I could follow my neighbour's phone call,] [2+8 so sleep was out
  of the question.] [3+8 The advertised free shuttle turned out to cost fifteen euros.] [4+8 When I
  complained, the receptionist shrugged and went back to his screen.] [5+8 The room hadn't been
  cleaned properly either.] [6+5 There was hair in the shower,] [7+5 and I found somebody else's
  sock and half a sandwich under the bed.] [8 Stay somewhere else.]

headphones-short: >-
  [1 I really recommend these headphones.] [2+1 The sound is great] [3+1 and the battery lasts all
  week.]

manuscript: >-
  The submission proposes a method for forecasting river levels from rainfall radar. I have read the
  paper and its appendix.

  [1+2 The model was tuned on the same years that are used to test it.] [2+3 Consequently, the
  reported accuracy cannot be trusted.] [3 I recommend rejection in its present form.] [4+3 The
  authors also omit any comparison with the standard baseline.] [5-3 The writing is admirably
  clear,] [6-5 but that cannot make up for a flawed evaluation.] Minor typos are listed below.

board-game: >-
  [1 This one belongs on every family's shelf.] [2+1 You can teach the rules in five minutes.]
  [3+1 Nobody sits around getting bored,] [4+3 as all the players take their turns at once.]
  [5+1 And there's just enough luck that a seven-year-old can beat her grandfather fair and square.]
  [6+1 It'll last for years, too.] [7+6 The tiles are thick wood and have already survived a spilled
  juice and one trip through the dog.]

budget-app: >-
  Been using this since version 2, on both phone and tablet. [1+4 The new update hides the monthly
  overview behind three menus.] [2+4 Features I already paid for now need a subscription.]
  [3+4 Worst of all, it duplicated half my transactions when it synced.] [4 The app just isn't worth
  using anymore.] Devs, is there any way to export my data?

memoir: >-
  The author spent nine years as a lighthouse keeper, and this is her first book. [1-3 Some readers
  will find the opening chapters slow.] [2-1 The slowness is what lets us feel the length of a
  winter on the rock.] [3 It is a remarkable debut.] [4+3 Her sentences are exact and wholly free of
  self-pity,] [5+3 and the account of the wreck is as gripping as any thriller.]

dentist: >-
  [1 If you're scared of dentists, this is the practice to go to.] I hadn't been in eleven years.
  [2+1 They explained every step before doing it and stopped the moment I raised my hand.]
  [3+1 There was no lecture about flossing.] [4+1 The bill matched the estimate to the penny.]
  [5-1 Parking is a nightmare, mind you,] [6-5 although the tram stops right outside.]

e-bike: >-
  [1-7 On paper the sixty-mile range looks impressive.] [2-1 I never got more than thirty, even on
  flat roads.] [3+7 At 29 kilos, the bike is too heavy to carry up a flight of steps.] [4+7 No local
  shop will touch its nonstandard motor.] [5+7 It isn't much use in bad weather,] [6+5 since the
  display fogs up and cuts out after ten minutes of drizzle.] [7 Commuters would be better off with
  a different model.]

recipe-note: >-
  Made this on Sunday for my in-laws. I used a 23 cm tin and swapped the walnuts for pecans, which
  is what I had in the cupboard. It was in the oven for fifty minutes on the middle shelf. Half of
  it is now in the freezer, wrapped in foil. Has anyone tried it with pears? I have a tree full of
  them coming in September.

campsite: >-
  We stayed three nights in August with a small tent. [1+3 Every pitch has shade and a view of the
  lake.] [2+3 The showers were spotless even when the site was full.] [3 It's a wonderful place for
  a quiet holiday.] [4+3 You'll sleep well,] [5+4 because the owners really do enforce the ten
  o'clock rule.] Bread can be ordered at reception the evening before.

printer-short: >-
  [1+2 The ink costs more than the printer itself,] [2 so I wouldn't buy it again.]

online-course: >-
  [1 This statistics course is not suitable for beginners, whatever the description says.] [2+1 Week
  two assumes that you already know calculus.] [3+1 There is no way to get help when you are stuck:]
  [4+3 questions on the forum have gone unanswered since last year.] [5-1 To be fair, the lecturer
  does supply a refresher sheet.] [6-5 It is one page of formulas with no explanation.]

opera: >-
  The season opened on Friday with a staging set in a bus depot. [1 The singing is reason enough to
  go.] [2+1 The soprano floated her last aria so softly that the house stopped breathing,] [3+1 and
  the chorus has never sounded tighter.]

  Then there is the set. [4+6 A parked coach hides half the action from the side seats.] [5+6 Its
  revolving platform squeaks through every quiet passage.] [6 The design needs rethinking before the
  production tours.]

robot-vacuum: >-
  I have two long-haired cats and mostly wooden floors. [1-4 Sure, it gets stuck under the sofa now
  and then.] [2-1 A strip of foam from the hardware store fixed that.] [3+4 It picks up so much fur
  that I haven't touched my old vacuum in months.] [4 Totally worth it for pet owners.]

employer: >-
  [1+3 Rotas come out two days ahead and change without warning.] [2+3 Overtime goes missing from
  your payslip unless you chase it.] [3 I would not advise anyone to take a job at this warehouse.]
  [4+3 There's no future in it either,] [5+4 since every supervisor is hired from outside.] [6-3 The
  people on the floor are lovely, though.]

just-verdict: >-
  My sister and I took the evening boat tour on the last day of our trip. It leaves from the second
  pier at half past six, goes out past the old fort and comes back about ninety minutes later. We
  bought our tickets at the kiosk that afternoon and sat upstairs. [1 Everyone who visits the city
  should do it once.]

puzzle-game: >-
  [1 This is the smartest puzzle game in years.] [2+1 Each level teaches a new idea without a word
  of instruction.] [3+1 It respects your time,] [4+3 as any move can be undone instantly.]
  [5-1 People moan that it's only six hours long,] [6-5 but not one of those hours is padding.] I
  played the handheld version.

movers: >-
  They quoted for a two-bedroom flat, third floor, no lift. The move was on the 30th. [1+6 The van
  turned up four hours late.] [2+6 My dining table arrived with a leg missing,] [3+6 and the office
  has ignored five emails about it.] [4+6 They're dishonest about prices as well.] [5+4 The driver
  refused to unload until I paid an extra two hundred in cash for stairs they had known about all
  along.] [6 Avoid this company at all costs.]

cookbook: >-
  [1+2 Every recipe I tried worked the first time,] [2+4 which shows that they were properly tested
  in a home kitchen.] [3+4 The ingredients can all be found in an ordinary supermarket.] [4 It would
  make an ideal gift for someone leaving home.] [5-4 There are very few photographs,] [6-5 but the
  instructions are so clear that you won't miss them.]

science-museum: >-
  We visited during the half-term break. [1+3 About a third of the hands-on exhibits were out of
  order.] [2+3 The planetarium, which is on all the posters, costs extra.] [3 The family ticket is
  badly overpriced.] [4+3 Our kids had seen everything within an hour.] Afterwards we ate our
  sandwiches by the river and caught the early train.

mattress: >-
  [1+3 After four months there's a dip in the middle deep enough to roll into.] [2+3 The foam traps
  so much heat that I wake up drenched.] [3+7 It's simply a poor mattress.] [4+7 And the famous free
  trial is useless unless you kept the original box.] [5+7 Those glowing ratings mean nothing,]
  [6+5 because the company hands out a free pillow for every five-star review.] [7 Nobody should
  fall for the adverts.]

podcast: >-
  A colleague put me on to this series about the history of everyday objects. [1+2 The hosts read
  the original sources and say so when the evidence is thin.] [2 It deserves a much bigger
  audience.] [3+2 Even the episode on paper clips had me sitting in the driveway to hear the end.]
  New episodes come out every other Monday, and there are about sixty so far.

hybrid-car: >-
  [1 The hybrid estate is the sensible choice in this class.] [2+1 It used less fuel on our test
  route than any of its rivals.] [3+1 The boot takes a pushchair and a week's shopping with room to
  spare.] [4+1 Running costs should stay low,] [5+4 since the warranty covers the battery for ten
  years.]

  [6+1 It is a restful thing to drive, too.] [7+6 The suspension smothers potholes that set the
  competition rattling,] [8+6 and at motorway speed you can talk to the back seat without raising
  your voice.]
