import re

from support.product import ROOT, ProductTest

ANSWER = """read_term(Query, [variable_names(All)]), once(Query),
forall((member(Name=Value, All), \\+ sub_atom(Name, 0, _, _, '_')), format('~w=~q~n', [Name, Value]))"""


def bare(text):
    return re.sub(r"[\s,.]", "", text)


class QuestionsTest(ProductTest):
    def answer(self, query):
        return self.text("prolog", "-g", "prompt(_, '')", "-g", ANSWER, "-t", "halt", input=query + "\n")

    def test_the_manual_gives_the_real_answers(self):
        page = (ROOT / "docs/guide/questions.md").read_text()
        pairs = re.findall(r"```prolog\n\?- (.*?\.)\n(\S.*?)```", page, re.S)
        self.assertEqual(len(pairs), 10)
        for query, shown in pairs:
            with self.subTest(query):
                self.assertEqual(bare(self.answer(query)), bare(shown))
