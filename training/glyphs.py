"""Train the network that names a tile's glyph. Run: python -m training.glyphs

It takes a few minutes, and learns from whatever fonts are installed: docs/formats.md lists
those behind the weights that are shipped.
"""

from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np

from mines.vision import glyphs
from training.tiles import tile

BATCHES, BATCH = 150, 1500  # of tiles that are drawn
HIDDEN_LAYERS = 192, 96
EPOCHS, MINIBATCH = 24, 256
RATE, DECAY, DROPOUT = 2e-3, 0.05, 0.1  # the peak learning rate, weight decay, and input dropout
WARM_UP = 200  # steps over which the learning rate rises
LEAST_CONTRAST = 16  # a glyph that has faded past this would teach that a blank may be anything
SHARES = {"blank": 3, "flag": 3.2, "mine": 1.9, "other": 2.5, "query": 0.5, "0": 0.7}


def examples(seed):
    rng, classes = Random(seed), glyphs.CLASSES
    labels = rng.choices(range(len(classes)), [SHARES.get(name, 1) for name in classes], k=BATCH)
    tiles = np.stack([tile(rng, classes[label]) for label in labels])
    marks, labels = glyphs.inked(tiles), np.array(labels)
    visible = (labels == classes.index("blank")) | (marks.contrast > LEAST_CONTRAST)
    return glyphs.features(marks)[visible], labels[visible]


def gradients(layers, inputs, labels):
    outputs = glyphs.scores(layers, inputs)
    error = np.exp(outputs[-1])
    error[np.arange(len(labels)), labels] -= 1
    found = []
    for layer, below in zip(layers[::-1], outputs[-2::-1], strict=True):
        found.append(np.vstack([below.T @ error, error.sum(0)]) / len(labels))
        error = error @ layer[:-1].T * (below > 0)
    return found[::-1]


def trained(inputs, labels):
    """By Adam, with weight decay and a rate that falls to nothing."""
    rng = np.random.default_rng(0)
    sizes = inputs.shape[1], *HIDDEN_LAYERS, len(glyphs.CLASSES)
    layers = [
        rng.standard_normal((a + 1, b), np.float32) * (2 / a) ** 0.5 for a, b in pairwise(sizes)
    ]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    steps = EPOCHS * len(labels) // MINIBATCH
    for step in range(steps):
        chosen = rng.integers(len(labels), size=MINIBATCH)
        kept = (rng.random((MINIBATCH, sizes[0]), np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
        rate = RATE * min(step / WARM_UP, 1 - step / steps)
        slopes = gradients(layers, inputs[chosen] * kept, labels[chosen])
        for layer, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            layer -= rate * (mean / (np.sqrt(square) + 1e-6) + DECAY * layer)
    return layers


def main():
    with ProcessPoolExecutor() as pool:
        (held_out, answers), *batches = pool.map(examples, range(BATCHES + 1))
    layers = trained(*map(np.concatenate, zip(*batches, strict=True)))
    right = glyphs.scores(layers, held_out)[-1].argmax(1) == answers
    print(f"{right.mean():.1%} of {len(right)} tiles that it has not seen are named rightly")
    saved = {f"layer{n}": layer.astype(np.float16) for n, layer in enumerate(layers)}
    np.savez_compressed(Path(glyphs.__file__).with_name(glyphs.WEIGHTS), **saved)


if __name__ == "__main__":
    main()
