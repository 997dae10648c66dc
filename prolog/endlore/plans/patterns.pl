:- module(endlore_outlook_book, [class/2]).
class(_, draw).
