# Model-written ways to open a post or a reply, by the side that it then takes.
support:
  - Here is why I hold this view.
  - My reasoning is pretty simple.
  - I have believed this for a long time.
  - You're absolutely right.
  - I agree with you.
  - My second reason is this.
  - I know this is unpopular, but hear me out.
  - Exactly, and there's more.
  - It seems obvious to me.
attack:
  - That's not really true.
  - You're missing something important here.
  - I think your premise is flawed.
  - Your argument only works if you ignore the other side.
  - You seem to be assuming a lot.
  - Have you considered the opposite?
  - I'd push back on that.
  - The problem with your view is this.
  - Where do you draw the line, though?
  - You are confusing two different things.
  - That doesn't follow.
  - Not necessarily.
  - I see where you're coming from, but no.
  - What makes you so sure?
  - Let me try to change your mind.
  - You're generalizing from your own experience.
  - Actually, it's more complicated than you make it sound.
  - But think about what you're proposing.
