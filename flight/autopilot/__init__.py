"""A pilot that reads the scene and returns commands, as a player does. No part of the rules."""

from flight.autopilot.pilot import Autopilot

__all__ = ["Autopilot"]
