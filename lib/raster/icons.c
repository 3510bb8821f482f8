#include "raster/icons.h"

/* An icon is drawn on a square of 120 units, with y upwards, so 10 units are a pixel at its
 * sharpest size. Its contours run clockwise, and those of its holes the other way. */
enum { SIDE_UNITS = 10 * OBC_ICON_PX };

#define TO(x, y) x, y
#define BEND(x, y) (x) | OBC_OUTLINE_IS_CONTROL, y
#define LAST(x, y) x, (y) | OBC_OUTLINE_ENDS_CONTOUR
#define LAST_BEND(x, y) LAST((x) | OBC_OUTLINE_IS_CONTROL, y)

static const uint8_t FLAG[] = {TO(20, 0),   TO(20, 120), TO(35, 120), TO(35, 115),
                               TO(110, 80), TO(35, 45),  LAST(35, 0)};
static const uint8_t DROP[] = {TO(60, 120), TO(90, 70),  BEND(120, 20), BEND(80, 0),
                               BEND(40, 0), BEND(0, 20), LAST(30, 70)};
static const uint8_t CUTLERY[] = {
    TO(10, 120), TO(20, 120), TO(20, 80),  TO(30, 80),        TO(30, 120),  TO(40, 120),
    TO(40, 80),  TO(50, 80),  TO(50, 120), TO(60, 120),       TO(60, 65),   TO(45, 50),
    TO(45, 0),   TO(25, 0),   TO(25, 50),  LAST(10, 65),      TO(110, 120), TO(110, 0),
    TO(90, 0),   TO(90, 40),  TO(80, 40),  LAST_BEND(75, 110)};
static const uint8_t BASKET[] = {TO(0, 70),  TO(120, 70), TO(100, 10), LAST(20, 10),
                                 TO(20, 70), TO(45, 120), TO(75, 120), TO(100, 70),
                                 TO(85, 70), TO(67, 107), TO(53, 107), LAST(35, 70)};
static const uint8_t BED[] = {TO(0, 20),   TO(0, 100),    TO(10, 100),  TO(10, 60),   TO(120, 60),
                              TO(120, 20), TO(110, 20),   TO(110, 40),  TO(10, 40),   LAST(10, 20),
                              TO(20, 70),  TO(20, 90),    TO(50, 90),   LAST(50, 70), TO(60, 70),
                              TO(60, 90),  BEND(120, 90), LAST(120, 70)};
static const uint8_t TENT[] = {TO(0, 20),  TO(60, 120), TO(120, 20),
                               TO(80, 20), TO(60, 70),  LAST(40, 20)};
static const uint8_t MOUNTAIN[] = {TO(0, 20), TO(45, 110), TO(70, 60), TO(85, 85), LAST(120, 20)};
static const uint8_t WARNING[] = {TO(45, 120), TO(75, 120), TO(70, 40), LAST(50, 40), TO(50, 30),
                                  TO(70, 30),  TO(75, 15),  TO(70, 0),  TO(50, 0),    LAST(45, 15)};
static const uint8_t SPANNER[] = {TO(5, 25),   TO(50, 70), TO(45, 100), TO(70, 120), TO(90, 117),
                                  TO(70, 95),  TO(75, 75), TO(95, 70),  TO(117, 90), TO(120, 70),
                                  TO(100, 45), TO(70, 50), LAST(25, 5)};
static const uint8_t CROSS[] = {TO(40, 10),  TO(40, 40),  TO(10, 40),  TO(10, 80),
                                TO(40, 80),  TO(40, 110), TO(80, 110), TO(80, 80),
                                TO(110, 80), TO(110, 40), TO(80, 40),  LAST(80, 10)};
static const uint8_t CAMERA[] = {TO(10, 20),       TO(10, 90),   TO(35, 90),   TO(45, 110),
                                 TO(75, 110),      TO(85, 90),   TO(110, 90),  LAST(110, 20),
                                 TO(60, 30),       BEND(85, 30), BEND(85, 80), BEND(35, 80),
                                 LAST_BEND(35, 30)};
static const uint8_t WC[] = {
    TO(0, 90),  TO(10, 90),  TO(10, 50),  TO(20, 50),  TO(20, 80),  TO(30, 80),  TO(30, 50),
    TO(40, 50), TO(40, 90),  TO(50, 90),  TO(50, 30),  TO(30, 30),  TO(30, 40),  TO(20, 40),
    TO(20, 30), LAST(0, 30), TO(70, 40),  TO(70, 80),  TO(80, 90),  TO(120, 90), TO(120, 80),
    TO(85, 80), TO(85, 40),  TO(120, 40), TO(120, 30), LAST(80, 30)};
static const uint8_t TRAIN[] = {TO(20, 30),  TO(20, 110), TO(30, 120),  TO(90, 120),  TO(100, 110),
                                TO(100, 30), TO(85, 30),  TO(105, 0),   TO(85, 0),    TO(70, 30),
                                TO(50, 30),  TO(35, 0),   TO(15, 0),    LAST(35, 30), TO(30, 70),
                                TO(90, 70),  TO(90, 100), LAST(30, 100)};
static const uint8_t CHEQUERS[] = {
    TO(0, 0),     TO(0, 40),    TO(40, 40), LAST(40, 0), TO(80, 0),    TO(80, 40),   TO(120, 40),
    LAST(120, 0), TO(40, 40),   TO(40, 80), TO(80, 80),  LAST(80, 40), TO(0, 80),    TO(0, 120),
    TO(40, 120),  LAST(40, 80), TO(80, 80), TO(80, 120), TO(120, 120), LAST(120, 80)};
static const uint8_t CHEVRON[] = {TO(60, 110), TO(110, 45), TO(110, 5),
                                  TO(60, 65),  TO(10, 5),   LAST(10, 45)};
static const uint8_t STRAIGHT[] = {TO(48, 0),  TO(48, 70), TO(22, 70), TO(60, 120),
                                   TO(98, 70), TO(72, 70), LAST(72, 0)};
static const uint8_t SLIGHT_RIGHT[] = {TO(25, 0),   TO(25, 57),   TO(61, 93),
                                       TO(43, 111), TO(104, 119), TO(96, 58),
                                       TO(78, 76),  TO(49, 47),   LAST(49, 0)};
static const uint8_t SLIGHT_LEFT[] = {TO(71, 0),   TO(71, 47), TO(42, 76), TO(24, 58), TO(16, 119),
                                      TO(77, 111), TO(59, 93), TO(95, 57), LAST(95, 0)};
static const uint8_t RIGHT[] = {TO(10, 0),    TO(10, 58),  BEND(10, 92), TO(44, 92), TO(72, 92),
                                TO(72, 118),  TO(120, 80), TO(72, 42),   TO(72, 68), TO(46, 68),
                                BEND(34, 68), TO(34, 56),  LAST(34, 0)};
static const uint8_t LEFT[] = {TO(86, 0),     TO(86, 56),  BEND(86, 68), TO(74, 68), TO(48, 68),
                               TO(48, 42),    TO(0, 80),   TO(48, 118),  TO(48, 92), TO(76, 92),
                               BEND(110, 92), TO(110, 58), LAST(110, 0)};
static const uint8_t SHARP_RIGHT[] = {TO(10, 0),  TO(10, 104), BEND(10, 126), TO(30, 113),
                                      TO(87, 56), TO(105, 74), TO(113, 13),   TO(52, 21),
                                      TO(70, 39), TO(34, 75),  LAST(34, 0)};
static const uint8_t SHARP_LEFT[] = {TO(86, 0),      TO(86, 75),   TO(50, 39),  TO(68, 21),
                                     TO(7, 13),      TO(15, 74),   TO(33, 56),  TO(90, 113),
                                     BEND(110, 126), TO(110, 104), LAST(110, 0)};
static const uint8_t U_TURN[] = {
    TO(112, 0), TO(88, 0),     TO(88, 72),  BEND(88, 94),   TO(69, 94),   BEND(50, 94),
    TO(50, 72), TO(50, 55),    TO(76, 55),  TO(38, 8),      TO(0, 55),    TO(26, 55),
    TO(26, 72), BEND(26, 118), TO(69, 118), BEND(112, 118), LAST(112, 72)};
static const uint8_t ROUNDABOUT[] = {
    TO(60, 120),   BEND(81, 120), BEND(110, 91),      BEND(110, 49),      BEND(81, 20),
    BEND(39, 20),  BEND(10, 49),  BEND(10, 91),       LAST_BEND(39, 120), TO(60, 105),
    BEND(46, 105), BEND(25, 84),  BEND(25, 56),       BEND(46, 35),       BEND(74, 35),
    BEND(95, 56),  BEND(95, 84),  LAST_BEND(74, 105), TO(48, 0),          TO(48, 22),
    TO(72, 22),    LAST(72, 0)};
static const uint8_t FINISH[] = {
    TO(7, 0),    TO(7, 120),   TO(113, 120), TO(113, 46),  TO(20, 46),   LAST(20, 0),
    TO(20, 73),  TO(40, 73),   TO(40, 93),   LAST(20, 93), TO(41, 53),   TO(61, 53),
    TO(61, 72),  LAST(41, 72), TO(41, 94),   TO(61, 94),   TO(61, 113),  LAST(41, 113),
    TO(62, 73),  TO(82, 73),   TO(82, 93),   LAST(62, 93), TO(83, 53),   TO(106, 53),
    TO(106, 72), LAST(83, 72), TO(83, 94),   TO(106, 94),  TO(106, 113), LAST(83, 113)};

static const struct {
    const uint8_t *points;
    uint32_t size_bytes;
} SHAPES[OBC_ICON_COUNT] = {
    [OBC_ICON_FLAG] = {FLAG, sizeof FLAG},
    [OBC_ICON_DROP] = {DROP, sizeof DROP},
    [OBC_ICON_CUTLERY] = {CUTLERY, sizeof CUTLERY},
    [OBC_ICON_BASKET] = {BASKET, sizeof BASKET},
    [OBC_ICON_BED] = {BED, sizeof BED},
    [OBC_ICON_TENT] = {TENT, sizeof TENT},
    [OBC_ICON_MOUNTAIN] = {MOUNTAIN, sizeof MOUNTAIN},
    [OBC_ICON_WARNING] = {WARNING, sizeof WARNING},
    [OBC_ICON_SPANNER] = {SPANNER, sizeof SPANNER},
    [OBC_ICON_CROSS] = {CROSS, sizeof CROSS},
    [OBC_ICON_CAMERA] = {CAMERA, sizeof CAMERA},
    [OBC_ICON_WC] = {WC, sizeof WC},
    [OBC_ICON_TRAIN] = {TRAIN, sizeof TRAIN},
    [OBC_ICON_CHEQUERS] = {CHEQUERS, sizeof CHEQUERS},
    [OBC_ICON_CHEVRON] = {CHEVRON, sizeof CHEVRON},
    [OBC_ICON_STRAIGHT] = {STRAIGHT, sizeof STRAIGHT},
    [OBC_ICON_SLIGHT_RIGHT] = {SLIGHT_RIGHT, sizeof SLIGHT_RIGHT},
    [OBC_ICON_RIGHT] = {RIGHT, sizeof RIGHT},
    [OBC_ICON_SHARP_RIGHT] = {SHARP_RIGHT, sizeof SHARP_RIGHT},
    [OBC_ICON_SLIGHT_LEFT] = {SLIGHT_LEFT, sizeof SLIGHT_LEFT},
    [OBC_ICON_LEFT] = {LEFT, sizeof LEFT},
    [OBC_ICON_SHARP_LEFT] = {SHARP_LEFT, sizeof SHARP_LEFT},
    [OBC_ICON_U_TURN] = {U_TURN, sizeof U_TURN},
    [OBC_ICON_ROUNDABOUT] = {ROUNDABOUT, sizeof ROUNDABOUT},
    [OBC_ICON_FINISH] = {FINISH, sizeof FINISH},
};

void obc_icon_draw(obc_lettering *sheet, obc_canvas *canvas, obc_icon icon, obc_icon_place place,
                   obc_lettering_colors colors)
{
    const int32_t half = SIDE_UNITS / 2;
    const obc_outline outline = {.points = SHAPES[icon].points,
                                 .point_count = SHAPES[icon].size_bytes / 2,
                                 .box = {{-half, -half}, {half, half}}};
    const uint32_t length = obc_hypot(obc_magnitude(place.up.x), obc_magnitude(place.up.y));
    const float step_q16 = (float)place.size_q8 * (256.0F / SIDE_UNITS) / (float)length;
    const obc_point unit_q16 = {(int32_t)(-(float)place.up.y * step_q16),
                                (int32_t)((float)place.up.x * step_q16)};
    obc_lettering_draw(sheet, canvas, &outline, (obc_glyph_place){place.centre_q8, unit_q16},
                       colors);
}
