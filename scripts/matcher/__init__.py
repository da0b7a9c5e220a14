"""Training and measuring the matcher behind `argmine summarize`."""
