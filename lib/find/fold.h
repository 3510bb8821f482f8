/* Folds a name or a typed text to the letters that a search compares: no case, no accents and no
 * punctuation. The index is made with the same code, which makes it part of the format. */
#ifndef OBC_FIND_FOLD_H
#define OBC_FIND_FOLD_H

#include <stdbool.h>
#include <stdint.h>

#define OBC_MAX_FOLDED_LETTERS 128

typedef struct {
    uint16_t letters[OBC_MAX_FOLDED_LETTERS];
    /* Where a word starts, this is how many letters it has. Elsewhere it is 0. */
    uint8_t word_letters[OBC_MAX_FOLDED_LETTERS];
    uint32_t count;
} obc_folded;

/* Chinese and Japanese have no spaces, so in a name each of their characters also starts a word,
 * which runs on to the next real break. */
typedef enum { OBC_FOLD_TYPED, OBC_FOLD_NAME } obc_fold_mode;

/* The text ends after `size` bytes or at a NUL. Bytes that are not UTF-8 part words, and letters
 * that do not fit are left out. */
void obc_fold(const char *text, uint32_t size, obc_fold_mode mode, obc_folded *folded);

#endif
