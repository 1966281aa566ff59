"""Numbers that follow the launch, and launching until a formula holds."""

import shlex

import numpy as np

from harness import INPUTS, KilnTest, main, values
from test_export import ExportTest

FOLDER = INPUTS / "launching"
LOOPS = FOLDER / "loops.cl"
GRAPH = FOLDER / "graph.py"
FOLD = "-k fold -n 64 -a x=i --count x=n --launches 6 -a half_size=gx --global n/pow(2,launch+1)"
SEARCH = f"-k bfs -n 200 -a depth=launch --inputs {shlex.quote(str(GRAPH))} --until changed[0]==0"
LOWER = "-n 8 -a x=i --count x=n --until changed[0]==0"


class LoopTest(KilnTest):
    def loop(self, status, words, *more, command="run", **options):
        return self.outcome(status, command, LOOPS, *shlex.split(words), *more, **options)


class Formulas(LoopTest):
    def test_conditions_and_tanh(self):
        x = np.linspace(-2, 2, 9)
        result = self.loop("verified", "-k halve -n 9 --every 1", "-a", "in=i<2||i>=7 ? tanh(i/2-2) : !(i%2)&&i!=4",
                           "--expect", "out=in[i]/2")
        i = np.arange(9)
        np.testing.assert_allclose(values(result["outputs"][0]), np.where((i < 2) | (i >= 7), np.tanh(x), (i % 2 == 0) & (i != 4)) / 2, 1e-6)

    def test_an_index_outside_is_explained_by_the_real_count(self):
        self.loop("refused", "-k halve -n 1024 --expect out=in[i-1]", says="in has 1,024 elements: the first is in[0].")
        self.loop("refused", "-k halve -n 1024 --expect out=in[i+1e8]", says="the last is in[1023].")


class Launch(LoopTest):
    def test_a_scalar(self):
        words = [FOLDER / "time-step.cl", "-n", 4, "-a", "x=0", "--launches", 4, "-a", "t=launch", "--expect"]
        self.outcome("verified", "run", *words, "x=6")
        self.outcome("verified", "check", *words, "x=6")
        self.outcome("wrong", "run", *words, "x=10", says="is 6")

    def test_a_vector_and_a_scalar_of_that_name(self):
        self.loop("verified", "-k stamp_two -n 2 -a x=0 --launches 3 -a pair=[launch,10*launch+1] --expect x=[3,33,3,33]")
        self.loop("verified", "-k stamp -n 4 --launches 3 -a launch=launch+1 --expect x=3")
        self.loop("verified", "-k stamp -n 4 --launches 3 -a launch=7 --expect x=launch")

    def test_a_range_and_what_follows_it(self):
        for command in ["run", "check"]:
            result = self.loop("ran", FOLD + " --every 1", command=command)
            self.assertEqual(values(result["outputs"][0])[0], sum(range(64)))
        self.loop("verified", "-k stamp -n 8 --launches 4 --global 2 --offset 2*launch --count x=8 -a launch=launch",
                  "--expect", "x=floor(i/2)")

    def test_steps_have_their_own(self):
        self.outcome("verified", "run", self.write("steps.kiln", f"""
            [experiment]
            source = {FOLDER / "time-step.cl"}
            size = 4
            launches = 3
            arg.x = 0
            expect.x = 303
            [step small]
            arg.t = launch
            [step large]
            arg.t = 100*launch
            """))

    def test_the_reference_and_the_rebuild_in_double_follow_it(self):
        words = "-n 256 --launches 40 -a t=launch/70 -a x=random(1,2) --against drift_too -k"
        result = self.loop("verified", words, "drift")
        self.assertEqual(result["outputs"][0]["tolerance"]["method"], "double")
        self.loop("wrong", words, "drift_late")

    def test_the_checker_goes_past_the_second_launch(self):
        self.loop("unsafe", "-k stray -n 32 --count x=n --launches 8 -a t=launch", command="check", says="x[32]")

    def test_refusals(self):
        for words, setting, says in [
                ("-k stray -a x=launch", "arg.x", "only in a scalar, a range"),
                ("-k stray --launches 2 -a t=launch --expect x=t", "expect.x", "changes with each launch"),
                ("-k stray --launches 33 -a t=pow(2,launch)", "arg.t", "when launch is 32"),
                (FOLD + " --launches 7", "global", "when launch is 6")]:
            self.assertEqual(self.loop("refused", words, says=says)["setting"], setting)
        self.outcome("refused", "run", "saxpy", "-n", 8, "--launches", 2, "-a", "a=launch", says="reference cannot follow")


class Until(LoopTest):
    def test_a_search_against_python_and_a_kernel(self):
        result = self.loop("verified", SEARCH, "--against", GRAPH, "--every", 1, "--repeat", 3)
        launches = max(values(result["outputs"][0])) + 1
        self.assertEqual(result["launches"], launches)
        self.assertIn(f"changed[0]==0 held after {launches} launches.", result["message"])
        serial = self.loop("verified", SEARCH, "--against", "bfs_serial")
        self.assertIn("launched once", " ".join(serial["notes"]))
        self.loop("wrong", SEARCH, "--against", GRAPH, "-D", "SKIPPED=1")

    def test_a_search_is_checked_stressed_and_tuned(self):
        self.loop("ran", SEARCH, command="check", says="found no bad access")
        document, done = self.document("stress", LOOPS, *shlex.split(SEARCH), "--against", GRAPH)
        self.assertEqual((done.returncode, document["results"][0]["status"]), (0, "verified"))
        self.assertGreater(document["cases"], 0)
        document, done = self.document("tune", LOOPS, *shlex.split(SEARCH), "--against", GRAPH, "-D", "GROUP=8", "--local", "GROUP",
                                       "--param", "SKIPPED=0,1")
        self.assertEqual(sorted({each["status"] for each in document["results"]}), ["verified", "wrong"])

    def test_stress_tells_of_cases_that_reach_the_cap(self):
        result = self.loop("verified", LOWER, "-k", "lower", "--expect", "x=0", "--launches", 8, command="stress")
        self.assertIn("reached the cap", " ".join(result["notes"]))

    def test_a_flag_is_cleared(self):
        for words in ["-k lower", "-k lower_counting", "-k lower_reading --reset changed"]:
            self.assertEqual(self.loop("verified", LOWER, *words.split(), "--expect", "x=0")["launches"], 8)
        self.loop("inconclusive", LOWER, "-k", "lower_reading", "-a", "changed=0", "--launches", 50, says="--reset changed")
        self.loop("inconclusive", LOWER, "-k", "lower", "--reset", "none", "--launches", 50)

    def test_a_flag_that_is_bound_to_another_name(self):
        words = [LOWER, "-k", "lower", "--expect", "x=0", "--launches", 50, "--bind"]
        self.assertEqual(self.loop("verified", *words, "changed=flag")["launches"], 8)
        self.loop("inconclusive", *words, "changed=flags+3", says="--reset flags")
        self.loop("refused", *words, "changed=flags+3", "--reset", "changed", says="changed is bound to flags")
        self.assertEqual(self.loop("verified", *words, "changed=flags+3", "--reset", "flags")["launches"], 8)

    def test_a_counter_is_not(self):
        result = self.loop("verified", "-k lower_counting -n 8 -a x=9 --until changed[0]>=20 --expect x=6")
        self.assertEqual(result["launches"], 3)

    def test_a_step_may_clear_it(self):
        text = f"[experiment]\nsource = {LOOPS}\nsize = 8\narg.x = i\nexpect.x = 0\nuntil = changed[0]==0\n[step clear]\nglobal = 1\n[step lower]\n"
        result = self.outcome("verified", "run", self.write("steps.kiln", text))
        self.assertEqual(result["launches"], 8)
        self.assertNotIn("reset", [guess["setting"] for guess in result["guesses"]])

    def test_reset_needs_no_until(self):
        self.loop("verified", "-k lower_counting -n 8 -a x=i --launches 3 --reset changed --expect changed=[5]")

    def test_the_cap_is_never_verified(self):
        result = self.loop("inconclusive", LOWER, "-k", "lower", "--launches", 7, "--expect", "x=0", says="still false after 7 launches")
        self.assertEqual((result["setting"], result["launches"]), ("launches", 7))
        self.loop("verified", LOWER, "-k", "lower", "--launches", 8, "--expect", "x=0")
        self.loop("inconclusive", LOWER, "-k", "lower_forever", "--expect", "x=0", says="after 10,000 launches")
        self.loop("wrong", LOWER, "-k", "lower_forever", "--against", "lower", "--launches", 50, says="The reference needed 8.")
        self.loop("refused", LOWER, "-k", "lower", "--against", "lower_forever", "--launches", 50, says="reference kernel lower_forever")
        self.loop("ran", "-k halve -n 8192 --until launch<0", command="check", says="still false after 16 launches")

    def test_every_element_and_a_swap(self):
        for limit, launches in [(2, 4), (1, 5)]:
            result = self.loop("verified", f"-k halve -n 8 -a in=2*(i+1) --swap in,out --until out[i]<{limit}&&in[i]==2*out[i]",
                               "--expect", f"out=2*(i+1)/{2**launches}")
            self.assertEqual(result["launches"], launches)

    def test_refusals(self):
        for words, setting, says in [("--until chnged[0]==0", "until", "no array “chnged”"), ("--until changed==0", "until", "needs an index"),
                                     ("--until x[8]==0", "until", "the last is x[7]"), ("--reset y", "reset", "no array “y”")]:
            self.assertEqual(self.loop("refused", "-k lower -n 8 --count x=n " + words, says=says)["setting"], setting)
        self.outcome("refused", "run", "life", "--until", "launch==3", says="A sample's reference")


class Export(ExportTest):
    def test_scalars_and_ranges(self):
        self.reproduces(LOOPS, *FOLD.split(), "--local", "min(gx,4)")
        self.reproduces(LOOPS, *"-k drift -n 4 -a x=i --launches 5 -a t=launch>2?tanh(launch-4):(3-launch)/2".split())

    def test_what_it_cannot_express(self):
        for words, setting in [("-k lower --until changed[0]==0", "until"), ("-k lower --reset changed", "reset"),
                               ("-k stamp_two --launches 2 -a pair=[launch,1]", "arg.pair")]:
            self.assertEqual(self.outcome("refused", "export", LOOPS, *words.split(), "out")["setting"], setting)


if __name__ == "__main__":
    main()
