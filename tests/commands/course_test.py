"""Courses: their lines are held to `probe`, and their PGN to pgn-extract."""
import re
import subprocess

from support.product import ProductTest, tool


class CourseTest(ProductTest):
    def check_lines(self, chapter):
        fens = [chapter["fen"], *(move["fen"] for move in chapter["moves"])]
        for probe, move in zip(self.each(fens[:-1], "probe"), chapter["moves"]):
            values = {one["uci"]: (one["result"], one["plies"]) for one in probe["moves"]}
            self.assertEqual(values[move["uci"]], (probe["result"], probe["plies"]), probe["fen"])
            if move["side"] == chapter["side"]:
                self.assertRegex(move["note"], r"\w.*\.$")
            if move["only"]:
                self.assertEqual([result for result, _ in values.values()].count(probe["result"]), 1)
            if move["mistake"]:
                self.assertNotEqual(values[move["mistake"]["moves"][0]["uci"]][0], probe["result"])
        return fens

    def check_drills(self, chapter, shown):
        drills = chapter["drills"]
        self.assertTrue(drills)
        for drill, probe in zip(drills, self.each([drill["fen"] for drill in drills], "probe")):
            self.assertEqual(probe["result"], "win" if chapter["phases"] else "draw")
            self.assertLess((probe["plies"] + 1) // 2 - drill["target"], drill["allowed"])
            self.assertNotIn(drill["fen"].split()[0], [fen.split()[0] for fen in shown])

    def check_pgn(self, course):
        games = sum(1 + len(chapter["drills"]) for chapter in course["chapters"])
        self.assertLessEqual(games, 64, "a lichess study holds no more")
        read = subprocess.run(
            [tool("pgn-extract"), "-s"], input=course["pgn"], capture_output=True, text=True
        )
        self.assertEqual((read.stderr, read.stdout.count("[FEN ")), ("", games))

    def checked_course(self, material):
        course = self.json("course", material)
        for side in "white", "black":
            chapters = [one for one in course["chapters"] if one["side"] == side and one["phases"]]
            phases = [phase for one in chapters for phase in reversed(one["phases"])]
            count = int(re.search(r" of (\d+):", chapters[0]["title"])[1]) if chapters else 0
            self.assertEqual(list(dict.fromkeys(phases)), list(range(count, 0, -1)))
        for chapter in course["chapters"]:
            self.check_drills(chapter, self.check_lines(chapter))
        self.check_pgn(course)
        return [chapter["title"] for chapter in course["chapters"]], course

    def test_the_rook(self):
        titles, course = self.checked_course("KRK")
        themes = [title.split(": ")[1] for title in titles[:2]]
        self.assertEqual(themes, ["giving mate", "confining the king"])
        self.assertEqual({goal for one in course["chapters"] for goal in one["goals"]}, {1, 2})
        self.assertIn("The method has 2 stages. 1. Bring", course["introduction"])
        self.assertEqual(self.text("course", "KRK", "--format", "pgn", "--threads", 1), course["pgn"])

    def test_the_pawn_with_either_colour(self):
        self.assertEqual(self.checked_course("KPK")[0][-1], "Black holds the draw")
        self.assertEqual(self.checked_course("KKP")[0][-1], "White holds the draw")

    def test_bishop_and_knight(self):
        self.assertIn("the bishop's corner", " ".join(self.checked_course("KBNK")[0]))

    def test_pawn_against_rook_teaches_both_sides(self):
        titles = " ".join(self.checked_course("KPKR")[0])
        for words in "winning the pawn", "promoting the pawn", "White holds", "Black holds":
            self.assertIn(words, titles)

    def test_two_bishops_against_knight(self):
        self.assertIn("Phase 3 of 5: breaking up the Kling-Horwitz set-up", self.checked_course("KBBKN")[0])

    def test_an_ending_with_no_advice(self):
        self.assertIn("winning the bishop", self.checked_course("KRKB")[0][0])

    def test_a_dead_draw_has_no_course(self):
        self.refused(2, "always drawn", "course", "KNK", "--out", self.folder / "course.pgn")
        self.assertEqual(list(self.folder.iterdir()), [])
