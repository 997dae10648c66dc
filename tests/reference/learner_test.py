from support.product import REFERENCE, ProductTest, needs_reference_data


@needs_reference_data
class LearnerTest(ProductTest):
    def test_the_winning_zone_helps_queen_against_pawn(self):
        options = "learn", "KQKP", "--where", "bp_steps=1,to_move=white"
        before = self.json(*options)
        after = self.json(*options, "--define", REFERENCE / "cases" / "winning-zone.pl")
        self.assertLessEqual(before["errors"], 1100)
        self.assertLess(after["errors"], before["errors"])
