#include "host/frames/own_frame.h"

#include "host/codec/image.h"

/* A picture that was compressed anew has lost our note, but the manifest still knows its pixels. */
static bool has_pixels_of(const char *path, const obc_frame_record *listed)
{
    g_auto(obc_image) image = {0};
    return listed && obc_png_read(&image, path, NULL) && obc_image_hash(&image) == listed->hash;
}

static bool is_own_without_note(const char *path, const obc_frame_record *listed)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           !obc_file_is_of_kind(path, OBC_FILE_FRAME) &&
           (obc_png_is_from_first_release(path) || has_pixels_of(path, listed));
}

bool obc_is_own_frame(const char *path, const obc_frame_record *listed)
{
    return obc_file_is_of_kind(path, OBC_FILE_FRAME) || is_own_without_note(path, listed);
}

obc_output *obc_outputs_add_frame(obc_outputs *outputs, const char *path,
                                  const obc_frame_record *listed, GError **error)
{
    return obc_outputs_add(outputs, path,
                           is_own_without_note(path, listed) ? OBC_FILE_PICTURE : OBC_FILE_FRAME,
                           error);
}
