"""Cardinality constraints in the pseudo-Boolean competition's OPB format."""

from collections.abc import Iterable, Sequence

from mines.backends.protocol import Cardinality


def opb(
    variables: int,
    constraints: Sequence[Cardinality],
    comments: Iterable[str] = (),
    strict: bool = False,
) -> str:
    """The format has only >= and =, so "at most" is written with its signs turned.

    The competition wants four figures on the first line, and clasp refuses more than two there. So
    unless the file is to be `strict`, the last two go on the second.
    """
    rows: list[tuple[int, Sequence[int], str, int]] = []  # coefficient, variables, relation, bound
    for members, low, high in constraints:
        if low == high:
            rows.append((1, members, "=", low))
            continue
        if low > 0:
            rows.append((1, members, ">=", low))
        if high < len(members):
            rows.append((-1, members, ">=", -high))
    equal = sum(relation == "=" for _, _, relation, _ in rows)
    # `intsize` is the bits needed for the largest sum of a row's coefficients and its bound.
    largest = max((len(members) + abs(bound) for _, members, _, bound in rows), default=1)
    sizes = f"#variable= {variables} #constraint= {len(rows)}"
    more = f"#equal= {equal} intsize= {largest.bit_length()}"
    lines = [f"* {sizes} {more}"] if strict else [f"* {sizes}", f"* {more}"]
    lines += (f"* {comment}" for comment in comments)
    for sign, members, relation, bound in rows:
        lines.append(f"{' '.join(f'{sign:+} x{v}' for v in members)} {relation} {bound} ;")
    return "\n".join([*lines, ""])
