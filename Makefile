.PHONY: reproduce
reproduce:
	.venv/bin/python -m eval.reproduce
