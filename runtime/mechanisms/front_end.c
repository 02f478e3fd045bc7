// How fast the front end can deliver a region. Queues lie between its stages, so over many
// iterations the slowest stage sets the pace.
#include "runtime/input/machine_code/encode.h"
#include "runtime/mechanisms/steps.h"

enum { ASSUMED_LENGTH = 4 };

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

// Of the conditional branches, only the one that closes a loop is taken.
static bool is_taken(const Program *program, const Step *step)
{
    return step->flags & (FORM_JUMP | FORM_CALL | FORM_RETURN) ||
           (program->loops && step + 1 == program->end);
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

// ---- Fetch and predecode

typedef struct {
    uint32_t offset; // of the next instruction, in the block at hand
    uint64_t cycles;
    uint32_t marked, stalls; // in that block
    uint64_t previous_cycles;
} Predecoder;

// A length-changing prefix stalls it, but partly while it is still busy with the block before.
static void finish_block(const Settings *settings, Predecoder *predecoder)
{
    uint64_t cycles = MAX(divide_up(predecoder->marked, settings->front_end_predecode_width), 1);
    uint64_t stall = (uint64_t)predecoder->stalls * settings->front_end_length_change_stall;
    predecoder->cycles += cycles + stall - MIN(stall, predecoder->previous_cycles - 1);
    predecoder->previous_cycles = cycles;
    predecoder->marked = predecoder->stalls = 0;
}

// An instruction is marked in the block where it ends, and also in the one before if its opcode
// is there.
static void predecode(const Settings *settings, Predecoder *predecoder, CodeLayout layout)
{
    int64_t block = settings->front_end_fetch_bytes;
    int64_t opcode = predecoder->offset + layout.opcode_offset;
    int64_t end = predecoder->offset + layout.length;
    bool marks_opcode = !layout.escaped || !settings->front_end_marks_escaped_once;
    for (; end > 0; opcode -= block, end -= block) {
        bool has_opcode = opcode >= 0 && opcode < block;
        predecoder->marked += end <= block || (has_opcode && marks_opcode);
        predecoder->stalls += has_opcode && layout.length_changing;
        if (end < block)
            break;
        finish_block(settings, predecoder);
    }
    predecoder->offset = (uint32_t)end;
}

static CodeLayout *layouts_of(const Program *program)
{
    size_t count = (size_t)(program->end - program->steps);
    CodeLayout *layouts = ARENA_ARRAY(program->arena, CodeLayout, count);
    for (size_t i = 0; i < count; i++) {
        layouts[i] = instruction_layout(program->isa, program->steps[i].instruction);
        if (layouts[i].length == 0)
            layouts[i].length = ASSUMED_LENGTH;
    }
    return layouts;
}

// A taken branch leads to the start of a block.
static void predecode_iteration(const Program *program, const CodeLayout *layouts,
                                Predecoder *predecoder)
{
    const Settings *settings = program->settings;
    for (const Step *step = program->steps; step < program->end; step++) {
        predecode(settings, predecoder, layouts[step - program->steps]);
        if (is_taken(program, step) && predecoder->offset > 0) {
            finish_block(settings, predecoder);
            predecoder->offset = 0;
        }
    }
}

// Nothing says where code without a branch starts, so this is the mean over every start within a
// block. Copies of it go through those starts in one or more rounds.
static Pace predecode_pace(const Program *program)
{
    Pace pace = {0, 0};
    uint32_t block = program->settings->front_end_fetch_bytes;
    if (!block)
        return (Pace){0, 1};
    const CodeLayout *layouts = layouts_of(program);
    for (uint32_t start = 0; pace.iterations < block; start++) {
        Predecoder predecoder = {.offset = start, .previous_cycles = 1};
        while (predecoder.cycles == 0)
            predecode_iteration(program, layouts, &predecoder);
        Predecoder warm = predecoder;
        do {
            predecode_iteration(program, layouts, &predecoder);
            pace.iterations++;
        } while (predecoder.offset != warm.offset);
        pace.cycles += predecoder.cycles - warm.cycles;
    }
    return pace;
}

// ---- Decode

// What a cycle's decoding has used up.
typedef struct {
    uint32_t decoders, slots;
} Group;

// The simple decoders come last, and take only plain instructions of one slot. The very last may
// leave one that could fuse for the next cycle, to meet its partner there.
static bool joins_group(const Settings *settings, const Step *step, Group group)
{
    uint32_t left = settings->front_end_decoders - group.decoders;
    uint32_t width = settings->front_end_decode_width;
    if (left == 0 || (width && group.slots + step->decoded_slots > width))
        return false;
    if (step->decoded_slots > 1 || has_trait(step, IDIOM_COMPLEX))
        return left > settings->front_end_simple_decoders;
    return left > 1 || !settings->front_end_defers_fusible || !step->idioms->fuses_first;
}

static Group decode(const Program *program, const Step *step, Group group, uint64_t *cycles)
{
    const Group full = {program->settings->front_end_decoders, 0};
    if (is_microcoded(program, step)) {
        *cycles += microcode_cycles(program, step);
        return full;
    }
    if (!step->fused && !joins_group(program->settings, step, group)) {
        ++*cycles;
        group = (Group){0};
    }
    group = (Group){group.decoders + !step->fused, group.slots + step->decoded_slots};
    return is_taken(program, step) || has_trait(step, IDIOM_DECODED_LAST) ? full : group;
}

// Runs until an iteration starts like an earlier one, by Brent's search for a cycle.
static Pace decode_pace(const Program *program)
{
    Group group = {program->settings->front_end_decoders, 0};
    for (uint64_t patience = 1; group.decoders; patience *= 2) {
        Group start = group;
        for (Pace pace = {0, 1}; pace.iterations <= patience; pace.iterations++) {
            for (const Step *step = program->steps; step < program->end; step++)
                group = decode(program, step, group, &pace.cycles);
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
    Pace branches = delivery_pace(program, 0);
    if (program->loops && slots <= settings->front_end_loop_buffer)
        return branches;
    if ((program->loops || settings->op_cache_straight_code) && slots <= settings->op_cache_size)
        return delivery_pace(program, settings->op_cache_width);
    return slower(branches, slower(predecode_pace(program), decode_pace(program)));
}
