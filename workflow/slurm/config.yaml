# Runs each step as a Slurm job: snakemake --profile workflow/slurm. It needs Snakemake 7.
# The variables SBATCH_PARTITION, SBATCH_ACCOUNT and SBATCH_TIMELIMIT say where and for how long.
cluster: >-
  sbatch --parsable --job-name=obc-{rule} --cpus-per-task={threads} --mem={resources.mem_mb}
  --output=.snakemake/slurm-%j.log
cluster-status: status.sh
cluster-cancel: scancel
default-resources: [mem_mb=1000]
jobs: 200
restart-times: 1
latency-wait: 60
keep-going: true
rerun-incomplete: true
