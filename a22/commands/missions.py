from a22.options import Json
from a22.output import say_json, say_table
from flight.missions.mission import builtin_missions


def run(as_json: Json = False) -> None:
    """List the built-in missions: the campaign in order, then the others.

    Example: a22 missions
    """
    missions = builtin_missions()
    if as_json:
        for each in missions:
            say_json({"name": each.name, "title": each.title, "campaign": each.campaign})
    else:
        say_table([(it.name, "campaign" if it.campaign else "", it.title) for it in missions])
