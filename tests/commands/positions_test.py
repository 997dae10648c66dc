"""probe, line, find and attributes."""
import csv
import io
import subprocess

from support.product import SAAVEDRA, ProductTest, tool

MATE_IN_ONE = "4k3/8/4K3/8/8/8/8/7R w"


class ProbeTest(ProductTest):
    def value(self, fen, *options):
        found = self.json("probe", fen, *options)
        return found["result"], found["plies"]

    def test_a_position_may_be_left_unquoted(self):
        self.assertEqual(self.value(*MATE_IN_ONE.split(), "-", "-", "0", "1"), ("win", 1))

    def test_impossible_rights_are_dropped_with_a_note(self):
        for fen, note, verdict in (
            ("4k3/8/8/4P3/8/8/8/4K3 w - d6 0 1", "en passant", "Draw"),
            ("4k3/8/8/8/8/8/8/3RK3 w KQkq - 0 1", "castling", "White wins"),
        ):
            done = self.endlore("probe", fen)
            self.assertIn(note, done.stderr)
            self.assertIn(verdict, done.stdout)

    def test_en_passant_changes_the_value(self):
        self.assertEqual(self.value("8/8/8/pP2k3/8/8/8/K7 w - a6 0 2")[0], "win")
        self.assertEqual(self.value("8/8/8/pP2k3/8/8/8/K7 w - - 0 2")[0], "draw")
        self.assertEqual(self.value("8/8/7k/8/1pP5/7K/8/8 b - c3 0 1", "--metric", "dtm"), ("win", 19))

    def test_the_fifty_move_rule_is_mentioned_only_where_it_bites(self):
        fen = "8/8/8/4k3/8/8/8/R3K3 w - - {} 70"
        self.assertEqual(self.value(fen.format(90)), ("win", 27))
        self.assertIn("fifty-move rule comes first", self.text("probe", fen.format(74)))
        self.assertNotIn("fifty", self.text("probe", fen.format(73)))

    def test_a_mate_is_listed_first_in_every_metric(self):
        for metric in "dtc", "dtm", "dtz":
            found = self.json("probe", "6k1/8/6K1/8/8/8/7P/R7 w - - 0 1", "--metric", metric)
            self.assertEqual(found["moves"][0]["san"], "Ra8#")

    def test_saavedra_must_take_a_rook(self):
        moves = self.json("probe", "8/2P5/8/8/3r4/8/2K5/k7 w")["moves"]
        self.assertEqual({move["san"] for move in moves if move["result"] == "win"}, {"c8=R", "Kb3", "Kc3"})

    def test_bare_kings_need_no_table(self):
        self.assertEqual(
            self.value("4k3/8/8/8/8/8/8/4K3 w", "--tables", self.folder, "--no-solve"), ("draw", 0)
        )

    def test_what_no_table_holds_is_refused(self):
        self.refused(2, "castl", "probe", "4k3/8/8/8/8/8/8/4K2R w K - 0 1")
        self.refused(2, "Black is in check", "probe", "4k3/8/8/8/8/8/8/K3R3 w - - 0 1")
        self.refused(2, "the limit is 6", "probe", "4k3/ppp5/8/8/8/8/PP6/4K3 w")

    def test_a_batch_goes_on_past_a_bad_line(self):
        file = self.folder / "positions.epd"
        file.write_bytes(
            f'\ufeff# two\r\n\r\n{MATE_IN_ONE} - - bm h1h8; id "a; b";\r\nnonsense\r\n{SAAVEDRA}'.encode()
        )
        first, bad, last = self.json_lines("probe", "--file", file, status=2)
        self.assertEqual((first["plies"], last["plies"]), (1, 11))
        self.assertIn("positions.epd, line 4", bad["error"])

    def test_a_file_that_cannot_be_read_is_named(self):
        file = self.folder / "positions.epd"
        self.refused(2, str(file), "probe", "--file", file)
        file.write_text(MATE_IN_ONE, encoding="utf-16")
        self.refused(2, "UTF-16", "probe", "--file", file)


class LineTest(ProductTest):
    def test_another_program_reads_the_lines_and_finds_their_mates(self):
        fens = [
            SAAVEDRA,
            "8/8/7k/8/1pP5/7K/8/8 b - c3 0 40",
            "8/8/8/4k3/8/8/8/R3K3 b",
            "4k3/8/8/4P3/8/8/8/4K3 w",
        ]
        pgn = self.text("line", "--file", "-", "--metric", "dtm", input="\n".join(fens))
        read = subprocess.run(
            [tool("pgn-extract"), "--quiet", "-s", "--checkmate"],
            input=pgn,
            text=True,
            capture_output=True,
            check=True,
        )
        self.assertEqual(read.stderr, "")
        self.assertEqual(
            [line for line in read.stdout.splitlines() if line.startswith("[Result")],
            ['[Result "1-0"]', '[Result "0-1"]', '[Result "1-0"]'],
        )


class FindTest(ProductTest):
    def test_what_is_found_has_the_value_and_the_attributes_asked_for(self):
        found = self.text(
            "find", "KKR", "--to-move", "black", "--depth", "3..4", "--where", "wk_corner=0, !br_attacked"
        ).splitlines()
        self.assertEqual({one["plies"] for one in self.each(found, "probe")}, {5, 7})
        described = [one["attributes"] for one in self.each(found, "attributes")]
        self.assertEqual({(one["wk_corner"], one["br_attacked"]) for one in described}, {(0, False)})

    def test_in_a_zugzwang_each_side_would_rather_pass(self):
        found = [line.split()[0] for line in self.text("find", "KPK", "--zugzwang").splitlines()]
        self.assertEqual(
            {one["result"] for one in self.each([board + " w" for board in found], "probe")}, {"draw"}
        )
        self.assertEqual(
            {one["result"] for one in self.each([board + " b" for board in found], "probe")}, {"loss"}
        )

    def test_the_status_of_funnel_says_whether_a_pattern_is_unavoidable(self):
        self.assertTrue(self.json("funnel", "KRK", "--from", 16, "--pattern", "bk_edge=0")["unavoidable"])
        self.assertIn(
            "avoiding_line", self.json("funnel", "KRK", "--from", 16, "--pattern", "wk_corner=0", status=1)
        )


class AttributesTest(ProductTest):
    def test_a_position_and_the_glossary_need_no_table(self):
        alone = "--tables", self.folder, "--no-solve"
        glossary = self.json("attributes", "KPKR", *alone)["attributes"]
        self.assertEqual(
            [one["name"] for one in glossary], list(self.json("attributes", SAAVEDRA, *alone)["attributes"])
        )

    def test_an_export_has_every_position_with_its_values_and_class(self):
        rows = list(
            csv.DictReader(io.StringIO(self.text("attributes", "KRK", "--format", "csv", "--with-fen")))
        )
        self.assertEqual(len(rows), 21959 + 28056)
        self.assertEqual(sum(row["class"] == "draw" for row in rows), 2796)
        some = rows[::500]
        for row, found in zip(some, self.each([row["fen"] for row in some], "attributes")):
            self.assertEqual(int(row["bk_room"]), found["attributes"]["bk_room"])

    def test_arff_declares_each_column_of_the_same_rows(self):
        header, *rows = self.text("attributes", "KPK", "--format", "csv", "--sample", 50).splitlines()
        declarations, data = self.text("attributes", "KPK", "--format", "arff", "--sample", 50).split(
            "@data\n"
        )
        self.assertEqual(data.splitlines(), rows)
        self.assertEqual(
            [line.split()[1] for line in declarations.splitlines() if line.startswith("@attribute")],
            header.split(","),
        )
