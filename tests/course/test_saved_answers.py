"""kiln run and kiln test judge an answer as kiln mark and the window do."""

import shutil

from harness import ROOT, TESTS, main_with_recorder
from assignment import ANSWERS, MarkingTest

OLD = TESTS / "inputs/answers-1.0"
LESSON = ROOT / "data/lessons/05-coalescing"


class SavedAnswers(MarkingTest):
    def outcomes(self, path):
        return [result["outcome"] for result in self.document("test", path)[0]["results"]]

    def test_run_and_the_file_that_it_writes_agree_with_the_mark(self):
        self.write("task/lesson.md", "# Task\n[Try it](exercise.kiln)")
        self.write("task/exercise.kiln", (self.folder / "task/task.kiln").read_text() + "status = wrong\n")
        self.write("saved/.keep", "")
        names = sorted(ANSWERS.keys() - {"endless", "idle", "wild"})
        self.hand_in(*names)
        for name in names:
            with self.subTest(name):
                self.outcome(ANSWERS[name][2], "run", "task/exercise.kiln", "--source", f"class/{name}.cl", "--write", f"saved/{name}.kiln")
                self.assertNotIn("status", (self.folder / f"saved/{name}.kiln").read_text())
        self.assertEqual(self.outcomes("saved"), ["passed" if ANSWERS[name][1] == 100 else "failed" for name in names])

    def test_a_built_in_exercise_judges_whatever_the_file_says(self):
        for name in ["exercise", "solution"]:
            shutil.copy(LESSON / f"{name}.cl", self.folder / f"my-{name}.cl")
            self.kiln("run", "05-coalescing/exercise", "--source", f"my-{name}.cl", "--write", f"{name}.kiln")
            saved = self.folder / f"{name}.kiln"
            saved.write_text("".join(line for line in saved.read_text().splitlines(True) if not line.startswith("limit.")))
        self.assertEqual(self.outcomes("exercise.kiln") + self.outcomes("solution.kiln"), ["failed", "passed"])
        self.outcome("wrong", "run", "exercise.kiln", says="the limit is 4")

    def test_every_exercise_is_called_exercise(self):
        races = LESSON.with_name("08-races")
        for name in ["08-races/exercise", "08-races", races / "exercise"]:
            self.assertEqual(self.document("mark", name, races / "solution.cl")[0]["answers"][0]["score"], 100)
        self.outcome("unsafe", "run", "08-races/exercise", "--source", races / "exercise.cl")

    def test_answers_that_1_0_saved_are_judged(self):
        paths = sorted(OLD.glob("*.kiln"))
        self.assertEqual(dict(zip(paths, self.outcomes(OLD))), {path: "passed" if "right" in path.name else "failed" for path in paths})


if __name__ == "__main__":
    main_with_recorder()
