"""Saving arrays: refused early, whole or not at all, and only where the user would expect."""

import os
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
from harness import INPUTS, KILN, KilnTest, main

ENDLESS = ["run", INPUTS / "mistakes/endless.cl", "-n", 64, "--timeout", 2]  # a run would be timed-out


class Targets(KilnTest):
    def test_a_bad_one_is_refused_before_the_run(self):
        self.write("folder.npy/x", "")
        for target, says in [("none/x.npy", "No such file"), ("folder.npy", "not an ordinary file"),
                             ("x.xlsx", "keeps no arrays"), ("x.png", "the limit is 32,768")]:
            result = self.outcome("refused", *ENDLESS, "--count", "out=40000", "--save", f"out={target}", says=says)
            self.assertEqual(result["setting"], "save.out")
        self.outcome("refused", "run", "vadd", "--save", "a=x.npy", "--save", "c=./x.npy", says="cannot both")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["folder.npy"])

    def test_it_says_what_was_saved(self):
        said = self.kiln("run", "vadd", "-n", 4, "--save", "a=a.csv", "--save", "c=c.npy").stdout
        self.assertIn(f"Saved a in {self.folder}/a.csv. Saved c in {self.folder}/c.npy.", " ".join(said.split()))

    def test_a_replaced_file_keeps_its_mode_and_its_link(self):
        (self.folder / "link.npy").symlink_to("c.npy")
        for mode in [0o666, 0o600, 0o754]:
            self.write("c.npy", "earlier").chmod(mode)
            self.outcome("verified", "run", "vadd", "-n", 4, "--save", "c=link.npy", umask=0o077)
            self.assertEqual((self.folder / "c.npy").stat().st_mode & 0o777, mode)
            self.assertEqual(np.load(self.folder / "c.npy").shape, (4,))
        self.outcome("verified", "run", "vadd", "-n", 4, "--save", "c=new.npy", umask=0o027)
        self.assertEqual((self.folder / "new.npy").stat().st_mode & 0o777, 0o640)


class Stopping(KilnTest):
    def open_files(self, process):
        """Those in the test's folder, named or not."""
        try:
            return [link for link in Path(f"/proc/{process.pid}/fd").iterdir() if os.readlink(link).startswith(str(self.folder))]
        except FileNotFoundError:
            return []

    def test_a_stopped_save_writes_nothing(self):
        earlier = self.write("c.csv", "earlier")
        for stop in [signal.SIGINT, signal.SIGKILL]:
            with subprocess.Popen([KILN, "run", "vadd", "-n", "8M", "--repeat", "1", "--save", "a=a.bin", "--save", "c=c.csv"],
                                  cwd=self.folder, stdout=subprocess.DEVNULL) as front_end:
                while len(self.open_files(front_end)) < 2:  # a.bin is whole, and c.csv takes seconds to make
                    self.assertIsNone(front_end.poll())
                    time.sleep(0.005)
                front_end.send_signal(stop)
            self.assertIn(front_end.returncode, [130, -stop])
            self.assertEqual((list(self.folder.iterdir()), earlier.read_text()), ([earlier], "earlier"))


class FromAFile(KilnTest):
    def save(self, status, target, *words, says=()):
        self.write("handed/a.kiln", f"[experiment]\nsample = vadd\nsize = 4\nsave.c = {target}\n")
        return self.outcome(status, "run", "handed/a.kiln", *words, says=says, env={"HOME": str(self.folder)})

    def test_it_replaces_no_file_that_it_has_no_claim_to(self):
        self.write("handed/x", "")
        (self.folder / "handed/link.npy").symlink_to("../.bashrc")
        (self.folder / "handed/up").symlink_to("..")
        for target, victim in [("~/.bashrc", ".bashrc"), ("link.npy", ".bashrc"), ("up/thesis.tex", "thesis.tex"),
                               ("../notes.txt", "notes.txt"), (".profile", "handed/.profile")]:
            path = self.write(victim, "my own words\n")
            self.save("refused", target, says=[str(path), "no data file", "--save"])
            self.assertEqual(path.read_text(), "my own words\n")
        self.save("refused", "~/.bash_login", says="no data file")
        self.assertFalse((self.folder / ".bash_login").exists())

    def test_the_user_may_ask_for_that(self):
        path = self.write("thesis.tex", "my own words\n")
        self.save("verified", "../thesis.tex", "--save", "c=thesis.tex", says=f"Saved c in {path}.")
        self.assertEqual(path.stat().st_size, 16)

    def test_data_outside_its_folder_is_named(self):
        for name in ["c.npy", "c.csv", "c.bin"] * 2:  # new, and then replaced
            self.save("verified", f"../{name}", says=f"Saved c in {self.folder / name}, outside the experiment's folder.")

    def test_its_own_folder_is_its_own(self):
        path = self.write("handed/c.out", "earlier")
        self.save("verified", "c.out", says=f"Saved c in {path}.")
        self.assertEqual(path.stat().st_size, 16)


if __name__ == "__main__":
    main()
