#include "gpu/resident.h"

#include <math.h>

#include "base/ground.h"
#include "gpu/culling.h"

/* A failed upload is detected by asking for the buffer's size, because glGetError could take one of
 * the host's own errors from the queue. */
static bool upload(GLuint buffer, const void *items, size_t bytes, obc_gl_stats *stats)
{
    GLint size = 0;
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, items, GL_STATIC_DRAW);
    glGetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &size);
    stats->bytes_uploaded += bytes;
    return (size_t)size == bytes;
}

#define UPLOAD(scene, buffer, vec, stats)                                                          \
    upload((scene)->buffers[buffer], (vec).items, (vec).count * sizeof *(vec).items, stats)

bool obc_gl_resident_load(obc_gl_resident *scene, obc_gl_mesh *mesh, bool merges_draws,
                          obc_gl_stats *stats)
{
    obc_gl_resident_clear(scene);
    scene->layout = mesh->layout;
    mesh->layout = (obc_gl_layout){0};
    for (obc_gl_list_kind kind = 0; kind < OBC_GL_LIST_COUNT; kind++)
        obc_gl_make_list(&scene->layout, kind, merges_draws, &scene->lists[kind]);
    if (mesh->relief.count > 0)
        scene->relief = obc_gl_new_texture(GL_LINEAR, GL_ALPHA, scene->layout.relief_size.x,
                                           scene->layout.relief_size.y, mesh->relief.items);
    stats->bytes_uploaded += mesh->relief.count;
    glGenBuffers(OBC_GL_BUFFER_COUNT, scene->buffers);
    if (UPLOAD(scene, OBC_GL_FILL_BUFFER, mesh->fills, stats) &&
        UPLOAD(scene, OBC_GL_INDEX_BUFFER, mesh->indices, stats) &&
        UPLOAD(scene, OBC_GL_STROKE_BUFFER, mesh->strokes, stats) &&
        UPLOAD(scene, OBC_GL_SPRITE_BUFFER, mesh->sprites, stats))
        return true;
    obc_gl_resident_clear(scene);
    return false;
}

void obc_gl_resident_clear(obc_gl_resident *scene)
{
    glDeleteBuffers(OBC_GL_BUFFER_COUNT, scene->buffers);
    glDeleteTextures(1, &scene->relief);
    obc_gl_layout_clear(&scene->layout);
    for (size_t i = 0; i < OBC_GL_LIST_COUNT; i++)
        vec_free(&scene->lists[i]);
    *scene = (obc_gl_resident){0};
}

typedef struct {
    GLint count; /* 0 if the attribute is not used */
    GLenum type;
    size_t offset;
} field;

typedef struct {
    obc_gl_buffer buffer;
    GLsizei stride;
    field fields[OBC_GL_A_COUNT];
} stream;

#define PAINT_FIELDS(vertex)                                                                       \
    {4, GL_UNSIGNED_BYTE, offsetof(vertex, paint.rgb)},                                            \
    {                                                                                              \
        4, GL_UNSIGNED_BYTE, offsetof(vertex, paint.rank)                                          \
    }

static const stream FILL_STREAM = {OBC_GL_FILL_BUFFER,
                                   sizeof(obc_gl_fill_vertex),
                                   {{2, GL_FLOAT, 0}, PAINT_FIELDS(obc_gl_fill_vertex)}};

static const stream STROKE_STREAM = {OBC_GL_STROKE_BUFFER,
                                     sizeof(obc_gl_stroke_vertex),
                                     {{4, GL_FLOAT, 0},
                                      PAINT_FIELDS(obc_gl_stroke_vertex),
                                      {2, GL_FLOAT, offsetof(obc_gl_stroke_vertex, along_udeg)},
                                      {4, GL_BYTE, offsetof(obc_gl_stroke_vertex, mitres)}}};

static const stream SPRITE_STREAM = {
    OBC_GL_SPRITE_BUFFER,
    sizeof(obc_gl_sprite_vertex),
    {{4, GL_FLOAT, 0},
     PAINT_FIELDS(obc_gl_sprite_vertex),
     {4, GL_FLOAT, offsetof(obc_gl_sprite_vertex, texel)},
     {3, GL_FLOAT, offsetof(obc_gl_sprite_vertex, px_per_texel)},
     {4, GL_UNSIGNED_BYTE, offsetof(obc_gl_sprite_vertex, halo_rgb)}}};

static void bind_stream(const obc_gl_resident *scene, const stream *source)
{
    glBindBuffer(GL_ARRAY_BUFFER, scene->buffers[source->buffer]);
    for (GLuint i = 0; i < OBC_GL_A_COUNT; i++) {
        const field *own = &source->fields[i];
        (own->count > 0 ? glEnableVertexAttribArray : glDisableVertexAttribArray)(i);
        if (own->count > 0)
            glVertexAttribPointer(i, own->count, own->type, GL_FALSE, source->stride,
                                  GSIZE_TO_POINTER(own->offset));
    }
}

/* Returns the pixel on which the scene's centre falls. The large terms are subtracted as integers,
 * so that the float loses no precision. */
static float origin_px(obc_axis axis, uint32_t shift, obc_point centre_udeg, int32_t corner_px)
{
    const int64_t sum =
        axis.offset + (int64_t)axis.per_lon * centre_udeg.x + (int64_t)axis.per_lat * centre_udeg.y;
    return (float)((ldexp((double)sum, -(int)shift) - 0.5) / OBC_SUBPX - corner_px);
}

static obc_gl_projection projection_of(const obc_gl_plan *plan, const obc_viewport *view,
                                       obc_point corner_px)
{
    if (view->is_mercator) {
        const float px =
            view->camera.equator_px / (float)OBC_TURN_UDEG / (float)view->subpx_per_udeg;
        const float sine_px = -(float)view->x.per_lat * px;
        const float cosine_px = -(float)view->y.per_lat * px;
        const obc_point centre = obc_viewport_to_screen(view, plan->centre_udeg);
        return (obc_gl_projection){{cosine_px, -sine_px, -sine_px, -cosine_px},
                                   {(float)centre.x / OBC_SUBPX - (float)corner_px.x,
                                    (float)centre.y / OBC_SUBPX - (float)corner_px.y}};
    }
    const float unit = ldexpf(1.0F / OBC_SUBPX, -(int)view->shift);
    return (obc_gl_projection){{(float)view->x.per_lon * unit, (float)view->y.per_lon * unit,
                                (float)view->x.per_lat * unit, (float)view->y.per_lat * unit},
                               {origin_px(view->x, view->shift, plan->centre_udeg, corner_px.x),
                                origin_px(view->y, view->shift, plan->centre_udeg, corner_px.y)}};
}

static void set_ground(const obc_gl_program *program, const obc_gl_plan *plan,
                       const obc_viewport *view, obc_point corner_px)
{
    const GLint *at = program->uniforms;
    const float north = (float)view->subpx_per_udeg;
    const float sine = -(float)view->x.per_lat / north;
    const float cosine = -(float)view->y.per_lat / north;
    const obc_gl_projection to_px = projection_of(plan, view, corner_px);
    glUniformMatrix2fv(at[OBC_GL_U_TURN], 1, GL_FALSE, (GLfloat[]){cosine, -sine, sine, cosine});
    glUniform1f(at[OBC_GL_U_PX_PER_UDEG], north * ldexpf(1.0F / OBC_SUBPX, -(int)view->shift));
    glUniformMatrix2fv(at[OBC_GL_U_GROUND], 1, GL_FALSE, to_px.ground);
    glUniform2fv(at[OBC_GL_U_ORIGIN], 1, to_px.origin_px);
}

static void set_view(const obc_gl_program *program, const obc_gl_plan *plan,
                     const obc_gl_window *window, bool is_sprite)
{
    const obc_gl_view_state *state = window->state;
    const obc_viewport *view = &state->viewport;
    const GLint *at = program->uniforms;
    const obc_box box = window->box_px;
    GLfloat shown[OBC_CATEGORY_COUNT];
    for (size_t i = 0; i < OBC_CATEGORY_COUNT; i++)
        shown[i] = view->camera.hidden_categories >> i & 1U ? 0 : 1;

    set_ground(program, plan, view, box.min);
    glUniform2f(at[OBC_GL_U_SIZE], (float)(box.max.x - box.min.x), (float)(box.max.y - box.min.y));
    glUniform1f(at[OBC_GL_U_SCALE_CODE],
                (float)(is_sprite ? obc_scale_code(obc_scale_at(state->label_mpp))
                                  : state->feature_scale_code));
    glUniform4fv(at[OBC_GL_U_SHOWN], 1, shown);

    const float per_px = 1 / (float)obc_scale_px(state->scale, 1);
    const float per_fragment = per_px / (float)window->factor;
    glUniform4f(at[OBC_GL_U_TO_BITS], per_fragment, -per_fragment,
                (float)box.min.x * per_px - (float)window->corner_px.x * per_fragment,
                (float)box.max.y * per_px + (float)window->corner_px.y * per_fragment);
}

static void set_pass_styles(const obc_gl_program *program, const obc_gl_layout *layout,
                            size_t block, obc_scale scale)
{
    GLfloat values[OBC_GL_BLOCK_PASS_STYLES][4];
    const size_t count =
        MIN(layout->pass_styles.count - block * OBC_GL_BLOCK_PASS_STYLES, OBC_GL_BLOCK_PASS_STYLES);
    for (size_t i = 0; i < count; i++) {
        const obc_gl_pass_style pass_style =
            layout->pass_styles.items[block * OBC_GL_BLOCK_PASS_STYLES + i];
        const obc_pass_line line =
            obc_pass_line_at(&layout->styles->styles[pass_style.layer], scale, pass_style.pass);
        const float period_px = (float)(line.rhythm.on_px + line.rhythm.off_px);
        values[i][0] = (float)line.width_px / 2;
        values[i][1] = (float)line.offset_q8 / 256;
        values[i][2] = (float)line.rhythm.on_px;
        values[i][3] = line.has_arrows ? -period_px : period_px;
    }
    glUniform4fv(program->uniforms[OBC_GL_U_PASS_STYLES], (GLsizei)count, values[0]);
}

static void set_pipeline(const obc_gl_resident *scene, const obc_gl *engine, obc_gl_range range,
                         const obc_gl_window *window)
{
    static const stream *const streams[] = {&FILL_STREAM, &FILL_STREAM, &FILL_STREAM,
                                            &STROKE_STREAM, &SPRITE_STREAM};
    const obc_gl_program_id id = (obc_gl_program_id)MIN(range.pipeline, OBC_GL_SYMBOLS);
    const obc_gl_program *program = &engine->programs[id];
    const bool is_sprite = id == OBC_GL_SPRITE_PROGRAM;
    glUseProgram(program->name);
    bind_stream(scene, streams[id]);
    set_view(program, &scene->layout.plan, window, is_sprite);
    if (is_sprite)
        obc_gl_patch_use(window->patch, program, &window->state->viewport, window->box_px.min);
    glDepthMask(range.pipeline == OBC_GL_FILLS);
    (is_sprite || range.pipeline == OBC_GL_RELIEF ? glEnable : glDisable)(GL_BLEND);
    const bool multiplies = range.pipeline == OBC_GL_RELIEF && range.group == OBC_GL_SHADOW;
    glBlendFunc(multiplies ? GL_ZERO : GL_ONE, multiplies ? GL_SRC_COLOR : GL_ONE_MINUS_SRC_ALPHA);
    if (range.pipeline == OBC_GL_STROKES)
        set_pass_styles(program, &scene->layout, range.group, window->state->scale);
    glUniform1f(program->uniforms[OBC_GL_U_PART], (float)range.pipeline - OBC_GL_ICONS);
    glBindTexture(GL_TEXTURE_2D, is_sprite && range.group < engine->pages.count
                                     ? engine->pages.items[range.group]
                                     : engine->patterns);
    if (range.pipeline == OBC_GL_RELIEF) {
        glUniform4fv(program->uniforms[OBC_GL_U_TO_TEXELS], 1, scene->layout.to_relief);
        glUniform1f(program->uniforms[OBC_GL_U_PART], (float)range.group);
        glBindTexture(GL_TEXTURE_2D, scene->relief);
    }
}

static void draw_runs(const obc_gl_runs *runs, bool is_area, obc_gl_stats *stats)
{
    const int64_t start_us = g_get_monotonic_time();
    if (is_area)
        glMultiDrawElements(GL_TRIANGLES, runs->counts.items, GL_UNSIGNED_INT, runs->offsets.items,
                            (GLsizei)runs->counts.count);
    else
        glMultiDrawArrays(GL_QUADS, runs->firsts.items, runs->counts.items,
                          (GLsizei)runs->counts.count);
    stats->draw_call_us += g_get_monotonic_time() - start_us;
    stats->draw_calls++;
    stats->triangles += runs->total / (is_area ? 3 : 2);
}

void obc_gl_resident_draw(const obc_gl_resident *scene, const obc_gl *engine, obc_gl_list_kind kind,
                          const obc_gl_window *window, obc_box part_px, obc_gl_stats *stats)
{
    const obc_box box = window->box_px;
    glViewport(window->corner_px.x, window->corner_px.y, (box.max.x - box.min.x) * window->factor,
               (box.max.y - box.min.y) * window->factor);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, scene->buffers[OBC_GL_INDEX_BUFFER]);
    if (kind == OBC_GL_GROUND_BY_DEPTH)
        glEnable(GL_DEPTH_TEST);
    const obc_gl_projection to_px =
        projection_of(&scene->layout.plan, &window->state->viewport, (obc_point){0, 0});
    /* A mitre reaches twice as far as its stroke. */
    int32_t stroke_px = 0;
    for (uint32_t layer = 0; layer < scene->layout.styles->layer_count; layer++)
        stroke_px = obc_max(stroke_px, 2 * obc_style_reach_px(&scene->layout.styles->styles[layer],
                                                              window->state->scale));
    const obc_gl_range_list *list = &scene->lists[kind];
    obc_gl_runs runs = {0};
    for (size_t i = 0; i < list->count; i++) {
        const obc_gl_range range = list->items[i];
        if (range.pipeline == OBC_GL_RELIEF && window->state->viewport.camera.hides_relief)
            continue;
        if (i == 0 || range.pipeline != list->items[i - 1].pipeline ||
            range.group != list->items[i - 1].group)
            set_pipeline(scene, engine, range, window);
        obc_gl_cull(&scene->layout, range, &to_px,
                    obc_box_grow(part_px, range.pipeline == OBC_GL_STROKES ? stroke_px : 0), &runs);
        if (runs.total > 0)
            draw_runs(&runs, range.pipeline <= OBC_GL_RELIEF, stats);
    }
    obc_gl_runs_clear(&runs);
    for (GLuint i = 0; i < OBC_GL_A_COUNT; i++)
        glDisableVertexAttribArray(i);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
}
