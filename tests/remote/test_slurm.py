"""Jobs on a real Slurm with two nodes: from the login node, and through it by a real sshd."""

import os
import signal
import subprocess

from cluster import enter_private_network
from far import SlurmTest
from harness import main
from host import wait_until


class FromTheLoginNode(SlurmTest):
    way = "slurm"

    def on(self, options):
        return f"{self.way}:{options}"

    def occupy(self, *options):
        other = subprocess.Popen(["srun", "--nodes=2", "--exclusive", *options, "cat"], stdin=subprocess.PIPE,
                                 stderr=subprocess.DEVNULL, env={**os.environ, **self.cluster.environment})
        self.addCleanup(other.communicate)
        return other

    def await_state(self, state):
        return wait_until(lambda: [job for job, its in self.cluster.jobs().items() if its == state], state)[0]

    def test_a_run_on_each_node(self):
        for node in self.cluster.nodes:
            document, done = self.document("run", "twice.cl", "--expect", "out=2*in[i]", "--on", self.on(f"-w {node} --mem=2G"))
            (result,) = document["results"]
            self.assertEqual((result["status"], result["device"]["host"]), ("verified", self.way))
            self.assertRegex(done.stderr, rf"Job \d+ runs on {node}\.")
        self.assertIn("COMPLETED", self.cluster.ask("squeue", "-h", "-t", "all", "-j", done.stderr.split("Job ")[1].split()[0], "-o", "%T"))

    def test_a_crash_costs_no_second_job(self):
        self.write("wild.cl", "kernel void wild(global int *out) { out[(size_t)1 << 40] = 1; }\n")
        self.write("a.kiln", "[experiment]\nsource = wild.cl\ncount.out = 1\nsize = 1\nstatus = crashed\n")
        self.write("b.kiln", "[experiment]\nsample = hello\n")
        done = self.kiln("test", "a.kiln", "b.kiln", "--on", self.way)
        self.assertEqual((done.returncode, done.stderr.count(" runs on ")), (0, 1), done.stdout)

    def test_waiting_is_shown_and_is_no_time_out(self):
        other = self.occupy()
        wait_until(lambda: "RUNNING" in self.cluster.ask("squeue", "-o", "%T"), "the other job")
        impatient = {"KILN_CONNECTION_TIMEOUT": "2", "KILN_DRIVER_TIMEOUT": "3"}
        process = self.start("run", "hello", "--timeout", 2, "--on", self.way, env=impatient)
        job = self.await_state("PENDING")
        wait_until(lambda: f"Job {job} is waiting in Slurm's queue" in process.stderr.readline(), "the news")
        with self.assertRaises(subprocess.TimeoutExpired):
            process.wait(6)
        other.stdin.close()
        other.stdin = None
        self.ending(process, "verified")

    def test_waiting_can_be_cancelled(self):
        process = self.start("run", "hello", "--on", self.on("-p closed"))
        self.await_state("PENDING")
        self.interrupt(process)

    def test_a_killed_front_end_leaves_no_job_waiting_or_running(self):
        process = self.start("run", "hello", "--on", self.on("-p closed"))
        self.await_state("PENDING")
        process.kill()
        wait_until(lambda: not self.cluster.jobs(), "the job's end")
        self.start_endless(self.way).kill()

    def test_stop(self):
        self.interrupt(self.start_endless(self.way))

    def test_a_job_that_is_pre_empted(self):
        process = self.start_endless(self.way)
        self.occupy("-p", "urgent")
        self.ending(process, "no-device", "pre-empted")

    def test_a_job_that_is_cancelled(self):
        for state, start in [("RUNNING", lambda: self.start_endless(self.way)),
                             ("PENDING", lambda: self.start("run", "hello", "--on", self.on("-p closed")))]:
            process = start()
            self.cluster.ask("scancel", self.await_state(state))
            self.ending(process, "no-device", "cancelled from outside")

    def test_a_job_that_is_suspended(self):
        process = self.start_endless(self.way, env={"KILN_CONNECTION_TIMEOUT": "2"})
        for stopped in self.cluster.processes():
            os.kill(stopped, signal.SIGSTOP)
        self.ending(process, "no-device", "went silent; it may have been suspended")

    def test_options_that_slurm_refuses(self):
        self.outcome("no-device", "run", "hello", "--on", self.on("-p absent"), says=["Slurm refused the job", "partition"])
        self.outcome("no-device", "run", "hello", "--on", self.on("--no-such-option"), says="no-such-option")

    def test_options_that_would_take_the_jobs_streams(self):
        for options, word in [("-n 2", "-n"), ("-n2", "-n2"), ("--ntasks=4", "--ntasks=4"), ("-p usual --pty bash", "--pty"), ("-l", "-l"),
                              ("-o log", "-o"), ("--input none", "--input"), ("-Q", "-Q"), ("-p usual bash", "bash"), ("--mem=1G bash", "bash"),
                              ("-c1 bash", "bash"), ("--out=log", "--out=log")]:
            self.outcome("refused", "run", "hello", "--on", self.on(options), says=f"“{word}”")
        self.outcome("no-device", "run", "hello", "--on", self.on("--exclusive bash"), says="cannot execute")
        self.outcome("no-device", "run", "hello", "--on", self.on("--mem=lots"), says=["srun refused an option", "--mem"])
        self.outcome("verified", "run", "hello", "--on", self.on("-n 1 --ntasks-per-node=1 --nice"))

    def test_a_job_with_no_environment_and_no_device(self):
        self.outcome("no-device", "run", "hello", "--on", self.on(f"--export=XDG_CACHE_HOME={self.host.home},OCL_ICD_VENDORS=/none"),
                     says=["no OpenCL device", "kiln doctor --on", "OCL_ICD_VENDORS=/none"])

    def test_options_stay_words(self):
        self.outcome("verified", "run", "hello", "--on", self.on(f"--comment='a b; touch {self.host.home}/planted $(id)'"))
        self.assertFalse((self.host.home / "planted").exists())

    def test_the_memory_limit_is_respected(self):
        for options in ["--mem=600M", "--mem-per-cpu=600M", ""]:
            self.outcome("refused", "run", "vadd", "-n", "100M", "--on", self.on(options), says="--mem")
        self.outcome("verified", "run", "vadd", "-n", "1M", "--on", self.on("--mem=600M"))


class FromALaptop(FromTheLoginNode):
    way = "lab:slurm"

    def test_the_two_may_be_named_apart(self):
        for first, second in [("lab", "slurm:-w n2"), ("Slurm -w n2", "lab")]:
            result = self.outcome("verified", "run", "hello", "--on", first, "--on", second)
            self.assertEqual(result["device"]["host"], self.way)

    def test_a_login_node_that_goes_silent_takes_its_waiting_job_along(self):
        process = self.start("run", "hello", "--on", "wired:slurm:-p closed", env={"KILN_CONNECTION_TIMEOUT": "2"})
        self.await_state("PENDING")
        (self.host.wire / "silent").touch()
        self.ending(process, "no-device", "The connection to wired went silent")

    def test_a_host_without_slurm(self):
        self.host.set_up(mounts="mount --bind /dev/null /usr/bin/srun")
        self.outcome("no-device", "run", "hello", "--on", self.way, says="srun")


if __name__ == "__main__":
    enter_private_network()
    main()
