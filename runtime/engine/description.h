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

static inline bool same_description(const Description *a, const Description *b)
{
    return a->words.count == b->words.count &&
           (!a->words.count ||
            memcmp(a->words.items, b->words.items, a->words.count * sizeof(uint64_t)) == 0);
}

// The whole pipeline, at the start of a cycle. Replaces what the description held.
void describe_pipeline(const Simulation *sim, Description *description);

// What is quick to take of that description, and tells most states apart. It has no padding.
typedef struct {
    Bank free_pools;
    Timeless timeless;
    uint32_t in_flight;
    const Plan *next_plan;
    uint64_t progress;     // of the oldest op
    uint32_t undispatched; // in the micro-op queue
    uint32_t unit_words;
} Outline;

// The state of the units goes to `words`, which must have room for most_unit_words().
void outline_pipeline(const Simulation *sim, Outline *outline, uint64_t *words);
size_t most_unit_words(const Simulation *sim);

// A hash of the progress of every other op in flight, which takes longer.
uint64_t progress_of_all(const Simulation *sim);

#endif
