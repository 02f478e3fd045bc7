// How fast the front end can deliver a region. Queues lie between its stages, so over many
// iterations the slowest stage sets the pace.
#include "runtime/mechanisms/steps.h"

static uint64_t divide_up(uint64_t amount, uint64_t width)
{
    return width ? (amount + width - 1) / width : 0;
}

static Pace slower(Pace a, Pace b)
{
    return a.cycles * b.iterations >= b.cycles * a.iterations ? a : b;
}

static uint64_t decoded_slots(const Program *program, const Step *step)
{
    return (uint64_t)step->decoded_slots * step_halves(program, step);
}

static bool is_microcoded(const Program *program, const Step *step)
{
    uint32_t most = program->settings->front_end_decoder_slots;
    return most && step->decoded_slots > most;
}

static uint64_t microcode_cycles(const Program *program, const Step *step)
{
    const Settings *settings = program->settings;
    return settings->front_end_microcode_switch +
           divide_up(step->decoded_slots, settings->front_end_microcode_width);
}

// ---- Decode

// What a cycle's decoding has used up.
typedef struct {
    uint32_t decoders, slots;
} Group;

// What a step asks of the decoders.
typedef struct {
    uint32_t decoders, slots;
    uint32_t unfit;  // how many of the last decoders refuse it
    uint64_t cycles; // of microcode
    bool always_joins, ends_group;
} Decoding;

// The simple decoders come last, and take only plain instructions of one slot. The very last may
// leave one that could fuse for the next cycle, to meet its partner there.
static Decoding decoding_of(const Program *program, const Step *step)
{
    const Settings *settings = program->settings;
    if (is_microcoded(program, step))
        return (Decoding){
            .cycles = microcode_cycles(program, step), .always_joins = true, .ends_group = true};
    bool complex = step->decoded_slots > 1 || has_trait(step, IDIOM_COMPLEX);
    bool deferred = settings->front_end_defers_fusible && step->idioms->fuses_first;
    return (Decoding){.decoders = !step->fused,
                      .slots = step->decoded_slots,
                      .unfit = complex ? settings->front_end_simple_decoders : deferred,
                      .always_joins = step->fused,
                      .ends_group = is_taken(program, step) || has_trait(step, IDIOM_DECODED_LAST)};
}

// Where a group ends is hard to predict, so this does not branch on it.
static Group decode(const Settings *settings, const Decoding *step, Group group, uint64_t *cycles)
{
    uint32_t width =
        settings->front_end_decode_width ? settings->front_end_decode_width : UINT32_MAX;
    bool fits = (group.decoders + step->unfit < settings->front_end_decoders) &
                (group.slots + step->slots <= width);
    bool joins = fits | step->always_joins;
    *cycles += step->cycles + !joins;
    if (step->ends_group)
        return (Group){settings->front_end_decoders, 0};
    return (Group){group.decoders * joins + step->decoders, group.slots * joins + step->slots};
}

// Runs until an iteration starts like an earlier one, by Brent's search for a cycle.
static Pace decode_pace(const Program *program)
{
    Group group = {program->settings->front_end_decoders, 0};
    size_t count = (size_t)(program->end - program->steps);
    Decoding *steps = arena_reserve(program->arena, count, sizeof *steps);
    for (size_t i = 0; i < count; i++)
        steps[i] = decoding_of(program, &program->steps[i]);
    for (uint64_t patience = 1; group.decoders; patience *= 2) {
        Group start = group;
        for (Pace pace = {0, 1}; pace.iterations <= patience; pace.iterations++) {
            for (size_t i = 0; i < count; i++)
                group = decode(program->settings, &steps[i], group, &pace.cycles);
            if (group.decoders == start.decoders && group.slots == start.slots)
                return pace;
        }
    }
    return (Pace){0, 1};
}

// ---- Op cache and branches

// A taken branch ends a cycle's delivery, and so does microcode. A width of 0 is no limit.
static Pace delivery_pace(const Program *program, uint32_t width)
{
    uint64_t cycles = 0;
    uint64_t slots = 0;
    for (const Step *step = program->steps; step < program->end; step++) {
        if (is_microcoded(program, step)) {
            cycles += divide_up(slots, width) + microcode_cycles(program, step);
            slots = 0;
            continue;
        }
        slots += decoded_slots(program, step);
        if (is_taken(program, step)) {
            cycles += MAX(divide_up(slots, width), program->settings->front_end_taken_branch);
            slots = 0;
        }
    }
    return width ? (Pace){cycles * width + slots, width} : (Pace){cycles, 1};
}

Pace front_end_pace(const Program *program)
{
    const Settings *settings = program->settings;
    uint64_t slots = 0;
    for (const Step *step = program->steps; step < program->end; step++)
        slots += decoded_slots(program, step);
    if (program->loops && slots <= settings->front_end_loop_buffer)
        return delivery_pace(program, 0);
    if ((program->loops || settings->op_cache_straight_code) && slots <= settings->op_cache_size)
        return delivery_pace(program, settings->op_cache_width);
    return slower(delivery_pace(program, 0), slower(predecode_pace(program), decode_pace(program)));
}
