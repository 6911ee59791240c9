"""Reading a `.env` file, however an editor or a shell saved it.

A backslash is never an escape, because the values are paths and tokens: python-dotenv breaks `"C:\\new\\table.db"`.
"""

import codecs
import re

_ASSIGNMENT = re.compile(r"(?:export\s+|set\s+|\$env:)?([a-z_][a-z0-9_.-]*)\s*=(.*)", re.IGNORECASE)
_QUOTED = re.compile(r"""\s*(?:"(.*?)"|'(.*?)'|[“”](.*?)[“”]|[‘’](.*?)[‘’])\s*(?:#.*)?""")
_COMMENT = re.compile(r"\s#.*")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u202a\u202c\x1a"))


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data:
        # UTF-16 without its mark, or lines that PowerShell's `>>` added in UTF-16 to a file that was not.
        data = data.replace(b"\0", b"")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _unquoted(text: str) -> str:
    if quoted := _QUOTED.fullmatch(text):
        return next(inside for inside in quoted.groups() if inside is not None)
    return _COMMENT.sub("", text).strip()


def parse(data: bytes) -> dict[str, str]:
    """Values by upper-case name; a later line wins. A bad line is never quoted, for it may hold the token."""
    values = {}
    for number, raw in enumerate(_decode(data).translate(_INVISIBLE).splitlines(), start=1):
        line = raw.strip()
        if not line or line.startswith("#"):
            continue
        # cmd.exe's `echo "NAME=value" > .env` keeps the quotes.
        assignment = _ASSIGNMENT.fullmatch(line) or _ASSIGNMENT.fullmatch(_unquoted(line))
        if assignment is None:
            raise ValueError(f"line {number} is not of the form NAME=value")
        values[assignment[1].upper()] = _unquoted(assignment[2])
    return values
