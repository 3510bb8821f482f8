#!/bin/sh
# Tells Snakemake how a job stands, so that one that Slurm has killed is not awaited for ever.
# sacct needs an accounting database, so it is asked only once the queue has forgotten the job.
job=${1%%;*}
state=$(squeue --noheader --states=all --jobs="$job" --format=%T 2>/dev/null)
[ -n "$state" ] || state=$(sacct --noheader --allocations --parsable2 --jobs="$job" --format=State)
case $state in
COMPLETED) echo success ;;
PENDING | CONFIGURING | RUNNING | COMPLETING | SUSPENDED | REQUEUED) echo running ;;
*) echo failed ;;
esac
