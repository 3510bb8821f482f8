#include "style/class_memo.h"

#include <string.h>

#include "base/checksum.h"

int32_t memo_find_key(class_memo *memo, const tag_keys *keys, const char *text)
{
    const size_t slot = (uintptr_t)text / 2 % MEMO_KEYS;
    if (memo->keys[slot].text != text) {
        memo->keys[slot].text = text;
        memo->keys[slot].number = tag_keys_find(keys, text);
    }
    return memo->keys[slot].number;
}

void memo_forget_keys(class_memo *memo)
{
    memset(memo->keys, 0, sizeof memo->keys);
}

void signature_add(tag_signature *signature, uint32_t key, const char *value)
{
    const size_t value_bytes = strnlen(value, SIGNATURE_BYTES) + 1;
    const size_t size = signature->size + sizeof key + value_bytes;
    if (size > SIGNATURE_BYTES) {
        signature->size = SIGNATURE_BYTES + 1;
        return;
    }
    memcpy(signature->bytes + signature->size, &key, sizeof key);
    memcpy(signature->bytes + signature->size + sizeof key, value, value_bytes);
    signature->size = (uint32_t)size;
}

memo_slot *memo_slot_for(class_memo *memo, const tag_signature *signature)
{
    if (signature->size > SIGNATURE_BYTES)
        return NULL;
    return &memo->slots[obc_checksum(signature->bytes, signature->size, 0) % MEMO_SLOTS];
}

bool memo_slot_holds(const memo_slot *slot, const tag_signature *signature)
{
    return slot->signature.size == signature->size &&
           memcmp(slot->signature.bytes, signature->bytes, signature->size) == 0;
}
