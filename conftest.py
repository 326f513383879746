def pytest_collectstart(collector):
    """nbval compares each output's text form. A picture's SVG changes with matplotlib's version."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html", "image/svg+xml")
