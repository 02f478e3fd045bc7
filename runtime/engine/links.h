// Follows an op's reads to their last writers, and records its own writes.
#ifndef SCHEDC_ENGINE_LINKS_H
#define SCHEDC_ENGINE_LINKS_H

#include "runtime/engine/state.h"

// `aliased_parts` is the most parts that a register can have once it is followed through an alias.
void make_room_for_links(Simulation *sim, unsigned aliased_parts);

// These are for the op that is next.
void record_writes(Simulation *sim, Plan *plan);
void link_and_record(Simulation *sim, Plan *plan);

void mark_zero(Simulation *sim, const Write *write, bool zero);

static inline uint16_t target_of(const Simulation *sim, uint16_t reg)
{
    return sim->machine->renamings[reg].target;
}

// The register itself, and then its parts.
static inline uint16_t covered(const Register *info, uint16_t reg, unsigned n)
{
    return n ? info->parts[n - 1] : reg;
}

// 0 if there is no writer, or if it is too old to matter.
static inline uint32_t writer_distance(const Simulation *sim, const Mapping *mapping)
{
    Index distance = sim->pipeline.next + 1 - mapping->writer;
    return mapping->writer && distance <= sim->ring_mask ? (uint32_t)distance : 0;
}

#endif
