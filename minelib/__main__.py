from minelib.cli import main

main(prog_name="minelib")
