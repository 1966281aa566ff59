"""Files that could be misread, as the user meets them. tests/unit has each kind's many forms."""

from harness import INPUTS, KilnTest, main, values

TABLES = INPUTS / "tables"


class Tables(KilnTest):
    def copy(self, status, path, *words, says=()):
        return self.outcome(status, "run", TABLES / "copy.cl", "-a", f"in=@{path}", "--repeat", 1, *words, says=says)

    def test_refusals(self):
        for name, place in ("spanish-error", "line 3"), ("error-first", "line 2"), ("spaced-thousands", "line 2"):
            self.copy("refused", TABLES / f"{name}.csv", says=f"{name}.csv, {place}")

    def test_row_numbers_are_no_data(self):
        for name in "pandas-index.csv", "r-row-names.csv":
            result = self.copy("ran", TABLES / name)
            self.assertEqual((values(result["outputs"][0]), result["notes"]), ([1.5, 2.5, 4.5, 5.5], []))

    def test_notes(self):
        for name, count, cause in [("numbered-columns.csv", 9, "header"), ("comma-in-heading.csv", 4, "decimal comma"),
                                   ("savetxt.dat", 4, "looks like text")]:
            result = self.copy("ran", TABLES / name)
            self.assertEqual(result["outputs"][0]["count"], count)
            (note,) = result["notes"]
            self.assertRegex(note, f"^{name}: .*{cause}")


if __name__ == "__main__":
    main()
