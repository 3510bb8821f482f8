/* The constants, types and fields that are new since 0.1.0, where the two programs do not use them.
 * It only has to compile. */
#include <obc.h>
#include <obc/document.h>

/* Maps and routes store these numbers. */
_Static_assert(OBC_FIND_PLACE == 0 && OBC_FIND_STREET == 1 && OBC_FIND_CITY == 2 &&
                   OBC_FIND_TOWN == 3 && OBC_FIND_VILLAGE == 4 && OBC_FIND_HAMLET == 5 &&
                   OBC_FIND_DISTRICT == 6 && OBC_FIND_WATER == 7 && OBC_FIND_TOILET == 8 &&
                   OBC_FIND_FOOD == 9 && OBC_FIND_SHOP == 10 && OBC_FIND_SHELTER == 11 &&
                   OBC_FIND_BIKE == 12 && OBC_FIND_LODGING == 13 && OBC_FIND_CAMP == 14 &&
                   OBC_FIND_FUEL == 15 && OBC_FIND_STATION == 16 && OBC_FIND_MEDICAL == 17 &&
                   OBC_FIND_PASS == 18 && OBC_FIND_SUMMIT == 19 && OBC_FIND_STOP == 20,
               "kinds of place");
_Static_assert(OBC_TURN_STRAIGHT == 0 && OBC_TURN_SLIGHT_LEFT == 1 && OBC_TURN_LEFT == 2 &&
                   OBC_TURN_SHARP_LEFT == 3 && OBC_TURN_SLIGHT_RIGHT == 4 && OBC_TURN_RIGHT == 5 &&
                   OBC_TURN_SHARP_RIGHT == 6 && OBC_TURN_U_TURN == 7 && OBC_TURN_ROUNDABOUT == 8 &&
                   OBC_TURN_ARRIVE == 9,
               "turns");
_Static_assert(OBC_TRAVEL_RIDDEN == 0 && OBC_TRAVEL_PUSHED == 1 && OBC_TRAVEL_FERRY == 2,
               "ways of travel");
_Static_assert(OBC_WAYPOINT_PLAIN == 0 && OBC_WAYPOINT_TURN == 1 && OBC_WAYPOINT_WATER == 2 &&
                   OBC_WAYPOINT_FOOD == 3 && OBC_WAYPOINT_SHOP == 4 && OBC_WAYPOINT_LODGING == 5 &&
                   OBC_WAYPOINT_CAMP == 6 && OBC_WAYPOINT_SUMMIT == 7 && OBC_WAYPOINT_DANGER == 8 &&
                   OBC_WAYPOINT_REPAIR == 9 && OBC_WAYPOINT_AID == 10 && OBC_WAYPOINT_SIGHT == 11 &&
                   OBC_WAYPOINT_TOILET == 12 && OBC_WAYPOINT_TRANSPORT == 13,
               "kinds of waypoint");

/* A limit may rise, but never fall. */
_Static_assert(OBC_MAX_PLAN_STOPS >= 64 && OBC_MAX_SNAP_M >= 1000 && OBC_MAX_TEXT_LABELS >= 256 &&
                   OBC_MAX_TEXT_PX >= 256 && OBC_GL_MAX_SUPERSAMPLE >= 4 &&
                   OBC_GL_MESSAGE_BYTES >= 512,
               "limits");

const obc_find_kind kind = OBC_FIND_STOP;
const obc_turn turn = OBC_TURN_ARRIVE;
const obc_travel travel = OBC_TRAVEL_FERRY;
const obc_waypoint_kind waypoint_kind = OBC_WAYPOINT_TRANSPORT;
const obc_find_state find_states[] = {OBC_FIND_PARTIAL, OBC_FIND_BAD_REQUEST, OBC_FIND_DAMAGED,
                                      OBC_FIND_READ_FAILED};
const obc_profile profiles[] = {OBC_PROFILE_TOURING, OBC_PROFILE_ROAD, OBC_PROFILE_MOUNTAIN,
                                OBC_PROFILE_SHORTEST};
const obc_plan_task tasks[] = {OBC_PLAN_DETOUR, OBC_PLAN_REJOIN, OBC_PLAN_CUES, OBC_PLAN_CUE_SHEET};
const obc_plan_state plan_states[] = {
    OBC_PLAN_BAD_REQUEST,   OBC_PLAN_FAR_FROM_WAYS, OBC_PLAN_NOT_CONNECTED, OBC_PLAN_NO_WAY_ROUND,
    OBC_PLAN_OUT_OF_MEMORY, OBC_PLAN_DAMAGED,       OBC_PLAN_READ_FAILED,   OBC_PLAN_WRITE_FAILED};
const obc_guide_state guide_states[] = {OBC_GUIDE_NO_ROUTE, OBC_GUIDE_TO_CUE, OBC_GUIDE_OFF_ROUTE,
                                        OBC_GUIDE_ARRIVED};
const uint32_t arrived_cm = OBC_ARRIVED_CM;
const obc_units units = OBC_UNITS_METRIC;
const obc_depth_unit depth_units[] = {OBC_DEPTHS_IN_METRES, OBC_DEPTHS_IN_FEET,
                                      OBC_DEPTHS_IN_FATHOMS};
const obc_palette palettes[] = {OBC_PALETTE_DUSK, OBC_PALETTE_NIGHT};
const obc_gl_pass passes[] = {OBC_GL_BASE, OBC_GL_TEXT};

const obc_camera camera = {
    .hides_relief = true, .cuts_labels = true, .equator_px = OBC_MAX_EQUATOR_PX};
const obc_style style = {.marks_no_data = true};
const obc_measure measure = {.number = "1", .unit = "m"};
const obc_route_output output = {.write = NULL, .read = NULL, .context = NULL};
const obc_plan_request request = {.route = NULL, .from_cm = 1, .to_cm = 2, .leaves_at_once = true};
const obc_plan_result result = {
    .ascent_m = 1, .pushed_cm = 1, .cost = 1, .stop = 1, .leave_cm = 1, .rejoin_cm = 2};
const obc_guidance guidance = {.state = OBC_GUIDE_TO_CUE,
                               .cue = {.exit = 1},
                               .to_go_cm = 1,
                               .has_speed = true,
                               .speed_mm_s = 1};
const obc_overlay overlay = {.way_back = NULL, .guidance = &guidance, .units = OBC_UNITS_IMPERIAL};
const obc_chart_settings chart = {.shallow_m = 1,
                                  .safety_contour_m = 2,
                                  .deep_m = 3,
                                  .safety_depth_m = 2,
                                  .units = OBC_DEPTHS_IN_FEET,
                                  .palette = OBC_PALETTE_DUSK,
                                  .has_two_shades = true,
                                  .has_simplified_points = true,
                                  .has_plain_boundaries = true,
                                  .shows_meta_objects = true,
                                  .hides_text = true};
const obc_document_facts facts = {.bounds_udeg = {{0, 0}, {1, 1}},
                                  .credit = "",
                                  .finest_scale = 1,
                                  .coarsest_scale = 2,
                                  .issue_date = ""};
const obc_gl_message message = {.text = ""};
const obc_gl_settings settings = {.supersample = 2,
                                  .symbol_size = 1,
                                  .px_per_mm = 4,
                                  .declutter_levels = 1,
                                  .is_verbose = true,
                                  .uses_depth = true,
                                  .log = (void (*)(void *, const char *))NULL,
                                  .log_context = NULL};
const obc_gl_view view = {.is_moving = true};
const obc_gl_target target = {.corner_px = {0, 0},
                              .clip_px = &facts.bounds_udeg,
                              .clip_count = 1,
                              .stencil = 1,
                              .is_patch = true,
                              .may_omit_background = true};
const obc_gl_stats stats = {.builds_requested = 1,
                            .bytes_uploaded = 1,
                            .draw_calls = 1,
                            .triangles = 1,
                            .draw_call_us = 1,
                            .lod = 1,
                            .points = 1,
                            .labels = 1,
                            .faults = {.read_failures = 0},
                            .build_us = 1,
                            .lacks_ground = true};
