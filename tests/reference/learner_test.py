from support.product import REFERENCE, ProductTest, needs_reference_data


@needs_reference_data
class LearnerTest(ProductTest):
    def test_the_winning_zone_helps_queen_against_pawn(self):
        options = "learn", "KQKP", "--where", "bp_steps=1,to_move=white"
        before = self.json(*options)
        after = self.json(*options, "--define", REFERENCE / "cases" / "winning-zone.pl")
        self.assertLessEqual(before["errors"], 2310)
        # A condition is worth one position in 5,000, so either may be given for the other.
        price = before["positions"] / 5000
        self.assertLess(*(book["errors"] + price * book["conditions"] for book in (after, before)))
