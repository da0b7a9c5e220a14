# Whole essays and opinion pieces.
# Model-written and model-labelled: training material, never evidence of quality or a source of fact.
#
# [1 ...] is a claim, [2+1 ...] a premise that supports 1, and [3-1 ...] a premise that attacks 1.
# [4*+1 ...] and [4*-1 ...] are claims that themselves support or attack 1.
# A span keeps its leading connective and its closing punctuation. Unmarked text does not argue.
# A blank line starts a paragraph. A text's name is part of its id, so keep it.

cooking-lessons: >-
  Is cooking a subject for school?

  In my country the pupils study twelve subjects, but no one of them happens in a kitchen. Last year
  some parents asked the ministry to change this, and a big discussion started. In my opinion, [1
  every pupil should have cooking lessons before he finishes the school.]

  [2*+1 First of all, a person who can cook has a more healthy life.] [3+2 He decides by himself how
  much salt and oil is going in the pan.] [4+2 The ones who cannot must depend on fried snacks from
  the street.] [5+4 My cousin, for example, ate only such things in his first year of university,
  because he did not know even how to boil rice.]

  [6+8 A pot of lentil soup costs less than one hamburger and it feeds four people.] [7+8 Also, a
  cook knows what to do with old bread and soft tomatoes instead of throwing them.] [8*+1 So these
  lessons will save money for the pupils during all their life.]

  [9*-1 Some people say that teaching this is the job of the family.] [10+9 Our grandmothers learned
  everything at home without any teacher.] [11-9 But today many families are not able to do it,]
  [12+11 because both parents come back at eight o'clock and they only warm something in the
  microwave.]

  To conclude, [13 cooking deserves a place in the timetable.] I hope my little brother will have
  this chance.

night-pharmacy: >-
  Keep one light on

  Since March, none of the five pharmacies in this town has opened after seven in the evening. The
  rota they used to share ended quietly when its grant ran out. [1 The health board should pay to
  bring the night rota back,] [2+1 because illness does not keep shop hours.]

  Consider what happens now when a child is prescribed antibiotics at midnight. [3+6 The nearest
  open counter is thirty-four miles away.] [4+6 The last bus in that direction leaves at half past
  six,] [5+6 and a return taxi costs more than a cleaner earns in a day.] [6*+1 In practice,
  families without a car have been cut off from urgent medicine.]

  [7*+1 The closure is not even saving money.] [8+7 People who cannot reach a pharmacist go to the
  emergency department, where each visit costs the board ten times as much.] [9+8 The hospital's own
  figures show night attendances for minor complaints up by a fifth since spring.]

  [10*-1 Board members answer that demand is too thin to justify the service.] [11+10 On some nights
  the duty pharmacist saw only three customers.] [12-11 Those were the quietest nights of the
  summer, however, and in January the figure was nearer forty.] [13-10 Nor is a head count the right
  test for an emergency service,] [14+13 whose whole value lies in being there when the rare call
  comes.]

  The board meets on the ninth, and the public may attend. [15 It should leave that meeting having
  restored the rota.]

pets-for-children: >-
  Almost every child asks one day for a dog or a cat. Some parents say yes immediately and others
  are finding excuses for years. I will explain my view about this question. I believe that [1
  growing up with an animal is good for children.]

  [2*+1 A pet teaches the responsibility better than any speech of parents.] [3+2 It must eat every
  day, also when its owner is tired or wants to play.] [4+2 And the child sees at once the result if
  he forgets.] [5+4 When I was nine I left my rabbit without water for one hot afternoon, and I
  found him so weak that I never did it again.]

  There is also the emotional side. [6+7 An animal does not laugh at you and does not tell your
  secrets.] [7*+1 For this reason it is a big comfort in the difficult moments.] [8+7 After we moved
  to another city, my sister had no friends for months, and she became calm only when the cat was
  sleeping on her legs.]

  [9+10 A dog has to go out two times per day, with sun or with rain.] [10*+1 Children with animals
  are simply moving more.] [11+10 Even at home they run and play on the floor instead of looking a
  screen.] [12+11 My little cousin forgets his tablet for whole afternoons since the puppy arrived.]

  In summary, [14 children receive a lot from living with a pet,] and I am thankful that my parents
  said yes.

mend-clothes: >-
  Why I took up darning

  There is a biscuit tin on my desk with six needles and a wooden mushroom in it. I bought the lot
  at a jumble sale two winters ago, mostly because I liked the tin. I have since become a bore on
  the subject, so here is the sermon. [1 You should learn to mend your own clothes.]

  [2*+1 It is far easier than it looks.] [3+2 Nearly every repair uses one of three stitches,] [4+2
  and a mistake can be pulled out in seconds.] [5+2 I failed every craft class I ever took, and my
  second sock was perfectly wearable.]

  [6+9 Growing the cotton for one pair of jeans takes thousands of litres of water.] [7+9 Most
  discarded clothing is burned or buried,] [8+7 since blended fabrics are almost impossible to
  recycle.] [9*+1 Keeping a garment going for another year does the planet a real favour.]

  Now for what my brother always says. [10*-1 Mending is a poor use of anybody's time,] [11+10 when
  five new pairs of socks cost less than an hour's wages.] [12-11 But that comparison assumes I
  would otherwise be earning.] [13+12 I darn in front of the television, in hours for which nobody
  has ever offered me a penny.] [14-10 Besides, replacing things takes time too, as anyone who has
  queued for a fitting room knows.]

  So dig out the jumper with the bad elbow. [15 Mending is a skill worth having.] Next week I will
  post pictures of my worst attempts.

gap-year: >-
  One year of pause before university

  After the final exams, the students have two roads. They can enter directly to university, or they
  can work and travel for some months. In my class only three people chose the second one. I think
  that [1 more young people should take a free year before their studies.]

  [2+4 At eighteen we know the professions only from the films.] [3+4 Some months in a real
  workplace show how they are in truth.] [4*+1 Therefore a free year helps to choose the correct
  career.] [5+4 A friend of mine was sure to become nurse, but after one summer in a clinic she
  understood that she cannot see blood, and now she is happy in engineering.]

  [6*+1 Secondly, this year makes the student life easier economically.] [7+6 If you work and still
  sleep in the house of your parents, you can keep almost all the salary.] [8+6 With these savings
  you will not need a night job in the exam period.]

  [9*-1 Many teachers warn that the break damages the ability to study.] [10+9 Formulas and grammar
  disappear quickly when nobody uses them.] [11-10 But they also return quickly, with two or three
  weeks of revision.] [12-9 And the older students are usually the most serious of the class,]
  [13+12 as they have already tried how it is to carry boxes for eight hours.]

  For all these reasons, [14 waiting one year is a wise decision for many school leavers.] Myself, I
  am planning to do it next autumn.

speech-allotments: >-
  Thank you, Chair, and thank you to everyone who has stood at the back for two hours. I have worked
  plot nineteen behind the gasworks since before my children were born. Tonight you have in front of
  you an offer to turn that ground into a lorry park. [1 This council must refuse to sell the
  allotments.]

  [2*+1 Those four acres feed people who need feeding.] [3+2 Half of our members live on a pension
  and nothing else.] [4+2 Last year we sent two tonnes of spare vegetables to the food bank.] [5+2
  The primary school kitchen has not had to buy a potato since August.]

  [6+9 We have widowers who speak to nobody all week except over a row of beans.] [7+9 We have
  families from eleven countries sharing one tap and one wheelbarrow.] [8+9 When a member fails to
  turn up, somebody goes and knocks on the door.] [9*+1 No other place in this town does so much
  against loneliness.]

  I have read the officers' report. [10*-1 It says that the sale makes financial sense,] [11+10 as
  the price would cover this year's deficit.] [12-11 But you can sell a field only once, and the
  deficit will be back in April.] [13-1 It also promises us replacement plots by the bypass.] [14-13
  Nothing will grow there,] [15+14 for that site is six inches of clay over builders' rubble.]

  Councillors, you will vote in a few minutes. [16 Keep this land as gardens.] And then come down on
  Saturday, and we will put the kettle on.

advertising-children: >-
  Should advertising to small children be forbidden?

  When I watch cartoons with my nephew, every ten minutes the story stops and somebody is selling a
  toy or a sweet cereal. Few countries have rules about it. [1 Governments should ban the
  advertisements for children under ten,] [2+1 because at this age they cannot defend themselves
  from persuasion.]

  [3*+1 The first point is that these commercials are harming the health.] [4+3 Most of them show
  products full of sugar.] [5+4 Last Sunday I counted fourteen food commercials, and twelve were for
  chocolate, biscuits or soda.] [6+3 The tastes which we form in the childhood remain with us as
  adults.]

  [7+10 A child who saw a robot twenty times will ask for it twenty times.] [8+10 The parents who
  have no money must always be the bad ones who refuse,] [9+10 and the others buy it only to have
  silence and then feel angry.] [10*+1 In this way advertising creates fights inside of the family.]

  [11*-1 On the other hand, a ban could be bad for the children's channels.] [12+11 They pay their
  programmes with the money of toy companies.] [13-12 Nevertheless, this is not the only possible
  income,] [14+13 since millions of families already pay a subscription exactly to watch without
  interruptions.]

  All in all, I am convinced that [15 the law must keep advertisers away from the youngest viewers.]
  They will have enough years to be customers later.

tipping: >-
  Put it on the menu

  The card reader now swivels towards us at the bakery, the barber's and even the self-service
  kiosk, offering three percentages and a very small button marked "no". It seems a good moment to
  ask what the custom is for. [1 Restaurants should abolish tips and build proper wages into their
  prices.]

  [2*+1 Tipping distributes money unfairly.] [3+2 The amount left has little to do with the quality
  of service.] [4+3 It rises with the price of the wine, though a dear bottle is no harder to open
  than a cheap one.] [5+2 Meanwhile the cooks and dishwashers, who did most of the work, often see
  none of it.]

  [6+7 A wet Tuesday can halve a waiter's takings.] [7*+1 Nobody can plan a life around such an
  income.] [8+7 Banks are reluctant to count it towards a loan,] [9+7 and it vanishes altogether
  during a week in bed with flu.]

  [10*-1 Owners fear that honest prices would empty their tables.] [11+10 Diners compare menus,
  after all, and seldom add the extras in their heads.] [12-10 Yet restaurants are full in countries
  where nobody tips.] [13-10 And customers soon notice that the evening costs what it always did,]
  [14+13 the fifteen per cent having merely moved from the bottom of the bill to the top.]

  Customs of this kind look permanent until the day somebody drops them. [15 It is time for
  employers to pay their staff in full and retire the tip.]

village-or-city: >-
  I was born in a village of six hundred habitants, and since four years I live in the capital.
  People often ask me which is the better place for getting old, because my grandparents are now
  deciding about it. Maybe it is surprising, but [1 for old people the city is a better home than
  the countryside.]

  [2+5 In our village the doctor comes only on Thursdays.] [3+5 The ambulance needs fifty minutes to
  arrive, and more if there is snow.] [4+5 Here, in contrast, I can see two hospitals from my
  balcony.] [5*+1 It is clear that an old person is more safe in the city.]

  [6*+1 Moreover, the city permits them to stay independent.] [7+6 They can live there without
  driving,] [8+7 because the market, the bank and the post office are in the same street.] [9+6 The
  flats have lift and central heating, so nobody must beg a neighbour to cut the wood.]

  [10+11 In the street of my grandparents, seven of the ten houses are already empty.] [11*+1 Today
  an old person finds more company in the city.] [12+11 Every quarter has a centre with dancing and
  card games.] [13+11 The family can visit more often,] [14+13 as the sons and grandsons have mostly
  moved there for work.]

  In conclusion, although I love the place where I was born, [15 the last part of life is better
  spent in a city.] I will try to say this to my grandfather at the next holidays.

open-book-exams: >-
  Let the books in

  Twice a year, several hundred of us file into the sports hall carrying nothing but a transparent
  pencil case. The arrangement has barely changed in a century. This essay argues that [1 most
  examinations ought to be taken with books and notes on the desk.]

  [2*+1 An open-book paper is a truer rehearsal for adult work.] [3+2 Professionals look things up
  constantly.] [4+3 Pilots read from checklists, and lawyers check the statute before they advise.]
  [5+2 What employers pay for is the ability to find the relevant page and apply it.]

  [6+7 When the facts are lying on the desk, examiners can no longer award marks for reciting them.]
  [7+9 They are forced to ask why and how.] [8+9 Pupils, for their part, revise for whatever kind of
  question they expect.] [9*+1 The reform would thus shift a whole year's effort from cramming to
  understanding.]

  [10*-1 The strongest objection is that candidates would stop learning anything in advance.] [11-10
  Anyone who tried that would run out of time.] [12+11 Ninety minutes is enough to confirm a
  formula, but nowhere near enough to meet a topic for the first time.] [13-1 It is also said that
  richer pupils would bring better books.] [14-13 Issuing the same edition to every desk disposes of
  that worry.]

  Memory will always have its uses, and a short vocabulary test may reasonably remain as it is. For
  the papers that decide our futures, though, [15 the books should be allowed in.]

team-sports: >-
  Team sports or individual sports?

  Doctors are always repeating that teenagers must move more. But they do not say which kind of
  sport to choose. I practised swimming for five years and volleyball for three, and according to my
  experience [1 a team sport is the better choice for a teenager.]

  [2*+1 To begin, it is more difficult to abandon a team.] [3+2 If you stay on the sofa, five other
  persons cannot play, and they will call you until you come.] [4+2 The training is also the place
  where you meet your friends, so you want to go even in a rainy day.] [5+2 From my old swimming
  group nobody continues, while my volleyball team has still the same players.]

  [6+7 In a match you have to pass the ball also to someone who you don't like.] [7*+1 Like this,
  you learn to cooperate with every type of person.] [8+7 You practise how to criticise without
  offending,] [9+7 and you get used to forgive the mistakes of others very fast.]

  [10+13 For tennis or golf each player needs his own equipment and often a private teacher.] [11+13
  In volleyball one ball is enough for twelve persons,] [12+13 and the price of the hall is divided
  between all.] [13*+1 Playing in a team is then much lighter for the pocket of the parents.]

  To sum up, [15 young people gain more from playing together than from competing alone.]

wedding-costs: >-
  A friend rang me last night from a car park, close to tears, having just been quoted the price of
  chair covers. She is getting married in June. I told her what I am about to tell you, as someone
  who did it in a village hall with thirty guests. [1 Couples should keep their weddings small.]

  [2*+1 A big wedding is a rotten financial start to a marriage.] [3+2 The typical one swallows most
  of a year's take-home pay.] [4+2 Much of that goes on credit cards,] [5+2 and it is spent just
  when a couple is about to need a cot, a car or a new boiler.]

  Then do the arithmetic of the day itself. [6+7 Five hours divided among a hundred and fifty people
  comes to two minutes each.] [7+9 You will hardly speak to the friends who crossed the country for
  you.] [8+9 Every extra table brings another feud to seat and another allergy to remember.] [9*+1
  The more people you invite, the less you are likely to enjoy it.]

  [10+11 Only a handful of places can seat a crowd, and they all sell the same package.] [11*+1 A
  short guest list gives you your freedom back.] [12+11 Thirty people will fit in a garden, a boat
  or the pub where you met.] [13+11 You can pick almost any date, too.]

  I don't know yet what my friend will decide. My advice stands, anyway: [14 a modest wedding is the
  better wedding.] The chairs can go naked.

zoos: >-
  Do we still need zoos?

  Zoos exist in nearly all big cities, and for many families they are a normal plan for Sunday.
  Recently there are protests in front of some of them. After thinking about the both sides, my
  position is that [1 traditional zoos should be closed step by step.]

  [2*+1 The main reason is that big animals suffer there.] [3+2 They have not enough space.] [4+3 A
  wolf walks thirty kilometres in one night in the nature, and in our zoo he has a yard like a
  tennis court.] [5+2 Many of them repeat the same movement for hours, which is a sign of stress.]
  [6+2 Also the climate is often completely wrong for their body.]

  [7*-1 The defenders say that zoos are necessary to save rare species.] [8+7 Some birds and
  antelopes exist today only thanks to breeding in cages.] [9-8 But these are few exceptions between
  thousands of animals which will never be released.] [10-7 The same money can protect much more
  animals in their own forest,] [11+10 since guards are cheaper than heated buildings.]

  What about education? [12+14 The visitors stay one minute in each cage and almost nobody reads the
  panel.] [13+14 What they see is a sleeping lion, who does not hunt or do anything of a real lion.]
  [14*+1 So children learn very little from such a visit.]

  Taking everything in account, [15 we should let this kind of zoo come to its end.]

public-toilets: >-
  A basic convenience

  Twenty years ago this borough maintained eighteen public lavatories. It now has two. One of the
  others is a cocktail bar, and the rest are boarded up. [1 The borough should reopen its public
  toilets and staff them properly.]

  [2+5 Many older residents will not go further from home than their bladder allows.] [3+5 People
  with bowel disease plan each outing like a military campaign,] [4+5 and delivery drivers go whole
  shifts without daring to drink.] [5*+1 The closures have taken away the freedom of the streets
  from thousands of people.]

  [6*+1 Trade would benefit from a reopening, too.] [7+6 A shopper who needs the lavatory goes home
  and does not come back that day.] [8+6 Coach firms choose their stops by the facilities.] [9+8 Two
  of them dropped our market from their tours the summer the block in the square was locked.]

  [10+13 Those who find the door locked do not all make it home.] [11+13 The alley behind the
  station now has to be hosed down every morning,] [12+13 and complaints about fouled doorways have
  trebled.] [13*+1 Working lavatories would give all of us a cleaner town.]

  The budget for next year will be settled in February, and the consultation closes this Friday.
  No politician dreams of cutting this particular ribbon. All the same, [16 the doors need to be
  unlocked.]

pocket-money: >-
  In many homes, Saturday is the day when children receive some coins. In other homes the parents
  prefer to buy directly what is needed. There is a third system too, where the child is paid for
  each housework. [1 Parents should give a fixed pocket money every week,] [2+1 because nobody can
  learn to manage a thing that he never has in his hands.]

  [3*+1 With a fixed amount, children discover how to wait.] [4+3 Anything interesting costs more
  than one week of money, so they are obliged to save.] [5+3 I collected during five months for my
  first skateboard, and until today I do the same before every big purchase.]

  [6+7 A boy of eight who wastes everything on stickers loses only a few coins.] [7*+1 The childhood
  is the cheapest time to make money mistakes.] [8+7 The same error at twenty-five, with a credit
  card, can follow a person for years.]

  [9*-1 Some parents think it is better to pay only for tasks,] [10+9 as in the real life nobody
  gets a salary for nothing.] I understand the idea. [11-9 However, this system destroys the habit
  of helping for free.] [12+11 My neighbours tried it, and now their daughter asks the price before
  she takes her own plate to the kitchen.] [13-10 And a family is not a company, it does not need to
  copy its rules.]

  Finally, I want to repeat that [14 a small and regular amount is the best way to teach children
  about money.]

voting-sixteen: >-
  Old enough

  At the last election I spent the day handing out leaflets for a candidate I was not allowed to
  vote for. I was seventeen years and ten months old. By the next one I shall be nearly
  twenty-three. [1 The voting age should be lowered to sixteen.]

  [2+4 Sixteen-year-olds can take a job and be taxed on what they earn.] [3+4 They will live longer
  than any other voter with today's decisions on debt and climate.] [4*+1 They have as great a stake
  in government as anyone on the register.]

  [5*+1 An earlier start would also raise turnout in the long run.] [6+5 Voting is a habit, largely
  fixed by whether people take part the first time they can.] [7+5 Sixteen is a much better moment
  to acquire it than eighteen,] [8+7 because pupils still have a settled address and a school that
  can register them.] [9+7 Two years later they are scattered among new towns whose candidates they
  have never heard of.]

  [10*-1 Opponents maintain that teenagers lack the judgement.] [11+10 The young are, notoriously,
  impulsive.] [12-11 That weakness shows itself in heated moments among friends, though, and a
  polling booth is about the least heated place on earth.] [13-1 Others predict that we would merely
  copy our parents.] [14-13 Plenty of forty-year-olds do exactly that, and no one proposes to strike
  them off.]

  The franchise has been widened several times before, always amid similar warnings. [15 It should
  now be widened to include sixteen-year-olds.]

tourism-island: >-
  Too many visitors

  My home is a small island with nine thousand people. In August we become almost seventy thousand.
  The local government is discussing now a maximum number of tourists per day, and everybody has an
  opinion. For me, [1 this limit is necessary.]

  [2*+1 Our nature cannot support so many people.] [3+2 The sweet water is finishing.] [4+3 Last
  summer the taps in my quarter were dry every afternoon, while the hotel pools were full.] [5+2 The
  anchors of the boats have destroyed the sea grass where the fishes put their eggs.] [6+2 In
  addition, the rubbish place is already over its capacity.]

  [7+9 In high season you must wait one hour for a table and there is no space for a towel on the
  beach.] [8+9 The comments on internet are becoming worse each year.] [9*+1 It means that a limit
  would be good even for the tourists themselves.]

  [10*-1 The shop owners are afraid that we will become poor.] [11+10 It is a fact that two of every
  three jobs here depend on visitors.] [12-10 But the limit will not reduce much the income,] [13+12
  because it touches mainly the cruise passengers, who eat on the ship and buy only a magnet.]
  [14+12 And many who find no place in August will simply come in May or October.]

  We are hospitable people and we want to remain so. [15 The island has to control how many guests
  it receives.]

phone-upgrade: >-
  My contract ended last month, and the network has been sending me increasingly emotional messages
  about it. Apparently I deserve something new. I looked at this year's models, slept on it and
  reached a conclusion I suspect applies to you as well. [1 You shouldn't replace a phone that still
  works.]

  [2*+1 The new ones are barely different.] [3+2 They run the same apps on a screen of the same
  size.] [4+2 The cameras stopped improving in any way you would notice some time ago.] [5+4 I
  showed my family holiday photos from a new model and a five-year-old one, and they guessed wrong
  as often as right.]

  [6+7 The "free" upgrade is a loan hidden in your monthly bill.] [7*+1 Saying no is one of the
  easiest savings you will ever make.] [8+7 My own bill fell by two thirds the day I switched to
  paying for calls and data alone.] [9+7 I was able to cancel the insurance too,] [10+9 as the thing
  is no longer worth stealing.]

  [11*-1 The one real drawback is that old phones get unreliable.] [12+11 Batteries fade,] [13+11
  and sooner or later the security updates stop.] [14-12 But any repair stall will fit a fresh
  battery while you have lunch.] [15-13 As for updates, the big makers now provide them for six or
  seven years, which is far longer than most of us hold on.]

  That's it, really. [16 Keep the phone you have until it dies.] If anyone has beaten my five years,
  tell me in the comments.

uniforms-against: >-
  Is the uniform really useful?

  Next year my school will introduce a uniform, with grey trousers and a green jacket. The director
  announced it in a letter, without asking to students or parents. I respect her intention, but I
  think [1 our school should not make the uniform obligatory.]

  [2*+1 Firstly, it is a heavy cost for the families.] [3+2 Only one shop has the permission to sell
  it, so there is no competition in the price.] [4+2 We will need to buy it again and again,] [5+4
  because at our age the body grows some centimetres every year.] [6+2 And the normal clothes must
  be bought anyway for evenings and weekends.]

  [7+10 The jacket is made of a plastic material that does not breathe.] [8+10 Our classrooms arrive
  to thirty degrees in June,] [9+10 while in January the girls will freeze with the skirt.] [10*+1
  Such clothes will make it harder to concentrate in the lessons.]

  [11+12 In schools with uniform, somebody must control the socks and the ties every morning.]
  [12*+1 The rule will damage our relation with the teachers.] [13+12 They will become a kind of
  police,] [14+12 and good students will be punished for things without importance.] [15+14 In my
  previous school a girl was sent home because her jersey was the wrong blue.]

  For these motives, [16 students should remain free to choose their clothes.] I have signed the
  petition that is going around in my class.

driver-retests: >-
  A driving licence is issued after a test of about forty minutes, usually taken in the holder's
  teens. It then remains good for half a century or so. The transport ministry is consulting on
  whether that should change. [1 Every driver should be reassessed once in ten years.]

  [2+5 The rules of the road are rewritten regularly, and few motorists have opened them since
  passing.] [3+5 Eyesight fails so gradually that its owner is the last to know.] [4+3 At one
  roadside check this autumn, every driver who could not read a number plate had just described his
  vision as good.] [5*+1 A pass earned decades ago tells us very little about who is safe today.]

  [6+7 Forklift operators have to renew their certificates, though they move at walking pace behind
  a fence.] [7*+1 The exemption for motorists is an indefensible anomaly.] [8+7 Lifeguards and gas
  fitters face regular checks as well,] [9+7 and none of these trades kills a fraction as many
  people as cars do.]

  [10*+1 The scheme would very likely pay for itself.] [11+10 A half-hour check could be done by any
  approved instructor for a modest fee.] [12+10 A single serious collision costs the public more
  than thousands of such checks,] [13+12 because it can mean surgery, a closed motorway and a
  lifetime of care.] [14+10 Fewer claims would bring down everyone's premiums.]

  We already insist on inspecting the vehicle every year. [16 The person at the wheel should be
  checked periodically too.]

adult-instrument: >-
  Everybody should try an instrument

  Many adults say that they would like to play piano or guitar, but that now it is too late. I was
  saying the same until my thirty-five birthday, when my wife gave me a used accordion. Today I am
  sure that [1 learning an instrument is a very good idea for an adult.]

  [2+4 When I play, I must control two hands and read the notes in the same time.] [3+4 There
  remains no place in the head for the problems of the office.] [4*+1 That is why music is an
  excellent medicine against stress.] [5+4 Since I practise in the evenings, I fall asleep in ten
  minutes instead of one hour.]

  [6*+1 Another benefit is the new people that you meet.] [7+6 Amateur bands and orchestras are
  always searching for members.] [8+6 It is easy to enter in such a group even for a shy person,]
  [9+8 because you don't have to invent a conversation.] [10+6 I knew nobody in this country, and
  now I have six friends from the folk club.]

  [11+12 At work, most of us are repeating the same tasks since years.] [12*+1 An instrument gives
  back the feeling of progress.] [13+12 Every week you can do something that was impossible the week
  before.] [14+13 In January I could not finish one scale, and in June I played a complete waltz.]

  In the end, [15 it is worth to begin an instrument at any age.] My neighbours maybe have a
  different essay to write.

lawns: >-
  Against the lawn

  Every Saturday from April to October, our street sounds like a small airfield. For years I was out
  there with everyone else, walking up and down in stripes. Then the mower broke, and I put off
  getting it fixed. [1 Most of us should let at least half the lawn grow wild.]

  [2+5 Close-cut grass never flowers, so it offers a bee about as much as a car park does.] [3+5 By
  my first July without a mower I had clover, daisies and four kinds of butterfly.] [4+5 The next
  year a hedgehog moved in.] [5*+1 Long grass brings wildlife back astonishingly fast.]

  [6*+1 It copes better with hot summers as well.] [7+6 Uncut plants send their roots deeper,] [8+6
  and their leaves shade the soil and keep it damp.] [9+6 During last year's hosepipe ban, mine was
  the only green garden in the row.]

  [10+13 Mowing used to take two hours out of every weekend.] [11+13 Then came the feeding, the
  raking and the trips to the tip.] [12+13 A meadow wants one cut in September and nothing else.]
  [13*+1 Going wild will hand you back a large slice of your summer.]

  Spring is a few weeks off, and the garden centres are stacking up the weedkiller. [15 Leave a good
  part of your grass alone this year.] I will be in the deckchair if you need me.

online-shopping: >-
  Twenty years ago my mother bought everything in the main street of our town. Now a van stops at
  our building five or six times per day. Some people consider that this change is a disaster. I do
  not agree, and I will try to show that [1 online shopping has improved the life of ordinary
  people.]

  [2*+1 The most important thing is that it gives access to everybody.] [3+2 A person in a far
  village can choose from the same products as a person in the capital.] [4+2 It is also a
  liberation for people with disability.] [5+4 My uncle uses a wheelchair, and for the first time he
  does his shopping without asking favours.]

  [6+7 On the internet we can compare ten sellers in two minutes.] [7+9 No shop can ask an
  exaggerated price any more.] [8+9 Furthermore, the opinions of other clients warn us before we pay
  for a bad product.] [9*+1 As a result, our salary buys more than before.]

  [10*-1 Critics reply that all these deliveries are bad for the environment.] [11+10 Each small
  object arrives in its own big box.] [12+10 The vans are burning fuel from morning to night.]
  [13-12 Yet one van with a hundred packets pollutes less than a hundred cars going to the
  commercial centre.] About the boxes I must admit they are right.

  In conclusion, even if it is not perfect, [14 buying online has brought us more good than bad.]

first-aid: >-
  Who would know what to do?

  Last winter a man collapsed at the bus station where I change on my way to college. About twenty
  of us were standing there, and for what felt like a long time nobody moved. A passing nurse
  eventually took over. [1 Schools should teach first aid to every pupil,] [2+1 because they are the
  only institution that nearly everyone passes through.]

  [3+5 The brain begins to die about four minutes after the heart stops.] [4+5 An ambulance
  typically needs twice that long, even in a city.] [5*+1 Survival often depends entirely on whether
  a bystander has been trained.]

  [6*+1 The lessons would be remarkably cheap.] [7+6 One set of practice dummies can serve a whole
  district for years.] [8+6 No new staff would be needed,] [9+8 as ambulance charities already offer
  instructors for nothing.] [10+6 The essentials fit into two afternoons, which could come from the
  idle week after the summer exams.]

  [11*-1 Some worry that half-trained teenagers would do more harm than good.] [12+11 Chest
  compressions can certainly break ribs.] [13-12 Ribs heal, however, and the patient who is left
  alone will die.] [14-11 Untrained people are in fact the greater danger,] [15+14 since they are
  the ones who put butter on burns and haul crash victims to their feet.]

  I never found out what became of the man at the bus station. I am certain, though, that [16 no one
  should leave school without knowing first aid.]
