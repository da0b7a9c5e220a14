"""brat standoff: `NAME.ann` beside `NAME.txt`."""
