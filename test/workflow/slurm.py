"""A real Slurm with three workers, which listens only on loopback and lives in one folder."""
import contextlib
import getpass
import os
import socket
import subprocess
import time

CONFIGURATION = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmUser={user}
SlurmdUser={user}
AuthType=auth/munge
AuthInfo=socket={folder}/munge.socket
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool-%n
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd-%n.pid
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
JobCompType=jobcomp/filetxt
JobCompLoc={folder}/jobs.txt
NodeName=DEFAULT CPUs=8 RealMemory=4000
NodeName=w1 NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[1]}
NodeName=w2 NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[2]}
NodeName=w3 NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[3]}
PartitionName=all Nodes=w[1-3] Default=YES
"""


def free_ports(count):
    with contextlib.ExitStack() as stack:
        sockets = [stack.enter_context(socket.socket()) for _ in range(count)]
        for one in sockets:
            one.bind(("127.0.0.1", 0))
        return [one.getsockname()[1] for one in sockets]


def wait_until(condition, log):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, log.read_text()
        time.sleep(0.2)


@contextlib.contextmanager
def cluster(folder):
    """Gives the environment in which sbatch reaches it."""
    folder.mkdir()
    names = dict(host=socket.gethostname().partition(".")[0], user=getpass.getuser())
    (folder / "slurm.conf").write_text(
        CONFIGURATION.format(folder=folder, ports=free_ports(4), **names)
    )
    (folder / "munge.key").write_bytes(os.urandom(128))
    (folder / "munge.key").chmod(0o600)
    environment = dict(os.environ, SLURM_CONF=str(folder / "slurm.conf"))
    environment["PATH"] += ":/usr/sbin"
    log = folder / "log"

    def states():
        words = ["sinfo", "--noheader", "--Node", "--format=%t"]
        return subprocess.run(words, env=environment, capture_output=True, text=True).stdout.split()

    with contextlib.ExitStack() as stack:
        output = stack.enter_context(log.open("w"))

        def start(*words):
            daemon = subprocess.Popen(words, env=environment, stdout=output, stderr=output)
            stack.callback(daemon.wait)
            stack.callback(daemon.terminate)

        files = [f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed")]
        start("munged", "--foreground", "--force", f"--socket={folder}/munge.socket", *files)
        wait_until((folder / "munge.socket").exists, log)
        start("slurmctld", "-D")
        for worker in ("w1", "w2", "w3"):
            start("slurmd", "-D", "-N", worker)
        wait_until(lambda: states() == ["idle"] * 3, log)
        yield environment
