# The tests of the Snakemake workflow. They start a Slurm of their own.

.PHONY: test-workflow
test-workflow:
	@$(PACKAGES) install $(WORKFLOW_TEST_PACKAGES)
	+@$(AGAIN) all
	@$(PYTHON) -B -m unittest discover -s test/workflow $(if $(ONLY),-k $(ONLY))
