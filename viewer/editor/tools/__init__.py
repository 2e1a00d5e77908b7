"""The editor's tools. A new one is a subclass of Tool, and a line here."""

from viewer.editor.tools.base import Tool
from viewer.editor.tools.ground import GroundTool
from viewer.editor.tools.mission import MissionTool
from viewer.editor.tools.place import PlaceTool
from viewer.editor.tools.script import ScriptTool
from viewer.editor.tools.select import SelectTool
from viewer.editor.tools.trees import TreeTool
from viewer.editor.tools.weather import WeatherTool

__all__ = ["TOOLS", "Tool"]

TOOLS: tuple[type[Tool], ...] = (
    SelectTool,
    PlaceTool,
    GroundTool,
    TreeTool,
    WeatherTool,
    ScriptTool,
    MissionTool,
)
