"""A summary of 1,000 comments in ten districts, made with no model."""

from dataclasses import replace

from spacy_argmine.keypoints import Check, KeyPoint, Summary, Theme, id_for
from spacy_argmine.keypoints._summary import (
    Campaign,
    Document,
    Group,
    Quote,
    Share,
    Statement,
    theme_of,
)

HOSTILE = '</script><img src=x onerror="document.title=1"> 🚲 Close the bridge. =1+1'
LONG = "Notwithstanding considerable administrative complications, " * 9
LETTER = "We, the friends of the pool, write with one request. Heat the pool."
RARE = [f"Restore {street} pavements uninterruptedly" for street in ("Mill", "Kiln", "Quay", "Ash")]
THEMES = {
    "Traffic": ["Close the bridge", "Keep the bridge open", "Run more buses", *RARE],
    "Housing": ["Cap the rent"],
}
SIDES = {"Close the bridge": "for", "Keep the bridge open": "against"}
REASONS = ["the air is dirty", "children cross it", "it is old", "it is loud", "it shakes"]
# Each row of the survey takes the next district, unless it names one.
_ROWS = [
    (HOSTILE, 1),
    (f"{LONG}Cap the rent. {LONG}", 1),
    *[(f"Close the bridge, as {REASONS[i // 40]}.", None) for i in range(200)],
    *[("Keep the bridge open: shops will suffer.", None)] * 100,
    *[(f"Run more buses. The current {i} doesn’t come.", 5) for i in range(60)],
    *[("Cap the rent. Run more buses.", None)] * 30,
    *[(LETTER, 2)] * 20,
    *[(f"{text}.", 3) for text in RARE for _ in range(3)],
    *[("n/a", None)] * 10,
]


def city(size=1000):
    rows = _ROWS + [(f"The swans honk at {i}.", None) for i in range(size - len(_ROWS))]
    documents = [
        Document(str(i + 1), text, {"phone": "07700"}, {"district": str(district or i % 10 + 1)})
        for i, (text, district) in enumerate(rows)
    ]
    answers = [document for document in documents if document.text != "n/a"]
    districts = {d.id: d.groups["district"] for d in answers}
    groups = [Group(str(n), [*districts.values()].count(str(n))) for n in range(1, 11)]

    def saying(words):
        starts = [(d.id, d.text.find(words)) for d in answers if words in d.text]
        quotes = [Quote(id_, start, start + len(words), 0.9) for id_, start in starts]
        return vars(Statement(words, len(quotes), [id_ for id_, _ in starts], quotes))

    def point(text):
        return KeyPoint(**saying(text), id=id_for(text), side=SIDES.get(text, "neither"))

    points = {text: point(text) for texts in THEMES.values() for text in texts}
    points["Close the bridge"] = replace(
        points["Close the bridge"],
        check=Check(25, 184, 160, 215),
        reasons=[Statement(**saying(reason)) for reason in REASONS],
        opposed=100,
        opponents=saying("Keep the bridge open")["quotes"],
        objections=[Statement(**saying("shops will suffer"))],
    )
    higher = {"district": [Share("5", 63, 0.4, "higher")]}
    points["Run more buses"] = replace(points["Run more buses"], by=higher)
    themes = [
        Theme(id=id_for("theme", name), text=name, key_points=[points[text] for text in texts])
        for name, texts in THEMES.items()
    ]
    pool = point("Heat the pool")
    matched = {id_ for own in [*points.values(), pool] for id_ in own.documents}
    return Summary(
        topic="Close the bridge <b>",
        key_points=[*points.values(), pool],
        unmatched=[answer.id for answer in answers if answer.id not in matched],
        filler=[document.id for document in documents if document.id not in districts],
        campaigns=[Campaign(LETTER, 20, pool.documents)],
        groups={"district": groups},
        documents=documents,
        themes=[*themes, theme_of(pool)],
    )
