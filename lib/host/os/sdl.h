/* Starts SDL for the programs that have a window. The others must not need SDL, so this is only a
 * header. */
#ifndef OBC_HOST_OS_SDL_H
#define OBC_HOST_OS_SDL_H

#include <SDL.h>
#include <glib.h>
#include <stdbool.h>

/* Fails if there is no display, where SDL itself would open a window that nobody can see. */
static inline bool obc_sdl_start(void)
{
    static const char *const unseen[] = {"offscreen", "dummy", NULL};
    if (SDL_Init(SDL_INIT_VIDEO) == 0 && !g_strv_contains(unseen, SDL_GetCurrentVideoDriver()))
        return true;
    SDL_SetError("there is no display");
    return false;
}

#endif
