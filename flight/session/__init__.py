"""A flight in progress, whether live, played back or shared, and its history."""
