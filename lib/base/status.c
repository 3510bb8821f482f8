#include "obc/base.h"

const char *obc_status_text(obc_status status)
{
    switch (status) {
    case OBC_OK:
        return "no error";
    case OBC_ERR_ARGUMENT:
        return "argument out of range";
    case OBC_ERR_READ:
        return "read failed";
    case OBC_ERR_NOT_A_MAP:
        return "not a map";
    case OBC_ERR_VERSION:
        return "unsupported map version";
    case OBC_ERR_STRUCTURE:
        return "damaged map structure";
    case OBC_ERR_MALFORMED:
        return "malformed feature";
    case OBC_ERR_CAPACITY:
        return "too large for the memory provided";
    }
    return "unknown status";
}
