"""The built-in lessons in the terminal. tests/course runs all that is in them."""

import re

from harness import ROOT, KilnTest, main, needs_recorder

LESSONS = ROOT / "data/lessons"


def status_of(path):
    return re.search(r"^status = (\w+)$", path.read_text(), re.MULTILINE)[1]


class Lessons(KilnTest):
    def test_a_built_in_lesson_goes_by_its_name(self):
        document, done = self.document("run", "01-first-kernel", "--repeat", 1)
        self.assertEqual([result["status"] for result in document["results"]], ["verified"] * 2)
        self.outcome("unsafe", "check", "10-find-the-bug/read-broken")
        self.assertIn("5 of 5 ended as expected", self.kiln("test", "01-first-kernel").stdout)
        self.outcome("refused", "tune", "01-first-kernel", says="one, ten, many, exercise, solution")
        self.outcome("refused", "run", "01-first-kernel/two", says="one, ten, many, exercise, solution")

    @needs_recorder
    def test_an_answer_replaces_the_exercises_source(self):
        self.outcome("wrong", "run", "01-first-kernel/exercise")
        self.outcome("verified", "run", "01-first-kernel/exercise",
                     "--source", LESSONS / "01-first-kernel/solution.cl")

    def test_messages_name_a_lessons_source_for_its_kernel(self):
        result = self.outcome("unsafe", "check", "08-races/exercise-broken")
        self.assertEqual(result["diagnostics"][0]["file"], "tally.cl")

    def test_exercises_are_to_fail_and_solutions_to_verify(self):
        for folder in LESSONS.iterdir():
            with self.subTest(folder.name):
                (exercise,) = folder.glob("exercise*.kiln")
                self.assertIn(status_of(exercise), ["wrong", "unsafe"])
                self.assertEqual(status_of(folder / "solution.kiln"), "verified")

    def test_a_name_tells_which_kernels_are_broken(self):
        for path in LESSONS.glob("*/*.kiln"):
            self.assertEqual(path.stem.endswith("-broken"), status_of(path) in ["unsafe", "overrun"], path)

    def test_every_lesson_is_built_in(self):
        self.assertEqual([lesson["name"] for lesson in self.document("list")[0]["lessons"]],
                         sorted(folder.name for folder in LESSONS.iterdir()))


if __name__ == "__main__":
    main()
