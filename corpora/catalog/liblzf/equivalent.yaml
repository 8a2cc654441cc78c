# Planted faults that change nothing that a caller can see, for `corpus audit`. The reasons are model-written.
8be2e9b6d9: The match then still fits, but leaves too little room for the last test, so the result is 0 all the same.
6f702ee8c3: The match then still fits, but leaves too little room for the last test, so the result is 0 all the same.
a6e68b502b: The test only guards an exact one.
