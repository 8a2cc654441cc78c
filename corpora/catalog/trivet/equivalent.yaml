# Planted faults that change nothing that a caller can see, for `corpus audit`. The reasons are model-written.
41cd7dafe0: A parser's result is only ever tested against zero.
a97f8c69b0: The first local starts as an int in place of nil, and is set before it is read.
a196c3f1d7: A text that was ever shared leaks, since its count wraps and never returns to zero.
f2e790dc96: The code's array grows faster, and its capacity is never shown.
c53693e802: The globals after the first leak, as the program ends.
