name(endlore).
title('Chess endings: solve them, query them, and induce rules that explain them').
version('0.1.0').
pack_version(2).
keywords([chess, endgame, tablebase, induction]).
author('The endlore authors', '').
