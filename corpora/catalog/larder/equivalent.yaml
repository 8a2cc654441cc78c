# Planted faults that change nothing that a caller can see, for `corpus audit`. The reasons are model-written.
0bf63040d2: A returned object is never reused, so the pool takes more pages, but it counts its slots as before.
b46f191978: Pages hold one object fewer, and the limit on slots does not depend on them.
03938b2927: Pages hold one object more, and the limit on slots does not depend on them.
950eb7a626: The cache's own allocation doubles, and the second half is never used.
67d909320b: Closing leaks the buckets, and nothing uses the cache afterwards.
7857033acf: The loop has already ended where the rank equals the count before the node.
2ec9f7bad7: The loop has already ended where the rank equals the count before the node.
ff4f2aa848: The search may try a bucket again from its last hash, finds nothing as before, and goes on to the next.
b904e476bd: The table grows one entry sooner, and its order is the same at every size.
72c6d3d78e: The count only decides when the table resizes, and its order is the same at every size.
14a69d6f94: Only removals resize the table, so chains are longer, but its order is the same at every size.
c5ff0e5e74: The table grows when it need not and not when it should, and its order is the same at every size.
