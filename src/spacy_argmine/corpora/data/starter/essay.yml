# Essay paragraphs.
# Model-written and model-labelled: training material, never evidence of quality or a source of fact.
#
# [1 ...] is a claim, [2+1 ...] a premise that supports 1, and [3-1 ...] a premise that attacks 1.
# A span keeps its leading connective and its closing punctuation. Unmarked text does not argue.
# A blank line starts a paragraph. A text's name is part of its id, so keep it.

school-start: >-
  [1 Secondary schools should not begin lessons before nine.] [2+1 Teenagers who are made to rise at
  six are permanently short of sleep,] [3+2 because the body clock shifts later during puberty.]
  [4+1 A later bell would also spare pupils the walk along dark roads in winter.] [5-1 Admittedly,
  the change is awkward for parents who leave early for work.] [6-5 But a fifteen-year-old is quite
  able to lock a door and catch a bus alone.]

cash: >-
  Last spring the bakery on my street put up a sign saying that it took cards only. Two cafés have
  since done the same. [1+4 Many elderly and homeless people have no way to pay except coins and
  notes.] [2+4 Card terminals stop working whenever the network goes down,] [3+4 and every
  electronic payment leaves a record that someone can sell.] [4 Shops that sell necessities ought to
  be required to accept cash.]

translation: >-
  [1-3 It is often said that machine translation has made language lessons pointless.] [2-1 Yet
  nobody has ever made a close friend by passing a phone back and forth.] [3 Learning a foreign
  language is still worth the years it takes.] [4+3 It shows us that our own way of dividing up the
  world is only one of many,] [5+3 and it opens jobs that remain closed to people with a single
  tongue.]

canal-history: >-
  The canal was dug over eleven years by crews who lived in camps along the route. It carried coal
  northward and grain southward until the railway arrived, after which the locks fell out of use one
  by one. Volunteers began clearing the towpath about forty years ago. This chapter describes the
  three surviving warehouses, and the next turns to the families who worked the boats.

museum-returns: >-
  [1+3 Many of the objects in the great museums were carried off by soldiers.] [2+3 To the
  communities that made them, they are often sacred things still needed for worship.] [3 Looted
  artefacts must therefore be returned.]

  [4-3 Curators reply that the pieces are safer where they are.] [5-4 That is hard to believe,]
  [6+5 given that their own storerooms have suffered floods and thefts.] [7+3 Returning them would,
  finally, cost the public very little,] [8+7 since the large collections own so much that most of
  it has never been put on display.]

four-day-week: >-
  [1+2 Hardly anyone can concentrate for forty hours a week,] [2+8 so much of the time spent in
  offices produces nothing.] [3+8 Firms that have dropped a day find it far easier to keep their
  staff.] [4+8 Moreover, one commute fewer means less traffic for everybody.]

  [5+8 The benefits reach well beyond the workplace.] [6+5 Fathers with a free weekday take on more
  of the childcare, which in turn lets mothers return to their careers sooner.] [7+5 Sports clubs
  and charities, which have been short of volunteers for years, would gain millions of willing
  hands.] [8 For these reasons, the four-day week deserves to become the norm for desk work.]

narrator: >-
  The novel is told entirely by the housekeeper, some thirty years after the fire. [1 We are not
  meant to trust her account.] [2+1 She gives three different dates for the night the letters
  vanished.] [3+1 She also reports, word for word, conversations that took place while she was out
  of the house.] [4+1 Most tellingly, she has a motive to lie,] [5+4 since she alone inherits under
  the second will.]

sugar-short: >-
  [1 Sugary drinks should be taxed] [2+1 because they are a major cause of obesity.] [3+1 The money
  raised could also pay for children's dental care.]

wolves: >-
  Wolves disappeared from these uplands three centuries ago. [1+2 With nothing to hunt them, deer
  eat every sapling that comes up,] [2+4 and as a result the old forest cannot renew itself.]
  [3+4 Visitors will travel a long way and spend freely for the chance of seeing a large predator.]
  [4 The time has come to bring the wolf back.] [5-4 Farmers will certainly lose some sheep,]
  [6-5 although guard dogs and prompt compensation can keep the harm small.]

unpaid-internships: >-
  [1 Unpaid internships are a quiet form of class discrimination.] [2+1 Only graduates with wealthy
  parents can live in a capital city for six months on nothing.] [3+1 These placements have become
  the main door into publishing, fashion and politics.] [4-1 Employers like to say that the
  experience is payment enough.] [5-4 Experience, however, is not accepted by landlords.]
  [6-4 Besides, most interns spend their days on errands that teach them very little.]

boredom: >-
  What did children do on long car journeys before there were screens? I remember counting pylons
  and inventing lives for the people in other cars. [1+3 A mind with nothing to consume starts
  making things of its own.] [2+3 A child who has learned to sit through an empty hour is better
  prepared for the dull stretches of any serious task.] [3 Parents would do well to let their
  children be bored more often.]

nuclear: >-
  [1-7 Reactors are expensive and slow to build.] [2-7 They also leave waste that stays dangerous
  for millennia.] [3+7 Still, they deliver carbon-free electricity on windless winter nights, when
  little else does.] [4+7 A single station produces as much as hundreds of square kilometres of wind
  turbines, leaving that land to farming or to nature.] [5+7 The safety record is also far better
  than its reputation:] [6+5 for each unit of energy, coal kills hundreds of times as many people
  through air pollution alone.] [7 On balance, nuclear power belongs in any serious climate plan.]

empire-decline: >-
  Historians have long divided over why the river kingdom fell. [1+3 Tax rolls show harvests
  shrinking for sixty years before any invader appeared.] [2+3 The outlying towns were abandoned
  with their walls intact and their valuables neatly packed.] [3 Drought, rather than war, is the
  most likely cause of the collapse.] [4+3 The lake sediments point the same way,] [5+4 for the
  layers from that century contain almost no tree pollen.]

handwriting: >-
  [1 In my opinion, children should still be taught to write by hand.] [2+1 First of all, forming
  letters with a pencil helps them to recognise those letters when they read.] [3+1 Secondly,
  students remember more from handwritten notes,] [4+3 as the slow pace forces them to summarise.]
  [5+1 Finally, paper is cheap and never needs charging, which matters in poorer schools.]

grandmother-kitchen: >-
  My grandmother kept her flour in a tin that had once held roofing nails. On Saturdays she got up
  before the rest of us, lit the stove and set the dough on a chair beside it under a damp towel. I
  was allowed to punch it down. When the house was sold, my cousin took the chair and I took the
  tin, which now sits on my desk and holds stamps.

repair-short: >-
  [1+2 Millions of phones are thrown away just because the battery is glued in.] [2 Manufacturers
  should have to make their devices repairable.]

tourism: >-
  The old town has four thousand residents and receives two million visitors a year. [1-3 Tourism
  undeniably pays a great many wages there.] [2-1 Most of those jobs, though, are badly paid and
  vanish in October.] [3 The city needs to limit the number of cruise ships that dock.] [4+3 Their
  passengers contribute almost nothing to local business,] [5+4 since they eat and sleep on board.]
  [6+3 Meanwhile the idling engines foul the air of the whole harbour district.]

two-reforms: >-
  This essay considers two questions of prison policy. [1 Every inmate should have access to
  education.] [2+1 People who leave with a qualification are much less likely to return.]
  [3+1 Classes also make the wings calmer for the staff.]

  The second question concerns discipline. [4+6 Weeks of isolation cause lasting mental illness,]
  [5+6 and there is little sign that they deter violence.] [6 Long-term solitary confinement has to
  be abolished.]

luck: >-
  [1+3 Nobody chooses their parents, their country or the decade of their birth.] [2+3 These three
  accidents predict income better than effort does.] [3+5 It follows that the rich owe much of their
  position to chance.] [4+5 An inherited fortune, in particular, rewards no work at all on the part
  of the heir.] [5 A substantial tax on large estates is thus entirely fair.]

lawns: >-
  [1 The clipped lawn is a habit we can no longer afford.] It began as a way for landowners to
  display ground they did not need to farm. [2+1 Today it swallows a large share of suburban
  drinking water every summer.] [3+1 To a bee it is a desert:] [4+3 nothing in it is ever allowed to
  flower.] [5+1 And the mowers fill every weekend with noise and fumes.]

gap-year: >-
  Each summer, school leavers must decide whether to go straight on to university. [1-3 Some people
  fear that a year away destroys the habit of studying.] [2-1 In fact, those who take one tend to
  come back more motivated than their classmates.] [3 I believe that a gap year is a wise choice for
  most young people.] [4+3 Earning a wage teaches them how to manage money,] [5+3 and the extra time
  makes it less likely that they pick the wrong degree.]

adaptation: >-
  I have been asked to say something about the new fashion for filming classic novels as ten-hour
  serials. I watched four of them over the winter, two with the book open on my knee. [1 A good
  adaptation has to betray its source.] Readers will have their own examples, and I shall come to
  mine after a short account of how such serials are commissioned.

algorithms-bail: >-
  [1+2 Risk-scoring software learns from decades of arrest records,] [2+6 so it reproduces whatever
  prejudice shaped those arrests.] [3+6 A defendant cannot challenge a formula that is kept as a
  trade secret.] [4-6 One might object that human judges are biased as well.] [5-4 A judge, however,
  must give reasons that a higher court can overturn.] [6 Decisions about bail should not be handed
  to algorithms.]

street-trees: >-
  [1+3 A mature plane tree can cool the pavement beneath it by several degrees.] [2+3 Its roots soak
  up storm water that would otherwise overwhelm the drains.] [3 Street trees are among the best
  investments a city can make,] [4-3 even if sweeping up after them costs something each autumn.]
  Our own town planted its first avenue in the year the station opened, and about half of those
  trees are still standing.

cooking-short: >-
  [1 Everyone should learn to cook.] [2+1 Homemade meals are healthier than takeaways,] [3+1 and
  they cost much less.]

olympic-hosts: >-
  [1 Hosting a global sports tournament is a bad bargain for a city.] [2+1 The final bill is
  routinely double or triple the estimate.] [3+1 The arenas stand empty afterwards,] [4+3 because no
  town needs a permanent canoe slalom with twelve thousand seats.]

  [5-1 Boosters promise a flood of visitors.] [6-5 What they leave out is that the ordinary tourists
  stay away that year.] [7+1 The heaviest burden falls on the poorest residents.] [8+7 It is their
  streets that are cleared for the athletes' village,] [9+7 and their clinics and libraries that are
  cut during the decades it takes to pay off the debt.]

anonymity: >-
  The earliest online forums asked for nothing but a nickname. [1-8 No doubt a mask makes some
  people crueller.] [2-1 But plenty of the worst abuse is posted proudly under real names.]
  [3+8 Whistleblowers and dissidents can speak only if they cannot be traced.] [4+8 The same
  protection lets a frightened teenager ask about her health.]

  [5+8 A real-name rule would create dangers of its own.] [6+5 Every website would have to hold
  copies of our passports, and sooner or later those copies would be stolen.] [7+5 People who had
  fled a violent partner could be found with a single search.] [8 We must preserve the right to be
  anonymous on the internet.]

dialect: >-
  When I started school, I was corrected for speaking the way my whole valley spoke. [1+3 Regional
  dialects have grammars every bit as regular as the standard one.] [2+3 Children who are mocked for
  their speech soon stop putting up their hands.] [3 Teachers ought to treat dialect as a second
  language to be proud of.] [4+3 Comparing the two forms is, in addition, an excellent way to teach
  grammar itself.] [5+4 A pupil who can explain why she says one thing at home and writes another in
  an exam has understood more about verbs than any worksheet could show her.]
