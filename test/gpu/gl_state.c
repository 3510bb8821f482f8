/* The engine in a host that has set everything otherwise. */
#include "gpu/fixture.h"

static const GLenum SWITCHES[] = {GL_ALPHA_TEST,        GL_BLEND,       GL_COLOR_LOGIC_OP,
                                  GL_CULL_FACE,         GL_DEPTH_TEST,  GL_SCISSOR_TEST,
                                  GL_STENCIL_TEST,      GL_CLIP_PLANE0, GL_POLYGON_STIPPLE,
                                  GL_TEXTURE_2D,        GL_LIGHTING,    GL_PRIMITIVE_RESTART,
                                  GL_RASTERIZER_DISCARD};

static const GLenum VALUES[] = {
    GL_CURRENT_PROGRAM,
    GL_ACTIVE_TEXTURE,
    GL_TEXTURE_BINDING_2D,
    GL_ARRAY_BUFFER_BINDING,
    GL_ELEMENT_ARRAY_BUFFER_BINDING,
    GL_PIXEL_UNPACK_BUFFER_BINDING,
    GL_DRAW_FRAMEBUFFER_BINDING,
    GL_READ_FRAMEBUFFER_BINDING,
    GL_RENDERBUFFER_BINDING,
    GL_VERTEX_ARRAY_BINDING,
    GL_VIEWPORT,
    GL_SCISSOR_BOX,
    GL_COLOR_WRITEMASK,
    GL_DEPTH_WRITEMASK,
    GL_DEPTH_FUNC,
    GL_DEPTH_RANGE,
    GL_DEPTH_CLEAR_VALUE,
    GL_COLOR_CLEAR_VALUE,
    GL_BLEND_SRC_RGB,
    GL_BLEND_DST_ALPHA,
    GL_BLEND_EQUATION_RGB,
    GL_POLYGON_MODE,
    GL_UNPACK_ALIGNMENT,
    GL_UNPACK_ROW_LENGTH,
    GL_VERTEX_ARRAY,
    GL_DITHER,
    GL_MULTISAMPLE,
    GL_ATTRIB_STACK_DEPTH,
    GL_CLIENT_ATTRIB_STACK_DEPTH,
    GL_ALPHA_SCALE,
    GL_CLIP_ORIGIN,
};

static const char *describe_state(void)
{
    const char *text = "";
    for (size_t i = 0; i < G_N_ELEMENTS(SWITCHES); i++)
        text = format("%s%d", text, glIsEnabled(SWITCHES[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(VALUES); i++) {
        GLfloat values[4] = {0};
        glGetFloatv(VALUES[i], values);
        text = format("%s %x=%g,%g,%g,%g", text, VALUES[i], (double)values[0], (double)values[1],
                      (double)values[2], (double)values[3]);
    }
    for (GLuint i = 0; i < 16; i++) {
        GLint values[3] = {0};
        glGetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_ENABLED, values);
        glGetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, values + 1);
        glGetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_STRIDE, values + 2);
        text = format("%s %d,%d,%d", text, values[0], values[1], values[2]);
    }
    GLint active = 0;
    GLint first_texture = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    glActiveTexture(GL_TEXTURE0);
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &first_texture);
    glActiveTexture((GLenum)active);
    return format("%s %d", text, first_texture);
}

static void use_own_program(void)
{
    const char *const text = "void main() { gl_FragColor = vec4(1.0); }";
    const GLuint program = glCreateProgram();
    const GLuint shader = glCreateShader(GL_FRAGMENT_SHADER);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glLinkProgram(program);
    glUseProgram(program);
}

static void upset_everything(bool has_vertex_array)
{
    GLuint buffers[3];
    GLuint textures[2];
    GLuint array = 0;
    glGenBuffers(3, buffers);
    glGenTextures(2, textures);
    if (has_vertex_array)
        glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    use_own_program();
    glBindTexture(GL_TEXTURE_2D, textures[0]);
    glActiveTexture(GL_TEXTURE3);
    glBindTexture(GL_TEXTURE_2D, textures[1]);
    for (size_t i = 0; i < G_N_ELEMENTS(SWITCHES); i++)
        glEnable(SWITCHES[i]);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffers[2]);
    for (GLuint i = 1; i < 16; i += 4) {
        glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, 52, NULL);
        glEnableVertexAttribArray(i);
    }
    glEnableClientState(GL_VERTEX_ARRAY);
    glAlphaFunc(GL_NEVER, 0);
    glPrimitiveRestartIndex(5);
    glPixelTransferf(GL_ALPHA_SCALE, 0.5F);
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    glLogicOp(GL_INVERT);
    glCullFace(GL_FRONT_AND_BACK);
    glScissor(1, 2, 3, 4);
    glColorMask(GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_GREATER);
    glDepthRange(1, 0);
    glClearDepth(0.25);
    glBlendFunc(GL_DST_COLOR, GL_ZERO);
    glBlendEquation(GL_MIN);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 777);
}

static const bool VERTEX_ARRAYS[] = {false, true};

TEST_EACH(the_hosts_state_neither_matters_nor_changes, VERTEX_ARRAYS)
{
    obc_gl_settings settings = plain_settings();
    settings.supersample = 2;
    const obc_scene *scene = &map_of_sample()->map.scene;
    obc_gl_view view = view_of(60.17, 24.944, 2, 20);
    const obc_image expected =
        picture_of(obc_gl_map_new(engine_with(settings), scene, NULL, NULL), &view);
    blank_frame(&view);

    upset_everything(VERTEX_ARRAYS[_i]);
    const char *before = describe_state();
    obc_gl *engine = engine_with(settings);
    obc_gl_map *map = obc_gl_map_new(engine, scene, NULL, NULL);
    for (int round = 0; round < 2; round++) {
        view.is_moving = round == 0;
        settle(map, &view);
        obc_gl_map_draw(map, OBC_GL_ALL, &(obc_gl_target){0});
        ck_assert_str_eq(describe_state(), before);
    }
    obc_gl_map_free(map);
    obc_gl_free(engine);
    ck_assert_str_eq(describe_state(), before);
    const obc_image seen = read_frame();
    ck_assert_uint_eq(count_unlike(&expected, &seen), 0);
}

TEST(a_thread_without_a_context_is_refused)
{
    const obc_gl_settings settings = plain_settings();
    obc_gl_message message;
    ck_assert_ptr_null(obc_gl_new(&settings, &message));
    assert_has(message.text, "without a context");
}
