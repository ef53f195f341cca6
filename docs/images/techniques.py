"""Draw a picture of each technique, for puzzles.md. Run: python docs/images/techniques.py"""

import json
from pathlib import Path

from mines import explain, loads
from mines.render.picture import picture_of
from mines.render.svg import as_svg

RUN = {
    "format": "mines",
    "version": 2,
    "shape": "hex",
    "rows": 3,
    "cols": 3,
    "holes": [[0, 0], [2, 0]],
    "told": [],
    "position": {
        "numbers": [{"cell": [1, 1], "mines": 2, "together": True}],
        "known_mines": [[0, 1]],
    },
}
VIEWS = {
    "one-clue": "position:\n##+\n2++",
    "subset": "position:\n###\n11+",
    "1-2": "position:\n####\n+12+",
    "overlap": "position:\n####\n#13#\n++++",
    "line-region": "told: rows\nrow counts: 1 0\nposition:\n####\n1+++",
    "chain": "position:\n1##*\n#4*4\n*##*\n##*#",
    "mine-count": "total: 1\nposition:\n#1##",
}


def steps():
    yield "run", explain(loads(json.dumps(RUN)))
    for name, view in VIEWS.items():
        yield name, explain(loads(f"mines format 2\n{view}"))


if __name__ == "__main__":
    for name, step in steps():
        assert step.technique == name, (name, step)
        Path(__file__).with_name(f"{name}.svg").write_text(as_svg(picture_of(step)))
