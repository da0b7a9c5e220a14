# Dialogues between two to four speakers, from the hustings to the kitchen table.
# Model-written and model-labelled: training material, never evidence of quality or a source of fact.
#
# [1 ...] is a claim, [2+1 ...] a premise that supports 1, and [3-1 ...] a premise that attacks 1.
# [4*+1 ...] and [4*-1 ...] are claims that support or attack 1, such as agreements and denials.
# A span keeps its leading connective and its closing punctuation. Unmarked text does not argue.
# A blank line starts a turn, which opens with its speaker's role in capitals and a colon.
# A text's name is part of its id, so keep it.

ward-closure: >-
  MODERATOR: We turn to health. You have a minute each.

  CANDIDATE A: [1 Closing the maternity ward was a terrible decision.] [2+1 Women are driving
  seventy miles in labour.] [3+2 Two gave birth in lay-bys last winter.] [4+1 And it didn't save a
  penny.] [5+4 The money all went on extra ambulances.]

  CANDIDATE B: [6*-4 It did save money, actually.] [7+6 The hospital's in surplus for the first
  time.] But look. [8+10 That ward had one obstetrician.] [9+10 Some nights it had none.] [10 It was
  not a safe place to have a baby.]

  MODERATOR: And dentists? We've had a lot of letters about dentists.

  CANDIDATE A: [11 We need a dental school in this region.] [12+11 People settle where they train.]

  CANDIDATE B: [13*+11 On that, my opponent's right.] [14+13 It worked for us with nurses.] [15 I
  also think pharmacists should be doing far more.]

  CANDIDATE A: [16+17 They've got queues out of the door already.] [17*-15 Pharmacists can't take on
  any more.]

dog-at-home: >-
  DAUGHTER: Can I just finish before you say no? [1+3 I'm back by four every day.] [2+3 I've saved
  enough for the vaccinations.] [3 We should get a dog.]

  FATHER: [4-3 We can't afford to feed one.] [5+4 We barely covered the gas bill.] [6 And you lose
  interest in things, love.] [7+6 That keyboard's been under your bed since Easter.]

  DAUGHTER: [8*-6 I do not lose interest.] [9+8 I've done judo for five years.] [10+8 Five years,
  and I've never skipped a grading.]

  MOTHER: [11*+8 She does stick at things, to be fair.] [12 Fostering might be the sensible way in.]
  [13+12 The shelter pays for the food.] [14+12 It's only six weeks at a time.]

  FATHER: [15+16 She cried for a month over a hamster.] [16-12 Handing it back would break her
  heart.]

  FATHER: Have you two been planning this? [17 That back fence needs mending, whatever we do.] Pass
  the potatoes.

harbour-quota: >-
  PRESENTER: I'm on the quayside, and it's just gone six. How's the season been?

  SKIPPER: [1 Worst I've known.] [2+1 We've been tied up since August.] [3+1 I've had to let two
  lads go.] [4 The quota's set far too low.] [5+4 There's cod everywhere out there.] [6+5 We can't
  shoot a net without filling it.]

  SCIENTIST: [7*-5 They're not everywhere, I'm afraid.] [8+7 We sampled ninety sites and sixty were
  empty.] [9+11 What's left is mostly young fish.] [10+11 They haven't spawned even once.] [11 So
  the stock needs two more quiet years.]

  SKIPPER: [12+13 You towed where the fish were thirty years ago.] [13-8 That survey's worthless.]

  PRESENTER: Is there anything you two see the same way?

  SKIPPER: [14 The compensation scheme's a joke.] [15+14 I applied in spring and I'm still waiting.]

  SCIENTIST: [16*+14 Oh, it's been dreadful.] [17+16 Hardly one boat in ten has been paid.]
  [18 Crews deserve a seat on the advisory board, too.]

friday-release: >-
  TEAM LEAD: Morning, all. Are we shipping today or not?

  TESTER: [1+3 Checkout still crashes on older phones.] [2+3 Nobody's on call this weekend.] [3 We
  should hold it till Monday.]

  DEVELOPER: [4*-1 That crash is gone.] [5+4 I patched it last night,] [6+4 and it's passed two
  hundred runs since.] [7*+3 I'd still wait, mind you.] [8+7 The translations aren't back yet.]

  TEAM LEAD: Okay. Anything else for the retro board?

  TESTER: [9 Our staging server is useless.] [10+9 The data on it is two years old.] [11+9 It falls
  over if three people log in.]

  DEVELOPER: [12 Code reviews take too long as well.] [13+12 My last one sat there nine days.]

  TEAM LEAD: [14-13 That was over Christmas, though.] [15 The new ticket form is a big improvement.]
  Right, same time tomorrow.

  TESTER: [16+17 It's got nineteen required fields.] [17*-15 That form's worse than the old one.]

voting-at-sixteen: >-
  CHAIR: The woman in the green scarf, third row.

  AUDIENCE MEMBER: Thanks. Would the panel give my son a vote? He turned sixteen on Tuesday.

  UNION LEADER: Happy birthday to him. [1+3 He can hold down a job.] [2+3 He can be taxed on what he
  earns.] [3 Of course he should have a vote.] [4+3 It builds the habit, too.] [5+4 People who start
  early keep turning out.]

  COLUMNIST: [6*-3 No, eighteen is the right age.] [7+6 We don't let him sign a mortgage.] [8+6 We
  don't put him on a jury.] [9 And the government's motives here are pretty grubby.] [10+9 They only
  got keen once they'd seen the polling.]

  UNION LEADER: [11*-10 That isn't so.] [12+11 It's been in three manifestos running.] [13 Civics
  teaching in this country is poor, I'll say that.]

  COLUMNIST: [14*+13 It's abysmal.] [15+14 My niece left school thinking judges write the laws.]

  AUDIENCE MEMBER: [16+17 My son's class ran a whole mock parliament.] [17*-13 The teaching's a lot
  better than you two think.]

sourdough-thread: >-
  POSTER: Third loaf, third brick. Photo attached. Starter is nine days old. What am I doing wrong?

  FIRST REPLY: [1 Your starter's too young.] [2+1 Nine days isn't enough to build up the yeast.]
  [3+1 That gummy stripe along the bottom gives it away.] [4 Also, scales beat cups every time.]

  SECOND REPLY: [5+6 Tap water has chlorine in it,] [6 so you need to switch to bottled.] [7 And get
  a cast iron pot.] [8+7 It traps the steam.] [9+7 My loaves doubled in height overnight.]

  FIRST REPLY: [10*-6 Bottled is totally unnecessary.] [11+10 Every bakery I've worked in used the
  tap.] [12*+7 Seconding the pot though.] [13+12 Home ovens dry the crust out way too fast.]

  POSTER: Thanks both. [14-7 A pot that size won't fit my oven, sadly.] Will feed the thing another
  week and report back.

  SECOND REPLY: [15+17 My town's supply smells like a swimming pool.] [16+17 It killed two of my
  starters.] [17*-10 Some of us really do need bottled.]

market-square: >-
  MAYOR: Item six, cars in the market square. Who'd like to start?

  COUNCILLOR A: [1 The square should be closed to traffic.] [2+1 It's dangerous as it stands.]
  [3+2 Three people were knocked down there last year.] [4+1 And the summer trial was good for
  trade.] [5+4 Footfall rose by a fifth.]

  SHOPKEEPER: [6*-4 It wasn't good for trade at all.] [7+6 My takings dropped every single week.]
  [8+6 The butcher's did too.] [9+10 None of us got so much as a letter.] [10 The consultation was a
  sham.]

  COUNCILLOR B: [11*+10 I have to agree about the consultation.] [12+11 It ran for eight days,
  online only.] [13+14 Vans can't reach those shops from the back.] [14 Any scheme has to allow
  morning deliveries.] [15 The paving's a disgrace either way.]

  COUNCILLOR A: [16+17 We had six hundred responses.] [17*-10 It was a perfectly genuine exercise.]

  MAYOR: Thank you. We'll vote after the break.

care-for-mum: >-
  SISTER: Have you got five minutes? It's about Mum.

  BROTHER: Go on.

  SISTER: [1+4 She left the gas on twice this month.] [2+4 She fell on the stairs on Sunday.]
  [3+4 She's not taking her tablets.] [4 She can't live alone any more.]

  BROTHER: [5*-3 She is taking them.] [6+5 I counted the box myself.] [7 And a home would be the
  wrong place for her.] [8+7 She'd be miserable without that garden.] [9+8 She's out there from
  breakfast till dark.]

  SISTER: [10 You don't do your share, you know.] [11+10 I've driven her to every single
  appointment.] [12+10 You've been round twice since June.]

  BROTHER: [13*+10 No, I haven't done enough.] I'm sorry. [14 We should try a carer in the mornings
  first.] [15+14 Her pension would cover it.] [16 And she ought to be part of this conversation.]

  SISTER: [17+18 It's the nights when she wanders.] [18-14 Mornings won't be enough.]

police-numbers: >-
  MODERATOR: Governor, is the state safer than when you took office?

  GOVERNOR: [1+3 Burglary is down by a third.] [2+3 Car theft is at a twenty-year low.] [3 This is a
  safer state today.] [4+3 Safer in every single county.]

  CHALLENGER: [5*-4 Not in mine, it isn't.] [6+5 We had eleven shootings over the summer.] [7 Rural
  policing has been abandoned.] [8+7 You call for help and you wait an hour.] [9+7 Fourteen stations
  have shut their doors.]

  GOVERNOR: [10 My opponent has no credibility on this.] [11+10 She voted against the police budget
  twice.]

  CHALLENGER: [12-11 Those bills were stuffed with casino subsidies.] [13 Our prisons need real job
  training.] [14+13 A man with a trade rarely goes back inside.] [15 And victims deserve to be
  treated with respect.]

  GOVERNOR: [16-12 There wasn't a dime for casinos in either one.]

  MODERATOR: That's time. We'll be back with taxes in a moment.

cup-final-phone-in: >-
  HOST: Line two, you were at the match. How are you feeling?

  CALLER: Hoarse. [1 The manager's got to go.] [2+1 One win in twelve.] [3+1 He's lost the dressing
  room.] [4+3 They wouldn't even look at him at full time.]

  PUNDIT: [5*-3 Those players haven't turned on him.] [6+5 They ran further today than they have all
  season.] [7+9 The club sold both his strikers.] [8+9 It didn't replace either one.] [9 The blame
  belongs in the boardroom.]

  CALLER: [10*+9 The board's been shocking, I'll give you that.] [11 Tickets are a rip-off and all.]
  [12+11 Ninety quid for me and my lad.]

  HOST: Any bright spots?

  PUNDIT: [13 The young keeper's going to be special.] [14+13 He made three saves he had no right to
  make.] [15 I think they'll stay up, just about.]

  CALLER: [16+17 We've got the top four still to play.] [17*-15 No chance, we're going down.]

group-holiday: >-
  ORGANISER: ok people, booking tonight. coast or mountains?

  FRIEND A: [1 coast is the obvious choice] [2+1 it's half the drive] [3+1 and there's stuff for the
  kids to do]

  FRIEND B: [4-1 everything by the sea is booked solid in july]

  FRIEND A: [5*-4 no it's not] [6+5 i've got three cottages open in another tab]

  FRIEND B: huh. send links. [7+9 last year i paid for everyone's wine] [8+9 i don't even drink]
  [9 we shouldn't split the food bill evenly again]

  ORGANISER: [10*+9 yeah that's fair] [11+10 some of us have three kids and some have none] [12 also
  two cars is plenty] [13+12 there's only nine of us]

  FRIEND A: [14 and camping is never happening again] [15+14 my back still hasn't recovered] who's
  got the cool box btw?

  FRIEND B: [16+18 mine only seats four] [17+18 and there's a buggy to fit in] [18*-12 two cars
  won't do it]

wind-farm: >-
  PRESENTER: Twelve turbines are planned for the ridge above the village. You farm up there. What do
  you make of it?

  FARMER: [1 I think they should be built.] [2+1 The lease would keep four farms going.] [3+1 The
  village gets a share of the income.] [4+1 And we've all got to get power from somewhere.]

  CAMPAIGNER: [5+7 That ridge is deep peat.] [6+7 Harriers nest right along it.] [7*-1 It's the last
  place you should put them.] [8 The developer hasn't been straight with us, either.] [9+8 The
  drawings left out the access road.]

  FARMER: [10*-5 There's no deep peat on the top.] [11+10 I hit rock with every fence post.]

  PRESENTER: What about the lorries during construction?

  FARMER: [12+13 Our bridge was built for carts.] [13 They'll have to strengthen it first.]

  CAMPAIGNER: [14*+13 They certainly will.] [15 This whole thing needs a public inquiry.]

  FARMER: [16+17 We've had three years of hearings already.] [17*-15 An inquiry would be a waste of
  everyone's time.]

night-rota: >-
  WARD MANAGER: Next on the list is the new rota. Be honest.

  NURSE: [1 Twelve-hour shifts aren't working.] [2+1 People are exhausted by teatime.] [3+2 I saw
  someone asleep standing at the sluice.] [4+1 Drug errors have gone up.]

  WARD MANAGER: [5*-4 Errors haven't gone up.] [6+5 We had seven last quarter and nine the one
  before.] [7-1 And a lot of staff love the extra day off.]

  NURSE: [8+9 Nobody's had time to fill in the forms.] [9-6 Those figures don't tell you much.]

  PORTER: Can I raise something different? [10+12 I spent forty minutes hunting for a wheelchair
  yesterday.] [11+12 The patient missed her scan.] [12 This floor needs its own chairs.]

  NURSE: [13*+12 It really does.] [14+13 We're forever pinching them from outpatients.]
  [15 Handover's much better at the bedside, by the way.] [16+15 Patients correct us when we've got
  something wrong.]

  WARD MANAGER: Noted. [17 The staff room is overdue a coat of paint.] I'll take it all upstairs on
  Thursday.

sugar-levy: >-
  CHAIR: Our next question comes from a retired dinner lady.

  QUESTIONER: Should the tax on fizzy drinks be put on sweets as well?

  DOCTOR: [1 It should, and quickly.] [2+1 The drinks tax worked.] [3+2 Manufacturers cut the sugar
  before it even began.] [4+1 Children's teeth are in a shocking state.] [5+4 We pull them out by
  the dozen every Friday.]

  ECONOMIST: [6+7 Poor families spend more of their income on food.] [7-1 They'd be hit hardest by
  this.] [8 Free school breakfasts would do more good.] [9+8 A fed child doesn't stop at the sweet
  shop.]

  DOCTOR: [10*+8 Breakfasts are an excellent idea.] [11+10 Attendance jumps wherever they're
  offered.] [12 Cartoon animals on cereal boxes should be banned as well.]

  QUESTIONER: [13 Nobody's taught to cook these days, if you ask me.]

  ECONOMIST: [14*-13 Oh, I don't think that's right.] [15+14 My two have a cookery lesson every
  week.]

  QUESTIONER: [16-15 Icing a biscuit isn't cookery.]

used-car: >-
  POSTER: Looking at a ten-year-old diesel estate, one owner, 140k miles. I mostly do short hops
  around town. Thoughts?

  MECHANIC: [1 Walk away.] [2+1 Diesels hate short trips.] [3+2 The filter never gets hot enough to
  clear itself.] [4+1 It's also due a timing belt at that mileage.]

  MEMBER: [5*-4 No belt due on that one.] [6+5 That engine uses a chain.] [7*+1 Wrong car for you,
  though, agreed.] [8+10 Small hybrids sip fuel in traffic.] [9+10 Taxi firms run them to 300k.]
  [10 That's what you should be looking at.]

  POSTER: [11-10 They're about double my budget.] Dealer or private seller?

  MECHANIC: [12 Dealer's safer for a beginner.] [13+12 You've got some comeback if it dies.]
  [14 Extended warranties are a waste of money.] [15+14 They exclude everything that actually
  breaks.] [16 And never view a car in the rain.]

  MEMBER: [17+18 Mine paid for a whole gearbox.] [18*-14 Some warranties are well worth having.]

wedding-list: >-
  MOTHER: I've been through the list. Where are your cousins?

  SON: [1 We have to keep it small, Mum.] [2+1 The room only holds forty.] [3+1 We're paying for it
  ourselves.]

  MOTHER: [4+6 They all had you to theirs.] [5+6 Your aunt's already bought a hat.] [6 You can't
  just leave them out.] [7+6 It would be downright rude.]

  SON: [8*-4 They didn't all have me.] [9+8 I found out about the last one from a photo.]

  BRIDE: What about a party afterwards? [10 A barbecue in August would solve this.] [11+10 Everybody
  could come,] [12+10 and it'd cost next to nothing.]

  MOTHER: [13*+10 Well, that's not a bad idea.] [14+13 Your father's never happier than when he's
  burning sausages.] [15 I still say a Thursday is a silly day to marry.]

  SON: [16-15 It's a third of the price.] More tea, anyone?

  MOTHER: [17+18 Everyone will have to take two days off.] [18-16 You're only passing the cost on to
  your guests.]

steel-tariffs: >-
  MODERATOR: Would you keep the tariff on imported steel? Ninety seconds.

  SENATOR: [1 That tariff has to stay.] [2+1 It brought this town back to life.] [3+2 The mill is
  running three shifts again.] [4+2 Main Street has a hardware store again.] [5+1 And a country at
  war can't import its armor.]

  CHALLENGER: [6-1 It destroys more jobs than it saves.] [7+6 Our tractor plant laid off six hundred
  over steel prices.] [8 Farmers have been forgotten in all this.] [9+8 Their biggest customer
  stopped buying beans,] [10+8 and not one of them got any help.]

  SENATOR: [11*-10 That is flatly false.] [12+11 We sent out forty thousand relief checks.]

  CHALLENGER: [13-12 Those went to the big outfits, not family farms.]

  MODERATOR: Briefly, both of you, on apprenticeships.

  CHALLENGER: [14+15 Every welder I meet is pushing sixty.] [15 We've got to train more young
  people.]

  SENATOR: [16*+15 No argument from me there.] [17 College isn't the only road to a good life.]

museum-bronzes: >-
  INTERVIEWER: The trustees meet next week about the bronzes. What should they decide?

  HISTORIAN: [1+3 Those pieces were taken at gunpoint.] [2+1 The officers boasted about it in their
  diaries.] [3 They have to go back.] [4+3 Most aren't even on show.] [5+4 Fifty of the sixty are in
  crates.]

  CURATOR: [6-3 The law doesn't allow us to give them away.] [7 A long loan is the practical
  answer.] [8+7 We could arrange it by summer.]

  HISTORIAN: [9+10 Two other museums returned theirs under the same act.] [10-6 There's no legal
  obstacle.]

  HISTORIAN: [11*-7 A loan is no answer.] [12+11 You can't lend people their own property.]

  INTERVIEWER: While I have you both, is free entry going to last?

  CURATOR: [13 It must.] [14+13 Local families vanished when we last charged.] [15+16 But we've got
  buckets in four galleries.] [16 Our grant plainly isn't enough.]

  HISTORIAN: [17*+16 Nowhere near enough.] [18 Regional museums always get the crumbs.]

allotment-committee: >-
  SECRETARY: Apologies from plot nine. Minutes approved? Good. The waiting list.

  TREASURER: [1+3 We've got eighty names on it.] [2+3 Newcomers can't cope with a full plot anyway.]
  [3 Vacant plots should be split in two.]

  PLOT HOLDER: [4-3 You can't feed a family off half a plot.] [5+4 Potatoes alone would fill it.]

  SECRETARY: [6*+3 I think splitting's right.] [7+6 The site across the river cleared its list that
  way.] Now, water.

  TREASURER: [8 Sprinklers will have to be banned.] [9+8 The bill's tripled in two years.]
  [10+8 People leave them running and go home.]

  TREASURER: [11+12 The meter doesn't move overnight.] [12*-14 It can't be a leak.]

  PLOT HOLDER: [13+14 There's a puddle by the gate even in July.] [14 You've got a leaking main,
  that's what you've got.] [15 And that padlock's hopeless.] [16+15 My grandson opened it with a
  hairgrip.]

  SECRETARY: I'll ring the plumber. [17 The open day was a great success, I thought.]

game-patch: >-
  PLAYER A: [1 this patch ruined the archer] [2+1 her range got cut by a third] [3+1 she can't
  escape anything now] [4+3 the dodge has a twelve second cooldown lol]

  PLAYER B: [5*-1 she's not ruined] [6+5 she still wins half her games] [7+9 before this she was in
  every single match] [8+9 there was literally no counter] [9 the nerf was overdue]

  PLAYER C: anyone tried the new map yet?

  PLAYER A: yep. [10 best one they've made] [11+10 three routes to every objective] [12+10 nowhere
  for snipers to camp]

  PLAYER B: [13*+10 yeah it's great] [14 matchmaking is still broken tho] [15+14 got put against the
  top ranked team twice last night]

  PLAYER C: [16 skins are way overpriced too] [17+16 twenty bucks for a hat] ok i'm on at nine if
  anyone wants a game

  PLAYER B: [18+19 you can earn them all just by playing] [19*-16 nah the prices are fine]

phones-in-school: >-
  HEAD TEACHER: Thanks for coming out on a wet evening. [1 The phone ban has been good for this
  school.] [2+1 Bullying reports have halved.] [3+1 Children are actually playing at break.]
  [4+3 We've had to order more footballs.]

  PARENT A: [5+7 My daughter walks home in the dark.] [6+7 Her bus is cancelled once a week.] [7 She
  needs a phone for the journey.]

  HEAD TEACHER: [8*+7 She does, absolutely.] They're handed back at the gate at half past three.
  Yes, at the back?

  PARENT B: [9 The blazer costs far too much.] [10+9 It's sixty pounds,] [11+9 and a plain one is
  fifteen at the supermarket.] [12 You never listen to parents on this.]

  HEAD TEACHER: [13*-12 We do listen.] [14+13 We dropped the branded sports kit when you asked.]

  PARENT A: [15-14 Only after two years of petitions.] [16 The lunches have improved, I'll say
  that.]

  PARENT B: [17+18 Mine had cold pasta three days running.] [18*-16 They're as bad as they ever
  were.]

dishes: >-
  FLATMATE A: Whose pan is this?

  FLATMATE B: Mine. It's soaking.

  FLATMATE A: [1+3 It's been there since Monday.] [2+3 There's something growing on the lid.]
  [3 This kitchen is disgusting.] [4 And you never clean anything.]

  FLATMATE B: [5*-4 That's rubbish.] [6+5 I did the whole bathroom on Saturday.] [7+5 I'm the only
  one who's ever emptied the hoover.]

  FLATMATE C: Can you both keep it down? [8 We should just pay a cleaner.] [9+8 It's a tenner each a
  fortnight.] [10+8 Rotas don't work on us.] [11+10 The last one survived nine days.]

  FLATMATE C: [12-13 My sister's cleaner does hers every week.]

  FLATMATE A: [13-8 Cleaners don't do washing up.] [14 The heating's on too much as well, while
  we're at it.] [15+14 It was blasting away to an empty flat yesterday.]

  FLATMATE B: [16*+14 Yeah, it's on way too much.] [17+16 I have to sleep with the window open.]
  Does anyone know how the timer works?

mayoral-airport: >-
  HOST: A viewer asks whether you'd back the second runway.

  CANDIDATE A: [1 This city needs that runway.] [2+1 The airport's full.] [3+2 Two airlines asked
  for slots and were turned away.] [4+1 It means five thousand jobs.]

  CANDIDATE B: [5*-4 There won't be five thousand jobs.] [6+5 The airport's own report says nine
  hundred.] [7+9 Six schools sit under that flight path.] [8+9 Teachers already stop talking every
  four minutes.] [9 The noise is intolerable as it is.]

  CANDIDATE C: [10*+9 It's unbearable.] [11+10 I lived there for ten years and never slept past
  five.] [12 But buses matter more to most people than planes.] [13+12 Half our households don't fly
  at all.]

  CANDIDATE A: [14+15 The new jets make half the racket.] [15-9 Noise is a problem that's going
  away.]

  HOST: One sentence each to close, please.

  CANDIDATE A: [16 Our best days are ahead of us.]

  CANDIDATE B: [17+18 One party has run this place for thirty years,] [18 and it's time somebody
  else had a turn.]

cashless-cafe: >-
  REPORTER: You stopped taking cash in January. Any regrets?

  CAFE OWNER: None. [1 It's the best thing we've done.] [2+1 The queue moves twice as fast.]
  [3+1 There's nothing in the till to steal.] [4+3 We empty out receipts and paper clips.] [5 Nobody
  really uses coins now.]

  CHARITY WORKER: [6*-5 Plenty of people do.] [7+6 Half our clients budget with envelopes.]
  [8+6 Some can't get a bank account.] [9+10 And when the network went down in May, nobody could buy
  bread.] [10 Food shops should be made to accept cash.]

  CAFE OWNER: [11-10 We've nowhere to pay it in.] [12+11 The last branch here closed two years ago.]

  CHARITY WORKER: [13-11 The post office takes deposits six days a week.]

  REPORTER: So where do the banks come into this?

  CHARITY WORKER: [14 They've behaved appallingly.] [15+14 They promised a shared counter and never
  opened it.]

  CAFE OWNER: [16*+14 They have.] [17 Card fees ought to be capped, too.]

supplier-review: >-
  BUYER: [1 We should change supplier.] [2+1 They've become unreliable.] [3+2 Five of the last eight
  orders came late.] [4+1 The other bid's six percent cheaper.]

  ACCOUNTANT: [5*-4 It's no cheaper at all.] [6+5 They've left the freight off the quote.]

  WAREHOUSE MANAGER: [7+9 The boxes split if you stack them three high.] [8+9 We binned two pallets
  of jam last week.] [9*+1 I'd get rid of them whatever it costs.]

  DIRECTOR: Get me a proper comparison by Friday. What about the trade fair?

  ACCOUNTANT: [10+12 The stand cost us eleven thousand.] [11+12 We came home with two orders.]
  [12 It's not worth going again.]

  BUYER: [13-11 One of those was a national chain.] [14 Our brochure does look dated, though.]

  DIRECTOR: [15*+14 It looks ancient.] [16+15 There's a fax number on the back.]

  BUYER: [17+18 Two of our oldest customers still order that way.] [18-16 The fax number's there for
  good reason.]

running-forum: >-
  BEGINNER: First marathon in five weeks and my shin hurts in one spot, even lying in bed. Push
  through?

  COACH: [1 Stop running and get it scanned.] [2+1 That sounds like a stress fracture.] [3+2 Sore
  muscles don't ache in one spot at night.] [4+1 There'll be other races.]

  CLUB RUNNER: [5*+1 This, a hundred times.] [6+5 I ran on mine and spent the summer on crutches.]
  [7 Cushioned shoes are what cause these injuries.]

  BEGINNER: [8+9 I didn't log my treadmill runs in March.] [9-14 The jump wasn't as big as it
  looks.]

  COACH: [10*-7 There's no good evidence for that.] [11+10 People get hurt just as often in thin
  ones.] [12+14 Her log shows twenty miles a week in March.] [13+14 It shows forty-five in April.]
  [14 She simply built up too fast.]

  BEGINNER: Ugh. Booked for Thursday. Anything I can do meanwhile?

  CLUB RUNNER: [15 Swimming's your best bet.] [16+15 Keeps the lungs going with zero impact.]
  [17 Those free training apps have a lot to answer for.]

wolves-return: >-
  CHAIR: The gentleman by the aisle, with the stick.

  SHEPHERD: [1 Bringing wolves back here would be madness.] [2+1 They'll go straight for the sheep.]
  [3+2 A ewe's far easier to catch than a stag.] Who on the panel is going to pay me?

  ECOLOGIST: [4 You should be paid in full for any loss.] But think about the woods. [5+7 There's
  not a sapling above knee height in that glen.] [6+7 Stags are starving every winter.] [7 We have
  far too many deer.] [8+9 Nothing else keeps a herd on the move,] [9*-1 so we do need a predator.]

  MINISTER: [10*+7 Deer numbers are out of control, no question.] [11+10 They've doubled in my
  lifetime.] [12 I'd put venison on every hospital menu.] [13+12 It's lean, and we're throwing it
  away.] [14 This government has always stood by hill farmers.]

  SHEPHERD: [15*-14 It has not.] [16+15 You cut our payment twice in three years.]

  MINISTER: [17-16 We made up every pound through the woodland grant.]

gap-year: >-
  SON: I've been thinking about September. Don't get cross. [1 I should take a year out.] [2+1 I've
  no idea what I want to study.] [3+1 And I'm worn out.] [4+3 I've sat exams three summers running.]

  FATHER: [5-1 People who put it off never go.]

  AUNT: [6*-5 Oh, that's nonsense.] [7+6 I put it off and I've got two degrees.] [8+9 The wrong
  course would land him with years of debt.] [9*+1 He's wise to wait.]

  FATHER: And what would you live on?

  SON: [10+12 The garden centre's offered me full time.] [11+12 I've got eight hundred saved.] [12 I
  won't cost you anything.]

  FATHER: Hm. [13 You'd have to learn to drive.] [14+13 There's no bus out there before nine.]
  [15 And that motorbike idea is ridiculous.]

  AUNT: [16*+15 Your dad's right about the bike.] [17+16 I see what they do to people every week at
  work.]

  SON: [18+19 It does thirty miles an hour, downhill.] [19*-15 It's hardly a death trap.]

pension-age: >-
  INTERVIEWER: Minister, good morning. Is the pension age going up?

  MINISTER: [1+3 People are drawing it for twenty-five years now.] [2+3 There are fewer workers
  paying in.] [3 It has to rise.] [4+3 There's simply no way round it.]

  INTERVIEWER: [5 You've broken a promise, then.] [6+5 Your manifesto ruled this out.]

  MINISTER: [7*-6 It did no such thing.] [8+7 It said there'd be a review.]

  UNION OFFICER: May I? [9-3 A roofer can't carry on until he's sixty-nine.] [10+9 His knees are
  finished at fifty-five.] [11 Manual trades need an earlier date.] [12+11 They start work younger
  and they die younger.]

  MINISTER: [13*+11 There's a strong case for that.] [14 Employers also have to stop writing off
  older applicants.] [15+14 The same CV gets half the replies with an age on it.] [16 And most of us
  aren't saving enough.]

  UNION OFFICER: [17+18 My members have nothing left by the twentieth.] [18-16 You can't ask them to
  put more by.]

  INTERVIEWER: We'll leave it there. It's nineteen minutes past eight.

street-trees: >-
  RESIDENT A: Anyone else get the notice about felling the limes on our road? [1 Absolute
  vandalism.] [2+1 They're perfectly healthy trees.] [3+1 They're the only shade we've got.]
  [4+3 The next street over is an oven in August.]

  RESIDENT B: [5*-2 They aren't all healthy.] [6+5 The one outside mine is hollow.] [7+9 The roots
  have lifted every slab.] [8+9 My wife has to take her wheelchair into the road.] [9 Something has
  to be done about that pavement.]

  RESIDENT C: [10*+9 Agreed, it's a menace.] [11+10 I broke my wrist on it in January.] [12 Rubber
  surfacing would fix it.] [13+12 It bends over the roots.]

  RESIDENT B: [14+15 They laid it by the station and it split in a year.] [15*-12 Rubber's no
  solution.]

  RESIDENT A: [16 We should ask for an independent survey.] [17+16 The firm that inspected them is
  the one paid to fell them.]

  ADMIN: Reminder to keep it civil, folks. Also, a grey cat has been found at number twelve.

film-review-show: >-
  HOST: Next, the three-hour submarine epic. Did it hold you?

  CRITIC A: [1 It's the film of the year.] [2+1 The sound is extraordinary.] [3+2 You hear every
  rivet strain.] [4+1 And the lead has never been better.] [5+4 She does the whole last act without
  a word.]

  CRITIC B: [6*+4 She's wonderful, yes.] [7+9 But nothing happens for the first hour.] [8+9 The same
  valve bursts three times.] [9-1 It's badly in need of an edit.] [10 Films generally have got too
  long.]

  HOST: Should people wait and stream it?

  CRITIC A: [11+12 Half of it's shot in near darkness.] [12 You have to see it in a cinema.]

  CRITIC B: [13 The little animated one is the better night out.] [14+13 It's eighty minutes and I
  cried twice.] [15 It won't win a thing, of course.]

  CRITIC A: [16*-15 Oh, I think it will.] [17+16 It's swept every festival so far.]

  CRITIC B: [18-17 Festival juries aren't the ones who vote in March.]

choir-funds: >-
  CHAIR: We've been left four thousand pounds. Suggestions?

  ACCOMPANIST: [1 It should go on a new piano.] [2+1 Ours is past saving.] [3+2 It won't hold its
  tuning for a week.] [4+2 Two of the keys don't come back up.]

  TREASURER: [5+7 We lost money on both concerts.] [6+7 The hall's putting its fee up.] [7*-1 We'd
  do better to keep it in the bank.]

  ACCOMPANIST: [8*-5 We didn't lose on the Christmas one.] [9+8 The raffle put us ninety pounds
  ahead.]

  TENOR: [10 Our real trouble is recruitment.] [11+10 There are three tenors and I'm the youngest at
  seventy.] [12 We ought to scrap auditions.] [13+12 They frighten people off.] [14+13 My neighbour
  got as far as the car park.]

  CHAIR: [15*+12 I'd be glad to see them go.] [16 The programme could do with something from this
  century, too.] Shall we break for tea?

  ACCOMPANIST: [17+18 One bad voice can pull a whole section flat.] [18*-12 Auditions have to stay.]

student-union: >-
  RETURNING OFFICER: Welcome to hustings. First question from the floor, please.

  STUDENT: What would you actually change?

  CANDIDATE A: [1 Every lecture should be recorded.] [2+1 Loads of us work shifts.] [3+1 Disabled
  students have been asking for years.] [4+1 It wouldn't cost anything.] [5+4 The cameras are
  already in the rooms.]

  CANDIDATE B: [6*+1 Recording's a good policy.] [7+9 But the wait for counselling is eleven weeks.]
  [8+9 A term is only ten.] [9 Mental health has to come first.] [10 And this union wastes your
  money.] [11+10 It blew eight grand on a ball nobody went to.]

  CANDIDATE A: [12*-11 People did go.] [13+12 We sold six hundred tickets.]

  CANDIDATE B: [14-13 Half of those were giveaways.] [15 The accounts should be online for anyone to
  read.]

  CANDIDATE A: [16+17 It's a pound a pint less than anywhere in town.] [17*-18 The bar's a bargain.]

  STUDENT: [18 The bar's too expensive, that's all I know.]

password-policy: >-
  SUPPORT LEAD: Quick one for the channel. [1 We should drop the monthly password change.] [2+1 It's
  a third of all our tickets.] [3+1 It makes passwords weaker, too.] [4+3 Everyone just bumps the
  number on the end.]

  COMPLIANCE: [5-1 The auditors require it.]

  ENGINEER: [6*-5 They don't any more.] [7+6 That clause came out in last year's revision.]
  [8+10 Four people fell for the fake invoice email.] [9+10 A hardware key would have stopped all
  four.] [10 Keys are where the budget should go.]

  COMPLIANCE: Didn't know about the clause, thanks. [11*+10 Keys make sense to me.] [12+11 Our
  insurer gives a discount for them.] [13 The training video needs replacing as well.] [14+13 People
  play it on mute over lunch.]

  SUPPORT LEAD: [15 And shared logins have got to stop.] Can someone put this on Wednesday's agenda?

  ENGINEER: [16+17 The franking machine only allows one account.] [17-15 We can't get rid of all of
  them.]

tourist-tax: >-
  PRESENTER: Two euros a night on every hotel bed. Good idea?

  DEPUTY MAYOR: [1+3 Nine thousand of us live on this island.] [2+3 We clean up after a million
  visitors.] [3 It's only fair that they chip in.] [4 The sewage works must be rebuilt.] [5+4 We had
  to close the beach twice last August.]

  HOTELIER: [6-3 People will just go to the mainland.] [7 And you're going after the wrong
  visitors.] [8+7 It's the cruise passengers who clog the town.] [9+8 Four thousand came ashore on
  one morning.] [10+7 My guests eat here and shop here.]

  DEPUTY MAYOR: [11*-6 They won't go anywhere.] [12+11 Nobody cancels a holiday over the price of a
  coffee.] [13 One ship a day should be the limit, though.]

  HOTELIER: [14*+13 Now that I'd vote for.] [15+14 The harbour road can't take any more coaches.]
  [16 We should be selling the winter harder, too.]

  DEPUTY MAYOR: [17+18 The ferry barely runs after October.] [18*-16 Winter's a lost cause.]

  PRESENTER: Thank you both. Here's the shipping forecast.

selling-the-farm: >-
  ELDER SISTER: The agent rang again. He wants an answer. [1+3 We've lost money four years out of
  five.] [2+3 None of the children want it.] [3 It's time to sell.]

  BROTHER: [4*-2 My youngest wants it.] [5+4 She's out in that parlour before school every day.]
  [6 And his offer's an insult.] [7+6 Next door got half as much again per acre.]

  YOUNGER SISTER: [8*+6 It is low.] [9+8 He hasn't counted the woodland at all.] [10 The cows should
  go, though.] [11+10 Milk costs us more to make than we get for it.] [12+10 And you're not well
  enough.] [13+12 You couldn't lift a bucket in February.]

  BROTHER: [14-13 That was one bad week.]

  YOUNGER SISTER: [15+16 Walkers knock all summer asking for a bed.] [16 We'd do well out of
  converting the barn.]

  ELDER SISTER: [17 Dad should have sorted all this out years ago.] Who's ringing the man back, me
  or you?

  BROTHER: [18+19 He was ill and he had the bank on his back.] [19*-17 It's not fair to blame Dad.]
  I'll ring him.
