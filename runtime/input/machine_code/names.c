#include "runtime/input/machine_code/names.h"

#include "runtime/input/isa_names.h"

#include <stdio.h>

enum { MAX_NAME = 32 };

typedef struct {
    const char *assembler, *zydis;
} Synonym;

static const Synonym MNEMONIC_SYNONYMS[] = {
    {"fcompi", "fcomip"}, {"fucompi", "fucomip"}, {"wait", "fwait"}, {"xlatb", "xlat"}};

static const Synonym CONDITION_SYNONYMS[] = {{"e", "z"},   {"ne", "nz"}, {"a", "nbe"},
                                             {"ae", "nb"}, {"g", "nle"}, {"ge", "nl"}};

static const char *const FLOAT_PREDICATES[] = {
    "eq",       "lt",      "le",     "unord",  "neq",     "nlt",   "nle",   "ord",    "eq_uq",
    "nge",      "ngt",     "false",  "neq_oq", "ge",      "gt",    "true",  "eq_os",  "lt_oq",
    "le_oq",    "unord_s", "neq_us", "nlt_uq", "nle_uq",  "ord_s", "eq_us", "nge_uq", "ngt_uq",
    "false_os", "neq_os",  "ge_oq",  "gt_oq",  "true_us", NULL};

static const char *const XOP_PREDICATES[] = {"lt",  "le",    "gt",   "ge", "eq",
                                             "neq", "false", "true", NULL};

static const struct {
    const char *stem;
    const char *const *predicates;
} COMPARISONS[] = {{"cmp", FLOAT_PREDICATES},
                   {"vcmp", FLOAT_PREDICATES},
                   {"vpcmp", FLOAT_PREDICATES},
                   {"vpcom", XOP_PREDICATES}};

static const char *const BROADCAST_TAGS[] = {
    [ZYDIS_BROADCAST_MODE_1_TO_2] = "1to2",   [ZYDIS_BROADCAST_MODE_1_TO_4] = "1to4",
    [ZYDIS_BROADCAST_MODE_1_TO_8] = "1to8",   [ZYDIS_BROADCAST_MODE_1_TO_16] = "1to16",
    [ZYDIS_BROADCAST_MODE_1_TO_32] = "1to32",
};

uint16_t register_from_zydis(const Isa *isa, ZydisRegister reg)
{
    if (reg == ZYDIS_REGISTER_NONE)
        return NO_REGISTER;
    return find_register(isa, slice_of(ZydisRegisterGetString(reg)));
}

static unsigned number_at(const char *digits)
{
    return is_digit(digits[1]) ? 10U * (digits[0] - '0') + (digits[1] - '0')
                               : (unsigned)(digits[0] - '0');
}

// Where r0 would be among r8, r8d, r8w or r8b and their like.
static unsigned first_with_suffix(char suffix)
{
    if (suffix == 'b')
        return ZYDIS_REGISTER_R8B - 8;
    if (suffix == 'w')
        return ZYDIS_REGISTER_AX;
    return suffix == 'd' ? ZYDIS_REGISTER_EAX : ZYDIS_REGISTER_RAX;
}

// Right for the registers that most code uses.
static unsigned guess_register(const char *name)
{
    static const char FIRST_EIGHT[][3] = {"ax", "cx", "dx", "bx", "sp", "bp", "si", "di"};
    if (name[0] >= 'x' && name[1] == 'm' && name[2] == 'm' && is_digit(name[3]))
        return ZYDIS_REGISTER_XMM0 + 32U * (name[0] - 'x') + number_at(name + 3);
    if ((name[0] != 'r' && name[0] != 'e') || !name[1])
        return ZYDIS_REGISTER_AL;
    if (is_digit(name[1]))
        return first_with_suffix(name[strlen(name) - 1]) + number_at(name + 1);
    if (name[1] == 'i')
        return ZYDIS_REGISTER_IP;
    unsigned number = 0;
    for (unsigned i = 0; i < COUNT_OF(FIRST_EIGHT); i++)
        number += i * (memcmp(name + 1, FIRST_EIGHT[i], 2) == 0);
    return number + (name[0] == 'r' ? ZYDIS_REGISTER_RAX : ZYDIS_REGISTER_EAX);
}

// The search starts at a guess, and goes round.
ZydisRegister register_to_zydis(const Isa *isa, uint16_t reg)
{
    if (reg == NO_REGISTER)
        return ZYDIS_REGISTER_NONE;
    const char *name = isa->registers[reg].name;
    unsigned guess = guess_register(name);
    for (unsigned tried = 0; tried < ZYDIS_REGISTER_MAX_VALUE; tried++) {
        ZydisRegister known = (guess + tried - 1) % ZYDIS_REGISTER_MAX_VALUE + 1;
        if (strcmp(ZydisRegisterGetString(known), name) == 0)
            return known;
    }
    return ZYDIS_REGISTER_NONE;
}

const char *mnemonic_from_zydis(const ZydisDecodedInstruction *decoded)
{
    const char *name = ZydisMnemonicGetString(decoded->mnemonic);
    if (decoded->mnemonic == ZYDIS_MNEMONIC_MOV &&
        (decoded->raw.imm[0].size == 64 || decoded->raw.disp.size == 64))
        return "movabs";
    if (decoded->meta.branch_type == ZYDIS_BRANCH_TYPE_FAR &&
        decoded->mnemonic == ZYDIS_MNEMONIC_RET)
        return "retf";
    if (decoded->meta.branch_type == ZYDIS_BRANCH_TYPE_FAR)
        return decoded->mnemonic == ZYDIS_MNEMONIC_CALL  ? "lcall"
               : decoded->mnemonic == ZYDIS_MNEMONIC_JMP ? "ljmp"
                                                         : name;
    for (size_t i = 0; i < COUNT_OF(MNEMONIC_SYNONYMS); i++)
        if (strcmp(MNEMONIC_SYNONYMS[i].zydis, name) == 0)
            return MNEMONIC_SYNONYMS[i].assembler;
    return name;
}

// Zydis numbers its mnemonics in alphabetical order.
static ZydisMnemonic search_mnemonic(const char *name)
{
    unsigned low = ZYDIS_MNEMONIC_INVALID + 1;
    unsigned high = ZYDIS_MNEMONIC_MAX_VALUE + 1;
    while (low < high) {
        unsigned middle = (low + high) / 2;
        int order = strcmp(ZydisMnemonicGetString(middle), name);
        if (order == 0)
            return middle;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return ZYDIS_MNEMONIC_INVALID;
}

// The mnemonic that a name becomes if it has `old` after `stem`, and `new` is put there instead.
static ZydisMnemonic search_respelt(const char *name, const char *stem, const char *old,
                                    const char *new)
{
    size_t length = strlen(stem);
    if (strncmp(name, stem, length) != 0 || strncmp(name + length, old, strlen(old)) != 0)
        return ZYDIS_MNEMONIC_INVALID;
    char respelt[MAX_NAME];
    snprintf(respelt, sizeof respelt, "%s%s%s", stem, new, name + length + strlen(old));
    return search_mnemonic(respelt);
}

static ZydisMnemonic search_synonym(const char *name)
{
    static const char *const STEMS[] = {"j", "set", "cmov"};
    if (strcmp(name, "movabs") == 0)
        return ZYDIS_MNEMONIC_MOV;
    for (size_t i = 0; i < COUNT_OF(MNEMONIC_SYNONYMS); i++)
        if (strcmp(MNEMONIC_SYNONYMS[i].assembler, name) == 0)
            return search_mnemonic(MNEMONIC_SYNONYMS[i].zydis);
    ZydisMnemonic found = ZYDIS_MNEMONIC_INVALID;
    for (size_t i = 0; i < COUNT_OF(STEMS); i++)
        for (size_t j = 0; j < COUNT_OF(CONDITION_SYNONYMS) && !found; j++)
            found = search_respelt(name, STEMS[i], CONDITION_SYNONYMS[j].assembler,
                                   CONDITION_SYNONYMS[j].zydis);
    return found;
}

static ZydisMnemonic search_comparison(const char *name, int *predicate)
{
    for (size_t i = 0; i < COUNT_OF(COMPARISONS); i++) {
        for (int j = 0; COMPARISONS[i].predicates[j]; j++) {
            ZydisMnemonic found =
                search_respelt(name, COMPARISONS[i].stem, COMPARISONS[i].predicates[j], "");
            if (found) {
                *predicate = j;
                return found;
            }
        }
    }
    return ZYDIS_MNEMONIC_INVALID;
}

ZydisMnemonic mnemonic_to_zydis(const char *name, int *predicate)
{
    *predicate = NO_PREDICATE;
    ZydisMnemonic found = search_mnemonic(name);
    if (!found)
        found = search_synonym(name);
    return found ? found : search_comparison(name, predicate);
}

const char *broadcast_tag(ZydisBroadcastMode mode)
{
    return mode < COUNT_OF(BROADCAST_TAGS) ? BROADCAST_TAGS[mode] : NULL;
}

ZydisBroadcastMode broadcast_mode(const char *tag)
{
    for (ZydisBroadcastMode mode = 0; mode < COUNT_OF(BROADCAST_TAGS); mode++)
        if (BROADCAST_TAGS[mode] && strcmp(BROADCAST_TAGS[mode], tag) == 0)
            return mode;
    return ZYDIS_BROADCAST_MODE_INVALID;
}
