"""The server: lichess's form of answer, and its guards."""
import concurrent.futures
import contextlib
import select
import socket

from support.product import SAAVEDRA, ProductTest
from support.server import Server

ROOK = "8/8/8/4k3/8/8/8/R3K3 w"
PAWN = "8/8/4k3/8/8/4K3/4P3/8 w"
FACTS = {
    *("checkmate", "stalemate", "insufficient_material", "variant_win", "variant_loss"),
    *("category", "dtz", "precise_dtz", "dtm", "dtw", "dtc"),
}


class AnswerTest(ProductTest):
    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(Server())

    def standard(self, fen):
        return self.server.json("/standard", fen=fen)

    def test_the_example_in_lichess_s_manual(self):
        answer = self.standard("4k3/6KP/8/8/8/8/7p/8_w_-_-_0_1")
        self.assertEqual(set(answer), FACTS | {"moves", "explanation"})
        self.assertEqual(answer["category"], "win")
        self.assertEqual([answer[name] for name in ("dtz", "precise_dtz", "dtm")], [1, 1, 17])
        best = answer["moves"][0]
        self.assertEqual(set(best), FACTS | {"uci", "san", "zeroing", "conversion"})
        self.assertEqual(
            [best[name] for name in ("uci", "san", "zeroing", "category", "dtz", "dtm")],
            ["h7h8q", "h8=Q+", True, "loss", -2, -16],
        )

    def test_moves_come_best_first_and_speak_for_the_other_side(self):
        answer = self.standard(SAAVEDRA)
        best = answer["moves"][0]
        self.assertEqual((answer["dtm"], best["san"], best["dtm"]), (51, "c7", -50))
        categories = [move["category"] for move in answer["moves"]]
        self.assertEqual(categories, sorted(categories, key=["loss", "draw", "win"].index))
        self.assertIn("White wins", answer["explanation"])

    def test_the_ends_of_a_game(self):
        for fen, fact, category in (
            ("R6k/8/6K1/8/8/8/8/8 b", "checkmate", "loss"),
            ("7k/5Q2/6K1/8/8/8/8/8 b", "stalemate", "draw"),
            ("7k/8/6K1/8/8/8/8/N7 b", "insufficient_material", "draw"),
        ):
            answer = self.standard(fen)
            self.assertEqual([name for name in FACTS if answer[name] is True], [fact])
            self.assertEqual(answer["category"], category)

    def test_a_loss_never_has_dtc_0(self):
        for fen in "k7/1R6/2K5/8/8/8/8/8 b", "R6k/8/6K1/8/8/8/8/8 b":
            answer = self.standard(fen)
            for facts in answer, *answer["moves"]:
                self.assertEqual(facts["dtc"] == 0, facts["category"] == "draw", fen)
        self.assertEqual(self.standard("kR6/7R/8/8/8/8/8/K7 b")["dtc"], -1)

    def test_among_draws_captures_and_then_pawn_moves_come_first(self):
        moves = self.standard("k7/8/8/8/8/8/P7/K7 w")["moves"]
        self.assertEqual([move["zeroing"] for move in moves], [True, True, False, False])

    def test_a_board_alone_has_white_to_move(self):
        self.assertEqual(self.standard(ROOK.split()[0]), self.standard(ROOK))

    def test_cbor_is_given_to_those_who_prefer_it(self):
        grudging = "application/cbor;q=0.5, application/json"
        for accept, kind in ("application/cbor", "cbor"), (grudging, "json"):
            answer = self.server.get("/standard", {"Accept": accept}, fen=ROOK)
            self.assertEqual(answer.headers["Content-Type"], "application/" + kind)
            # A text of up to 23 bytes follows the byte 0x60 plus its length.
            self.assertEqual("\x68category\x63win" in answer.text, kind == "cbor")

    def test_the_move_counter_curses_a_win(self):
        dtz = self.standard(ROOK)["dtz"]
        self.assertEqual(self.standard(f"{ROOK} - - {100 - dtz} 80")["category"], "win")
        self.assertEqual(self.standard(f"{ROOK} - - {101 - dtz} 80")["category"], "cursed-win")

    def test_beyond_the_tables_the_moves_are_listed_as_unknown(self):
        answer = self.standard("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
        self.assertEqual((answer["category"], answer["dtz"], len(answer["moves"])), ("unknown", None, 20))

    def test_the_main_line_ends_in_mate(self):
        answer = self.server.json("/standard/mainline", fen=ROOK)
        self.assertEqual((answer["winner"], len(answer["mainline"])), ("w", answer["dtz"]))
        self.assertTrue(answer["mainline"][-1]["san"].endswith("#"))

    def test_a_bad_fen_gets_400_and_the_cause(self):
        for fen in "", "nonsense", "8/8/8/8/8/8/8/8 w", "8/8/8/8/8/8/8/Kk6 w", b"\xff\xfe", "a\r\nX-Own: 1":
            answer = self.server.get("/standard", fen=fen)
            self.assertEqual((answer.status, answer.headers["X-Own"]), (400, None), fen)
            self.assertTrue(answer.headers["Content-Type"].startswith("text/plain"))
        self.assertIn("fen=", self.server.get("/standard").text)

    def test_many_clients_at_once_get_the_same_answers(self):
        fens = [SAAVEDRA, ROOK, "8/8/4k3/8/8/4K3/4P3/8 b"]
        alone = [self.standard(fen) for fen in fens]
        with concurrent.futures.ThreadPoolExecutor(24) as pool:
            self.assertEqual(list(pool.map(self.standard, fens * 100)), alone * 100)


class GuardTest(ProductTest):
    def setUp(self):
        super().setUp()
        self.server = self.enterContext(Server("--tables", self.folder, "--allow-host", "tutor.test"))

    def test_another_site_cannot_start_a_solve(self):
        for headers in (
            {"Host": "other.test"},
            {"Host": f"localhost.other.test:{self.server.port}"},
            {"Origin": "http://other.test"},
            {"Origin": "null"},
            {"Origin": f"http://127.0.0.1:{self.server.port}0"},
            {"Referer": "http://other.test/"},
            {"Sec-Fetch-Site": "cross-site"},
            {"Sec-Fetch-Site": "cross-site", "Accept": "text/html"},
        ):
            self.assertEqual(self.server.get("/standard", headers, fen=ROOK).status, 403, headers)
        self.assertEqual(list(self.folder.iterdir()), [])
        for headers in {"Origin": f"http://127.0.0.1:{self.server.port}"}, {"Host": "Tutor.test"}:
            self.assertEqual(self.server.get("/standard", headers, fen=ROOK).status, 200)

    def test_it_listens_on_the_loopback_alone(self):
        with open("/proc/net/tcp") as sockets:
            addresses = [line.split()[1] for line in sockets if line.split()[3] == "0A"]
        port = f":{self.server.port:04X}"
        self.assertEqual([one for one in addresses if one.endswith(port)], ["0100007F" + port])

    def test_no_file_is_served_by_its_path(self):
        own = self.folder / "own.js"
        own.write_text("secret")
        for path in own, f"/..{own}", f"/%2e%2e{own}", f"/cm-chessboard/../..{own}", "/index.html%00.js":
            self.assertEqual(self.server.get(str(path)).status, 404, path)
        self.assertIn("there is no book", self.server.get("/internal/book", name=own).text)
        self.assertEqual(self.server.get("/cm-chessboard/assets/pieces/staunty.svg").status, 404)

    def test_large_requests_are_refused_and_the_server_goes_on(self):
        start = b"GET /standard HTTP/1.1\r\nHost: localhost\r\n"
        for request, status in (
            (b"GET /" + b"a" * 100_000, 414),
            (start + b"A: b\r\n" * 20_000 + b"\r\n", 431),
            (start + b"Content-Length: 9999999999\r\n\r\n", 413),
            (start + b"Transfer-Encoding: chunked\r\n\r\nffffff\r\n", 413),
            (start + b"Cookie: " + b"a" * 32_800 + b"\r\n\r\n", 431),
            (b"DELETE /standard HTTP/1.1\r\nHost: localhost\r\n\r\n", 405),
        ):
            self.assertEqual(self.server.status_for(request), status, request[:80])
        self.assertEqual(self.server.get("/standard", {"Cookie": "a" * 32_000}, fen=ROOK).status, 200)
        self.assertEqual(self.server.get("/standard", fen=ROOK, padding="a" * 32_000).status, 200)

    def test_idle_connections_keep_nobody_waiting(self):
        address = "127.0.0.1", self.server.port
        idle = [self.enterContext(socket.create_connection(address)) for _ in range(600)]
        self.assertEqual(self.server.get("/internal/books").status, 200)
        # It was answered before the latest had timed out, and the oldest made way.
        self.assertEqual(select.select([idle[0], idle[-1]], [], [], 0)[0], [idle[0]])

    def test_a_removed_table_is_solved_again(self):
        first = self.server.json("/standard", fen=PAWN)
        (self.folder / "KPK.dtm.table").unlink()
        self.assertEqual(self.server.json("/standard", fen=PAWN), first)
        self.assertTrue((self.folder / "KPK.dtm.table").exists())
        (self.folder / "KQK.dtc.table").write_bytes(b"damaged")
        promotion = "8/4P3/8/8/8/k7/8/4K3 w"
        self.assertIn("tables remove KQK", self.server.get("/standard", fen=promotion).text)
        self.endlore("tables", "remove", "KQK", "--tables", self.folder)
        self.assertEqual(self.server.json("/standard", fen=promotion)["category"], "win")

    def test_a_named_site_may_call_the_api_and_nothing_else(self):
        site = {"Origin": "https://club.test", "Sec-Fetch-Site": "cross-site"}
        with Server("--allow-origin", "https://Club.test/") as server:
            for fen, method, status in (ROOK, "GET", 200), ("nonsense", "GET", 400), (ROOK, "OPTIONS", 204):
                answer = server.get("/standard", site, method, fen=fen)
                self.assertEqual(answer.status, status)
                self.assertEqual(answer.headers["Access-Control-Allow-Origin"], "https://club.test")
            self.assertEqual(server.get("/internal/books", site).status, 403)
            other = server.get("/standard", {"Origin": "https://club.test.other.test"}, fen=ROOK)
            self.assertEqual((other.status, other.headers["Access-Control-Allow-Origin"]), (403, None))
        self.refused(2, "not an origin", "serve", "--port", 0, "--allow-origin", "*", timeout=60)

    def test_what_follows_a_refused_request_is_not_taken_for_another(self):
        hidden = b"GET /internal/books HTTP/1.1\r\nHost: localhost\r\n\r\n"
        for request in (
            b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % len(hidden),
            b"HEAD / HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % len(hidden),
            b"nonsense\r\n",
        ):
            with socket.create_connection(("127.0.0.1", self.server.port), timeout=60) as connection:
                connection.sendall(request)
                answers = connection.recv(100_000)
                with contextlib.suppress(ConnectionError):
                    connection.sendall(hidden)
                    answers += connection.makefile("rb").read()
            # What is no request at all may get no answer.
            self.assertIn(answers.count(b"HTTP/1.1 "), {1, int(b" HTTP" in request)}, answers)

    def test_a_request_that_never_ends_is_cut_off(self):
        with socket.create_connection(("127.0.0.1", self.server.port), timeout=60) as connection:
            with self.assertRaises(ConnectionError):
                for _ in range(10_000):
                    connection.sendall(b"a" * 100_000)

    def test_only_a_few_solves_may_wait(self):
        def ask(men):
            return self.server.get("/internal/moves", fen=f"8/7k/8/8/8/8/{men}5/K7 w").status

        endings = [f"{one}{other}p" for one in "PNBR" for other in "PNBR"]
        with concurrent.futures.ThreadPoolExecutor(len(endings)) as pool:
            self.assertEqual(set(pool.map(ask, endings)), {202, 429})

    def test_a_busy_port_is_reported(self):
        self.refused(3, f"port {self.server.port} is busy", "serve", "--port", self.server.port, timeout=60)

    def test_with_no_solve_a_missing_table_is_unknown(self):
        with Server("--tables", self.folder, "--no-solve") as server:
            self.assertEqual(server.json("/standard", fen=ROOK)["category"], "unknown")
            self.assertEqual(server.get("/internal/moves", fen=ROOK).status, 503)
        self.assertEqual(list(self.folder.iterdir()), [])
