"""Jupyter's connection from kernel to browser, with small messages sent at once."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    """A slider's step is answered by several small messages, and the next step waits for the last.

    Left to itself, TCP holds each back until the one before is acknowledged: about 40 ms a step.
    """

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
