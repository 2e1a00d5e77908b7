"""The numbers that the rules share between models: the catalogue's `[tuning]` tables.

flight/data/catalogue.toml explains them, and is the place to change one. A recording carries only
those that differ from the defaults here, so a released default never changes.
"""

from typing import Final, final

from mypy_extensions import i64

from sim.setup.table import Table


@final
class PilotTuning:
    def __init__(self, table: Table) -> None:
        self.clearance_m = table.number("clearance_m", 5.0, 300.0, 45.0)
        self.cruise_height_m = table.number("cruise_height_m", 20.0, 1500.0, 240.0)
        self.waypoint_m = table.number("waypoint_m", 20.0, 1000.0, 120.0)
        self.beat_m = table.number("beat_m", 200.0, 5000.0, 1100.0)
        self.self_defence_m = table.number("self_defence_m", 0.0, 5000.0, 550.0)
        self.cover_m = table.number("cover_m", 0.0, 5000.0, 900.0)
        self.cover_beat_m = table.number("cover_beat_m", 100.0, 5000.0, 700.0)
        self.wing_height_m = table.number("wing_height_m", 0.0, 300.0, 35.0)
        self.drop_zone_m = table.number("drop_zone_m", 20.0, 2000.0, 220.0)
        self.low_health = table.number("low_health", 0.0, 1.0, 0.3)
        self.low_fuel = table.number("low_fuel", 0.0, 1.0, 0.2)
        self.circuit_height_m = table.number("circuit_height_m", 50.0, 500.0, 120.0)
        self.cruise_throttle = table.number("cruise_throttle", 0.0, 1.0, 0.7)
        self.fight_throttle = table.number("fight_throttle", 0.0, 1.0, 0.95)
        self.strike_throttle = table.number("strike_throttle", 0.0, 1.0, 0.75)
        self.dive_throttle = table.number("dive_throttle", 0.0, 1.0, 0.5)
        self.flare_chance = table.number("flare_chance", 0.0, 1.0, 0.1)
        self.missile_chance = table.number("missile_chance", 0.0, 1.0, 0.08)
        self.missile_least_m = table.number("missile_least_m", 0.0, 2000.0, 250.0)
        self.missile_range_share = table.number("missile_range_share", 0.0, 1.0, 0.8)
        self.missile_cone_rad = table.number("missile_cone_rad", 0.0, 3.0, 0.3)
        self.gun_cone_rad = table.number("gun_cone_rad", 0.0, 1.0, 0.05)
        self.overtake_m = table.number("overtake_m", 0.0, 1000.0, 160.0)
        self.extend_m = table.number("extend_m", 0.0, 3000.0, 520.0)
        self.head_on_m = table.number("head_on_m", 0.0, 3000.0, 700.0)
        self.run_in_m = table.number("run_in_m", 100.0, 3000.0, 750.0)
        self.pull_out_m = table.number("pull_out_m", 0.0, 1000.0, 170.0)
        self.strike_height_m = table.number("strike_height_m", 20.0, 1000.0, 170.0)
        self.bombing_height_m = table.number("bombing_height_m", 20.0, 1000.0, 150.0)
        self.bomber_height_m = table.number("bomber_height_m", 20.0, 1000.0, 200.0)
        self.bomb_slack_m = table.number("bomb_slack_m", 0.0, 500.0, 10.0)
        self.stick_slack_m = table.number("stick_slack_m", 0.0, 500.0, 90.0)
        self.torpedo_least_m = table.number("torpedo_least_m", 0.0, 2000.0, 200.0)
        table.finish()


@final
class FlightTuning:
    def __init__(self, table: Table) -> None:
        self.push_authority = table.number("push_authority", 0.1, 1.0, 0.8)
        self.stalled_lift = table.number("stalled_lift", 0.0, 1.0, 0.7)
        self.induced_drag = table.number("induced_drag", 0.0, 1.0, 0.1)
        self.gear_drag = table.number("gear_drag", 0.0, 10.0, 1.2)
        self.airbrake_drag = table.number("airbrake_drag", 0.0, 10.0, 3.0)
        self.afterburner_burn = table.number("afterburner_burn", 1.0, 10.0, 1.4)
        self.thin_air_m = table.number("thin_air_m", 100.0, 1200.0, 900.0)
        self.no_air_m = table.number("no_air_m", 1300.0, 5000.0, 1700.0)
        self.lever_per_s = table.number("lever_per_s", 0.1, 60.0, 0.9)
        self.throttle_per_s = table.number("throttle_per_s", 0.1, 60.0, 2.5)
        self.gear_per_s = table.number("gear_per_s", 0.1, 60.0, 0.9)
        self.stick_per_s = table.number("stick_per_s", 0.1, 60.0, 6.0)
        self.stick_return_per_s = table.number("stick_return_per_s", 0.1, 60.0, 14.0)
        self.roll_after_ticks: i64 = table.whole("roll_after_ticks", 1, 600, 14)
        self.roll_radps = table.number("roll_radps", 0.5, 60.0, 7.0)
        self.start_height_m = table.number("start_height_m", 20.0, 1500.0, 260.0)
        self.start_speed_share = table.number("start_speed_share", 0.1, 1.0, 0.72)
        self.eject_height_m = table.number("eject_height_m", 0.0, 2000.0, 50.0)
        self.respawn_ticks: i64 = table.whole("respawn_ticks", 1, 3600, 240)
        self.pickup_reach_m = table.number("pickup_reach_m", 1.0, 300.0, 32.0)
        table.finish()


@final
class DeckTuning:
    def __init__(self, table: Table) -> None:
        self.notice_m = table.number("notice_m", 1200.0, 5000.0, 1800.0)
        self.gate_half_height_m = table.number("gate_half_height_m", 1.0, 100.0, 16.0)
        self.gear_limit_mps = table.number("gear_limit_mps", 0.0, 500.0, 125.0)
        self.good_sink_mps = table.number("good_sink_mps", 0.0, 100.0, 12.0)
        self.fair_sink_mps = table.number("fair_sink_mps", 0.0, 100.0, 16.0)
        self.hardest_sink_mps = table.number("hardest_sink_mps", 0.0, 100.0, 21.0)
        self.fastest_share = table.number("fastest_share", 1.0, 5.0, 1.45)
        self.pothole_m = table.number("pothole_m", 0.1, 20.0, 0.8)
        self.arrest_m = table.number("arrest_m", 10.0, 200.0, 58.0)
        self.brake_mps2 = table.number("brake_mps2", 1.0, 100.0, 20.0)
        self.tow_mps = table.number("tow_mps", 1.0, 60.0, 26.0)
        self.taxi_mps = table.number("taxi_mps", 1.0, 60.0, 34.0)
        self.fold_per_s = table.number("fold_per_s", 0.1, 60.0, 1.0)
        self.elevator_per_s = table.number("elevator_per_s", 0.1, 60.0, 0.6)
        self.deflector_per_s = table.number("deflector_per_s", 0.1, 60.0, 1.5)
        self.service_ticks: i64 = table.whole("service_ticks", 1, 36_000, 120)
        self.patience_ticks: i64 = table.whole("patience_ticks", 1, 36_000, 1200)
        self.catapult_share = table.number("catapult_share", 1.0, 3.0, 1.25)
        self.climb_ticks: i64 = table.whole("climb_ticks", 1, 600, 100)
        self.climb_rad = table.number("climb_rad", 0.0, 0.6, 0.24)
        self.turning_room_m = table.number("turning_room_m", 0.0, 1800.0, 1400.0)
        table.finish()


@final
class WeaponTuning:
    def __init__(self, table: Table) -> None:
        self.slew_radps = table.number("slew_radps", 0.1, 60.0, 2.4)
        self.on_target_rad = table.number("on_target_rad", 0.001, 1.0, 0.05)
        self.spotted_spread = table.number("spotted_spread", 0.0, 1.0, 0.5)
        self.flak_fuse_spread_s = table.number("flak_fuse_spread_s", 0.0, 1.0, 0.1)
        self.switch_ticks: i64 = table.whole("switch_ticks", 0, 600, 45)
        self.lock_cone_rad = table.number("lock_cone_rad", 0.0, 3.0, 0.7)
        self.seeker_view_cos = table.number("seeker_view_cos", -1.0, 1.0, 0.35)
        self.missile_loft = table.number("missile_loft", 0.0, 2.0, 0.2)
        self.proximity_share = table.number("proximity_share", 0.0, 1.0, 0.4)
        self.decoy_chance = table.number("decoy_chance", 0.0, 1.0, 0.6)
        self.clutter_m = table.number("clutter_m", 0.0, 1000.0, 70.0)
        self.cluster_opens_m = table.number("cluster_opens_m", 0.0, 1000.0, 70.0)
        self.cluster_arms_ticks: i64 = table.whole("cluster_arms_ticks", 0, 600, 20)
        self.cluster_spread_mps = table.number("cluster_spread_mps", 0.0, 200.0, 42.0)
        self.napalm_splash_share = table.number("napalm_splash_share", 0.0, 2.0, 0.8)
        self.burrow_ticks: i64 = table.whole("burrow_ticks", 1, 600, 24)
        self.torpedo_depth_m = table.number("torpedo_depth_m", 0.5, 50.0, 2.5)
        self.torpedo_breaks_mps = table.number("torpedo_breaks_mps", 0.0, 500.0, 48.0)
        self.torpedo_hears_m = table.number("torpedo_hears_m", 0.0, 2000.0, 260.0)
        table.finish()


@final
class DebrisTuning:
    def __init__(self, table: Table) -> None:
        self.skid = table.number("skid", 0.0, 1.0, 0.8)
        self.resting_mps = table.number("resting_mps", 0.5, 50.0, 4.0)
        self.wreck_mps = table.number("wreck_mps", 0.0, 200.0, 38.0)
        self.burst_chunks: i64 = table.whole("burst_chunks", 0, 30, 8)
        self.burst_mps = table.number("burst_mps", 0.0, 200.0, 55.0)
        self.crash_chunks: i64 = table.whole("crash_chunks", 0, 30, 5)
        self.crash_mps = table.number("crash_mps", 0.0, 200.0, 34.0)
        self.hole_chunks: i64 = table.whole("hole_chunks", 0, 30, 4)
        self.mound_chunks: i64 = table.whole("mound_chunks", 0, 30, 8)
        self.crater_mps = table.number("crater_mps", 0.0, 200.0, 45.0)
        self.rock_chunks: i64 = table.whole("rock_chunks", 0, 30, 5)
        self.rock_mps = table.number("rock_mps", 0.0, 200.0, 30.0)
        self.big_crater_m = table.number("big_crater_m", 0.0, 300.0, 12.0)
        self.upheaval_m = table.number("upheaval_m", 0.0, 100.0, 1.5)
        self.burst_delay_ticks: i64 = table.whole("burst_delay_ticks", 1, 600, 22)
        self.wreck_drag = table.number("wreck_drag", 0.0, 10.0, 0.45)
        self.sinking_mps = table.number("sinking_mps", 0.0, 50.0, 2.6)
        self.sinking_ticks: i64 = table.whole("sinking_ticks", 1, 36_000, 1500)
        table.finish()


@final
class VehicleTuning:
    def __init__(self, table: Table) -> None:
        self.acceleration_mps2 = table.number("acceleration_mps2", 0.1, 100.0, 8.0)
        self.braking_mps2 = table.number("braking_mps2", 0.1, 100.0, 24.0)
        self.steepest_grade = table.number("steepest_grade", 0.0, 10.0, 1.0)
        self.stand_off_m = table.number("stand_off_m", 0.0, 2000.0, 60.0)
        self.wading_m = table.number("wading_m", 0.0, 150.0, 3.0)
        self.fatal_fall_mps = table.number("fatal_fall_mps", 0.0, 500.0, 34.0)
        self.derailing_dip_m = table.number("derailing_dip_m", 0.0, 100.0, 2.0)
        self.derailing_drop_mps = table.number("derailing_drop_mps", 0.0, 500.0, 10.0)
        self.capture_reach_m = table.number("capture_reach_m", 0.0, 5000.0, 400.0)
        self.alarm_m = table.number("alarm_m", 0.0, 5000.0, 900.0)
        table.finish()


@final
class ShipTuning:
    def __init__(self, table: Table) -> None:
        self.acceleration_mps2 = table.number("acceleration_mps2", 0.1, 50.0, 2.0)
        self.shallows_m = table.number("shallows_m", 0.0, 150.0, 7.0)
        self.attack_stand_off_m = table.number("attack_stand_off_m", 0.0, 5000.0, 700.0)
        self.guard_stand_off_m = table.number("guard_stand_off_m", 0.0, 5000.0, 350.0)
        self.carrier_stand_off_m = table.number("carrier_stand_off_m", 0.0, 5000.0, 500.0)
        self.dive_mps = table.number("dive_mps", 0.1, 50.0, 4.0)
        self.periscope_m = table.number("periscope_m", 0.5, 100.0, 8.0)
        table.finish()


@final
class HelicopterTuning:
    def __init__(self, table: Table) -> None:
        self.hover_m = table.number("hover_m", 10.0, 1000.0, 75.0)
        self.stand_off_m = table.number("stand_off_m", 0.0, 2000.0, 260.0)
        self.rotor_mps2 = table.number("rotor_mps2", 1.0, 100.0, 18.0)
        self.climb_mps = table.number("climb_mps", 1.0, 100.0, 22.0)
        table.finish()


@final
class WeatherTuning:
    def __init__(self, table: Table) -> None:
        self.fog_murk = table.number("fog_murk", 0.0, 1.0, 0.5)
        self.rain_murk = table.number("rain_murk", 0.0, 1.0, 0.2)
        self.night_murk = table.number("night_murk", 0.0, 1.0, 0.25)
        self.least_visibility = table.number("least_visibility", 0.0, 1.0, 0.35)
        self.lightning_reach_m = table.number("lightning_reach_m", 0.0, 5000.0, 900.0)
        self.lightning_blast_m = table.number("lightning_blast_m", 1.0, 300.0, 16.0)
        self.lightning_damage = table.number("lightning_damage", 0.0, 10_000.0, 30.0)
        table.finish()


@final
class Tuning:
    def __init__(self, table: Table) -> None:
        self.pilot: Final = PilotTuning(table.table("pilot"))
        self.flight: Final = FlightTuning(table.table("flight"))
        self.deck: Final = DeckTuning(table.table("deck"))
        self.weapons: Final = WeaponTuning(table.table("weapons"))
        self.debris: Final = DebrisTuning(table.table("debris"))
        self.vehicles: Final = VehicleTuning(table.table("vehicles"))
        self.ships: Final = ShipTuning(table.table("ships"))
        self.helicopters: Final = HelicopterTuning(table.table("helicopters"))
        self.weather: Final = WeatherTuning(table.table("weather"))
        table.finish()
