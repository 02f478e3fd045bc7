// Seeded models and kernels for property tests. Every kernel can be read with every model.
#ifndef SCHEDC_TESTS_RANDOM_MODEL_H
#define SCHEDC_TESTS_RANDOM_MODEL_H

// Nearly always valid.
const char *random_model(void);

// One that has no moves, and whose resources are apart and taken a cycle at a time.
const char *random_plain_model(void);

const char *random_kernel(void);

// Extends "base", a random_model, with any settings, roles, idioms, parts and fusions. Often valid.
const char *random_derived_model(const char *base);
const char *random_derived_kernel(void);

// Mostly small, and now and then anything up to the maximum.
unsigned random_amount(unsigned minimum, unsigned maximum);

#endif
