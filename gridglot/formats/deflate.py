"""Raw DEFLATE in base64, in either of its alphabets."""

import base64
import re
import zlib

from gridglot.schema.errors import GridglotError
from gridglot.schema.limits import MAX_DECODED, over_limit


def inflate(data: str, tool: str, what: str) -> str:
    """Whatever follows the end of the packed data is ignored, as the apps ignore it."""
    stray = re.search(r"[^A-Za-z0-9+/_-]", data)
    digits = data[: stray.start() if stray else None]
    digits = digits[:-1] if len(digits) % 4 == 1 else digits
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        raw = inflater.decompress(base64.urlsafe_b64decode(digits + "=="), MAX_DECODED + 1)
    except zlib.error:
        raise GridglotError(f"the {tool} link's {what} is damaged; copy the whole link again") from None
    if len(raw) > MAX_DECODED:
        raise over_limit(f"the {tool} link's decoded {what}", MAX_DECODED, "bytes")
    if not inflater.eof:
        raise GridglotError(f"the {tool} link is cut off within its {what}; copy the whole link again")
    return raw.decode(errors="replace")
