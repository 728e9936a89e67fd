from umrparse.cli import main

main(prog_name="umrparse")
