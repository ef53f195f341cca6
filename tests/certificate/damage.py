"""Damage to a certificate that cannot be harmless, so that every case of it must be refused."""

import copy

JUNK = [None, -1, 10**30, "x", [], {}, [[]], True, 1.5]


def parts(value, path=()):
    """Each value inside this one, at any depth, with the keys that lead to it."""
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key), part
            yield from parts(part, (*path, key))


def damages(certificate):
    """Each place, with each piece of junk whose type does not belong there.

    A null proof is left alone, since the checker does not read a proof that it does not need. So
    are the format and the version, without which the file is no certificate at all.
    """
    return [
        (path, junk)
        for path, part in parts(certificate)
        if part is not None and path[0] not in ("format", "version")
        for junk in JUNK
        if type(junk) is not type(part)
    ]


def replaced(certificate, path, value):
    holder = changed = copy.deepcopy(certificate)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return changed
