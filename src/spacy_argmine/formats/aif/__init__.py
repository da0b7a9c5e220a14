"""The Argument Interchange Format, as AIFdb, OVA and oAMF write it."""
