/* Remembers the classes of recent objects by the tags that decided them. Most objects differ from
 * an earlier one only in tags such as a name or an address, so they need not be matched again. */
#ifndef OBCM_BUILD_STYLE_CLASS_MEMO_H
#define OBCM_BUILD_STYLE_CLASS_MEMO_H

#include "host/style/match.h"
#include "host/tags/meaning.h"

enum { SIGNATURE_BYTES = 124, MEMO_SLOTS = 2048, MEMO_KEYS = 1024 };

/* The tags that decide a class, end to end. */
typedef struct {
    uint32_t size; /* more than SIGNATURE_BYTES if they did not fit */
    uint8_t bytes[SIGNATURE_BYTES];
} tag_signature;

typedef struct {
    tag_signature signature;
    const struct object_class *class_of;
    tag_meaning meaning;
} memo_slot;

/* A memo serves one thread and one classifier. It is empty if it is all zero. */
typedef struct class_memo {
    memo_slot slots[MEMO_SLOTS];
    struct {
        const char *text;
        int32_t number;
    } keys[MEMO_KEYS];
} class_memo;

/* Gives what tag_keys_find does. A block of a PBF stores each key once, so keys are remembered by
 * their address, and must be forgotten before their memory is used for other text. */
int32_t memo_find_key(class_memo *memo, const tag_keys *keys, const char *text);
void memo_forget_keys(class_memo *memo);

void signature_add(tag_signature *signature, uint32_t key, const char *value);

/* Returns the one slot that the signature may have, or NULL if it is too long to be remembered. */
memo_slot *memo_slot_for(class_memo *memo, const tag_signature *signature);

bool memo_slot_holds(const memo_slot *slot, const tag_signature *signature);

#endif
