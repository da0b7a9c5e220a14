"""The English words that the clause rules know, in lower case and as spaCy cuts them."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


COORDINATORS = _words("and or nor but yet so")
SUBORDINATORS = _words(
    "although because if though unless when whenever whereas wherever while whilst"
)
# Prepositions or adverbs, unless a subject and a verb follow.
MAYBE_SUBORDINATORS = _words("after as before once since till until")
_PHRASES = (
    "as long as, as soon as, as if, as though, given that, in case, now that, provided that, "
    "so long as, so that"
)
PHRASES = [phrase.split() for phrase in _PHRASES.split(",")]
PURPOSES = (["in", "order", "to"], ["in", "order", "not"], ["so", "as", "to"], ["so", "as", "not"])
# They belong to the clause that they stand before: "even if", "partly because".
FOCUSERS = _words(
    "especially even just largely mainly merely mostly not only particularly partly precisely "
    "primarily simply specifically"
)
RELATIVES = _words("which who whom whose where whereby")
EMBEDDERS = RELATIVES | _words("that what whether how why than")
# Before an -ing form, they open a clause.
MANNERS = _words("after before by despite thereby thus when while without")
NOT_PARTICIPLES = _words(
    "according anything concerning during evening everything excluding including morning nothing "
    "regarding something spring thing"
)
ADVERBS = _words(
    "again all almost already also always anyway besides both consequently else even ever "
    "furthermore hence here however indeed instead just later maybe meanwhile moreover never "
    "nevertheless nonetheless not n't now often otherwise perhaps rather sometimes soon still then "
    "therefore thus today too"
)
NOT_ADVERBS = _words("ally apply assembly bully family imply italy july rely reply supply")

SUBJECTS = _words("i we he she they")
PRONOUNS = SUBJECTS | _words(
    "it you there this these those one everyone everybody everything nobody nothing someone "
    "somebody something anyone others some many most"
)
OBJECTS = _words("me us him them it you")
DETERMINERS = _words("a an the my our your his her its their no every each any such another")
PREPOSITIONS = _words(
    "about above across after against among around as at before behind below between beyond by "
    "despite during for from in including into like of off on onto over per since through "
    "throughout to toward towards under until upon via with within without"
)
PLURALS = _words("people children men women police you these those many some most who that which")

AUXILIARIES = _words(
    "am is are was were has have had do does did can could may might must shall should will would "
    "ought ca wo sha 'm 're 've 'll 'd"
)
# What follows them is often a clause without "that".
REPORTING = _words(
    "admit agree argue assume believe claim doubt fear feel felt guess hope know knew mean meant "
    "realize realise said say seem show suggest suppose think thought"
)
VERBS = REPORTING | _words(
    "accept achieve add affect allow appear apply arrive ask attract avoid become begin belong "
    "benefit break bring build burn buy call carry cause change charge choose close come consider "
    "consist contain continue contribute cost cover create cut damage decide decrease demand deny "
    "depend deserve destroy develop die disagree discourage drive drop earn eat enable encourage "
    "end enjoy ensure exist expect explain fail fall find follow forget gain get give go grow "
    "happen harm hate hear help hold hurt ignore improve include increase involve keep kill lack "
    "last lead learn leave let like limit listen live look lose love lower make matter meet miss "
    "move need occur offer open oppose outweigh pay play pollute pose prefer prevent produce "
    "promote protect prove provide put raise reach read receive reduce refuse rely remain remember "
    "remove replace represent require rise run save see sell send serve set share sit sleep solve "
    "speak spend stand start stay stop struggle suffer support take talk teach tell tend threaten "
    "travel treat try turn understand use vary vote wait walk want waste watch win wish work worry "
    "write"
)
PASTS = _words(
    "ate became began bought broke brought built came chose drove fell felt forgot found gave got "
    "grew heard held kept knew led left lost made meant met paid ran rose said sat saw sent sold "
    "spent spoke stood taught thought told took understood went won wrote"
)
