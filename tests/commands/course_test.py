"""Courses: their lines are held to `probe`, and their PGN to pgn-extract."""
import re
import subprocess

from support.product import ProductTest, tool


class CourseChecks(ProductTest):
    def check_line(self, chapter):
        fens = [chapter["fen"], *(move["fen"] for move in chapter["moves"])]
        for probe, move in zip(self.each(fens[:-1], "probe"), chapter["moves"]):
            results = {one["uci"]: one["result"] for one in probe["moves"]}
            self.assertEqual(results[move["uci"]], probe["result"], probe["fen"])
            if move["side"] == chapter["side"]:
                self.assertRegex(move["note"], r"\w.*\.$")
            if move["only"]:
                self.assertEqual(list(results.values()).count(probe["result"]), 1)
            if move["mistake"]:
                self.assertNotEqual(results[move["mistake"]["moves"][0]["uci"]], probe["result"])
            if move.get("slow"):
                self.assertEqual(results[move["slow"]["moves"][0]["uci"]], "win")

    def check_drills(self, chapter):
        drills = chapter["drills"]
        self.assertTrue(drills, chapter["title"])
        fens = [fen for drill in drills for fen in (drill["fen"], *drill["again"])]
        results = {probe["result"] for probe in self.each(fens, "probe")}
        self.assertEqual(results, {"win" if chapter["phases"] else "draw"}, chapter["title"])
        for drill in drills:
            self.assertLessEqual((len(drill["solution"]) + 1) // 2, drill["allowed"])
            self.assertNotIn(drill["fen"], [chapter["fen"], *drill["again"]])
            self.assertTrue(drill["again"])
            self.assertNotRegex(drill["task"], r"win in \d")

    def check_pgn(self, course):
        games = sum(1 + len(chapter["drills"]) for chapter in course["chapters"])
        self.assertLessEqual(games, 64, "a lichess study holds no more")
        read = subprocess.run(
            [tool("pgn-extract"), "-s", "-w255"], input=course["pgn"], capture_output=True, encoding="utf-8"
        )
        self.assertEqual((read.stderr, read.stdout.count("[FEN ")), ("", games))

    def checked_course(self, material):
        course = self.json("course", material)
        titles = [chapter["title"] for chapter in course["chapters"]]
        self.assertEqual(len(set(titles)), len(titles))
        for chapter in course["chapters"]:
            self.assertNotRegex(chapter["title"], r"\d")
            self.check_line(chapter)
            self.check_drills(chapter)
        self.check_pgn(course)
        return titles, course


class CourseTest(CourseChecks):
    def test_the_rook(self):
        titles, course = self.checked_course("KRK")
        self.assertEqual(titles, ["The mate with the rook", "The rook's box", "The whole win"])
        self.assertEqual({goal for one in course["chapters"] for goal in one["goals"]}, {1, 2})
        self.assertIn("method has 2 stages. 1. Bring", course["introduction"])
        self.assertEqual(self.text("course", "KRK", "--format", "pgn", "--threads", 1), course["pgn"])

    def test_the_pawn_with_either_colour(self):
        titles, course = self.checked_course("KPK")
        self.assertEqual(titles[-1], "Holding the draw with Black")
        self.assertEqual(self.checked_course("KKP")[0][-1], "Holding the draw with White")
        keys = course["chapters"][titles.index("The key squares")]
        self.assertEqual(keys["squares"], ["d4", "e4", "f4"])

    def test_a_word_is_defined_before_the_notes_use_it(self):
        lessons = self.text("course", "KPK").split("\n1. ", 1)[1]
        for word, definition in ("key square", "A key square is"), ("opposition", "When the kings face"):
            flowing = re.sub(r"\s+", " ", lessons).replace("The key squares", "")
            self.assertLessEqual(flowing.index(definition), flowing.index(word))
        chapters = self.json("course", "KPK")["chapters"]
        first = next(one for one in chapters if "zugzwang" in str(one["moves"]))
        self.assertIn("A side is in zugzwang if", first["introduction"])

    def test_the_other_endings_of_the_curriculum(self):
        for material, title in [
            ("KQK", "Driving the king with the queen"),
            ("KBBK", "The bishops' wall"),
            ("KBNK", "The W manoeuvre"),
            ("KPKP", "Réti's manoeuvre"),
            ("KQKP", "The winning zone"),
            ("KRKP", "Cutting the king off"),
            ("KRKB", "The safe corner"),
            ("KQKR", "The third-rank defence"),
            ("KBBKN", "The Kling-Horwitz position"),
        ]:
            self.assertIn(title, self.checked_course(material)[0])

    def test_pawn_against_rook_teaches_both_sides(self):
        titles = " ".join(self.checked_course("KPKR")[0])
        for words in "Winning the pawn", "Promoting the pawn", "draw with White", "draw with Black":
            self.assertIn(words, titles)

    def test_an_ending_with_no_theory_and_no_advice(self):
        self.assertIn("Winning the bishop", self.checked_course("KQKB")[0])

    def test_a_dead_draw_has_no_course(self):
        self.refused(2, "always drawn", "course", "KNK", "--out", self.folder / "course.pgn")
        self.assertEqual(list(self.folder.iterdir()), [])
