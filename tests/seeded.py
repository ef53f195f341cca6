"""What seeds give. People store seeds, so `fixtures/seeds*.json` pin all of this."""

from hashlib import sha256

from mines import Game, Level, deduce, generate, generate_level, generate_pencil, sample, winrate


def laid(layout):
    return sorted(layout.mines), layout.start


def clicked(first_click, seed):
    game = Game.new(9, 12, 20, seed=seed, first_click=first_click)
    game.click(4, 5)
    return laid(game.layout)


def deals(rules):
    """What a strategy sees first in each game."""
    seen = []

    def look(position):
        seen.append(str(position))
        return min(position.hidden)

    winrate(9, 9, 12, games=6, rules=rules, strategy=look, seed=5)
    return seen


def with_luck(luck):
    """The player guesses when it must, and once more near the end."""
    game = Game.new(16, 30, 99, seed=1, luck=luck)
    while game.status == "playing":
        hidden, forced = game.position.hidden, deduce(game.position)
        doubtful = hidden - forced.safe - forced.mines
        game.click(*min(doubtful if doubtful and len(hidden) < 150 else forced.safe or doubtful))
    return laid(game.layout)


def sampled(view):
    return [
        (sorted(one.mines), sorted(getattr(one, "low", ())))
        for one in sample(view, count=3, seed=1)
    ]


def started(**options):
    level = generate_level(Level(6, 6, []), 10, start=(1, 2), seed=1, **options)
    return sorted(level.mines), sorted(level.shown)


def recipes():
    for luck in "fair", "strict":
        yield f"luck {luck}", lambda luck=luck: with_luck(luck)
    mines = [(row, col) for row in range(6) for col in range(6) if (row * 5 + col) % 4 == 0]
    levels = {
        "plain": Level(6, 6, mines, shown=[(1, 1), (2, 3), (4, 1)]),
        "untold": Level(6, 6, mines, shown=[(1, 1), (2, 3), (4, 1)], told=[]),
        "liar": Level(6, 6, mines, shown=[(1, 1), (2, 3)], numbers="liar"),
        "connected": Level(4, 4, [(0, 0), (1, 1), (2, 2)], shown=[(0, 1)], rules=["connected"]),
    }
    for name, level in levels.items():
        yield f"sample {name}", lambda level=level: sampled(level.position)
    for options in {}, {"rules": "connected"}, {"numbers": "difference"}:
        yield f"level from a start {options}", lambda options=options: started(**options)
    for method in "auto", "rejection", "repair":
        for grade in None, "easy", "medium", "hard", "fiendish":
            yield (
                f"generate {method} {grade}",
                lambda m=method, g=grade: laid(generate(9, 9, 16, seed=2, method=m, grade=g)),
            )
    for size in (16, 30, 99), (16, 30, 170), (16, 30, 4), (3, 4, 2), (60, 60, 700):
        yield (
            f"generate {size}",
            lambda s=size: [laid(generate(*s, seed=seed)) for seed in (0, "a")],
        )
    yield (
        "generate no total",
        lambda: laid(generate(10, 10, 18, start=(0, 0), seed=1, use_total=False)),
    )
    for side, use_total in (6, False), (7, True), (18, False), (17, True):
        yield (
            f"pencil {side}",
            lambda n=side, t=use_total: str(generate_pencil(n, n, n * n // 5, seed=1, use_total=t)),
        )
    for first_click in "any", "safe", "opening":
        yield (
            f"game {first_click}",
            lambda f=first_click: [clicked(f, seed) for seed in (0, 1, "x")],
        )
    for rules in "classic", "modern":
        yield f"winrate {rules}", lambda r=rules: deals(r)


def digest(recipe):
    return sha256(repr(recipe()).encode()).hexdigest()[:16]
