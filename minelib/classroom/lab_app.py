"""JupyterLab, with defaults for a lesson that hold in this process alone."""

import json
from pathlib import Path
from typing import Any

from jupyter_server.serverapp import ServerApp
from jupyterlab.labapp import LabApp

# In the form of JupyterLab's overrides.json, which JupyterLite reads too.
SETTINGS = Path(__file__).with_name("lab_settings.json")


class LessonLab(LabApp):
    @classmethod
    def initialize_server(cls, *args: Any, **kwargs: Any) -> ServerApp:
        # LabApp by name: Jupyter looks for the extension in the package of the class that asks.
        server: ServerApp = LabApp.initialize_server(*args, **kwargs)
        for _, _, *arguments in server.starter_app.handlers:
            if arguments and "overrides" in arguments[0]:
                add_our_settings(arguments[0]["overrides"])
        if terminals := server.web_app.settings.get("terminal_manager"):
            terminals.term_settings.setdefault("cwd", server.root_dir)
        return server


def add_our_settings(overrides: dict[str, dict[str, Any]]) -> None:
    """Fill in what an admin's overrides leave open. A user's own settings go on top of both.

    A file on Jupyter's config path would outrank the admin's, and moving the app's settings
    folder would hide it.
    """
    for plugin, ours in json.loads(SETTINGS.read_text(encoding="utf-8")).items():
        overrides[plugin] = ours | overrides.get(plugin, {})
