"""The words that rules are written in. Each concept is followed by the words that mean it."""

# Words that change no rule's meaning.
FILLERS = """
a an the of in on at to into onto along alongside within inside is are be being been was must shall should
will would do does has have having had that which whose who where when wherever whenever its it it's their
there there's they them these this those such with by for as so also additionally addition furthermore
moreover finally further then thus therefore hence contain containing hold holding include including consist
consisting comprise comprised comprising made make making up form forming create place placed placing put
enter entered entering insert write written fill filled filling appear appearing occur occurring found find
located situated sit sitting lying each every per respective corresponding associated relevant particular
certain always exactly precisely strictly strict simply just together itself themselves please note noted nb
reminder remember recall puzzle you your we need needs required require ensure get gets come goes go going act
acts behave behaves represent represents representing mean means meaning denote denotes signify signifies tell
tells specify specifies describe provide provides indicate indicates indicating show shows showing give gives
giving display displays reveal feature featured present exist exists belong belongs belonging used using known
called aka rule ruleset constraint restriction condition variant apply applies applied applying follow follows
following obey obeys satisfy satisfies here course yes actually still usual normal standard classic regular
traditional ordinary typical conventional basic plain vanilla usually shape shaped piece symbol single
individual entire whole full complete completely fully throughout across over upon thereof well now again both
either that's among amongst opaque body freely absolute putting already task goal objective conform multi
constitute constitutes whereby occupy occupies occupied emerges class amount mini rectangular relationship
clarity exact facing flat hand continuing likewise similarly normally indeed
"""

CONCEPTS = """
digit: digit number numeral integer value entry figure numerical
cell: cell spot space tile
position: position location places
grid: grid board
row: row
column: column col
box: box rectangle region block subgrid nonet house
area: area zone
border: border boundary bordered
sudoku: sudoku suduko soduku sodoku suduku sudoko
latin: latin
irregular: irregular jigsaw irregularly
bold: bold boldly thick thicker wide heavy outlined outline delineated
once: once
only: only
use: use
empty: empty blank

magic: magic
not: not no never cannot can't don't doesn't mustn't won't isn't aren't shouldn't non without nor neither
not: none anti cant dont nothing
may: may can might could able
allowed: allowed permitted permit allow permitting allowing permissible legal
necessarily: necessarily neccessarily necessary neccesarily necesarily
possible: possible possibly potential
all: all
any: any anywhere regardless whatever
some: some somewhere sometimes several few various numerous
multiple: multiple
if: if provided providing assuming
and: and & plus
or: or
but: but though although however while whilst whereas yet
other: other another others otherwise else
one: one ones
from: from
than: than
own: own
respectively: respectively resp
example: eg
ie: ie namely equivalently
except: except exclusive excluding exclude excluded

given: given shown marked indicated displayed provided printed stated specified listed labelled labeled
given: drawn depicted highlighted denoted
clue: clue label hint mark marking marker indicator
small: small little tiny thin thinner narrow
large: large big
corner: corner vertex vertices intersection junction
top: top upper uppermost topmost
left: left leftmost
right: right rightmost
bottom: bottom down downwards
outside: outside outer exterior external
edge: edge side

sum: sum total add summed summing totalling totaling totalled
product: product multiply multiplied multiplies
equal: equal equalling equivalent match matching
same: same identical
different: different distinct unique vary opposite
repeat: repeat repetition duplicate duplicated duplication recur reoccur twice
differ: differ differing difference diff
consecutive: consecutive consecutively consective consequtive
ratio: ratio quotient factor
double: double
half: half
least: least
most: most
more: more greater larger higher bigger taller exceed
less: less smaller lower fewer lesser shorter
largest: largest highest greatest biggest
smallest: smallest lowest
maximum: maximum max maxima
minimum: minimum min minima
increase: increase ascend rise grow
decrease: decrease descend
stay: stay remain
odd: odd
even: even
parity: parity
alternate: alternate alternately
low: low
middle: middle mid medium middling
high: high
centre: centre center central midpoint centered centred
between: between inbetween
lie: lie fall
order: order arrangement arranged permutation ordered
set: set group collection string series run sequence range
overlap: overlap
branch: branch
separately: separately independently
segment: segment section portion part subsection
divide: divide split break cut partition broken division
pass: pass exit visit cross travel traverse touch touches enters through thru
times: times time
many: many how often
count: count
first: first nearest closest
start: start begin beginning
end: end endpoint extremity
tip: tip tail head arrowhead
away: away out outward outwards toward towards
move: move moving step
direction: direction way
read: read
forward: forward forwards forth
backward: backward backwards reverse reversed back
point: point pointy
apart: apart distance far equidistant
adjacent: adjacent neighbouring neighboring neighbour neighbor next touching bordering adjoining beside
straight: straight
successive: successive sequential contiguous continuous subsequent
orthogonal: orthogonal orthogonally horizontally vertically horizontal vertical
diagonally: diagonally
directly: directly immediately direct immediate
joined: joined join connected connect separated separate separating connecting linked link attached
joined: seperated share sharing shared
around: around surrounding surround covered
pair: pair domino dominoes
see: see sight seen visible view look looking viewed
hide: hide block obscure blocking obstruct
behind: behind
height: height tall
main: main major long
positive: positive
negative: negative
relative: relative
above: above
below: below beneath under underneath
determined: determined determine deduced deduce solver unknown

line: line path stripe
thermo: thermo thermometer thermometre
bulb: bulb base bulbous
round: round rounded circular
arrow: arrow shaft
circle: circle circled encircled
pill: pill oval capsule
cage: cage caged
dashed: dashed dotted
dot: dot
square: square
diamond: diamond
diagonal: diagonal
inequality: inequality inequalities
sign: sign chevron
letter: letter roman
x: x xs x's xes
v: v vs v's
xv: xv xvs xv's
n: n
nth: nth xth

killer: killer
kropki: kropki
whisper: whisper
german: german
dutch: dutch
renban: renban
palindrome: palindrome palindromic
entropic: entropic entropy
modular: modular mod modulo modulus
remainder: remainder residue
zipper: zipper
nabner: nabner
lockout: lockout
slow: slow
quadruple: quadruple quad
sandwich: sandwich sandwiched crust
skyscraper: skyscraper building
room: room
knight: knight knightmare
king: king
chess: chess
disjoint: disjoint
windoku: windoku window hyper
extra: extra additional
clone: clone cloned copy copies
fortress: fortress
index: index indexer indexes
flatmate: flatmate
global: global
cosmetic: cosmetic decorative decoration aesthetic aesthetics aesthetically decor
purely: purely purpose purposes merely reasons effect

red: red crimson maroon
orange: orange
peach: peach beige tan salmon
brown: brown
yellow: yellow gold golden
green: green lime mint
teal: teal turquoise cyan aqua
blue: blue navy
lavender: lavender lilac
purple: purple violet magenta
pink: pink fuchsia
grey: grey gray silver
black: black
white: white hollow
colored: shaded coloured colored
color: colour color shade shading
tone: light dark lighter darker pale bright solid
unshaded: unshaded

fog: fog foggy fogged
"""

NUMBERS = {
    word: str(value)
    for value, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split()
    )
    if word != "one"  # as often a pronoun
}

# Signs that stand for words. Any other sign is either a break between clauses, or nothing.
SIGNS = {"=": "equal", "+": "and", "<": "sign", ">": "sign", "≥": "atleast", "→": ":", "⇒": ":", "∶": "∶"}

# Words of the notices that change no rule. Each list goes with its own key words in `remarks`.
FOG_WORDS = """
fog war cover covered covering partially partly mostly initially clear cleared clearing clears lift lifted
lifts remove removed reveal revealed revealing uncover uncovered unveil dispel disperse dissipate illuminate
illuminated light lights lit correct correctly right wrong incorrect incorrectly successfully place placement
entry hidden hide hides obscured obscure shrouded conceal concealed dynamic dense thick mist darkness dark
visible visibility elsewhere nearby vicinity near radius new information info further additional progress
solve solved solving gradually automatically sometimes eventually potentially help beneath under underneath
behind currently already yet much portion previously become becomes cause causes patch trigger triggers key
specific away off out far get discover discovered expose exposed open opens eliminate guess guessing guesswork
most
"""
GUESS_WORDS = """
guess guesses guessing guesswork bifurcation bifurcate trial error logic logical logically deduction
deductions solve solved solvable solving needed ever point stage solution entirely purely pure time
"""
GREETING_WORDS = """
enjoy enjoyed luck fun thanks thank hello hi welcome happy merry birthday congratulations congrats cheers
regards greetings love dedicated dedication tribute honour honor inspired inspiration credit credits courtesy
testing tester testers tested feedback exported created published featured subscribe patreon youtube discord
twitch website visit www http https com copyright hope sorry anniversary christmas solving
"""
# A sentence with one of these may be a rule, however friendly it sounds.
RULE_WORDS = """
must cannot rule rules constraint constraints apply applies valid invalid shade draw loop route region regions
answer code solution
"""

# Words by which a sentence may change what digits are worth, or whether clues can be believed.
_WORTH_WORDS = """
doubler doubled doubling halver halved halve halving tripler tripled negator negated negate multiplier
modifier modified modify modifies worth counts counted treated liar liars lie lies lying false wrong wrogn
incorrect incorrectly invalid broken truth fake faulty imposter impostor cipher ciphered encoded encrypted
substituted schrödinger schrodinger schroedinger zeroed nullifier nullified hot cold mirror mirrored rotate
rotated rotation shifted shift moved swapped swap misplaced displaced toroidal torus wrap wraps ignore ignored
ignoring knapp daneben off base modulo evaluated value values increased decreased considered purposes purpose
vampire repeater copycat squared effective contributes contribute exception
"""
WORTH = frozenset(word + plural for word in _WORTH_WORDS.split() for plural in ("", "s"))
# Words by which a sentence may change which digits go where.
PLACEMENT_WORDS = """
except exception empty blank missing omitted absent unused deconstruction deconstructed chaos construction
overlapping overlap samurai gattai grids schrödinger schrodinger schroedinger zero letters quattroquadri
squishdoku sudokus instead
"""
