// Finds the moment at which a simulation's whole state repeats.
//
// An outline of the state is sampled every few iterations. When one comes back, the two states
// can often be compared in hindsight. Otherwise the state earns a full description, with which
// later ones are compared; one that does not come back is replaced after ever longer waits, as in
// Brent's method.
#ifndef SCHEDC_ENGINE_PERIOD_H
#define SCHEDC_ENGINE_PERIOD_H

#include "runtime/engine/description.h"
#include "runtime/engine/hindsight.h"

enum { REMEMBERED_SAMPLES = 64 };

typedef struct {
    Outline outline;
    uint64_t signature; // a hash of most of it, and of the units
    uint32_t earlier;   // the number of the last sample in its bucket, or 0
    Moment moment;
} Sample;

typedef struct {
    Index stride;   // the least ops between samples
    Index due;      // the op at which the next one is taken
    uint32_t count; // samples are numbered from 1
    uint32_t buckets[REMEMBERED_SAMPLES];
    Sample *samples;      // a ring
    uint64_t *unit_words; // likewise
    size_t unit_room;
    uint32_t false_alarms;

    // The state that may come back
    uint64_t candidate_signature;
    Moment candidate;
    Description described, current;
    uint32_t patience, expiry;
} PeriodSearch;

typedef struct {
    Cycle cycles;
    Index ops;
} Period;

void period_search_start(PeriodSearch *search, const Simulation *sim);

// Sets the period if the state has been seen before.
void take_sample(PeriodSearch *search, const Simulation *sim, Period *period);

#endif
