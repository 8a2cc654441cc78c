# Planted faults that change nothing that a caller can see, for `corpus audit`. The reasons are model-written.
9dc4894eff: The field only turns on logging, and printing is ignored.
deb2945bbb: The two differ at a weight of 2^55, and a block of a megabyte has no symbol more than a million times.
8f20866d66: It leaks the match cache after the block has been written.
2787a322ee: Tracing the path back stops at index 0 without reading that entry.
56caab8b7e: Only a failed allocation exits there, and such an input is excluded.
9392f3d245: The flag is only used as an operand of &&, which makes 2 a 1.
f796a6bb7b: The search then finds a match of at most two bytes, which every caller takes for none, and nothing is cached.
1f477984cc: Any block type but 0 and 1 takes the same path as 2, and the number is not passed on.
991a3f0a9e: The table gets a spare entry that is never used.
6832e5da0b: The loop always leaves at the last split point, which lies before the end.
054c7b2de2: The function only asserts that the match is real, and it always is.
fdf497559b: The loop only asserts, and with a length of 3 or more it is now skipped.
386bf86e84: An empty cache makes each match be searched for again, and the same walk of the chain finds the same one.
fc31ae262c: That branch is taken in the last iteration, after which the limit is not read.
3b4a4d7e0f: The array has 32 entries, and no distance has code 30, so its length is always 0.
d5ac98627c: The entry is only tested for being zero.
