/* The engine's interface, with the private types that its parts share. */
#ifndef OBC_GPU_GPU_H
#define OBC_GPU_GPU_H

#include "obc/gl.h"
#include "render/viewport.h"
#include "scene/scene.h"

#endif
