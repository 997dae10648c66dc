:- multifile endlore:plan_rule/3, endlore:plan_method/4, endlore:plan_words/2.

endlore:plan_rule(rooks_pawn, Known, generate(plan(black, hold, corner(Square)))) :-
    member(passed(white, File), Known),
    memberchk(File-Square, [a-a8, h-h8]).

endlore:plan_method(corner(Square), _, 0.5, [toward(square(Square))]).

endlore:plan_words(corner(_), "heading for the corner").
