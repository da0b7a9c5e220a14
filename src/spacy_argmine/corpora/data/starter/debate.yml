# Debate turns, from the chamber to the group chat.
# Model-written and model-labelled: training material, never evidence of quality or a source of fact.
#
# [1 ...] is a claim, [2+1 ...] a premise that supports 1, and [3-1 ...] a premise that attacks 1.
# A span keeps its leading connective and its closing punctuation. Unmarked text does not argue.
# A blank line starts a paragraph. A text's name is part of its id, so keep it.

zoos: >-
  Thank you, Chair, and good evening to the judges. [1 Zoos should be phased out.] [2+1 Animals that
  roam hundreds of miles go mad in an enclosure.] [3+2 You can see it in the endless pacing of any
  captive bear.] [4-1 The opposition will tell you that zoos save species.] [5-4 But almost none of
  the animals they breed are ever released.] [6+1 Nor do these places educate anyone.] [7+6 The
  average visitor spends less than two minutes at each cage and never reads the sign,] [8+6 and a
  lion asleep on concrete tells a child nothing about how lions live.] I beg to propose.

mars: >-
  [1+6 A robot doesn't need air, food or a ride home.] [2+6 For the price of one crewed landing we
  could send fifty probes all over the solar system.] [3+6 And astronauts would contaminate the very
  soil we want to search for life.] [4+6 The trip itself could well kill them,] [5+4 since we have
  no way of shielding a crew from three years of radiation.] [6 So no, we shouldn't be sending
  people to Mars.]

compulsory-voting: >-
  My opponent has spoken for seven minutes about liberty. [1-3 She says that forcing people to the
  polls violates their conscience.] [2-1 It does nothing of the kind, as anyone may hand in a blank
  ballot.] [3 Voting should be compulsory.] [4+3 Politicians ignore the groups that stay at home,]
  [5+3 and parties that no longer need to whip up turnout have less use for outrage.]

moderator: >-
  Good evening and welcome to the second round. Each speaker has five minutes, and I will ring the
  bell once when thirty seconds remain. Points of information may be offered after the first minute.
  We will take questions from the floor before the closing speeches. The fire exits are behind you
  on both sides. Would the first speaker for the proposition please come to the lectern?

video-referee: >-
  [1 Video review has made football worse.] [2+1 You can't even celebrate a goal anymore,]
  [3+2 because some guy in a booth might cancel it four minutes later.] [4-1 Yeah, it gets a few
  more offsides right,] [5-4 but nobody ever felt cheated by half a toenail.] [6+1 And we argue
  about referees just as much as before.] Anyway, who's watching on Saturday?

clock-change: >-
  I thank the honourable member for giving way. [1+2 Every spring the whole country loses an hour of
  sleep,] [2+4 and as a result road accidents rise for a week.] [3+4 The energy savings that once
  justified the practice disappeared with the filament bulb.] [4 It is time we stopped changing the
  clocks.] Will the minister say when the review is to be published?

cats-short: >-
  [1 Cats make better pets than dogs] [2+1 because they don't need to be walked.] [3-1 However, they
  can be a bit unfriendly.]

organ-donation: >-
  [1+3 Hundreds of patients die on the transplant list each year.] [2+3 Most people say they would
  donate, yet never get round to signing the form.] [3 We should presume consent unless a person
  opts out.]

  [4-3 The other side calls this the state seizing our bodies.] [5-4 That charge is absurd,]
  [6+5 for anyone can refuse in two minutes without giving a reason.]

tipping: >-
  ok I waited tables for six years so here's my take. [1 Tipping should be replaced with a proper
  wage.] [2+1 Your rent shouldn't depend on whether a stranger likes your smile.] [3+1 Servers put
  up with harassment because speaking up costs them money.] [4+1 Plus the cooks work just as hard
  and get none of it.] Edit: wow, did not expect this many replies.

juries: >-
  [1-4 We have heard that fraud trials are too complicated for ordinary people.] [2-1 If a
  prosecutor cannot explain the crime to twelve citizens, the fault lies with the prosecutor.]
  [3+4 A jury is the one part of the system that no government can appoint or promote.] [4 The right
  to jury trial must be kept for every serious offence.]

rewrite: >-
  Thanks for writing up the proposal, I read it on the train. [1+2 The old billing code handles ten
  years of edge cases that nobody documented,] [2+3 so a new version would bring back bugs we've
  long forgotten.] [3 I don't think we should rewrite it from scratch.] [4+3 We'd also ship nothing
  else for a year.] [5-3 I agree it's painful to work in,] [6-5 but we can clean it up one module at
  a time.] Happy to talk tomorrow.

phones-class: >-
  [1 Smartphones have no place in the classroom.] [2+1 No teacher can compete with apps engineered
  to be addictive.] [3+1 Schools that lock them away report less bullying.] [4-1 Parents say they
  need to reach their children in an emergency.] [5-4 They can ring the school office, as parents
  always did.] [6-4 In a real emergency, moreover, a buzzing phone distracts a child from
  instructions.]

clarify: >-
  Sorry, before I respond, could I check what you meant a moment ago? When you mentioned the second
  report, was that the one from the spring or the one circulated last night? I have only the summary
  in front of me. If the clerk has a spare copy, I will look through it during the break and come
  back to the point after lunch.

boxing: >-
  Let me turn to the question of harm. [1+3 In other sports a head injury is an accident, whereas in
  boxing it is the aim.] [2+3 The damage builds up silently and cannot be reversed.] [3+5 No glove
  or rule can make such a contest safe.] [4+5 Children, what is more, cannot meaningfully consent to
  that risk.] [5 This house should ban boxing for anyone under eighteen.]

remote-short: >-
  [1-3 Some managers think people slack off at home,] [2-1 but our output went up last year.] [3 We
  should be allowed to keep working remotely.]

gene-crops: >-
  [1-3 I know that edited crops sound unnatural to many of you.] [2-1 Nothing on your plate is
  natural after ten thousand years of breeding.] [3 Our farmers must be allowed to grow them.]
  [4+3 Blight-resistant potatoes need a fraction of the spraying,] [5+3 and drought-tolerant wheat
  will keep people fed as the summers get hotter.] [6+3 The present ban does not even achieve its
  own purpose,] [7+6 because we import shiploads of the very same crops every month to feed our pigs
  and chickens.]

term-limits: >-
  [1 Term limits are the wrong answer for this legislature.] [2+1 It takes years to learn how a
  budget really works.] [3+1 Power would pass to the lobbyists,] [4+3 since they would be the only
  people left in the building with any experience.] [5+1 Voters can already remove any one of us
  whenever they choose.] [6+1 And a member in his final term is a member who answers to nobody.]
  [7+6 He will never face his district again,] [8+6 and he is already looking for a job with the
  industries he is supposed to be regulating.]

holiday-plan: >-
  Just saw everyone's messages, I was in a meeting. [1+4 The flight is only an hour, but with the
  airport on both ends it's five.] [2+4 The sleeper saves us a night in a hotel.] [3+4 Also we could
  bring the bikes for free.] [4 Honestly we should just take the train.] Can someone let me know by
  Friday?

gambling-ads: >-
  [1+3 A child who watches one match sees hundreds of betting logos.] [2+3 For a recovering addict,
  each of them is an invitation to relapse.] [3 Gambling advertisements have to be taken out of
  sport.] [4-3 The clubs protest that they would go bankrupt.] [5-4 They said the same about tobacco
  sponsorship and are now richer than ever.]

closing-line: >-
  That brings me to the end of my time. I would like to thank our hosts for the hall, the timekeeper
  for her patience, and the other team for travelling so far in this weather. You will find a voting
  slip under your seat, and the stewards will collect them at the door. [1 The monarchy should be
  abolished.] Thank you, and good night.

tariffs: >-
  [1 These steel tariffs will destroy more jobs than they save.] [2+1 For every worker who makes
  steel, dozens work in factories that have to buy it.] [3+1 Our farmers will suffer too,]
  [4+3 because other countries are bound to retaliate against our exports.] [5-1 The senator insists
  that national security requires them.] [6-5 Yet nearly all the steel we import comes from our
  closest allies.]

ai-art: >-
  Interesting thread. I do book covers for a living, for context. [1+2 Image generators only work
  because they were fed millions of our pictures,] [2+4 which makes our labor part of the product.]
  [3+4 Radio stations manage to pay for every song they play, so licensing at scale is clearly
  possible.] [4 Artists should be paid when their work is used for training.]

two-amendments: >-
  I shall take the amendments in order. [1 The first, on free school breakfasts, deserves our
  support,] [2+1 because a hungry child learns nothing before noon.]

  I come now to the second. [3+5 Paying teachers by test results rewards those who pick the easiest
  classes.] [4+5 It would squeeze music and sport out of the timetable.] [5 That amendment should be
  defeated.] I yield the remainder of my time.

lab-meat: >-
  [1+3 Cattle take up more land than any other human activity,] [2+3 and decades of pleading have
  not persuaded people to give up burgers.] [3 Governments should fund research into cultivated
  meat.] [4+3 Private investors won't do the job,] [5+4 as the payoff is too far off for them.]
  [6-3 Granted, the technology may never become cheap enough.]

bikes-short: >-
  [1+2 Cars make cities noisy and dangerous.] [2 Therefore, we should build more bike lanes.] What
  do you think?

exams: >-
  [1-7 Coursework, we are told, is kinder to anxious students.] [2-1 In truth it merely spreads the
  anxiety over the entire year.] [3+4 At home, an essay may be written by a parent, a tutor or a
  chatbot,] [4+7 so only a supervised paper shows what the candidate herself can do.] [5+7 Scripts
  are marked by strangers who know neither the name nor the face of the writer, which leaves no room
  for favourites.] [6+7 And everyone gets the same desk and the same three hours, whether they come
  from a mansion or share a bedroom with two brothers.] [7 Final examinations remain the fairest
  test we have.]

driving-age: >-
  I'm seventy-four myself, so I have a stake in this. [1+2 Eyesight and reactions fade so gradually
  that you don't notice it happening.] [2 Drivers over seventy ought to be retested every few
  years.] [3+2 It would spare families the awful job of taking away the keys.] My own father drove
  until he was ninety. I'll hand the microphone back now.

dam: >-
  [1 We should not build this dam.] [2+1 It would drown six villages and the best farmland in the
  province.] [3+1 The reservoir will be useless within forty years,] [4+3 given how much silt that
  river carries.] [5+1 Solar panels could supply the same power at half the cost.]

  [6+1 It would be a disaster for the people downstream as well.] [7+6 Forty thousand families live
  on fish that must swim upriver to spawn, and no fish can climb a ninety-metre wall.]
