"""What sets a built-in rule apart from a plugin."""

# The kinds that release 0.1.0 had. Any other name may be one that a plugin already uses.
RELEASED_KINDS = frozenset(
    """
    all-kropki anti-king anti-knight anti-taxicab arrow arrow-digits arrow-repeat between box-indexer
    boxes candidates chaos-arrow chaos-construction chaos-count clone column-indexer columns
    connected-values contains-at-least contains-exactly count-distinct counting-circles diagonal
    diagonal-nonconsecutive diagonal-repeats difference digits disjoint-groups doppelganger double-arrow
    dutch-flatmates entropic equal-sums equality even extra-region fixed-taxicab full-rank givens
    global-entropy global-groups global-modular greater-than hidden-skyscraper killer knightmare leaper
    little-killer lockout look-and-say loop-anti-kropki loop-avoids-shading loop-neighbour-count lunchbox
    maximum minimum modular multi-sum nabner negative-difference negative-ratio negative-xv
    neighbour-count nonconsecutive numbered-room odd palindrome parity-line product quadruple ratio
    region-edge region-move-sum region-sight region-sum rellik renban renban-orders row-indexer rows
    same-digit-set same-values sandwich sequence shaded-skyscraper shading-connected single-loop
    skyscraper slow-thermo still-life sum sum-line thermo value-indexing whisper windoku x-sum xv yin-yang
    zipper
    """.split()
)

# What a class says of its own meaning. A plugin's subclass may mean something else, so it starts without these.
NOT_INHERITED = frozenset(
    {
        "always_in_force",
        "bans_repeats",
        "canonical_statements",
        "claims",
        "counts_marks",
        "decorated_cells",
        "defined_with",
        "distinct_groups",
        "fills_every_cell",
        "fitted_to_grid",
        "follows_values",
        "is_classic_rule",
        "keeps_givens",
        "key_words",
        "makes_regions_houses",
        "negative_kind",
        "only_bans_repeats",
        "refines_kinds",
    }
)


def is_built_in(kind: type) -> bool:
    return kind.__module__.startswith("gridglot.rules.")
