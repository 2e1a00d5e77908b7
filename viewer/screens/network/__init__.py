"""Flying together: hosting, joining, the lobby, and the flight itself."""

from viewer.screens.network.forms import Together
from viewer.screens.network.lobby import LobbyScreen

__all__ = ["LobbyScreen", "Together"]
