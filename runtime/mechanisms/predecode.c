// How fast code can be fetched in aligned blocks, and its instructions marked in them.
#include "runtime/input/machine_code/layout.h"
#include "runtime/mechanisms/steps.h"

enum { ASSUMED_LENGTH = 4 };

typedef struct {
    const CodeLayout *layouts;
    size_t count, bytes;
    bool stalls, jumps; // anywhere
} Code;

static Code code_of(const Program *program)
{
    size_t count = (size_t)(program->end - program->steps);
    CodeLayout *layouts = arena_reserve(program->arena, count, sizeof *layouts);
    Code code = {.layouts = layouts, .count = count};
    for (size_t i = 0; i < count; i++) {
        layouts[i] = instruction_layout(program->isa, program->steps[i].instruction);
        if (layouts[i].length == 0)
            layouts[i].length = ASSUMED_LENGTH;
        code.bytes += layouts[i].length;
        code.stalls |= layouts[i].length_changing;
        code.jumps |= is_taken(program, &program->steps[i]);
    }
    return code;
}

static bool marks_opcode(const Settings *settings, CodeLayout layout)
{
    return !layout.escaped || !settings->front_end_marks_escaped_once;
}

static uint32_t marking_cycles(const Settings *settings, uint32_t marked)
{
    uint32_t width = settings->front_end_predecode_width;
    return width && marked > width ? (marked + width - 1) / width : 1;
}

// ---- Block by block

typedef struct {
    uint32_t offset; // of the next instruction, in the block at hand
    uint64_t cycles;
    uint32_t marked, stalls; // in that block
    uint64_t previous_cycles;
} Predecoder;

// A length-changing prefix stalls it, but partly while it is still busy with the block before.
static void finish_block(const Settings *settings, Predecoder *predecoder)
{
    uint64_t cycles = marking_cycles(settings, predecoder->marked);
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
    for (; end > 0; opcode -= block, end -= block) {
        bool has_opcode = opcode >= 0 && opcode < block;
        predecoder->marked += end <= block || (has_opcode && marks_opcode(settings, layout));
        predecoder->stalls += has_opcode && layout.length_changing;
        if (end < block)
            break;
        finish_block(settings, predecoder);
    }
    predecoder->offset = (uint32_t)end;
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

// Copies of the code come back to the same place in a block after so many iterations.
static Pace pace_from(const Program *program, const Code *code, uint32_t start)
{
    Predecoder predecoder = {.offset = start, .previous_cycles = 1};
    while (predecoder.cycles == 0)
        predecode_iteration(program, code->layouts, &predecoder);
    Predecoder warm = predecoder;
    uint64_t iterations = 0;
    do {
        predecode_iteration(program, code->layouts, &predecoder);
        iterations++;
    } while (predecoder.offset != warm.offset);
    return (Pace){predecoder.cycles - warm.cycles, iterations};
}

// ---- Every start at once

// Whether an instruction is first marked at a byte, and whether one ends there.
typedef struct {
    bool first, last;
} Marks;

static const Marks *marks_of(const Program *program, const Code *code)
{
    Marks *marks = ARENA_ARRAY(program->arena, Marks, code->bytes);
    Marks *start = marks;
    EACH_ITEM (CodeLayout, layout, code->layouts, code->count) {
        int last = layout->length - 1;
        start[marks_opcode(program->settings, *layout) ? MIN(layout->opcode_offset, last) : last]
            .first = true;
        start[last].last = true;
        start += layout->length;
    }
    return marks;
}

// Over all starts, a block begins once at each byte of straight code. So this slides one along it.
static uint64_t cycles_of_all_blocks(const Program *program, const Code *code)
{
    const Marks *marks = marks_of(program, code);
    uint32_t marked = 0;
    size_t ahead = 0;
    for (uint32_t i = 0; i < program->settings->front_end_fetch_bytes; i++) {
        marked += marks[ahead].first;
        ahead = ahead + 1 < code->bytes ? ahead + 1 : 0;
    }
    uint64_t cycles = 0;
    for (size_t behind = 0; behind < code->bytes; behind++) {
        cycles += marking_cycles(program->settings, marked);
        marked += marks[ahead].first - marks[behind].last;
        ahead = ahead + 1 < code->bytes ? ahead + 1 : 0;
    }
    return cycles;
}

// Nothing says where code without a branch starts, so this is the mean over every start within a
// block. Without a stall, no block's time depends on the one before, and there are shorter ways.
Pace predecode_pace(const Program *program)
{
    uint32_t block = program->settings->front_end_fetch_bytes;
    if (!block)
        return (Pace){0, 1};
    Code code = code_of(program);
    if (!code.stalls && code.jumps)
        return (Pace){pace_from(program, &code, 0).cycles * block, block};
    if (!code.stalls && block >= MAX_INSTRUCTION_BYTES)
        return (Pace){cycles_of_all_blocks(program, &code), block};
    Pace sum = {0, 0};
    for (uint32_t start = 0; sum.iterations < block; start++) {
        Pace pace = pace_from(program, &code, start);
        sum = (Pace){sum.cycles + pace.cycles, sum.iterations + pace.iterations};
    }
    return sum;
}
