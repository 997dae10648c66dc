% Three concepts, written from the squares alone, to answer the questions of `teach`.

at(Position, Color, Role, File, Rank) :-
    man(Position, Color, Role, Square),
    square(Square, File, Rank).

inside(Middle, One, Other) :-
    Middle > min(One, Other),
    Middle < max(One, Other).

facing(Position) :-
    at(Position, white, king, File, Rank),
    at(Position, black, king, OtherFile, OtherRank),
    Files is abs(File - OtherFile),
    Ranks is abs(Rank - OtherRank),
    memberchk(Files-Ranks, [0-2, 2-0]).

cut_off(Position) :-
    at(Position, _, rook, RookFile, RookRank),
    at(Position, Owner, pawn, PawnFile, PawnRank),
    at(Position, Owner, king, KingFile, KingRank),
    (   inside(RookFile, PawnFile, KingFile)
    ;   inside(RookRank, PawnRank, KingRank)
    ).

leap(File-Rank, OtherFile-OtherRank) :-
    abs((File - OtherFile) * (Rank - OtherRank)) =:= 2.

fork(Position) :-
    at(Position, black, knight, File, Rank),
    at(Position, white, king, KingFile, KingRank),
    at(Position, white, rook, RookFile, RookRank),
    leap(File-Rank, KingFile-KingRank),
    leap(File-Rank, RookFile-RookRank).
