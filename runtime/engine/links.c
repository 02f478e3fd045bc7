#include "runtime/engine/links.h"

// ---- Reads and order ----

static void add_link(Plan *plan, const Op *producer, uint32_t latency, Link link,
                     bool through_register)
{
    int32_t delay = (int32_t)latency - link.advance;
    link.delay = (uint32_t)MAX(delay, 0);
    link.overhang = delay - (int32_t)producer->latency;
    link.outlasts = through_register && (link.advance < 0 || link.overhang > 0);
    link.users = 1;
    plan->flags |= link.outlasts ? PLAN_OUTLASTED : 0;
    *plan->links_end++ = link;
}

static const Write *last_write(const Simulation *sim, const Mapping *mapping)
{
    return &sim->kernel.ops[mapping->position].writes[mapping->write];
}

static void link_to_writer(const Simulation *sim, Plan *plan, const Mapping *mapping,
                           int32_t advance, uint8_t read)
{
    const Write *write = last_write(sim, mapping);
    Link link = {.distance = writer_distance(sim, mapping),
                 .advance = advance,
                 .read = read,
                 .reg = write->reg};
    add_link(plan, &sim->kernel.ops[mapping->position], write->latency, link, true);
}

static int32_t advance_of(const Op *op, const Read *read, const Write *write)
{
    for (unsigned i = 0; i < op->forward_count; i++) {
        const Forward *forward = &op->forwards[i];
        if (forward->selectors >> read->selector & 1 &&
            (!forward->producer || forward->producer == write->producer))
            return forward->cycles;
    }
    return 0;
}

static bool same_write(const Mapping *a, const Mapping *b)
{
    return a->writer == b->writer && a->write == b->write;
}

HOT void link_read_to(const Simulation *sim, Plan *plan, uint8_t read, const Mapping *mapping)
{
    const Op *op = plan->op;
    if (writer_distance(sim, mapping))
        link_to_writer(sim, plan, mapping,
                       advance_of(op, &op->reads[read], last_write(sim, mapping)), read);
}

// Once to each distinct write of the register and its parts.
static void link_read(const Simulation *sim, Plan *plan, uint8_t read)
{
    const Mapping *mappings = sim->pipeline.mappings;
    uint16_t named = plan->op->reads[read].reg;
    uint16_t reg = mappings[named].alias ? mappings[named].alias : named;
    const Register *info = &sim->isa->registers[reg];
    Mapping whole = mappings[reg];
    link_read_to(sim, plan, read, &whole);
    EACH_ITEM (uint16_t, part, info->parts, info->part_count) {
        if (same_write(&mappings[*part], &whole))
            continue;
        const uint16_t *first = info->parts;
        while (!same_write(&mappings[*first], &mappings[*part]))
            first++;
        if (first == part)
            link_read_to(sim, plan, read, &mappings[*part]);
    }
}

static void link_dependencies(const Simulation *sim, Plan *plan)
{
    EACH_ITEM (Dependency, dependency, plan->op->dependencies, plan->op->dependency_count) {
        Link link = {.distance = dependency->distance, .read = NOT_A_READ, .reg = dependency->reg};
        if (link.distance <= sim->ring_mask)
            add_link(plan, op_before(&sim->kernel, (uint32_t)(plan - sim->plans), link.distance),
                     dependency->latency, link, false);
    }
}

static bool is_ordered_store(const Op *op)
{
    return (op->flags & (OP_ORDERED | OP_STORES)) == (OP_ORDERED | OP_STORES);
}

// Without barriers or aliasing, a run of loads ends only when all of it has issued. So a store
// may as well follow every memory op back to the last store, and loads need no bookkeeping.
static void link_store(const Simulation *sim, Plan *plan)
{
    const Op *older = plan->op;
    for (uint32_t distance = 1; distance <= sim->window; distance++) {
        older = (older == sim->kernel.ops ? older + sim->kernel.count : older) - 1;
        if (older->flags & OP_ORDERED)
            *plan->links_end++ = (Link){.distance = distance, .overhang = -(int32_t)older->latency};
        if (is_ordered_store(older))
            return;
    }
}

// ---- Writes ----

void mark_zero(Simulation *sim, const Write *write, bool zero)
{
    Mapping *mappings = sim->pipeline.mappings;
    uint16_t reg = write->clears ? target_of(sim, write->reg) : write->reg;
    const Register *info = &sim->isa->registers[reg];
    for (unsigned n = 0; n <= info->part_count; n++)
        mappings[covered(info, reg, n)].zero = zero;
    for (unsigned n = 0; n < info->whole_count && write->clears; n++)
        mappings[info->wholes[n]].zero = zero;
}

HOT void set_writer(Mapping *mapping, Mapping writer)
{
    mapping->writer = writer.writer;
    mapping->position = writer.position;
    mapping->alias = NO_REGISTER;
    mapping->write = writer.write;
}

HOT void map_write(Simulation *sim, const Write *write, Mapping writer)
{
    Mapping *mappings = sim->pipeline.mappings;
    uint16_t target = target_of(sim, write->reg);
    const Register *info = &sim->isa->registers[target];
    set_writer(&mappings[target], writer);
    EACH_ITEM (uint16_t, part, info->parts, info->part_count)
        set_writer(&mappings[*part], writer);
    EACH_ITEM (uint16_t, whole, info->wholes, write->clears ? info->whole_count : 0)
        set_writer(&mappings[*whole], writer);
}

// A partial write may overlap the older one, but ends at least a cycle after it.
static void link_partial_write(const Simulation *sim, Plan *plan, uint8_t index)
{
    const Write *write = &plan->op->writes[index];
    const Mapping *older = &sim->pipeline.mappings[target_of(sim, write->reg)];
    if (is_partial(sim->machine, write) && !in_order(sim) && writer_distance(sim, older))
        link_to_writer(sim, plan, older, (int32_t)MAX(write->latency, 1) - 1, NOT_A_READ);
}

HOT void record_write(Simulation *sim, Plan *plan, uint8_t index)
{
    const Write *write = &plan->op->writes[index];
    const Mapping *older = &sim->pipeline.mappings[target_of(sim, write->reg)];
    Mapping writer = {.writer = sim->pipeline.next + 1,
                      .position = (uint32_t)(plan - sim->plans),
                      .write = index};
    if (sim->renamer)
        mark_zero(sim, write, plan->flags & OP_ZERO);
    if (older->writer != writer.writer || last_write(sim, older)->latency <= write->latency)
        map_write(sim, write, writer);
}

// ---- An op ----

void record_writes(Simulation *sim, Plan *plan)
{
    for (uint8_t i = 0; i < plan->op->write_count; i++)
        record_write(sim, plan, i);
}

void link_and_record(Simulation *sim, Plan *plan)
{
    const Op *op = plan->op;
    for (uint8_t i = 0; i < op->read_count; i++)
        if (!op->reads[i].independent || in_order(sim))
            link_read(sim, plan, i);
    link_dependencies(sim, plan);
    for (uint8_t i = 0; i < op->write_count; i++) {
        link_partial_write(sim, plan, i);
        record_write(sim, plan, i);
    }
    if (is_ordered_store(op) && !sim->tracks_loads && !in_order(sim))
        link_store(sim, plan);
}

static uint32_t most_links(const Simulation *sim, const Op *op, unsigned aliased_parts)
{
    uint32_t count = op->write_count + op->dependency_count;
    for (unsigned i = 0; i < op->read_count; i++)
        count += 1 + MAX(aliased_parts, sim->isa->registers[op->reads[i].reg].part_count);
    return count;
}

// A store may also follow each op back to the store before it.
void make_room_for_links(Simulation *sim, unsigned aliased_parts)
{
    const Op *ops = sim->kernel.ops;
    uint32_t count = sim->kernel.count, since_store = count;
    for (uint32_t i = 0; i < count; i++, since_store++) {
        uint32_t room = most_links(sim, &ops[i], aliased_parts);
        sim->most_links = MAX(sim->most_links, room);
        if (is_ordered_store(&ops[i])) {
            room += since_store;
            since_store = 0;
        }
        sim->plans[i].links = sim->plans[i].links_end =
            arena_reserve(sim->arena, room, sizeof(Link));
    }
}
