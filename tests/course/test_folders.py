"""Each lesson has the parts that a lecture needs, and its experiments end as they say."""

import re

from claims import LESSONS
from harness import KilnTest, main

PARTS = {
    "a prediction with its answer": r"^- \[x\] .*^#+ Answer",
    "a figure": r"^!\[",
    "a profile or a trace": r"\.kiln#(profile|item|element)",
    "an estimate": r"[Ee]stimate",
    "hints before the solution": r"^#+ Hint 1.*^#+ Hint 2.*^#+ Solution",
}


class Folders(KilnTest):
    def test_each_experiment_ends_as_it_expects(self):
        self.passes_tests(LESSONS)

    def test_each_text_has_its_parts(self):
        for folder in LESSONS.iterdir():
            text = (folder / "lesson.md").read_text()
            missing = [part for part, pattern in PARTS.items() if not re.search(pattern, text, re.DOTALL | re.MULTILINE)]
            self.assertEqual(missing, [], folder.name)

    def test_what_has_limits_has_weights_and_so_runs_without_oclgrind(self):
        for path in LESSONS.glob("*/*.kiln"):
            self.assertEqual("limit." in path.read_text(), "weight.limits" in path.read_text(), path)

    def test_a_solution_has_its_exercises_settings(self):
        def settings(path):
            return re.findall(r"^(?!title|source|status|#).+", path.read_text(), re.MULTILINE)

        for exercise in LESSONS.glob("*/exercise*.kiln"):
            self.assertEqual(settings(exercise.with_name("solution.kiln")), settings(exercise), exercise)


if __name__ == "__main__":
    main()
