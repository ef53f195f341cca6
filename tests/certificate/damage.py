"""Damage to a certificate that cannot be harmless, so that every case of it must be refused."""

import copy

JUNK = [None, -1, 10**30, "?", [], {}, [[]], True, 1.5]


def parts(value, path=()):
    """Each value inside this one, at any depth, with the keys that lead to it."""
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key), part
            yield from parts(part, (*path, key))


def damages(certificate):
    """Each place, with each piece of junk that cannot be right there."""
    return [
        (path, junk)
        for path, part in parts(certificate)
        for junk in JUNK
        # Without its format and its version a file is no certificate at all, which is an error.
        if path[0] not in ("format", "version") and not may_be_harmless(path, part, junk)
    ]


def may_be_harmless(path, part, junk):
    if part is None:
        return True  # The checker does not read a proof that it does not need.
    if type(junk) is not type(part):
        return False
    # A level can have a shorter list or one more rule, and a proof can have other numbers.
    if junk in (part, [], True) or "proofs" in path:
        return True
    # So too in version 3, where a level can also have plain counts alone, and a table other rows.
    return path == ("numbers",) or "proof" in path or path[:1] == ("tables",)


def replaced(certificate, path, value):
    holder = changed = copy.deepcopy(certificate)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return changed
