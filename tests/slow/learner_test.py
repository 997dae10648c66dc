from support.product import REFERENCE, ProductTest, needs_reference_data


@needs_reference_data
class SlowLearnerTest(ProductTest):
    def test_invented_concepts_predict_new_rows(self):
        found = self.json("induce", REFERENCE / "uci" / "kr-vs-kp.arff", "--folds", 10)
        self.assertGreaterEqual(found["cv_accuracy"], 0.995)
