"""induce and classify --data, on tables as users save them."""
import csv
import itertools
import json
import random
import subprocess

from support.product import DATA, ProductTest

METHODS = "id3", "acls", "assistant", "structured"
EXACT = [["--method", method] + ["--no-prune"] * (method == "assistant") for method in METHODS]
HEADER = ["sky", "heat", "wind", "play"]
WEATHER = [
    [sky, heat, wind, "yes" if sky == "grey" or (heat < 20 and wind == "calm") else "no"]
    for sky, heat, wind in itertools.product(["blue", "grey", "wet"], [5.5, 12.25, 27.5], ["calm", "gale"])
]


def lines_of(rows, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


class DataTest(ProductTest):
    def write(self, name, text, encoding="utf-8"):
        file = self.folder / name
        file.write_bytes(text.encode(encoding))
        return file

    def table(self, rows, name="table.csv"):
        with (self.folder / name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
        return self.folder / name

    def learned(self, file, *options):
        self.endlore("induce", file, "--out", self.folder / "book.json", *options)
        return self.folder / "book.json"

    def content(self, file, *options):
        book = json.loads(self.learned(file, "--method", "id3", *options).read_text())
        return [book[key] for key in ("domain", "classes", "attributes", "concepts", "verification")]

    def classes(self, book, file):
        return [row["class"] for row in self.json_lines("classify", book, "--data", file)]

    def classes_by_prolog(self, book, rows):
        """The first row has the names. JSON carries the values both ways, so that no quoting is ours."""
        module = self.write("book.pl", self.text("show", book, "--format", "prolog"))
        goal = (
            "use_module(library(http/json)), set_stream(user_input, encoding(utf8)),"
            "set_stream(user_output, encoding(utf8)), prompt(_, ''), json_read(user_input, [Names|Rows]),"
            "findall(S, (member(Row, Rows), maplist([N, V, N=V]>>true, Names, Row, Values),"
            "class(Values, C), atom_string(C, S)), Classes), json_write(user_output, Classes)"
        )
        command = ["swipl", "-g", goal, "-t", "halt", module]
        done = subprocess.run(command, input=json.dumps(rows), encoding="utf-8", capture_output=True)
        self.assertEqual(done.stderr, "")
        return json.loads(done.stdout)


class FormsTest(DataTest):
    def test_each_form_gives_the_same_book(self):
        clean = self.content(self.table([HEADER] + WEATHER))
        self.assertEqual((clean[4]["examples"], clean[4]["errors"]), (18, 0))
        text = lines_of([HEADER] + WEATHER)
        arff = (
            "% A comment\n@RELATION 'fine days'\n@attribute sky {wet, 'grey', blue, never}\n"
            "@attribute 'heat' REAL\n@attribute wind {calm,gale}\n@attribute play {no,yes}\n\n@data\n"
        )
        sparse = "".join(
            "{%s}\n"
            % ", ".join(f"{at} {cell}" for at, cell in enumerate(row) if cell not in ("wet", "calm", "no"))
            for row in WEATHER
        )
        self.write(
            "c45.names",
            "| Classes first\nyes, no.\nsky: blue, grey, wet.\nheat: continuous.\nwind: calm, gale.\n",
        )
        self.write("prose.names", "1. Title: Fine days\n\n2. Sources: the window, and a thermometer.\n")
        self.write(
            "packed.names",
            "yes, no.  sky: blue, grey, wet.  heat: continuous.\nday: discrete 7.\nwind: calm, gale.\n"
            "attributes excluded: day.\n",
        )
        named = "--columns", ",".join(HEADER)
        with_days = lines_of(row[:2] + [at % 7] + row[2:] for at, row in enumerate(WEATHER))
        aligned = "".join("  %-7s%6s  %-6s%s\n" % tuple(row) for row in WEATHER)
        for name, content, *options in (
            ("tabs.tsv", text.replace(",", "\t")),
            ("european.csv", text.replace(",", ";").replace(".", ",")),
            ("titled.csv", "Fine days,,,\n\n" + text),
            ("spaced.csv", text.replace(",", " , ").replace("\n", "\n\n")),
            ("windows.csv", "\ufeff" + text.replace("\n", "\r\n").rstrip()),
            ("reversed.csv", lines_of([HEADER] + WEATHER[::-1])),
            ("bare.csv", lines_of(WEATHER), "--no-header", *named),
            ("prose.data", lines_of(WEATHER), *named),
            ("c45.data", lines_of(WEATHER).replace("\n", ".\n"), *named),
            ("dense.arff", arff + lines_of(WEATHER).replace("blue", '"blue"')),
            ("sparse.arff", arff + sparse),
            ("excel.csv", "sep=;\n" + text.replace(",", ";")),
            ("aligned.data", aligned, *named),
            ("blanks.arff", arff + aligned),
            ("weighted.arff", arff + lines_of(WEATHER).replace("\n", ", {2}\n")),
            ("alone.test", "|1x3 Cross validator\n" + lines_of(WEATHER, ", ").replace("\n", ".\n"), *named),
            ("packed.data", with_days, "--columns", "sky,heat,day,wind,play"),
        ):
            with self.subTest(name):
                self.assertEqual(self.content(self.write(name, content), *options), clean)
        self.assertEqual(self.content(self.write("wide.csv", text, "utf-16"), "--encoding", "UTF-16"), clean)
        self.assertEqual(
            self.content(self.table(row[::-1] for row in [HEADER] + WEATHER), "--class", "play")[4], clean[4]
        )

    def test_a_doubtful_or_bad_file_is_refused_with_the_cause(self):
        text = lines_of([HEADER] + WEATHER)
        numbers = lines_of([["x", "class"]] + [[number, number % 2] for number in range(9)] + [["1O", 0]])
        for words, name, content in (
            ("--no-header", "bare.csv", lines_of(WEATHER)),
            ("--header", "headed.data", text),
            ("decimal comma", "commas.csv", text.replace(".", ",")),
            ("line 20", "short.csv", text + "blue,3\n"),
            ("line 20", "open.csv", text + '"blue,3,calm,no\n'),
            ("line 11", "slip.csv", numbers),
            ("'#N/A!' is not a number", "error.csv", text.replace("12.25", "#N/A!", 1)),
            ("no rows", "empty.csv", ""),
            ("two columns are called", "twice.csv", text.replace("wind", "sky")),
            ("10000 columns", "wide.csv", lines_of([[f"c{n}" for n in range(10001)], range(10001)])),
            ("256", "classes.csv", lines_of([["x", "class"]] + [[0, f"c{n}"] for n in range(257)])),
        ):
            with self.subTest(name):
                self.assertIn(name, self.refused(2, words, "induce", self.write(name, content)))
        self.refused(
            2, "--encoding", "induce", self.write("latin.csv", text.replace("wet", "humidité"), "latin-1")
        )
        with (self.folder / "huge.csv").open("wb") as file:
            file.truncate(2**30 + 1)
        self.refused(2, "1024 MiB", "induce", self.folder / "huge.csv")

    def test_values_that_look_like_one_get_a_note(self):
        file = self.write("case.csv", lines_of([HEADER] + WEATHER).replace("calm", "Calm.", 1))
        self.assertIn("'Calm.' and 'calm' count as different", self.endlore("induce", file).stderr)

    def test_two_spellings_of_one_value_are_one(self):
        self.write("blanks.names", "a, b.\nx: very good, bad.\n")
        for name, text in (
            ("blanks.data", "very  good,a\nvery good,b\n"),
            ("accents.csv", "x,class\ncaf\u00e9,a\ncafe\u0301,b\n"),
        ):
            found = self.json("induce", self.write(name, text), "--method", "id3")
            self.assertEqual([clash["rows"] for clash in found["clashes"]], [[1, 2]])

    def test_dates_and_amounts_get_a_note(self):
        rows = [["day", "rate", "age", "class"]]
        rows += ["2024-01-31", "5%", "10-19", 0], ["2024-02-01", "7%", "20-29", 1]
        notes = self.endlore("induce", self.table(rows)).stderr
        self.assertIn("'day' has dates or times such as '2024-01-31'", notes)
        self.assertIn("'rate' has amounts such as '5%'", notes)
        self.assertNotIn("'age'", notes)

    def test_sparse_rows_past_the_limit_are_refused_before_they_are_read(self):
        header = "@relation wide\n" + "".join(f"@attribute a{n} real\n" for n in range(10_000))
        file = self.write("wide.arff", header + "@data\n" + "{0 1}\n" * 100_001)
        self.refused(2, "1000000000 cells", "induce", file)

    def test_many_classes_that_copy_a_column_are_learned_exactly(self):
        file = self.table([["x", "other", "class"]] + [[n % 25, n % 3, f"c{n % 25}"] for n in range(75)])
        for options in EXACT:
            self.assertEqual(self.json("induce", file, *options)["errors"], 0, options)

    def test_the_data_is_never_overwritten(self):
        file = self.table([HEADER] + WEATHER)
        for option in "--out", "--structure-out":
            self.refused(2, "is an input", "induce", file, option, file)
        self.assertEqual(self.json("induce", file)["examples"], 18)
        own = self.write("own.json", '{"glossary": {"wind": {"gale": "it blows"}}}')
        self.refused(2, "is an input", "induce", file, "--structure", own, "--structure-out", own)
        self.endlore("induce", file, "--structure", own, "--structure-out", self.folder / "new.json")
        self.assertIn("it blows", self.text("induce", file, "--structure", self.folder / "new.json"))

    def test_a_long_file_keeps_its_rows_and_line_numbers(self):
        rows = [["x", "name", "class"]] + [[n % 7, f"v{n // 500}", n % 7 > 3] for n in range(200_000)]
        found = self.json("induce", self.table(rows + [[6, "v399", False]]), "--method", "id3")
        self.assertEqual((found["examples"], found["errors"]), (200_001, 1))
        self.assertEqual(found["clashes"][0]["lines"][-1], 200_002)

    def test_a_clash_is_reported_with_its_rows(self):
        file = self.table([HEADER] + WEATHER + [WEATHER[1][:3] + ["yes"]])
        for method in METHODS:
            done = self.endlore("induce", file, "--method", method, "--json")
            self.assertEqual([clash["rows"] for clash in json.loads(done.stdout)["clashes"]], [[2, 19]])
            self.assertIn("rows 2 (line 3, 'no'), 19 (line 20, 'yes')", done.stderr)

    def test_a_tie_goes_the_same_way_on_any_threads(self):
        file = self.table([["twin"] + HEADER] + [[row[2]] + row for row in WEATHER])
        for method in METHODS:
            texts = {
                self.text("induce", file, "--method", method, "--folds", 3, "--threads", n) for n in (1, 4)
            }
            self.assertEqual(len(texts), 1)


class ApplyTest(DataTest):
    def test_awkward_names_and_values_are_kept_whole(self):
        values = ["O'Neil", "a,b", 'say "hi"', "a:b", "two\nlines", "=1+1", "<script>", "é\\n  é"]
        names = ["king dist", "Rimmx", "length", "is"]
        rows = [names + ["class"]] + [
            [value if at == number % 4 else "-" for at in range(4)] + [values[-1 - number]]
            for number, value in enumerate(values)
        ]
        file = self.table(rows)
        for options in EXACT:
            with self.subTest(options):
                book = self.learned(file, *options)
                self.assertEqual(self.classes(book, file), values[::-1])
                self.assertEqual(self.classes_by_prolog(book, rows), values[::-1])
                graph = self.text("show", book, "--format", "dot")
                drawn = subprocess.run(
                    ["dot", "-Tjson"], input=graph, encoding="utf-8", capture_output=True, check=True
                )
                self.assertEqual(drawn.stderr, "")
                parts = json.loads(drawn.stdout)
                labels = [
                    "\n".join(step["text"] for step in part.get("_ldraw_", []) if "text" in step)
                    for part in parts["objects"] + parts["edges"]
                ]
                for value in values:
                    self.assertTrue(any(label.endswith(value) for label in labels), value)
                rules = self.text("show", book, "--format", "markdown").split("What was checked")[0]
                self.assertNotIn("<script>", rules)

    def test_printed_thresholds_are_the_stored_ones(self):
        for low, high in (0.001, 0.002), (16777216, 16777217), (-1e-9, 1e-9), (0.1, 0.10000000000000002):
            rows = [["x", "class"]] + [[low, "low"], [high, "high"]] * 4
            for options in EXACT:
                book = self.learned(self.table(rows), *options)
                words = self.text("show", book).replace("above", "at most").split("x is at most ")[1]
                printed = float(words.split()[0].rstrip(":"))
                self.assertTrue(low <= printed < high, printed)
                probes = [["x"], [low], [printed], [high]]
                self.assertEqual(self.classes(book, self.table(probes)), ["low", "low", "high"])
                self.assertEqual(self.classes_by_prolog(book, probes), ["low", "low", "high"])

    def test_columns_and_classes_are_matched_by_name(self):
        book = self.learned(self.table([HEADER] + WEATHER))
        rows = [row[::-1] + ["spare"] for row in WEATHER[::-1]]
        rows[0][0] = "yes"
        file = self.table([HEADER[::-1] + ["extra"]] + rows)
        self.assertEqual(self.classes(book, file), [row[3] for row in WEATHER[::-1]])
        self.assertRegex(self.text("classify", book, "--data", file), r"no +7 +0\n +yes +1 +10\n$")
        self.refused(
            2,
            "no column 'heat'",
            "classify",
            book,
            "--data",
            self.table(row[::2] for row in [HEADER] + WEATHER),
        )

    def test_a_test_file_as_ucis_is_scored_and_strange_classes_are_named(self):
        book = self.learned(self.write("days.data", lines_of(WEATHER, ", ")))
        marked = "|1x3 Cross validator\n" + lines_of(WEATHER, ", ").replace("\n", ".\n")
        scored = self.text("classify", book, "--data", self.write("days.test", marked))
        self.assertIn("Right on all 18", scored)
        shouted = self.write("loud.test", lines_of(WEATHER).replace("yes", "YES"))
        self.assertIn("'YES'", self.endlore("classify", book, "--data", shouted).stderr)

    def test_new_and_missing_values_are_classified_with_a_note_and_alike_in_prolog(self):
        rows = [HEADER[:3], ["pink", 5.5, "calm"], ["blue", "?", "calm"], ["wet", 30, "?"], ["?", "?", "?"]]
        for options in EXACT:
            book = self.learned(self.table([HEADER] + WEATHER), *options)
            found = self.json_lines("classify", book, "--data", self.table(rows))
            self.assertEqual(found[0]["class"], "yes")
            self.assertIn("never seen", found[0]["notes"][0])
            self.assertTrue(all(row["why"] and row["notes"] for row in found))
            self.assertEqual(self.classes_by_prolog(book, rows), [row["class"] for row in found])

    def test_a_whole_number_matches_however_it_is_written(self):
        book = self.learned(self.table([["x", "class"], [0, "a"], [0, "a"], [1, "b"]]))
        rows = [["x"], [1], [1.0], [0.0]]
        self.assertEqual(self.classes(book, self.table(rows)), ["b", "b", "a"])
        self.assertEqual(self.classes_by_prolog(book, rows), ["b", "b", "a"])

    def test_a_bad_row_does_not_stop_the_rest(self):
        book = self.learned(self.table([HEADER] + WEATHER))
        file = self.write("new.csv", "sky,heat,wind\nblue,hot,calm\ngrey,1,calm\nblue\nwet,30,calm\n")
        found = self.json_lines("classify", book, "--data", file, status=2)
        self.assertEqual(
            [(row["line"], row.get("class")) for row in found], [(2, None), (3, "yes"), (4, None), (5, "no")]
        )

    def test_books_about_data_and_endings_are_not_confused(self):
        book = self.learned(self.table([HEADER] + WEATHER))
        self.refused(2, "--data", "verify", book)
        self.refused(2, "--data", "classify", book, "8/8/8/8/8/8/P7/K6k w")

    def test_a_book_about_an_ending_applies_to_its_exported_rows(self):
        file = self.folder / "rows.arff"
        self.endlore("attributes", "KPK", "--sample", 500, "--out", file)
        self.assertRegex(self.text("classify", "KPK", "--data", file), r"Right on all \d{3} examples")

    def test_books_of_format_version_1_open_whole(self):
        file = self.table([HEADER] + WEATHER)
        for name in "data-tree", "data-rules":
            book = DATA / "version-1" / f"{name}.json"
            self.assertEqual(self.json("show", book), json.loads(book.read_text()))
            self.assertEqual(self.classes(book, file), [row[3] for row in WEATHER])


class LearnersTest(DataTest):
    def noisy(self):
        chance = random.Random(1)
        rows = [[chance.choice("pqrs") for _ in range(5)] for _ in range(1500)]
        return [list("vwxyz") + ["class"]] + [
            row + [(row[0] in "ps") != (chance.random() < 0.08)] for row in rows
        ]

    def test_id3_splits_many_ways_and_assistant_on_subsets(self):
        file = self.table([["x", "class"]] + [[value, value in "ps"] for value in "pqrs" * 5])
        self.assertEqual(self.text("induce", file, "--method", "id3").count("  if x is"), 4)
        self.assertIn("if x is one of p, s: True (10)", self.text("induce", file, "--method", "assistant"))

    def test_pruning_shrinks_a_tree_of_noise_and_helps_it(self):
        options = "induce", self.table(self.noisy()), "--method", "assistant", "--folds", 5
        pruned, whole = self.json(*options), self.json(*options, "--no-prune")
        self.assertLess(pruned["tests"], whole["tests"] / 3)
        self.assertGreater(pruned["cv_accuracy"], whole["cv_accuracy"] + 0.015)

    def test_cross_validation_cannot_see_the_held_out_rows(self):
        chance = random.Random(2)
        file = self.table([["x", "class"]] + [[n, chance.choice("ab")] for n in range(400)])
        found = self.json("induce", file, "--method", "id3", "--folds", 10)
        self.assertEqual((found["errors"], sum(map(sum, found["cv_confusion"]["counts"]))), (0, 400))
        self.assertAlmostEqual(found["cv_accuracy"], 0.5, delta=0.1)

    def test_acls_needs_only_a_window(self):
        rows = [[x, y, x > 20 and y <= 7] for x in range(40) for y in range(40)]
        found = self.json("induce", self.table([["x", "y", "class"]] + rows), "--method", "acls")
        self.assertEqual((found["errors"], found["tests"]), (0, 2))
        self.assertLess(found["window"], 100)


class StructureTest(DataTest):
    def bits(self, names, rule):
        rows = itertools.product([0, 1], repeat=len(names))
        return self.table([list(names) + ["class"]] + [list(row) + [rule(*row)] for row in rows])

    def structure(self, *concepts, **more):
        return self.write("structure.json", json.dumps({"concepts": concepts, **more}))

    def test_a_repeat_is_shared_and_its_structure_can_be_renamed_and_fed_back(self):
        file = self.bits(
            "abcdefg",
            lambda a, b, c, d, e, f, g: "x"
            if (a or b or c or d) and e
            else "y"
            if (a or b or c or d) and f and g
            else "z",
        )
        out = self.folder / "found.json"
        first = self.json("induce", file, "--structure-out", out)
        self.assertEqual((first["errors"], first["tests"]), (0, 8))
        out.write_text(out.read_text().replace("P1", "SOME").replace("pattern 1 is present", "one is set"))
        text = self.text("induce", file, "--structure", out)
        self.assertIn("Right on all 128", text)
        self.assertEqual(text.count("unless an earlier case applies"), 1)
        self.assertEqual(text.count("one is set (SOME, level 3.1)"), 2)

    def test_examples_rules_and_glossary_of_the_expert_are_used(self):
        file = self.bits("abcd", lambda a, b, c, d: "won" if (a != b) and (c or d) else "lost")
        examples = [
            {"given": {"a": a, "b": b}, "holds": a != b} for a in (False, True) for b in (False, True)
        ]
        structure = self.structure(
            {"name": "WIN", "class": "won", "uses": ["ODD", "LATE"]},
            {"name": "ODD", "text": "just one is on", "uses": ["a", "b"], "examples": examples},
            {"name": "LATE", "rule": {"any": [{"attribute": "c", "is": "1"}, {"attribute": "d", "is": "1"}]}},
            glossary={"c": "the clock has run"},
        )
        text = self.text("induce", file, "--structure", structure)
        for words in "Right on all 16", "just one is on (ODD, level 2.1)", "the clock has run (c)":
            self.assertIn(words, text)

    def test_a_concept_uses_only_what_it_may(self):
        file = self.bits("abc", lambda a, b, c: "won" if a and b else "lost")
        structure = self.structure({"name": "WIN", "class": "won", "uses": ["a", "c"]})
        self.assertEqual(self.json("induce", file, "--structure", structure)["errors"], 2)

    def test_a_bad_structure_is_refused_with_the_place(self):
        file = self.bits("ab", lambda a, b: "won" if a else "lost")
        top = {"name": "T", "class": "won", "uses": ["a"]}
        both = [{"given": {"a": True}, "holds": True}, {"given": {}, "holds": False}]
        for words, *concepts in (
            ("concepts[0].uses[0]", {**top, "uses": ["z"]}),
            ("lost, won", {**top, "class": "drawn"}),
            ("uses itself", {**top, "uses": ["U"]}, {"name": "U", "uses": ["T"]}),
            ("used by no concept", top, {"name": "U", "uses": ["b"]}),
            ('"use"', {**top, "use": []}),
            ("examples 1 and 2 of T clash", {**top, "examples": both}),
        ):
            self.refused(2, words, "induce", file, "--structure", self.structure(*concepts))
        self.refused(
            2, "nest more than", "induce", file, "--structure", self.write("deep.json", "[" * 100_000)
        )


class ManyClassesTest(DataTest):
    def test_classes_that_copy_a_column_get_exact_rules(self):
        chance = random.Random(1)
        numbers = [chance.randrange(25) for _ in range(2000)]
        rows = [[number, chance.randrange(100), chance.choice("abc"), f"c{number}"] for number in numbers]
        book = json.loads(self.learned(self.table([["n", "noise", "kind", "class"], *rows])).read_text())
        self.assertEqual(book["verification"]["errors"], 0)
        self.assertIn("cases", book["concepts"][0])

    def test_the_default_method_never_loses_to_a_tree_that_fits(self):
        file = self.table([["n", "class"], *([number, f"c{number}"] for number in list(range(12)) * 5)])
        tree = self.json("induce", file, "--method", "id3")
        done = self.endlore("induce", file, "--max-conditions", tree["conditions"], "--json")
        self.assertEqual(json.loads(done.stdout)["errors"], tree["errors"])
        self.assertIn("this is a tree", done.stderr)
        self.assertEqual(self.json("induce", file, "--max-conditions", 8)["errors"], 15)

    def test_a_column_of_names_does_not_pass_for_one_condition(self):
        chance = random.Random(3)
        file = self.table([["name", "class"], *([f"n{n}", chance.choice("ab")] for n in range(100))])
        self.assertGreater(self.json("induce", file, "--max-conditions", 5)["errors"], 30)
