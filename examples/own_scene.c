/* Draws features that come from no map file: a named lake with an island, and a road past it.
 *
 *     cc own_scene.c $(pkg-config --cflags --libs obc) -o own_scene
 *     ./own_scene >frame.ppm */
#include <obc.h>
#include <stdio.h>

enum { SIDE_PX = 240, MOST_POINTS = 8 };
enum { WATER, ROAD, LAYER_COUNT };

typedef struct {
    uint16_t layer;
    uint32_t count;
    obc_box box_udeg;
    obc_point points_udeg[MOST_POINTS];
    uint8_t marks[MOST_POINTS];
} feature;

static const feature FEATURES[] = {
    {WATER,
     7,
     {{-800, -300}, {500, 800}},
     {{-800, 0}, {-300, 800}, {500, 500}, {200, -300}, {-300, 200}, {0, 450}, {100, 100}},
     {[3] = OBC_MARK_RING_END, [6] = OBC_MARK_RING_END}},
    {ROAD,
     4,
     {{-1200, -700}, {900, 1200}},
     {{-1200, -400}, {300, -700}, {900, 200}, {700, 1200}},
     {0}},
};

static const obc_text_label LABELS[] = {{"Saarijärvi", {-200, 0}, WATER}};

static uint8_t renderer_memory[OBC_RENDERER_BYTES];
static uint8_t pixels[SIDE_PX * SIDE_PX];

/* A larger source would ask an index what lies in the box. */
static void visit(void *source, const obc_query *query, obc_faults *faults)
{
    (void)source;
    (void)faults;
    const obc_box view = query->region.box;
    for (size_t i = 0; i < sizeof FEATURES / sizeof *FEATURES; i++) {
        const obc_box box = FEATURES[i].box_udeg;
        if (box.min.x <= view.max.x && view.min.x <= box.max.x && box.min.y <= view.max.y &&
            view.min.y <= box.max.y)
            query->found(query->context, &(obc_candidate){.token = i,
                                                          .box = box,
                                                          .point_count = FEATURES[i].count,
                                                          .layer = FEATURES[i].layer});
    }
}

static obc_status decode(void *source, uint32_t lod, obc_token token, obc_geometry *geometry)
{
    (void)source;
    (void)lod;
    const feature *found = &FEATURES[token];
    if (found->count > geometry->capacity)
        return OBC_ERR_CAPACITY;
    for (uint32_t i = 0; i < found->count; i++) {
        geometry->points[i] = found->points_udeg[i];
        geometry->marks[i] = found->marks[i];
    }
    geometry->count = found->count;
    geometry->along_udeg = 0;
    return OBC_OK;
}

int main(void)
{
    obc_style styles[LAYER_COUNT];
    obc_style_init(&styles[WATER], OBC_AREA, 0x555F);
    obc_style_init(&styles[ROAD], OBC_LINE, 0xFD40);
    styles[WATER].label_color = 0x0015;
    styles[WATER].halo_color = 0xFFFF;
    styles[ROAD].z = 1;
    styles[ROAD].weight_q8 = 2 * 256;
    styles[ROAD].has_color2 = true; /* a black casing */

    obc_scene scene;
    obc_scene_init(&scene);
    scene.visit = visit;
    scene.decode = decode;
    scene.styles = styles;
    scene.layer_count = LAYER_COUNT;
    obc_scene_set_text_labels(&scene, LABELS, sizeof LABELS / sizeof *LABELS);

    obc_camera camera;
    obc_surface surface;
    obc_camera_init(&camera, SIDE_PX, SIDE_PX);
    obc_surface_init(&surface, OBC_PIXELS_RGB222, pixels, SIDE_PX, SIDE_PX);
    obc_renderer *renderer = obc_renderer_in(renderer_memory, sizeof renderer_memory);
    const obc_status status = obc_render(renderer, &scene, &camera, OBC_MODE_COMPLETE, &surface);

    printf("P6 %d %d 255\n", SIDE_PX, SIDE_PX);
    for (size_t i = 0; i < 3 * sizeof pixels; i++)
        putchar((pixels[i / 3] >> (4 - i % 3 * 2) & 3) * 85);
    return status != OBC_OK;
}
