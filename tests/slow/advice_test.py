import pathlib
import subprocess
import unittest

from support.product import ENDLORE


class SlowAdviceTest(unittest.TestCase):
    def test_the_search_plays_what_was_proved_with_five_men(self):
        """It needs the build of ./dev test."""
        program = pathlib.Path(ENDLORE).parent / "tests" / "reference_tests"
        done = subprocess.run(
            [program, "--no-skip", "--test-case=with five men*"], capture_output=True, text=True
        )
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertRegex(done.stdout, r"test cases: +1 \| +1 passed")
