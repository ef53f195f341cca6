"""From strips of zeros to regions, through a networkx graph."""

import networkx as nx
import numpy as np

from mines.sparse.strips import Ints, Strips

_STRETCH = 1 << 12  # strips that are contracted at once, few enough to stay in the CPU's cache


def block_graph(strips: Strips) -> "tuple[nx.Graph[int], Ints]":
    """A graph whose nodes are blocks of strips, and the block of each strip.

    networkx costs microseconds a node, so strips are contracted first. Each joins the block of the
    first strip that it touches above, or begins a new block if there is none. An edge joins two
    blocks where one strip touches both from below.
    """
    first, last = strips.above()
    own = np.arange(len(strips))
    is_root = first >= last
    roots = np.where(is_root, own, first)
    # Find the top strip of each block by pointer jumping: each pass doubles how far every pointer
    # reaches. Pointers lead only upwards, so each stretch can be finished before the next.
    for start in range(0, len(strips), _STRETCH):
        stretch = roots[start : start + _STRETCH]
        while not np.array_equal(jumped := roots[stretch], stretch):
            stretch[:] = jumped
    blocks = (np.cumsum(is_root) - 1)[roots]
    del own, roots

    # The strips above one strip are consecutive, so it is enough to join each to the next.
    # The running sum of `steps` is positive wherever a strip is to be joined in this way.
    forks = np.flatnonzero(last - first > 1)
    steps = np.zeros(len(strips), np.int64)
    np.add.at(steps, first[forks], 1)
    np.add.at(steps, last[forks] - 1, -1)
    joined = np.flatnonzero((np.cumsum(steps)[:-1] > 0) & (blocks[:-1] != blocks[1:]))
    edges = np.unique(np.column_stack([blocks[joined], blocks[joined + 1]]), axis=0)

    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(range(int(is_root.sum())))
    graph.add_edges_from(edges.tolist())
    return graph, blocks


def regions_of(graph: "nx.Graph[int]") -> Ints:
    """The connected component of each block, numbered in reading order."""
    regions = [0] * len(graph)
    for region, component in enumerate(nx.connected_components(graph)):
        for block in component:
            regions[block] = region
    return np.array(regions, np.int64)
