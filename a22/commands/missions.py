from a22.options import Json
from a22.output import say_json, say_table
from flight.missions.mission import listed_missions


def run(as_json: Json = False) -> None:
    """List the built-in missions: the campaign in order, the mission of the day, then the others.

    Example: a22 missions
    """
    missions = listed_missions()
    if as_json:
        for each in missions:
            say_json({"name": each.name, "title": each.title, "campaign": each.campaign})
    else:
        say_table([(it.name, "campaign" if it.campaign else "", it.title) for it in missions])
