# Emails, letters, tickets and posts. The writers, places and events are fictional.
# Model-written and model-labelled: training material, never evidence of quality or a source of fact.
#
# [1 ...] is a claim, [2+1 ...] a premise that supports 1, and [3-1 ...] a premise that attacks 1.
# [4*+1 ...] or [4*-1 ...] is a claim that itself supports or attacks 1.
# A span keeps its leading connective and its closing punctuation. Unmarked text does not argue.
# A blank line starts a paragraph. A text's name is part of its id, so keep it.

shared-inbox: >-
  Subject: Supplier mail

  Hi all, hope the stocktake wasn't too grim.

  [1 I'd rather we gave suppliers one shared address instead of our personal ones.] [2*+1 Orders
  stall whenever one of us is away.] [3+2 A query about the glass jars sat unread for nine days
  while I was on leave.] [4+1 New starters would also be able to read the history of an account.]

  Cheers, Purchasing

boiler: >-
  Dear property manager,

  I hope you are well. I am the tenant in flat 6, on the second floor.

  [1+4 The boiler has cut out five times since October.] [2-4 I appreciate that another repair would
  be cheaper for you this month,] [3-2 but you have already paid for three and none lasted a
  fortnight.] [4 I think the time has come to replace it.]

  I am at home most mornings. Kind regards, the tenant

retry-loop: >-
  Thanks for picking this up. I've read everything except the fixtures.

  [1 The retry loop should stop after a fixed number of attempts,] [2+1 because a revoked token will
  never start working however long we wait.] [3+1 As written, one bad job can occupy a worker for
  ever.]

  Ping me when you've pushed and I'll take another look.

lentil-soup: >-
  Re: that soup from Sunday

  Here you go, as promised. Soften two onions in oil, then stir in cumin and a mug of rinsed red
  lentils. Add a litre of stock and leave the lid ajar, because it foams in the first few minutes.
  Simmer for twenty minutes and finish with lemon. It thickens overnight, so add water when you
  reheat it.

  Love to everyone at yours.

pool-hours: >-
  To the editor,

  I read Saturday's piece on the leisure centre over breakfast.

  [1+3 By seven each morning there are eleven swimmers to a lane.] [2+3 Anyone on an early shift
  cannot get in at all.] [3 Surely the pool could open at six.] [4-3 The manager points to the extra
  lifeguard wages,] [5-4 yet a dozen tickets would cover that hour.]

  A regular in the slow lane

group-chat-camping: >-
  ok just caught up on like 90 messages lol

  [1+3 the lake site has actual showers] [2+3 and its the only one that lets us bring the dog] [3 so
  my vote is the lake]

  anyway im on shift til 8, someone tell me what got decided and who i owe money to

export-ticket: >-
  Ticket title: Two requests about invoice export

  Hello support team. We are on the business plan and export once a month.

  [1 The export should keep leading zeros in account codes,] [2+1 because our ledger rejects every
  row without them.]

  On a different matter, [3+4 our auditor only ever needs to look at things.] [4 Could you add a
  read-only role?]

  A sample file is attached. Thanks, Accounts Payable

first-telescope: >-
  First telescope: what did you all end up with?

  Long-time lurker here, finally answering one of these.

  [1-3 Motorised mounts do find things for you.] [2-1 They only manage it after an alignment routine
  that defeats most beginners, though.] [3 I'd go for a plain six-inch reflector.] [4+3 Nearly all
  your money goes into the mirror,] [5+3 and you can be observing two minutes after stepping
  outside.]

  Clear skies!

allotment-minutes: >-
  Allotment society, notes of the March meeting

  Fourteen plot holders attended. The treasurer reported a balance of 612 pounds. The seed order
  went in late because the catalogue had been sent to the old address. Plots 9 and 22 have been
  offered to the first two households on the waiting list. The water will be turned back on in
  April. The meeting closed at ten past eight.

  Circulated by the secretary

sofa: >-
  Subject: Order 58213, grey sofa

  Dear customer services,

  [1*+4 The sofa you delivered in May is plainly defective.] [2+1 Its frame creaks under a child's
  weight,] [3+1 and two seams have opened by themselves.] [5-4 You have offered to send an
  upholsterer.] [6-5 New stitching will do nothing for the frame.] [4 I would like my money back,
  please.]

  Photographs are enclosed. Yours faithfully, the purchaser

canteen-survey: >-
  Question 8: Is there anything else you would like to tell us?

  I have worked in the packing hall for four years, mostly on lates. [1 The canteen should serve
  something hot after six,] [2+1 because the evening crew does the same heavy work as the day crew.]
  [3+1 All we get at present is whichever sandwiches nobody wanted at noon.] That's all from me.

street-trees: >-
  Dear councillor,

  Thank you for coming to our residents' evening last week.

  [1+2 Our street has not had a patch of shade since the old limes were felled.] [2*+3 It is now a
  hard place to live in summer.] [3 Would the council consider replanting this winter?] [4-3 I know
  young trees need a lot of watering,] [5-4 but sixteen households have signed up to do it.]

  With best wishes, the chair of the residents' group

island-trip: >-
  greetings from the island!!

  we missed the first boat because i read the winter timetable, so we spent three hours in a cafe
  playing cards with the harbour cook. crossing was flat calm. saw two seals and something that was
  either a porpoise or a bin bag. today we walked out to the lighthouse and got rained on the whole
  way back. home thursday, pics when i have signal

interview-task: >-
  Subject: Hiring process

  Morning,

  Here are my thoughts after yesterday's debrief.

  [1+2 Three of our five finalists withdrew on seeing the weekend exercise.] [2*+4 It is costing us
  good candidates.] [3+4 We can't even tell who really did the work.] [4 Could we swap it for an
  hour at the whiteboard together?]

  Happy to talk after lunch. Best, the design lead

test-sleep: >-
  Two comments from me, and I haven't run the branch locally yet.

  [1 This test should use the fake clock,] [2+1 because a real two-second sleep will fail at random
  on a busy runner.]

  [3 I'd also rename the function called check_user.] [4+3 It deletes expired sessions,] [5+3 and
  nobody expects a check to change anything.]

  Thanks for the detailed description.

subtitles: >-
  went to the pictures with my dad last night, first time in ages

  [1 cinemas should run subtitled shows in the evening,] [2+1 because deaf people have jobs too.]
  [3+1 our local does exactly one a week and its tuesday at 11am.] [4-1 ppl say the words are
  distracting] [5-4 but you stop noticing after five minutes]

  anyway we got chips after

bike-store: >-
  To the building's management company

  Good afternoon. This follows my phone call on Monday.

  [1+3 Four bicycles have vanished from the basement since spring.] [2+3 The door code has not
  changed in six years and is known to every courier in town.] [3 I'd like to see a fob reader
  fitted to that door.] [4+3 We all carry fobs for the main entrance already.]

  Regards, the occupant of number 14

retirement-tea: >-
  Subject: Tea and cake on the 19th

  Dear colleagues,

  Our head storekeeper retires this month after thirty-one years, and you are all invited to see her
  off. We will gather at half past three in the training room, since the canteen is being painted.
  Partners are welcome. There is a card to sign at reception. Let me know about any allergies by
  Friday so I can tell the caterer.

  Warm wishes, the office manager

rescue-cat: >-
  Kitten or adult cat for a small flat?

  Saw your post and thought I'd chip in. I volunteer at a shelter on Sundays.

  [1+4 With a grown cat you know what temperament you are getting.] [2+4 A kitten needs company for
  most of the day,] [3+4 and it will climb every curtain you own.] [4 In your position I would ask
  to meet the older ones.]

  Post a photo whichever way you go.

session-timeout: >-
  Summary: Logged out while writing case notes

  Product area: web portal. Browser: any.

  [1+2 The portal treats typing as inactivity.] [2+3 Our nurses lose half-written notes several
  times a day.] [3 Please make keystrokes reset the timer.] [4-3 I realise the timeout is there to
  protect unattended screens,] [5-4 but a screen that someone is typing on is hardly unattended.]

  Submitted by the ward administrator

market-day: >-
  Sir,

  Your correspondent asked last week what readers make of the town square.

  [1 The weekly market should be held on Saturday,] [2+1 because most of its potential customers are
  at work on a Wednesday.] [3*+1 The shops would gain as well.] [4+3 Their takings rose by a fifth
  on the one weekend when the stalls came for the harvest fair.]

  Yours, a retired greengrocer

reset-thermostat: >-
  Re: Thermostat shows a blank screen

  Hello, and thanks for getting in touch.

  Pull the unit straight off its wall plate and take out both batteries. Wait thirty seconds,
  because the display holds a little charge. Fit new batteries and press the dial until it blinks.
  The clock will have reset, so you will be asked for the time. Your weekly schedule is kept.

  Best regards, the help desk

choir-programme: >-
  Hello everyone,

  Lovely to see so many of you on Tuesday.

  [1-4 The requiem would certainly draw an audience.] [2+4 However, we are down to three tenors,]
  [3+4 and hiring an orchestra would empty the account.] [4 I lean towards the folk song programme
  for the spring.]

  Do reply with your own thoughts before the committee meets.

  Your musical director

hotel-feedback: >-
  How was your stay?

  We came for two nights in June for a family wedding.

  [1 You should put a reading lamp on both sides of the bed,] [2+1 because the only alternative is a
  ceiling light that wakes the other person.] [3+4 The first train to the airport leaves at ten to
  seven,] [4 so it would be good if breakfast began at six.]

  Thanks to the porter for finding our umbrella.

date-dependency: >-
  Left one note on the lockfile change.

  [1+3 We call this package in exactly one place.] [2+3 It adds seventy kilobytes to every page
  load.] [3 Maybe we just write the ten lines ourselves?] [4-3 Admittedly date code is easy to get
  wrong,] [5-4 but all we do here is print a month and a year.]

  I haven't looked at the CSS, that's for the front-end folks.

museum-news: >-
  Town museum reopens on Monday

  The museum will open its doors again next week after eight months of roof repairs. The work
  overran because a colony of bats was found above the east gallery. About four hundred objects have
  returned from storage, among them a Roman ladle and the town's first fire pump. Opening hours are
  ten to four. The cafe follows in July, a spokesperson said.

five-a-side: >-
  lads. quick one before i book for next term

  [1+3 we got rained off four times last winter] [2+3 and half of us have wrecked our knees on that
  old carpet.] [4-3 yeah the sports hall is a quid more each] [5-4 but we pay for the cancelled
  games now anyway.] [3 reckon we go indoors]

  thumbs up or down by tonight pls

glass-collection: >-
  Dear waste services,

  I live at the top of the hill estate and received your leaflet yesterday.

  [1 Glass should be collected from the kerb,] [2+1 because many of us have no way of carrying it
  two miles to the depot.] [3*+1 The present arrangement defeats its own purpose.] [4+3 Most of my
  neighbours simply put their jars in the black bin.]

  I look forward to your reply. A resident

spare-pump: >-
  Subject: Line 2 coolant pump

  Hi,

  Thanks for sending the budget sheet over.

  [1+2 The maker now quotes eleven weeks for delivery.] [2+3 A failure would idle the line for most
  of a quarter.] [3 I suggest we buy a spare now.] [4+3 It costs less than one day of lost output,]
  [5+3 and the same model fits line 4.]

  The quote is in the usual folder. Maintenance

rucksack-listing: >-
  For sale: 45-litre rucksack, dark green

  Bought three years ago and used on four trips. It has an adjustable back, two hip pockets and a
  rain cover that folds into the base. The lid comes off, so it doubles as a small shoulder bag. One
  buckle is a different colour because I replaced it last summer. Weighs 1.4 kilos empty. Collection
  from the north end of town, evenings or weekends.

forum-old-threads: >-
  Suggestion box: automatic locking

  Hi mods, and thanks for all you do.

  [1-5 Locking threads after a month does keep some spam out.] [2-1 Then again, the new sign-up
  check catches nearly all of it.] [3+5 Repairs on these old engines often take a year, and people
  cannot come back to say what worked.] [4+5 We end up with six threads about the same carburettor.]
  [5 I'd prefer that old threads stayed open.]

gym-cancellation: >-
  To the membership department

  My membership number is on the attached statement.

  [1 You should return the payment taken on 3 August,] [2+1 because I gave written notice in June.]
  [3+1 Your own receptionist stamped my copy.]

  [4 Please also take me off your marketing list.] [5+4 I never agreed to be on it.]

  Yours sincerely, a former member

course-survey: >-
  What one thing would you change about the first aid course?

  I took the two-day version in November. [1+2 We had one dummy between twelve people,] [2+3 which
  left me with about ninety seconds of practice at compressions.] [3 Smaller groups would be my
  choice.] [4+3 People are also more willing to ask a silly question in front of five strangers than
  eleven.]

  You may contact me about this answer.

lift-notice: >-
  Subject: Lift servicing on Wednesday

  Good morning all,

  The north lift will be out of use from eight until noon on Wednesday because the engineers are
  replacing its cables. The south lift will run as normal. Deliveries will come through the side
  entrance that morning, so the post may reach you a little later than usual. I will send another
  note once the work is finished.

  Thank you, Facilities

game-saves: >-
  just finished the swamp level, thoughts below, no spoilers

  [1+2 checkpoints are like 40 mins apart.] [2*+4 the game is basically unplayable if you have a
  baby in the house.] [3+4 it also crashes enough that you lose progress through no fault of your
  own.] [4 devs pls just let us save anywhere]

  gonna start the ice bit tomorrow, wish me luck

dog-beach: >-
  Dear editor,

  I have walked the south beach most days for twenty years.

  [1-3 Families are entitled to clean sand in August.] [3 Even so, a year-round ban on dogs goes too
  far.] [4+3 From November to March there is nobody down there to disturb,] [5+3 and dog walkers are
  all the winter trade the kiosk has.] [2+3 We also pick up most of the plastic that washes in.]

  Yours, the owner of an elderly spaniel

log-addresses: >-
  Reviewed up to the latest commit. One blocking comment, on line 88.

  [1 We should drop the request body from this log call,] [2+1 because it contains customers' home
  addresses.] [3-1 I see that it makes debugging easier,] [4-3 but the request id lets you look up
  the same data with proper access checks.]

  I'm around all afternoon if you want to pair.

damp-and-gate: >-
  Dear landlord,

  Thank you for dropping off the new keys.

  [1+3 Black mould is back on the bathroom ceiling a month after repainting.] [2+3 The room has no
  window to let the steam out.] [3 Could you have an extractor fan put in?]

  [4+5 Separately, the garden gate no longer latches and our toddler has worked out how to push it.]
  [5 It needs a new bolt.]

  Best wishes from the ground floor

parcel-question: >-
  Subject: Changing a delivery address

  Hello,

  I ordered a desk lamp on Sunday and typed in my old postcode, because the form filled it in for
  me. The tracking page says that the parcel is still at your warehouse. Is the address something I
  can edit myself, or is that done at your end? I am travelling until Thursday, so I may be slow to
  answer.

  Many thanks, a slightly embarrassed customer

conference-stand: >-
  Subject: Re: Autumn trade show

  Hi both, sorry for the slow reply.

  [1+2 Last year's stand brought in two leads and no orders.] [3+2 Our three biggest customers have
  stopped attending.] [2 I'm inclined to skip it this time.] [4-2 There is a risk that rivals will
  read something into our absence,] [5-4 though I doubt any buyer has ever chosen a valve on that
  basis.]

  See you at the review. Regional sales

tomato-thread: >-
  Re: Greenhouse tomatoes splitting again

  Welcome to the forum! I grow about a dozen plants on the coast.

  [1+2 The cracks in your photos run in rings, and they appeared just after your weekend away.]
  [2*+4 Uneven watering is the likely culprit.] [3+4 A basic drip kit costs less than the crop
  you've lost.] [4 I'd put them on a timer.]

  Let us know how the next truss turns out.

surgery-phones: >-
  Dear practice manager,

  I have been a patient with you since 2009.

  [1 Routine appointments should be bookable in advance,] [2+1 because the eight o'clock phone
  scramble shuts out anyone who is driving to work.] [3+1 It also blocks the line for people who are
  really ill that day.] [4-1 No doubt a few patients would forget to turn up.] [5-4 A text the
  evening before would deal with most of them.]

  Please pass my thanks to the nurses.

wedding-playlist: >-
  sooo we have been going round in circles on the music, heres where im at

  [1+3 the barn has a noise limiter that cuts the power if a drummer so much as sneezes.] [2+3 a
  band would eat a third of whats left in the budget.] [3 honestly lets just do a playlist.] [4+3
  that way your gran gets her waltz too]

  call me on your break xx

park-survey: >-
  Your comments on the park plan (optional)

  I visit about three times a week with my grandchildren.

  [1+2 The path from the gate to the pond is half a mile with nowhere to sit.] [2 A few benches
  along it would be welcome.] [3 The toilets should stay open until dusk,] [4+3 because the
  playground is busiest after they are locked at four.]

  I heard about this survey from a poster.

night-hike: >-
  Trip report: sunrise from the north ridge

  We left the hut at three with head torches and a flask each. The stream crossing was frozen, so we
  went round by the sheep pens and lost twenty minutes. Cloud sat on the summit until just before
  six and then slid off all at once. We didn't stay long because my brother had left his gloves on
  the bunk. Back down by nine for eggs.

school-uniform-supplier: >-
  Dear governors,

  I have two children in the lower school and a third starting in September.

  [1+2 The embroidered jumper costs four times as much as a plain one.] [2*+5 The rule is a real
  burden on larger families.] [3-5 You want the pupils to look alike, and I sympathise,] [4-3 but at
  ten paces nobody can tell the two jumpers apart.] [5 Might you allow plain ones with a sew-on
  badge?]

  Respectfully, a parent

on-call-handover: >-
  Subject: Pager rota

  Team,

  A follow-up from the retro, while I remember.

  [1+3 The last two incidents both began during the Sunday midnight handover.] [2+3 At that hour the
  outgoing person is asleep and can't brief anyone.] [3 We should hand over on Tuesday mornings,]
  [4+3 because everyone is at a desk then.] [5+3 It would keep clear of long weekends, too.]

  Thanks, your current pager holder

printer-lease: >-
  Subject: Copier contract

  Hello,

  You asked for a view before the renewal notice goes out.

  [1+2 We printed a third as many pages this year as we did when we signed.] [2*+5 The big machine
  is far more than we need.] [3-5 The dealer is offering ten per cent off,] [4-3 but only if we
  commit for another five years.] [5 My preference is to let the lease lapse.]

  Regards, the bookkeeper
