"""uci and match."""
import fcntl
import re

from support.books import with_colours_swapped
from support.engine import PlayTest
from support.product import ENDLORE, REFERENCE, SAAVEDRA, needs_reference_data, tool

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"


class EngineTest(PlayTest):
    def test_advice_mates_through_a_conversion_with_no_table(self):
        for book, fen in (
            ("KPK-advice", with_colours_swapped("4k3/8/8/8/8/8/4P3/4K3 w")),
            ("KQKR-advice", "1k6/1r6/2K5/Q7/8/8/8/8 w"),
        ):
            ask, moves, endings = self.engine(*self.without_tables(book)), [], set()
            while not moves or moves[-1]:
                heard = ask(f"position fen {fen} moves {' '.join(moves)}\ngo movetime 2000", "bestmove")
                endings.add(re.search(r": (K\w+) in ", heard[0]).group(1))
                moves.append(heard[-1].split()[1])
                end = self.positions_of(fen, moves)[-1]
                moves.append(self.best_reply(end))
                self.assertLess(len(moves), 100)
            self.assertEqual(self.json("probe", end)["result"], "loss")
            self.assertEqual(len(endings), 2)
        self.assertFalse((self.folder / "none").exists())

    def test_a_move_outside_the_advice_is_legal_and_called_unproved(self):
        ask = self.engine(*self.without_tables("KRK-advice"))
        for fen in "8/8/8/4k3/8/8/8/R3K3 b", "8/8/8/8/8/1k6/1p5K/7R w", START:
            heard = ask(f"position fen {fen}\ngo movetime 300", "bestmove")
            self.assertIn("unproved", heard[0])
            self.assertEqual(len(self.positions_of(fen, [heard[-1].split()[1]])), 2)
        self.assertIn("progress measure", ask("position fen 8/8/8/8/8/1k6/1p5K/7R w\ngo", "bestmove")[0])

    def test_without_a_book_it_plays_from_the_tables(self):
        heard = self.engine()(
            f"position fen {SAAVEDRA} moves c6c7 d5d6\ngo wtime 9000 btime 9000", "bestmove"
        )
        self.assertEqual(heard[-1], "bestmove b6b5")
        self.assertIn("score mate ", heard[-2])
        limited = self.engine()(f"position fen {SAAVEDRA}\ngo searchmoves b6b7 depth 3", "bestmove")
        self.assertEqual(limited[-1], "bestmove b6b7")

    def test_the_protocol_is_kept_under_odd_input(self):
        ask = self.engine(*self.without_tables("KRK-advice"))
        self.assertEqual(ask("\nnonsense\njoho isready\r", "readyok"), ["readyok"])
        self.assertIn("e2e5", ask("position startpos moves e2e5\nisready", "readyok")[0])
        self.assertEqual(ask("go", "bestmove")[-1], "bestmove 0000")
        heard = ask("position fen 4k3/8/4K3/8/8/8/8/7R w - - 0 1\ngo infinite", "info depth")
        self.assertEqual(ask("isready", "readyok"), ["readyok"], heard)
        self.assertEqual(ask("stop", "bestmove"), ["bestmove h1h8"])

    def test_it_listens_while_it_waits_for_a_table(self):
        self.endlore("solve", "KRK", "--metric", "dtm", "--tables", self.folder)
        (table,) = self.folder.glob("*KRK*")
        table.unlink()
        with open(f"{table}.partial", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            ask = self.engine("--tables", self.folder)
            ask("position fen 4k3/8/4K3/8/8/8/8/7R w\ngo", "info string Waiting")
            self.assertEqual(ask("isready", "readyok"), ["readyok"])
            self.assertEqual(ask("stop", "bestmove")[-1], "bestmove h1h8")
            ask("go", "info depth|info string")
            ask("quit", "bestmove")

    def test_a_solve_is_stopped_and_leaves_no_file(self):
        ask = self.engine("--tables", self.folder)
        ask("position fen 8/8/8/3k4/8/2n5/1BB5/K7 w\ngo", "info string Solving KBBKN")
        self.assertIn("unproved", " ".join(ask("stop", "bestmove")))
        self.assertEqual(list(self.folder.glob("*KBBKN*")), [])

    def test_go_takes_a_depth_nodes_and_a_mate(self):
        ask = self.engine(*self.without_tables("KRK-advice"))
        self.assertRegex(ask("position startpos\ngo depth 2", "bestmove")[-2], "info depth [12] ")
        few = ask("position fen 8/8/8/3k4/8/2n5/1BB5/K7 w\ngo nodes 3000", "bestmove")[-2]
        self.assertLess(int(re.search(r"nodes (\d+)", few).group(1)), 6000)
        heard = ask("position fen kbK5/pp6/1P6/8/8/8/8/R7 w\ngo mate 2", "bestmove")
        self.assertEqual((heard[-1], "score mate 2 " in heard[-2]), ("bestmove a1a6", True))

    def test_advice_gives_a_score(self):
        ask = self.engine(*self.without_tables("KRK-advice"))
        self.assertRegex(ask("position fen 8/8/8/4k3/8/8/8/R3K3 w\ngo", "bestmove")[-2], r"score cp 9\d{3} ")
        self.assertIn("score mate 1 ", ask("position fen 4k3/8/4K3/8/8/8/8/7R w\ngo", "bestmove")[-2])

    @needs_reference_data
    def test_its_options_are_offered_checked_and_used(self):
        ask = self.engine("--tables", self.folder / "none", "--no-solve")
        offered = re.findall(r"option name (\w+)", "\n".join(ask("uci", "uciok")))
        self.assertEqual(offered, ["Threads", "Hash", "SyzygyPath"])
        self.assertIn("from 1 to", ask("setoption name Hash value lots\nisready", "readyok")[0])
        for name, value in ("threads", 1), ("Hash", 16), ("SyzygyPath", REFERENCE / "syzygy"):
            self.assertEqual(ask(f"setoption name {name} value {value}\nisready", "readyok"), ["readyok"])
        self.assertIn("White wins", ask("position fen 8/8/8/4k3/8/8/8/R3K3 w\ngo", "bestmove")[0])

    def test_polyglot_plays_a_game_to_mate(self):
        engine = f"{ENDLORE} uci --book KRK-advice --tables none --no-solve"
        ask = self.talk([tool("polyglot"), "-noini", "-ec", engine])
        ask("xboard\nprotover 2", "feature done=1")
        fen, moves = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1", []
        order = f"new\nforce\nsetboard {fen}\nst 5\ngo"
        while not moves or moves[-1]:
            moves.append(ask(order, "move ")[-1].split()[1])
            moves.append(self.best_reply(self.positions_of(fen, moves)[-1]))
            order = f"usermove {moves[-1]}"
        self.assertIn("mates", ask("ping 1", "1-0")[-1])

    def test_a_book_of_results_is_refused(self):
        self.refused(2, "not how to play", "uci", "--book", "KPKR", input="")


class MatchTest(PlayTest):
    def test_efficiency_is_the_optimal_length_over_that_played(self):
        deepest = self.text("find", "KRK", "--result", "win", "--depth", 16, "--limit", 10)
        *games, summary = self.json_lines("match", "KRK-advice", "--file", "-", input=deepest)
        for game in games:
            self.assertTrue(game["line"][-1].endswith("#"))
            self.assertEqual((game["moves"], game["unproved_moves"]), ((len(game["line"]) + 1) // 2, 0))
            self.assertAlmostEqual(game["path_efficiency"], 16 / game["moves"])
        self.assertEqual((summary["games"], summary["won"]), (10, 10))
        self.assertAlmostEqual(
            summary["path_efficiency"], sum(game["path_efficiency"] for game in games) / 10
        )

    def test_a_game_that_is_not_won_counts_nothing(self):
        game = self.json("match", "KRK-advice", "8/8/8/4k3/8/8/8/R3K3 w", "--max-moves", 3)
        self.assertEqual((game["outcome"], game["path_efficiency"]), ("abandoned", 0))
        self.refused(2, "must have a win", "match", "KRK-advice", "8/8/8/4k3/8/8/8/R3K3 b")
