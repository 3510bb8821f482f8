/* A layer's "match": tests on an object's tags. */
#ifndef OBCM_BUILD_MATCH_H
#define OBCM_BUILD_MATCH_H

#include "host/codec/json.h"
#include "host/os/vec.h"
#include "host/tags/tag.h"

/* Numbers the keys that matter, so that an object's tags become an array of values. */
typedef struct {
    GHashTable *numbers; /* from a key to its number plus one */
    uint32_t count;
} tag_keys;

void tag_keys_init(tag_keys *keys);
void tag_keys_clear(tag_keys *keys);
uint32_t tag_keys_add(tag_keys *keys, const char *key);

/* Negative if the key was never added. */
int32_t tag_keys_find(const tag_keys *keys, const char *key);

typedef enum { TEST_ONE_OF, TEST_NONE_OF, TEST_ABSENT, TEST_RANGE } test_kind;

typedef struct {
    uint32_t key;
    char *key_name;
    test_kind kind;
    char **values;     /* "*" stands for anything but "no" */
    bool splits_lists; /* Any entry of "a;b" may then be the one that matches. */
    double min;
    double max;
    double step; /* if not 0, the number must be a multiple of it */
} tag_test;

typedef VEC(tag_test) tag_rule;  /* holds if all its tests do */
typedef VEC(tag_rule) tag_match; /* holds if any of its rules does */

/* Reads the rules under one of the layer's keys. */
bool tag_match_parse(tag_match *match, obc_json_object layer, const char *key, tag_keys *keys);
void tag_match_clear(tag_match *match);

/* `values` has an entry for each key, NULL where the object lacks it. */
bool tag_match_holds(const tag_match *match, const char *const *values);

bool tag_match_reads(const tag_match *match, const char *key);

/* Fails for a key that starts with @ and is none of ours. */
bool tag_key_check(obc_json_object object, const char *key);

#endif
