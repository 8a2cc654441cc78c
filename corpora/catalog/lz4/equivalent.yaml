# Planted faults that change nothing that a caller can see, for `corpus audit`. The reasons are model-written.
7e483d1637: The test only peels the first round off the loop below it.
b7fcde7cff: The count is the input's length on entry, which is already 0.
39b297077c: Both ways of copying are right for an offset of 16.
28cb385d41: It leaks the stream.
db14706a0f: The other path only adds a test of the offset, which none can fail with so long a prefix.
