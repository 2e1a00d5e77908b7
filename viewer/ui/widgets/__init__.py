"""The widgets. Each works by keyboard, mouse and gamepad, and none knows about a game."""

from viewer.ui.widgets.base import Heading, Label, Widget
from viewer.ui.widgets.controls import Button, Choice, RadioGroup, Slider, Toggle, ToolButton
from viewer.ui.widgets.field import TextField
from viewer.ui.widgets.form import Dialog, Form
from viewer.ui.widgets.layout import column, row
from viewer.ui.widgets.listbox import ListBox
from viewer.ui.widgets.panel import Panel, Row
from viewer.ui.widgets.textarea import TextArea

__all__ = [
    "Button",
    "Choice",
    "Dialog",
    "Form",
    "Heading",
    "Label",
    "ListBox",
    "Panel",
    "RadioGroup",
    "Row",
    "Slider",
    "TextArea",
    "TextField",
    "Toggle",
    "ToolButton",
    "Widget",
    "column",
    "row",
]
