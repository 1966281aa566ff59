"""A guess is never grounds for blame, and an ordinary bug is still wrong."""

from harness import INPUTS, KilnTest, main

CORRECT = INPUTS / "correct"

KERNELS = """
    #define TILE 32
    #define ROWS 8
    kernel void turn(global const float *in, global float *out, int width, int height)
    { int x = get_global_id(0), y = get_global_id(1); if (x < width && y < height) out[x * height + y] = in[y * width + x]; }
    kernel void turn_tiles(global const float *in, global float *out, int width, int height)
    {
        local float tile[TILE][TILE + 1];
        int lx = get_local_id(0), ly = get_local_id(1), left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
        for (int j = 0; j < TILE; j += ROWS) tile[ly + j][lx] = in[(top + ly + j) * width + left + lx];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int j = 0; j < TILE; j += ROWS) out[(left + ly + j) * height + top + lx] = tile[lx][ly + j];
    }
    kernel void with_halo(global int *out)
    { local int wide[66]; int l = get_local_id(0) + 1; wide[l] = l; barrier(CLK_LOCAL_MEM_FENCE); out[get_global_id(0)] = wide[l]; }
    kernel void row_sums(global const float *a, global float *y, int rows, int cols)
    { int r = get_global_id(0); if (r >= rows) return; float s = 0; for (int c = 0; c < cols; c++) s += a[r * cols + c]; y[r] = s; }
    kernel void row_sums_by_group(global const float *a, global float *y, int rows, int cols)
    { int r = get_group_id(0); if (get_local_id(0)) return; float s = 0; for (int c = 0; c < cols; c++) s += a[r * cols + c]; y[r] = s; }
    kernel void names(global int *out, int rad, int blocksize, int items_per_thread)
    { out[get_global_id(0)] = rad * 10000 + blocksize * 100 + items_per_thread + 0 * get_local_id(0); }
    kernel void scale(global const float *x, global float *y, float factor)
    { y[get_global_id(0)] = factor * x[get_global_id(0)]; }
    kernel void scale_fours(global const float4 *x, global float4 *y, float factor)
    { y[get_global_id(0)] = factor * x[get_global_id(0)]; }
    kernel void least(global const int *x, global int *low, int n)
    { if (get_global_id(0)) return; int m = x[0] + 1; for (int i = 0; i < n; i++) m = min(m, x[i] + 1); low[0] = m; }
    kernel void least_at_once(global const int *x, global int *low, int n)
    { atomic_min(low, x[get_global_id(0)] + 1); }
    """


def guessed(result):
    return {guess["setting"]: guess["value"] for guess in result["guesses"]}


class Inputs(KilnTest):
    def mine(self, status, name, *words):
        return self.outcome(status, "run", CORRECT / name, "-k", "mine", "--against", "ref", *words)

    def test_a_group_from_a_local_array(self):
        self.assertEqual(self.mine("verified", "group-of-256.cl")["local"], [256])

    def test_a_group_from_a_macro(self):
        words = "run", CORRECT / "group-from-macro.cl", "-n", 1000, "-a", "x=1"
        result = self.outcome("verified", *words, "--expect", "x=2")
        self.assertEqual((result["local"], result["global"]), ([256], [1024]))
        self.assertEqual(self.outcome("wrong", *words, "--expect", "x=3")["local"], [256])

    def test_a_size_from_the_reference(self):
        words = "run", CORRECT / "short-reference.cl", "--count", "table=1024", "-a", "table=i", "--expect"
        result = self.outcome("verified", *words, "out=[0,1,2]")
        self.assertEqual(guessed(result)["arg.dim"], "3")
        self.assertIn("arg.dim = 3", result["notes"][-1])
        self.assertEqual(self.outcome("inconclusive", *words, "out=[0,1,5]")["setting"], "arg.dim")

    def test_four_for_each_item(self):
        self.assertEqual(self.mine("verified", "four-for-each-item.cl")["global"], [256])
        self.assertEqual(self.mine("verified", "four-for-each-item.cl", "--global", 256)["n"], 1024)
        self.mine("wrong", "four-for-each-item.cl", "-n", 1024, "--global", 1024)

    def test_tuning_asks_for_the_guess_that_works(self):
        done = self.kiln("tune", CORRECT / "four-for-each-item.cl", "-k", "mine", "--against", "ref")
        self.assertEqual(done.returncode, 1)
        self.assertIn("these work: size = 1024, global = 256. Set them.", done.stdout + done.stderr)

    def test_an_output_that_the_reference_only_writes(self):
        self.outcome("wrong", "run", INPUTS / "escapes/axpby.cl", "-k", "adds_to_output", "--against", "ref")


class Kernels(KilnTest):
    def run_kernel(self, status, kernel, *words):
        return self.outcome(status, "run", self.write("k.cl", KERNELS), "-k", kernel, *words)

    def test_a_tile_of_which_each_item_does_several_rows(self):
        result = self.run_kernel("verified", "turn_tiles", "--against", "turn")
        self.assertEqual((result["local"], result["global"]), ([32, 8], [128, 32]))

    def test_a_local_array_with_a_halo(self):
        self.assertEqual(self.run_kernel("ran", "with_halo")["local"], [64])

    def test_a_group_for_each_row(self):
        self.assertEqual(self.run_kernel("verified", "row_sums_by_group", "--against", "row_sums", "-n", 64)["global"], [2048])

    def test_sides_from_the_data(self):
        self.write("a.csv", "1,2,3\n4,5,6\n")
        guesses = guessed(self.run_kernel("ran", "row_sums", "-a", "a=@a.csv"))
        self.assertEqual((guesses["arg.rows"], guesses["arg.cols"]), ("2", "3"))
        self.run_kernel("verified", "row_sums", "-a", "a=@a.csv", "--expect", "y=[6,15]")

    def test_the_reference_gets_a_range_that_covers_the_kernels(self):
        self.run_kernel("verified", "row_sums_by_group", "--against", "row_sums", "-n", 2, "-a", "rows=5", "--global", 5, "--local", 1)

    def test_names_and_what_release_1_0_saved(self):
        self.assertEqual(self.run_kernel("ran", "names", "-n", 64)["outputs"][0]["sum"], 64 * 33204)
        self.run_kernel("inconclusive", "names", "-n", 64, "--expect", "out=n*10000+200+n")
        for value in 64 * 10000 + 2 * 100 + 64, 33204:  # by the old guesses, and by the new
            self.write("saved.csv", f"{value}\n" * 64)
            result = self.run_kernel("verified", "names", "-n", 64, "--expect", "out=@saved.csv")
            self.outcome("verified", "check", "k.cl", "-k", "names", "-n", 64, "--expect", "out=@saved.csv")
            self.assertEqual(any("first guesses failed" in note for note in result["notes"]), value == 33204)

    def test_an_expectation_that_cannot_follow_a_guess(self):
        self.assertEqual(self.run_kernel("inconclusive", "scale", "--expect", "y=3*x[i]")["setting"], "arg.factor")
        self.assertEqual(self.run_kernel("inconclusive", "scale", "-a", "factor=2", "--expect", "y=[2,4,6.5]")["setting"], "arg.x")
        self.run_kernel("wrong", "scale", "--expect", "y=factor*x[i]+1")
        self.run_kernel("wrong", "scale", "-a", "factor=2", "--expect", "y=3*x[i]")

    def test_a_total_is_one_number(self):
        self.assertEqual(guessed(self.run_kernel("verified", "least", "-a", "x=n", "--expect", "low=n+1"))["count.low"], "1")

    def test_a_reference_that_takes_vectors_apart(self):
        self.assertEqual(guessed(self.run_kernel("verified", "scale_fours", "--against", "scale"))["against-global"], "4096")

    def test_a_stored_fault_accepts_inconclusive(self):
        self.write("k.cl", KERNELS)
        self.write("old.kiln", "[experiment]\nsource = k.cl\nkernel = scale\nexpect.y = 3*x[i]\nstatus = wrong\n")
        self.assertIn("\nok 1 - old.kiln: inconclusive", self.kiln("test", "old.kiln").stdout)

    def test_atomics_start_from_their_identity(self):
        self.assertEqual(guessed(self.run_kernel("verified", "least_at_once", "--against", "least", "--count", "low=1"))["arg.low"], "2147483647")


if __name__ == "__main__":
    main()
