"""Documents with one part replaced by any JSON value."""

import copy

from hypothesis import strategies as st

JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.sampled_from([0, 1, -1, 7, 10**9, 10**400, 0.5, 1e300, "", "R1C1", "R99C99", "x", "0", "#fff"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["cells", "value", "x"]), inner)
    ),
    max_leaves=4,
)


def _places(value, path=()):
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, inner in items:
        yield (*path, key)
        yield from _places(inner, (*path, key))


def damaged(document):
    def replace(path, value):
        part = whole = copy.deepcopy(document)
        for key in path[:-1]:
            part = part[key]
        part[path[-1]] = value
        return whole

    return st.builds(replace, st.sampled_from(list(_places(document))), JSON)
