"""Chain mail in SciPy: a sparse matrix, and one search for each message. Labels must be small numbers."""

import sys

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

edges = np.loadtxt(sys.argv[1], dtype=np.int32)
size = int(edges.max()) + 1
people = np.count_nonzero(np.bincount(edges.ravel()))
edges = edges[edges[:, 0] != edges[:, 1]]
# In float64 and without repeats, the search needs no copy of the matrix.
graph = csr_array((np.ones(len(edges)), (edges[:, 0], edges[:, 1])), shape=(size, size))
friends = np.diff(graph.indptr)

with open(sys.argv[2], encoding="utf-8") as messages:
    for number, line in enumerate(messages, 1):
        origin, low, high, *attributes = line.split()
        t = friends[breadth_first_order(graph, int(origin), return_predecessors=False)]
        at_least = [np.count_nonzero(t >= int(limit)) if int(limit) > 0 else people for limit in (low, high)]
        counts = (people - at_least[0], at_least[0] - at_least[1], at_least[1])
        acquired = ", ".join(f"{attribute} {count}" for attribute, count in zip(attributes, counts, strict=True))
        print(f"group 1, message {number} from {origin}: reached {len(t)}, mails {t.sum()}; {acquired}")
