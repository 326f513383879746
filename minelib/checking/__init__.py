"""How to check a function: the guard, trials and verdicts. It knows no lesson."""
