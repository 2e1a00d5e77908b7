"""Missions: finding and checking their files, and making a setup of one."""
