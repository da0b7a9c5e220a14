# Model-written remarks that mean the same after any statement.
support: [I agree., Yes, "Yes please!", Totally agree, Great idea., "Absolutely, about time.", Strongly support this, "Couldn't agree more.", I'm in favour., "100% yes", "This is exactly right.", "No objection from me, go ahead.", "I don't see why not.", Agreed, "Good point, I think so too.", I fully back this proposal.]
attack: [I disagree., "No", "No way!", Strongly disagree, Terrible idea., Absolutely not., I object to this., "I don't agree at all.", I'm against it., What nonsense, This is just wrong., I do not support this proposal., "No thanks.", "That's simply not true.", "Not a good idea.", I oppose this.]
none: [N/A, No comment, Not Answered, "Don't know", Not sure, No opinion, "-", See above, Nothing to add., test, asdf, "Thank you for the survey.", "Please see the attached letter.", "I neither agree nor disagree.", "I would need more information.", "Prefer not to say", "???", "Who will read these answers?", "12345", "ok thanks"]
# These are also put around other texts, which they do not change.
asides:
  - Sorry for the long post.
  - "Edit: fixed some typos."
  - Long time lurker, first time poster.
  - I'm on mobile so excuse the formatting.
  - I've been thinking about this for a while now.
  - Anyway, I should get back to work.
  - Thanks for reading.
  - English is not my first language.
  - I have lived in the area for twelve years.
  - My neighbour told me about this survey.
  - It has been raining all week here.
  - I was talking to my brother about it over dinner.
  - I'll try to reply to everyone tonight.
  - "Dear Sir or Madam, I am writing about the recent notice."
  - Kind regards, a local resident.
  - We got back from holiday on Sunday and the cat was fine.
  - Bear with me, I tend to ramble.
  - I made a cup of tea and sat down to write this.
  - Hello everyone, hope you had a good weekend.
  - "Please read the rules before commenting, and message the moderators with any questions."
  - I'm 34 and I work in logistics, if that matters.
  - Let me know what you all think.
  - My train was late again this morning, so I had time to type.
  - That reminds me, I still need to mow the lawn.
  - Here is a link to the article, https://example.org/story
  - Wow, this got more replies than I expected.
