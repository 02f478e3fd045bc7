// A state written out as words, with times and indices relative to the present, so that equal
// descriptions have equal futures.
#ifndef SCHEDC_ENGINE_DESCRIPTION_H
#define SCHEDC_ENGINE_DESCRIPTION_H

#include "runtime/engine/state.h"

#include <string.h>

typedef struct {
    Arena *arena;
    LIST(uint64_t) words;
} Description;

static inline void describe(Description *description, uint64_t word)
{
    LIST_PUSH(description->arena, description->words, word);
}

static inline uint64_t mix_in(uint64_t hash, uint64_t word)
{
    return (hash << 7 | hash >> 57) + word * 0x9e3779b97f4a7c15U;
}

static inline bool same_description(const Description *a, const Description *b)
{
    return a->words.count == b->words.count &&
           (!a->words.count ||
            memcmp(a->words.items, b->words.items, a->words.count * sizeof(uint64_t)) == 0);
}

// The whole pipeline, at the start of a cycle. Replaces what the description held.
void describe_pipeline(const Simulation *sim, Description *description);

// The part of that description that is not about single ops. Returns its length.
size_t outline_pipeline(const Simulation *sim, uint64_t *words);
size_t longest_outline(const Simulation *sim);

#endif
